/* Turns a strip's colours and light into what the lens sees, through the fog. */
#ifndef RASTER_KERNEL_TONEMAP_H
#define RASTER_KERNEL_TONEMAP_H

#include "raster/kernel/surface.h"

static const float SHOULDER = 191; /* brighter colours than this bend over to reach white later */
static const float FLAT_STEPS = 7; /* of light, and of fog */
static const float HIGHLIGHT_COSINE = 0.93f;
static const float HIGHLIGHT_EDGE = 0.03f;

INLINE vfloat_t in_steps(vfloat_t amount) {
    return to_floats(floor_to_ints(amount * FLAT_STEPS + 0.5f)) * (1 / FLAT_STEPS);
}

INLINE vfloat_t expose(vfloat_t colour, vfloat_t light, bool flat) {
    const vfloat_t gain = root(greater(light, splat(0)));
    const vfloat_t linear = lesser(colour * (flat ? in_steps(gain) : gain), splat(510 - SHOULDER));
    const vfloat_t excess = greater(linear - SHOULDER, splat(0));
    return linear - excess * excess * (0.25f / (255 - SHOULDER));
}

INLINE vvec3_t lit_colour(const surface_sample_t *at, sc_vec3 toward_key, bool flat) {
    const vvec3_t colour = {expose(at->colour.x, at->light.x, flat),
                            expose(at->colour.y, at->light.y, flat),
                            expose(at->colour.z, at->light.z, flat)};
    if (!any(at->gloss > 0)) {
        return colour;
    }
    const vvec3_t halfway = unit(minus(spread(toward_key), unit(at->sight)));
    const vfloat_t inside =
        (dot(unit(at->bumped), halfway) - HIGHLIGHT_COSINE) * (1 / HIGHLIGHT_EDGE);
    return blend(colour, spread(vec3(255, 255, 255)), ease(inside) * at->gloss);
}

/* Fog hides ink as it hides colour. */
INLINE void add_fog(const raster_fog_t *fog, vfloat_t measure, bool flat, vvec3_t *colour,
                    vfloat_t *ink) {
    const vfloat_t fraction = (measure - fog->clear) * (1 / (fog->full - fog->clear));
    if (fog->full != fog->clear && any(fraction > 0)) {
        const vfloat_t thickness = flat ? in_steps(ease(fraction)) : ease(fraction);
        *colour = blend(*colour, spread_colour(fog->colour), thickness);
        *ink *= 1 - thickness;
    }
}

static void expose_strip(const render_pass_t *job, fragment_strip_t *span) {
    const raster_fog_t height_fog = job->frame->height_fog;
    const raster_fog_t distance_fog = job->frame->distance_fog;
    const bool flat = job->frame->flat;
    for (int32_t i = 0; i < span->count; i++) {
        surface_sample_t *at = &span->surfaces[i];
        at->colour = pick_triples(at->lit, lit_colour(at, job->wide.toward_key, flat), at->colour);
    }
    for (int32_t i = 0; i < span->count; i++) {
        const surface_sample_t *at = &span->surfaces[i];
        const fragments_t *from = &span->sources[i];
        vvec3_t colour = at->colour;
        vfloat_t ink = only(at->lit & ((from->facing & FACING_INKLESS) == 0), splat(255));
        add_fog(&height_fog, at->point.y, flat, &colour, &ink);
        add_fog(&distance_fog, at->distance, flat, &colour, &ink);
        span->colours[i] = pick_words(is_solid(from), pack_colour(colour) | to_byte(ink) << 24,
                                      from->paint & 0xffffffU);
    }
}

#endif
