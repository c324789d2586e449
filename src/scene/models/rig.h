/* A pose's channels as the places of a character's joints. */
#ifndef SCENE_MODELS_RIG_H
#define SCENE_MODELS_RIG_H

#include "game/anim.h"
#include "scene/models/model.h"

/* `feet` stands on the ground and carries the character's scale. */
void rig_pose(const proportions_t *body, const sc_pose *pose, sc_transform feet,
              sc_transform joints[JOINT_NAMES]);

#endif
