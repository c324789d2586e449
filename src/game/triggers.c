#include "game/triggers.h"

#include "base/timestep.h"

/* From the nearest point of the capsule's axis, so a thing on a shelf is in reach too. */
static float distance_from_hero(const sc_game_state *game, sc_vec3 place) {
    const sc_mover *mover = &game->state->hero.mover;
    const float height = clampf(place.y - mover->foot.y, 0, mover->height);
    return vec_distance(vec_add_y(mover->foot, height), place);
}

static void pick_up_lantern(sc_game_state *game) {
    const sc_spawns *spawns = &game->def->spawns;
    sc_hero *hero = &game->state->hero;
    for (uint32_t i = 0; i < spawns->lantern_count && !hero->has_lantern; i++) {
        const float distance = distance_from_hero(game, spawns->lanterns[i]);
        if (distance <= game->params.hero.lantern_reach) {
            hero->has_lantern = true;
            sc_log_reason(&game->log, (sc_reason){SC_PICKED_UP, .value = distance,
                                                  .limit = game->params.hero.lantern_reach,
                                                  .at = spawns->lanterns[i]});
            sc_log_event(&game->log, (sc_event){SC_EVENT_PICKUP, .at = spawns->lanterns[i]});
        }
    }
}

static int32_t pad_in_reach(const sc_game_state *game) {
    const sc_spawns *spawns = &game->def->spawns;
    for (uint32_t i = 0; i < spawns->teleport_count; i++) {
        const float distance =
            vec_distance(game->state->hero.mover.foot, spawns->teleports[i].from);
        if (distance <= game->params.hero.teleport_reach) {
            return (int32_t)i;
        }
    }
    return SC_NO_PAD;
}

/* A pad that the hero arrived on works only once it has been left, so pads can be paired. */
static void step_on_pad(sc_game_state *game) {
    sc_hero *hero = &game->state->hero;
    const int32_t arrived_on = hero->pad;
    hero->pad = pad_in_reach(game);
    if (hero->pad != SC_NO_PAD && hero->pad != arrived_on) {
        const sc_teleport *pad = &game->def->spawns.teleports[hero->pad];
        sc_hero_enter(hero, SC_MODE_TELEPORT);
        sc_log_event(&game->log,
                     (sc_event){SC_EVENT_TELEPORT, .value = vec_distance(pad->from, pad->to),
                                .at = pad->from});
    }
}

static bool finish_teleport(sc_game_state *game, const sc_mover_context *context) {
    sc_hero *hero = &game->state->hero;
    const sc_teleport *pad = &game->def->spawns.teleports[hero->pad];
    const int32_t left = to_ticks(game->params.hero.teleport_time) - hero->mode_ticks;
    if (left > 0) {
        sc_log_reason(&game->log,
                      (sc_reason){SC_ON_PAD, .value = vec_distance(hero->mover.foot, pad->from),
                                  .limit = game->params.hero.teleport_reach, .more = {(float)left},
                                  .at = pad->from});
        return false;
    }
    sc_hero_place(hero, pad->to, hero->mover.yaw, context);
    hero->pad = pad_in_reach(game);
    return true;
}

static void touch_deadly(sc_game_state *game) {
    const sc_mover *mover = &game->state->hero.mover;
    sc_vitals *vitals = &game->state->vitals;
    if (!mover->touched_deadly) {
        return;
    }
    const sc_world *world = game->def->spawns.world;
    int32_t solid = SC_NO_SOLID;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        if (sc_world_surface(world, mover->contacts[i].triangle) & SC_DEADLY) {
            solid = sc_world_solid_of(world, mover->contacts[i].triangle);
        }
    }
    sc_log_reason_about(
        &game->log, solid,
        (sc_reason){SC_TOUCHED_DEADLY, .value = (float)vitals->health, .at = mover->foot});
    sc_vitals_hurt(vitals, vitals->health);
}

static void die_if_spent(sc_game_state *game) {
    sc_hero *hero = &game->state->hero;
    if (game->state->vitals.health <= 0) {
        sc_hero_enter(hero, SC_MODE_DEAD);
        sc_log_event(&game->log, (sc_event){SC_EVENT_DEATH, .at = hero->mover.foot});
    }
}

static bool has_been_dead_long_enough(sc_game_state *game) {
    const sc_hero *hero = &game->state->hero;
    const int32_t left = to_ticks(game->params.hero.death_time) - hero->mode_ticks;
    if (left > 0) {
        sc_log_reason(&game->log,
                      (sc_reason){SC_HEALTH_GONE, .limit = (float)left, .at = hero->mover.foot});
    }
    return left <= 0;
}

static bool has_been_in_pit_long_enough(sc_game_state *game) {
    sc_hero *hero = &game->state->hero;
    if (hero->mover.foot.y >= game->def->spawns.pit) {
        hero->pit_ticks = 0;
        return false;
    }
    const int32_t allowed = to_ticks(game->params.hero.pit_time);
    const int32_t below = hero->pit_ticks++;
    if (below == 0) {
        const float drop = maxf(hero->mover.ground_point.y - hero->mover.foot.y, 0);
        sc_log_event(&game->log, (sc_event){SC_EVENT_FELL, .value = drop, .at = hero->mover.foot});
        sc_log_reason(&game->log, (sc_reason){SC_FELL, .value = drop, .limit = (float)allowed,
                                              .at = hero->mover.foot});
    }
    sc_log_reason(&game->log, (sc_reason){SC_IN_PIT, .value = (float)below, .limit = (float)allowed,
                                          .at = hero->mover.foot});
    return below >= allowed;
}

static void respawn(sc_game_state *game, const sc_mover_context *context) {
    const sc_spawns *spawns = &game->def->spawns;
    sc_state *state = game->state;
    if (state->hero.mode == SC_MODE_DEAD) {
        state->vitals = sc_vitals_full(&game->params.vitals);
    }
    sc_hero_place(&state->hero, spawns->start, spawns->start_yaw, context);
    sc_log_event(&game->log, (sc_event){SC_EVENT_RESPAWN, .at = state->hero.mover.foot});
}

bool sc_triggers_tick(sc_game_state *game, const sc_mover_context *context) {
    const sc_hero *hero = &game->state->hero;
    if (hero->mode != SC_MODE_DEAD) {
        touch_deadly(game);
        die_if_spent(game);
    }
    if (!sc_hero_is_absent(hero)) {
        pick_up_lantern(game);
        step_on_pad(game);
    }
    if (hero->mode == SC_MODE_TELEPORT) {
        return finish_teleport(game, context);
    }
    const bool over = hero->mode == SC_MODE_DEAD ? has_been_dead_long_enough(game)
                                                 : has_been_in_pit_long_enough(game);
    if (over) {
        respawn(game, context);
    }
    return over;
}
