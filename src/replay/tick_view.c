/* A tick view's memory. */
#include "replay/tick_view.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "game/guard/vision_cone.h"

sc_result tick_view_init(tick_view_t *tick_view, const level_t *level, const sc_baked_level *baked,
                         sc_error *error) {
    *tick_view = (tick_view_t){level, calloc(1, sizeof(sc_game_state)),
                               .effects = calloc(1, effects_state_size(baked))};
    if (!tick_view->game || !tick_view->effects ||
        sc_game_state_init(tick_view->game, baked, error) != SC_OK) {
        tick_view_release(tick_view);
        return SC_NO_MEMORY(error);
    }
    return SC_OK;
}

void tick_view_release(tick_view_t *tick_view) {
    if (tick_view->game) {
        sc_game_state_release(tick_view->game);
    }
    free(tick_view->game);
    free(tick_view->effects);
    *tick_view = (tick_view_t){0};
}

void tick_view_copy(tick_view_t *to, const tick_view_t *from) {
    sc_game_state_copy(to->game, from->game);
    memcpy(to->effects, from->effects, effects_state_size(from->game->level));
    memcpy(to->commands, from->commands, sizeof to->commands);
    to->piloted = from->piloted;
    to->placed = from->placed;
    to->follows = from->follows;
}

uint32_t tick_view_followed(const tick_view_t *tick_view) {
    if (sc_game_state_mover(tick_view->game, sc_hero_actor(tick_view->follows))) {
        return tick_view->follows;
    }
    for (uint32_t slot = 0; slot < tick_view->game->header->hero_count; slot++) {
        if (tick_view->game->heroes[slot].slot.present) {
            return slot;
        }
    }
    return 0;
}

bool tick_view_next_actor(const tick_view_t *tick_view, int32_t *actor) {
    while (++*actor < (int32_t)tick_view->game->header->guard_count) {
        if (sc_game_state_mover(tick_view->game, *actor)) {
            return true;
        }
    }
    return false;
}

/* Calm, and far beyond what it could see or hear. A small level has no such guard. */
static bool is_out_of_play(const sc_game_state *game, int32_t index) {
    const float min_distance = 25;
    const float times_its_senses = 3;
    const sc_guard *guard = &game->guards[index];
    const sc_vision_cone cone = sc_vision_cone_of(game, (uint32_t)index);
    const float senses = maxf(cone.range, game->params.noise.radius);
    return guard->mode == SC_GUARD_PATROL &&
           vec_distance(cone.foot, game->heroes[guard->perception.target].mover.foot) >
               maxf(min_distance, times_its_senses * senses);
}

int32_t tick_view_watched(const tick_view_t *tick_view, int32_t chosen) {
    const sc_game_state *game = tick_view->game;
    if (chosen != SC_NO_GUARD && sc_game_state_mover(game, chosen)) {
        return chosen;
    }
    const int32_t guard = sc_game_state_most_alert(game);
    return guard == SC_NO_GUARD || is_out_of_play(game, guard) ? SC_NO_GUARD : guard;
}

const sc_solid_desc *tick_view_solid_of(const tick_view_t *tick_view, uint32_t triangle) {
    const sc_level_desc *desc = tick_view->game->level->desc;
    const sc_query_world query_world = sc_game_state_query_world(tick_view->game);
    const uint32_t solid = (uint32_t)sc_query_solid(&query_world, triangle);
    return solid < desc->solid_count ? &desc->solids[solid] : NULL;
}
