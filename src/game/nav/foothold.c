#include "game/nav/foothold.h"

#include "base/trig.h"
#include "collision/bvh.h"
#include "collision/capsule.h"
#include "collision/cast.h"
#include "game/mover/clip_velocity.h"

enum {
    MAX_HALVINGS = 2
};

/* Fractions of the step height. */
static const float SURE_STEP = 0.9f;
static const float NARROWEST_TREAD = 0.6f; /* that is trusted, whatever the stair limit */

static const float ON_FACE = 0.999f; /* the cosine between a contact's normal and a face's */
static const float MAX_WALL_NORMAL_Y = 0.08f;
static const float MAX_SAMPLE_GAP = 1.02f; /* radii between two samples of the ground */

/* Metres. */
static const float SKIN = 0.001f;
static const float LANDING = 0.6f;          /* steps this far apart are not a flight */
static const float DEADLY_CLEARANCE = 0.4f; /* more than half of any link */

static const sc_vec3 HERE = {0, 0, 0};

sc_foothold_finder sc_foothold_finder_near(sc_vec3 place, const sc_mover_context *context) {
    const sc_mover_params *body = context->params;
    const sc_aabb axis = {vec_add_y(place, -body->step_height), vec_add_y(place, body->height)};
    sc_query_cache_cover(context->cache, context->query_world->world,
                         aabb_grow(axis, body->radius + 2 * SC_WALL_GAP));
    const float run =
        sc_cos_degrees(body->stair_limit) / maxf(sc_sin_degrees(body->stair_limit), SKIN);
    return (sc_foothold_finder){.context = context,
                                .min_normal_y = sc_cos_degrees(body->slope_limit),
                                .max_step = body->step_height * SURE_STEP + SKIN,
                                .min_tread =
                                    minf(body->step_height * maxf(run, NARROWEST_TREAD), LANDING)};
}

static bool sweep_body(const sc_mover_context *context, sc_vec3 foot, float radius, sc_vec3 by,
                       sc_sweep_hit *hit, bool *starts_sunk) {
    const float axis = maxf(context->params->height + SC_SPARE_HEADROOM - 2 * radius, 0);
    const sc_capsule capsule = {vec_add_y(foot, radius), axis, radius};
    const sc_sweep sweep = {vec_normalize(by), vec_length(by), vec_length(by), .ground = {0, 1, 0}};
    sc_sweep_info info;
    const bool stopped =
        sc_sweep_capsule(context->query_world, context->cache, &capsule, &sweep, hit, &info);
    *starts_sunk = info.sunk > 0;
    return stopped;
}

/* The height of walkable ground within reach above or below a place, or NAN. With an offset it is
 * the ground over there, carried on at its slope. */
static float walkable_level(const sc_foothold_finder *finder, sc_vec3 place, sc_vec3 offset,
                            float reach) {
    const sc_mover_context *context = finder->context;
    const sc_vec3 at = vec_add(place, offset);
    sc_hit hit;
    const bool found = sc_cast_ray_near(context->query_world, context->cache, vec_add_y(at, reach),
                                        vec_add_y(at, -reach), &hit);
    return found && hit.normal.y >= finder->min_normal_y
               ? hit.point.y - rise_along(hit.normal, offset)
               : NAN;
}

/* As opposed to with an edge. */
static bool is_with_face(const sc_mover_context *context, const sc_sweep_hit *contact) {
    const sc_vec3 face = sc_query_triangle(context->query_world, contact->triangle).normal;
    return fabsf(vec_dot(face, contact->normal)) > ON_FACE;
}

/* Whether an edge is the nose of one step, with a tread on either side, at most two steps up. */
static bool is_nose_of_step(const sc_foothold_finder *finder, const sc_sweep_hit *edge,
                            float level) {
    const sc_vec3 tread = vec_scale(vec_normalize(vec_xz(edge->normal)), finder->min_tread);
    const float reach = 2 * finder->max_step;
    const float before = walkable_level(finder, edge->point, tread, reach);
    const float after = walkable_level(finder, edge->point, vec_scale(tread, -1), reach);
    return maxf(after, edge->point.y) - before <= finder->max_step && !isnan(after) &&
           before - level <= finder->max_step;
}

