#include "scene/world/steps.h"

#include "scene/models/materials.h"
#include "scene/models/tint.h"
#include "scene/world/scenery.h"

#define LOWEST_RISER 0.06f
#define HIGHEST_RISER 0.45f
#define DEEPEST_TREAD 1.0f
#define NOSING_DEPTH 0.11f
#define LEVEL_NORMAL_Y 0.995f
#define RAMP_NORMAL_Y 0.7f
#define RISER_SHADE 0.42f
#define HAIR 0.02f /* the least that tells one side of a face from the other */
#define WIDEST_CORNICE 0.6f
#define CORNICE_HEADROOM 1.2f
#define CORNICE_DROP 2.0f

/* A triangle as a strip that lies along its longest edge. */
typedef struct ribbon {
    sc_vec3 middle;
    sc_vec3 across; /* level, and of length 1 */
    float width;
} ribbon;

static ribbon ribbon_of(const sc_triangle *face) {
    const sc_vec3 edges[] = {vec_sub(face->b, face->a), vec_sub(face->c, face->b),
                             vec_sub(face->a, face->c)};
    sc_vec3 longest = edges[0];
    for (size_t i = 1; i < COUNT_OF(edges); i++) {
        longest = vec_length(edges[i]) > vec_length(longest) ? edges[i] : longest;
    }
    return (ribbon){vec_lerp(face->a, vec_lerp(face->b, face->c, 0.5f), 2.0f / 3),
                    vec_unit(vec_cross(longest, vec3(0, 1, 0))),
                    vec_length(vec_cross(edges[0], edges[1])) / maxf(vec_length(longest), HAIR)};
}

/* How far the ground at a point is above it. With none within two steps, 0. */
static float rise_at(const sc_world *world, sc_vec3 at) {
    sc_hit ground;
    return probe_down(world, vec_raise(at, 2 * HIGHEST_RISER), 6 * HIGHEST_RISER, &ground)
               ? ground.point.y - at.y
               : 0;
}

static bool is_a_step(float rise) {
    return rise >= LOWEST_RISER && rise <= HIGHEST_RISER;
}

static bool climbs_toward(const sc_world *world, sc_vec3 from, sc_vec3 direction) {
    sc_hit riser;
    if (!probe_toward(world, vec_raise(from, HAIR), direction, DEEPEST_TREAD, &riser)) {
        return false;
    }
    const sc_vec3 foot = {riser.point.x, from.y, riser.point.z};
    const sc_vec3 down = vec_unit(vec_flat(riser.normal));
    return is_a_step(rise_at(world, vec_along(foot, down, -2 * HAIR))) &&
           rise_at(world, vec_along(foot, down, DEEPEST_TREAD)) <= -LOWEST_RISER;
}

static bool is_tread(const sc_world *world, const sc_triangle *face) {
    const ribbon band = ribbon_of(face);
    return band.width <= DEEPEST_TREAD &&
           (climbs_toward(world, band.middle, band.across) ||
            climbs_toward(world, band.middle, vec_scale(band.across, -1)));
}

static bool has_a_step_under(const sc_world *world, sc_vec3 at) {
    sc_hit under;
    return probe_down(world, vec_raise(at, -HAIR), HIGHEST_RISER, &under) &&
           under.normal.y >= LEVEL_NORMAL_Y &&
           is_tread(world, &sc_world_triangles(world)[under.triangle]);
}

/* Two places are tried, since one may lie just on a step's edge. */
static bool covers_steps(const sc_world *world, const sc_triangle *face) {
    const sc_vec3 middle = ribbon_of(face).middle;
    const sc_vec3 downhill =
        vec_unit(vec_cross(vec_cross(vec3(0, 1, 0), face->normal), face->normal));
    return has_a_step_under(world, middle) ||
           has_a_step_under(world, vec_along(middle, downhill, NOSING_DEPTH));
}

bool steps_is_trodden(const sc_world *world, const sc_triangle *face) {
    return fabsf(face->normal.y) >= LEVEL_NORMAL_Y
               ? is_tread(world, face)
               : face->normal.y >= RAMP_NORMAL_Y && covers_steps(world, face);
}

bool steps_is_cornice(const sc_world *world, const sc_triangle *face) {
    const ribbon band = ribbon_of(face);
    const sc_vec3 above = vec_raise(band.middle, HAIR);
    sc_hit hit;
    return face->normal.y > 0.4f && band.width <= WIDEST_CORNICE &&
           probe_toward(world, above, vec3(0, 1, 0), CORNICE_HEADROOM, &hit) &&
           !probe_down(world, vec_along(above, band.across, WIDEST_CORNICE), CORNICE_DROP, &hit) &&
           !probe_down(world, vec_along(above, band.across, -WIDEST_CORNICE), CORNICE_DROP, &hit);
}

static void add_band(sketch *out, sc_vec3 from, sc_vec3 to, sc_vec3 width, paint coat) {
    const sc_vec3 corners[4] = {from, to, vec_add(to, width), vec_add(from, width)};
    scenery_quad(out, corners, coat);
}

/* Only if the step is on the left of the edge, and lower ground on its right. On a ramp, a dark
 * band stands for the riser that it hides. */
static void mark_edge(sketch *out, const sc_world *world, sc_vec3 from, sc_vec3 to, paint coat) {
    const sc_vec3 middle = vec_lerp(from, to, 0.5f);
    const sc_vec3 outward = vec_unit(vec_cross(vec_sub(to, from), vec3(0, 1, 0)));
    if (!is_a_step(-rise_at(world, vec_along(middle, outward, 1.5f * NOSING_DEPTH)))) {
        return;
    }
    /* Behind the edge the ground is level, or it is a ramp that was laid over the steps. */
    const float climb = rise_at(world, vec_along(middle, outward, -NOSING_DEPTH));
    if (climb < -HAIR || climb > NOSING_DEPTH) {
        return;
    }
    const sc_vec3 inward = vec_raise(vec_scale(outward, -NOSING_DEPTH), climb);
    from = vec_raise(from, 2 * DECAL_LIFT);
    to = vec_raise(to, 2 * DECAL_LIFT);
    add_band(out, from, to, inward, coat);
    if (climb > HAIR) {
        coat.colour = tint_brighten(coat.colour, RISER_SHADE);
        add_band(out, to, from, vec_scale(inward, -1), coat);
    }
}

void steps_add_nosing(sketch *out, const sc_world *world, const sc_triangle *face, paint coat) {
    const sc_vec3 corners[] = {face->a, face->b, face->c};
    for (size_t i = 0; i < COUNT_OF(corners) && fabsf(face->normal.y) < 0.3f; i++) {
        const sc_vec3 one = corners[i];
        const sc_vec3 other = corners[(i + 1) % 3];
        if (fabsf(one.y - other.y) < HAIR && is_a_step(one.y - corners[(i + 2) % 3].y)) {
            /* Loose triangles may be wound either way. */
            mark_edge(out, world, one, other, coat);
            mark_edge(out, world, other, one, coat);
        }
    }
}
