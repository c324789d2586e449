/* A tick's events and reasons as sentences. */
#include "view/explain.h"

#include "base/timestep.h"
#include "level/level.h"
#include "replay/record.h"
#include "view/explain_bt.h"
#include "view/language.h"
#include "view/reason_filter.h"
#include "view/signs.h"
#include "view/template.h"

/* ---- Events ---------------------------------------------------------------------------------- */

/* Events as lines of a log, as toasts, and as what a guard says. */

static const float MIN_WALL_HEIGHT = 1.25f; /* metres: more than the usual jump clears */

typedef struct event_row {
    const char *line, *toast;
} event_row_t;

/* The blank {0} is the value taken as ticks, in seconds. */
static const event_row_t EVENTS[SC_EVENT_KINDS] = {
    [SC_EVENT_JUMP] = {TR_LATER("jumped at {value m/s}"), NULL},
    [SC_EVENT_COYOTE] = {TR_LATER("coyote jump, {value ticks} late"),
                         TR_LATER("Coyote jump, {0 s} late")},
    [SC_EVENT_BUFFERED] = {TR_LATER("buffered jump, {value ticks} early"),
                           TR_LATER("Buffered jump, {0 s} early")},
    [SC_EVENT_JUMP_MISSED] = {TR_LATER("a jump press came to nothing"), TR_LATER("Jump missed")},
    [SC_EVENT_LEAVE] = {TR_LATER("left the ground at {value m/s}"), NULL},
    [SC_EVENT_LAND] = {TR_LATER("landed at {value m/s}"), NULL},
    [SC_EVENT_BUMP] = {TR_LATER("bumped, losing {value m/s}"), NULL},
    [SC_EVENT_STEP] = {TR_LATER("stepped up {value m}"), TR_LATER("Step +{value fixed}")},
    [SC_EVENT_STEP_REFUSED] = {TR_LATER("no step onto {value m}"), TR_LATER("No step: {value m}")},
    [SC_EVENT_FOOTSTEP] = {TR_LATER("footstep, heard for {value m}"), NULL},
    [SC_EVENT_THROW] = {TR_LATER("threw a stone"), TR_LATER("Stone thrown")},
    [SC_EVENT_SHOUT] = {TR_LATER("{who} shouted, heard for {value m}"), TR_LATER("Alarm raised")},
    [SC_EVENT_FLY] = {TR_LATER("took flight, battery {value whole}"), TR_LATER("Flying")},
    [SC_EVENT_TELEPORT] = {TR_LATER("teleporting {value m}"), TR_LATER("Teleporting")},
    [SC_EVENT_DEATH] = {TR_LATER("died"), TR_LATER("Defeated")},
    [SC_EVENT_RESPAWN] = {TR_LATER("back at the start"), TR_LATER("Back at the start")},
    [SC_EVENT_HEARD] = {TR_LATER("{who} heard {hero} at {value m}"), NULL},
    [SC_EVENT_SPOTTED] = {TR_LATER("{who} spotted {hero} at {value m}"), NULL},
    [SC_EVENT_LOST] = {TR_LATER("{who} lost {hero}"), NULL},
    [SC_EVENT_HIT] = {TR_LATER("{who} hit {hero} for {value number}"),
                      TR_LATER("Hit, -{value number} health")},
    [SC_EVENT_ATTACK] = {TR_LATER("swung the sword"), NULL},
    [SC_EVENT_STUN] = {TR_LATER("{who} is stunned for {value s}"),
                       TR_LATER("Guard stunned for {value s}")},
    [SC_EVENT_PICKUP] = {TR_LATER("picked up the lantern"), TR_LATER("Lantern found")},
    [SC_EVENT_JUMP_SHORT] = {TR_LATER("a jump fell short"), TR_LATER("Fell short")},
    [SC_EVENT_FELL] = {TR_LATER("fell into the pit"), TR_LATER("Fell into the pit")},
    [SC_EVENT_TRIGGER] = {TR_LATER("set off {value trigger}"), NULL},
    [SC_EVENT_CHECKPOINT] = {TR_LATER("reached a checkpoint"), TR_LATER("Checkpoint")},
    [SC_EVENT_GOAL] = {TR_LATER("reached the goal"), TR_LATER("Goal reached")},
    [SC_EVENT_CRUSH] = {TR_LATER("{who} was crushed"), TR_LATER("Crushed")},
    [SC_EVENT_AIR_JUMP] = {TR_LATER("air jump {value whole}"), TR_LATER("Air jump")},
    [SC_EVENT_DASH] = {TR_LATER("dashed at {value m/s}"), TR_LATER("Dash")},
    [SC_EVENT_NOISE] = {TR_LATER("a noise, heard for {value m}"), NULL},
};

