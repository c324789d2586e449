/* Cuts the few triangles that cross the near plane, the guard band or the ceiling. */
#include "raster/pipeline/pass.h"

enum {
    MAX_PLANES = 6,
    /* Rounding can leave a sliver not quite convex, and then a plane may add more than one. */
    MAX_CORNERS = 32
};

/* In the viewport's local axes. Doubles keep a long edge straight where it passes the camera. */
typedef struct clip_point {
    double x, y, z, height;
} clip_point_t;

/* Points are kept where their product with `normal`, plus `offset`, is not negative. */
typedef struct clip_plane {
    clip_point_t normal;
    double offset;
} clip_plane_t;

typedef struct clip_polygon {
    clip_point_t corners[MAX_CORNERS];
    int32_t count;
} clip_polygon_t;

static double clearance(const clip_plane_t *plane, clip_point_t point) {
    return plane->normal.x * point.x + plane->normal.y * point.y + plane->normal.z * point.z +
           plane->normal.height * point.height + plane->offset;
}

/* Always from the inner end, so that two triangles cut their shared edge at the same point. */
static clip_point_t crossing(const clip_plane_t *plane, clip_point_t inner, clip_point_t outer) {
    const double t = clearance(plane, inner) / (clearance(plane, inner) - clearance(plane, outer));
    return (clip_point_t){inner.x + (outer.x - inner.x) * t, inner.y + (outer.y - inner.y) * t,
                          inner.z + (outer.z - inner.z) * t,
                          inner.height + (outer.height - inner.height) * t};
}

static void cut(const clip_polygon_t *whole, const clip_plane_t *plane, clip_polygon_t *kept) {
    kept->count = 0;
    for (int32_t i = 0; i < whole->count && kept->count + 2 <= MAX_CORNERS; i++) {
        const clip_point_t here = whole->corners[i];
        const clip_point_t next = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        const bool inside = clearance(plane, here) >= 0;
        if (inside) {
            kept->corners[kept->count++] = here;
        }
        if (inside != (clearance(plane, next) >= 0)) {
            kept->corners[kept->count++] =
                inside ? crossing(plane, here, next) : crossing(plane, next, here);
        }
    }
}

static int32_t snap(float from_centre, float centre) {
    const float pixels = clampf(from_centre, -GUARD_PIXELS, GUARD_PIXELS) + centre;
    return (int32_t)floorf(pixels * SUBPIXELS + 0.5f);
}

/* The same arithmetic as the kernel's, so that a corner shared with an uncut triangle agrees. */
static screen_corner_t to_screen(const viewport_t *viewport, clip_point_t point) {
    const float depth = viewport_flip_depth(viewport, maxf((float)point.z, viewport->camera.near));
    const float shrink = viewport->camera.orthographic ? 1 : depth;
    return (screen_corner_t){snap((float)point.x * shrink, viewport->centre_x),
                             snap((float)point.y * shrink, viewport->centre_y), depth};
}

void batch_add_clipped(batch_t *batch, const render_pass_t *pass, const draw_source_t *from,
                       uint32_t slot) {
    const viewport_t *viewport = &pass->viewport;
    const double fixed = viewport->camera.orthographic ? GUARD_PIXELS : 0;
    const double growing = GUARD_PIXELS - fixed;
    const clip_plane_t planes[MAX_PLANES] = {
        {{.z = 1}, -(double)viewport->camera.near},
        {{.x = 1, .z = growing}, fixed},
        {{.x = -1, .z = growing}, fixed},
        {{.y = 1, .z = growing}, fixed},
        {{.y = -1, .z = growing}, fixed},
        {{.height = -1}, (double)pass->scene->cutaway.ceiling},
    };
    const int32_t plane_count = pass_slices(pass, from) ? MAX_PLANES : MAX_PLANES - 1;

    clip_polygon_t shapes[2];
    shapes[0].count = 3;
    for (int32_t i = 0; i < 3; i++) {
        const sc_vec3 corner = cluster_corner(from->cluster, slot, i);
        const sc_vec3 local = viewport_local(viewport, corner);
        shapes[0].corners[i] =
            (clip_point_t){(double)local.x, (double)local.y, (double)local.z, (double)corner.y};
    }
    for (int32_t i = 0; i < plane_count; i++) {
        cut(&shapes[i % 2], &planes[i], &shapes[1 - i % 2]);
    }
    const clip_polygon_t *left = &shapes[plane_count % 2];
    for (int32_t i = 2; i < left->count; i++) {
        const screen_corner_t fan[3] = {to_screen(viewport, left->corners[0]),
                                        to_screen(viewport, left->corners[i - 1]),
                                        to_screen(viewport, left->corners[i])};
        batch_add(batch, pass, from, slot, fan);
    }
}
