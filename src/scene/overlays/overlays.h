/* Marks that show what the simulation is doing. A clean picture has none of them. */
#ifndef SCENE_OVERLAYS_OVERLAYS_H
#define SCENE_OVERLAYS_OVERLAYS_H

#include "level/level.h"
#include "replay/tick_view.h"
#include "scene/models/debug_draw.h"

#define OVERLAY_LIFT 0.045f /* marks on the ground float this high, clear of its trim */

/* Routes, cones, breadcrumbs and lines of sight. */
void overlay_guards(draw_list_t *draw_list, const tick_view_t *tick_view);

void overlay_vision_cone(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t guard);

/* Noise, the trail, the capsule with its contacts, the aim and the camera's arm. `clarity` is how
 * much of the hero the haze leaves, from 0 to 1. */
void overlay_hero(draw_list_t *draw_list, const tick_view_t *tick_view, level_view_t view,
                  float clarity);

/* Lines are at least a pixel wide, so in a tiny picture most would hide what they mark. */
static inline bool overlay_has_room(const draw_list_t *draw_list) {
    return draw_list->height >= 150;
}

static inline void overlay_ring(draw_list_t *draw_list, sc_vec3 foot, float radius,
                                line_style_t style) {
    debug_draw_ring(draw_list, vec_add_y(foot, OVERLAY_LIFT), radius, style);
}

#endif
