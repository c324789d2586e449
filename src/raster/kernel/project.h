/* Takes a cluster's triangles to the screen, and drops those that cannot show. */
#ifndef RASTER_KERNEL_PROJECT_H
#define RASTER_KERNEL_PROJECT_H

#include "raster/kernel/simd_vec3.h"
#include "raster/pipeline/pass.h"

/* The planes that a corner may be outside of. */
enum {
    OFF_LEFT = 1,
    OFF_RIGHT = 2,
    OFF_TOP = 4,
    OFF_BOTTOM = 8,
    OFF_NEAR = 16,
    OFF_CEILING = 32,
    OFF_GUARD = 64, /* on any side, so three such corners may still span the picture */
    NEEDS_CLIPPING = OFF_NEAR | OFF_CEILING | OFF_GUARD
};

typedef struct projected_corner {
    vint_t x, y; /* in subpixels */
    vfloat_t depth;
    vint_t outside;
} projected_corner_t;

INLINE vvec3_t to_local(const viewport_t *viewport, vvec3_t point) {
    const vvec3_t offset = v_sub3(point, v_splat3(viewport->camera.eye));
    return (vvec3_t){v_dot3(offset, v_splat3(viewport->camera.right)) * viewport->zoom,
                     v_dot3(offset, v_splat3(viewport->camera.up)) * -viewport->zoom,
                     v_dot3(offset, v_splat3(viewport->camera.forward))};
}

INLINE vfloat_t flip_depth(const viewport_t *viewport, vfloat_t depth) {
    return viewport->camera.orthographic ? -depth : 1 / depth;
}

INLINE projected_corner_t project_corner(const viewport_t *viewport, vvec3_t point, float ceiling) {
    const vvec3_t local = to_local(viewport, point);
    const vfloat_t spread_out = viewport->camera.orthographic ? v_splat(1) : local.z;
    const vfloat_t side = spread_out * (viewport->centre_x + VIEWPORT_MARGIN);
    const vfloat_t top = spread_out * (viewport->centre_y + VIEWPORT_MARGIN);
    const vmask_t guarded =
        v_max(v_abs(local.x), v_abs(local.y)) < spread_out * (float)(GUARD_PIXELS - 1);

    projected_corner_t corner;
    corner.outside = ((local.x < -side) & OFF_LEFT) | ((local.x > side) & OFF_RIGHT) |
                     ((local.y < -top) & OFF_TOP) | ((local.y > top) & OFF_BOTTOM) |
                     ((local.z < viewport->camera.near) & OFF_NEAR) |
                     ((point.y > ceiling) & OFF_CEILING) | (~guarded & OFF_GUARD);
    corner.depth = flip_depth(viewport, local.z);
    const vfloat_t shrink = viewport->camera.orthographic ? v_splat(1) : corner.depth;
    corner.x = v_floor_to_int((local.x * shrink + viewport->centre_x) * (float)SUBPIXELS + 0.5f);
    corner.y = v_floor_to_int((local.y * shrink + viewport->centre_y) * (float)SUBPIXELS + 0.5f);
    return corner;
}

/* Rounding may hide that a sliver faces away, but never makes one seem to. */
INLINE vmask_t faces_away(const projected_corner_t at[3]) {
    return v_to_float(at[1].x - at[0].x) * v_to_float(at[2].y - at[0].y) >
           v_to_float(at[2].x - at[0].x) * v_to_float(at[1].y - at[0].y);
}

static void project(const render_pass_t *pass, const draw_source_t *from, batch_t *batch) {
    const cluster_t *cluster = from->cluster;
    const uint64_t drawn = pass->depths != NULL ? cluster->casting : cluster->present;
    const float ceiling = pass_slices(pass, from) ? pass->scene->cutaway.ceiling : INFINITY;
    for (uint32_t first = 0; first < CLUSTER_SIZE; first += LANES) {
        projected_corner_t at[3];
        for (int32_t i = 0; i < 3; i++) {
            const vvec3_t point = {v_load(&cluster->corners[i][0][first]),
                                   v_load(&cluster->corners[i][1][first]),
                                   v_load(&cluster->corners[i][2][first])};
            at[i] = project_corner(&pass->viewport, point, ceiling);
        }
        const uint32_t in_view =
            v_movemask((at[0].outside & at[1].outside & at[2].outside & ~OFF_GUARD) == 0);
        const uint32_t cut =
            v_movemask(((at[0].outside | at[1].outside | at[2].outside) & NEEDS_CLIPPING) != 0);
        const uint64_t shown =
            cut | ~v_movemask(faces_away(at)) | pass_two_sided(pass, cluster) >> first;

        for (uint64_t left = drawn >> first & in_view & shown; left != 0; left &= left - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctzll(left);
            if (cut >> lane & 1) {
                batch_add_clipped(batch, pass, from, first + lane);
                continue;
            }
            const screen_corner_t corners[3] = {{at[0].x[lane], at[0].y[lane], at[0].depth[lane]},
                                                {at[1].x[lane], at[1].y[lane], at[1].depth[lane]},
                                                {at[2].x[lane], at[2].y[lane], at[2].depth[lane]}};
            batch_add(batch, pass, from, first + lane, corners);
        }
    }
}

#endif
