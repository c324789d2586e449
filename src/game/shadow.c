#include "game/shadow.h"

#include "game/guard/sight.h"

static const float FLAME_RADIUS = 0.05f; /* metres, so that a torch may sit right on its wall */

bool sc_is_torchlit(const sc_game_state *game, const sc_character_capsule *body) {
    const sc_query_world query_world = sc_game_state_query_world(game);
    const float reach = game->params.hero.torch_reach;
    const sc_vec3 middle = vec_add_y(body->foot, body->height / 2);
    sc_box_search search;
    box_search_start(&search, &game->level->torch_tree, aabb_around(middle, reach + body->height));
    for (uint32_t i = 0; box_search_next(&search, &i);) {
        const sc_vec3 torch = game->level->desc->torches[i];
        const sc_vec3 nearest =
            vec_add_y(body->foot, clampf(torch.y - body->foot.y, 0, body->height));
        const sc_vec3 flame =
            vec_mul_add(torch, vec_normalize(vec_sub(middle, torch)), FLAME_RADIUS);
        if (vec_distance(nearest, torch) < reach &&
            sc_line_to_body(&query_world, flame, body).solid == SC_NO_SOLID) {
            return true;
        }
    }
    return false;
}

bool sc_game_state_in_shadow(const sc_game_state *game, uint32_t hero) {
    const sc_character_capsule body = sc_mover_capsule(&game->heroes[hero].mover);
    return !game->heroes[hero].lit && !sc_is_torchlit(game, &body);
}