static const event_row_t *event_row(const sc_event *event) {
    static const event_row_t NO_ROOM = {TR_LATER("no room to pass"), TR_LATER("No room")};
    static const event_row_t HEARD_THING = {TR_LATER("{who} heard a noise at {value m}"), NULL};
    if (event->kind == SC_EVENT_HEARD && event->other == SC_NO_ACTOR) {
        return &HEARD_THING;
    }
    return event->kind == SC_EVENT_STEP_REFUSED && event->value == 0 ? &NO_ROOM
                                                                     : &EVENTS[event->kind];
}

static short_string_t fill_event(const char *sentence, const tick_view_t *tick_view,
                                 const sc_event *event) {
    const sc_reason numbers = {.actor = event->actor,
                               .other = event->other,
                               .value = event->value,
                               .more = {event->value * SC_DT}};
    return event->kind == SC_EVENT_NOISE ? template_fill(sentence, tick_view, &numbers)
                                         : template_fill_about(sentence, tick_view, &numbers);
}

short_string_t explain_event(const tick_view_t *tick_view, const sc_event *event) {
    return fill_event(event_row(event)->line, tick_view, event);
}

bool is_plain_wall(const sc_event *event) {
    return event->kind == SC_EVENT_STEP_REFUSED && event->value > MIN_WALL_HEIGHT;
}

/* A goal, a checkpoint and a teleport have events of their own. */
static const char *toast_of(const tick_view_t *tick_view, const sc_event *event) {
    static const char *const OF_TRIGGERS[SIGN_KINDS + 1] = {
        [SIGN_LEVER] = TR_LATER("Lever pulled"),
        [SIGN_LEVER_PULLED] = TR_LATER("Lever pulled"),
        [SIGN_LOCK] = TR_LATER("Unlocked"),
        [SIGN_KEY] = TR_LATER("Key taken"),
        [SIGN_LAUNCH_PAD] = TR_LATER("Launched"),
        [SIGN_HAZARD] = TR_LATER("Hurt"),
        [SIGN_BELL] = TR_LATER("Bell rung"),
        [SIGN_PLATE] = TR_LATER("Set off {value trigger}")};
    if (event->kind == SC_EVENT_TRIGGER) {
        return OF_TRIGGERS[sign_of_trigger(tick_view->game, (uint32_t)event->value)];
    }
    return is_plain_wall(event) ? NULL : event_row(event)->toast;
}

bool has_toast(const tick_view_t *tick_view, const sc_event *event) {
    return toast_of(tick_view, event) != NULL;
}

short_string_t toast_text(const tick_view_t *tick_view, const sc_event *event) {
    const char *toast = toast_of(tick_view, event);
    sc_event suffered = *event;
    suffered.actor = event->kind == SC_EVENT_HIT ? event->other : event->actor;
    return toast ? fill_event(toast, tick_view, &suffered) : (short_string_t){""};
}

const char *bubble_text(sc_guard_mode from, sc_guard_mode to, bool sees) {
    const bool was_fighting = from >= SC_GUARD_CHASE;
    if (to >= SC_GUARD_CHASE) {
        return was_fighting || !sees ? NULL : tr("Spotted!");
    }
    if (to == SC_GUARD_FLEE) {
        return tr("Yikes!");
    }
    if (was_fighting) {
        return sees ? NULL : tr("Lost them…");
    }
    if (to == SC_GUARD_SUSPECT && from != SC_GUARD_FLEE) {
        return sees ? tr("Huh?") : tr("Heard something!");
    }
    return from == SC_GUARD_SUSPECT ? tr("Must be the wind.") : NULL;
}

