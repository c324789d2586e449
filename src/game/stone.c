#include "game/stone.h"

#include "base/timestep.h"
#include "collision/body.h"
#include "collision/cast.h"
#include "game/game.h"

enum {
    MAX_FLIGHT_TICKS = 10 * SC_TICK_RATE
};

static const float THROW_HEIGHT = 0.8f;      /* of the hero's height */
static const float RESTITUTION = 0.15f;      /* of its speed, off a wall or a ceiling */
static const float MIN_FLOOR_NORMAL = 0.08f; /* anything that faces up at all stops it */

static void throw_stone(sc_hero *hero, const sc_stone_params *params, sc_log *log) {
    if (hero->stone.flying) {
        sc_log_reason(log, (sc_reason){SC_THROW_BUSY, .value = to_seconds(hero->stone.ticks),
                                       .at = hero->stone.at});
        return;
    }
    const sc_aim aim = {hero->aim.yaw, clampf(hero->aim.pitch + params->pitch, -90, 90)};
    hero->stone = (sc_stone){.at = vec_add_y(hero->mover.foot, THROW_HEIGHT * hero->mover.height),
                             .velocity = vec_scale(sc_aim_direction(aim), params->speed),
                             .flying = true};
    sc_log_event(log, (sc_event){SC_EVENT_THROW, .value = params->speed, .at = hero->stone.at});
}

static void land_stone(sc_game *game, sc_hero *hero, const sc_hit *floor) {
    const sc_params *params = &game->state.params;
    sc_stone *stone = &hero->stone;
    const uint8_t zone = sc_query_surface(&game->query_world, floor->triangle) & SC_ZONE_MASK;
    stone->flying = false;
    stone->velocity = vec3(0, 0, 0);
    stone->noise = params->stone.noise * params->vitals.zones[zone].noise;
    sc_log_reason_about(&game->state.log, floor->solid,
                        (sc_reason){SC_STONE_LANDED,
                                    .value = vec_distance(hero->mover.foot, floor->point),
                                    .more = {stone->noise}, .at = floor->point});
}

static void move_stone(sc_game *game, sc_hero *hero) {
    sc_game_state *state = &game->state;
    sc_stone *stone = &hero->stone;
    const float fall = state->params.stone.gravity * SC_DT;
    const sc_vec3 to = vec_mul_add(stone->at, vec_add_y(stone->velocity, -fall / 2), SC_DT);
    sc_hit hit;
    const bool struck = sc_cast_sphere(&game->query_world, stone->at, to, SC_STONE_RADIUS, &hit);
    stone->at = vec_lerp(stone->at, to, hit.fraction);
    stone->velocity.y -= fall;
    stone->ticks++;
    if (struck && hit.normal.y > MIN_FLOOR_NORMAL) {
        land_stone(game, hero, &hit);
    } else if (stone->at.y < state->level->desc->pit || stone->ticks >= MAX_FLIGHT_TICKS) {
        stone->flying = false;
        sc_log_reason(&state->log, (sc_reason){SC_STONE_LOST, .value = to_seconds(stone->ticks),
                                               .at = stone->at});
    } else if (struck) {
        const float into = minf(vec_dot(stone->velocity, hit.normal), 0);
        stone->velocity =
            vec_scale(vec_mul_add(stone->velocity, hit.normal, -2 * into), RESTITUTION);
    }
}

void sc_stone_tick(sc_game *game, uint32_t slot) {
    sc_hero *hero = &game->state.heroes[slot];
    hero->stone.noise = 0;
    if ((hero->pressed & SC_BUTTON(throw_stone)) && !sc_hero_is_absent(hero)) {
        throw_stone(hero, &game->state.params.stone, &game->state.log);
    }
    if (hero->stone.flying) {
        move_stone(game, hero);
    }
}
