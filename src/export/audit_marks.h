/* What an audit's map draws over the plan of a storey, and the key that explains it. */
#ifndef EXPORT_AUDIT_MARKS_H
#define EXPORT_AUDIT_MARKS_H

#include "export/floor_plan.h"

enum {
    MAX_SHOWN_CHECKS = 8,
    BADGE_RADIUS = 9
};

typedef struct shown_audit {
    const level_t *level;
    const sc_game_state *game;
    const audit_report_t *report;
    uint32_t checks[MAX_SHOWN_CHECKS]; /* those that are listed and drawn, in the report's order */
    uint32_t check_count;
} shown_audit_t;

/* `row` is a place in `checks`, here and below. */
static inline const audit_check_t *shown_check(const shown_audit_t *audit, uint32_t row) {
    return &audit->report->checks[audit->checks[row]];
}

void audit_marks_draw(const shown_audit_t *audit, const floor_plan_t *plan);

/* The check's number, in the colour of its run. */
void audit_marks_draw_badge(const shown_audit_t *audit, const hud_t *hud, vec2_t at, uint32_t row);

/* Gives the y at which it ends. */
float audit_marks_draw_key(const shown_audit_t *audit, const hud_t *hud, rect_t room);

#endif
