/* Tone mapping and fog, for a strip's colours and light. */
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

INLINE vvec3_t lit_colour(const surface_sample_t *sample, sc_vec3 toward_sun, bool flat) {
    const vvec3_t colour = {tonemap(sample->colour.x, sample->light.x, flat),
                            tonemap(sample->colour.y, sample->light.y, flat),
                            tonemap(sample->colour.z, sample->light.z, flat)};
    if (!v_any(sample->gloss > 0)) {
        return colour;
    }
    const vvec3_t halfway = v_normalize3(v_sub3(v_splat3(toward_sun), v_normalize3(sample->sight)));
    const vfloat_t inside =
        (v_dot3(v_normalize3(sample->bumped), halfway) - HIGHLIGHT_COSINE) * (1 / HIGHLIGHT_EDGE);
    return v_lerp3(colour, v_splat3(vec3(255, 255, 255)), v_smoothstep(inside) * sample->gloss);
}

/* Fog hides outlines as it hides colour. */
INLINE void add_fog(const raster_fog_t *fog, vfloat_t measure, bool flat, vvec3_t *colour,
                    vfloat_t *outline) {
    const vfloat_t fraction = (measure - fog->clear) * (1 / (fog->full - fog->clear));
    if (fog->full != fog->clear && v_any(fraction > 0)) {
        const vfloat_t thickness = flat ? in_steps(v_smoothstep(fraction)) : v_smoothstep(fraction);
        *colour = v_lerp3(*colour, v_splat_colour(fog->colour), thickness);
        *outline *= 1 - thickness;
    }
}

static void tonemap_strip(const render_pass_t *pass, fragment_strip_t *strip) {
    const raster_fog_t height_fog = pass->scene->height_fog;
    const raster_fog_t distance_fog = pass->scene->distance_fog;
    const bool flat = pass->scene->flat;
    const sc_vec3 toward_sun = pass->global_lights.toward_sun;
    for (int32_t i = 0; i < strip->count; i++) {
        const surface_sample_t *sample = &strip->surfaces[i];
        const fragments_t *from = &strip->sources[i];
        vvec3_t colour =
            v_select3(sample->lit, lit_colour(sample, toward_sun, flat), sample->colour);
        vfloat_t outline =
            v_and(sample->lit & ((from->packed_normal & NORMAL_NO_OUTLINE) == 0), sample->outline);
        add_fog(&height_fog, sample->point.y, flat, &colour, &outline);
        add_fog(&distance_fog, sample->distance, flat, &colour, &outline);
        strip->colours[i] =
            v_select_uint(is_solid(from), pack_with_top(colour, outline), from->albedo & 0xffffffU);
    }
}

#endif
