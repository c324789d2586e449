/* Trilinear texture sampling, and the colour that it gives a triangle at a vector of pixels. */
#ifndef RASTER_KERNEL_TEXTURE_H
#define RASTER_KERNEL_TEXTURE_H

#include "raster/kernel/coverage.h"

/* Half a level sharper than the longer side of a pixel's footprint, since floors are seen aslant.
 */
static const float LEVEL_BIAS = -0.5f;

/* A cut-out's samples give way one after another over this much alpha, which smooths its edge. */
static const float CUT_OUT_SOFTNESS = 48;

/* ---- Sampling ------------------------------------------------------------------------------- */

enum {
    TEXEL_STEPS = 256, /* a place is known to this part of a texel */
    MAX_BATCH = 16 /* vectors that are sampled together, a step at a time, as a strip is shaded */
};

/* Where a vector of pixels lies in a texture, and how that changes to the right and downward. */
typedef struct texture_footprint {
    vfloat_t u, v;
    vfloat_t u_dx, v_dx, u_dy, v_dy;
} texture_footprint_t;

/* From 0 to 1. */
INLINE vfloat_t wrapped(vfloat_t place, raster_wrap_t wrap) {
    place = LANES > 4 ? place : v_clamp(place, -1e9f, 1e9f); /* for v_floor */
    if (wrap == RASTER_MIRROR) {
        place = 1 - v_abs(place - 2 * v_floor(place * 0.5f) - 1);
    } else if (wrap == RASTER_REPEAT) {
        place -= v_floor(place);
    }
    return v_saturate(place);
}

/* The two texels that a place lies between, along one side. Either may be one past its end. */
typedef struct texel_pair {
    vint_t first, second;
    vhalves_t weight; /* of the second */
} texel_pair_t;

/* From the middle of the texel before the first. */
INLINE vint_t steps_at(vfloat_t place, vint_t size) {
    return v_to_int(place * v_to_float(size * TEXEL_STEPS) + (TEXEL_STEPS + 1) / 2.0f);
}

INLINE texel_pair_t texels_at(vfloat_t place, vint_t size, vmask_t sharp) {
    const vint_t steps = steps_at(place, size);
    const vint_t part = steps & (TEXEL_STEPS - 1);
    const vuint_t weight = (vuint_t)((part & ~sharp) | (part << 1 & TEXEL_STEPS & sharp));
    return (texel_pair_t){(steps >> 8) - 1, steps >> 8,
                          v_blend_weight((vhalves_t)(weight | weight << 16))};
}

INLINE vint_t wrapped_texel(vint_t texel, vint_t size, raster_wrap_t wrap) {
    const vint_t step = wrap == RASTER_REPEAT ? size : (vint_t)v_splat_uint(1);
    return texel + ((texel < 0) & step) - ((texel >= size) & step);
}

INLINE spread_colour_t texel_at(const rgba_t *texels, vint_t index) {
    return spread_colour(v_gather(texels, index));
}

/* For any levels, and for places at a texture's edge. */
__attribute__((noinline)) static vuint_t sample_anywhere(const raster_texture_t *texture,
                                                         const raster_texturing_t *texturing,
                                                         vfloat_t u, vfloat_t v, vint_t level) {
    const lane_indices_t levels =
        v_indices(level * (int32_t)(sizeof *texture->levels / sizeof(int32_t)));
    const word_run_t sizes = v_gather_run(texture->levels, &levels);
    const vint_t start = (vint_t)sizes.first;
    const vint_t width = (vint_t)sizes.second;
    const vint_t height = (vint_t)sizes.third;
    const vmask_t sharp = (level == 0) & -(int32_t)texturing->nearest;
    const texel_pair_t across = texels_at(u, width, sharp);
    const texel_pair_t down = texels_at(v, height, sharp);
    const vint_t left = start + wrapped_texel(across.first, width, texturing->wrap_u);
    const vint_t right = start + wrapped_texel(across.second, width, texturing->wrap_u);
    const vint_t upper = wrapped_texel(down.first, height, texturing->wrap_v) * width;
    const vint_t lower = wrapped_texel(down.second, height, texturing->wrap_v) * width;
    const rgba_t *texels = texture->texels;
    return join_colour(blend_spread(blend_spread(texel_at(texels, upper + left),
                                                 texel_at(texels, upper + right), across.weight),
                                    blend_spread(texel_at(texels, lower + left),
                                                 texel_at(texels, lower + right), across.weight),
                                    down.weight));
}

