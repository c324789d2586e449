/* Changing what a run does. A change that replaces a future is a branch, which replay_undo takes
 * back. B always gets the same change. A call that fails leaves the run as it was. */
#ifndef REPLAY_EDIT_H
#define REPLAY_EDIT_H

#include "replay/replay.h"

/* ---- These act on the next tick, and step to it ---------------------------------------------- */

/* Live play: the command holds from here on, in place of any later input. */
sc_result replay_play(replay_t *replay, const sc_command *command, sc_error *error);

/* The autopilot takes over from here on. Fails if the level has no route. */
sc_result replay_resume_autopilot(replay_t *replay, sc_error *error);

/* Replaces the command of that one tick, and keeps the input after it. */
sc_result replay_amend(replay_t *replay, const sc_command *command, sc_error *error);

/* Puts the hero somewhere, in the file's own coordinates, and lets go of the controls. */
sc_result replay_place(replay_t *replay, sc_point foot, sc_error *error);

/* These commands, one a tick from the next on, replace the whole future, and the run ends with the
 * last. Any other hero lets go of the controls. It stays at this tick, and is one step to undo. */
sc_result replay_branch(replay_t *replay, const sc_command *commands, size_t count,
                        sc_error *error);

/* ---- These may leave it seeking its way back to a tick: call replay_seek_step ---------------- */

typedef enum edit_span {
    FROM_HERE_ON,
    WHOLE_RUN
} edit_span_t;

/* Keeps the input. A fixed parameter always changes for the whole run. */
sc_result replay_set(replay_t *replay, sc_setting setting, edit_span_t span, sc_error *error);

/* Back to tick 0 and the file's own input, with the present parameters for the whole run. */
sc_result replay_restart(replay_t *replay, sc_error *error);

/* Back to the tick, and the future, that the last branch left; or, if an expectation was added
 * since, only takes that back. Fails if there is neither. */
sc_result replay_undo(replay_t *replay, sc_error *error);
bool replay_undoes_expectation(const replay_t *replay);
size_t replay_undo_count(const replay_t *replay);

/* The tick from which replay_undo would replace the input; replay_end if it would not. */
int32_t replay_undo_tick(const replay_t *replay);

/* Plays the same input, changed parameters included, on a new version of the level. Until someone
 * has played live, the input is the new file's. It takes over the level, even on failure. */
sc_result replay_reload(replay_t *replay, level_t *level, sc_error *error);

/* ---- What the next tick will get ------------------------------------------------------------- */

/* A's parameters, with any change just made: what a slider should show. */
sc_params replay_next_params(const replay_t *replay);

/* The parameters as the level's file gives them. */
sc_params replay_file_params(const replay_t *replay);

/* Whether anyone has played live or changed a parameter: whether there is anything to lose. */
bool replay_is_edited(const replay_t *replay);

/* Whether any of its input was played live. */
bool replay_is_played(const replay_t *replay);

/* Starts at 0, and grows with every edit and every expectation added. */
uint64_t replay_revision(const replay_t *replay);

#endif