/* ---- A whole tick ---------------------------------------------------------------------------- */

/* Something to say of the hero on a tick when it decided nothing. */
static short_string_t describe_hero(const tick_view_t *tick_view) {
    const sc_hero *hero = tick_view_hero(tick_view);
    const float speed = vec_xz_length(hero->velocity);
    const sc_reason numbers = {
        .actor = tick_view_hero_actor(tick_view),
        .value = speed,
        .more = {(float)hero->mover.air_ticks, hero->velocity.y, (float)hero->vitals.battery}};
    if (hero->mode == SC_MODE_FLY) {
        return template_fill_about(
            TR_LATER("Flying at {value m/s}, with {2 whole} in the battery."), tick_view, &numbers);
    }
    if (hero->mode == SC_MODE_CLIMB) {
        return template_fill_about(hero->velocity.y < 0
                                       ? TR_LATER("On a ladder: {-1 m/s} downward.")
                                       : TR_LATER("On a ladder: {1 m/s} upward."),
                                   tick_view, &numbers);
    }
    if (hero->mode == SC_MODE_DASH) {
        return template_fill_about(TR_LATER("Dashing at {value m/s}, with no gravity."), tick_view,
                                   &numbers);
    }
    if (!hero->mover.grounded) {
        return template_fill_about(
            hero->velocity.y < 0
                ? TR_LATER("In the air for {0 ticks}: {value m/s} across, {-1 m/s} downward.")
                : TR_LATER("In the air for {0 ticks}: {value m/s} across, {1 m/s} upward."),
            tick_view, &numbers);
    }
    return template_fill_about(TR_LATER("On the ground, moving at {value m/s}."), tick_view,
                               &numbers);
}

static bool is_about_moving(const sc_reason *reason, int32_t hero) {
    return reason->actor == hero && reason->code <= SC_ON_PAD;
}

static bool is_said_by_another(const sc_log *log, const sc_reason *reason) {
    if (reason_is_a_step_onto_a_door(log, reason)) {
        return true;
    }
    return reason->code == SC_GUARD_NO_PATH && sc_log_find(log, SC_GUARD_DEAD_END, reason->actor);
}

void explain_tick(const tick_view_t *tick_view, int32_t guard, explain_fn *emit, void *context) {
    const sc_log *log = &tick_view->game->log;
    const int32_t hero = tick_view_hero_actor(tick_view);
    bool moving_explained = false;
    for (uint32_t i = 0; i < log->reason_count; i++) {
        moving_explained = moving_explained || is_about_moving(&log->reasons[i], hero);
    }
    for (int32_t rank = SEVERITY_DECISIVE; rank >= SEVERITY_ROUTINE; rank--) {
        for (uint32_t i = 0; i < log->reason_count; i++) {
            const sc_reason *reason = &log->reasons[i];
            const bool wanted =
                rank > SEVERITY_ROUTINE || reason->actor == hero || reason->actor == guard;
            if ((int32_t)reason_severity(reason->code) == rank && wanted &&
                !is_said_by_another(log, reason)) {
                emit(context, (severity_t)rank, explain_reason(tick_view, reason).text);
            }
        }
    }
    if (!moving_explained) {
        emit(context, SEVERITY_ROUTINE, describe_hero(tick_view).text);
    }
    if (guard != SC_NO_GUARD) {
        explain_bt(tick_view, (uint32_t)guard, emit, context);
    }
}

short_string_t explain_desync(const replay_t *replay) {
    const int32_t tick = replay_first_desync(replay);
    const uint32_t recorded_by = replay_level(replay)->scenario.simulation;
    if (recorded_by && recorded_by != SC_SIMULATION_VERSION) {
        return short_string_of(tr("the run departs from its recorded hashes at tick %d; it was "
                                  "recorded with simulation %u, and this is %d"),
                               tick, recorded_by, SC_SIMULATION_VERSION);
    }
    return short_string_of(tr("the run departs from its recorded hashes at tick %d; if the file "
                              "was edited on purpose, save it again"),
                           tick);
}