/* One level, for pixels whose texels are side by side in it. */
typedef struct mip_level {
    const rgba_t *texels;
    int32_t width, height;
} mip_level_t;

INLINE mip_level_t mip_level_of(const raster_texture_t *texture, int32_t level) {
    return (mip_level_t){texture->texels + texture->levels[level].start,
                         texture->levels[level].width, texture->levels[level].height};
}

/* The four texels round a place. */
typedef struct texel_square {
    lane_indices_t corners;
    vhalves_t across, down; /* the weights of the right and the lower ones */
} texel_square_t;

INLINE void find_square(const mip_level_t *level, vfloat_t u, vfloat_t v, texel_square_t *square) {
    const vint_t across = steps_at(u, level->width + (vint_t){0});
    const vint_t down = steps_at(v, level->height + (vint_t){0});
    const vint_t corners = place_in_rows(across >> 8, down >> 8, level->width) - (level->width + 1);
    memcpy(&square->corners, &corners, sizeof corners);
    square->across = low_byte_weight(across);
    square->down = low_byte_weight(down);
}

INLINE spread_colour_t sample_row(const rgba_t *row, const texel_square_t *square) {
    const word_run_t texels = v_gather_run(row, &square->corners);
    return blend_spread(spread_colour(texels.first), spread_colour(texels.second), square->across);
}

INLINE spread_colour_t sample_square(const mip_level_t *level, const texel_square_t *square) {
    return blend_spread(sample_row(level->texels, square),
                        sample_row(level->texels + level->width, square), square->down);
}

/* A float's bits are nearly its logarithm. */
INLINE vfloat_t rough_log2(vfloat_t value) {
    return v_to_float((vint_t)value) * (1.0f / (1 << 23)) - 127;
}

typedef struct texture_lookup {
    vfloat_t u, v;
    vint_t level;
    vfloat_t fraction; /* toward the next */
} texture_lookup_t;

INLINE texture_lookup_t lookup_of(const raster_texture_t *texture,
                                  const raster_texturing_t *texturing,
                                  const texture_footprint_t *at) {
    const float width = (float)texture->levels[0].width;
    const float height = (float)texture->levels[0].height;
    const vfloat_t across =
        at->u_dx * at->u_dx * (width * width) + at->v_dx * at->v_dx * (height * height);
    const vfloat_t down =
        at->u_dy * at->u_dy * (width * width) + at->v_dy * at->v_dy * (height * height);
    const vfloat_t longer = v_max(v_max(across, down), v_splat(1));
    const vfloat_t depth =
        v_clamp(rough_log2(longer) * 0.5f + LEVEL_BIAS, 0, (float)(texture->level_count - 1));
    const vint_t level = v_to_int(depth);
    return (texture_lookup_t){wrapped(at->u, texturing->wrap_u), wrapped(at->v, texturing->wrap_v),
                              level, depth - v_to_float(level)};
}

INLINE spread_colour_t sample_slowly(const raster_texture_t *texture,
                                     const raster_texturing_t *texturing,
                                     const texture_lookup_t *at) {
    const spread_colour_t fine =
        spread_colour(sample_anywhere(texture, texturing, at->u, at->v, at->level));
    if (!v_any(at->fraction > 0)) {
        return fine;
    }
    const vint_t coarser = at->level - (at->level < texture->level_count - 1);
    return blend_spread(fine,
                        spread_colour(sample_anywhere(texture, texturing, at->u, at->v, coarser)),
                        blend_weight(at->fraction));
}

/* Samples the vectors that lie in one level and clear of its edges, for the colours that
 * sample_slowly would give. Returns `left`, which has a bit for each, without those. */
