/* Decorates the edges where the ground drops away. */
#include "scene/decor/edge_decor.h"

#include "base/rng.h"
#include "scene/decor/decor.h"
#include "scene/decor/wall_decor.h"
#include "scene/models/colour.h"
#include "scene/models/materials.h"

/* ---- One span of an edge --------------------------------------------------------------------- */

#define BOARD_WIDTH 0.3f
#define CINDER 0x463440
#define PALE_STONE 0xf4e6c8

static void lay_slab(draw_list_t *draw_list, const edge_span_t *span, rgba_t colour, sc_rng rng) {
    const float proud = rng_range(rng, 2, 0.006f, 0.022f);
    const sc_vec3 half = {span->length / 2 - 0.01f, rng_range(rng, 3, 0.075f, 0.095f),
                          span->depth / 2 + span->overhang * rng_range(rng, 4, 0.6f, 1.3f)};
    primitive_draw(draw_list, SLAB,
                   transform_move(span->middle, vec3(0, proud - half.y, -span->depth / 2)), half,
                   (draw_material_t){colour, DRESSED_STONE});
}

static void lay_boards(draw_list_t *draw_list, const edge_span_t *span, sc_rng rng) {
    const int32_t count = 1 + (int32_t)(span->length / BOARD_WIDTH);
    edge_span_t board = *span;
    board.length = span->length / (float)count;
    for (int32_t i = 0; i < count; i++) {
        const sc_rng own = rng_within(rng, i);
        board.middle = transform_move(
            span->middle, vec3(board.length * ((float)i + 0.5f) - span->length / 2, 0, 0));
        lay_slab(draw_list, &board,
                 colour_brighten(span->ground.colour, rng_range(own, 0, 0.92f, 1.25f)), own);
    }
}

/* Rounded lumps, sunk in the edge so that only their shoulders show. */
static void lay_lumps(draw_list_t *draw_list, const edge_span_t *span, primitive_t shape,
                      sc_vec3 size, draw_material_t material, sc_rng rng) {
    const int32_t count = 1 + (int32_t)(span->length / (1.7f * size.x));
    for (int32_t i = 0; i < count; i++) {
        const sc_rng own = rng_within(rng, i);
        const sc_vec3 half = vec_scale(size, rng_range(own, 0, 0.8f, 1.15f));
        const sc_vec3 at = {span->length * (((float)i + 0.5f) / (float)count - 0.5f),
                            0.25f * size.y - half.y, 0.25f * size.z - half.z};
        const sc_transform lump =
            transform_turn(transform_move(span->middle, at), vec3(0, rng_range(own, 1, 0, 360), 0));
        primitive_draw(
            draw_list, shape, lump, half,
            (draw_material_t){colour_brighten(material.colour, rng_range(own, 2, 0.92f, 1.1f)),
                              material.material});
    }
}

/* Whether its rim is of slabs, which can span a wall from side to side. */
static bool rim_is_laid(draw_material_t ground) {
    return ground.material == MASONRY || ground.material == PLANKS || ground.material == SAND;
}

void decorate_rim(draw_list_t *draw_list, const edge_span_t *span) {
    const sc_rng rng = rng_at(span->middle.at);
    const draw_material_t ground = span->ground;
    const float tone = rng_range(rng, 0, 0.9f, 1.08f);
    switch (ground.material) {
    case MASONRY: {
        const rgba_t pale =
            colour_mix(ground.colour, rgb(PALE_STONE), rng_range(rng, 1, 0.38f, 0.64f));
        lay_slab(draw_list, span, colour_brighten(pale, tone), rng);
        break;
    }
    case PLANKS:
        lay_boards(draw_list, span, rng);
        break;
    case SAND:
        lay_slab(draw_list, span, colour_brighten(ground.colour, 0.94f * tone), rng);
        break;
    case ROCK:
        lay_lumps(draw_list, span, BOULDER, vec3(0.55f, 0.26f, 0.5f),
                  (draw_material_t){ground.colour, DRESSED_STONE}, rng);
        break;

    case TURF:
    case LEAF_LITTER:
        lay_lumps(draw_list, span, BUSH, vec3(0.3f, 0.11f, 0.28f),
                  (draw_material_t){ground.colour, FOLIAGE}, rng);
        break;
    default:
        break;
    }
}

