#include "view/reason_filter.h"

#include <stdlib.h>

#include "game/guard/sight.h"
#include "view/explain.h"

/* A reason that goes on, with breaks shorter than this, is given once. */
enum {
    REPEAT_TICKS = 15,
    FOOTSTEP_REPEAT_TICKS = 45
};

/* For one actor, the tick after which each reason would be given again. */
struct reason_filter {
    int32_t quiet_until[SC_REASON_CODES];
    int32_t solid[SC_REASON_CODES]; /* that it was last about */
};

reason_filter_t *reason_filter_create(const tick_view_t *tick_view) {
    return calloc(tick_view->game->level->guard_capacity + SC_MAX_HEROES, sizeof(reason_filter_t));
}

/* A refused press that the buffer then turns into a jump was no failure; one that it forgets is
 * given again, with the event. */
static bool may_yet_jump(const sc_log *log, const sc_reason *reason) {
    return reason_refuses_press(reason) && !sc_log_has(log, SC_EVENT_JUMP_MISSED);
}

/* These go on for a while, and no other reason tells of their start. */
static bool starts_a_wait(const sc_reason *reason) {
    return reason->code == SC_HEALTH_GONE || reason->code == SC_ON_PAD;
}

bool reason_is_a_step_onto_a_door(const sc_log *log, const sc_reason *reason) {
    if (reason->code != SC_STEP_TOO_HIGH) {
        return false;
    }
    const sc_reason *shut = sc_log_find(log, SC_SOLID_SHUT, reason->actor);
    return (shut && shut->solid == reason->solid) ||
           sc_log_find(log, SC_SOLID_MOVING, reason->actor);
}

bool reason_filter_passes(reason_filter_t *by_actor, const tick_view_t *tick_view,
                          const sc_reason *reason) {
    if (reason_is_a_step_onto_a_door(&tick_view->game->log, reason)) {
        return false;
    }
    const sc_log *log = &tick_view->game->log;
    if (reason->code == SC_GUARD_CHANGED) {
        return true;
    }
    if ((reason_severity(reason->code) != SEVERITY_DECISIVE && !starts_a_wait(reason)) ||
        may_yet_jump(log, reason)) {
        return false;
    }
    reason_filter_t *actor = &by_actor[reason->actor + SC_MAX_HEROES];
    const bool is_step = reason->code >= SC_STEP_TOO_HIGH && reason->code <= SC_STEP_TOO_STEEP;
    const bool is_new = tick_view_tick(tick_view) >= actor->quiet_until[reason->code] ||
                        (is_step && reason->solid != actor->solid[reason->code]) ||
                        (sc_sight_sees(reason->code) && sc_log_has(log, SC_EVENT_SPOTTED));
    const bool recurs = reason->code == SC_NOISE_HEARD || reason->code == SC_NOISE_MUFFLED ||
                        reason->code == SC_GUARD_WEDGED;
    actor->quiet_until[reason->code] =
        tick_view_tick(tick_view) + (recurs ? FOOTSTEP_REPEAT_TICKS : REPEAT_TICKS);
    actor->solid[reason->code] = reason->solid;
    return is_new;
}
