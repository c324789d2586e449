#include "game/actor.h"

#include "base/timestep.h"

static sc_vec3 limited(sc_vec3 velocity) {
    const float speed = vec_length(velocity);
    return speed > SC_MAX_SPEED ? vec_scale(velocity, SC_MAX_SPEED / speed) : velocity;
}

/* With no free place it joins the push that ends soonest, and their two distances are kept. */
void sc_add_push(sc_forced_motion *motion, sc_vec3 velocity, int32_t ticks) {
    size_t place = 0;
    for (size_t i = 1; i < SC_MAX_PUSHES && motion->push_ticks[place] != ticks; i++) {
        const bool is_better = motion->push_ticks[i] < motion->push_ticks[place];
        place = is_better || motion->push_ticks[i] == ticks ? i : place;
    }
    const int32_t left = motion->push_ticks[place];
    const int32_t longer = maxi(left, ticks);
    if (ticks > 0) {
        motion->pushes[place] =
            limited(vec_mul_add(vec_scale(velocity, (float)ticks / (float)longer),
                                motion->pushes[place], (float)left / (float)longer));
        motion->push_ticks[place] = longer;
    }
}

void sc_add_impulse(sc_forced_motion *motion, sc_mover *mover, sc_vec3 velocity,
                    const sc_mover_context *context) {
    motion->momentum = limited(vec_add(motion->momentum, vec_xz(velocity)));
    sc_mover_launch(mover, clampf(mover->velocity.y + velocity.y, -SC_MAX_SPEED, SC_MAX_SPEED),
                    context);
}

/* A mover that takes its stick's velocity at once would forget one of its own in a tick. */
void sc_set_velocity(sc_forced_motion *motion, sc_mover *mover, sc_vec3 velocity,
                     const sc_mover_context *context) {
    *motion = (sc_forced_motion){.momentum = {0, 0, 0}};
    mover->velocity = vec3(0, 0, 0);
    *(context->params->instant ? &motion->momentum : &mover->velocity) = vec_xz(velocity);
    sc_mover_launch(mover, velocity.y, context);
}

sc_vec3 sc_forced_velocity(const sc_forced_motion *motion) {
    sc_vec3 velocity = motion->momentum;
    for (size_t i = 0; i < SC_MAX_PUSHES; i++) {
        velocity = motion->push_ticks[i] > 0 ? vec_add(velocity, motion->pushes[i]) : velocity;
    }
    return velocity;
}

bool sc_is_forced(const sc_forced_motion *motion) {
    const sc_vec3 velocity = sc_forced_velocity(motion);
    return vec_dot(velocity, velocity) > 0;
}

static void lose_momentum(sc_vec3 *momentum, const sc_mover *mover, const sc_mover_params *params) {
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        const sc_contact *contact = &mover->contacts[i];
        if (contact->kind == SC_CONTACT_WALL || contact->kind == SC_CONTACT_STEEP) {
            const sc_vec3 away = vec_normalize(vec_xz(contact->normal));
            *momentum = vec_mul_add(*momentum, away, -minf(vec_dot(*momentum, away), 0));
        }
    }
    if (sc_mover_is_supported(mover)) {
        *momentum = sc_ease_vec(*momentum, vec3(0, 0, 0), params->ground_rate);
    }
}

/* A push that ends in the air leaves its vertical speed behind, so the arc has no kink. */
void sc_forced_motion_tick(sc_forced_motion *motion, sc_mover *mover,
                           const sc_mover_params *params) {
    for (size_t i = 0; i < SC_MAX_PUSHES; i++) {
        if (motion->push_ticks[i] > 0 && --motion->push_ticks[i] == 0) {
            const bool is_free = !mover->grounded && !(mover->touching & 1U << SC_CONTACT_CEILING);
            mover->velocity.y += is_free ? motion->pushes[i].y : 0;
            motion->pushes[i] = vec3(0, 0, 0);
        }
    }
    if (motion->momentum.x != 0 || motion->momentum.z != 0) {
        lose_momentum(&motion->momentum, mover, params);
    }
}
