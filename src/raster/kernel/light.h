/* Adds up the light that falls on a strip. Lights that cannot reach its extent are passed over,
 * and since they would have added exactly nothing, no pixel depends on which strip it is in. */
#ifndef RASTER_KERNEL_LIGHT_H
#define RASTER_KERNEL_LIGHT_H

#include "raster/kernel/shadow.h"

static const float CONTACT_RADII = 2.2f; /* how far round a capsule the ground is darkened */
static const float CONTACT_DARKNESS = 0.7f;

INLINE bool reaches(sc_vec3 from, float range, sc_aabb box) {
    const sc_vec3 gap = vec_sub(from, vec_min(vec_max(from, box.low), box.high));
    return vec_dot(gap, gap) < range * range * 1.01f;
}

/* How much ambient light is left beside the lower ends of the capsules. */
static void contact_shade(const render_pass_t *pass, const fragment_strip_t *strip,
                          vfloat_t *open) {
    for (int32_t i = 0; i < strip->count; i++) {
        open[i] = v_splat(1);
    }
    for (uint32_t c = 0; c < pass->caster_count; c++) {
        const raster_capsule_t *body = &pass->casters[c].body;
        const sc_vec3 foot = body->from.y < body->to.y ? body->from : body->to;
        const float reach = body->radius * CONTACT_RADII;
        const int32_t count = reaches(foot, reach, strip->extent) ? strip->count : 0;
        for (int32_t i = 0; i < count; i++) {
            const surface_sample_t *sample = &strip->surfaces[i];
            const vvec3_t gap = v_sub3(v_splat3(foot), sample->point);
            const vfloat_t close = v_saturate(1.25f - v_dot3(gap, gap) * (1.25f / (reach * reach)));
            open[i] *= 1 - v_and(~sample->dynamic, close * close * CONTACT_DARKNESS);
        }
    }
}

static void add_ambient_light(const render_pass_t *pass, fragment_strip_t *strip) {
    const global_lights_t global = pass->global_lights;
    vfloat_t open[STRIP_VECTORS];
    contact_shade(pass, strip, open);
    for (int32_t i = 0; i < strip->count; i++) {
        surface_sample_t *sample = &strip->surfaces[i];
        const vvec3_t emission = {sample->emission, sample->emission, sample->emission};
        const vvec3_t ambient =
            v_lerp3(v_splat3(global.ground), v_splat3(global.sky), sample->bumped.y * 0.5f + 0.5f);
        sample->light = v_mul_add3(emission, ambient, open[i]);
        if (v_any(sample->dynamic)) {
            const vfloat_t edge_on =
                v_saturate(1 + v_dot3(sample->normal, v_normalize3(sample->sight)));
            sample->light = v_mul_add3(sample->light, v_splat3(global.rim),
                                       v_and(sample->dynamic, edge_on * edge_on));
        }
    }
}

/* `darkness` is how much of the light a whole shadow takes away. */
INLINE void add_light_rays(const light_rays_t *rays, sc_vec3 colour, float darkness) {
    for (int32_t i = 0; i < rays->count; i++) {
        const light_ray_t *ray = &rays->rays[i];
        const vfloat_t amount = ray->amount * (1 - (1 - ray->unshaded) * darkness);
        ray->sample->light =
            v_mul_add3(ray->sample->light, v_splat3(colour), v_and(ray->amount > 0, amount));
    }
}

static void add_sun(const render_pass_t *pass, fragment_strip_t *strip) {
    const raster_lighting_t *lighting = &pass->scene->lighting;
    const sc_vec3 toward = pass->global_lights.toward_sun;
    light_rays_t rays;
    rays.count = 0;
    for (int32_t i = 0; i < strip->count; i++) {
        light_ray_t *ray = &rays.rays[rays.count];
        ray->sample = &strip->surfaces[i];
        ray->toward = v_splat3(toward);
        ray->distance = v_splat(CAPSULE_REACH_METRES);
        ray->amount = v_and(ray->sample->lit, v_dot3(ray->sample->bumped, ray->toward));
        ray->unshaded = v_splat(1);
        rays.count += v_any(ray->amount > 0);
    }
    if (lighting->sun_shadow > 0) {
        if (lighting->shadows != NULL) {
            shade_sun_by_mesh(pass, &rays);
        }
        shade_by_capsules(pass, strip, vec_scale(toward, CAPSULE_REACH_METRES), &rays);
    }
    add_light_rays(&rays, pass->global_lights.sun, lighting->sun_shadow);
}

INLINE void aim_light_ray(const point_light_t *light, surface_sample_t *sample, light_ray_t *ray) {
    const vvec3_t way = v_sub3(v_splat3(light->at), sample->point);
    const vfloat_t nearness = v_rough_rsqrt(v_dot3(way, way));
    const vfloat_t distance = v_dot3(way, way) * nearness;
    const vvec3_t toward = v_scale3(way, nearness);
    const vfloat_t square_on = v_saturate(v_dot3(sample->bumped, toward));
    const vfloat_t left = v_saturate(1 - distance * (1 / light->range));
    ray->sample = sample;
    ray->toward = toward;
    ray->distance = distance;
    /* Slanting light counts for more than its cosine, or a low torch would barely reach the floor.
     */
    ray->amount = v_and(sample->lit & (v_dot3(way, sample->normal) > 0),
                        left * left * square_on * (2 - square_on));
}

static void add_point_light(point_light_t light, fragment_strip_t *strip) {
    for (int32_t i = 0; i < strip->count; i++) {
        surface_sample_t *sample = &strip->surfaces[i];
        light_ray_t ray;
        aim_light_ray(&light, sample, &ray);
        sample->light = v_mul_add3(sample->light, v_splat3(light.light), ray.amount);
    }
}

static void add_torch(const render_pass_t *pass, point_light_t light, fragment_strip_t *strip) {
    light_rays_t rays;
    rays.count = 0;
    for (int32_t i = 0; i < strip->count; i++) {
        aim_light_ray(&light, &strip->surfaces[i], &rays.rays[rays.count]);
        rays.count += v_any(rays.rays[rays.count].amount > 0);
    }
    if (rays.count == 0) {
        return;
    }
    shade_torch_by_mesh(light, &rays);
    shade_by_capsules(pass, strip,
                      vec_sub(light.at, vec_lerp(strip->extent.low, strip->extent.high, 0.5f)),
                      &rays);
    add_light_rays(&rays, light.light, 1);
}

static void add_lights(const render_pass_t *pass, fragment_strip_t *strip) {
    add_ambient_light(pass, strip);
    add_sun(pass, strip);
    for (uint32_t i = 0; i < pass->point_light_count; i++) {
        const point_light_t *light = &pass->point_lights[i];
        if (!reaches(light->at, light->range, strip->extent)) {
            continue;
        }
        if (light->cube != NULL) {
            add_torch(pass, *light, strip);
        } else {
            add_point_light(*light, strip);
        }
    }
}

#endif
