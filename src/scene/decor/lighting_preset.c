#include "scene/decor/lighting_preset.h"

#include "scene/decor/decor.h"
#include "scene/models/colour.h"

#define SUN_SHADOW 0.9f
#define OCCLUSION 0.9f
#define HAZE_DEPTH 5.0f

const sc_vec3 TOWARD_SUN = {-0.48f, 0.7f, 0.529f};

static const lighting_preset_t NIGHT = {.night = true,
                                        .sky_light = 0x526ea4,
                                        .ground_light = 0x48506c,
                                        .sun_light = 0x9cbcf0,
                                        .sun_strength = 0.72f,
                                        .visibility = 60,
                                        .zenith = 0x10132e,
                                        .horizon = 0x41508c,
                                        .hills = 0x1c2344,
                                        .haze = 0x151a34,
                                        .crags = 0x56608a,
                                        .halo = 0.55f};

static const lighting_preset_t DAY = {.sky_light = 0x8a9ed6,
                                      .ground_light = 0x8c8490,
                                      .sun_light = 0xffecc4,
                                      .sun_strength = 1.02f,
                                      .visibility = 200,
                                      .zenith = 0x4c94e4,
                                      .horizon = 0xd4ecfa,
                                      .hills = 0x76a4d8,
                                      .haze = 0x80b6e8,
                                      .crags = 0x7c98bc};

/* Textures are painted for white light, so a level that has them is lit with less colour. */
static void light_for_textures(lighting_preset_t *lighting) {
    lighting->sky_light = lighting->night ? 0x9aa2b8 : 0xacb4cc;
    lighting->ground_light = lighting->night ? 0x747484 : 0x948e90;
    lighting->sun_light = lighting->night ? 0xdce4f8 : 0xfff4e0;
    lighting->sun_strength = lighting->night ? 0.5f : 0.75f;
}

/* A mesh's own colours stand in for textures. */
static bool is_textured(const level_t *level) {
    uint64_t textured = 0;
    uint64_t coloured = 0;
    for (uint32_t i = 0; i < level->desc.solid_count; i++) {
        const sc_solid_desc *solid = &level->desc.solids[i];
        const art_instance_t *instance = level->art.solids[i].instance;
        for (uint32_t k = 0; solid->kind == SC_SOLID_MESH && k < solid->triangle_count; k++) {
            coloured += level->desc.colours[solid->first_triangle + k] != SC_STONE;
        }
        for (uint32_t k = 0; instance && k < instance->asset->part_count; k++) {
            const asset_part_t *part = &instance->asset->parts[k];
            textured += instance->asset->materials[part->material].colour_image != ASSET_NONE
                            ? part->count
                            : 0;
        }
    }
    return 2 * (textured > coloured ? textured : coloured) >
           sc_world_triangle_count(level->desc.world);
}

/* The lowest ground that is meant to be stood on, and not the bottom of a pit. */
static float lowest_floor(const level_t *level) {
    const sc_triangle *faces = sc_world_triangles(level->desc.world);
    float lowest = level->desc.start.y;
    for (uint32_t i = 0; i < sc_world_triangle_count(level->desc.world); i++) {
        const float height = minf(faces[i].a.y, minf(faces[i].b.y, faces[i].c.y));
        if (faces[i].normal.y > 0.5f && height > level->desc.pit) {
            lowest = minf(lowest, height);
        }
    }
    return lowest;
}

lighting_preset_t lighting_preset_of(const level_t *level) {
    lighting_preset_t lighting = lighting_is_night(level) ? NIGHT : DAY;
    if (is_textured(level)) {
        light_for_textures(&lighting);
    }
    /* Indoors, the shadows would be those of vaults that are not drawn. */
    lighting.sun_shadow = decor_is_indoors(level) ? 0 : SUN_SHADOW;
    lighting.floor = lowest_floor(level) - 0.3f;
    lighting.abyss = lighting.floor - HAZE_DEPTH;
    return lighting;
}

float lighting_clarity(const lighting_preset_t *lighting, float height) {
    return smoothstep((height - lighting->abyss) / HAZE_DEPTH);
}

/* Each side of a box gets its own clear tone, by night as by day. */
static void light_evenly(raster_lighting_t *light) {
    light->sky = rgb(0x8890b0);
    light->ground = rgb(0x606480);
    light->sun = rgb(0xfff8ec);
    light->sun_strength = 0.8f;
}

static void light_by_the_hour(const lighting_preset_t *lighting, raster_lighting_t *light) {
    light->sky = rgb(lighting->sky_light);
    light->ground = rgb(lighting->ground_light);
    light->rim = rgb(0xb0c4e8);
    light->sun = rgb(lighting->sun_light);
    light->sun_strength = lighting->sun_strength;
    light->sun_shadow = lighting->sun_shadow;
    light->occlusion = OCCLUSION;
}

void lighting_apply(const lighting_preset_t *lighting, float target_distance,
                    raster_scene_t *frame) {
    const rgba_t haze = rgb(lighting->haze);
    frame->lighting.toward_sun = TOWARD_SUN;
    frame->height_fog = (raster_fog_t){haze, lighting->floor, lighting->abyss};
    frame->backdrop_top = haze;
    frame->backdrop_bottom = haze;
    if (frame->flat) {
        light_evenly(&frame->lighting);
    } else {
        light_by_the_hour(lighting, &frame->lighting);
        frame->distance_fog =
            (raster_fog_t){haze, target_distance + 4, target_distance + lighting->visibility};
    }
}
