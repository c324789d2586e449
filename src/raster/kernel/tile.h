/* The samples of one tile, small enough to stay in a core's own cache. A vector holds a block of
 * pixels that is four wide, since a square block meets fewer edges than a long row does. So the
 * tile is stored in bands of four columns, each from top to bottom. */
#ifndef RASTER_KERNEL_TILE_H
#define RASTER_KERNEL_TILE_H

#include "raster/kernel/simd_vec3.h"
#include "raster/pipeline/pass.h"

enum {
    SAMPLES = 4,
    EIGHTHS = 8,
    BLOCK_COLUMNS = 4,
    BLOCK_ROWS = LANES / BLOCK_COLUMNS,
    /* The first column and row that are in the picture. The border is a whole block wide on every
     * side, so that no vector is shaded for its sake. */
    TILE_FIRST = MAX_BORDER,
    TILE_COLUMNS = TILE_SIDE + 2 * TILE_FIRST,
    TILE_ROWS = TILE_COLUMNS,
    TILE_BANDS = TILE_COLUMNS / BLOCK_COLUMNS,
    BAND_BLOCKS = TILE_ROWS / BLOCK_ROWS,
    /* The spare cache lines keep bands, and the three arrays, out of one cache set. A spare band
     * comes first, for the backdrop. */
    LINE_WORDS = 16,
    BAND_PIXELS = BLOCK_COLUMNS * TILE_ROWS,
    BAND_SAMPLES = SAMPLES * BAND_PIXELS + LINE_WORDS,
    TILE_SAMPLES = (TILE_BANDS + 1) * BAND_SAMPLES + 5 * LINE_WORDS
};

/* Where a pixel's samples lie, in eighths of it: a tilted square, so no two share a row. */
static const int32_t SAMPLE_X[SAMPLES] = {3, 7, 1, 5};
static const int32_t SAMPLE_Y[SAMPLES] = {1, 3, 5, 7};

/* A block's owner is the number of the one triangle that has all of its samples, or else: */
enum {
    BACKDROP_OWNER,
    NO_OWNER,
    FIRST_OWNER
};

typedef struct tile {
    _Alignas(64) float depth[TILE_SAMPLES];
    uint32_t packed_normal[TILE_SAMPLES];
    /* Shading turns albedo into the colour seen, with its outline strength in the top byte. */
    uint32_t albedo[TILE_SAMPLES];

    uint32_t owners[TILE_BANDS][BAND_BLOCKS];
    /* Most blocks have an owner. Until they are expanded, the albedo and the normal of each pixel's
     * first sample stand for the other three. */
    bool is_expanded[TILE_BANDS][BAND_BLOCKS];

    const render_pass_t *pass;
    uint32_t index;
    int32_t left, top;     /* where column 0 and row 0, which are border, lie in the picture */
    int32_t right, bottom; /* the last column and row that are in the picture and not border */
} tile_t;

/* A block's place in its tile. */
typedef struct block {
    int32_t column, row;
} block_t;

INLINE size_t sample_at(block_t block, int32_t sample) {
    return ((size_t)(uint32_t)block.column / BLOCK_COLUMNS + 1) * BAND_SAMPLES +
           (size_t)(uint32_t)block.row * BLOCK_COLUMNS + (size_t)sample * BAND_PIXELS;
}

#define OF_BLOCK(array, block)                                                                     \
    (array)[(uint32_t)(block).column / BLOCK_COLUMNS][(uint32_t)(block).row / BLOCK_ROWS]

INLINE void expand_block(tile_t *tile, block_t block) {
    if (OF_BLOCK(tile->is_expanded, block)) {
        return;
    }
    OF_BLOCK(tile->is_expanded, block) = true;
    const vuint_t albedo = v_load_uint(&tile->albedo[sample_at(block, 0)]);
    const vuint_t packed_normal = v_load_uint(&tile->packed_normal[sample_at(block, 0)]);
    UNROLLED
    for (int32_t s = 1; s < SAMPLES; s++) {
        v_store_uint(&tile->albedo[sample_at(block, s)], albedo);
        v_store_uint(&tile->packed_normal[sample_at(block, s)], packed_normal);
    }
}

INLINE vint_t columns_of(block_t block) {
    return (v_iota(0) & (BLOCK_COLUMNS - 1)) + block.column;
}

INLINE vint_t rows_of(block_t block) {
    return (v_iota(0) >> 2) + block.row;
}

INLINE vmask_t in_picture(const tile_t *tile, block_t block) {
    return (columns_of(block) >= TILE_FIRST) & (columns_of(block) <= tile->right) &
           (rows_of(block) >= TILE_FIRST) & (rows_of(block) <= tile->bottom);
}

/* Over every block that reaches into the picture. */
#define FOR_EACH_BLOCK(block, tile)                                                                \
    for (block_t block = {TILE_FIRST, 0}; (block).column <= (tile)->right;                         \
         (block).column += BLOCK_COLUMNS)                                                          \
        for ((block).row = TILE_FIRST; (block).row <= (tile)->bottom; (block).row += BLOCK_ROWS)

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

/* NULL after the last. They lie far apart in memory, so each is asked for ahead of its turn. */
INLINE const screen_triangle_t *next_in_bin(tile_bin_t *bin) {
    if (bin->end - bin->next > 2) {
        __builtin_prefetch(&bin->screen_triangles[bin->next[2]]);
        __builtin_prefetch(&bin->screen_triangles[bin->next[2]].whole);
    }
    return bin->next < bin->end ? &bin->screen_triangles[*bin->next++] : NULL;
}

#define FOR_EACH_TRIANGLE(triangle, bin)                                                           \
    for (const screen_triangle_t *(triangle); ((triangle) = next_in_bin(bin)) != NULL;)

#endif