/* Fills the joint at a span's left end. Left empty, so fine a groove is outlined in dots. */
static void fill_rim_joint(draw_list_t *draw_list, const edge_span_t *span) {
    if (span->ground.material == MASONRY) {
        primitive_draw(draw_list, SQUARE,
                       transform_move(span->middle, vec3(-span->length / 2, 0, -span->depth / 2)),
                       vec3(0.02f, 0.01f, span->depth / 2 + span->overhang / 2),
                       (draw_material_t){colour_brighten(span->ground.colour, 0.36f), MORTAR});
    }
}

/* Looser ground lies on top of firmer. */
static int32_t looseness(draw_material_t ground) {
    static const int32_t RANKS[MATERIAL_NAMES] = {[TURF] = 1, [LEAF_LITTER] = 2, [SAND] = 3};
    return RANKS[ground.material];
}

/* Where it meets other ground at its own height. */
static void rim_spill(draw_list_t *draw_list, const edge_span_t *span, draw_material_t neighbour) {
    enum {
        PATCHES = 3
    };
    if (span->ground.material == LAVA && neighbour.material != LAVA) {
        lay_lumps(draw_list, span, BOULDER, vec3(0.17f, 0.12f, 0.15f),
                  (draw_material_t){rgb(CINDER), MATTE}, rng_at(span->middle.at));
    }
    if (looseness(span->ground) <= looseness(neighbour) || neighbour.material == LAVA) {
        return;
    }
    for (int32_t i = 0; i < PATCHES; i++) {
        const sc_rng own = rng_within(rng_at(span->middle.at), i);
        const float radius = rng_range(own, 0, 0.1f, 0.27f);
        const sc_vec3 at = {(span->length - 2 * radius) * ((float)i / (PATCHES - 1) - 0.5f), 0,
                            rng_range(own, 1, -0.08f, 0.06f)};
        primitive_draw(draw_list, DISC, transform_move(span->middle, at),
                       vec3(radius, DECAL_LIFT, radius), span->ground);
    }
}

/* ---- Whole edges ----------------------------------------------------------------------------- */

/* Walks round the top of everything built, and finishes each edge that drops away: stones along its
 * rim, and under it either shade on the ground or a footing down into the haze. */

#define STONE_LENGTH 0.7f
#define RIM_DEPTH 0.36f
#define MAX_COPING_WIDTH 1.25f
#define OVERHANG 0.035f
#define CLEARANCE 0.06f /* how far outside an edge it looks */
#define MIN_DROP 0.1f
#define MAX_STONES 8000 /* a level that would take more keeps its plain edges */

/* One side of a top face, from its left end as seen from outside. */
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
static float drop_at(const sc_query_world *world, const face_edge_t *edge, float along) {
    const sc_vec3 outside = transform_point(&edge->start, vec3(along, 0.03f, CLEARANCE));
    sc_hit ground;
    if (winding_number(world, outside) > 0) {
        return -1;
    }
    return probe_down(world, outside, SC_MAX_WORLD_WIDTH, &ground)
               ? edge->start.at.y - ground.point.y
               : INFINITY;
}

static bool is_covered(const sc_query_world *world, const face_edge_t *edge, float along) {
    const sc_vec3 inside = vec3(along, 0.03f, -minf(edge->depth, RIM_DEPTH) / 2);
    return winding_number(world, transform_point(&edge->start, inside)) > 0;
}

/* A wall or a stair, which one row of stones spans. */
static bool is_narrow(const decor_t *decor, const top_face_t *top, int32_t side) {
    const sc_query_world *world = &decor->still;
    const face_edge_t front = edge_of(top, side);
    const face_edge_t back = edge_of(top, (side + 2) % 4);
    return front.depth <= minf(MAX_COPING_WIDTH, front.length) &&
           (top->box.low.y > decor->level->desc.start.y + 1 ||
            (fabsf(drop_at(world, &front, front.length / 2)) > MIN_DROP &&
             fabsf(drop_at(world, &back, back.length / 2)) > MIN_DROP));
}

