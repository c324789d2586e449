/* Turns each sample's paint into a colour, lighting each surface in a pixel only once.
 * The surface at a pixel's first sample is lit in place. The others, which only edges have, wait
 * in a queue until there are enough to fill a vector. */
#ifndef RASTER_KERNEL_SHADE_H
#define RASTER_KERNEL_SHADE_H

#include "raster/kernel/light.h"

enum {
    QUEUE_SIZE = (SAMPLES - 1) * TILE_COLUMNS + 2 * LANES
};

typedef struct fragment_queue {
    float x[QUEUE_SIZE], y[QUEUE_SIZE], nearness[QUEUE_SIZE];
    uint32_t paint[QUEUE_SIZE], facing[QUEUE_SIZE];
    int32_t owners[QUEUE_SIZE]; /* the pixel's first sample, above a bit for each sample shown */
    int32_t count;
} fragment_queue;

/* The fragments that begin at one sample of a vector of pixels. `members` gets a bit for each
 * sample that is part of them. */
INLINE fragments fragments_from(const tile *area, int32_t column, int32_t row, int32_t first,
                                ints *members) {
    fragments found = {.paint = load_words(&area->paint[sample_at(column, row, first)]),
                       .facing = load_words(&area->facing[sample_at(column, row, first)])};
    ints tally = {
        0}; /* a byte each for the members' bits, their count, and their sums of x and y */
    UNROLLED
    for (int32_t s = first; s < SAMPLES; s++) {
        const int32_t at = sample_at(column, row, s);
        const mask same = (load_words(&area->paint[at]) == found.paint) &
                          (load_words(&area->facing[at]) == found.facing);
        tally += same & (1 << s | 1 << 8 | SAMPLE_X[s] << 16 | SAMPLE_Y[s] << 24);
        found.nearness += only(same, load(&area->nearness[at]));
    }
    const floats each = 1 / byte_of((words)tally, 1);
    found.nearness *= each;
    found.x = to_floats(count_from(area->left + column)) + byte_of((words)tally, 2) * each * 0.125f;
    found.y = (float)(area->top + row) + byte_of((words)tally, 3) * each * 0.125f;
    *members = tally & 0xff;
    return found;
}

/* Queues the fragments of all the samples that are not yet `taken`. */
static void queue_others(fragment_queue *queue, const tile *area, int32_t column, int32_t row,
                         ints taken) {
    int32_t count = queue->count;
    UNROLLED
    for (int32_t first = 1; first < SAMPLES; first++) {
        uint32_t left = lane_bits(((taken & 1 << first) == 0) & in_picture(area, column));
        if (left == 0) {
            continue;
        }
        ints members;
        const fragments found = fragments_from(area, column, row, first, &members);
        taken |= members;
        const ints owners = count_from(sample_at(column, row, 0)) << SAMPLES | members;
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

/* Lights the last vector of the queue, or as much of one as there is. */
static void light_queued(fragment_queue *queue, tile *area, const nearby *near) {
    const int32_t first = maxi(queue->count - LANES, 0);
    const mask queued = count_from(first) < queue->count;
    const fragments batched = {only(queued, load(&queue->x[first])),
                               only(queued, load(&queue->y[first])),
                               pick(queued, load(&queue->nearness[first]), splat(1)),
                               load_words(&queue->paint[first]) | (words)~queued,
                               load_words(&queue->facing[first]) & (words)queued};
    const words colours = light_fragments(area->job, near, &batched);
    for (int32_t i = first; i < queue->count; i++) {
        uint32_t *pixel = &area->paint[queue->owners[i] >> SAMPLES];
        UNROLLED
        for (int32_t s = 1; s < SAMPLES; s++) {
            uint32_t *sample = &pixel[sample_at(0, 0, s)];
            const uint32_t shown = -(uint32_t)(queue->owners[i] >> s & 1);
            *sample = (*sample & ~shown) | (colours[i - first] & shown);
        }
    }
    queue->count = first;
}

/* False if there was nothing but backdrop, which needs no light and takes no ink. */
static bool shade(tile *area) {
    sc_box extent;
    if (!find_extent(area, &extent)) {
        return false;
    }
    nearby near;
    find_nearby(&near, area->job, extent);
    fragment_queue queue = {.count = 0};
    for (int32_t row = 1; row <= area->height; row++) {
        for (int32_t column = 0; column <= area->width; column += LANES) {
            ints members;
            const fragments found = fragments_from(area, column, row, 0, &members);
            if (any(members != (1 << SAMPLES) - 1)) {
                queue_others(&queue, area, column, row, members);
            }
            const words colours = light_fragments(area->job, &near, &found);
            UNROLLED
            for (int32_t s = 0; s < SAMPLES; s++) {
                store_words(&area->paint[sample_at(column, row, s)], colours);
            }
        }
        while (queue.count >= (row < area->height ? LANES : 1)) {
            light_queued(&queue, area, &near);
        }
    }
    return true;
}

#endif
