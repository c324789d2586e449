/* Walks round the top of everything built, and finishes each edge that drops away: stones along
 * its rim, and under it either shade on the ground or a footing down into the haze. */
#include "scene/decor/edge_decor.h"
#include "base/rng.h"
#include "scene/decor/decor.h"
#include "scene/decor/wall_decor.h"
#include "scene/models/materials.h"

#define STONE_LENGTH 0.7f
#define RIM_DEPTH 0.36f
#define MAX_COPING_WIDTH 1.25f
#define OVERHANG 0.035f
#define CLEARANCE 0.06f /* how far outside an edge it looks */
#define MIN_DROP 0.1f
#define MAX_STONES 8000 /* a level that would take more keeps its plain edges */

/* One side of a terrace, from its left end as seen from outside. */
typedef struct face_edge {
    sc_transform start; /* x runs along it, and z outward */
    float length, depth;
} face_edge_t;

static face_edge_t edge_of(const top_face_t *top, int32_t side) {
    const sc_vec3 size = vec_sub(top->box.high, top->box.low);
    const float length = side % 2 ? size.z : size.x;
    const float depth = side % 2 ? size.x : size.z;
    const sc_transform middle =
        transform_facing(vec_lerp(top->box.low, top->box.high, 0.5f), 90 * (float)side);
    return (face_edge_t){transform_move(middle, vec3(-length / 2, 0, depth / 2)), length, depth};
}

/* How far the ground lies below the edge, just outside it: negative against a wall, and infinite
 * over the void. */
static float drop_at(const sc_world *world, const face_edge_t *side, float along) {
    const sc_vec3 outside = transform_point(&side->start, vec3(along, 0.03f, CLEARANCE));
    sc_hit ground;
    if (winding_number(world, outside) > 0) {
        return -1;
    }
    return probe_down(world, outside, SC_MAX_WORLD_WIDTH, &ground)
               ? side->start.at.y - ground.point.y
               : INFINITY;
}

static bool is_covered(const sc_world *world, const face_edge_t *side, float along) {
    const sc_vec3 inside = vec3(along, 0.03f, -minf(side->depth, RIM_DEPTH) / 2);
    return winding_number(world, transform_point(&side->start, inside)) > 0;
}

/* A wall or a stair, which one row of stones spans. */
static bool is_narrow(const level_t *place, const top_face_t *top, int32_t side) {
    const sc_world *world = place->world;
    const face_edge_t front = edge_of(top, side);
    const face_edge_t back = edge_of(top, (side + 2) % 4);
    return front.depth <= minf(MAX_COPING_WIDTH, front.length) &&
           (top->box.low.y > place->layout.start.y + 1 ||
            (fabsf(drop_at(world, &front, front.length / 2)) > MIN_DROP &&
             fabsf(drop_at(world, &back, back.length / 2)) > MIN_DROP));
}

static edge_span_t span_of(const face_edge_t *side, float from, float to, float depth,
                           draw_material_t ground) {
    return (edge_span_t){transform_move(side->start, vec3((from + to) / 2, 0, 0)), to - from, depth,
                         OVERHANG, ground};
}

static void spill_over(const decor_t *set, const edge_span_t *span) {
    sc_hit beyond;
    if (probe_down(set->place->world, transform_point(&span->middle, vec3(0, 0.03f, 0.3f)),
                   0.03f + MIN_DROP, &beyond)) {
        rim_spill(set->out, span, decor_material(set->place, beyond.triangle, true));
    }
}

/* Carries the side of a floor on down until the haze hides it. */
static void add_footing(const decor_t *set, const face_edge_t *side, float from, float to,
                        const top_face_t *top) {
    const level_solid_t *solid = level_solid_of(set->place, top->triangle);
    const float high = solid->box.low.y - side->start.at.y;
    const float low = set->air->abyss - side->start.at.y;
    if (solid->box.low.y < set->air->floor + 0.05f && low < high) {
        /* A grid's side is not always made of what lies on top of it. */
        const sc_vec3 outside =
            transform_point(&side->start, vec3((from + to) / 2, high + 0.02f, CLEARANCE));
        sc_hit above;
        const uint32_t like =
            probe_toward(set->place->world, outside, side->start.z, -2 * CLEARANCE, &above)
                ? above.triangle
                : top->triangle;
        const sc_vec3 corners[4] = {transform_point(&side->start, vec3(from, low, 0)),
                                    transform_point(&side->start, vec3(to, low, 0)),
                                    transform_point(&side->start, vec3(to, high, 0)),
                                    transform_point(&side->start, vec3(from, high, 0))};
        decor_quad(set->out, corners, decor_material(set->place, like, false));
    }
}

static void add_contact_shadow(sc_array *skirts, const face_edge_t *side, float from, float to,
                               float drop) {
    const float width = minf(0.15f + 0.3f * drop, 0.5f);
    const sc_transform foot = transform_move(side->start, vec3(0, 0.026f - drop, 0));
    /* Mitred at the corners, to meet the next side's. */
    const contact_shadow_t shade = {
        transform_point(&foot, vec3(from, 0, 0)), transform_point(&foot, vec3(to, 0, 0)),
        transform_point(&foot, vec3(from > 0 ? from : -width, 0, width)),
        transform_point(&foot, vec3(to < side->length - 0.01f ? to : to + width, 0, width))};
    contact_shadow_t *last =
        skirts->count ? (contact_shadow_t *)skirts->items + skirts->count - 1 : NULL;
    if (last && from > 0 && vec_distance(last->outer_to, shade.outer_from) < 1e-3f) {
        last->to = shade.to;
        last->outer_to = shade.outer_to;
    } else {
        sc_array_add(skirts, &shade, sizeof shade);
    }
}

