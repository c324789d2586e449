/* Edge functions: which samples of a tile a triangle covers, with their depths and barycentrics. */
#ifndef RASTER_KERNEL_COVERAGE_H
#define RASTER_KERNEL_COVERAGE_H

#include "raster/kernel/tile.h"

enum {
    /* An edge's value changes by less than this across a tile, so more says nothing new. */
    EDGE_LIMIT = 1 << 30
};

/* An edge's value at (x, y) eighths from the tile's corner is at + dx * x + dy * y, and is not
 * negative on the inside. It is exact, so each sample on a shared edge goes to just one
 * triangle. */
typedef struct edge_function {
    int32_t at, dx, dy;
} edge_function_t;

typedef struct coverage_scan {
    int32_t first_column, last_column;
    /* The rows that it may touch in each band, from the first column's on. */
    uint32_t first_rows[TILE_BANDS + LANES], last_rows[TILE_BANDS + LANES];
    edge_function_t edges[3];
    vint_t lane_offsets[3]; /* from a block's corner to those of its pixels */
    float depth, depth_dx, depth_dy;
    int32_t edge_offsets[SAMPLES][3]; /* from a pixel's corner to each of its samples */
    int32_t least_offsets[3];         /* and to the corner that is farthest out */
    float depth_offsets[SAMPLES];
} coverage_scan_t;

/* The values at the corners of a block's pixels. */
typedef struct scan_step {
    block_t block;
    int32_t last_row;
    vint_t edges[3];
    vfloat_t rows, top_depth;
} scan_step_t;

INLINE edge_function_t edge_of(const tile_t *tile, const screen_triangle_t *triangle, int32_t from,
                               int32_t to) {
    const int32_t dx = triangle->y[from] - triangle->y[to];
    const int32_t dy = triangle->x[to] - triangle->x[from];
    const bool owns_its_line = dx > 0 || (dx == 0 && dy > 0); /* a left or a top edge */
    const int64_t fine = (int64_t)dx * (tile->left * SUBPIXELS - triangle->x[from]) +
                         (int64_t)dy * (tile->top * SUBPIXELS - triangle->y[from]) - !owns_its_line;
    const int64_t at = fine >> (SUBPIXEL_BITS - 3);
    const int64_t capped = at < EDGE_LIMIT ? at : EDGE_LIMIT;
    return (edge_function_t){(int32_t)(capped > -EDGE_LIMIT ? capped : -EDGE_LIMIT), dx, dy};
}

INLINE bool misses_tile(edge_function_t edge) {
    return edge.at + (maxi(edge.dx, 0) * TILE_COLUMNS + maxi(edge.dy, 0) * TILE_ROWS) * EIGHTHS < 0;
}

/* The depth of the triangle's plane at the tile's corner. */
INLINE float depth_at_tile(const tile_t *tile, const screen_triangle_t *triangle) {
    const double across = (double)triangle->depth_dx * (tile->left * SUBPIXELS - triangle->x[0]);
    const double down = (double)triangle->depth_dy * (tile->top * SUBPIXELS - triangle->y[0]);
    return (float)((double)triangle->depth + (across + down) / SUBPIXELS);
}

/* Where each edge crosses each band. No sample lies on a pixel's side, which leaves room for
 * rounding. */
INLINE void find_rows(coverage_scan_t *scan, float top, float bottom) {
    for (int32_t band = 0; scan->first_column + band * BLOCK_COLUMNS <= scan->last_column;
         band += LANES) {
        const vint_t lefts = (v_iota(band) * BLOCK_COLUMNS + scan->first_column) * EIGHTHS;
        vfloat_t first = v_splat(top);
        vfloat_t last = v_splat(bottom);
        UNROLLED
        for (int32_t i = 0; i < 3; i++) {
            const edge_function_t *edge = &scan->edges[i];
            const vint_t best = lefts + (edge->dx > 0) * BLOCK_COLUMNS * EIGHTHS;
            const vfloat_t crossing = v_to_float(best * edge->dx + edge->at) *
                                      (-1.0f / EIGHTHS / (float)(edge->dy + (edge->dy == 0)));
            first = v_max(first, v_min(crossing, v_splat(edge->dy > 0 ? TILE_ROWS : 0)));
            last = v_min(last, v_max(crossing, v_splat(edge->dy < 0 ? -1 : TILE_ROWS)));
        }
        v_store_uint(&scan->first_rows[band], (vuint_t)(v_to_int(first) & -BLOCK_ROWS));
        v_store_uint(&scan->last_rows[band], (vuint_t)(v_to_int(last + 1) - 1));
    }
}

