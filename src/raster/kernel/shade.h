/* Turns each sample's albedo into a colour, lighting each surface in a pixel only once. The
 * surfaces at pixels' first samples are lit a strip at a time. The others, which only edges have,
 * wait in a queue until there are enough to fill a strip. */
#ifndef RASTER_KERNEL_SHADE_H
#define RASTER_KERNEL_SHADE_H

#include "raster/kernel/light.h"
#include "raster/kernel/occlusion.h"
#include "raster/kernel/pattern.h"
#include "raster/kernel/tile.h"
#include "raster/kernel/tonemap.h"

enum {
    QUEUE_SIZE = SAMPLES * STRIP_SIZE + LANES,
    ALL_SAMPLES = (1 << SAMPLES) - 1,
    BLOCKS_ACROSS_STRIP = STRIP_COLUMNS / BLOCK_COLUMNS,
    BLOCKS_DOWN_STRIP = STRIP_ROWS / BLOCK_ROWS
};

typedef struct fragment_queue {
    float x[QUEUE_SIZE], y[QUEUE_SIZE], depth[QUEUE_SIZE];
    uint32_t albedo[QUEUE_SIZE], packed_normal[QUEUE_SIZE];
    int32_t owners[QUEUE_SIZE]; /* the pixel's first sample, above a bit for each sample shown */
    int32_t count;
} fragment_queue_t;

static void shade_strip(const render_pass_t *pass, fragment_strip_t *strip) {
    if (locate_strip(pass, strip)) {
        apply_materials(pass, strip);
        add_lights(pass, strip);
        if (pass->occlusion != NULL) {
            add_occlusion(pass, strip);
        }
    }
    tonemap_strip(pass, strip);
}

/* For pixels that show one surface. The first and the last sample are opposite each other. */
INLINE vfloat_t middle_depth(const tile_t *tile, size_t at) {
    return (v_load(&tile->depth[at]) +
            v_load(&tile->depth[at + (size_t)(SAMPLES - 1) * BAND_PIXELS])) *
           0.5f;
}

/* The fragments that begin at one sample of a block. Returns a bit for each sample that
 * is part of them. */
INLINE vint_t find_fragments(const tile_t *tile, block_t block, int32_t first, fragments_t *found) {
    const vuint_t albedo = v_load_uint(&tile->albedo[sample_at(block, first)]);
    const vuint_t packed_normal = v_load_uint(&tile->packed_normal[sample_at(block, first)]);
    vfloat_t depth = v_splat(0);
    vint_t tally = {0}; /* a byte each for the members' bits, their count, and sums of x and y */
    UNROLLED
    for (int32_t s = first; s < SAMPLES; s++) {
        const size_t at = sample_at(block, s);
        const vmask_t same = ((v_load_uint(&tile->albedo[at]) ^ albedo) |
                              (v_load_uint(&tile->packed_normal[at]) ^ packed_normal)) == 0;
        tally += same & (1 << s | 1 << 8 | SAMPLE_X[s] << 16 | SAMPLE_Y[s] << 24);
        depth += v_and(same, v_load(&tile->depth[at]));
    }
    const vfloat_t each = 1 / byte_of((vuint_t)tally, 1);
    found->x = v_to_float(columns_of(block) + tile->left) +
               byte_of((vuint_t)tally, 2) * each * (1.0f / EIGHTHS);
    found->y = v_to_float(rows_of(block) + tile->top) +
               byte_of((vuint_t)tally, 3) * each * (1.0f / EIGHTHS);
    found->depth = first > 0 ? depth * each
                             : v_select((tally & ALL_SAMPLES) == ALL_SAMPLES,
                                        middle_depth(tile, sample_at(block, 0)), depth * each);
    found->albedo = albedo;
    found->packed_normal = packed_normal;
    return tally & ALL_SAMPLES;
}

/* The same for the first sample, but quicker, if each pixel shows just one surface. */
INLINE fragments_t whole_pixels(const tile_t *tile, size_t at, vfloat_t x, vfloat_t y) {
    return (fragments_t){x, y, middle_depth(tile, at), v_load_uint(&tile->albedo[at]),
                         v_load_uint(&tile->packed_normal[at])};
}

