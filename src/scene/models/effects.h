/* Character effects and particles. They depend on the tick alone. */
#ifndef SCENE_MODELS_EFFECTS_H
#define SCENE_MODELS_EFFECTS_H

#include "base/rng.h"
#include "level/level.h"
#include "replay/tick_view.h"
#include "scene/models/draw_list.h"
#include "scene/models/model.h"

typedef struct character {
    const model_t *built_in;
    const level_model_t *mesh;
    const clip_player_t *player; /* of the mesh's clips */
    sc_character_capsule body;
    sc_transform feet;
    sc_transform joints[JOINT_NAMES];
} character_t;

/* The arc that a weapon has just swept. `progress` runs from 0 to 1 as it comes down. */
void effect_weapon_trail(draw_list_t *draw_list, const character_t *character, float yaw,
                         float progress, uint32_t colour);
void effect_booster(draw_list_t *draw_list, const character_t *knight, int32_t tick);
void effect_lantern(draw_list_t *draw_list, const character_t *knight, bool lit, tint_t tint);
void effect_daze(draw_list_t *draw_list, const character_t *goblin, int32_t tick);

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

void effect_puffs(draw_list_t *draw_list, const tick_view_t *tick_view);

#endif
