/* The shapes of the patterns: which piece a point is on, and how near a joint. */
#ifndef RASTER_KERNEL_PATTERN_CELLS_H
#define RASTER_KERNEL_PATTERN_CELLS_H

#include "raster/kernel/noise.h"
#include "raster/material.h"

static const float BEVEL_METRES = 0.045f;

/* A point's texture coordinates. */
typedef struct pattern_uv {
    vfloat_t u, v;             /* metres */
    vfloat_t sharp_u, sharp_v; /* pixels to the metre along each */
} pattern_uv_t;

typedef struct pattern_sample {
    vuint_t random;          /* the same all over one piece */
    vfloat_t joint;          /* how much of the pixel is joint */
    vfloat_t tilt_u, tilt_v; /* which way the surface leans, from -1 to 1 */
} pattern_sample_t;

/* How much of a pixel a line covers, from the distance to its middle. */
INLINE vfloat_t line_cover(vfloat_t distance, float width, vfloat_t sharp) {
    return v_saturate(v_min((width / 2 - distance) * sharp + 0.5f, width * sharp));
}

/* 1 at the joint, and 0 where the bevel ends. It fades as it gets thinner than a pixel. */
INLINE vfloat_t rim(const pattern_t *pattern, vfloat_t distance, vfloat_t sharp) {
    return v_saturate(1 + (pattern->joint_width / 2 - distance) * (1 / BEVEL_METRES)) *
           v_min(sharp * BEVEL_METRES, v_splat(1));
}

/* A rectangle, from the point's fractions across it and its size. */
INLINE pattern_sample_t slab(const pattern_t *pattern, const pattern_uv_t *uv, vuint_t random,
                             vfloat_t across, vfloat_t down, vfloat_t width, vfloat_t height) {
    const vfloat_t to_side = (0.5f - v_abs(across - 0.5f)) * width;
    const vfloat_t to_end = (0.5f - v_abs(down - 0.5f)) * height;
    /* Corners are worn round. */
    const vfloat_t worn =
        v_max(BEVEL_METRES + pattern->joint_width - to_side - to_end, v_splat(0)) * 0.6f;
    return (pattern_sample_t){random,
                              v_max(line_cover(to_side - worn, pattern->joint_width, uv->sharp_u),
                                    line_cover(to_end - worn, pattern->joint_width, uv->sharp_v)),
                              v_mul_sign(rim(pattern, to_side, uv->sharp_u), across - 0.5f),
                              v_mul_sign(rim(pattern, to_end, uv->sharp_v), down - 0.5f)};
}

INLINE pattern_sample_t blocks(const pattern_t *pattern, const pattern_uv_t *uv) {
    const noise_cells_t course = in_cells(uv->v * (1 / pattern->height));
    const vfloat_t stagger = v_to_float((vint_t)(course.whole & 1U)) * 0.5f +
                             random_signed(hash_lanes(course.whole * STRIDE_V), 3) * 0.17f;
    const noise_cells_t block = in_cells(uv->u * (1 / pattern->width) + stagger);
    return slab(pattern, uv, hash_lanes(cell_seed(block.whole, course.whole)), block.part,
                course.part, v_splat(pattern->width), v_splat(pattern->height));
}

/* Splits a cell at `cut` in some lanes, and gives the size of the side that the point is on. */
INLINE vfloat_t split(vmask_t which, vfloat_t cut, vfloat_t *part, vuint_t *seed, uint32_t stride) {
    const vmask_t beyond = which & (*part > cut);
    const vfloat_t size = v_select(which, v_select(beyond, 1 - cut, cut), v_splat(1));
    *part = (*part - v_and(beyond, cut)) / size;
    *seed += (vuint_t)beyond & stride;
    return size;
}

INLINE pattern_sample_t flags(const pattern_t *pattern, const pattern_uv_t *uv) {
    noise_cells_t across = in_cells(uv->u * (1 / pattern->width));
    noise_cells_t down = in_cells(uv->v * (1 / pattern->height));
    vuint_t seed = hash_lanes(cell_seed(across.whole, down.whole));
    const vfloat_t width =
        split(random_signed(seed, 3) > 0.1f, 0.5f + random_signed(seed, 2) * 0.1f, &across.part,
              &seed, STRIDE_U);
    const vfloat_t height =
        split(random_signed(seed, 1) > 0.1f, 0.5f + random_signed(seed, 0) * 0.1f, &down.part,
              &seed, STRIDE_V);
    return slab(pattern, uv, hash_lanes(seed), across.part, down.part, width * pattern->width,
                height * pattern->height);
}