static edge_span_t span_of(const face_edge_t *edge, float from, float to, float depth,
                           draw_material_t ground) {
    return (edge_span_t){transform_move(edge->start, vec3((from + to) / 2, 0, 0)), to - from, depth,
                         OVERHANG, ground};
}

static void spill_over(const decor_t *decor, const edge_span_t *span) {
    sc_hit beyond;
    if (probe_down(&decor->still, transform_point(&span->middle, vec3(0, 0.03f, 0.3f)),
                   0.03f + MIN_DROP, &beyond)) {
        rim_spill(decor->draw_list, span, decor_material(decor->level, beyond.triangle, true));
    }
}

/* Carries the side of a floor on down until the haze hides it. */
static void add_footing(const decor_t *decor, const face_edge_t *edge, float from, float to,
                        const top_face_t *top) {
    const sc_solid_desc *solid = level_solid_of(decor->level, top->triangle);
    const float high = solid->box.low.y - edge->start.at.y;
    const float low = decor->lighting->abyss - edge->start.at.y;
    if (solid->box.low.y < decor->lighting->floor + 0.05f && low < high) {
        /* A grid's side is not always made of what lies on top of it. */
        const sc_vec3 outside =
            transform_point(&edge->start, vec3((from + to) / 2, high + 0.02f, CLEARANCE));
        sc_hit above;
        const uint32_t like =
            probe_toward(&decor->still, outside, edge->start.z, -2 * CLEARANCE, &above)
                ? above.triangle
                : top->triangle;
        const sc_vec3 corners[4] = {transform_point(&edge->start, vec3(from, low, 0)),
                                    transform_point(&edge->start, vec3(to, low, 0)),
                                    transform_point(&edge->start, vec3(to, high, 0)),
                                    transform_point(&edge->start, vec3(from, high, 0))};
        decor_quad(decor->draw_list, corners, decor_material(decor->level, like, false));
    }
}

static void add_contact_shadow(sc_array *contact_shadows, const face_edge_t *edge, float from,
                               float to, float drop) {
    const float width = minf(0.15f + 0.3f * drop, 0.5f);
    const sc_transform foot = transform_move(edge->start, vec3(0, 0.026f - drop, 0));
    /* Mitred at the corners, to meet the next side's. */
    const contact_shadow_t shade = {
        transform_point(&foot, vec3(from, 0, 0)), transform_point(&foot, vec3(to, 0, 0)),
        transform_point(&foot, vec3(from > 0 ? from : -width, 0, width)),
        transform_point(&foot, vec3(to < edge->length - 0.01f ? to : to + width, 0, width))};
    contact_shadow_t *last = contact_shadows->count ? (contact_shadow_t *)contact_shadows->items +
                                                          contact_shadows->count - 1
                                                    : NULL;
    if (last && from > 0 && vec_distance(last->outer_to, shade.outer_from) < 1e-3f) {
        last->to = shade.to;
        last->outer_to = shade.outer_to;
    } else {
        sc_array_add(contact_shadows, &shade, sizeof shade);
    }
}

/* Whether the face under an edge comes all the way down to level ground. */
static bool meets_ground(const sc_query_world *world, const face_edge_t *edge, float from, float to,
                         float drop) {
    const sc_vec3 foot =
        transform_point(&edge->start, vec3((from + to) / 2, 0.05f - drop, CLEARANCE));
    sc_hit wall;
    return probe_toward(world, foot, edge->start.z, -2 * CLEARANCE, &wall) &&
           fabsf(drop_at(world, edge, from + 0.02f) - drop) < 0.02f &&
           fabsf(drop_at(world, edge, to - 0.02f) - drop) < 0.02f;
}