INLINE uint32_t sample_quickly(const raster_texture_t *texture, int32_t level,
                               const texture_lookup_t *lookups, size_t count, uint32_t left,
                               spread_colour_t *colours) {
    const mip_level_t fine = mip_level_of(texture, level);
    const mip_level_t coarse = mip_level_of(texture, mini(level + 1, texture->level_count - 1));
    const float room_u = 0.5f - 0.51f / (float)coarse.width;
    const float room_v = 0.5f - 0.51f / (float)coarse.height;
    texel_square_t squares[MAX_BATCH][2];
    uint32_t taken = 0;
    vfloat_t farthest = v_splat(0); /* toward the coarse level */
    for (size_t i = 0; i < count; i++) {
        const texture_lookup_t *at = &lookups[i];
        taken |= (uint32_t)v_all((v_abs(at->u - 0.5f) < room_u) & (v_abs(at->v - 0.5f) < room_v) &
                                 (at->level == level))
                 << i;
        farthest = v_max(farthest, at->fraction);
        find_square(&fine, at->u, at->v, &squares[i][0]);
        find_square(&coarse, at->u, at->v, &squares[i][1]);
    }
    const bool is_between = v_any(farthest > 0);
    for (size_t i = 0; i < count; i++) {
        if (taken >> i & 1) {
            const spread_colour_t colour = sample_square(&fine, &squares[i][0]);
            colours[i] = is_between ? blend_spread(colour, sample_square(&coarse, &squares[i][1]),
                                                   blend_weight(lookups[i].fraction))
                                    : colour;
        }
    }
    return left & ~taken;
}

static void sample_texture(const raster_texture_t *texture, const raster_texturing_t *texturing,
                           const texture_footprint_t *footprints, int32_t count,
                           spread_colour_t *colours) {
    texture_lookup_t lookups[MAX_BATCH];
    uint32_t levels = 0;
    for (int32_t i = 0; i < count; i++) {
        lookups[i] = lookup_of(texture, texturing, &footprints[i]);
        levels |= 1U << lookups[i].level[0];
    }
    uint32_t left = (1U << count) - 1;
    FOR_EACH_BIT(level, levels & ~(uint32_t)texturing->nearest) {
        left = sample_quickly(texture, (int32_t)level, lookups, (size_t)count, left, colours);
    }
    FOR_EACH_BIT(i, left) {
        colours[i] = sample_slowly(texture, texturing, &lookups[i]);
    }
}

/* ---- A textured triangle -------------------------------------------------------------------- */

/* Each of u and v, measured from the first corner's, is a plane over the plane `sum`. */
typedef struct uv_planes {
    sc_vec3 u, v, sum;
} uv_planes_t;

INLINE uv_planes_t uv_planes_of(const barycentrics_t *corners, const raster_uv_t uvs[3]) {
    const sc_vec3 *planes = corners->planes;
    return (uv_planes_t){
        vec_mul_add(vec_scale(planes[1], uvs[1].u - uvs[0].u), planes[2], uvs[2].u - uvs[0].u),
        vec_mul_add(vec_scale(planes[1], uvs[1].v - uvs[0].v), planes[2], uvs[2].v - uvs[0].v),
        vec_add(vec_add(planes[0], planes[1]), planes[2])};
}

INLINE texture_footprint_t footprint_at(const uv_planes_t *planes, const raster_uv_t uvs[3],
                                        const corner_weights_t *at) {
    const vvec3_t weights = at->of_corners;
    const vfloat_t u = weights.y * (uvs[1].u - uvs[0].u) + weights.z * (uvs[2].u - uvs[0].u);
    const vfloat_t v = weights.y * (uvs[1].v - uvs[0].v) + weights.z * (uvs[2].v - uvs[0].v);
    const sc_vec3 sum = planes->sum;
    const vfloat_t scale = at->scale;
    return (texture_footprint_t){u + uvs[0].u,
                                 v + uvs[0].v,
                                 (planes->u.x - u * sum.x) * scale,
                                 (planes->v.x - v * sum.x) * scale,
                                 (planes->u.y - u * sum.y) * scale,
                                 (planes->v.y - v * sum.y) * scale};
}

