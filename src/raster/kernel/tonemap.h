/* Turns a strip's colours and light into what the lens sees, through the fog. */
#ifndef RASTER_KERNEL_TONEMAP_H
#define RASTER_KERNEL_TONEMAP_H

#include "raster/kernel/surface.h"

static const float SHOULDER = 191; /* brighter colours than this bend over to reach white later */
static const float FLAT_STEPS = 7; /* of light, and of fog */
static const float HIGHLIGHT_COSINE = 0.93f;
static const float HIGHLIGHT_EDGE = 0.03f;

INLINE vfloat_t in_steps(vfloat_t amount) {
    return v_to_float(v_floor_to_int(amount * FLAT_STEPS + 0.5f)) * (1 / FLAT_STEPS);
}

INLINE vfloat_t tonemap(vfloat_t colour, vfloat_t light, bool flat) {
    const vfloat_t gain = v_sqrt(v_max(light, v_splat(0)));
    const vfloat_t linear = v_min(colour * (flat ? in_steps(gain) : gain), v_splat(510 - SHOULDER));
    const vfloat_t excess = v_max(linear - SHOULDER, v_splat(0));
    return linear - excess * excess * (0.25f / (255 - SHOULDER));
}

INLINE vvec3_t lit_colour(const surface_sample_t *at, sc_vec3 toward_key, bool flat) {
    const vvec3_t colour = {tonemap(at->colour.x, at->light.x, flat),
                            tonemap(at->colour.y, at->light.y, flat),
                            tonemap(at->colour.z, at->light.z, flat)};
    if (!v_any(at->gloss > 0)) {
        return colour;
    }
    const vvec3_t halfway = v_normalize3(v_sub3(v_splat3(toward_key), v_normalize3(at->sight)));
    const vfloat_t inside =
        (v_dot3(v_normalize3(at->bumped), halfway) - HIGHLIGHT_COSINE) * (1 / HIGHLIGHT_EDGE);
    return v_lerp3(colour, v_splat3(vec3(255, 255, 255)), v_smoothstep(inside) * at->gloss);
}

/* Fog hides ink as it hides colour. */
INLINE void add_fog(const raster_fog_t *fog, vfloat_t measure, bool flat, vvec3_t *colour,
                    vfloat_t *ink) {
    const vfloat_t fraction = (measure - fog->clear) * (1 / (fog->full - fog->clear));
    if (fog->full != fog->clear && v_any(fraction > 0)) {
        const vfloat_t thickness = flat ? in_steps(v_smoothstep(fraction)) : v_smoothstep(fraction);
        *colour = v_lerp3(*colour, v_splat_colour(fog->colour), thickness);
        *ink *= 1 - thickness;
    }
}

static void tonemap_strip(const render_pass_t *job, fragment_strip_t *span) {
    const raster_fog_t height_fog = job->frame->height_fog;
    const raster_fog_t distance_fog = job->frame->distance_fog;
    const bool flat = job->frame->flat;
    for (int32_t i = 0; i < span->count; i++) {
        surface_sample_t *at = &span->surfaces[i];
        at->colour = v_select3(at->lit, lit_colour(at, job->wide.toward_key, flat), at->colour);
    }
    for (int32_t i = 0; i < span->count; i++) {
        const surface_sample_t *at = &span->surfaces[i];
        const fragments_t *from = &span->sources[i];
        vvec3_t colour = at->colour;
        vfloat_t ink = v_and(at->lit & ((from->facing & NORMAL_NO_OUTLINE) == 0), v_splat(255));
        add_fog(&height_fog, at->point.y, flat, &colour, &ink);
        add_fog(&distance_fog, at->distance, flat, &colour, &ink);
        span->colours[i] = v_select_uint(is_solid(from), pack_colour(colour) | v_to_byte(ink) << 24,
                                         from->paint & 0xffffffU);
    }
}

#endif
