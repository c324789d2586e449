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

/* How much ambient light is left beside the lower ends of the capsules. False, with `open` not set,
 * if all of it is. */
static bool contact_shade(const render_pass_t *pass, const fragment_strip_t *strip,
                          vfloat_t *open) {
    bool is_shaded = false;
    for (uint32_t c = 0; c < pass->caster_count; c++) {
        const raster_capsule_t *body = &pass->casters[c].body;
        const sc_vec3 foot = body->from.y < body->to.y ? body->from : body->to;
        const float reach = body->radius * CONTACT_RADII;
        const int32_t count = reaches(foot, reach, strip->extent) ? strip->count : 0;
        for (int32_t i = 0; i < count; i++) {
            const surface_sample_t *sample = &strip->surfaces[i];
            const vvec3_t gap = v_sub3(v_splat3(foot), sample->point);
            const vfloat_t close = v_saturate(1.25f - v_dot3(gap, gap) * (1.25f / (reach * reach)));
            open[i] = (is_shaded ? open[i] : v_splat(1)) *
                      (1 - v_and(~sample->dynamic, close * close * CONTACT_DARKNESS));
        }
        is_shaded |= count > 0;
    }
    return is_shaded;
}

/* A sun that casts no shadows is added with it. */
static void add_ambient_light(const render_pass_t *pass, fragment_strip_t *strip, bool with_sun) {
    const global_lights_t global = pass->global_lights;
    vfloat_t open[STRIP_VECTORS];
    const bool is_shaded = contact_shade(pass, strip, open);
    for (int32_t i = 0; i < strip->count; i++) {
        surface_sample_t *sample = &strip->surfaces[i];
        const vvec3_t emission = {sample->emission, sample->emission, sample->emission};
        const vvec3_t ambient =
            v_lerp3(v_splat3(global.ground), v_splat3(global.sky), sample->bumped.y * 0.5f + 0.5f);
        vvec3_t light =
            is_shaded ? v_mul_add3(emission, ambient, open[i]) : v_add3(emission, ambient);
        if (v_any(sample->dynamic)) {
            const vfloat_t edge_on =
                v_saturate(1 + v_dot3(sample->normal, v_normalize3(sample->sight)));
            light =
                v_mul_add3(light, v_splat3(global.rim), v_and(sample->dynamic, edge_on * edge_on));
        }
        if (with_sun) {
            light =
                v_mul_add3(light, v_splat3(global.sun),
                           v_max(v_dot3(sample->bumped, v_splat3(global.toward_sun)), v_splat(0)));
        }
        sample->light = light;
    }
}

/* `darkness` is how much of the light a whole shadow takes away. */
INLINE void add_light_rays(const light_rays_t *rays, sc_vec3 colour, float darkness) {
    FOR_EACH_BIT(i, rays->active) {
        const light_ray_t *ray = &rays->rays[i];
        const vfloat_t amount = ray->amount * (1 - (1 - ray->unshaded) * darkness);
        ray->sample->light =
            v_mul_add3(ray->sample->light, v_splat3(colour), v_and(ray->amount > 0, amount));
    }
}

static void shade_sun_by_moving_mesh(const raster_shadows_t *shadows, light_rays_t *rays) {
    vfloat_t still[STRIP_VECTORS];
    FOR_EACH_BIT(i, rays->active) {
        still[i] = rays->rays[i].unshaded;
    }
    shade_by_sun_shadow_map(&shadows->sun, rays);
    FOR_EACH_BIT(i, rays->active) {
        rays->rays[i].unshaded = v_min(rays->rays[i].unshaded, still[i]);
    }
}

