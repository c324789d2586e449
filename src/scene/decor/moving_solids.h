/* The solids that move, come and go, or are added in play. They are left out of the level's mesh,
 * and drawn for each tick where they are. */
#ifndef SCENE_DECOR_MOVING_SOLIDS_H
#define SCENE_DECOR_MOVING_SOLIDS_H

#include "replay/tick_view.h"
#include "scene/decor/decor.h"

/* A bit for each of the level's solids that can move, or that its recording may switch. Free it;
 * NULL if out of memory. */
uint32_t *moving_solids_find(const level_t *level);

/* Those near the hero go to `near`, a static list, to cast shadows. The others that can be seen go
 * to the decor's own draw list. */
void moving_solids_draw(const decor_t *decor, const tick_view_t *tick_view, draw_list_t *near);

#endif
