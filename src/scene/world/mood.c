#include "scene/world/mood.h"

#include "scene/models/tint.h"

#define HAZE_DEPTH 5.0f

const sc_vec3 TOWARD_KEY = {-0.48f, 0.7f, 0.529f};

static const mood NIGHT = {.night = true,
                           .sky_light = 0x526ea4,
                           .ground_light = 0x48506c,
                           .key_light = 0x9cbcf0,
                           .key_strength = 0.72f,
                           .key_shadow = 0.9f,
                           .zenith = 0x10132e,
                           .horizon = 0x41508c,
                           .hills = 0x1c2344,
                           .haze = 0x151a34,
                           .crags = 0x56608a,
                           .halo = 0.55f};

static const mood DAY = {.sky_light = 0x8c9cd4,
                         .ground_light = 0x8c8490,
                         .key_light = 0xffecc4,
                         .key_strength = 1.02f,
                         .key_shadow = 0.9f,
                         .zenith = 0x4c94e4,
                         .horizon = 0xd4ecfa,
                         .hills = 0x76a4d8,
                         .haze = 0x80b6e8,
                         .crags = 0x7c98bc};

/* The lowest ground that is meant to be stood on, and not the bottom of a pit. */
static float lowest_floor(const level *place) {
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

mood mood_of(const level *place) {
    mood air = place->torch_count > 0 ? NIGHT : DAY;
    air.floor = lowest_floor(place) - 0.3f;
    air.abyss = air.floor - HAZE_DEPTH;
    return air;
}

void mood_apply(const mood *air, float subject_distance, raster_frame *frame) {
    raster_lighting *light = &frame->lighting;
    light->sky = rgb(air->sky_light);
    light->ground = rgb(air->ground_light);
    light->rim = rgb(0xb0c4e8);
    light->key = rgb(air->key_light);
    light->key_strength = air->key_strength;
    light->key_shadow = air->key_shadow;
    light->toward_key = TOWARD_KEY;

    const rgba haze = rgb(air->haze);
    const float visibility = air->night ? 60 : 160;
    frame->distance_fog = (raster_fog){haze, subject_distance + 4, subject_distance + visibility};
    frame->height_fog = (raster_fog){haze, air->floor, air->abyss};
    frame->backdrop_top = haze;
    frame->backdrop_bottom = haze;
}
