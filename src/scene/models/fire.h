/* Flames and sparks. They move with the tick, and with nothing else. */
#ifndef SCENE_MODELS_FIRE_H
#define SCENE_MODELS_FIRE_H

#include "base/rng.h"
#include "scene/models/draw_list.h"

/* About 1. */
float effect_flicker(sc_rng rng, int32_t tick);

/* `reach` runs from its base to its tip. */
void effect_flame(draw_list_t *draw_list, sc_vec3 base, sc_vec3 reach, float radius, sc_rng rng,
                  int32_t tick);

typedef struct sparks {
    sc_vec3 from;
    sc_vec3 travel; /* of each, in its life */
    float spread;   /* how far from there they start and stray */
    float size;
    rgba_t colour;
    int32_t count, life_ticks;
} sparks_t;

void effect_sparks(draw_list_t *draw_list, const sparks_t *shower, sc_rng rng, int32_t tick);

#endif
