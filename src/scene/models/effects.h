/* Effects on a posed character. */
#ifndef SCENE_MODELS_EFFECTS_H
#define SCENE_MODELS_EFFECTS_H

#include "level/level.h"
#include "scene/models/model.h"

typedef struct character {
    const model_t *built_in;
    const level_model_t *mesh;
    sc_character_capsule body;
    sc_transform joints[JOINT_NAMES];
} character_t;

/* The arc that a weapon has just swept. `progress` runs from 0 to 1 as it comes down. */
void effect_weapon_trail(draw_list_t *draw_list, const character_t *character, float yaw,
                         float progress, uint32_t colour);
void effect_booster(draw_list_t *draw_list, const character_t *knight, int32_t tick);
void effect_lantern(draw_list_t *draw_list, const character_t *knight, bool lit, tint_t tint);
void effect_daze(draw_list_t *draw_list, const character_t *goblin, int32_t tick);

#endif
