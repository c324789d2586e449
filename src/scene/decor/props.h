/* The art for a level's props: pads, pickups, levers, checkpoints, hazards and goals. */
#ifndef SCENE_DECOR_PROPS_H
#define SCENE_DECOR_PROPS_H

#include "replay/tick_view.h"
#include "scene/models/draw_list.h"

/* `tick` drives what spins and sparkles. */
void props_draw(draw_list_t *draw_list, const tick_view_t *tick_view, int32_t tick);

#endif
