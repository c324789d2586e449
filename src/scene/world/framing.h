/* Where each view's lens stands, and what it sees through to keep the hero in sight. */
#ifndef SCENE_WORLD_FRAMING_H
#define SCENE_WORLD_FRAMING_H

#include "raster/raster.h"
#include "scene/diorama.h"

raster_cutaway framing_cutaway(const moment *now, level_view view, const lens *through);

#endif
