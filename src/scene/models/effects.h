/* What comes and goes about a posed character. */
#ifndef SCENE_MODELS_EFFECTS_H
#define SCENE_MODELS_EFFECTS_H

#include "level/level.h"
#include "scene/models/model.h"

typedef struct figure {
    const model *built_in;
    const level_model *mesh;
    sc_body body;
    stance joints[JOINT_NAMES];
} figure;

/* The arc that a weapon has just swept. `progress` runs from 0 to 1 as it comes down. */
void flourish_swoosh(sketch *out, const figure *who, float yaw, float progress, uint32_t colour);
void flourish_booster(sketch *out, const figure *knight, int32_t tick);
void flourish_lantern(sketch *out, const figure *knight, bool lit, wash over);
void flourish_daze(sketch *out, const figure *goblin, int32_t tick);

#endif
