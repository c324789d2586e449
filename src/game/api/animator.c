/* The animator alone, posing a game's own character. */
#include "game/api/system.h"

#include <string.h>

sc_result sc_animator_create(sc_system **animator, sc_error *error) {
    if (!sc_check_not_null(animator, "the place for the animator", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_params params = sc_params_default();
    const sc_result result =
        sc_system_create(SC_SYSTEM_ANIMATOR, &(sc_spawns){0}, &params, animator, error);
    if (result == SC_OK) {
        sc_anim_start(&(*animator)->game.state->anim, &params.anim);
    }
    return result;
}

sc_result sc_animator_step(sc_system *animator, const sc_figure *figure, sc_stance *stance,
                           sc_error *error) {
    if (!sc_check_kind(animator, SC_SYSTEM_ANIMATOR, error) || !sc_check_figure(figure, error) ||
        !sc_check_not_null(stance, "the place for the stance", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_game_state *game = &animator->game;
    sc_anim *anim = &game->state->anim;
    const float swing_time = figure->action == SC_MOTION_SMASH ? game->params.guard.swing_time
                                                               : game->params.hero.attack_time;
    const sc_anim_input input = {vec_xz_length(figure->velocity), figure->grounded, figure->action,
                                 swing_time};
    sc_log_clear(&game->log);
    sc_anim_tick(anim, &input, &game->params.anim, &game->log);

    *stance = (sc_stance){
        .state = anim->state, .from = anim->from, .weight = anim->weight, .phase = anim->phase};
    memcpy(stance->channels, anim->pose.channels, sizeof anim->pose.channels);
    return SC_OK;
}
