/* How much of a light reaches a strip, past the mesh and past the capsules. */
#ifndef RASTER_KERNEL_SHADOW_H
#define RASTER_KERNEL_SHADOW_H

#include "raster/kernel/surface.h"

/* A point is lifted off its surface by the filter's reach, so that it never shades itself. */
static const float LIFT_TEXELS = 2.1f;
static const float DEPTH_SLACK = 2; /* in a map's own steps */

/* One light, on its way to one vector of fragments. */
typedef struct light_ray {
    surface_sample_t *sample;
    vfloat_t amount;       /* before shadows */
    vfloat_t unshaded;     /* the part of that which they leave */
    vfloat_t across, down; /* in the light's map, in texels */
    vint_t texel, depth;
} light_ray_t;

/* One light's rays to a strip. */
typedef struct light_rays {
    light_ray_t rays[STRIP_VECTORS];
    uint32_t active; /* a bit for each that brings any light */
} light_rays_t;

/* ---- The mesh ------------------------------------------------------------------------------- */

/* `fraction` is how far the point is toward the light's far plane. */
INLINE void aim_at_map(const shadow_map_t *map, vfloat_t x, vfloat_t y, vfloat_t fraction,
                       light_ray_t *ray) {
    ray->across = v_clamp(x, 1, (float)map->width - 1.01f);
    ray->down = v_clamp(y, 1, (float)map->height - 1.01f);
    ray->texel = place_in_rows(v_to_int(ray->across), v_to_int(ray->down), map->width);
    ray->depth = v_to_int(v_clamp(fraction * (float)SHADOW_FAR - DEPTH_SLACK, 0, SHADOW_FAR));
}

/* The weights of a quadratic B-spline on three texels. */
INLINE vvec3_t filter_weights(vfloat_t place) {
    const vfloat_t part = place - v_to_float(v_to_int(place));
    const vfloat_t before = 0.5f * (1 - part) * (1 - part);
    const vfloat_t after = 0.5f * part * part;
    return (vvec3_t){before, 1 - before - after, after};
}

/* How many of a texel's four samples the light passes on its way to a depth. */
INLINE vfloat_t lit_samples(vuint_t word, vint_t depth) {
    const vint_t far = (vint_t)(word >> 16);
    const vint_t partly = (far & SHADOW_COUNT_MASK) & ((far | SHADOW_COUNT_MASK) >= depth);
    return v_select((vint_t)(word & 0xffffU) >= depth, v_splat(4), v_to_float(partly));
}

INLINE vfloat_t lit_in_row(const uint32_t *row, const lane_indices_t *corners, vint_t depth,
                           vvec3_t weights) {
    const word_run_t texels = v_gather_run(row, corners);
    const vvec3_t lit = {lit_samples(texels.first, depth), lit_samples(texels.second, depth),
                         lit_samples(texels.third, depth)};
    return v_dot3(lit, weights) * 0.25f;
}

INLINE vfloat_t filtered(const shadow_map_t *map, const light_ray_t *ray) {
    const vvec3_t columns = filter_weights(ray->across);
    const lane_indices_t corners = v_indices(ray->texel - map->width - 1);
    const size_t width = (size_t)map->width;
    const vvec3_t rows = {lit_in_row(map->depths, &corners, ray->depth, columns),
                          lit_in_row(map->depths + width, &corners, ray->depth, columns),
                          lit_in_row(map->depths + 2 * width, &corners, ray->depth, columns)};
    return v_dot3(rows, filter_weights(ray->down));
}

static void shade_by_map(const shadow_map_t *map, light_rays_t *rays) {
    uint32_t unsettled = 0; /* a bit for each ray */
    vmask_t partial[STRIP_VECTORS];
    vuint_t found[STRIP_VECTORS];
    FOR_EACH_BIT(i, rays->active) {
        found[i] = v_gather(map->bounds, rays->rays[i].texel);
    }
    FOR_EACH_BIT(i, rays->active) {
        light_ray_t *ray = &rays->rays[i];
        const vuint_t bounds = found[i];
        const vmask_t clear = ray->depth <= (vint_t)(bounds & 0xffffU);
        partial[i] = ~clear & (ray->depth <= (vint_t)(bounds >> 16)) & (ray->amount > 0);
        ray->unshaded = v_and(clear, v_splat(1));
        unsettled |= (uint32_t)v_any(partial[i]) << i;
    }
    FOR_EACH_BIT(i, unsettled) {
        light_ray_t *ray = &rays->rays[i];
        ray->unshaded = v_select(partial[i], filtered(map, ray), ray->unshaded);
    }
}

static void shade_by_sun_shadow_map(const sun_shadow_map_t *sun, light_rays_t *rays) {
    const viewport_t viewport = sun->viewport;
    const shadow_map_t map = sun->map;
    FOR_EACH_BIT(i, rays->active) {
        const surface_sample_t *sample = rays->rays[i].sample;
        const vvec3_t local = to_local(&viewport, v_mul_add3(sample->point, sample->normal,
                                                             v_splat(LIFT_TEXELS / viewport.zoom)));
        aim_at_map(&map, local.x + viewport.centre_x, local.y + viewport.centre_y,
                   local.z * (1 / viewport.camera.far), &rays->rays[i]);
    }
    shade_by_map(&map, rays);
}

