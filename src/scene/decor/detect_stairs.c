#include "scene/decor/detect_stairs.h"

#include "scene/decor/decor.h"
#include "scene/models/colour.h"
#include "scene/models/materials.h"

#define MIN_RISER_HEIGHT 0.06f
#define MAX_RISER_HEIGHT 0.45f
#define MAX_TREAD_DEPTH 1.0f
#define NOSING_DEPTH 0.11f
#define LEVEL_NORMAL_Y 0.995f
#define RAMP_NORMAL_Y 0.7f
#define RISER_SHADE 0.42f
#define JUST_PAST 0.0005f
#define DRAPE_LIFT 0.015f /* clears the ridges of a ramp between a band's corners */
#define MAX_PIECE_LENGTH 0.25f
#define MAX_PIECES 64.0f
#define HAIR 0.02f /* the least that tells one side of a face from the other */
#define MAX_CORNICE_WIDTH 0.6f
#define CORNICE_HEADROOM 1.2f
#define CORNICE_DROP 2.0f

/* A triangle as a strip that lies along its longest edge. */
typedef struct ribbon {
    sc_vec3 middle;
    sc_vec3 across; /* level, and of length 1 */
    float width;
} ribbon_t;

static ribbon_t ribbon_of(const sc_triangle *face) {
    const sc_vec3 edges[] = {vec_sub(face->b, face->a), vec_sub(face->c, face->b),
                             vec_sub(face->a, face->c)};
    sc_vec3 longest = edges[0];
    for (size_t i = 1; i < COUNT_OF(edges); i++) {
        longest = vec_length(edges[i]) > vec_length(longest) ? edges[i] : longest;
    }
    return (ribbon_t){sc_triangle_middle(face), vec_normalize(vec_cross(longest, vec3(0, 1, 0))),
                      vec_length(vec_cross(edges[0], edges[1])) / maxf(vec_length(longest), HAIR)};
}

static bool is_a_ramp(sc_vec3 normal) {
    return fabsf(normal.y) >= RAMP_NORMAL_Y && fabsf(normal.y) < LEVEL_NORMAL_Y;
}

/* Levels lay a ramp over their steps to smooth the walk, and it may weave in and out of them. */
static bool probe_past_ramps(const sc_world *world, sc_vec3 from, sc_vec3 direction, float reach,
                             sc_hit *hit) {
    while (reach > 0 &&
           probe_toward(&(sc_query_world){.world = world}, from, direction, reach, hit)) {
        if (!is_a_ramp(hit->normal)) {
            return true;
        }
        const float passed = hit->fraction * reach + JUST_PAST;
        from = vec_mul_add(from, direction, passed);
        reach -= passed;
    }
    return false;
}

/* How far the level ground at a point is above it. With none within two steps, 0. */
static float rise_at(const sc_world *world, sc_vec3 at) {
    sc_hit ground;
    return probe_past_ramps(world, vec_add_y(at, 2 * MAX_RISER_HEIGHT), vec3(0, -1, 0),
                            6 * MAX_RISER_HEIGHT, &ground)
               ? ground.point.y - at.y
               : 0;
}

static bool is_a_step(float rise) {
    return rise >= MIN_RISER_HEIGHT && rise <= MAX_RISER_HEIGHT;
}

static bool climbs_toward(const sc_world *world, sc_vec3 from, sc_vec3 direction) {
    sc_hit riser;
    if (!probe_past_ramps(world, vec_add_y(from, HAIR), direction, MAX_TREAD_DEPTH, &riser)) {
        return false;
    }
    const sc_vec3 foot = {riser.point.x, from.y, riser.point.z};
    const sc_vec3 down = vec_normalize(vec_xz(riser.normal));
    return is_a_step(rise_at(world, vec_mul_add(foot, down, -2 * HAIR))) &&
           rise_at(world, vec_mul_add(foot, down, MAX_TREAD_DEPTH)) <= -MIN_RISER_HEIGHT;
}

static bool is_tread(const sc_world *world, const sc_triangle *face) {
    const ribbon_t band = ribbon_of(face);
    return band.width <= MAX_TREAD_DEPTH &&
           (climbs_toward(world, band.middle, band.across) ||
            climbs_toward(world, band.middle, vec_scale(band.across, -1)));
}

static bool has_a_step_near(const sc_world *world, sc_vec3 at) {
    sc_hit under;
    return probe_past_ramps(world, vec_add_y(at, MAX_RISER_HEIGHT), vec3(0, -1, 0),
                            2 * MAX_RISER_HEIGHT, &under) &&
           under.normal.y >= LEVEL_NORMAL_Y &&
           is_tread(world, &sc_world_triangles(world)[under.triangle]);
}

/* Two places are tried, since one may lie just on a step's edge. */
static bool covers_steps(const sc_world *world, const sc_triangle *face) {
    const sc_vec3 middle = sc_triangle_middle(face);
    const sc_vec3 downhill =
        vec_normalize(vec_cross(vec_cross(vec3(0, 1, 0), face->normal), face->normal));
    return has_a_step_near(world, middle) ||
           has_a_step_near(world, vec_mul_add(middle, downhill, NOSING_DEPTH));
}

