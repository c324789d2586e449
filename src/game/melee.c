#include "game/melee.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "collision/cast.h"
#include "game/guard/sight.h"

/* A guard within this many reaches was plausibly aimed at, so a miss is explained. */
static const float NEAR_MISS_REACH = 3;

static const float SHOULDER = 2.0f / 3; /* of the hero's height; the attack starts there */

static const float FLUSH = 0.05f; /* metres behind a wall's face that a blow still reaches */

bool sc_melee_strikes(const sc_game_state *state, const sc_hero *hero) {
    return hero->swing_ticks == to_ticks(state->params.hero.attack_time) / 2 + 1;
}

sc_vec3 sc_melee_origin(const sc_mover *hero) {
    return vec_add_y(hero->foot, hero->height * SHOULDER);
}

bool sc_melee_reaches(const sc_game_state *state, const sc_mover *hero, sc_vec3 point) {
    const sc_hero_params *params = &state->params.hero;
    const sc_query_world query_world = sc_game_state_query_world(state);
    const sc_vec3 from = sc_melee_origin(hero);
    const sc_vec3 way = vec_sub(point, from);
    const float angle = fabsf(sc_wrap_degrees(sc_direction_yaw(way) - hero->yaw));
    sc_hit wall;
    return vec_length(way) <= params->attack_reach &&
           (angle <= params->attack_half_angle || vec_xz_length(way) < hero->radius / 2) &&
           (!sc_cast_ray(&query_world, from, point, &wall) ||
            vec_distance(wall.point, point) <= FLUSH);
}

static void knock_back(sc_game_state *game, sc_guard *guard, sc_vec3 from, float bearing) {
    const sc_params *params = &game->params;
    const int32_t ticks = to_ticks(params->guard.knockback_time);
    const float speed = params->hero.attack_knockback / to_seconds(ticks);
    sc_guard_stun(guard, to_ticks(params->hero.attack_stun), from);
    sc_add_push(&guard->forced, vec_scale(sc_yaw_direction(bearing), speed), ticks);
    sc_log_event(&game->log, (sc_event){SC_EVENT_STUN, .value = params->hero.attack_stun,
                                        .at = guard->mover.foot});
}

static void swing_at(sc_game_state *game, const sc_mover *hero, sc_guard *guard) {
    const sc_hero_params *params = &game->params.hero;
    const sc_vec3 target = guard->mover.foot;
    const float distance = vec_distance(hero->foot, target);
    if (distance > params->attack_reach * NEAR_MISS_REACH) {
        return;
    }
    const float bearing = sc_direction_yaw(vec_sub(target, hero->foot));
    const float angle = fabsf(sc_wrap_degrees(bearing - hero->yaw));
    const sc_query_world query_world = sc_game_state_query_world(game);
    const sc_character_capsule body = {target, guard->mover.radius, guard->mover.height};
    sc_line line = {SC_NO_SOLID, target};
    sc_reason_code outcome = SC_ATTACK_LANDED;
    if (distance > params->attack_reach) {
        outcome = SC_ATTACK_TOO_FAR;
    } else if (angle > params->attack_half_angle) {
        outcome = SC_ATTACK_WIDE;
    } else {
        line = sc_line_to_body(&query_world, sc_melee_origin(hero), &body);
        outcome = line.solid == SC_NO_SOLID ? SC_ATTACK_LANDED : SC_ATTACK_BLOCKED;
    }
    if (outcome == SC_ATTACK_LANDED) {
        knock_back(game, guard, hero->foot, bearing);
    }
    sc_log_reason_about(&game->log, line.solid,
                        (sc_reason){outcome, .value = distance, .limit = params->attack_reach,
                                    .more = {angle, params->attack_half_angle},
                                    .at = outcome == SC_ATTACK_BLOCKED ? line.end : target});
}

void sc_melee_tick(sc_game *game, uint32_t slot) {
    sc_game_state *state = &game->state;
    const sc_hero *hero = &state->heroes[slot];
    if (!sc_melee_strikes(state, hero)) {
        return;
    }
    state->log.other = sc_hero_actor(slot);
    for (uint32_t i = 0; i < state->header->guard_count; i++) {
        state->log.actor = (int32_t)i;
        if (state->guards[i].slot.present) {
            swing_at(state, &hero->mover, &state->guards[i]);
        }
    }
    state->log.other = SC_NO_ACTOR;
}
