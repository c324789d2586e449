#include "replay/autopilot/route_path.h"

#include "game/guard/patrol.h"

enum {
    SEARCH_WORK = 10000000 /* in the nav builder's units */
};

route_path_t route_path_find(const sc_game_state *game, sc_vec3 goal) {
    const sc_query_world query_world = sc_game_state_query_world(game);
    const sc_mover *hero = &game->heroes[0].mover;
    sc_mover_params body = game->params.mover;
    body.radius = hero->radius;
    body.height = hero->height;
    body.instant = true;

    sc_nav_graph graph = {0};
    sc_astar astar = {0};
    sc_patrol leg = {0};
    sc_nav_builder builder = {.graph = &graph,
                              .walker = {&body, &query_world, .cache = sc_query_cache_create()},
                              .work_left = SEARCH_WORK};
    sc_patrol_solve_leg(&leg, hero->foot, sc_ground_under(&query_world, goal), &builder, &astar);

    route_path_t path = {.count = 0};
    for (uint32_t i = 1; i < leg.count && path.count < MAX_ROUTE_CORNERS; i++) {
        path.corners[path.count++] = leg.points[i];
    }
    sc_query_cache_destroy(builder.walker.cache);
    sc_patrol_release(&leg);
    sc_astar_release(&astar);
    sc_nav_graph_release(&graph);
    return path;
}
