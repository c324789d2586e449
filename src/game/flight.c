#include "game/flight.h"

#include "base/timestep.h"

static void end_flight(sc_hero *hero, int32_t solid, sc_reason reason, sc_log *log) {
    reason.value = (float)hero->mode_ticks;
    reason.at = solid == SC_NO_SOLID ? hero->mover.foot : reason.at;
    sc_log_reason_about(log, solid, reason);
    sc_hero_enter(hero, hero->mover.grounded ? SC_MODE_GROUND : SC_MODE_AIR);
}

static void try_take_off(sc_hero *hero, const sc_hero_context *context) {
    sc_log *log = context->mover.log;
    const float battery = (float)hero->vitals.battery;
    const int32_t needed = to_ticks(context->params->hero.fly_hold);
    const int32_t held = hero->hold_ticks - 1; /* the tick of the press is time zero */
    sc_reason reason = {SC_FLY_WAITING, .value = (float)held, .limit = (float)needed,
                        .more = {battery}, .at = hero->mover.foot};
    if (held >= needed && battery > 0) {
        reason.code = SC_FLY_STARTED;
        hero->hold_ticks = SC_PRESS_SPENT;
        sc_hero_enter(hero, SC_MODE_FLY);
        sc_log_event(log, (sc_event){SC_EVENT_FLY, .value = battery, .at = hero->mover.foot});
    } else if (held >= needed) {
        reason.code = SC_FLY_NO_BATTERY;
    }
    sc_log_reason(log, reason);
}

void sc_flight_decide(sc_hero *hero, bool jump_held, const sc_hero_context *context) {
    sc_log *log = context->mover.log;
    if (!jump_held) {
        hero->hold_ticks = 0;
    } else if (hero->hold_ticks != SC_PRESS_SPENT) {
        hero->hold_ticks++;
    }

    const float battery = (float)hero->vitals.battery;
    const bool has_flight =
        context->params->vitals.battery_max > 0; /* or a hold needs no refusal */
    if (hero->mode == SC_MODE_AIR && hero->hold_ticks > 0 && has_flight) {
        try_take_off(hero, context);
    } else if (hero->mode == SC_MODE_FLY && !jump_held) {
        end_flight(hero, SC_NO_SOLID, (sc_reason){SC_FLY_RELEASED, .more = {battery}}, log);
    } else if (hero->mode == SC_MODE_FLY && battery <= 0) {
        const float drain = context->params->vitals.drain;
        end_flight(hero, SC_NO_SOLID, (sc_reason){SC_FLY_EMPTY, .more = {drain}}, log);
    }
}

void sc_flight_end_on_contact(sc_hero *hero, const sc_hero_context *context) {
    if (hero->mode != SC_MODE_FLY || hero->mover.contact_count == 0) {
        return;
    }
    const sc_contact *contact = &hero->mover.contacts[0];
    const sc_reason reason = {SC_FLY_CONTACT,
                              .more = {(float)hero->vitals.battery, (float)contact->kind},
                              .at = contact->point};
    end_flight(hero, sc_query_solid(context->mover.query_world, contact->triangle), reason,
               context->mover.log);
}
