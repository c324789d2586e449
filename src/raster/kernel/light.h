/* Adds up the light that falls on a strip. Lights that cannot reach its extent are passed over,
 * and since they would have added exactly nothing, no pixel depends on which strip it is in. */
#ifndef RASTER_KERNEL_LIGHT_H
#define RASTER_KERNEL_LIGHT_H

#include "raster/kernel/shadow.h"

static const float CONTACT_RADII = 2.2f; /* how far round a capsule the ground is darkened */
static const float CONTACT_DARKNESS = 0.7f;

INLINE bool reaches(sc_vec3 from, float range, sc_aabb box) {
    const sc_vec3 gap = vec_sub(from, vec_min(vec_max(from, box.low), box.high));
    return vec_dot(gap, gap) < range * range * 1.001f;
}

/* How much ambient light is left beside the lower ends of the capsules. */
static void ambient_occlusion(const render_pass_t *job, const fragment_strip_t *span,
                              vfloat_t *open) {
    for (int32_t i = 0; i < span->count; i++) {
        open[i] = v_splat(1);
    }
    for (uint32_t c = 0; c < job->caster_count; c++) {
        const raster_capsule_t *body = &job->casters[c].body;
        const sc_vec3 foot = body->from.y < body->to.y ? body->from : body->to;
        const float reach = body->radius * CONTACT_RADII;
        const int32_t count = reaches(foot, reach, span->extent) ? span->count : 0;
        for (int32_t i = 0; i < count; i++) {
            const surface_sample_t *at = &span->surfaces[i];
            const vvec3_t gap = v_sub3(v_splat3(foot), at->point);
            const vfloat_t close = v_saturate(1.25f - v_dot3(gap, gap) * (1.25f / (reach * reach)));
            open[i] *= 1 - v_and(~at->moves, close * close * CONTACT_DARKNESS);
        }
    }
}

static void add_ambient_light(const render_pass_t *job, fragment_strip_t *span) {
    const global_lights_t wide = job->wide;
    vfloat_t open[STRIP_VECTORS];
    ambient_occlusion(job, span, open);
    for (int32_t i = 0; i < span->count; i++) {
        surface_sample_t *at = &span->surfaces[i];
        const vvec3_t emission = {at->light.x, at->light.x, at->light.x};
        const vvec3_t ambient =
            v_lerp3(v_splat3(wide.ground), v_splat3(wide.sky), at->bumped.y * 0.5f + 0.5f);
        at->light = v_mul_add3(emission, ambient, open[i]);
        if (v_any(at->moves)) {
            const vfloat_t edge_on = v_saturate(1 + v_dot3(at->normal, v_normalize3(at->sight)));
            at->light =
                v_mul_add3(at->light, v_splat3(wide.rim), v_and(at->moves, edge_on * edge_on));
        }
    }
}

/* `darkness` is how much of the light a whole shadow takes away. */
INLINE void add_light_rays(const light_rays_t *light, sc_vec3 colour, float darkness) {
    for (int32_t i = 0; i < light->count; i++) {
        const light_ray_t *path = &light->rays[i];
        const vfloat_t amount = path->amount * (1 - (1 - path->unshaded) * darkness);
        path->at->light =
            v_mul_add3(path->at->light, v_splat3(colour), v_and(path->amount > 0, amount));
    }
}

static void add_sun(const render_pass_t *job, fragment_strip_t *span) {
    const raster_lighting_t *lighting = &job->frame->lighting;
    const sc_vec3 toward = job->wide.toward_key;
    light_rays_t light;
    light.count = 0;
    for (int32_t i = 0; i < span->count; i++) {
        light_ray_t *path = &light.rays[light.count];
        path->at = &span->surfaces[i];
        path->toward = v_splat3(toward);
        path->distance = v_splat(CAPSULE_REACH_METRES);
        path->amount = v_and(path->at->lit, v_dot3(path->at->bumped, path->toward));
        path->unshaded = v_splat(1);
        light.count += v_any(path->amount > 0);
    }
    if (lighting->key_shadow > 0) {
        if (lighting->shadows != NULL) {
            shade_sun_by_mesh(job, &light);
        }
        shade_by_capsules(job, span, vec_scale(toward, CAPSULE_REACH_METRES), &light);
    }
    add_light_rays(&light, job->wide.key, lighting->key_shadow);
}

INLINE void aim_light_ray(const point_light_t *lamp, surface_sample_t *at, light_ray_t *path) {
    const vvec3_t way = v_sub3(v_splat3(lamp->at), at->point);
    const vfloat_t distance = v_sqrt(v_dot3(way, way));
    const vvec3_t toward = v_scale3(way, 1 / distance);
    const vfloat_t square_on = v_saturate(v_dot3(at->bumped, toward));
    const vfloat_t left = v_saturate(1 - distance * (1 / lamp->range));
    path->at = at;
    path->toward = toward;
    path->distance = distance;
    /* Slanting light counts for more than its cosine, or a low torch would barely reach the floor.
     */
    path->amount =
        v_and(at->lit & (v_dot3(way, at->normal) > 0), left * left * square_on * (2 - square_on));
}

static void add_point_light(point_light_t lamp, fragment_strip_t *span) {
    for (int32_t i = 0; i < span->count; i++) {
        surface_sample_t *at = &span->surfaces[i];
        light_ray_t path;
        aim_light_ray(&lamp, at, &path);
        at->light = v_mul_add3(at->light, v_splat3(lamp.light), path.amount);
    }
}

static void add_torch(const render_pass_t *job, point_light_t lamp, fragment_strip_t *span) {
    light_rays_t light;
    for (int32_t i = 0; i < span->count; i++) {
        aim_light_ray(&lamp, &span->surfaces[i], &light.rays[i]);
    }
    vmask_t reached = {0};
    for (int32_t i = 0; i < span->count; i++) {
        reached |= light.rays[i].amount > 0;
    }
    if (!v_any(reached)) {
        return;
    }
    light.count = span->count;
    shade_torch_by_mesh(lamp, &light);
    shade_by_capsules(
        job, span, vec_sub(lamp.at, vec_lerp(span->extent.low, span->extent.high, 0.5f)), &light);
    add_light_rays(&light, lamp.light, 1);
}

static void add_lights(const render_pass_t *job, fragment_strip_t *span) {
    add_ambient_light(job, span);
    add_sun(job, span);
    for (uint32_t i = 0; i < job->glow_count; i++) {
        const point_light_t *lamp = &job->glows[i];
        if (!reaches(lamp->at, lamp->range, span->extent)) {
            continue;
        }
        if (lamp->cube != NULL) {
            add_torch(job, *lamp, span);
        } else {
            add_point_light(*lamp, span);
        }
    }
}

#endif
