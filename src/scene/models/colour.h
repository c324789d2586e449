/* Colours mixed and varied. */
#ifndef SCENE_MODELS_COLOUR_H
#define SCENE_MODELS_COLOUR_H

#include "base/scalar.h"
#include "raster/image.h"

static inline uint8_t colour_byte(float value) {
    return (uint8_t)(clampf(value, 0, 255) + 0.5f);
}

/* 0xRRGGBB with an opacity from 0 to 1. */
static inline rgba_t colour_with_alpha(uint32_t hex, float opacity) {
    rgba_t colour = rgb(hex);
    colour.a = colour_byte(opacity * 255);
    return colour;
}

static inline rgba_t colour_fade(rgba_t colour, float factor) {
    colour.a = colour_byte(colour.a * factor);
    return colour;
}

static inline rgba_t colour_brighten(rgba_t colour, float factor) {
    return (rgba_t){colour_byte(colour.r * factor), colour_byte(colour.g * factor),
                    colour_byte(colour.b * factor), colour.a};
}

static inline rgba_t colour_mix(rgba_t from, rgba_t to, float fraction) {
    return (rgba_t){
        colour_byte(lerpf(from.r, to.r, fraction)), colour_byte(lerpf(from.g, to.g, fraction)),
        colour_byte(lerpf(from.b, to.b, fraction)), colour_byte(lerpf(from.a, to.a, fraction))};
}

#endif
