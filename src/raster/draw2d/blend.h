/* Mixing colours, and laying one over another. It is all in integers, so it is exact everywhere. */
#ifndef RASTER_DRAW2D_BLEND_H
#define RASTER_DRAW2D_BLEND_H

#include "base/scalar.h"
#include "raster/image.h"

/* a * b / 255, rounded. */
static inline uint32_t byte_product(uint32_t a, uint32_t b) {
    const uint32_t product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

static inline uint8_t byte_mix(uint32_t from, uint32_t to, uint32_t fraction) {
    const uint32_t sum = from * (255 - fraction) + to * fraction + 128;
    return (uint8_t)((sum + (sum >> 8)) >> 8);
}

static inline uint32_t to_byte(float fraction) {
    return (uint32_t)(clampf(fraction, 0, 1) * 255 + 0.5f);
}

static inline rgba_t rgba_faded(rgba_t colour, float opacity) {
    colour.a = (uint8_t)byte_product(colour.a, to_byte(opacity));
    return colour;
}

static inline rgba_t rgba_mix(rgba_t from, rgba_t to, float fraction) {
    const uint32_t weight = to_byte(fraction);
    return (rgba_t){byte_mix(from.r, to.r, weight), byte_mix(from.g, to.g, weight),
                    byte_mix(from.b, to.b, weight), byte_mix(from.a, to.a, weight)};
}

/* `cover`, 0 to 255, is how much of the pixel the colour reaches. */
static inline void blend_pixel(rgba_t *pixel, rgba_t colour, uint32_t cover) {
    const uint32_t laid = byte_product(colour.a, cover);
    if (laid == 0) {
        return;
    }
    const uint32_t alpha = laid + byte_product(pixel->a, 255 - laid);
    const uint32_t fraction = alpha == 255 ? laid : (laid * 255 + alpha / 2) / alpha;
    *pixel =
        (rgba_t){byte_mix(pixel->r, colour.r, fraction), byte_mix(pixel->g, colour.g, fraction),
                 byte_mix(pixel->b, colour.b, fraction), (uint8_t)alpha};
}

/* The same as blend_pixel with full cover on each, but faster. */
void blend_span(rgba_t *pixels, int32_t count, rgba_t colour);

#endif
