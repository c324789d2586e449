#include "scene/decor/edge_decor.h"

#include "base/rng.h"
#include "scene/models/colour.h"
#include "scene/models/materials.h"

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

bool rim_is_laid(draw_material_t ground) {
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

void fill_rim_joint(draw_list_t *draw_list, const edge_span_t *span) {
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

void rim_spill(draw_list_t *draw_list, const edge_span_t *span, draw_material_t neighbour) {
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
