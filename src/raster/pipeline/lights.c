/* Picks out and prepares a frame's lights. */
#include "raster/pipeline/lights.h"

sc_vec3 linear_light(rgba colour, float strength) {
    const sc_vec3 c = vec_scale(vec3(colour.r, colour.g, colour.b), 1.0f / 255);
    return vec_scale(vec3(c.x * c.x, c.y * c.y, c.z * c.z), strength);
}

wide_lights wide_lights_of(const raster_lighting *lighting) {
    return (wide_lights){.sky = linear_light(lighting->sky, 1),
                         .ground = linear_light(lighting->ground, 1),
                         .rim = linear_light(lighting->rim, 1),
                         .key = linear_light(lighting->key, lighting->key_strength),
                         .toward_key = vec_unit(lighting->toward_key)};
}

static bool shines_in_view(const viewport *port, const raster_lamp *lamp) {
    return lamp->range > 0 && viewport_may_see(port, box_around(lamp->at, lamp->range));
}

static glow glow_of(const raster_lamp *lamp, float flicker, const shadow_map *cube) {
    return (glow){lamp->at, lamp->range, linear_light(lamp->colour, lamp->strength * flicker),
                  cube};
}

/* Threads that come to the same new torches together bake one each, instead of queuing. */
static void start_cubes(const raster_shadows *shadows, const viewport *port, rasterizer *raster) {
    for (uint32_t i = 0; shadows != NULL && i < shadows->torch_count; i++) {
        if (shines_in_view(port, &shadows->torches[i].lamp)) {
            shadows_start_cube(shadows, i, raster);
        }
    }
}

bool list_glows(const raster_lighting *lighting, const viewport *port, rasterizer *raster,
                glow *glows, uint32_t *count) {
    start_cubes(lighting->shadows, port, raster);
    *count = 0;
    for (uint32_t i = 0; i < lighting->lamp_count; i++) {
        if (shines_in_view(port, &lighting->lamps[i])) {
            glows[(*count)++] = glow_of(&lighting->lamps[i], 1, NULL);
        }
    }
    for (uint32_t i = 0; lighting->shadows != NULL && i < lighting->shadows->torch_count; i++) {
        const raster_lamp *lamp = &lighting->shadows->torches[i].lamp;
        if (!shines_in_view(port, lamp)) {
            continue;
        }
        const shadow_map *cube = shadows_cube(lighting->shadows, i, raster);
        if (cube == NULL) {
            return false;
        }
        glows[(*count)++] =
            glow_of(lamp, lighting->flicker != NULL ? lighting->flicker[i] : 1, cube);
    }
    return true;
}

uint32_t list_casters(const raster_lighting *lighting, const viewport *port, caster *casters) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < lighting->capsule_count; i++) {
        const raster_capsule *body = &lighting->capsules[i];
        const caster shape = {*body, vec_lerp(body->from, body->to, 0.5f),
                              vec_distance(body->from, body->to) / 2 + body->radius +
                                  PENUMBRA_METRES + PENUMBRA_GROWTH * CAPSULE_REACH_METRES};
        if (body->radius > 0 &&
            viewport_may_see(port, box_around(shape.centre, shape.bulk + CAPSULE_REACH_METRES))) {
            casters[count++] = shape;
        }
    }
    return count;
}
