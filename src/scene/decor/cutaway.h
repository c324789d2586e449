/* What a view sees through, to keep the hero in sight. */
#ifndef SCENE_DECOR_CUTAWAY_H
#define SCENE_DECOR_CUTAWAY_H

#include "level/level.h"
#include "raster/raster.h"
#include "replay/tick_view.h"
#include "scene/models/draw_list.h"

raster_cutaway cutaway_for(const moment *now, level_view view, const lens *through);

/* Rings a crisp window, and draws nothing for a soft one. */
void cutaway_draw_rim(sketch *out, const raster_cutaway *window);

#endif
