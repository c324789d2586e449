#include "game/triggers.h"

#include "base/timestep.h"

/* From the nearest point of the capsule's axis, so a thing on a shelf is in reach too. */
static float distance_from_hero(const sc_game_state *frame, sc_vec3 place) {
    const sc_mover *mover = &frame->state->hero.mover;
    const float height = clampf(place.y - mover->foot.y, 0, mover->height);
    return vec_distance(vec_add_y(mover->foot, height), place);
}

static void pick_up_lantern(sc_game_state *frame) {
    const sc_spawns *layout = &frame->stage->layout;
    sc_hero *hero = &frame->state->hero;
    for (uint32_t i = 0; i < layout->lantern_count && !hero->has_lantern; i++) {
        const float distance = distance_from_hero(frame, layout->lanterns[i]);
        if (distance <= frame->params.hero.lantern_reach) {
            hero->has_lantern = true;
            sc_log_reason(&frame->log, (sc_reason){SC_PICKED_UP, .value = distance,
                                                   .limit = frame->params.hero.lantern_reach,
                                                   .at = layout->lanterns[i]});
            sc_log_event(&frame->log, (sc_event){SC_EVENT_PICKUP, .at = layout->lanterns[i]});
        }
    }
}

static int32_t pad_in_reach(const sc_game_state *frame) {
    const sc_spawns *layout = &frame->stage->layout;
    for (uint32_t i = 0; i < layout->teleport_count; i++) {
        const float distance =
            vec_distance(frame->state->hero.mover.foot, layout->teleports[i].from);
        if (distance <= frame->params.hero.teleport_reach) {
            return (int32_t)i;
        }
    }
    return SC_NO_PAD;
}

/* A pad that the hero arrived on works only once it has been left, so pads can be paired. */
static void step_on_pad(sc_game_state *frame) {
    sc_hero *hero = &frame->state->hero;
    const int32_t arrived_on = hero->pad;
    hero->pad = pad_in_reach(frame);
    if (hero->pad != SC_NO_PAD && hero->pad != arrived_on) {
        const sc_teleport *pad = &frame->stage->layout.teleports[hero->pad];
        sc_hero_enter(hero, SC_MODE_TELEPORT);
        sc_log_event(&frame->log,
                     (sc_event){SC_EVENT_TELEPORT, .value = vec_distance(pad->from, pad->to),
                                .at = pad->from});
    }
}

static bool finish_teleport(sc_game_state *frame, const sc_mover_context *context) {
    sc_hero *hero = &frame->state->hero;
    const sc_teleport *pad = &frame->stage->layout.teleports[hero->pad];
    const int32_t left = to_ticks(frame->params.hero.teleport_time) - hero->mode_ticks;
    if (left > 0) {
        sc_log_reason(&frame->log,
                      (sc_reason){SC_ON_PAD, .value = vec_distance(hero->mover.foot, pad->from),
                                  .limit = frame->params.hero.teleport_reach, .more = {(float)left},
                                  .at = pad->from});
        return false;
    }
    sc_hero_place(hero, pad->to, hero->mover.yaw, context);
    hero->pad = pad_in_reach(frame);
    return true;
}

static void touch_deadly(sc_game_state *frame) {
    const sc_mover *mover = &frame->state->hero.mover;
    sc_vitals *status = &frame->state->status;
    if (!mover->touched_deadly) {
        return;
    }
    const sc_world *world = frame->stage->layout.world;
    int32_t solid = SC_NO_SOLID;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        if (sc_world_surface(world, mover->contacts[i].triangle) & SC_DEADLY) {
            solid = sc_world_solid_of(world, mover->contacts[i].triangle);
        }
    }
    sc_log_reason_about(
        &frame->log, solid,
        (sc_reason){SC_TOUCHED_DEADLY, .value = (float)status->health, .at = mover->foot});
    sc_vitals_hurt(status, status->health);
}

static void die_if_spent(sc_game_state *frame) {
    sc_hero *hero = &frame->state->hero;
    if (frame->state->status.health <= 0) {
        sc_hero_enter(hero, SC_MODE_DEAD);
        sc_log_event(&frame->log, (sc_event){SC_EVENT_DEATH, .at = hero->mover.foot});
    }
}

static bool has_been_dead_long_enough(sc_game_state *frame) {
    const sc_hero *hero = &frame->state->hero;
    const int32_t left = to_ticks(frame->params.hero.death_time) - hero->mode_ticks;
    if (left > 0) {
        sc_log_reason(&frame->log,
                      (sc_reason){SC_HEALTH_GONE, .limit = (float)left, .at = hero->mover.foot});
    }
    return left <= 0;
}

static bool has_been_in_pit_long_enough(sc_game_state *frame) {
    sc_hero *hero = &frame->state->hero;
    if (hero->mover.foot.y >= frame->stage->layout.pit) {
        hero->pit_ticks = 0;
        return false;
    }
    const int32_t allowed = to_ticks(frame->params.hero.pit_time);
    const int32_t below = hero->pit_ticks++;
    if (below == 0) {
        const float drop = maxf(hero->mover.ground_point.y - hero->mover.foot.y, 0);
        sc_log_event(&frame->log, (sc_event){SC_EVENT_FELL, .value = drop, .at = hero->mover.foot});
        sc_log_reason(&frame->log, (sc_reason){SC_FELL, .value = drop, .limit = (float)allowed,
                                               .at = hero->mover.foot});
    }
    sc_log_reason(&frame->log, (sc_reason){SC_IN_PIT, .value = (float)below,
                                           .limit = (float)allowed, .at = hero->mover.foot});
    return below >= allowed;
}

static void respawn(sc_game_state *frame, const sc_mover_context *context) {
    const sc_spawns *layout = &frame->stage->layout;
    sc_state *state = frame->state;
    if (state->hero.mode == SC_MODE_DEAD) {
        state->status = sc_vitals_full(&frame->params.status);
    }
    sc_hero_place(&state->hero, layout->start, layout->start_yaw, context);
    sc_log_event(&frame->log, (sc_event){SC_EVENT_RESPAWN, .at = state->hero.mover.foot});
}

bool sc_triggers_tick(sc_game_state *frame, const sc_mover_context *context) {
    const sc_hero *hero = &frame->state->hero;
    if (hero->mode != SC_MODE_DEAD) {
        touch_deadly(frame);
        die_if_spent(frame);
    }
    if (!sc_hero_is_absent(hero)) {
        pick_up_lantern(frame);
        step_on_pad(frame);
    }
    if (hero->mode == SC_MODE_TELEPORT) {
        return finish_teleport(frame, context);
    }
    const bool over = hero->mode == SC_MODE_DEAD ? has_been_dead_long_enough(frame)
                                                 : has_been_in_pit_long_enough(frame);
    if (over) {
        respawn(frame, context);
    }
    return over;
}
