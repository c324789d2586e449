/* The dust and sparkle that recent events leave in the air. */
#ifndef SCENE_MODELS_PUFFS_H
#define SCENE_MODELS_PUFFS_H

#include "replay/tick_view.h"
#include "scene/models/draw_list.h"

void effect_puffs(draw_list_t *draw_list, const tick_view_t *tick_view);

#endif
