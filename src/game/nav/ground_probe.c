/* Casts that probe for the ground under and ahead of a guard. */
#include "game/nav/ground_probe.h"

#include "collision/capsule.h"
#include "collision/cast.h"

/* Fractions of the capsule's radius. */
static const float MAX_OVERHANG = 0.75f;
static const float PROBE_REACH = 0.75f;
static const float PROBE_RADIUS = 0.15f;

static const float EASY_STEP = 0.75f; /* of the step height */

/* Metres. */
/* more than a walk test allows, so no tried walk is refused */
static const float STEP_SLACK = 0.04f;
static const float GROUND_ABOVE = 0.25f;
static const float SOLE_RADIUS = 0.3f;

static bool is_harmless(const sc_query_world *query_world, const sc_hit *hit) {
    return (sc_query_surface(query_world, hit->triangle) & SC_DEADLY) == 0;
}

/* A capsule that hangs far out over an edge needs the next step to be there below it. */
static bool rests_safely(const sc_mover *mover, sc_vec3 support, const sc_mover_context *context) {
    const float radius = context->params->radius * MAX_OVERHANG;
    if (vec_xz_distance(mover->foot, support) <= radius) {
        return true;
    }
    const sc_vec3 from = vec_add_y(mover->foot, context->params->radius);
    const float lowest = support.y - context->params->step_height - STEP_SLACK;
    sc_hit hit;
    return sc_cast_sphere(context->query_world, from, vec3(from.x, lowest + radius, from.z), radius,
                          &hit) &&
           is_harmless(context->query_world, &hit);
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
static bool probe_ground(sc_vec3 foot, sc_vec3 direction, const sc_mover_context *context) {
    const float radius = context->params->radius;
    const sc_vec3 at = vec_mul_add(foot, direction, radius * PROBE_REACH);
    const sc_vec3 from = vec_add_y(at, radius);
    const sc_vec3 to = vec_add_y(at, -context->params->step_height - radius);
    sc_hit hit;
    return (sc_cast_ray_near(context->query_world, context->cache, from, to, &hit) ||
            sc_cast_sphere(context->query_world, from, to, radius * PROBE_RADIUS, &hit)) &&
           is_harmless(context->query_world, &hit);
}

bool sc_has_margin(sc_vec3 foot, sc_vec3 heading, const sc_mover_context *context) {
    return probe_ground(foot, veer(heading, 1), context) &&
           probe_ground(foot, veer(heading, -1), context);
}

static float width_wanted(const sc_mover_params *body) {
    return body->radius + SC_WALL_GAP;
}

static float waist_of(const sc_mover_params *body) {
    return width_wanted(body) + body->step_height;
}

float sc_level_at(sc_vec3 place, const sc_mover_context *context) {
    const float reach = waist_of(context->params);
    sc_hit hit;
    const bool found = sc_cast_ray_near(context->query_world, context->cache,
                                        vec_add_y(place, reach), vec_add_y(place, -reach), &hit);
    return found && is_harmless(context->query_world, &hit) ? hit.point.y : NAN;
}

float sc_easy_rise(const sc_mover_params *body) {
    return body->step_height * EASY_STEP + STEP_SLACK;
}

bool sc_is_even_across(sc_vec3 foot, float level, sc_vec3 heading,
                       const sc_mover_context *context) {
    const sc_vec3 side = vec_scale(sideways(heading), width_wanted(context->params));
    const float left = sc_level_at(vec_add(foot, side), context);
    const float right = sc_level_at(vec_sub(foot, side), context);
    return fabsf(left + right - 2 * level) <= sc_easy_rise(context->params);
}

bool sc_has_room(sc_vec3 foot, float level, sc_vec3 heading, const sc_mover_context *context) {
    const sc_mover_params *body = context->params;
    const float width = width_wanted(body);
    const float waist = waist_of(body);
    const sc_capsule trunk = {vec_add_y(foot, waist), maxf(body->height - width - waist, 0), width};
    sc_sweep_hit sweep_hit;
    return !sc_overlap_capsule(context->query_world, context->cache, &trunk, &sweep_hit) &&
           sc_is_even_across(foot, level, heading, context);
}

/* With a sphere, since a capsule can stand with its middle over an edge. */
sc_vec3 sc_ground_under(const sc_query_world *query_world, sc_vec3 place) {
    const sc_vec3 from = vec_add_y(place, GROUND_ABOVE + SOLE_RADIUS);
    const float bottom = minf(sc_world_bounds(query_world->world).low.y, from.y);
    sc_hit hit;
    if (sc_cast_sphere(query_world, from, vec3(place.x, bottom, place.z), SOLE_RADIUS, &hit)) {
        place.y = lerpf(from.y, bottom, hit.fraction) - SOLE_RADIUS;
    }
    return place;
}