/* False if the triangle misses the tile, with this many pixels of its border. */
INLINE bool scan_begin(coverage_scan_t *scan, const tile_t *tile, const screen_triangle_t *triangle,
                       int32_t border) {
    scan->first_column = maxi(triangle->left - tile->left, TILE_FIRST - border) & -BLOCK_COLUMNS;
    scan->last_column = mini(triangle->right - tile->left, tile->right + border);
    UNROLLED
    for (int32_t i = 0; i < 3; i++) {
        const edge_function_t side = edge_of(tile, triangle, i, (i + 1) % 3);
        if (misses_tile(side)) {
            return false;
        }
        scan->edges[i] = side;
        scan->lane_offsets[i] =
            (columns_of((block_t){0}) * side.dx + rows_of((block_t){0}) * side.dy) * EIGHTHS;
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            scan->edge_offsets[s][i] = side.dx * SAMPLE_X[s] + side.dy * SAMPLE_Y[s];
        }
        scan->least_offsets[i] = (mini(side.dx, 0) + mini(side.dy, 0)) * EIGHTHS;
    }
    find_rows(scan, (float)maxi(triangle->top - tile->top, TILE_FIRST - border),
              (float)mini(triangle->bottom - tile->top, tile->bottom + border));
    const float dx = triangle->depth_dx;
    const float dy = triangle->depth_dy;
    scan->depth = depth_at_tile(tile, triangle);
    scan->depth_dx = dx;
    scan->depth_dy = dy;
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        scan->depth_offsets[s] = (dx * (float)SAMPLE_X[s] + dy * (float)SAMPLE_Y[s]) / EIGHTHS;
    }
    return true;
}

/* The first block of the band that starts at a column. */
INLINE scan_step_t scan_start(const coverage_scan_t *scan, int32_t column) {
    const uint32_t band = (uint32_t)(column - scan->first_column) / BLOCK_COLUMNS;
    const block_t block = {column, (int32_t)scan->first_rows[band]};
    scan_step_t step = {.block = block,
                        .last_row = (int32_t)scan->last_rows[band],
                        .rows = v_to_float(rows_of(block)),
                        .top_depth = v_to_float(columns_of(block)) * scan->depth_dx + scan->depth};
    UNROLLED
    for (int32_t i = 0; i < 3; i++) {
        const edge_function_t *side = &scan->edges[i];
        step.edges[i] = scan->lane_offsets[i] +
                        (side->at + (side->dx * column + side->dy * block.row) * EIGHTHS);
    }
    return step;
}

INLINE void scan_down(const coverage_scan_t *scan, scan_step_t *step) {
    UNROLLED
    for (int32_t i = 0; i < 3; i++) {
        step->edges[i] += scan->edges[i].dy * EIGHTHS * BLOCK_ROWS;
    }
    step->rows += (float)BLOCK_ROWS;
    step->block.row += BLOCK_ROWS;
}

/* Over the blocks that a triangle may touch. */
#define FOR_EACH_STEP(step, scan)                                                                  \
    for (int32_t column = (scan)->first_column; column <= (scan)->last_column;                     \
         column += BLOCK_COLUMNS)                                                                  \
        for (scan_step_t step = scan_start(scan, column); (step).block.row <= (step).last_row;     \
             scan_down(scan, &(step)))

INLINE vfloat_t scan_depth(const coverage_scan_t *scan, const scan_step_t *step, int32_t sample) {
    return step->top_depth + step->rows * scan->depth_dy + scan->depth_offsets[sample];
}

/* Negative where the triangle covers the sample. */
INLINE vint_t scan_covers(const coverage_scan_t *scan, const scan_step_t *step, int32_t sample) {
    const int32_t *offsets = scan->edge_offsets[sample];
    return ~((step->edges[0] + offsets[0]) | (step->edges[1] + offsets[1]) |
             (step->edges[2] + offsets[2]));
}

