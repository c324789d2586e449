/* Picks out and prepares a frame's lights. */
#include "raster/pipeline/lights.h"

sc_vec3 linear_light(rgba_t colour, float strength) {
    const sc_vec3 c = vec_scale(vec3(colour.r, colour.g, colour.b), 1.0f / 255);
    return vec_scale(vec3(c.x * c.x, c.y * c.y, c.z * c.z), strength);
}

global_lights_t global_lights_of(const raster_lighting_t *lighting) {
    return (global_lights_t){.sky = linear_light(lighting->sky, 1),
                             .ground = linear_light(lighting->ground, 1),
                             .rim = linear_light(lighting->rim, 1),
                             .key = linear_light(lighting->key, lighting->key_strength),
                             .toward_key = vec_normalize(lighting->toward_key)};
}

static bool shines_in_view(const viewport_t *port, const raster_point_light_t *lamp) {
    return lamp->range > 0 && viewport_may_see(port, aabb_around(lamp->at, lamp->range));
}

static point_light_t point_light_of(const raster_point_light_t *lamp, float flicker,
                                    const shadow_map_t *cube) {
    return (point_light_t){lamp->at, lamp->range,
                           linear_light(lamp->colour, lamp->strength * flicker), cube};
}

/* Threads that come to the same new torches together bake one each, instead of queuing. */
static void start_cubes(const raster_shadows_t *shadows, const viewport_t *port,
                        rasterizer_t *raster) {
    for (uint32_t i = 0; shadows != NULL && i < shadows->torch_count; i++) {
        if (shines_in_view(port, &shadows->torches[i].lamp)) {
            shadows_start_cube(shadows, i, raster);
        }
    }
}

bool list_point_lights(const raster_lighting_t *lighting, const viewport_t *port,
                       rasterizer_t *raster, point_light_t *glows, uint32_t *count) {
    start_cubes(lighting->shadows, port, raster);
    *count = 0;
    for (uint32_t i = 0; i < lighting->lamp_count; i++) {
        if (shines_in_view(port, &lighting->lamps[i])) {
            glows[(*count)++] = point_light_of(&lighting->lamps[i], 1, NULL);
        }
    }
    for (uint32_t i = 0; lighting->shadows != NULL && i < lighting->shadows->torch_count; i++) {
        const raster_point_light_t *lamp = &lighting->shadows->torches[i].lamp;
        if (!shines_in_view(port, lamp)) {
            continue;
        }
        const shadow_map_t *cube = shadows_cube(lighting->shadows, i, raster);
        if (cube == NULL) {
            return false;
        }
        glows[(*count)++] =
            point_light_of(lamp, lighting->flicker != NULL ? lighting->flicker[i] : 1, cube);
    }
    return true;
}

uint32_t list_casters(const raster_lighting_t *lighting, const viewport_t *port,
                      capsule_caster_t *casters) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < lighting->capsule_count; i++) {
        const raster_capsule_t *body = &lighting->capsules[i];
        const capsule_caster_t shape = {*body, vec_lerp(body->from, body->to, 0.5f),
                                        vec_distance(body->from, body->to) / 2 + body->radius +
                                            PENUMBRA_METRES +
                                            PENUMBRA_GROWTH * CAPSULE_REACH_METRES};
        if (body->radius > 0 &&
            viewport_may_see(port, aabb_around(shape.centre, shape.bulk + CAPSULE_REACH_METRES))) {
            casters[count++] = shape;
        }
    }
    return count;
}
