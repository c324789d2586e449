/* Picks out and prepares a frame's lights. */
#include "raster/pipeline/lights.h"

#include "raster/pipeline/cluster.h"

sc_vec3 linear_light(rgba_t colour, float strength) {
    const sc_vec3 c = vec_scale(vec3(colour.r, colour.g, colour.b), 1.0f / 255);
    return vec_scale(vec3(c.x * c.x, c.y * c.y, c.z * c.z), strength);
}

global_lights_t global_lights_of(const raster_lighting_t *lighting) {
    return (global_lights_t){.sky = linear_light(lighting->sky, 1),
                             .ground = linear_light(lighting->ground, 1),
                             .rim = linear_light(lighting->rim, 1),
                             .sun = linear_light(lighting->sun, lighting->sun_strength),
                             .toward_sun = vec_normalize(lighting->toward_sun)};
}

static bool shines_in_view(const viewport_t *viewport, const raster_point_light_t *light) {
    return light->range > 0 && viewport_may_see(viewport, aabb_around(light->at, light->range));
}

static point_light_t point_light_of(const raster_point_light_t *light, float flicker,
                                    const shadow_map_t *cube) {
    return (point_light_t){light->at, light->range,
                           linear_light(light->colour, light->strength * flicker), cube, NULL};
}

/* Threads that come to the same new torches together bake one each, instead of queuing. */
static void start_cubes(const raster_shadows_t *shadows, const viewport_t *viewport,
                        rasterizer_t *raster) {
    for (uint32_t i = 0; shadows != NULL && i < shadows->torch_count; i++) {
        if (shines_in_view(viewport, &shadows->torches[i].lamp)) {
            shadows_start_cube(shadows, i, raster);
        }
    }
}

static bool reaches_mesh(const raster_point_light_t *light, const raster_mesh_t *mesh) {
    for (uint32_t i = 0; i < mesh->casting_count; i++) {
        if (aabb_overlaps(mesh->boxes[i], aabb_around(light->at, light->range))) {
            return true;
        }
    }
    return false;
}

bool list_point_lights(const raster_lighting_t *lighting, const viewport_t *viewport,
                       rasterizer_t *raster, point_light_t *point_lights, uint32_t *count) {
    start_cubes(lighting->shadows, viewport, raster);
    *count = 0;
    for (uint32_t i = 0; i < lighting->point_light_count; i++) {
        if (shines_in_view(viewport, &lighting->point_lights[i])) {
            point_lights[(*count)++] = point_light_of(&lighting->point_lights[i], 1, NULL);
        }
    }
    for (uint32_t i = 0; lighting->shadows != NULL && i < lighting->shadows->torch_count; i++) {
        const raster_point_light_t *light = &lighting->shadows->torches[i].lamp;
        if (!shines_in_view(viewport, light)) {
            continue;
        }
        const shadow_map_t *cube = shadows_cube(lighting->shadows, i, raster);
        if (cube == NULL) {
            return false;
        }
        point_light_t *torch = &point_lights[(*count)++];
        *torch = point_light_of(light, lighting->flicker != NULL ? lighting->flicker[i] : 1, cube);
        if (lighting->moving_shadows != NULL &&
            reaches_mesh(light, lighting->moving_shadows->mesh)) {
            torch->moving_cube = shadows_cube(lighting->moving_shadows, i, raster);
            if (torch->moving_cube == NULL) {
                return false;
            }
        }
    }
    return true;
}

uint32_t list_casters(const raster_lighting_t *lighting, const viewport_t *viewport,
                      capsule_caster_t *casters) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < lighting->capsule_count; i++) {
        const raster_capsule_t *body = &lighting->capsules[i];
        const capsule_caster_t shape = {*body, vec_lerp(body->from, body->to, 0.5f),
                                        vec_distance(body->from, body->to) / 2 + body->radius +
                                            PENUMBRA_METRES +
                                            PENUMBRA_GROWTH * CAPSULE_REACH_METRES};
        if (body->radius > 0 &&
            viewport_may_see(viewport,
                             aabb_around(shape.centre, shape.bulk + CAPSULE_REACH_METRES))) {
            casters[count++] = shape;
        }
    }
    return count;
}
