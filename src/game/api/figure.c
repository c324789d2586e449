/* Between a game's figures and the core's capsules. */
#include "game/api/system.h"

#include "base/trig.h"

sc_figure sc_figure_of(const sc_mover *mover, const sc_world *world) {
    return (sc_figure){.foot = sc_world_point(world, mover->foot),
                       .velocity = mover->velocity,
                       .yaw = mover->yaw,
                       .body_offset = mover->body_y - mover->foot.y,
                       .touching = mover->touching,
                       .zone = (sc_zone)mover->ground_zone,
                       .grounded = mover->grounded,
                       .on_deadly = mover->touched_deadly,
                       .height = mover->height};
}

void sc_stand_in_for_hero(sc_game_state *game, const sc_figure *figure) {
    const sc_vec3 foot = sc_world_local(game->def->spawns.world, figure->foot);
    const sc_mover_params *capsule = &game->params.mover;
    const float height =
        figure->height > 0 ? figure->height : maxf(capsule->height, 2 * capsule->radius);
    game->state->hero = (sc_hero){.mover = {.foot = foot,
                                            .radius = minf(capsule->radius, height / 2),
                                            .height = height,
                                            .velocity = figure->velocity,
                                            .yaw = sc_wrap_degrees(figure->yaw),
                                            .body_y = foot.y + figure->body_offset,
                                            .touching = figure->touching,
                                            .grounded = figure->grounded},
                                  .mode = figure->grounded ? SC_MODE_GROUND : SC_MODE_AIR,
                                  .zone = figure->zone,
                                  .velocity = figure->velocity,
                                  .noise = figure->noise,
                                  .lit = figure->lit};
}