/* Some blocks of one triangle. */
typedef struct texture_batch {
    int32_t count;
    corner_weights_t weights[MAX_BATCH];
    texture_footprint_t footprints[MAX_BATCH];
    vuint_t colours[MAX_BATCH]; /* packed, with alpha */
    vfloat_t glows[MAX_BATCH];  /* the part of each that needs no light, if the material glows */
} texture_batch_t;

INLINE bool glows(const raster_texturing_t *texturing) {
    return pack_albedo(texturing->glow, 0) != 0;
}

/* `map` may be NULL. */
INLINE void multiply_by_map(const raster_texture_t *map, const raster_texturing_t *texturing,
                            const texture_batch_t *batch, vuint_t *colours) {
    spread_colour_t texels[MAX_BATCH];
    if (map != NULL) {
        sample_texture(map, texturing, batch->footprints, batch->count, texels);
        for (int32_t i = 0; i < batch->count; i++) {
            colours[i] = multiply_colours(texels[i], spread_colour(colours[i]));
        }
    }
}

/* A sample has room for one colour, so the glow is added to it, and its share is noted. */
static void add_glow(const raster_texturing_t *texturing, texture_batch_t *batch) {
    vuint_t packed[MAX_BATCH];
    for (int32_t i = 0; i < batch->count; i++) {
        packed[i] = v_splat_uint(pack_albedo(texturing->glow, 0));
    }
    multiply_by_map(texturing->glow_map, texturing, batch, packed);
    for (int32_t i = 0; i < batch->count; i++) {
        const vvec3_t glow = unpack_colour(packed[i]);
        const vvec3_t own = unpack_colour(batch->colours[i]);
        const vvec3_t sum = {v_sqrt(own.x * own.x + glow.x * glow.x),
                             v_sqrt(own.y * own.y + glow.y * glow.y),
                             v_sqrt(own.z * own.z + glow.z * glow.z)};
        batch->colours[i] = (batch->colours[i] & TOP_BYTE) | pack_colour(sum);
        batch->glows[i] = v_dot3(glow, glow) / (v_dot3(sum, sum) + 1);
    }
}

/* Fills in a batch from its weights. */
INLINE void texture_blocks(const raster_triangle_t *triangle, const barycentrics_t *corners,
                           texture_batch_t *batch) {
    const raster_texturing_t *texturing = triangle->texturing;
    const uv_planes_t planes = uv_planes_of(corners, triangle->uvs);
    const raster_uv_t uvs[3] = {triangle->uvs[0], triangle->uvs[1], triangle->uvs[2]};
    const vuint_t first = v_splat_uint(pack_albedo(triangle->colours[0], triangle->colours[0].a));
    const int32_t count = batch->count;
    for (int32_t i = 0; i < count; i++) {
        batch->footprints[i] = footprint_at(&planes, uvs, &batch->weights[i]);
        batch->colours[i] = first;
    }
    for (int32_t i = 0; i < batch->count && !is_one_colour(triangle->colours); i++) {
        batch->colours[i] = interpolate_colours(batch->weights[i].of_corners, triangle->colours);
    }
    multiply_by_map(texturing->colour_map, texturing, batch, batch->colours);
    if (glows(texturing)) {
        add_glow(texturing, batch);
    }
    for (int32_t i = 0; i < batch->count && triangle->tint.a > 0; i++) {
        const vuint_t tint = (batch->colours[i] & TOP_BYTE) | pack_albedo(triangle->tint, 0);
        batch->colours[i] =
            blend_packed(batch->colours[i], tint, v_splat((float)triangle->tint.a / 255));
    }
}

/* The alpha that one of a pixel's samples needs. The faintest glass still covers the first. */
INLINE float alpha_needed(const raster_texturing_t *texturing, int32_t sample) {
    static const float COVERAGE[SAMPLES] = {16, 160, 224, 96};
    const float cutoff = texturing->cutoff;
    const float softness = minf(CUT_OUT_SOFTNESS, minf(cutoff, 255 - cutoff));
    return texturing->alpha == RASTER_COVERAGE
               ? COVERAGE[sample]
               : cutoff - 0.5f + softness * (((float)sample + 0.5f) / SAMPLES - 0.5f);
}

#endif
