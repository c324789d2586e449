#include "replay/miss.h"

#include <math.h>

#include "level/level.h"

/* Ranks, each far above any gap within the one before. */
static const double GUARD_MODE_GAP = 1e4;
static const double FAILED_CLAUSE = 1e6;
static const double UNMEASURED_GAP = 1e8;

static double distance_to(const tick_view_t *now, sc_vec3 place) {
    return (double)vec_distance(now->frame.state->hero.mover.foot, place);
}

static double distance_to_guard(const tick_view_t *now, uint32_t guard) {
    return distance_to(now, now->frame.state->guards[guard].guard.mover.foot);
}

static double gap_unless(const tick_view_t *now, sc_event_kind kind) {
    for (uint32_t i = 0; i < now->frame.log.event_count; i++) {
        if (now->frame.log.events[i].kind == kind) {
            return 0;
        }
    }
    return UNMEASURED_GAP;
}

/* An event comes near when it is tried and refused, or when the hero is close to its cause. */
static double event_gap(sc_event_kind kind, const tick_view_t *now) {
    const sc_spawns *layout = &now->level->layout;
    double gap = UNMEASURED_GAP;
    switch (kind) {
    case SC_EVENT_JUMP:
    case SC_EVENT_COYOTE:
    case SC_EVENT_BUFFERED:
        return gap_unless(now, SC_EVENT_JUMP_MISSED);
    case SC_EVENT_STEP:
        return gap_unless(now, SC_EVENT_STEP_REFUSED);
    case SC_EVENT_DEATH:
    case SC_EVENT_RESPAWN:
        return (double)now->frame.state->status.health;
    case SC_EVENT_HEARD:
    case SC_EVENT_SPOTTED:
    case SC_EVENT_HIT:
    case SC_EVENT_STUN:
        for (uint32_t i = 0; i < layout->guard_count; i++) {
            gap = fmin(gap, distance_to_guard(now, i));
        }
        return gap;
    case SC_EVENT_PICKUP:
        for (uint32_t i = 0; i < layout->lantern_count; i++) {
            gap = fmin(gap, distance_to(now, layout->lanterns[i]));
        }
        return gap;
    case SC_EVENT_TELEPORT:
        for (uint32_t i = 0; i < layout->teleport_count; i++) {
            gap = fmin(gap, distance_to(now, layout->teleports[i].from));
        }
        return gap;
    default:
        return gap;
    }
}

/* A guard's flag and state rise with its alertness, which the hero's coming closer raises. */
static double guard_gap(const sc_clause *clause, double value, const tick_view_t *now) {
    const bool wants_more = clause->op == SC_NE ? value == 0 : value <= clause->value;
    return fabs(value - clause->value) * GUARD_MODE_GAP +
           (wants_more ? distance_to_guard(now, (uint32_t)clause->field.guard) : 0);
}

static double clause_miss(const sc_clause *clause, const tick_view_t *now) {
    sc_condition alone = {.clauses = {*clause}, .count = 1};
    alone.clauses[0].after_or = false;
    const sc_eval_result verdict =
        sc_condition_test(&alone, (sc_eval_context){&now->frame, SC_NO_GUARD});
    if (verdict.holds) {
        return 0;
    }
    const sc_field_info *info = sc_field_describe(clause->field);
    double gap = UNMEASURED_GAP;
    if (info->kind == SC_FIELD_NUMBER || info->kind == SC_FIELD_COUNT) {
        gap = fabs(verdict.value - verdict.limit);
    } else if (clause->field.guard != SC_NO_GUARD) {
        gap = guard_gap(clause, verdict.value, now);
    } else if (info->names == SC_EVENT_NAMES && clause->op == SC_EQ) {
        gap = event_gap((sc_event_kind)clause->value, now);
    }
    return FAILED_CLAUSE + gap;
}

/* Misses add up across `and`, and `or` takes the least. */
double condition_miss(const sc_condition *condition, const tick_view_t *now) {
    double least = (double)INFINITY;
    double sum = 0;
    for (uint32_t i = 0; i < condition->count; i++) {
        if (condition->clauses[i].after_or) {
            least = fmin(least, sum);
            sum = 0;
        }
        sum += clause_miss(&condition->clauses[i], now);
    }
    return fmin(least, sum);
}
