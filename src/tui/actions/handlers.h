/* The handlers: all that keys, the mouse and commands can do to a session. */
#ifndef TUI_ACTIONS_HANDLERS_H
#define TUI_ACTIONS_HANDLERS_H

#include "tui/session.h"

/* What a row of the table of actions does. `which` of the row's keys was pressed, from 0. */
typedef void action_fn(session_t *s, int32_t which);

/* Of a pair of keys, the first goes back or down and the second on or up. */
static inline int32_t sign_of(int32_t which) {
    return which ? 1 : -1;
}

/* keys.c and mouse.c */
void handle_key(session_t *s, input_event_t key);
void handle_mouse(session_t *s, input_event_t mouse);

/* play.c: the hero */
action_fn play_move, play_stop, play_gait, play_jump, play_hold, play_tool, play_aim, play_use,
    play_autopilot;
action_fn play_end_move, play_end_jump, play_end_gait;

/* playback.c: the run */
action_fn playback_pause, playback_step, playback_leap, playback_end, playback_change_speed,
    playback_mark, playback_undo, playback_restart;

double playback_speed(const session_t *s);

/* Plays the ticks that have fallen due, and returns whether there were any. */
bool run_due_ticks(session_t *s);

/* Each pauses, and may leave a seek for the run's work to finish. */
void playback_begin_seek(session_t *s, seek_kind_t next);
void playback_go_to(session_t *s, int32_t tick);
void playback_go_until(session_t *s, const sc_condition *condition);

/* Ends a seek that is done, or gives it up. */
void playback_check_seek(session_t *s);
void playback_interrupt(session_t *s);

/* seek_event.c: from event to event */
action_fn seek_event, seek_trouble;

/* Goes to the next stop, once the timeline has been filled in as far as that. */
void seek_event_continue(session_t *s);

/* view.c: views, panels and the second run */
action_fn view_choose, view_cycle, view_panel, view_scroll, view_actor, view_layer, view_zoom,
    view_pan, view_versus, view_ghost, view_back;

/* Chooses the view and the plot that suit a level. */
void view_fit_level(session_t *s);
/* Starts the comparison of the built-in level that is about the camera, whose point it is. */
void view_start_comparison(session_t *s);

void view_scroll_panel(session_t *s, panel_kind_t panel, int32_t rows);

/* Moves the top view by this many cells. */
void view_shift(session_t *s, int32_t columns, int32_t rows);
void view_compare(session_t *s, setting_list_t versus);

/* sliders.c */
action_fn sliders_choose, sliders_nudge, sliders_span, sliders_reset, sliders_filter;

/* A key typed into the filter. Escape empties it. */
void sliders_filter_key(session_t *s, uint32_t key);

void sliders_arrange(session_t *s);
void sliders_select(session_t *s, uint32_t param);

/* Puts the chosen one at this fraction of its range. */
void sliders_drag(session_t *s, float fraction);
bool sliders_set(session_t *s, sc_setting setting, bool whole_run);

/* files.c: the level's file, and renders */
void files_open(session_t *s);

/* Sees to a saved level or a render, and returns whether there is something new to show. */
bool poll_files(session_t *s);
void files_close(session_t *s);

void files_reload(session_t *s);

/* Writes the parameters that differ from the defaults, and returns how many do. */
size_t files_write_tuning(const session_t *s, FILE *out);

/* search.c: :audit and :find */
void searches_audit(session_t *s, const char *text);
void searches_find(session_t *s, const char *text);

/* Asks the one under way to end, and returns whether there is one. */
bool searches_stop(session_t *s);

/* Ends it at once and forgets the audit, before the level is replaced. */
void searches_drop(session_t *s);

/* Sees to one that has ended, and returns whether there is something new to show. */
bool searches_poll(session_t *s);

/* Pauses if the tick just played ends a branch that :find made. */
void searches_check_arrival(session_t *s);

/* saves.c: the kept runs */
void saves_open(session_t *s);
sc_result saves_close(session_t *s, sc_error *error);

/* Saves the run if that is due, and returns whether there is something new to show. */
bool saves_poll(session_t *s);

/* Saves it now, and waits. */
void saves_flush(session_t *s);

/* Leaves the run in its file as it stands; later edits go to another. The second does so only if
 * much play would go by replacing the input after a tick. */
void saves_set_aside(session_t *s);
void saves_before_branch(session_t *s, int32_t tick);

/* Opens a kept run; 1 is the newest. */
void saves_open_earlier(session_t *s, size_t age);

/* Adds a line to `text` for each expectation that a save would drop on a level with these guards,
 * and returns how many. */
size_t saves_list_dropped(const session_t *s, const sc_field_scope *scope, char *text, size_t size);

#endif
