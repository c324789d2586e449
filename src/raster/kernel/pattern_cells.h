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

/* Where a point lies along one side of a piece, in cells. */
typedef struct piece_span {
    vfloat_t from_middle, half;
} piece_span_t;

INLINE piece_span_t whole_span(noise_cells_t cells) {
    return (piece_span_t){cells.part - 0.5f, v_splat(0.5f)};
}

INLINE pattern_sample_t slab(const pattern_t *pattern, const pattern_uv_t *uv, vuint_t random,
                             piece_span_t across, piece_span_t down) {
    const vfloat_t to_side = (across.half - v_abs(across.from_middle)) * pattern->width;
    const vfloat_t to_end = (down.half - v_abs(down.from_middle)) * pattern->height;
    /* Corners are worn round. */
    const vfloat_t worn =
        v_max(BEVEL_METRES + pattern->joint_width - to_side - to_end, v_splat(0)) * 0.6f;
    return (pattern_sample_t){random,
                              v_max(line_cover(to_side - worn, pattern->joint_width, uv->sharp_u),
                                    line_cover(to_end - worn, pattern->joint_width, uv->sharp_v)),
                              v_mul_sign(rim(pattern, to_side, uv->sharp_u), across.from_middle),
                              v_mul_sign(rim(pattern, to_end, uv->sharp_v), down.from_middle)};
}

static inline pattern_sample_t blocks(const pattern_t *pattern, const pattern_uv_t *uv) {
    const noise_cells_t course = in_cells(uv->v * (1 / pattern->height));
    const vfloat_t stagger = v_to_float((vint_t)(course.whole & 1U)) * 0.5f +
                             random_signed(hash_lanes(course.whole * STRIDE_V), 3) * 0.17f;
    const noise_cells_t block = in_cells(uv->u * (1 / pattern->width) + stagger);
    return slab(pattern, uv, hash_lanes(cell_seed(block.whole, course.whole)), whole_span(block),
                whole_span(course));
}

/* Cuts a cell near its middle in some lanes, and gives the side that the point is on. */
INLINE piece_span_t split(vfloat_t part, int32_t byte, vuint_t *seed, uint32_t stride) {
    const vfloat_t cut = v_select(random_signed(*seed, byte + 1) > 0.1f,
                                  0.5f + random_signed(*seed, byte) * 0.1f, v_splat(1));
    const vmask_t beyond = part > cut;
    const vfloat_t half = v_select(beyond, 1 - cut, cut) * 0.5f;
    *seed += (vuint_t)beyond & stride;
    return (piece_span_t){part - v_and(beyond, cut) - half, half};
}

static inline pattern_sample_t flags(const pattern_t *pattern, const pattern_uv_t *uv) {
    const noise_cells_t column = in_cells(uv->u * (1 / pattern->width));
    const noise_cells_t row = in_cells(uv->v * (1 / pattern->height));
    vuint_t seed = hash_lanes(cell_seed(column.whole, row.whole));
    const piece_span_t across = split(column.part, 2, &seed, STRIDE_U);
    const piece_span_t down = split(row.part, 0, &seed, STRIDE_V);
    return slab(pattern, uv, hash_lanes(seed), across, down);
}

/* Voronoi sites are found in whole steps, with u and v in the halves of a lane. */
enum {
    SITE_STEPS = 4096,             /* across a cell */
    SITE_MARGIN = SITE_STEPS / 10, /* between a site and its cell's side */
    RANK_BIAS = 1 << 30            /* makes a rank an ordinary float */
};

/* A column or a row of cells, some steps from the point's own. */
typedef struct cell_line {
    vhalves_t random; /* odd */
    vhalves_t offset; /* from the point to where sites may start, in one half */
} cell_line_t;

/* `step` counts from the line before the point's own. `half` is 0 for u, and 1 for v. */
INLINE cell_line_t cell_line(noise_cells_t cells, vuint_t step, int32_t half) {
    const vuint_t number = cells.whole + step;
    const vhalves_t seeds = (vhalves_t)((number & 0xffffU) | number << 16) * NOISE_STRIDE_U +
                            (vhalves_t)v_splat_uint(half ? STRIDE_V : STRIDE_U);
    const vuint_t offset =
        step * SITE_STEPS + (SITE_MARGIN - SITE_STEPS) - (vuint_t)v_to_int(cells.part * SITE_STEPS);
    return (cell_line_t){random_halves(seeds) | 1,
                         (vhalves_t)(half ? offset << 16 : offset & 0xffffU)};
}

/* From the point to the site of the cell where two lines cross. */
INLINE vhalves_t site_at(cell_line_t column, cell_line_t row) {
    const vhalves_t room = (vhalves_t){0} + (SITE_STEPS - 2 * SITE_MARGIN);
    return v_mul_high(column.random * row.random, room) + column.offset + row.offset;
}

typedef struct voronoi_site {
    vuint_t random;
    vfloat_t u, v, square; /* the way to it, in cells, and the square of its length */
} voronoi_site_t;

INLINE cell_line_t choose_line(const cell_line_t lines[3], vuint_t rank, int32_t bit) {
    const vmask_t second = (vint_t)(rank << (31 - bit)) >> 31;
    const vmask_t third = (vint_t)(rank << (30 - bit)) >> 31;
    const vuint_t random =
        v_select_uint(second, (vuint_t)lines[1].random, (vuint_t)lines[0].random);
    const vuint_t offset =
        v_select_uint(second, (vuint_t)lines[1].offset, (vuint_t)lines[0].offset);
    return (cell_line_t){(vhalves_t)v_select_uint(third, (vuint_t)lines[2].random, random),
                         (vhalves_t)v_select_uint(third, (vuint_t)lines[2].offset, offset)};
}