/* The site of a cell that is some steps from the point's own. */
typedef struct voronoi_site {
    vuint_t random;
    vfloat_t u, v, square; /* the way to it, in cells, and the square of its length */
} voronoi_site_t;

INLINE voronoi_site_t site_at(noise_cells_t across, noise_cells_t down, vuint_t seed,
                              vfloat_t step_u, vfloat_t step_v) {
    const vuint_t random = half_hash(seed);
    const vfloat_t u = byte_of(random, 3) * (0.8f / 255) + (step_u + 0.1f - across.part);
    const vfloat_t v = byte_of(random, 2) * (0.8f / 255) + (step_v + 0.1f - down.part);
    return (voronoi_site_t){random, u, v, u * u + v * v};
}

/* A rank orders sites by distance, and has their steps, plus one, in its last four bits. */
INLINE voronoi_site_t ranked_site(noise_cells_t across, noise_cells_t down, vfloat_t rank) {
    const vuint_t step_u = ((vuint_t)rank & 3U) - 1;
    const vuint_t step_v = ((vuint_t)rank >> 2 & 3U) - 1;
    return site_at(across, down, cell_seed(across.whole + step_u, down.whole + step_v),
                   v_to_float((vint_t)step_u), v_to_float((vint_t)step_v));
}

/* Voronoi cells: each cell of a grid holds a site, and a piece is all that is nearest to one
 * site. */
INLINE pattern_sample_t voronoi(const pattern_t *pattern, const pattern_uv_t *uv) {
    const noise_cells_t across = in_cells(uv->u * (1 / pattern->width));
    const noise_cells_t down = in_cells(uv->v * (1 / pattern->height));
    const vuint_t corner = cell_seed(across.whole - 1, down.whole - 1);
    vfloat_t best = v_splat(INFINITY);
    vfloat_t next = best;
    UNROLLED
    for (uint32_t j = 0; j < 3; j++) {
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            const voronoi_site_t near =
                site_at(across, down, corner + (i * STRIDE_U + j * STRIDE_V), v_splat((float)i - 1),
                        v_splat((float)j - 1));
            const vfloat_t rank = (vfloat_t)(((vuint_t)(near.square + 1) & ~0xfU) | (j << 2 | i));
            next = v_min(next, v_max(best, rank));
            best = v_min(best, rank);
        }
    }
    const voronoi_site_t first = ranked_site(across, down, best);
    const voronoi_site_t second = ranked_site(across, down, next);
    const vuint_t random = first.random ^ first.random >> 13;
    const vfloat_t out_u = (second.u - first.u) * (1 / pattern->width);
    const vfloat_t out_v = (second.v - first.v) * (1 / pattern->height);
    const vfloat_t shrink = v_rough_rsqrt(out_u * out_u + out_v * out_v + 1e-9f);
    const vfloat_t to_joint = (second.square - first.square) * 0.5f * shrink;
    const vfloat_t sharp = (uv->sharp_u + uv->sharp_v) * 0.5f;
    const vfloat_t lean = rim(pattern, to_joint, sharp) * shrink;
    return (pattern_sample_t){hash_lanes(random), line_cover(to_joint, pattern->joint_width, sharp),
                              out_u * lean + random_signed(random, 0) * 0.4f,
                              out_v * lean + random_signed(random, 1) * 0.4f};
}