/* Of an expanded block. */
INLINE bool has_mixed_pixels(const tile_t *tile, size_t at) {
    const uint32_t *albedo = &tile->albedo[at];
    const uint32_t *packed_normal = &tile->packed_normal[at];
    vuint_t differences = {0};
    UNROLLED
    for (size_t s = 1; s < SAMPLES; s++) {
        differences |= (v_load_uint(albedo + s * BAND_PIXELS) ^ v_load_uint(albedo)) |
                       (v_load_uint(packed_normal + s * BAND_PIXELS) ^ v_load_uint(packed_normal));
    }
    return v_any(differences != 0);
}

/* Gives the fragments at a block's first samples, and queues all its others. */
static void queue_block(fragment_queue_t *queue, const tile_t *tile, block_t block,
                        fragments_t *at_first) {
    vint_t taken = find_fragments(tile, block, 0, at_first);
    int32_t count = queue->count;
    UNROLLED
    for (int32_t first = 1; first < SAMPLES; first++) {
        uint32_t left = v_movemask(((taken & 1 << first) == 0) & in_picture(tile, block));
        if (left == 0) {
            continue;
        }
        fragments_t found;
        const vint_t members = find_fragments(tile, block, first, &found);
        taken |= members;
        const vint_t owners = v_iota((int32_t)sample_at(block, 0)) << SAMPLES | members;
        v_store_packed(&queue->x[count], left, (vuint_t)found.x);
        v_store_packed(&queue->y[count], left, (vuint_t)found.y);
        v_store_packed(&queue->depth[count], left, (vuint_t)found.depth);
        v_store_packed(&queue->albedo[count], left, found.albedo);
        v_store_packed(&queue->packed_normal[count], left, found.packed_normal);
        v_store_packed(&queue->owners[count], left, (vuint_t)owners);
        count += __builtin_popcount(left);
    }
    queue->count = count;
}

/* Fills the queue's last vector with copies of its last fragment. */
static void pad(fragment_queue_t *queue) {
    const int32_t end = queue->count;
    v_store(&queue->x[end], v_splat(queue->x[end - 1]));
    v_store(&queue->y[end], v_splat(queue->y[end - 1]));
    v_store(&queue->depth[end], v_splat(queue->depth[end - 1]));
    v_store_uint(&queue->albedo[end], v_splat_uint(queue->albedo[end - 1]));
    v_store_uint(&queue->packed_normal[end], v_splat_uint(queue->packed_normal[end - 1]));
}

/* Shades the last strip of the queue, or as much of one as there is. */
static void shade_queued(fragment_queue_t *queue, tile_t *tile, fragment_strip_t *strip) {
    const int32_t first = maxi(queue->count - STRIP_SIZE, 0);
    pad(queue);
    strip->count = 0;
    strip->is_in_blocks = false;
    for (int32_t i = first; i < queue->count; i += LANES) {
        strip->sources[strip->count++] =
            (fragments_t){v_load(&queue->x[i]), v_load(&queue->y[i]), v_load(&queue->depth[i]),
                          v_load_uint(&queue->albedo[i]), v_load_uint(&queue->packed_normal[i])};
    }
    shade_strip(tile->pass, strip);
    for (int32_t i = 0; i < queue->count - first; i++) {
        const int32_t owners = queue->owners[first + i];
        const uint32_t colour = strip->colours[(uint32_t)i / LANES][(uint32_t)i % LANES];
        UNROLLED
        for (int32_t s = 1; s < SAMPLES; s++) {
            uint32_t *sample = &tile->albedo[(owners >> SAMPLES) + s * BAND_PIXELS];
            const uint32_t shown = -(uint32_t)(owners >> s & 1);
            *sample = (*sample & ~shown) | (colour & shown);
        }
    }
    queue->count = first;
}

