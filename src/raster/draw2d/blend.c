/* One colour over a row of pixels, four at a time where they are opaque. */
#include "raster/draw2d/blend.h"

#include <string.h>

enum {
    GROUP = 4
};

typedef uint32_t pixel_words_t __attribute__((vector_size(GROUP * sizeof(rgba_t))));
typedef uint16_t pixel_halves_t __attribute__((vector_size(GROUP * sizeof(rgba_t))));

static pixel_words_t splat_colour(rgba_t colour) {
    uint32_t word = 0;
    memcpy(&word, &colour, sizeof word);
    return (pixel_words_t){word, word, word, word};
}

/* byte_mix on every other byte, with `laid` holding the colour's part of the sum. */
static pixel_halves_t mix(pixel_halves_t under, uint16_t kept, pixel_halves_t laid) {
    const pixel_halves_t sum = under * kept + laid;
    return (sum + (sum >> 8)) >> 8;
}

static bool all_opaque(const rgba_t *pixels) {
    return (pixels[0].a & pixels[1].a & pixels[2].a & pixels[3].a) == 255;
}

void blend_span(rgba_t *pixels, int32_t count, rgba_t colour) {
    const pixel_halves_t solid =
        (pixel_halves_t)splat_colour((rgba_t){colour.r, colour.g, colour.b, 255});
    const uint16_t fraction = colour.a;
    const uint16_t kept = (uint16_t)(255 - fraction);
    const pixel_halves_t even = (solid & 255) * fraction + 128;
    const pixel_halves_t odd = (solid >> 8) * fraction + 128;

    int32_t x = 0;
    for (; x + GROUP <= count && kept == 0; x += GROUP) {
        memcpy(pixels + x, &solid, sizeof solid);
    }
    for (; x + GROUP <= count && all_opaque(pixels + x); x += GROUP) {
        pixel_halves_t group;
        memcpy(&group, pixels + x, sizeof group);
        group = mix(group & 255, kept, even) | mix(group >> 8, kept, odd) << 8;
        memcpy(pixels + x, &group, sizeof group);
    }
    for (; x < count; x++) {
        blend_pixel(pixels + x, colour, 255);
    }
}
