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

/* Where a vector of pixels lies in a texture, and how that changes to the right and downward. */
typedef struct texture_footprint {
    vfloat_t u, v;
    vfloat_t u_dx, v_dx, u_dy, v_dy;
} texture_footprint_t;

/* From 0 to 1. */
INLINE vfloat_t wrapped(vfloat_t place, raster_wrap_t wrap) {
    place = v_clamp(place, -1e9f, 1e9f);
    if (wrap == RASTER_MIRROR) {
        place = 1 - v_abs(place - 2 * v_floor(place * 0.5f) - 1);
    } else if (wrap == RASTER_REPEAT) {
        place -= v_floor(place);
    }
    return v_saturate(place);
}

/* The two texels that a place lies between, along one side. */
typedef struct texel_pair {
    vint_t first, second;
    vfloat_t fraction;
} texel_pair_t;

INLINE texel_pair_t texels_at(vfloat_t place, vint_t size, raster_wrap_t wrap, vmask_t sharp) {
    const vfloat_t shifted = place * v_to_float(size) + 0.5f;
    const vint_t second = v_to_int(shifted);
    const vfloat_t fraction = shifted - v_to_float(second);
    const vint_t step = wrap == RASTER_REPEAT ? size : (vint_t)v_splat_uint(1);
    return (texel_pair_t){second - 1 + ((second == 0) & step), second - ((second == size) & step),
                          v_select(sharp, v_and(fraction >= 0.5f, v_splat(1)), fraction)};
}

/* `level` is most often the same in every lane. */
INLINE vint_t of_level(const int32_t *table, vint_t level, bool is_uniform) {
    return (vint_t)(is_uniform ? v_splat_uint((uint32_t)table[level[0]])
                               : v_gather(table, level * 4));
}

/* `apart` is for texels that are not side by side, as at a texture's edge. */
INLINE spread_colour_t sample_row(const rgba_t *texels, vint_t row, texel_pair_t across,
                                  bool apart) {
    vuint_t first;
    vuint_t second;
    if (apart) {
        first = v_gather(texels, (row + across.first) * 4);
        second = v_gather(texels, (row + across.second) * 4);
    } else {
        v_gather_pair(texels, (row + across.first) * 4, &first, &second);
    }
    return blend_spread(spread_colour(first), spread_colour(second), blend_weight(across.fraction));
}

INLINE spread_colour_t sample_level(const raster_texture_t *texture,
                                    const raster_texturing_t *texturing, vfloat_t u, vfloat_t v,
                                    vint_t level) {
    const bool is_uniform = !v_any(level != level[0]);
    const vint_t start = of_level(texture->starts, level, is_uniform);
    const vint_t width = of_level(texture->widths, level, is_uniform);
    const vint_t height = of_level(texture->heights, level, is_uniform);
    const vmask_t sharp = (level == 0) & -(int32_t)texturing->nearest;
    const texel_pair_t across = texels_at(u, width, texturing->wrap_u, sharp);
    const texel_pair_t down = texels_at(v, height, texturing->wrap_v, sharp);
    const bool apart = v_any(across.second != across.first + 1);
    return blend_spread(sample_row(texture->texels, start + down.first * width, across, apart),
                        sample_row(texture->texels, start + down.second * width, across, apart),
                        blend_weight(down.fraction));
}

/* A float's bits are nearly its logarithm. */
INLINE vfloat_t rough_log2(vfloat_t value) {
    return v_to_float((vint_t)value) * (1.0f / (1 << 23)) - 127;
}