/* A strip's vectors run down each of its bands in turn. */
static void shade_first_samples(fragment_queue_t *queue, tile_t *tile, block_t first,
                                fragment_strip_t *strip) {
    vuint_t materials = {0}; /* the bits in which any is not the backdrop's */
    strip->count = STRIP_VECTORS;
    strip->is_in_blocks = true;
    for (int32_t band = 0; band < BLOCKS_ACROSS_STRIP; band++) {
        const block_t top = {first.column + band * BLOCK_COLUMNS, first.row};
        const bool *is_expanded = &OF_BLOCK(tile->is_expanded, top);
        const vfloat_t x = v_to_float(columns_of(top) + tile->left) + 0.5f;
        const vfloat_t y = v_to_float(rows_of(top) + tile->top) + 0.5f;
        const size_t at = sample_at(top, 0);
        fragments_t *sources = &strip->sources[(size_t)band * BLOCKS_DOWN_STRIP];
        UNROLLED
        for (size_t i = 0; i < BLOCKS_DOWN_STRIP; i++) {
            sources[i] = whole_pixels(tile, at + i * LANES, x, y + (float)(i * BLOCK_ROWS));
            materials |= sources[i].albedo ^ (uint32_t)BACKDROP_MATERIAL << 24;
            if (is_expanded[i] && has_mixed_pixels(tile, at + i * LANES)) {
                queue_block(queue, tile, (block_t){top.column, top.row + (int32_t)i * BLOCK_ROWS},
                            &sources[i]);
            }
        }
    }
    if (v_any(materials >> 24 != 0)) {
        shade_strip(tile->pass, strip);
    } else {
        for (int32_t i = 0; i < STRIP_VECTORS; i++) {
            strip->colours[i] = strip->sources[i].albedo & 0xffffffU;
        }
    }
    for (int32_t band = 0; band < BLOCKS_ACROSS_STRIP; band++) {
        const block_t top = {first.column + band * BLOCK_COLUMNS, first.row};
        const bool *is_expanded = &OF_BLOCK(tile->is_expanded, top);
        const vuint_t *colours = &strip->colours[(size_t)band * BLOCKS_DOWN_STRIP];
        uint32_t *albedo = &tile->albedo[sample_at(top, 0)];
        UNROLLED
        for (size_t i = 0; i < BLOCKS_DOWN_STRIP; i++) {
            const vuint_t colour = colours[i];
            v_store_uint(albedo + i * LANES, colour);
            if (is_expanded[i]) {
                UNROLLED
                for (size_t s = 1; s < SAMPLES; s++) {
                    v_store_uint(albedo + i * LANES + s * BAND_PIXELS, colour);
                }
            }
        }
    }
}

/* Asks for the memory that a strip's last steps will use. */
INLINE void prefetch_for_strip(const tile_t *tile, block_t first) {
    const occlusion_map_t *map = tile->pass->occlusion;
    const int32_t x = tile->left + mini(first.column + STRIP_COLUMNS - 1, tile->right);
    const int32_t last = tile->top + mini(first.row + STRIP_ROWS - 1, tile->bottom);
    for (int32_t y = tile->top + first.row; y <= last; y++) {
        __builtin_prefetch(image_row(tile->pass->target, y) + x, 1, 2);
        if (map != NULL && y % 2 == 0) {
            __builtin_prefetch(&map->texels[y / 2 * map->stride + x / 2]);
        }
    }
}

static void shade(tile_t *tile) {
    fragment_strip_t strip;
    fragment_queue_t queue;
    queue.count = 0;
    for (int32_t top = TILE_FIRST; top <= tile->bottom; top += STRIP_ROWS) {
        for (int32_t left = TILE_FIRST; left <= tile->right; left += STRIP_COLUMNS) {
            prefetch_for_strip(tile, (block_t){left, top});
            shade_first_samples(&queue, tile, (block_t){left, top}, &strip);
            while (queue.count >= STRIP_SIZE) {
                shade_queued(&queue, tile, &strip);
            }
        }
    }
    if (queue.count > 0) {
        shade_queued(&queue, tile, &strip);
    }
}

#endif