/* One layer of pointed ovals, each in a cell of its own. Its `joint` is what they leave bare. */
INLINE pattern_sample_t strew(const pattern_uv_t *uv, int32_t layer, float length, float breadth,
                              float upright) {
    /* Layers on one grid would line up in stripes. */
    const float cell = length * (1.3f + 0.13f * (float)layer);
    const noise_cells_t across = in_cells(uv->u * (1 / cell) + (float)layer * 0.37f);
    const noise_cells_t down = in_cells(uv->v * (1 / cell) + (float)layer * 0.61f);
    const vuint_t place =
        hash_lanes(cell_seed(across.whole, down.whole) + (uint32_t)layer * 0x632be5abU);
    const vfloat_t u = (across.part - 0.5f + random_signed(place, 3) * 0.11f) * cell;
    const vfloat_t v = (down.part - 0.5f + random_signed(place, 2) * 0.11f) * cell;
    const vvec3_t axis = v_normalize3(
        (vvec3_t){random_signed(place, 1), random_signed(place, 0) + upright, v_splat(0)});
    const vfloat_t lengthwise = (u * axis.x + v * axis.y) * (2 / length);
    const vfloat_t sideways = v * axis.x - u * axis.y;
    const vfloat_t inside = (1 - lengthwise * lengthwise) * (breadth / 2) - v_abs(sideways);
    const vfloat_t sharp = (uv->sharp_u + uv->sharp_v) * 0.5f;
    const vfloat_t fold = v_clamp(sideways * sharp, -0.6f, 0.6f);
    return (pattern_sample_t){hash_lanes(place),
                              1 - v_saturate(v_min(inside * sharp + 0.5f, breadth * sharp)),
                              -axis.y * fold, axis.x * fold};
}

INLINE pattern_sample_t leaves(const pattern_t *pattern, const pattern_uv_t *uv) {
    pattern_sample_t heap = {v_splat_uint(0), v_splat(1), v_splat(0), v_splat(0)};
    for (int32_t layer = 0; layer < 4; layer++) {
        const pattern_sample_t leaf = strew(uv, layer, pattern->width, pattern->height * 0.55f, 0);
        const vmask_t on_top = leaf.joint < v_max(heap.joint, v_splat(0.5f));
        heap = (pattern_sample_t){
            v_select_uint(on_top, leaf.random, heap.random), heap.joint * leaf.joint,
            v_select(on_top, leaf.tilt_u, heap.tilt_u), v_select(on_top, leaf.tilt_v, heap.tilt_v)};
    }
    return heap;
}

/* Random bits that change smoothly, for patterns that have patches instead of pieces. */
INLINE vuint_t smooth_random(vfloat_t amount) {
    return v_to_byte(amount * 127 + 127) * 0x01010101U;
}

INLINE pattern_sample_t tufts(const pattern_t *pattern, const pattern_uv_t *uv) {
    const vfloat_t lushness =
        noise(uv->u * (0.25f / pattern->width), uv->v * (0.25f / pattern->width));
    vfloat_t blades = v_splat(0);
    for (int32_t layer = 0; layer < 2; layer++) {
        const pattern_sample_t blade =
            strew(uv, layer, pattern->height, pattern->joint_width, 1.8f);
        blades =
            v_max(blades, (1 - blade.joint) * v_saturate(random_signed(blade.random, 3) + 0.6f));
    }
    return (pattern_sample_t){smooth_random(lushness), blades, v_splat(0), v_splat(0)};
}

INLINE pattern_sample_t ripples(const pattern_t *pattern, const pattern_uv_t *uv) {
    const vfloat_t warp = noise(uv->u * (1 / pattern->width), uv->v * (0.6f / pattern->width));
    const vfloat_t wave =
        in_cells((uv->v + uv->u * 0.35f) * (1 / pattern->height) + warp).part - 0.5f;
    const vfloat_t trough =
        line_cover(v_abs(wave) * pattern->height, pattern->joint_width, uv->sharp_v);
    return (pattern_sample_t){smooth_random(warp), trough * v_saturate(warp + 0.8f), v_splat(0),
                              wave * (0.5f - v_abs(wave)) * -12};
}

INLINE pattern_sample_t find_piece(const pattern_t *pattern, const pattern_uv_t *uv) {
    switch (pattern->kind) {
    case PATTERN_FLAGS:
        return flags(pattern, uv);
    case PATTERN_CELLS:
        return voronoi(pattern, uv);
    case PATTERN_LEAVES:
        return leaves(pattern, uv);
    case PATTERN_TUFTS:
        return tufts(pattern, uv);
    case PATTERN_RIPPLES:
        return ripples(pattern, uv);
    default:
        return blocks(pattern, uv);
    }
}

#endif
