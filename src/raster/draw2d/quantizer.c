/* libsixel's median cut chooses the palette. */
#include "raster/draw2d/quantizer.h"

#include <pthread.h>
#include <sixel.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    BIN_BITS = 6, /* of each channel */
    BINS = 1 << 3 * BIN_BITS,
    MAX_SAMPLES = 1 << 17,
    LIBRARY_STRIDE = 6, /* libsixel reads every sixth pixel */
    LUMA_WEIGHTS = 9    /* the sum of those in distance_to */
};

/* libsixel sorts through a global. */
static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

static size_t bin_of(rgba_t colour) {
    const int32_t shift = 8 - BIN_BITS;
    return (size_t)((colour.r >> shift << BIN_BITS | colour.g >> shift) << BIN_BITS |
                    colour.b >> shift);
}

/* Squared, and weighted as the eye does. */
static int32_t distance_to(const quantizer_t *quantizer, int32_t index, rgba_t colour) {
    const uint8_t *entry = quantizer->palette[index];
    const int32_t r = entry[0] - colour.r;
    const int32_t g = entry[1] - colour.g;
    const int32_t b = entry[2] - colour.b;
    return 3 * r * r + 4 * g * g + 2 * b * b;
}

static uint8_t nearest_to(quantizer_t *quantizer, rgba_t colour) {
    uint16_t *cached = &quantizer->nearest[bin_of(colour)]; /* the index plus 1 */
    if (*cached == 0) {
        int32_t least = INT32_MAX;
        for (int32_t i = 0; i < quantizer->count; i++) {
            const int32_t distance = distance_to(quantizer, i, colour);
            if (distance < least) {
                least = distance;
                *cached = (uint16_t)(i + 1);
            }
        }
    }
    return (uint8_t)(*cached - 1);
}

/* A colour that fills n pixels is taken about √n times, so that text and a small red warning keep
 * their colours beside a floor that fills the picture. `counts` has a zero for each bin. */
static size_t take_samples(const image_t *picture, uint32_t (*counts)[2], rgba_t *samples) {
    size_t taken = 0;
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            const rgba_t colour = image_row(picture, y)[x];
            uint32_t *seen = &counts[bin_of(colour)][0];
            uint32_t *kept = &counts[bin_of(colour)][1];
            if (++*seen > 4 * *kept * *kept && taken < MAX_SAMPLES) {
                ++*kept;
                samples[taken++] = colour;
            }
        }
    }
    return taken;
}

static bool cut_palette(quantizer_t *quantizer, const rgba_t *samples, size_t count,
                        int32_t colours) {
    uint8_t(*spread)[3] = malloc(count * LIBRARY_STRIDE * sizeof *spread);
    for (size_t i = 0; spread && i < count * LIBRARY_STRIDE; i++) {
        memcpy(spread[i], &samples[i / LIBRARY_STRIDE], sizeof *spread);
    }
    sixel_dither_t *dither = NULL;
    pthread_mutex_lock(&library_lock);
    const bool made = spread && SIXEL_SUCCEEDED(sixel_dither_new(&dither, colours, NULL)) &&
                      SIXEL_SUCCEEDED(sixel_dither_initialize(
                          dither, spread[0], LIBRARY_STRIDE, (int)count, SIXEL_PIXELFORMAT_RGB888,
                          SIXEL_LARGE_NORM, SIXEL_REP_AVERAGE_PIXELS, SIXEL_QUALITY_FULL));
    pthread_mutex_unlock(&library_lock);
    if (made) {
        quantizer->count = sixel_dither_get_num_of_palette_colors(dither);
        memcpy(quantizer->palette, sixel_dither_get_palette(dither),
               (size_t)quantizer->count * sizeof *quantizer->palette);
    }
    sixel_dither_unref(dither);
    free(spread);
    return made;
}

/* libsixel keeps five bits of a channel, too few for dark stone. So each colour is moved to the
 * mean of the samples that it stands for. */
static void centre_palette(quantizer_t *quantizer, const rgba_t *samples, size_t count) {
    uint32_t sums[MAX_PALETTE_COLOURS][3] = {{0}};
    uint32_t members[MAX_PALETTE_COLOURS] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint8_t index = nearest_to(quantizer, samples[i]);
        sums[index][0] += samples[i].r;
        sums[index][1] += samples[i].g;
        sums[index][2] += samples[i].b;
        members[index]++;
    }
    for (int32_t i = 0; i < quantizer->count; i++) {
        for (size_t channel = 0; members[i] > 0 && channel < 3; channel++) {
            quantizer->palette[i][channel] =
                (uint8_t)((sums[i][channel] + members[i] / 2) / members[i]);
        }
    }
    memset(quantizer->nearest, 0, BINS * sizeof *quantizer->nearest);
}

sc_result quantizer_init(quantizer_t *quantizer, const image_t *sample, int32_t colours,
                         sc_error *error) {
    *quantizer = (quantizer_t){.nearest = calloc(BINS, sizeof *quantizer->nearest)};
    uint32_t(*counts)[2] = calloc(BINS, sizeof *counts);
    rgba_t *samples = malloc(MAX_SAMPLES * sizeof *samples);
    const size_t count =
        quantizer->nearest && counts && samples ? take_samples(sample, counts, samples) : 0;
    const bool made = count > 0 && cut_palette(quantizer, samples, count, colours);
    if (made) {
        centre_palette(quantizer, samples, count);
    }
    free(samples);
    free(counts);
    return made ? SC_OK : SC_NO_MEMORY(error);
}

void quantizer_release(quantizer_t *quantizer) {
    free(quantizer->nearest);
    *quantizer = (quantizer_t){0};
}

void quantizer_map(quantizer_t *quantizer, const image_t *picture, int32_t tolerance,
                   const uint8_t *previous, uint8_t *indices) {
    const int32_t slack = LUMA_WEIGHTS * tolerance * tolerance;
    size_t at = 0;
    for (int32_t y = 0; y < picture->height; y++) {
        const rgba_t *row = image_row(picture, y);
        for (int32_t x = 0; x < picture->width; x++, at++) {
            const uint8_t nearest = nearest_to(quantizer, row[x]);
            const int32_t allowed = distance_to(quantizer, nearest, row[x]) + slack;
            if (previous && distance_to(quantizer, previous[at], row[x]) <= allowed) {
                indices[at] = previous[at];
            } else if (x > 0 && distance_to(quantizer, indices[at - 1], row[x]) <= allowed) {
                indices[at] = indices[at - 1];
            } else {
                indices[at] = nearest;
            }
        }
    }
}
