/* Which samples of a tile a shard covers, how near it is there, and its corners' shares. */
#ifndef RASTER_KERNEL_COVERAGE_H
#define RASTER_KERNEL_COVERAGE_H

#include "raster/kernel/tile.h"

enum {
    /* An edge's value changes by less than this across a tile, so more says nothing new. */
    EDGE_LIMIT = 1 << 30
};

/* An edge's value at (x, y) eighths from the tile's corner is at + dx * x + dy * y, and is not
 * negative on the inside. It is exact, so each sample on a shared edge goes to just one shard. */
typedef struct edge_function {
    int32_t at, dx, dy;
} edge_function_t;

typedef struct coverage_scan {
    int32_t first_column, last_column, first_row, last_row;
    edge_function_t edges[3];
    float nearness, nearness_dx, nearness_dy;
    int32_t edge_offsets[SAMPLES][3]; /* from a pixel's corner to each of its samples */
    int32_t best_offsets[3];
    float nearness_offsets[SAMPLES];
} coverage_scan_t;

/* The values at the corners of a vector of pixels. */
typedef struct scan_step {
    vint_t edges[3];
    vfloat_t row, top_nearness;
} scan_step_t;

INLINE edge_function_t edge_of(const tile_t *area, const screen_triangle_t *piece, int32_t from,
                               int32_t to) {
    const int32_t dx = piece->y[from] - piece->y[to];
    const int32_t dy = piece->x[to] - piece->x[from];
    const bool owns_its_line = dx > 0 || (dx == 0 && dy > 0); /* a left or a top edge */
    const int64_t fine = (int64_t)dx * (area->left * SUBPIXELS - piece->x[from]) +
                         (int64_t)dy * (area->top * SUBPIXELS - piece->y[from]) - !owns_its_line;
    const int64_t at = fine >> (SUBPIXEL_BITS - 3);
    const int64_t capped = at < EDGE_LIMIT ? at : EDGE_LIMIT;
    return (edge_function_t){(int32_t)(capped > -EDGE_LIMIT ? capped : -EDGE_LIMIT), dx, dy};
}

/* False if the shard misses the tile. */
INLINE bool scan_begin(coverage_scan_t *walk, const tile_t *area, const screen_triangle_t *piece) {
    walk->first_column = maxi(piece->left - area->left, 0) / LANES * LANES;
    walk->last_column = mini(piece->right - area->left, TILE_COLUMNS - 1);
    walk->first_row = maxi(piece->top - area->top, 0);
    walk->last_row = mini(piece->bottom - area->top, TILE_ROWS - 1);
    UNROLLED
    for (int32_t i = 0; i < 3; i++) {
        const edge_function_t side = edge_of(area, piece, i, (i + 1) % 3);
        if (side.at + (maxi(side.dx, 0) * TILE_COLUMNS + maxi(side.dy, 0) * TILE_ROWS) * EIGHTHS <
            0) {
            return false;
        }
        walk->edges[i] = side;
        walk->best_offsets[i] = INT32_MIN;
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            walk->edge_offsets[s][i] = side.dx * SAMPLE_X[s] + side.dy * SAMPLE_Y[s];
            walk->best_offsets[i] = maxi(walk->best_offsets[i], walk->edge_offsets[s][i]);
        }
    }
    const float dx = piece->nearness_dx;
    const float dy = piece->nearness_dy;
    walk->nearness =
        (float)((double)piece->nearness + ((double)dx * (area->left * SUBPIXELS - piece->x[0]) +
                                           (double)dy * (area->top * SUBPIXELS - piece->y[0])) /
                                              SUBPIXELS);
    walk->nearness_dx = dx;
    walk->nearness_dy = dy;
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        walk->nearness_offsets[s] = (dx * (float)SAMPLE_X[s] + dy * (float)SAMPLE_Y[s]) / EIGHTHS;
    }
    return true;
}

