/* The samples of one tile, small enough to stay in a core's own cache. */
#ifndef RASTER_KERNEL_TILE_H
#define RASTER_KERNEL_TILE_H

#include "raster/kernel/simd_vec3.h"
#include "raster/pipeline/pass.h"

enum {
    SAMPLES = 4,
    EIGHTHS = 8,
    /* The spare cache lines keep a column's rows, and the three arrays, out of one cache set. */
    LINE_WORDS = 16,
    ROW_SAMPLES = SAMPLES * TILE_COLUMNS + LINE_WORDS,
    TILE_SAMPLES = TILE_ROWS * ROW_SAMPLES + 5 * LINE_WORDS
};

/* Where a pixel's samples lie, in eighths of it: a tilted square, so no two share a row. */
static const int32_t SAMPLE_X[SAMPLES] = {3, 7, 1, 5};
static const int32_t SAMPLE_Y[SAMPLES] = {1, 3, 5, 7};

typedef struct tile {
    _Alignas(64) float depth[TILE_SAMPLES];
    uint32_t packed_normal[TILE_SAMPLES];
    /* Shading turns albedo into the colour seen, with its outline strength in the top byte. */
    uint32_t albedo[TILE_SAMPLES];

    const render_pass_t *pass;
    uint32_t index;
    int32_t left, top;     /* where column 0 and row 0, which are border, lie in the picture */
    int32_t width, height; /* of what is in the picture: columns and rows from 1 up to these */
} tile_t;

INLINE int32_t sample_at(int32_t column, int32_t row, int32_t sample) {
    return row * ROW_SAMPLES + sample * TILE_COLUMNS + column;
}

/* Which of the lanes from a column on are in the picture. */
INLINE vmask_t in_picture(const tile_t *tile, int32_t column) {
    return (v_iota(column) >= 1) & (v_iota(column) <= tile->width);
}

/* The triangles of one batch that may touch a tile. */
typedef struct tile_bin {
    const screen_triangle_t *screen_triangles;
    const uint32_t *next, *end;
} tile_bin_t;

INLINE tile_bin_t tile_bin_of(const tile_t *tile, uint32_t batch_index) {
    const batch_t *from = &tile->pass->batches[batch_index];
    const uint32_t *starts = from->starts.items;
    const uint32_t *entries = from->entries.items;
    return (tile_bin_t){from->screen_triangles.items, entries + starts[tile->index],
                        entries + starts[tile->index + 1]};
}

#endif
