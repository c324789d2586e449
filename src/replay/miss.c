#include "replay/miss.h"

#include <math.h>
#include <string.h>

#include "game/triggers.h"
#include "level/level.h"

/* Ranks, each far above any gap within the one before. */
static const double GUARD_MODE_GAP = 1e4;
static const double FAILED_CLAUSE = 1e6;
static const double UNMEASURED_GAP = 1e8;

static double distance_to(const tick_view_t *tick_view, sc_vec3 place) {
    return (double)vec_distance(tick_view->game->heroes[0].mover.foot, place);
}

static double distance_to_guard(const tick_view_t *tick_view, uint32_t guard) {
    const sc_mover *mover = sc_game_state_mover(tick_view->game, (int32_t)guard);
    return mover ? distance_to(tick_view, mover->foot) : UNMEASURED_GAP;
}

static double gap_unless(const tick_view_t *tick_view, sc_event_kind kind) {
    for (uint32_t i = 0; i < tick_view->game->log.event_count; i++) {
        if (tick_view->game->log.events[i].kind == kind) {
            return 0;
        }
    }
    return UNMEASURED_GAP;
}

/* An effect that gives an event has that event's name. */
static bool gives_event(const sc_trigger_desc *trigger, sc_event_kind kind) {
    bool gives = kind == SC_EVENT_TRIGGER;
    for (uint32_t i = 0; i < trigger->effect_count; i++) {
        gives |= strcmp(SC_EFFECTS[trigger->effects[i].kind].name, SC_EVENT_NAMES[kind]) == 0;
    }
    return gives;
}

/* An event comes near when it is tried and refused, or when the hero is close to its cause. */
static double event_gap(sc_event_kind kind, const tick_view_t *tick_view) {
    const sc_level_desc *desc = &tick_view->level->desc;
    double gap = UNMEASURED_GAP;
    switch (kind) {
    case SC_EVENT_JUMP:
    case SC_EVENT_COYOTE:
    case SC_EVENT_BUFFERED:
        return gap_unless(tick_view, SC_EVENT_JUMP_MISSED);
    case SC_EVENT_STEP:
        return gap_unless(tick_view, SC_EVENT_STEP_REFUSED);
    case SC_EVENT_DEATH:
    case SC_EVENT_RESPAWN:
        return (double)tick_view->game->heroes[0].vitals.health;
    case SC_EVENT_HEARD:
    case SC_EVENT_SPOTTED:
    case SC_EVENT_SHOUT:
    case SC_EVENT_HIT:
    case SC_EVENT_STUN:
        for (uint32_t i = 0; i < tick_view->game->header->guard_count; i++) {
            gap = fmin(gap, distance_to_guard(tick_view, i));
        }
        return gap;
    case SC_EVENT_PICKUP:
        for (uint32_t i = 0; i < desc->lantern_count; i++) {
            gap = fmin(gap, distance_to(tick_view, desc->lanterns[i]));
        }
        return gap;
    case SC_EVENT_TELEPORT:
        for (uint32_t i = 0; i < desc->teleport_count; i++) {
            gap = fmin(gap, distance_to(tick_view, desc->teleports[i].from));
        }
        return gap;
    case SC_EVENT_TRIGGER:
    case SC_EVENT_CHECKPOINT:
    case SC_EVENT_GOAL:
        for (uint32_t i = 0; i < desc->trigger_count; i++) {
            if (desc->triggers[i].shape != SC_TRIGGER_ANYWHERE &&
                gives_event(&desc->triggers[i], kind)) {
                gap = fmin(gap, distance_to(tick_view, desc->triggers[i].at));
            }
        }
        return gap;
    default:
        return gap;
    }
}

/* A guard's flag and state rise with its alertness, which the hero's coming closer raises. */
static double guard_gap(const sc_clause *clause, double value, const tick_view_t *tick_view) {
    const bool wants_more = clause->op == SC_NE ? value == 0 : value <= clause->value;
    return fabs(value - clause->value) * GUARD_MODE_GAP +
           (wants_more ? distance_to_guard(tick_view, (uint32_t)clause->field.index) : 0);
}

static double clause_miss(const sc_clause *clause, const tick_view_t *tick_view) {
    sc_condition alone = {.clauses = {*clause}, .count = 1};
    alone.clauses[0].after_or = false;
    const sc_eval_result result =
        sc_condition_test(&alone, (sc_eval_context){tick_view->game, .self = SC_NO_GUARD});
    if (result.holds) {
        return 0;
    }
    const sc_field_info *info = sc_field_describe(clause->field);
    double gap = UNMEASURED_GAP;
    if (info->kind == SC_FIELD_NUMBER || info->kind == SC_FIELD_COUNT) {
        gap = fabs(result.value - result.limit);
    } else if (clause->field.group == SC_GROUP_GUARD) {
        gap = guard_gap(clause, result.value, tick_view);
    } else if (info->names == SC_EVENT_NAMES && clause->op == SC_EQ) {
        gap = event_gap((sc_event_kind)clause->value, tick_view);
    }
    return FAILED_CLAUSE + gap;
}

/* Misses add up across `and`, and `or` takes the least. */
double condition_miss(const sc_condition *condition, const tick_view_t *tick_view) {
    double min = (double)INFINITY;
    double sum = 0;
    for (uint32_t i = 0; i < condition->count; i++) {
        if (condition->clauses[i].after_or) {
            min = fmin(min, sum);
            sum = 0;
        }
        sum += clause_miss(&condition->clauses[i], tick_view);
    }
    return fmin(min, sum);
}
