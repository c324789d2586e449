/* The parts of the hud. */
#ifndef SCENE_HUD_PANELS_H
#define SCENE_HUD_PANELS_H

#include "scene/hud/layout.h"
#include "scene/hud/widgets.h"
#include "view/panels.h"

/* Draws in its own corner of `room`, and gives what it took. It is first called on a canvas with no
 * pixels, to be measured. */
typedef rect_t hud_panel_fn(const hud_t *hud, rect_t room, bool brief);

/* At the top left: the level's title and the tick; the parameters that are not at their defaults;
 * and which run this is, with its values where the other's differ. */
hud_panel_fn draw_caption, draw_changes, draw_versus_label;

/* At the top right: as much of the guard's tree as fits, and unless brief what its eyes measured;
 * and the animation's states, with the blend between two of them. */
hud_panel_fn draw_bt_panel, draw_anim_panel;

/* At the bottom left, health, battery and what the hero is doing. At the bottom right, the camera's
 * arm from above. */
hud_panel_fn draw_vitals, draw_minimap;

/* The latest events, newest first. `at` is on the top edge, at the side given by `align`. */
void draw_toasts(const hud_t *hud, hud_layout_t *layout, vec2_t at, alignment_t align,
                 float max_width, uint32_t max);

/* The overlays' labels: over each guard's head, its mode and what it last said. */
void draw_badges(const hud_t *hud, hud_layout_t *layout);

#endif