static void shade_sun_by_mesh(const render_pass_t *pass, light_rays_t *rays) {
    const raster_lighting_t *lighting = &pass->scene->lighting;
    shade_by_sun_shadow_map(&lighting->shadows->sun, rays);
    if (pass->near_cascade == NULL) {
        return;
    }
    vfloat_t coarse[STRIP_VECTORS];
    FOR_EACH_BIT(i, rays->active) {
        coarse[i] = rays->rays[i].unshaded;
    }
    shade_by_sun_shadow_map(pass->near_cascade, rays);
    FOR_EACH_BIT(i, rays->active) {
        light_ray_t *ray = &rays->rays[i];
        const vvec3_t offset = v_sub3(ray->sample->point, v_splat3(lighting->focus));
        const vvec3_t toward = v_splat3(pass->global_lights.toward_sun);
        const vvec3_t aside = v_mul_add3(offset, toward, -v_dot3(offset, toward));
        const vfloat_t far = (v_sqrt(v_dot3(aside, aside)) - NEAR_CASCADE_WHOLE_METRES) *
                             (1 / (NEAR_CASCADE_GONE_METRES - NEAR_CASCADE_WHOLE_METRES));
        ray->unshaded = v_lerp(ray->unshaded, coarse[i], v_saturate(far));
    }
}

/* `way` leads from the points to the light. */
INLINE void aim_at_cube(const shadow_map_t *cube, float range, vvec3_t way, vfloat_t distance,
                        light_ray_t *ray) {
    const float size = (float)cube->width;
    const float zoom = cube_zoom(cube->width);
    const vvec3_t out = v_sub3(v_scale3(ray->sample->normal, distance * (LIFT_TEXELS / zoom)), way);
    const vmask_t on_x = v_abs(out.x) >= v_max(v_abs(out.y), v_abs(out.z));
    const vmask_t on_y = v_abs(out.y) >= v_abs(out.z);
    const vvec3_t turned = v_select3(on_x, (vvec3_t){out.y, out.z, out.x},
                                     v_select3(on_y, (vvec3_t){out.z, out.x, out.y}, out));
    const vfloat_t middle = v_select(on_x, v_splat(0.5f * size),
                                     v_select(on_y, v_splat(2.5f * size), v_splat(4.5f * size))) +
                            v_and(turned.z < 0, v_splat(size));
    const vfloat_t depth = v_abs(turned.z);
    const vfloat_t shrink = zoom / depth;
    aim_at_map(cube, turned.x * shrink + size / 2, turned.y * shrink + middle, depth * (1 / range),
               ray);
}

/* ---- Capsules ------------------------------------------------------------------------------- */

/* The light is `distance` from the points, along the unit vector `toward`. */
INLINE vfloat_t hidden_by_capsule(const raster_capsule_t *body, vvec3_t point, vvec3_t toward,
                                  vfloat_t distance) {
    const sc_vec3 axis = vec_sub(body->to, body->from);
    const vvec3_t start = v_sub3(v_splat3(body->from), point);
    const vfloat_t slant = v_dot3(toward, v_splat3(axis));
    const vfloat_t up_axis =
        v_saturate((v_dot3(start, toward) * slant - v_dot3(start, v_splat3(axis))) /
                   (vec_dot(axis, axis) + 1e-6f - slant * slant));
    const vvec3_t nearest = v_mul_add3(start, v_splat3(axis), up_axis);
    const vfloat_t travelled = v_min(v_max(v_dot3(nearest, toward), v_splat(0)), distance);
    const vvec3_t gap = v_mul_add3(nearest, toward, -travelled);
    const vfloat_t penumbra = PENUMBRA_METRES + PENUMBRA_GROWTH * travelled;
    return v_smoothstep(0.5f + (body->radius - v_sqrt(v_dot3(gap, gap))) / (2 * penumbra)) *
           v_saturate(2 - travelled * (2 / CAPSULE_REACH_METRES));
}

/* `lamp` is NULL for the sun. */
static void shade_by_capsule(const render_pass_t *pass, raster_capsule_t body, const sc_vec3 *lamp,
                             light_rays_t *rays) {
    FOR_EACH_BIT(i, rays->active) {
        const surface_sample_t *sample = rays->rays[i].sample;
        vvec3_t toward = v_splat3(pass->global_lights.toward_sun);
        vfloat_t distance = v_splat(CAPSULE_REACH_METRES);
        if (lamp != NULL) {
            const vvec3_t way = v_sub3(v_splat3(*lamp), sample->point);
            toward = v_normalize3(way);
            distance = v_dot3(way, toward);
        }
        rays->rays[i].unshaded *=
            1 - v_and(~sample->dynamic, hidden_by_capsule(&body, sample->point, toward, distance));
    }
}

INLINE void shade_by_capsules(const render_pass_t *pass, const fragment_strip_t *strip,
                              const sc_vec3 *lamp, light_rays_t *rays) {
    const sc_vec3 way = lamp != NULL
                            ? vec_sub(*lamp, strip->middle)
                            : vec_scale(pass->global_lights.toward_sun, CAPSULE_REACH_METRES);
    const float per_way = 1 / vec_dot(way, way);
    for (uint32_t c = 0; c < pass->caster_count; c++) {
        const capsule_caster_t *shape = &pass->casters[c];
        const sc_vec3 offset = vec_sub(shape->centre, strip->middle);
        const sc_vec3 miss =
            vec_mul_add(offset, way, -clampf(vec_dot(offset, way) * per_way, 0, 1));
        const float reach = strip->radius + shape->bulk;
        if (vec_dot(miss, miss) <= reach * reach) {
            shade_by_capsule(pass, shape->body, lamp, rays);
        }
    }
}

#endif