static void finish_span(const decor_t *decor, const top_face_t *top, const face_edge_t *edge,
                        float from, float to, float drop) {
    if (isinf(drop)) {
        wall_buttress(decor,
                      &(wall_span_t){transform_move(edge->start, vec3((from + to) / 2, 0, 0)),
                                     to - from, 0, edge->length,
                                     decor_material(decor->level, top->triangle, false)});
    } else if (meets_ground(&decor->still, edge, from, to, drop)) {
        add_contact_shadow(decor->contact_shadows, edge, from, to, drop);
        const wall_span_t span = {transform_move(edge->start, vec3((from + to) / 2, -drop, 0)),
                                  to - from, drop, edge->length,
                                  decor_material(decor->level, top->triangle, false)};
        wall_decorate(decor, &span);
    }
}

/* Where the joint before one of a side's stones falls. */
static float joint_at(const face_edge_t *edge, int32_t stone, int32_t count) {
    const float stray = rng_range(rng_at(edge->start.at), (uint32_t)stone, -0.2f, 0.2f);
    return edge->length * ((float)stone + (stone % count ? stray : 0)) / (float)count;
}

/* `depth` is that of its stones, or 0 for none. A row that spans the top face has no breaks. */
static void trim_edge(const decor_t *decor, const top_face_t *top, const face_edge_t *edge,
                      float depth) {
    const sc_query_world *world = &decor->still;
    const draw_material_t ground = decor_material(decor->level, top->triangle, true);
    const int32_t count = maxi((int32_t)(edge->length / maxf(STONE_LENGTH, depth) + 0.5f), 1);
    for (int32_t i = 0; i < count; i++) {
        const float from = joint_at(edge, i, count);
        const float to = joint_at(edge, i + 1, count);
        const float drop = drop_at(world, edge, (from + to) / 2);
        /* A stone may reach only partly over a hole, and the footing must leave no slit. */
        if (isinf(drop) || isinf(drop_at(world, edge, from + CLEARANCE)) ||
            isinf(drop_at(world, edge, to - CLEARANCE))) {
            add_footing(decor, edge, from, to, top);
        }
        if (drop > MIN_DROP) {
            finish_span(decor, top, edge, from, to, drop);
        } else if (drop >= -0.01f && (drop <= 0.01f || ground.material == LAVA)) {
            const edge_span_t span = span_of(edge, from, to, 0, ground);
            spill_over(decor, &span);
        }
        if (depth > 0 && (drop > MIN_DROP || depth == edge->depth) &&
            !is_covered(world, edge, (from + to) / 2)) {
            const edge_span_t span = span_of(edge, from - (i == 0 ? OVERHANG : 0),
                                             to + (i == count - 1 ? OVERHANG : 0), depth, ground);
            decorate_rim(decor->draw_list, &span);
            if (i > 0) {
                fill_rim_joint(decor->draw_list, &span);
            }
        }
    }
}

static void trim_top_face(const decor_t *decor, const top_face_t *top, const sc_solid_desc *solid) {
    const draw_material_t ground = decor_material(decor->level, top->triangle, true);
    const bool crate = decor_is_crate(solid);
    if (crate) {
        wall_frame_crate(decor->draw_list, solid);
    } else if (ground.material == HEDGE && solid->kind == SC_SOLID_BOX) {
        wall_grow_hedge(decor->draw_list, solid->box, ground);
    }
    const int32_t longer = edge_of(top, 0).length < edge_of(top, 1).length;
    const bool narrow = rim_is_laid(ground) && is_narrow(decor, top, longer);
    for (int32_t i = 0; i < 4; i++) {
        const face_edge_t edge = edge_of(top, i);
        const float spanning = i == longer ? edge.depth : 0;
        const float depth = narrow ? spanning : minf(RIM_DEPTH, 0.49f * edge.depth);
        trim_edge(decor, top, &edge, crate ? 0 : depth);
    }
}

bool decor_add_edges(const decor_t *decor) {
    const level_t *level = decor->level;
    top_face_t top;
    float stones = 0;
    for (uint32_t i = 0; decor_next_top_face(decor, &i, &top);) {
        stones += 2 + (edge_of(&top, 0).length + edge_of(&top, 1).length) / STONE_LENGTH;
    }
    for (uint32_t i = 0; stones <= MAX_STONES && decor_next_top_face(decor, &i, &top);) {
        trim_top_face(decor, &top, level_solid_of(level, top.triangle));
    }
    return stones <= MAX_STONES;
}
