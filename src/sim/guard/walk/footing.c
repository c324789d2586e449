/* Casts that feel for the ground under and ahead of a guard. */
#include "sim/guard/walk/footing.h"

#include "collide/cast.h"

/* Shares of the capsule's radius. */
static const float MOST_OVERHANG = 0.75f;
static const float FEELER_REACH = 0.75f;
static const float FEELER_RADIUS = 0.15f;

/* Metres. */
static const float STEP_SLACK = 0.02f;
static const float GROUND_ABOVE = 0.25f;
static const float GROUND_BELOW = 2.5f;

static bool is_harmless(const sc_space *space, const sc_hit *hit) {
    return (sc_world_surface(space->world, hit->triangle) & SC_DEADLY) == 0;
}

/* A capsule that hangs far out over an edge needs the next step to be there below it. */
static bool rests_safely(const sc_mover *mover, sc_vec3 support, const sc_mover_context *context) {
    const float radius = context->params->radius * MOST_OVERHANG;
    if (vec_flat_distance(mover->foot, support) <= radius) {
        return true;
    }
    const sc_vec3 from = vec_raise(mover->foot, context->params->radius);
    const float lowest = support.y - context->params->step_height - STEP_SLACK;
    sc_hit hit;
    return sc_cast_sphere(context->space, from, vec3(from.x, lowest + radius, from.z), radius,
                          &hit) &&
           is_harmless(context->space, &hit);
}

bool sc_has_footing(const sc_mover *mover, const sc_mover_context *context) {
    if (!mover->grounded || mover->touched_deadly) {
        return false;
    }
    bool overhangs = false;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        if (mover->contacts[i].kind == SC_CONTACT_GROUND) {
            if (rests_safely(mover, mover->contacts[i].point, context)) {
                return true;
            }
            overhangs = true;
        }
    }
    return !overhangs;
}

/* A ray is quick, and a small sphere does not fall between two planks. */
static bool feels_ground(sc_vec3 foot, sc_vec3 direction, const sc_mover_context *context) {
    const float radius = context->params->radius;
    const sc_vec3 at = vec_along(foot, direction, radius * FEELER_REACH);
    const sc_vec3 from = vec_raise(at, radius);
    const sc_vec3 to = vec_raise(at, -context->params->step_height - radius);
    sc_hit hit;
    return (sc_cast_ray(context->space, from, to, &hit) ||
            sc_cast_sphere(context->space, from, to, radius * FEELER_RADIUS, &hit)) &&
           is_harmless(context->space, &hit);
}

bool sc_has_margin(sc_vec3 foot, sc_vec3 heading, const sc_mover_context *context) {
    return feels_ground(foot, veer(heading, 1), context) &&
           feels_ground(foot, veer(heading, -1), context);
}

sc_vec3 sc_ground_under(const sc_space *space, sc_vec3 place) {
    sc_hit hit;
    if (sc_cast_ray(space, vec_raise(place, GROUND_ABOVE), vec_raise(place, -GROUND_BELOW), &hit)) {
        place.y = hit.point.y;
    }
    return place;
}
