/* The camera alone, following a game's own hero. */
#include "game/api/system.h"

sc_result sc_camera_create(const sc_world *world, sc_system **camera, sc_error *error) {
    if (!sc_check_not_null(world, "the world", error) ||
        !sc_check_not_null(camera, "the place for the camera", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_params params = sc_params_default();
    return sc_system_create(SC_SYSTEM_CAMERA, &(sc_spawns){.world = world}, &params, camera, error);
}

sc_result sc_camera_step(sc_system *camera, const sc_figure *hero, const sc_command *aim,
                         sc_shot *shot, sc_error *error) {
    if (!sc_check_kind(camera, SC_SYSTEM_CAMERA, error) || !sc_check_figure(hero, error) ||
        (aim && !sc_check_command(aim, error)) ||
        !sc_check_not_null(shot, "the place for the shot", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_game_state *game = &camera->game;
    sc_camera *arm = &game->state->camera;
    const bool cut = hero->placed || game->state->tick == 0;
    sc_tick_begin(camera->scratch, game);
    sc_stand_in_for_hero(game, hero);
    if (cut) {
        arm->yaw = game->state->hero.mover.yaw;
    }
    sc_camera_aim(arm, aim ? aim : &(sc_command){0}, game->state->hero.mover.yaw,
                  &game->params.camera);
    sc_update_camera(game, cut);

    const sc_world *world = game->def->spawns.world;
    *shot = (sc_shot){.lens = sc_world_point(world, arm->position),
                      .target = sc_world_point(world, arm->target),
                      .up = arm->up,
                      .fov = game->params.camera.fov,
                      .yaw = arm->yaw,
                      .pitch = arm->pitch,
                      .arm = arm->arm,
                      .opacity = arm->hero_opacity};
    return SC_OK;
}
