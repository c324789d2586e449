/* Turns a strip's colours and light into what the lens sees, through the fog. */
#ifndef RASTER_KERNEL_TONEMAP_H
#define RASTER_KERNEL_TONEMAP_H

#include "raster/kernel/surface.h"

static const float SHOULDER = 191; /* brighter colours than this bend over to reach white later */
static const float FLAT_STEPS = 7; /* of light, and of fog */
static const float HIGHLIGHT_COSINE = 0.93f;
static const float HIGHLIGHT_EDGE = 0.03f;

INLINE floats in_steps(floats amount) {
    return to_floats(floor_to_ints(amount * FLAT_STEPS + 0.5f)) * (1 / FLAT_STEPS);
}

INLINE floats expose(floats colour, floats light, bool flat) {
    const floats gain = root(greater(light, splat(0)));
    const floats linear = lesser(colour * (flat ? in_steps(gain) : gain), splat(510 - SHOULDER));
    const floats excess = greater(linear - SHOULDER, splat(0));
    return linear - excess * excess * (0.25f / (255 - SHOULDER));
}

INLINE triples lit_colour(const surface *at, sc_vec3 toward_key, bool flat) {
    const triples colour = {expose(at->colour.x, at->light.x, flat),
                            expose(at->colour.y, at->light.y, flat),
                            expose(at->colour.z, at->light.z, flat)};
    if (!any(at->gloss > 0)) {
        return colour;
    }
    const triples halfway = unit(minus(spread(toward_key), unit(at->sight)));
    const floats inside =
        (dot(unit(at->bumped), halfway) - HIGHLIGHT_COSINE) * (1 / HIGHLIGHT_EDGE);
    return blend(colour, spread(vec3(255, 255, 255)), ease(inside) * at->gloss);
}

/* Fog hides ink as it hides colour. */
INLINE void add_fog(const raster_fog *fog, floats measure, bool flat, triples *colour,
                    floats *ink) {
    const floats fraction = (measure - fog->clear) * (1 / (fog->full - fog->clear));
    if (fog->full != fog->clear && any(fraction > 0)) {
        const floats thickness = flat ? in_steps(ease(fraction)) : ease(fraction);
        *colour = blend(*colour, spread_colour(fog->colour), thickness);
        *ink *= 1 - thickness;
    }
}

static void expose_strip(const pass *job, strip *span) {
    const raster_fog height_fog = job->frame->height_fog;
    const raster_fog distance_fog = job->frame->distance_fog;
    const bool flat = job->frame->flat;
    for (int32_t i = 0; i < span->count; i++) {
        surface *at = &span->surfaces[i];
        at->colour = pick_triples(at->lit, lit_colour(at, job->wide.toward_key, flat), at->colour);
    }
    for (int32_t i = 0; i < span->count; i++) {
        const surface *at = &span->surfaces[i];
        const fragments *from = &span->sources[i];
        triples colour = at->colour;
        floats ink = only(at->lit & ((from->facing & FACING_INKLESS) == 0), splat(255));
        add_fog(&height_fog, at->point.y, flat, &colour, &ink);
        add_fog(&distance_fog, at->distance, flat, &colour, &ink);
        span->colours[i] = pick_words(is_solid(from), pack_colour(colour) | to_byte(ink) << 24,
                                      from->paint & 0xffffffU);
    }
}

#endif