static vuint_t sample_texture(const raster_texture_t *texture, const raster_texturing_t *texturing,
                              const texture_footprint_t *at) {
    const float width = (float)texture->widths[0];
    const float height = (float)texture->heights[0];
    const vfloat_t across =
        at->u_dx * at->u_dx * (width * width) + at->v_dx * at->v_dx * (height * height);
    const vfloat_t down =
        at->u_dy * at->u_dy * (width * width) + at->v_dy * at->v_dy * (height * height);
    const vfloat_t longer = v_max(v_max(across, down), v_splat(1));
    const vfloat_t depth =
        v_clamp(rough_log2(longer) * 0.5f + LEVEL_BIAS, 0, (float)(texture->level_count - 1));
    const vint_t level = v_to_int(depth);
    const vfloat_t fraction = depth - v_to_float(level);
    const vfloat_t u = wrapped(at->u, texturing->wrap_u);
    const vfloat_t v = wrapped(at->v, texturing->wrap_v);
    spread_colour_t colour = sample_level(texture, texturing, u, v, level);
    if (v_any(fraction > 0)) {
        const vint_t coarser = level - (level < texture->level_count - 1);
        colour = blend_spread(colour, sample_level(texture, texturing, u, v, coarser),
                              blend_weight(fraction));
    }
    return join_colour(colour);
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
                                        vvec3_t weights, block_t block) {
    const vfloat_t u = weights.y * (uvs[1].u - uvs[0].u) + weights.z * (uvs[2].u - uvs[0].u);
    const vfloat_t v = weights.y * (uvs[1].v - uvs[0].v) + weights.z * (uvs[2].v - uvs[0].v);
    const sc_vec3 sum = planes->sum;
    const vfloat_t scale = 1 / plane_at(sum, block);
    return (texture_footprint_t){u + uvs[0].u,
                                 v + uvs[0].v,
                                 (planes->u.x - u * sum.x) * scale,
                                 (planes->v.x - v * sum.x) * scale,
                                 (planes->u.y - u * sum.y) * scale,
                                 (planes->v.y - v * sum.y) * scale};
}

typedef struct textured_pixels {
    vvec3_t colour;
    vfloat_t alpha;
    vfloat_t glow; /* the part of the colour that needs no light */
} textured_pixels_t;

INLINE vvec3_t modulated(vvec3_t colour, vuint_t texel) {
    const vvec3_t by = v_scale3(unpack_colour(texel), v_splat(1.0f / 255));
    return (vvec3_t){colour.x * by.x, colour.y * by.y, colour.z * by.z};
}

/* A sample has room for one colour, so the glow is added to it, and its share is noted. */
INLINE void add_glow(const raster_texturing_t *texturing, const texture_footprint_t *at,
                     textured_pixels_t *pixels) {
    vvec3_t glow = v_splat_colour(texturing->glow);
    if (texturing->glow_map != NULL) {
        glow = modulated(glow, sample_texture(texturing->glow_map, texturing, at));
    }
    const vvec3_t own = pixels->colour;
    pixels->colour =
        (vvec3_t){v_sqrt(own.x * own.x + glow.x * glow.x), v_sqrt(own.y * own.y + glow.y * glow.y),
                  v_sqrt(own.z * own.z + glow.z * glow.z)};
    pixels->glow = v_dot3(glow, glow) / (v_dot3(pixels->colour, pixels->colour) + 1);
}

INLINE textured_pixels_t texture_pixels(const raster_triangle_t *triangle,
                                        const uv_planes_t *planes, vvec3_t weights, block_t block) {
    const raster_texturing_t *texturing = triangle->texturing;
    const rgba_t *colours = triangle->colours;
    const texture_footprint_t at = footprint_at(planes, triangle->uvs, weights, block);
    textured_pixels_t pixels = {
        .colour = interpolate(weights, v_splat_colour(colours[0]), v_splat_colour(colours[1]),
                              v_splat_colour(colours[2])),
        .alpha = v_dot3(weights, v_splat3(vec3(colours[0].a, colours[1].a, colours[2].a)))};
    if (texturing->colour_map != NULL) {
        const vuint_t texel = sample_texture(texturing->colour_map, texturing, &at);
        pixels.colour = modulated(pixels.colour, texel);
        pixels.alpha *= byte_of(texel, 3) * (1.0f / 255);
    }
    if (pack_albedo(texturing->glow, 0) != 0) {
        add_glow(texturing, &at, &pixels);
    }
    if (triangle->tint.a > 0) {
        pixels.colour = v_lerp3(pixels.colour, v_splat_colour(triangle->tint),
                                v_splat((float)triangle->tint.a / 255));
    }
    return pixels;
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