typedef struct deadly_search {
    const sc_query_world *query_world;
    bool found;
} deadly_search_t;

static bool note_deadly(void *context, uint32_t index, const sc_triangle *triangle) {
    deadly_search_t *search = context;
    (void)triangle;
    search->found = (sc_query_surface(search->query_world, index) & SC_DEADLY) != 0;
    return !search->found;
}

static bool holds_deadly(const sc_query_world *query_world, sc_aabb box) {
    deadly_search_t search = {query_world, false};
    if ((query_world->world->any_surface & SC_DEADLY) != 0 || query_world->body_count > 0) {
        sc_visit_box(query_world, box, note_deadly, &search);
    }
    return search.found;
}

static sc_aabb surroundings_of(sc_vec3 foot, const sc_mover_params *body) {
    const sc_aabb axis = {foot, vec_add_y(foot, maxf(body->height - body->radius, 0))};
    return aabb_grow(axis, body->radius + DEADLY_CLEARANCE);
}

static sc_foothold_kind room_round(const sc_foothold *foothold, const sc_mover_context *context) {
    const sc_vec3 foot = foothold->foot;
    if (sc_has_room(foot, foothold->level, vec3(1, 0, 0), context) &&
        sc_is_even_across(foot, foothold->level, vec3(0, 0, 1), context)) {
        return SC_FOOTHOLD_ROOMY;
    }
    return sc_has_margin(foot, vec3(1, 0, 0), context) &&
                   sc_has_margin(foot, vec3(-1, 0, 0), context)
               ? SC_FOOTHOLD_NARROW
               : SC_FOOTHOLD_DOUBTFUL;
}

/* Finds the level under a place, and lowers the body until it touches something. */
static bool lower_body(const sc_foothold_finder *finder, sc_foothold *foothold,
                       sc_sweep_hit *contact) {
    const sc_mover_params *body = finder->context->params;
    const float lift = finder->max_step + body->radius / 2;
    foothold->level =
        walkable_level(finder, foothold->foot, HERE, body->radius + body->step_height);
    const sc_vec3 above = {foothold->foot.x, foothold->level + lift, foothold->foot.z};
    bool starts_sunk = false;
    if (isnan(foothold->level) ||
        !sweep_body(finder->context, above, body->radius + SC_WALK_SLACK, vec3(0, -lift - SKIN, 0),
                    contact, &starts_sunk) ||
        starts_sunk) {
        return false;
    }
    foothold->foot.y = above.y - contact->distance + SKIN;
    return true;
}

static bool is_on_steep_face(const sc_foothold_finder *finder, const sc_sweep_hit *contact) {
    return contact->normal.y < minf(finder->min_normal_y, ON_FACE) &&
           is_with_face(finder->context, contact);
}

/* As opposed to on an edge, which it may be right above. */
static bool rests_on_its_level(const sc_mover_context *context, const sc_foothold *foothold,
                               const sc_sweep_hit *contact) {
    const float rise = rise_along(contact->normal, vec_sub(foothold->foot, contact->point));
    return is_with_face(context, contact) &&
           fabsf(contact->point.y + rise - foothold->level) < SKIN;
}

sc_foothold sc_find_foothold(const sc_foothold_finder *finder, sc_vec3 place) {
    const sc_mover_context *context = finder->context;
    sc_foothold foothold = {place, .kind = SC_FOOTHOLD_DOUBTFUL};
    sc_sweep_hit contact;
    bool stands = lower_body(finder, &foothold, &contact);
    if (stands && is_on_steep_face(finder, &contact)) {
        /* It slides down a plinth or a bank, to the level under it. */
        const sc_vec3 outward = vec_xz(contact.normal);
        const float drop = (foothold.foot.y - foothold.level) * contact.normal.y + SKIN;
        foothold.foot = vec_mul_add(foothold.foot, outward, drop / vec_dot(outward, outward));
        stands = lower_body(finder, &foothold, &contact) && !is_on_steep_face(finder, &contact);
    }
    if (stands &&
        (rests_on_its_level(context, &foothold, &contact) ||
         is_nose_of_step(finder, &contact, foothold.level)) &&
        !holds_deadly(context->query_world, surroundings_of(foothold.foot, context->params))) {
        foothold.kind = room_round(&foothold, context);
    }
    return foothold;
}

