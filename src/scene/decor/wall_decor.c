#include "scene/decor/wall_decor.h"

#include "base/rng.h"
#include "scene/decor/probe.h"
#include "scene/models/colour.h"
#include "scene/models/placeholders.h"

#define BUTTRESS_SPACING 3.4f
#define BANNER_FROM_TORCH 1.5f
#define MAX_BUSHES 600.0f /* a larger hedge stays clipped square */
#define BATTEN 0.05f      /* half its width */

static void add_block(draw_list_t *draw_list, primitive_t shape, sc_transform transform, sc_vec3 at,
                      sc_vec3 half, draw_material_t material) {
    primitive_draw(draw_list, shape, transform_move(transform, at), half, material);
}

static void add_plinth(draw_list_t *draw_list, const wall_span_t *span, sc_rng rng) {
    const rgba_t colour = colour_brighten(span->material.colour, rng_range(rng, 0, 0.9f, 1.12f));
    const float high = rng_range(rng, 4, 0.13f, 0.16f);
    add_block(draw_list, BLOCK, span->foot, vec3(0, high, 0),
              vec3(span->width / 2 - 0.012f, high, rng_range(rng, 1, 0.035f, 0.06f)),
              (draw_material_t){colour, DRESSED_STONE});
}

/* Strands of leaves that hang from the top, longest in the middle. */
static void add_ivy(draw_list_t *draw_list, const wall_span_t *span, sc_rng rng) {
    enum {
        STRANDS = 4
    };
    for (uint32_t strand = 0; strand < STRANDS; strand++) {
        const float across = span->width * (((float)strand + 0.5f) / STRANDS - 0.5f);
        const float reach = rng_range(rng, 10 + strand, 0.3f, 0.85f) * (1 - 2 * fabsf(across));
        const int32_t leaves = 2 + (int32_t)(reach * minf(span->height, 2.4f) / 0.12f);
        for (int32_t i = 0; i < leaves; i++) {
            const sc_rng own = rng_within(rng_within(rng, strand), i);
            const sc_vec3 at = {across + rng_range(own, 0, -0.05f, 0.05f),
                                span->height - 0.03f - 0.12f * (float)i, i < 2 ? 0.06f : 0.025f};
            const sc_transform leaf = transform_turn(
                transform_move(span->foot, at), vec3(-14, 0, 180 + rng_range(own, 1, -50, 50)));
            const rgba_t green = colour_mix(rgb(0x3f7d46), rgb(0x86b850), rng_range(own, 2, 0, 1));
            add_block(draw_list, LEAF, leaf, vec3(0, 0, 0), vec3(0.075f, 0.095f, 0.012f),
                      (draw_material_t){green, IVY});
        }
    }
}

static float nearest_torch(const level_t *level, sc_vec3 at) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < level->desc.torch_count; i++) {
        nearest = minf(nearest, vec_xz_distance(level->desc.torches[i], at));
    }
    return nearest;
}

/* Only one span on each side of a torch has its ends on either side of that distance. Another torch
 * close by would put its own banner in the same place. */
static bool has_banner(const level_t *level, const wall_span_t *span) {
    uint32_t near = 0;
    bool is_beside = false;
    for (uint32_t i = 0; i < level->desc.torch_count; i++) {
        const sc_vec3 offset = vec_sub(level->desc.torches[i], span->foot.at);
        const float beyond = fabsf(vec_dot(offset, span->foot.x)) - BANNER_FROM_TORCH;
        if (fabsf(vec_dot(offset, span->foot.z)) < 1 && offset.y > 0 &&
            offset.y < span->height + 1) {
            near += beyond < 1;
            is_beside |= beyond >= -span->width / 2 && beyond < span->width / 2;
        }
    }
    return is_beside && near == 1;
}

/* Such as by a parapet, whose own spans then reach down the same wall. */
static bool is_built_on(const decor_t *decor, const wall_span_t *span) {
    return winding_number(&decor->still,
                          transform_point(&span->foot, vec3(0, span->height + 0.05f, -0.05f))) > 0;
}

void wall_decorate(const decor_t *decor, const wall_span_t *span) {
    if (span->material.material != MASONRY || span->height < 0.9f ||
        span->foot.at.y < decor->level->desc.pit || is_built_on(decor, span)) {
        return;
    }
    const sc_rng rng = rng_at(span->foot.at);
    const float chance = rng_range(rng, 2, 0, 1);
    const float torch = nearest_torch(decor->level, span->foot.at);
    add_plinth(decor->draw_list, span, rng);
    if (span->height >= 2 && span->wall_length > 4 && has_banner(decor->level, span)) {
        const sc_vec3 rod = vec3(0, minf(span->height - 0.28f, 2.5f), 0);
        model_place(decor->draw_list, &PLACEHOLDERS[MODEL_BANNER], transform_move(span->foot, rod));
    } else if (chance < 0.12f && torch > 0.9f && span->wall_length > 2) {
        add_ivy(decor->draw_list, span, rng);
    } else if (chance > 0.72f) {
        const sc_transform spot = transform_move(span->foot, vec3(0, 0, 0.15f));
        model_place(decor->draw_list, &PLACEHOLDERS[chance > 0.86f ? MODEL_PEBBLES : MODEL_WEED],
                    transform_turn(spot, vec3(0, rng_range(rng, 3, 0, 360), 0)));
    }
}