/* Whether the triangle covers the whole of the block, as it does most. */
INLINE bool scan_covers_all(const coverage_scan_t *scan, const scan_step_t *step) {
    const int32_t *offsets = scan->least_offsets;
    return !v_any((step->edges[0] + offsets[0]) | (step->edges[1] + offsets[1]) |
                  (step->edges[2] + offsets[2]));
}

/* Negative where it is nearer than what is there. `depths` are those of the block's first samples.
 */
INLINE vint_t scan_is_nearer(const float *depths, const coverage_scan_t *scan,
                             const scan_step_t *step, int32_t sample) {
    return (vint_t)(v_load(&depths[(size_t)sample * BAND_PIXELS]) - scan_depth(scan, step, sample));
}

/* Barycentric coordinates, up to a common factor, as x * column + y * row + z. They come from the
 * corners in the world, so clipping need not carry colours and normals along. */
typedef struct barycentrics {
    sc_vec3 planes[3];
} barycentrics_t;

static barycentrics_t barycentrics_of(const tile_t *tile, const sc_vec3 corners[3]) {
    const viewport_t *viewport = &tile->pass->viewport;
    double x[3];
    double y[3];
    double w[3];
    for (int32_t i = 0; i < 3; i++) {
        const sc_vec3 local = viewport_local(viewport, corners[i]);
        w[i] = viewport->camera.orthographic ? 1 : (double)local.z;
        x[i] = (double)local.x + ((double)viewport->centre_x - tile->left - 0.5) * w[i];
        y[i] = (double)local.y + ((double)viewport->centre_y - tile->top - 0.5) * w[i];
    }
    /* It makes them all positive within the triangle. */
    const double sign =
        copysign(1, x[0] * (y[1] * w[2] - w[1] * y[2]) + y[0] * (w[1] * x[2] - x[1] * w[2]) +
                        w[0] * (x[1] * y[2] - y[1] * x[2]));
    barycentrics_t found;
    for (int32_t i = 0; i < 3; i++) {
        const int32_t j = (i + 1) % 3;
        const int32_t k = (i + 2) % 3;
        found.planes[i] =
            vec_scale(vec3((float)(y[j] * w[k] - w[j] * y[k]), (float)(w[j] * x[k] - x[j] * w[k]),
                           (float)(x[j] * y[k] - y[j] * x[k])),
                      (float)sign);
    }
    return found;
}

INLINE vfloat_t plane_at(sc_vec3 plane, block_t block) {
    return v_to_float(columns_of(block)) * plane.x +
           (plane.y * v_to_float(rows_of(block)) + plane.z);
}

typedef struct corner_weights {
    vvec3_t of_corners;
    vfloat_t scale; /* that took the common factor out */
} corner_weights_t;

/* At the centres of a block's pixels, or the like on the triangle if a centre is off it. */
INLINE corner_weights_t barycentrics_at(const barycentrics_t *from, block_t block) {
    const vvec3_t kept = {v_max(plane_at(from->planes[0], block), v_splat(1e-20f)),
                          v_max(plane_at(from->planes[1], block), v_splat(1e-20f)),
                          v_max(plane_at(from->planes[2], block), v_splat(1e-20f))};
    const vfloat_t scale = 1 / (kept.x + kept.y + kept.z);
    return (corner_weights_t){v_scale3(kept, scale), scale};
}

INLINE vvec3_t interpolate(vvec3_t weights, vvec3_t first, vvec3_t second, vvec3_t third) {
    return v_mul_add3(v_mul_add3(v_scale3(first, weights.x), second, weights.y), third, weights.z);
}

INLINE bool is_one_colour(const rgba_t colours[3]) {
    return memcmp(colours, colours + 1, 2 * sizeof *colours) == 0;
}

/* Packed, with alpha. */
INLINE vuint_t interpolate_colours(vvec3_t weights, const rgba_t colours[3]) {
    const vvec3_t colour = interpolate(weights, v_splat_colour(colours[0]),
                                       v_splat_colour(colours[1]), v_splat_colour(colours[2]));
    const vfloat_t alpha =
        v_dot3(weights, v_splat3(vec3(colours[0].a, colours[1].a, colours[2].a)));
    return pack_with_top(colour, alpha);
}

#endif
