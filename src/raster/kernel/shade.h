/* Turns each sample's paint into a colour, lighting each surface in a pixel only once.
 * The surfaces at pixels' first samples are lit a block at a time. The others, which only edges
 * have, wait in a queue until there are enough to fill a strip. */
#ifndef RASTER_KERNEL_SHADE_H
#define RASTER_KERNEL_SHADE_H

#include "raster/kernel/light.h"
#include "raster/kernel/pattern.h"
#include "raster/kernel/tile.h"
#include "raster/kernel/tonemap.h"

enum {
    QUEUE_SIZE = SAMPLES * STRIP_SIZE + LANES,
    ALL_SAMPLES = (1 << SAMPLES) - 1,
    VECTORS_ACROSS_STRIP = STRIP_COLUMNS / LANES
};

typedef struct fragment_queue {
    float x[QUEUE_SIZE], y[QUEUE_SIZE], nearness[QUEUE_SIZE];
    uint32_t paint[QUEUE_SIZE], facing[QUEUE_SIZE];
    int32_t owners[QUEUE_SIZE]; /* the pixel's first sample, above a bit for each sample shown */
    int32_t count;
} fragment_queue_t;

static void shade_strip(const render_pass_t *job, fragment_strip_t *span) {
    locate_strip(&job->port, span);
    apply_materials(job, span);
    add_lights(job, span);
    tonemap_strip(job, span);
}

/* The fragments that begin at one sample of a vector of pixels. Returns a bit for each sample that
 * is part of them. */
INLINE vint_t find_fragments(const tile_t *area, int32_t column, int32_t row, int32_t first,
                             fragments_t *found) {
    const vuint_t paint = v_load_uint(&area->paint[sample_at(column, row, first)]);
    const vuint_t facing = v_load_uint(&area->facing[sample_at(column, row, first)]);
    vfloat_t nearness = v_splat(0);
    vint_t tally = {0}; /* a byte each for the members' bits, their count, and sums of x and y */
    UNROLLED
    for (int32_t s = first; s < SAMPLES; s++) {
        const int32_t at = sample_at(column, row, s);
        const vmask_t same = ((v_load_uint(&area->paint[at]) ^ paint) |
                              (v_load_uint(&area->facing[at]) ^ facing)) == 0;
        tally += same & (1 << s | 1 << 8 | SAMPLE_X[s] << 16 | SAMPLE_Y[s] << 24);
        nearness += v_and(same, v_load(&area->nearness[at]));
    }
    const vfloat_t each = 1 / byte_of((vuint_t)tally, 1);
    found->x = v_to_float(v_iota(area->left + column)) +
               byte_of((vuint_t)tally, 2) * each * (1.0f / EIGHTHS);
    found->y = (float)(area->top + row) + byte_of((vuint_t)tally, 3) * each * (1.0f / EIGHTHS);
    found->nearness = nearness * each;
    found->paint = paint;
    found->facing = facing;
    return tally & ALL_SAMPLES;
}

/* The same for the first sample, but quicker: false unless each pixel shows just one surface. */
INLINE bool find_whole_pixels(const tile_t *area, int32_t column, int32_t row, fragments_t *found) {
    const int32_t first = sample_at(column, row, 0);
    const vuint_t paint = v_load_uint(&area->paint[first]);
    const vuint_t facing = v_load_uint(&area->facing[first]);
    vfloat_t nearness = v_load(&area->nearness[first]);
    vuint_t differences = {0};
    UNROLLED
    for (int32_t s = 1; s < SAMPLES; s++) {
        const int32_t at = sample_at(column, row, s);
        differences |=
            (v_load_uint(&area->paint[at]) ^ paint) | (v_load_uint(&area->facing[at]) ^ facing);
        nearness += v_load(&area->nearness[at]);
    }
    *found = (fragments_t){v_to_float(v_iota(area->left + column)) + 0.5f,
                           v_splat((float)(area->top + row) + 0.5f), nearness * (1.0f / SAMPLES),
                           paint, facing};
    return !v_any(differences != 0);
}

