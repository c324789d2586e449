/* What is known of a strip of fragments before they are lit: position, colour and normal.
 *
 * Each step of shading runs over a whole strip before the next begins. One vector alone is a long
 * chain of roots and reads, and a short loop lets the processor work on several chains at once. */
#ifndef RASTER_KERNEL_SURFACE_H
#define RASTER_KERNEL_SURFACE_H

#include "raster/kernel/project.h"

enum {
    STRIP_COLUMNS = 16,
    STRIP_ROWS =
        LANES == 16 ? 16 : 8, /* so that even the widest vectors make a loop worth starting */
    STRIP_SIZE = STRIP_COLUMNS * STRIP_ROWS,
    STRIP_VECTORS = STRIP_SIZE / LANES
};

/* A fragment is the samples of one pixel that show one surface. */
typedef struct fragments {
    vfloat_t x, y, depth; /* at the middle of those samples */
    vuint_t albedo, packed_normal;
} fragments_t;

typedef struct surface_sample {
    vvec3_t point;
    vvec3_t sight;     /* the way from the camera to the point, 1 long along the camera's axis */
    vfloat_t distance; /* along that axis */
    vvec3_t normal;
    vvec3_t bumped; /* the normal, as the pattern tilts it */
    vvec3_t colour;
    vvec3_t light;
    vfloat_t emission; /* the light that the surface gives off */
    vfloat_t gloss, outline;
    vmask_t lit, dynamic;
} surface_sample_t;

typedef struct fragment_strip {
    fragments_t sources[STRIP_VECTORS];
    surface_sample_t surfaces[STRIP_VECTORS];
    vuint_t colours[STRIP_VECTORS]; /* packed, with each one's outline strength in the top byte */
    int32_t count;                  /* of vectors */
    sc_aabb extent;                 /* round all that is lit */
    sc_vec3 middle;                 /* of a sphere round that */
    float radius;
    bool is_in_blocks; /* each vector is a block of pixels, and not fragments from anywhere */
    bool has_bumps;
} fragment_strip_t;

INLINE vmask_t is_solid(const fragments_t *from) {
    return from->albedo >> 24 != (uint32_t)BACKDROP_MATERIAL;
}

INLINE vfloat_t normal_part(vuint_t packed_normal, int32_t index) {
    return v_to_float((vint_t)(packed_normal << (24 - 8 * index)) >> 24) * (1.0f / NORMAL_STEPS);
}

INLINE void locate(const viewport_t *viewport, const fragments_t *from, surface_sample_t *sample) {
    const camera_t *camera = &viewport->camera;
    const float pixel = 1 / viewport->zoom;
    const vvec3_t aside =
        v_mul_add3(v_scale3(v_splat3(camera->right), (from->x - viewport->centre_x) * pixel),
                   v_splat3(camera->up), (viewport->centre_y - from->y) * pixel);
    const vvec3_t sight =
        camera->orthographic ? v_splat3(camera->forward) : v_add3(v_splat3(camera->forward), aside);
    const vvec3_t start =
        camera->orthographic ? v_add3(v_splat3(camera->eye), aside) : v_splat3(camera->eye);
    const vfloat_t distance = flip_depth(viewport, from->depth);
    const vvec3_t normal = {normal_part(from->packed_normal, 0),
                            normal_part(from->packed_normal, 1),
                            normal_part(from->packed_normal, 2)};
    sample->point = v_mul_add3(start, sight, distance);
    sample->sight = sight;
    sample->distance = distance;
    sample->normal = normal;
    sample->bumped = normal;
    sample->colour = unpack_colour(from->albedo);
    sample->emission = v_and((from->packed_normal & NORMAL_GLOWS) != 0,
                             v_to_float((vint_t)(from->packed_normal >> 24) & NORMAL_SPARE) *
                                 (1.0f / NORMAL_SPARE));
    sample->gloss = v_splat(0);
    sample->outline = v_splat(255);
    sample->lit = is_solid(from);
    sample->dynamic = (vint_t)from->packed_normal < 0;
}

/* False if nothing in it needs light: it is backdrop, or is lost in the fog. */
static bool locate_strip(const render_pass_t *pass, fragment_strip_t *strip) {
    const viewport_t viewport =
        pass->viewport; /* a copy, which the compiler knows to be constant */
    const raster_fog_t *fog = &pass->scene->height_fog;
    const float fogged_below = fog->full < fog->clear ? fog->full : -INFINITY;
    vvec3_t low = v_splat3(EMPTY_BOUNDS.low);
    vvec3_t high = v_splat3(EMPTY_BOUNDS.high);
    for (int32_t i = 0; i < strip->count; i++) {
        surface_sample_t *sample = &strip->surfaces[i];
        locate(&viewport, &strip->sources[i], sample);
        sample->lit &= sample->point.y > fogged_below;
        /* An unlit lane is made NaN, which `v_min` and `v_max` pass over. */
        const vvec3_t point = {v_or_nan(sample->lit, sample->point.x),
                               v_or_nan(sample->lit, sample->point.y),
                               v_or_nan(sample->lit, sample->point.z)};
        low = (vvec3_t){v_min(point.x, low.x), v_min(point.y, low.y), v_min(point.z, low.z)};
        high = (vvec3_t){v_max(point.x, high.x), v_max(point.y, high.y), v_max(point.z, high.z)};
    }
    strip->extent = (sc_aabb){{v_min_lane(low.x), v_min_lane(low.y), v_min_lane(low.z)},
                              {-v_min_lane(-high.x), -v_min_lane(-high.y), -v_min_lane(-high.z)}};
    strip->middle = vec_lerp(strip->extent.low, strip->extent.high, 0.5f);
    strip->radius = vec_distance(strip->middle, strip->extent.high);
    strip->has_bumps = false;
    return strip->extent.low.x <= strip->extent.high.x;
}

#endif
