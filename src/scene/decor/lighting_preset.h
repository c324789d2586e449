/* Lighting presets: a level with torches is seen by night, and one without in sunshine. */
#ifndef SCENE_DECOR_LIGHTING_PRESET_H
#define SCENE_DECOR_LIGHTING_PRESET_H

#include "level/level.h"
#include "raster/raster.h"

typedef struct lighting_preset {
    bool night;
    uint32_t sky_light, ground_light, sun_light;
    float sun_strength;
    float sun_shadow;
    float visibility; /* metres beyond the action */
    uint32_t zenith, horizon, hills;
    uint32_t haze; /* all that is far away or far below melts into the haze */
    uint32_t crags;
    float halo;         /* the strength of a light that goes with the hero */
    float floor, abyss; /* the heights at which haze starts, and at which it hides everything */
} lighting_preset_t;

extern const sc_vec3 TOWARD_SUN;

static inline bool lighting_is_night(const level_t *level) {
    return level->desc.torch_count > 0;
}

lighting_preset_t lighting_preset_of(const level_t *level);

/* How much of something at a height shows through the haze, from 0 to 1. */
float lighting_clarity(const lighting_preset_t *lighting, float height);

/* Sets the frame's light, fog and backdrop, given its camera and how far away the action is. */
void lighting_apply(const lighting_preset_t *lighting, float target_distance,
                    raster_scene_t *frame);

#endif