void wall_buttress(const decor_t *decor, const wall_span_t *span) {
    const sc_vec3 at = span->foot.at;
    const sc_vec3 beyond = vec_mul_add(at, span->foot.z, 0.5f);
    const sc_vec3 below = vec3(at.x, decor->lighting->floor, at.z);
    const float along = vec_dot(at, span->foot.x);
    const float off_centre = BUTTRESS_SPACING * floorf(along / BUTTRESS_SPACING + 0.5f) - along;
    sc_hit wall;
    if (span->material.material != MASONRY || fabsf(off_centre) > span->width / 2 ||
        aabb_overlaps(sc_world_bounds(decor->level->desc.world), aabb_around(beyond, 0)) ||
        !probe_toward(&decor->still, vec_mul_add(vec_add_y(below, 0.2f), span->foot.z, 0.1f),
                      span->foot.z, -0.2f, &wall)) {
        return;
    }
    const sc_transform top = transform_move(span->foot, vec3(off_centre, below.y - at.y, 0));
    const float half_height = (below.y - decor->lighting->abyss) / 2;
    const draw_material_t cap = {colour_brighten(span->material.colour, 0.9f), DRESSED_STONE};
    add_block(decor->draw_list, BLOCK, top, vec3(0, -0.3f - half_height, 0),
              vec3(0.34f, half_height, 0.26f), span->material);
    primitive_draw(decor->draw_list, BLOCK,
                   transform_turn(transform_move(top, vec3(0, -0.2f, 0)), vec3(-45, 0, 0)),
                   vec3(0.37f, 0.33f, 0.13f), cap);
}

void wall_frame_crate(draw_list_t *draw_list, const sc_solid_desc *crate) {
    const sc_vec3 half = vec_scale(vec_sub(crate->box.high, crate->box.low), 0.5f);
    const draw_material_t wood = {colour_brighten(rgb(crate->colour), 1.18f), MATTE};
    for (int32_t side = 0; side < 4; side++) {
        const float wide = (side % 2 ? half.z : half.x) - BATTEN + 0.015f;
        const float deep = (side % 2 ? half.x : half.z) - BATTEN + 0.015f;
        const float high = half.y - BATTEN + 0.01f;
        const sc_transform face = transform_move(
            transform_facing(vec_add(crate->box.low, half), 90 * (float)side), vec3(0, 0, deep));
        const sc_transform brace =
            transform_turn(face, vec3(0, 0, to_degrees(sc_atan2(high, side % 2 ? wide : -wide))));
        add_block(draw_list, BLOCK, face, vec3(0, high, 0), vec3(wide, BATTEN, BATTEN), wood);
        add_block(draw_list, BLOCK, face, vec3(0, -high, 0), vec3(wide, BATTEN, BATTEN), wood);
        add_block(draw_list, BLOCK, face, vec3(wide, 0, 0),
                  vec3(BATTEN + 0.008f, half.y + 0.018f, BATTEN + 0.008f),
                  (draw_material_t){colour_brighten(wood.colour, 0.8f), MATTE});
        add_block(draw_list, BLOCK, brace, vec3(0, 0, 0),
                  vec3(sqrtf(wide * wide + high * high), 0.8f * BATTEN, BATTEN - 0.005f), wood);
    }
}

void wall_grow_hedge(draw_list_t *draw_list, sc_aabb hedge, draw_material_t leaves) {
    const sc_vec3 size = vec_sub(hedge.high, hedge.low);
    const float radius = minf(minf(size.x, size.z), minf(size.y, 0.8f)) / 2;
    const sc_vec3 room = vec_sub(size, vec_scale(vec3(1, 1, 1), 1.3f * radius));
    const sc_vec3 cells = vec_scale(room, 0.9f / maxf(radius, 0.1f));
    const int32_t last[3] = {1 + (int32_t)cells.x, 1 + (int32_t)cells.y, 1 + (int32_t)cells.z};
    if ((cells.x + 2) * (cells.y + 2) * (cells.z + 2) > MAX_BUSHES) {
        return;
    }
    for (int32_t i = 0; i < (last[0] + 1) * (last[1] + 1) * (last[2] + 1); i++) {
        const int32_t row = i / (last[0] + 1);
        const int32_t layer = row / (last[1] + 1);
        const sc_vec3 fraction = {(float)(i % (last[0] + 1)) / (float)last[0],
                                  (float)(row % (last[1] + 1)) / (float)last[1],
                                  (float)layer / (float)last[2]};
        const sc_vec3 at = vec_add(vec_lerp(hedge.low, hedge.high, 0.5f),
                                   vec3(room.x * (fraction.x - 0.5f), room.y * (fraction.y - 0.5f),
                                        room.z * (fraction.z - 0.5f)));
        const sc_rng rng = rng_at(at);
        const float reach = radius * rng_range(rng, 0, 0.95f, 1.2f);
        const float tone = lerpf(0.85f, 1.25f, fraction.y) * rng_range(rng, 1, 0.9f, 1.1f);
        primitive_draw(draw_list, BUSH, transform_facing(at, rng_range(rng, 2, 0, 360)),
                       vec3(reach, 0.9f * reach, reach),
                       (draw_material_t){colour_brighten(leaves.colour, tone), HEDGE});
    }
}