/* The first row, from a column on. */
INLINE scan_step_t scan_start(const coverage_scan_t *walk, int32_t column) {
    const vint_t columns = v_iota(column);
    scan_step_t step = {.row = v_splat((float)walk->first_row),
                        .top_nearness = v_to_float(columns) * walk->nearness_dx + walk->nearness};
    UNROLLED
    for (int32_t i = 0; i < 3; i++) {
        const edge_function_t *side = &walk->edges[i];
        step.edges[i] =
            columns * (side->dx * EIGHTHS) + (side->at + side->dy * EIGHTHS * walk->first_row);
    }
    return step;
}

INLINE void scan_down(const coverage_scan_t *walk, scan_step_t *step) {
    UNROLLED
    for (int32_t i = 0; i < 3; i++) {
        step->edges[i] += walk->edges[i].dy * EIGHTHS;
    }
    step->row += 1;
}

/* False if the shard misses every one of these pixels. */
INLINE bool scan_touches(const coverage_scan_t *walk, const scan_step_t *step) {
    const int32_t *offsets = walk->best_offsets;
    return v_any(~((step->edges[0] + offsets[0]) | (step->edges[1] + offsets[1]) |
                   (step->edges[2] + offsets[2])));
}

INLINE vmask_t scan_covers(const coverage_scan_t *walk, const scan_step_t *step, int32_t sample) {
    const int32_t *offsets = walk->edge_offsets[sample];
    return ((step->edges[0] + offsets[0]) | (step->edges[1] + offsets[1]) |
            (step->edges[2] + offsets[2])) >= 0;
}

INLINE vfloat_t scan_depth(const coverage_scan_t *walk, const scan_step_t *step, int32_t sample) {
    return step->top_nearness + step->row * walk->nearness_dy + walk->nearness_offsets[sample];
}

/* Each corner's share of a triangle, up to a common factor, as x * column + y * row + z. They come
 * from the corners in the world, so clipping need not carry colours and normals along. */
typedef struct barycentrics {
    sc_vec3 planes[3];
} barycentrics_t;

static barycentrics_t barycentrics_of(const tile_t *area, const sc_vec3 corners[3]) {
    const viewport_t *port = &area->job->port;
    double x[3];
    double y[3];
    double w[3];
    for (int32_t i = 0; i < 3; i++) {
        const sc_vec3 local = viewport_local(port, corners[i]);
        w[i] = port->view.orthographic ? 1 : (double)local.z;
        x[i] = (double)local.x + ((double)port->centre_x - area->left - 0.5) * w[i];
        y[i] = (double)local.y + ((double)port->centre_y - area->top - 0.5) * w[i];
    }
    barycentrics_t found;
    for (int32_t i = 0; i < 3; i++) {
        const int32_t j = (i + 1) % 3;
        const int32_t k = (i + 2) % 3;
        found.planes[i] =
            vec3((float)(y[j] * w[k] - w[j] * y[k]), (float)(w[j] * x[k] - x[j] * w[k]),
                 (float)(x[j] * y[k] - y[j] * x[k]));
    }
    return found;
}

/* At the centres of a vector of pixels, or the like on the triangle if a centre is off it. */
INLINE vvec3_t barycentrics_at(const barycentrics_t *from, int32_t column, int32_t row) {
    const vfloat_t columns = v_to_float(v_iota(column));
    vfloat_t raw[3];
    UNROLLED
    for (int32_t i = 0; i < 3; i++) {
        raw[i] = columns * from->planes[i].x + (from->planes[i].y * (float)row + from->planes[i].z);
    }
    const vfloat_t sum = raw[0] + raw[1] + raw[2];
    const vvec3_t kept = {v_max(v_mul_sign(raw[0], sum), v_splat(1e-20f)),
                          v_max(v_mul_sign(raw[1], sum), v_splat(1e-20f)),
                          v_max(v_mul_sign(raw[2], sum), v_splat(1e-20f))};
    return v_scale3(kept, 1 / (kept.x + kept.y + kept.z));
}

INLINE vvec3_t interpolate(vvec3_t share, vvec3_t first, vvec3_t second, vvec3_t third) {
    return v_mul_add3(v_mul_add3(v_scale3(first, share.x), second, share.y), third, share.z);
}

#endif