/* Whether the face under an edge comes all the way down to level ground. */
static bool meets_ground(const sc_world *world, const face_edge_t *side, float from, float to,
                         float drop) {
    const sc_vec3 foot =
        transform_point(&side->start, vec3((from + to) / 2, 0.05f - drop, CLEARANCE));
    sc_hit wall;
    return probe_toward(world, foot, side->start.z, -2 * CLEARANCE, &wall) &&
           fabsf(drop_at(world, side, from + 0.02f) - drop) < 0.02f &&
           fabsf(drop_at(world, side, to - 0.02f) - drop) < 0.02f;
}

static void finish_span(const decor_t *set, const top_face_t *top, const face_edge_t *side,
                        float from, float to, float drop) {
    if (isinf(drop)) {
        wall_buttress(set, &(wall_span_t){transform_move(side->start, vec3((from + to) / 2, 0, 0)),
                                          to - from, 0, side->length,
                                          decor_material(set->place, top->triangle, false)});
    } else if (meets_ground(set->place->world, side, from, to, drop)) {
        add_contact_shadow(set->skirts, side, from, to, drop);
        const wall_span_t span = {transform_move(side->start, vec3((from + to) / 2, -drop, 0)),
                                  to - from, drop, side->length,
                                  decor_material(set->place, top->triangle, false)};
        wall_decorate(set, &span);
    }
}

/* Where the joint before one of a side's stones falls. */
static float joint_at(const face_edge_t *side, int32_t stone, int32_t count) {
    const float stray = rng_range(rng_at(side->start.at), (uint32_t)stone, -0.2f, 0.2f);
    return side->length * ((float)stone + (stone % count ? stray : 0)) / (float)count;
}

/* `depth` is that of its stones, or 0 for none. A row that spans the terrace has no breaks. */
static void trim_edge(const decor_t *set, const top_face_t *top, const face_edge_t *side,
                      float depth) {
    const sc_world *world = set->place->world;
    const draw_material_t ground = decor_material(set->place, top->triangle, true);
    const int32_t count = maxi((int32_t)(side->length / maxf(STONE_LENGTH, depth) + 0.5f), 1);
    for (int32_t i = 0; i < count; i++) {
        const float from = joint_at(side, i, count);
        const float to = joint_at(side, i + 1, count);
        const float drop = drop_at(world, side, (from + to) / 2);
        /* A stone may reach only partly over a hole, and the footing must leave no slit. */
        if (isinf(drop) || isinf(drop_at(world, side, from + CLEARANCE)) ||
            isinf(drop_at(world, side, to - CLEARANCE))) {
            add_footing(set, side, from, to, top);
        }
        if (drop > MIN_DROP) {
            finish_span(set, top, side, from, to, drop);
        } else if (drop >= -0.01f && (drop <= 0.01f || ground.material == LAVA)) {
            const edge_span_t span = span_of(side, from, to, 0, ground);
            spill_over(set, &span);
        }
        if (depth > 0 && (drop > MIN_DROP || depth == side->depth) &&
            !is_covered(world, side, (from + to) / 2)) {
            const edge_span_t span = span_of(side, from - (i == 0 ? OVERHANG : 0),
                                             to + (i == count - 1 ? OVERHANG : 0), depth, ground);
            decorate_rim(set->out, &span);
            if (i > 0) {
                fill_rim_joint(set->out, &span);
            }
        }
    }
}

static void trim_top_face(const decor_t *set, const top_face_t *top, const level_solid_t *solid) {
    const draw_material_t ground = decor_material(set->place, top->triangle, true);
    const bool crate = decor_is_crate(solid);
    if (crate) {
        wall_frame_crate(set->out, solid);
    } else if (ground.material == HEDGE && solid->kind == LEVEL_BOX) {
        wall_grow_hedge(set->out, solid->box, ground);
    }
    const int32_t longer = edge_of(top, 0).length < edge_of(top, 1).length;
    const bool narrow = rim_is_laid(ground) && is_narrow(set->place, top, longer);
    for (int32_t i = 0; i < 4; i++) {
        const face_edge_t side = edge_of(top, i);
        const float spanning = i == longer ? side.depth : 0;
        const float depth = narrow ? spanning : minf(RIM_DEPTH, 0.49f * side.depth);
        trim_edge(set, top, &side, crate ? 0 : depth);
    }
}

bool decor_add_edges(const decor_t *set) {
    const level_t *place = set->place;
    top_face_t top;
    float stones = 0;
    for (uint32_t i = 0; decor_next_top_face(place, &i, &top);) {
        stones += 2 + (edge_of(&top, 0).length + edge_of(&top, 1).length) / STONE_LENGTH;
    }
    for (uint32_t i = 0; stones <= MAX_STONES && decor_next_top_face(place, &i, &top);) {
        trim_top_face(set, &top, level_solid_of(place, top.triangle));
    }
    return stones <= MAX_STONES;
}
