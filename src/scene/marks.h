/* The overlays' back end for 3D pictures. Their labels are the hud's, and their props are art. */
#ifndef SCENE_MARKS_H
#define SCENE_MARKS_H

#include "scene/models/draw_list.h"
#include "view/overlays.h"

/* `clarity` is how much of the hero the haze leaves, from 0 to 1. */
void marks_draw(draw_list_t *draw_list, const overlay_input_t *input, float clarity);

#endif
