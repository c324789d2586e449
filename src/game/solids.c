#include "game/solids.h"

void sc_solids_announce(sc_game *game, int32_t solid) {
    for (int32_t actor = -SC_MAX_HEROES; actor < (int32_t)game->state.header->guard_count;
         actor++) {
        sc_mover *mover = sc_game_state_mover(&game->state, actor);
        if (mover != NULL) {
            sc_mover_notice_solid(mover, solid, &game->query_world);
        }
    }
}

void sc_solids_switch(sc_game *game, int32_t solid, bool on) {
    const int32_t body = sc_game_state_body(&game->state, solid);
    const bool comes_on = on && !sc_game_state_solid_is_on(&game->state, solid);
    if (body >= 0) {
        game->state.bodies[body].on = on;
    } else {
        bit_set(game->state.solids_off, (uint32_t)solid, !on);
    }
    if (comes_on) {
        sc_solids_announce(game, solid);
    }
}

void sc_solids_tick(sc_game *game) {
    sc_game_state *state = &game->state;
    for (uint32_t i = 0; i < state->header->body_count; i++) {
        sc_body *body = &state->bodies[i];
        const sc_body_state *own = &state->body_states[i];
        const sc_vec3 goal = vec_add(own->home, own->goal_offset);
        const bool is_there = goal.x == body->position.x && goal.y == body->position.y &&
                              goal.z == body->position.z && own->goal_yaw == body->yaw;
        if (own->slot.present && !is_there) {
            sc_body_pose(body, sc_baked_shape(state->level, body->shape), goal, own->goal_yaw);
        }
    }
}
