/* The outline pass. Depth is linear across a plane, however many triangles make it up, so it bends
 * from one pixel to the next only at a crease or a silhouette. It bends toward the camera in a
 * hollow and just outside a silhouette. Most of an outline goes there, so small shapes keep their
 * colour. */
#ifndef RASTER_KERNEL_OUTLINE_H
#define RASTER_KERNEL_OUTLINE_H

#include "raster/kernel/tile.h"

/* Changes of slope at which an outline starts and is full: about 30 and 45 degrees, seen square
 * on. */
static const float MIN_BEND = 0.55f;
static const float FULL_BEND = 1;

/* the mesh's share on a ridge; other triangles take none */
static const float RIDGE_OUTLINE = 0.4f;

/* A change of slope at a sample, as a fraction. */
typedef struct depth_bend {
    vfloat_t change, scale;
} depth_bend_t;

/* `diagonal` is the step in depth from pixel to pixel on a slope of 45 degrees. */
INLINE depth_bend_t bend_at(const float *sample, int32_t stride, vfloat_t diagonal) {
    const vfloat_t before = v_load(sample) - v_load(sample - stride);
    const vfloat_t after = v_load(sample + stride) - v_load(sample);
    return (depth_bend_t){after - before, diagonal + v_min(v_abs(before), v_abs(after))};
}

INLINE vmask_t is_sharp(depth_bend_t here) {
    return v_abs(here.change) > here.scale * MIN_BEND;
}

INLINE vfloat_t outline_for(depth_bend_t here, const uint32_t *packed_normal, int32_t stride) {
    const vuint_t neighbours =
        v_load_uint(packed_normal - stride) | v_load_uint(packed_normal + stride);
    const vfloat_t on_ridge =
        v_and((v_load_uint(packed_normal) & NORMAL_DYNAMIC) == 0, v_splat(RIDGE_OUTLINE));
    const vfloat_t sharpness = v_abs(here.change) / here.scale - MIN_BEND;
    return v_and(is_sharp(here) & ((neighbours & NORMAL_NO_OUTLINE) == 0),
                 v_saturate(sharpness * (1 / (FULL_BEND - MIN_BEND))) *
                     v_select(here.change > 0, v_splat(1), on_ridge));
}

INLINE void outline_sample(tile_t *tile, int32_t at, rgba_t colour) {
    const viewport_t *viewport = &tile->pass->viewport;
    const float *sample = &tile->depth[at];
    const vfloat_t diagonal =
        (viewport->camera.orthographic ? v_splat(1) : v_load(sample)) * (1 / viewport->zoom);
    const int32_t row_stride = sample_at(0, 1, 0);
    const depth_bend_t across = bend_at(sample, 1, diagonal);
    const depth_bend_t down = bend_at(sample, row_stride, diagonal);
    if (!v_any(is_sharp(across) | is_sharp(down))) {
        return;
    }
    const vuint_t albedo = v_load_uint(&tile->albedo[at]);
    const vfloat_t amount = v_max(outline_for(across, &tile->packed_normal[at], 1),
                                  outline_for(down, &tile->packed_normal[at], row_stride)) *
                            byte_of(albedo, 3) * ((float)colour.a / (255 * 255));
    v_store_uint(&tile->albedo[at],
                 blend_packed(albedo, v_splat_uint(pack_albedo(colour, 0)), amount));
}

static void outline_pass(tile_t *tile) {
    const rgba_t colour = tile->pass->scene->outline;
    for (int32_t row = 1; row <= tile->height && colour.a > 0; row++) {
        for (int32_t column = 0; column <= tile->width; column += LANES) {
            UNROLLED
            for (int32_t s = 0; s < SAMPLES; s++) {
                outline_sample(tile, sample_at(column, row, s), colour);
            }
        }
    }
}

#endif