/* Queues the fragments of all the samples that are not yet `taken`. */
static void queue_others(fragment_queue_t *queue, const tile_t *area, int32_t column, int32_t row,
                         vint_t taken) {
    int32_t count = queue->count;
    UNROLLED
    for (int32_t first = 1; first < SAMPLES; first++) {
        uint32_t left = v_movemask(((taken & 1 << first) == 0) & in_picture(area, column));
        if (left == 0) {
            continue;
        }
        fragments_t found;
        const vint_t members = find_fragments(area, column, row, first, &found);
        taken |= members;
        const vint_t owners = v_iota(sample_at(column, row, 0)) << SAMPLES | members;
        for (; left != 0; left &= left - 1, count++) {
            const int32_t lane = __builtin_ctz(left);
            queue->x[count] = found.x[lane];
            queue->y[count] = found.y[lane];
            queue->nearness[count] = found.nearness[lane];
            queue->paint[count] = found.paint[lane];
            queue->facing[count] = found.facing[lane];
            queue->owners[count] = owners[lane];
        }
    }
    queue->count = count;
}

/* Fills the queue's last vector with copies of its last fragment. */
static void pad(fragment_queue_t *queue) {
    const int32_t end = queue->count;
    v_store(&queue->x[end], v_splat(queue->x[end - 1]));
    v_store(&queue->y[end], v_splat(queue->y[end - 1]));
    v_store(&queue->nearness[end], v_splat(queue->nearness[end - 1]));
    v_store_uint(&queue->paint[end], v_splat_uint(queue->paint[end - 1]));
    v_store_uint(&queue->facing[end], v_splat_uint(queue->facing[end - 1]));
}

/* Shades the last strip of the queue, or as much of one as there is. */
static void shade_queued(fragment_queue_t *queue, tile_t *area, fragment_strip_t *span) {
    const int32_t first = maxi(queue->count - STRIP_SIZE, 0);
    pad(queue);
    span->count = 0;
    for (int32_t i = first; i < queue->count; i += LANES) {
        span->sources[span->count++] =
            (fragments_t){v_load(&queue->x[i]), v_load(&queue->y[i]), v_load(&queue->nearness[i]),
                          v_load_uint(&queue->paint[i]), v_load_uint(&queue->facing[i])};
    }
    shade_strip(area->job, span);
    for (int32_t i = 0; i < queue->count - first; i++) {
        const int32_t owners = queue->owners[first + i];
        const uint32_t colour = span->colours[(uint32_t)i / LANES][(uint32_t)i % LANES];
        UNROLLED
        for (int32_t s = 1; s < SAMPLES; s++) {
            uint32_t *sample = &area->paint[(owners >> SAMPLES) + sample_at(0, 0, s)];
            const uint32_t shown = -(uint32_t)(owners >> s & 1);
            *sample = (*sample & ~shown) | (colour & shown);
        }
    }
    queue->count = first;
}

static void shade_block(fragment_queue_t *queue, tile_t *area, int32_t left, int32_t top,
                        fragment_strip_t *span) {
    vmask_t solid = {0};
    span->count = mini(STRIP_ROWS, area->height + 1 - top) * VECTORS_ACROSS_STRIP;
    for (int32_t i = 0; i < span->count; i++) {
        const int32_t column = left + i % VECTORS_ACROSS_STRIP * LANES;
        const int32_t row = top + i / VECTORS_ACROSS_STRIP;
        if (!find_whole_pixels(area, column, row, &span->sources[i])) {
            queue_others(queue, area, column, row,
                         find_fragments(area, column, row, 0, &span->sources[i]));
        }
        solid |= is_solid(&span->sources[i]);
        span->colours[i] = span->sources[i].paint & 0xffffffU;
    }
    if (v_any(solid)) {
        shade_strip(area->job, span);
    }
    for (int32_t i = 0; i < span->count; i++) {
        const int32_t column = left + i % VECTORS_ACROSS_STRIP * LANES;
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            v_store_uint(&area->paint[sample_at(column, top + i / VECTORS_ACROSS_STRIP, s)],
                         span->colours[i]);
        }
    }
}

static void shade(tile_t *area) {
    fragment_strip_t span;
    fragment_queue_t queue;
    queue.count = 0;
    for (int32_t top = 1; top <= area->height; top += STRIP_ROWS) {
        for (int32_t left = 0; left <= area->width; left += STRIP_COLUMNS) {
            shade_block(&queue, area, left, top, &span);
            while (queue.count >= STRIP_SIZE) {
                shade_queued(&queue, area, &span);
            }
        }
    }
    if (queue.count > 0) {
        shade_queued(&queue, area, &span);
    }
}

#endif
