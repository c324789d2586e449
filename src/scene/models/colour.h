/* Colours mixed and varied. */
#ifndef SCENE_MODELS_COLOUR_H
#define SCENE_MODELS_COLOUR_H

#include "base/scalar.h"
#include "raster/image.h"

static inline uint8_t tint_byte(float value) {
    return (uint8_t)(clampf(value, 0, 255) + 0.5f);
}

/* 0xRRGGBB with an opacity from 0 to 1. */
static inline rgba tint(uint32_t hex, float opacity) {
    rgba colour = rgb(hex);
    colour.a = tint_byte(opacity * 255);
    return colour;
}

static inline rgba tint_fade(rgba colour, float factor) {
    colour.a = tint_byte(colour.a * factor);
    return colour;
}

static inline rgba tint_brighten(rgba colour, float factor) {
    return (rgba){tint_byte(colour.r * factor), tint_byte(colour.g * factor),
                  tint_byte(colour.b * factor), colour.a};
}

static inline rgba tint_mix(rgba from, rgba to, float share) {
    return (rgba){tint_byte(lerpf(from.r, to.r, share)), tint_byte(lerpf(from.g, to.g, share)),
                  tint_byte(lerpf(from.b, to.b, share)), tint_byte(lerpf(from.a, to.a, share))};
}

#endif
