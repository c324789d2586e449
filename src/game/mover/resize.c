/* Takes the size that the parameters and the crouch ask for. It shrinks at once, but grows only
 * where the whole of the new size fits, and until then keeps the old one. */
#include "game/mover/mover_internal.h"

/* How far it may shift to make room, for each metre of radius gained: enough for a sharp corner. */
static const float MAX_SHIFT = 3;

static bool can_shift(const sc_move *move, sc_vec3 by) {
    const sc_capsule capsule = move_capsule(move, move->mover->foot, 0);
    const sc_sweep sweep = {vec_normalize(by), vec_length(by), .first_leg = INFINITY};
    sc_sweep_hit sweep_hit;
    sc_sweep_info info;
    return !sc_sweep_capsule(move->query_world, move->cache, &capsule, &sweep, &sweep_hit, &info);
}

/* A wider capsule moves off the walls and the slope that it was touching. */
static bool try_to_grow(sc_move *move, float radius, float height, sc_contact *in_the_way) {
    sc_mover *mover = move->mover;
    sc_mover grown = *mover;
    grown.radius = radius;
    grown.height = height;
    sc_move trial = *move;
    trial.mover = &grown;
    if (!sc_move_find_room(&trial, &grown.foot, in_the_way)) {
        return false;
    }
    const sc_vec3 shift = vec_sub(grown.foot, mover->foot);
    if (vec_length(shift) > MAX_SHIFT * (radius - mover->radius) + SC_SKIN ||
        !can_shift(move, shift)) {
        return false;
    }
    *mover = grown;
    return true;
}

void sc_move_resize(sc_move *move) {
    sc_mover *mover = move->mover;
    const float radius = move->params->radius;
    const bool crouch = move->input->crouch;
    const float height = crouch ? crouched_height(move->params) : full_height(move->params);
    mover->radius = minf(mover->radius, radius);
    mover->height = minf(mover->height, height);

    sc_contact in_the_way;
    if (mover->radius < radius &&
        !try_to_grow(move, radius, maxf(mover->height, 2 * radius), &in_the_way)) {
        sc_move_report_cannot_widen(move, &in_the_way);
    }
    if (mover->height < height && !try_to_grow(move, mover->radius, height, &in_the_way)) {
        sc_move_report_cannot_stand(move, height);
    }
    mover->crouched = crouch || (mover->crouched && mover->height < height);
}