/* A rank orders sites by distance, and has their column and row in its last four bits. */
INLINE voronoi_site_t ranked_site(const cell_line_t columns[3], const cell_line_t rows[3],
                                  vfloat_t rank) {
    const cell_line_t column = choose_line(columns, (vuint_t)rank, 0);
    const cell_line_t row = choose_line(rows, (vuint_t)rank, 2);
    const vhalves_t way = site_at(column, row);
    return (voronoi_site_t){(vuint_t)(column.random * row.random),
                            v_to_float((vint_t)((vuint_t)way << 16) >> 16) * (1.0f / SITE_STEPS),
                            v_to_float((vint_t)way >> 16) * (1.0f / SITE_STEPS),
                            v_to_float(v_dot_halves(way, way)) * (1.0f / SITE_STEPS / SITE_STEPS)};
}

/* Voronoi cells: each cell of a grid holds a site, and a piece is all that is nearest to one
 * site. */
static inline pattern_sample_t voronoi(const pattern_t *pattern, const pattern_uv_t *uv) {
    const noise_cells_t across = in_cells(uv->u * (1 / pattern->width));
    const noise_cells_t down = in_cells(uv->v * (1 / pattern->height));
    cell_line_t columns[3];
    cell_line_t rows[3];
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        columns[i] = cell_line(across, v_splat_uint(i), 0);
        rows[i] = cell_line(down, v_splat_uint(i), 1);
    }
    vfloat_t best = v_splat(INFINITY);
    vfloat_t next = best;
    UNROLLED
    for (int32_t j = 0; j < 3; j++) {
        UNROLLED
        for (int32_t i = 0; i < 3; i++) {
            const vhalves_t way = site_at(columns[i], rows[j]);
            const vfloat_t rank =
                (vfloat_t)((v_dot_halves(way, way) & ~0xf) | (RANK_BIAS | j << 2 | i));
            next = v_min(next, v_max(best, rank));
            best = v_min(best, rank);
        }
    }
    const voronoi_site_t first = ranked_site(columns, rows, best);
    const voronoi_site_t second = ranked_site(columns, rows, next);
    const vuint_t random = hash_lanes(first.random);
    const vfloat_t out_u = (second.u - first.u) * (1 / pattern->width);
    const vfloat_t out_v = (second.v - first.v) * (1 / pattern->height);
    const vfloat_t shrink = v_rough_rsqrt(out_u * out_u + out_v * out_v + 1e-9f);
    const vfloat_t to_joint = (second.square - first.square) * 0.5f * shrink;
    const vfloat_t sharp = (uv->sharp_u + uv->sharp_v) * 0.5f;
    const vfloat_t lean = rim(pattern, to_joint, sharp) * shrink;
    return (pattern_sample_t){random, line_cover(to_joint, pattern->joint_width, sharp),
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
    const vvec3_t way = {random_signed(place, 1), random_signed(place, 0) + upright, v_splat(0)};
    const vvec3_t axis = v_scale3(way, v_rough_rsqrt(way.x * way.x + way.y * way.y + 1e-12f));
    const vfloat_t lengthwise = (u * axis.x + v * axis.y) * (2 / length);
    const vfloat_t sideways = v * axis.x - u * axis.y;
    const vfloat_t inside = (1 - lengthwise * lengthwise) * (breadth / 2) - v_abs(sideways);
    const vfloat_t sharp = (uv->sharp_u + uv->sharp_v) * 0.5f;
    const vfloat_t fold = v_clamp(sideways * sharp, -0.6f, 0.6f);
    return (pattern_sample_t){hash_lanes(place),
                              1 - v_saturate(v_min(inside * sharp + 0.5f, breadth * sharp)),
                              -axis.y * fold, axis.x * fold};
}

static inline pattern_sample_t leaves(const pattern_t *pattern, const pattern_uv_t *uv) {
    pattern_sample_t heap = {v_splat_uint(0), v_splat(1), v_splat(0), v_splat(0)};
    UNROLLED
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
    const vuint_t byte = (vuint_t)v_to_int(amount * 127 + 128.5f) ^ 0x80U;
    return byte << 24 | byte << 16;
}

static inline pattern_sample_t tufts(const pattern_t *pattern, const pattern_uv_t *uv) {
    const vfloat_t lushness =
        noise(uv->u * (0.25f / pattern->width), uv->v * (0.25f / pattern->width));
    vfloat_t blades = v_splat(0);
    UNROLLED
    for (int32_t layer = 0; layer < 2; layer++) {
        const pattern_sample_t blade =
            strew(uv, layer, pattern->height, pattern->joint_width, 1.8f);
        blades =
            v_max(blades, (1 - blade.joint) * v_saturate(random_signed(blade.random, 3) + 0.6f));
    }
    return (pattern_sample_t){smooth_random(lushness), blades, v_splat(0), v_splat(0)};
}

static inline pattern_sample_t ripples(const pattern_t *pattern, const pattern_uv_t *uv) {
    const vfloat_t warp = noise(uv->u * (1 / pattern->width), uv->v * (0.6f / pattern->width));
    const vfloat_t wave =
        in_cells((uv->v + uv->u * 0.35f) * (1 / pattern->height) + warp).part - 0.5f;
    const vfloat_t trough =
        line_cover(v_abs(wave) * pattern->height, pattern->joint_width, uv->sharp_v);
    return (pattern_sample_t){smooth_random(warp), trough * v_saturate(warp + 0.8f), v_splat(0),
                              wave * (0.5f - v_abs(wave)) * -12};
}

#endif
