/* An audit's report, in words. `game` is any state of the level that was audited. */
#ifndef VIEW_AUDIT_TEXT_H
#define VIEW_AUDIT_TEXT_H

#include "analysis/audit.h"
#include "view/text.h"

/* "the goal can be reached", "impossible: hero.x > 6.5, without: flag.lever == 1" */
short_string_t audit_check_name(const audit_check_t *check, const level_t *level);

/* "Found at tick 412 (6.9 s), by walking, jumping." */
short_string_t audit_check_outcome(const audit_check_t *check, const audit_report_t *report);

/* The same, and that its run has no guards in it, unless the subtitle says that of them all. */
short_string_t audit_run_outcome(const audit_check_t *check, const audit_report_t *report,
                                 const level_t *level);

/* Where the nearest approach was, and what stopped it. The check must have one. */
short_string_t audit_approach_text(const audit_check_t *check, const level_t *level,
                                   const sc_game_state *game);

short_string_t audit_trap_text(const audit_trap_t *trap, const audit_report_t *report,
                               const level_t *level);
short_string_t audit_fall_text(const audit_fall_t *fall, const level_t *level);

/* "sconce play DIR/goal.yaml", quoted for a shell. The caller frees it; NULL if memory ran out. */
char *audit_play_command(const audit_run_t *run, const char *folder);

/* What a recording says of itself. */
typedef struct audit_caption {
    short_string_t title, note;
} audit_caption_t;

/* Of the run that audit_run_at gives for this index. The title lacks the level's. */
audit_caption_t audit_run_caption(const audit_report_t *report, uint32_t index,
                                  const level_t *level, const sc_game_state *game);

/* "traps: 2", or that this is undecided. */
short_string_t audit_trap_count_text(const audit_report_t *report);

/* "Reached 8580 cells of 0.5 m in 17 hours of play (3600000 ticks), with seed 1." */
short_string_t audit_summary(const audit_report_t *report);

/* The same, and what it played with, for under a heading. */
short_string_t audit_subtitle(const audit_report_t *report);

/* That it was cut short; "" if it was not. */
const char *audit_caveat(const audit_report_t *report);

/* "passes", "fails" or "undecided" */
const char *audit_verdict_text(const audit_check_t *check);

/* "Not found in 17 hours of play; no cell was left to try.", or why that is undecided. */
short_string_t audit_not_found_text(audit_end_t end, uint64_t ticks);

/* Why there is no guard to watch: an audit's recordings remove them. */
const char *no_guards_text(const level_t *level);

/* "walking, jumping, flight" */
short_string_t abilities_text(ability_set_t abilities);

/* To a tenth, and never -0.0. */
double to_tenths(double metres);

/* "17 hours", "40.0 s" */
short_string_t play_time_text(uint64_t ticks);

#endif