bool sc_push_off_wall(const sc_foothold_finder *finder, sc_vec3 foot, sc_vec3 *place) {
    const sc_mover_context *context = finder->context;
    const float radius = context->params->radius + SC_WALK_SLACK;
    sc_sweep_hit wall;
    bool starts_sunk = false;
    if (!sweep_body(context, vec_add_y(foot, finder->max_step), radius,
                    vec_xz(vec_sub(*place, foot)), &wall, &starts_sunk) ||
        fabsf(wall.normal.y) > MAX_WALL_NORMAL_Y || !is_with_face(context, &wall)) {
        return false;
    }
    const sc_vec3 outward = vec_normalize(vec_xz(wall.normal));
    const float depth = radius - vec_dot(vec_sub(*place, wall.point), outward);
    *place = vec_mul_add(*place, outward, depth + SKIN);

    /* The wall may end before it gets there. */
    const sc_vec3 waist = {place->x, wall.point.y, place->z};
    sc_hit hit;
    return sc_cast_ray_near(context->query_world, context->cache, waist,
                            vec_mul_add(waist, outward, -radius - SC_WALL_GAP), &hit);
}

/* The body goes half a step above the line between the feet, which takes it over a step's nose. */
static bool body_passes(const sc_mover_context *context, const sc_foothold *a,
                        const sc_foothold *b) {
    const sc_mover_params *body = context->params;
    const bool roomy = a->kind == SC_FOOTHOLD_ROOMY && b->kind == SC_FOOTHOLD_ROOMY;
    sc_sweep_hit hit;
    bool starts_sunk = false;
    return !sweep_body(context, vec_add_y(a->foot, body->step_height / 2),
                       body->radius + (roomy ? SC_WALL_GAP : 0), vec_sub(b->foot, a->foot), &hit,
                       &starts_sunk) &&
           !starts_sunk;
}

/* Whether the ground between them has no hole, and nothing over a step above the lower. */
static bool is_one_step(const sc_foothold_finder *finder, const sc_foothold *a,
                        const sc_foothold *b) {
    const sc_mover_context *context = finder->context;
    const float rise = fabsf(a->level - b->level);
    const float top = minf(a->level, b->level) + finder->max_step;
    sc_vec3 middle = vec_lerp(a->foot, b->foot, 0.5f);
    middle.y = (a->level + b->level) / 2;
    sc_hit hit;
    return !isnan(walkable_level(finder, middle, HERE, finder->max_step - rise / 2)) &&
           (rise < SKIN ||
            !sc_cast_ray_near(context->query_world, context->cache, vec3(a->foot.x, top, a->foot.z),
                              vec3(b->foot.x, top, b->foot.z), &hit));
}

static bool is_clear_in_parts(const sc_foothold_finder *finder, const sc_foothold *a,
                              const sc_foothold *b, int32_t halvings_left) {
    const sc_vec3 middle = vec_lerp(a->foot, b->foot, 0.5f);
    if (fabsf(a->level - b->level) <= finder->max_step &&
        vec_xz_distance(a->foot, middle) <= MAX_SAMPLE_GAP * finder->context->params->radius) {
        return is_one_step(finder, a, b) && body_passes(finder->context, a, b);
    }
    if (halvings_left == 0) {
        return false;
    }
    const sc_foothold halfway = sc_find_foothold(finder, middle);
    return (halfway.kind >= a->kind || halfway.kind >= b->kind) &&
           vec_xz_distance(halfway.foot, middle) == 0 &&
           is_clear_in_parts(finder, a, &halfway, halvings_left - 1) &&
           is_clear_in_parts(finder, &halfway, b, halvings_left - 1);
}

bool sc_is_clear_between(const sc_foothold_finder *finder, const sc_foothold *a,
                         const sc_foothold *b) {
    return a->kind != SC_FOOTHOLD_DOUBTFUL && b->kind != SC_FOOTHOLD_DOUBTFUL &&
           is_clear_in_parts(finder, a, b, MAX_HALVINGS);
}