static void add_shadowed_sun(const render_pass_t *pass, fragment_strip_t *strip) {
    const raster_lighting_t *lighting = &pass->scene->lighting;
    const vvec3_t toward = v_splat3(pass->global_lights.toward_sun);
    const sc_vec3 colour = pass->global_lights.sun;
    light_rays_t rays;
    uint32_t active = 0;
    for (int32_t i = 0; i < strip->count; i++) {
        light_ray_t *ray = &rays.rays[i];
        ray->sample = &strip->surfaces[i];
        ray->amount = v_and(ray->sample->lit, v_dot3(ray->sample->bumped, toward));
        ray->unshaded = v_splat(1);
        active |= (uint32_t)v_any(ray->amount > 0) << i;
    }
    rays.active = active;
    if (lighting->shadows != NULL) {
        shade_sun_by_mesh(pass, &rays);
    }
    if (lighting->moving_shadows != NULL) {
        shade_sun_by_moving_mesh(lighting->moving_shadows, &rays);
    }
    shade_by_capsules(pass, strip, NULL, &rays);
    add_light_rays(&rays, colour, lighting->sun_shadow);
}

typedef struct lamp_light {
    vvec3_t way; /* to the lamp */
    vfloat_t distance, amount;
} lamp_light_t;

/* A bump may face a lamp that is behind its surface. */
INLINE lamp_light_t light_from(const point_light_t *light, const surface_sample_t *sample,
                               bool has_bumps) {
    const vvec3_t way = v_sub3(v_splat3(light->at), sample->point);
    const vfloat_t nearness = v_rough_rsqrt(v_dot3(way, way));
    const vfloat_t distance = v_dot3(way, way) * nearness;
    const vfloat_t square_on = v_saturate(v_dot3(sample->bumped, way) * nearness);
    const vfloat_t left = v_max(1 - distance * (1 / light->range), v_splat(0));
    /* Slanting light counts for more than its cosine, or a low torch would barely reach the floor.
     */
    const vfloat_t amount = left * left * square_on * (2 - square_on);
    return (lamp_light_t){way, distance,
                          has_bumps ? v_and(v_dot3(way, sample->normal) > 0, amount) : amount};
}

static void add_point_light(point_light_t light, fragment_strip_t *strip) {
    const bool has_bumps = strip->has_bumps;
    for (int32_t i = 0; i < strip->count; i++) {
        surface_sample_t *sample = &strip->surfaces[i];
        sample->light = v_mul_add3(sample->light, v_splat3(light.light),
                                   light_from(&light, sample, has_bumps).amount);
    }
}

static void add_torch(const render_pass_t *pass, point_light_t light, fragment_strip_t *strip) {
    const shadow_map_t cube = *light.cube;
    const bool has_bumps = strip->has_bumps;
    lamp_light_t found[STRIP_VECTORS];
    light_rays_t rays;
    uint32_t active = 0;
    for (int32_t i = 0; i < strip->count; i++) {
        light_ray_t *ray = &rays.rays[i];
        ray->sample = &strip->surfaces[i];
        found[i] = light_from(&light, ray->sample, has_bumps);
        ray->amount = v_and(ray->sample->lit, found[i].amount);
        active |= (uint32_t)v_any(ray->amount > 0) << i;
    }
    if (active == 0) {
        return;
    }
    rays.active = active;
    FOR_EACH_BIT(i, active) {
        aim_at_cube(&cube, light.range, found[i].way, found[i].distance, &rays.rays[i]);
    }
    shade_by_map(&cube, &rays);
    if (light.moving_cube != NULL) {
        FOR_EACH_BIT(i, rays.active) {
            light_ray_t *ray = &rays.rays[i];
            ray->amount *= ray->unshaded;
            aim_at_cube(light.moving_cube, light.range, found[i].way, found[i].distance, ray);
        }
        shade_by_map(light.moving_cube, &rays);
    }
    shade_by_capsules(pass, strip, &light.at, &rays);
    add_light_rays(&rays, light.light, 1);
}

static void add_lights(const render_pass_t *pass, fragment_strip_t *strip) {
    const bool sun_casts_shadows = pass->scene->lighting.sun_shadow > 0;
    add_ambient_light(pass, strip, !sun_casts_shadows);
    if (sun_casts_shadows) {
        add_shadowed_sun(pass, strip);
    }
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