bool stairs_is_trodden(const sc_world *world, const sc_triangle *face) {
    return fabsf(face->normal.y) >= LEVEL_NORMAL_Y
               ? is_tread(world, face)
               : face->normal.y >= RAMP_NORMAL_Y && covers_steps(world, face);
}

bool stairs_is_cornice(const sc_world *world, const sc_triangle *face) {
    const ribbon_t band = ribbon_of(face);
    const sc_vec3 above = vec_add_y(band.middle, HAIR);
    sc_hit hit;
    return face->normal.y > 0.4f && band.width <= MAX_CORNICE_WIDTH &&
           probe_toward(&(sc_query_world){.world = world}, above, vec3(0, 1, 0), CORNICE_HEADROOM,
                        &hit) &&
           !probe_down(&(sc_query_world){.world = world},
                       vec_mul_add(above, band.across, MAX_CORNICE_WIDTH), CORNICE_DROP, &hit) &&
           !probe_down(&(sc_query_world){.world = world},
                       vec_mul_add(above, band.across, -MAX_CORNICE_WIDTH), CORNICE_DROP, &hit);
}

/* Whatever is uppermost within a step of a point: a tread, or a ramp laid over it. */
static bool probe_top(const sc_world *world, sc_vec3 at, sc_hit *top) {
    return probe_down(&(sc_query_world){.world = world}, vec_add_y(at, MAX_RISER_HEIGHT),
                      2 * MAX_RISER_HEIGHT, top);
}

static bool is_under_a_ramp(const sc_world *world, sc_vec3 at) {
    sc_hit top;
    return probe_top(world, at, &top) && is_a_ramp(top.normal);
}

static sc_vec3 draped(const sc_world *world, sc_vec3 at) {
    sc_hit top;
    return vec_add_y(probe_top(world, at, &top) ? top.point : at, DRAPE_LIFT);
}

/* Where the two bands begin, meet and end, at one place along a step's edge. */
typedef struct nosing_section {
    sc_vec3 front, lip, back;
} nosing_section_t;

static nosing_section_t rib_at(const sc_world *world, sc_vec3 at, sc_vec3 outward) {
    return (nosing_section_t){draped(world, vec_mul_add(at, outward, NOSING_DEPTH)),
                              draped(world, vec_mul_add(at, outward, -DECAL_LIFT)),
                              draped(world, vec_mul_add(at, outward, -NOSING_DEPTH))};
}

/* A dark band stands for the riser that a ramp hides. Both are in pieces, to follow its bends. */
static void drape_edge(draw_list_t *draw_list, const sc_world *world, sc_vec3 from, sc_vec3 to,
                       sc_vec3 outward, draw_material_t material) {
    const draw_material_t shade = {colour_brighten(material.colour, RISER_SHADE),
                                   material.material};
    const float pieces = minf(ceilf(vec_distance(from, to) / MAX_PIECE_LENGTH), MAX_PIECES);
    nosing_section_t last = rib_at(world, from, outward);
    for (int32_t i = 1; i <= (int32_t)pieces; i++) {
        const nosing_section_t next = rib_at(world, vec_lerp(from, to, (float)i / pieces), outward);
        decor_quad(draw_list, (sc_vec3[]){last.lip, next.lip, next.back, last.back}, material);
        decor_quad(draw_list, (sc_vec3[]){last.front, next.front, next.lip, last.lip}, shade);
        last = next;
    }
}

/* Only if the step is on the left of the edge, and lower ground on its right. */
static void mark_edge(draw_list_t *draw_list, const sc_world *world, sc_vec3 from, sc_vec3 to,
                      draw_material_t material) {
    const sc_vec3 middle = vec_lerp(from, to, 0.5f);
    const sc_vec3 outward = vec_normalize(vec_cross(vec_sub(to, from), vec3(0, 1, 0)));
    const sc_vec3 inward = vec_scale(outward, -NOSING_DEPTH);
    const sc_vec3 front = vec_sub(middle, inward);
    const sc_vec3 back = vec_add(middle, inward);
    if (!is_a_step(-rise_at(world, front)) || fabsf(rise_at(world, back)) > HAIR) {
        return;
    }
    if (is_under_a_ramp(world, front) || is_under_a_ramp(world, back)) {
        drape_edge(draw_list, world, from, to, outward, material);
        return;
    }
    from = vec_add_y(from, 2 * DECAL_LIFT);
    to = vec_add_y(to, 2 * DECAL_LIFT);
    decor_quad(draw_list, (sc_vec3[]){from, to, vec_add(to, inward), vec_add(from, inward)},
               material);
}

void stairs_add_nosing(draw_list_t *draw_list, const sc_world *world, const sc_triangle *face,
                       draw_material_t material) {
    const sc_vec3 corners[] = {face->a, face->b, face->c};
    for (size_t i = 0; i < COUNT_OF(corners) && fabsf(face->normal.y) < 0.3f; i++) {
        const sc_vec3 one = corners[i];
        const sc_vec3 other = corners[(i + 1) % 3];
        if (fabsf(one.y - other.y) < HAIR && is_a_step(one.y - corners[(i + 2) % 3].y)) {
            /* Loose triangles may be wound either way. */
            mark_edge(draw_list, world, one, other, material);
            mark_edge(draw_list, world, other, one, material);
        }
    }
}
