/* What a view sees through, to keep the hero in sight. */
#ifndef SCENE_DECOR_CUTAWAY_H
#define SCENE_DECOR_CUTAWAY_H

#include "level/level.h"
#include "raster/raster.h"
#include "replay/tick_view.h"
#include "scene/models/draw_list.h"

raster_cutaway_t cutaway_for(const tick_view_t *tick_view, level_view_t view,
                             const camera_t *camera);

/* Rings a crisp window, and draws nothing for a soft one. */
void cutaway_draw_rim(draw_list_t *draw_list, const raster_cutaway_t *window);

#endif
