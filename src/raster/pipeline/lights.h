/* A frame's lights as the kernel wants them: linear, and only those that can matter in view. */
#ifndef RASTER_PIPELINE_LIGHTS_H
#define RASTER_PIPELINE_LIGHTS_H

#include "raster/pipeline/shadow_map.h"

static const float CAPSULE_REACH_METRES = 5; /* where its shadow has faded away */
static const float PENUMBRA_METRES = 0.04f;
static const float PENUMBRA_GROWTH = 0.06f; /* with each metre from the capsule */

/* The ambient and directional lights. */
typedef struct global_lights {
    sc_vec3 sky, ground, rim, sun;
    sc_vec3 toward_sun; /* a unit vector */
} global_lights_t;

/* A point light. */
typedef struct point_light {
    sc_vec3 at;
    float range;
    sc_vec3 light;
    const shadow_map_t *cube;        /* NULL if it casts no shadows */
    const shadow_map_t *moving_cube; /* NULL if the moving mesh is out of its range */
} point_light_t;

/* A capsule, and a ball that holds it and its widest penumbra. */
typedef struct capsule_caster {
    raster_capsule_t body;
    sc_vec3 centre;
    float bulk;
} capsule_caster_t;

/* Light adds up in linear units, taken to be the squares of a colour's parts. */
sc_vec3 linear_light(rgba_t colour, float strength);

global_lights_t global_lights_of(const raster_lighting_t *lighting);

/* Fills `point_lights`, which has room for every point light and torch, and bakes what it must with
 * `raster`. False if memory ran out. */
bool list_point_lights(const raster_lighting_t *lighting, const viewport_t *viewport,
                       rasterizer_t *raster, point_light_t *point_lights, uint32_t *count);

/* Fills `casters`, which has room for every capsule, and returns their count. */
uint32_t list_casters(const raster_lighting_t *lighting, const viewport_t *viewport,
                      capsule_caster_t *casters);

#endif
