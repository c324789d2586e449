#include "scene/decor/lighting_preset.h"

#include "scene/decor/decor.h"
#include "scene/models/colour.h"

#define SUN_SHADOW 0.9f
#define HAZE_DEPTH 5.0f

const sc_vec3 TOWARD_SUN = {-0.48f, 0.7f, 0.529f};

static const lighting_preset_t NIGHT = {.night = true,
                                        .sky_light = 0x526ea4,
                                        .ground_light = 0x48506c,
                                        .key_light = 0x9cbcf0,
                                        .key_strength = 0.72f,
                                        .visibility = 60,
                                        .zenith = 0x10132e,
                                        .horizon = 0x41508c,
                                        .hills = 0x1c2344,
                                        .haze = 0x151a34,
                                        .crags = 0x56608a,
                                        .halo = 0.55f};

static const lighting_preset_t DAY = {.sky_light = 0x8a9ed6,
                                      .ground_light = 0x8c8490,
                                      .key_light = 0xffecc4,
                                      .key_strength = 1.02f,
                                      .visibility = 200,
                                      .zenith = 0x4c94e4,
                                      .horizon = 0xd4ecfa,
                                      .hills = 0x76a4d8,
                                      .haze = 0x80b6e8,
                                      .crags = 0x7c98bc};

/* The lowest ground that is meant to be stood on, and not the bottom of a pit. */
static float lowest_floor(const level_t *place) {
    const sc_triangle *faces = sc_world_triangles(place->world);
    float lowest = place->layout.start.y;
    for (uint32_t i = 0; i < sc_world_triangle_count(place->world); i++) {
        const float height = minf(faces[i].a.y, minf(faces[i].b.y, faces[i].c.y));
        if (faces[i].normal.y > 0.5f && height > place->layout.pit) {
            lowest = minf(lowest, height);
        }
    }
    return lowest;
}

lighting_preset_t lighting_preset_of(const level_t *place) {
    lighting_preset_t air = lighting_is_night(place) ? NIGHT : DAY;
    /* Indoors, the shadows would be those of vaults that are not drawn. */
    air.key_shadow = decor_is_indoors(place) ? 0 : SUN_SHADOW;
    air.floor = lowest_floor(place) - 0.3f;
    air.abyss = air.floor - HAZE_DEPTH;
    return air;
}

float lighting_clarity(const lighting_preset_t *air, float height) {
    return smoothstep((height - air->abyss) / HAZE_DEPTH);
}

/* Each side of a box gets its own clear tone, by night as by day. */
static void light_evenly(raster_lighting_t *light) {
    light->sky = rgb(0x8890b0);
    light->ground = rgb(0x606480);
    light->key = rgb(0xfff8ec);
    light->key_strength = 0.8f;
}

static void light_by_the_hour(const lighting_preset_t *air, raster_lighting_t *light) {
    light->sky = rgb(air->sky_light);
    light->ground = rgb(air->ground_light);
    light->rim = rgb(0xb0c4e8);
    light->key = rgb(air->key_light);
    light->key_strength = air->key_strength;
    light->key_shadow = air->key_shadow;
}

void lighting_apply(const lighting_preset_t *air, float subject_distance, raster_scene_t *frame) {
    const rgba_t haze = rgb(air->haze);
    frame->lighting.toward_key = TOWARD_SUN;
    frame->height_fog = (raster_fog_t){haze, air->floor, air->abyss};
    frame->backdrop_top = haze;
    frame->backdrop_bottom = haze;
    if (frame->flat) {
        light_evenly(&frame->lighting);
    } else {
        light_by_the_hour(air, &frame->lighting);
        frame->distance_fog =
            (raster_fog_t){haze, subject_distance + 4, subject_distance + air->visibility};
    }
}
