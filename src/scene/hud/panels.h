/* The parts of the hud. Each is drawn from a corner, and gives the room that it took. */
#ifndef SCENE_HUD_PANELS_H
#define SCENE_HUD_PANELS_H

#include "scene/hud/widgets.h"
#include "view/text.h"

#define SIGHT_HEIGHT 60.0f

enum {
    MAX_PANELS = 8
};

/* The room that panels have taken so far. */
typedef struct occupied_rects {
    rect_t rects[MAX_PANELS];
    size_t count;
} occupied_rects_t;

/* The level's title and the tick. */
rect_t draw_caption(const hud_t *hud, vec2_t top_left, float max_width);

/* The parameters that are not at their defaults. */
rect_t draw_changes(const hud_t *hud, vec2_t top_left, float max_width);

/* Which run this is, and its values where the other's differ. */
rect_t draw_versus_label(const hud_t *hud, vec2_t top_left, float max_width);

/* Health, battery, and what the hero is doing. */
rect_t draw_vitals(const hud_t *hud, vec2_t bottom_left, bool brief);

/* The latest events, newest first. `at` is on the top edge, at the side given by `align`. */
void draw_toasts(const hud_t *hud, vec2_t at, alignment_t align, float max_width, uint32_t max);

/* As much of the guard's tree as fits in `max_height`, and unless brief what its eyes measured. */
rect_t draw_bt_panel(const hud_t *hud, vec2_t top_right, float max_height, bool brief);
void draw_sight(const hud_t *hud, vec2_t top_left, float right);

/* The camera's arm from above. */
rect_t draw_minimap(const hud_t *hud, vec2_t bottom_right, float side);

/* The animation's states, and the blend between two of them. */
rect_t draw_anim_panel(const hud_t *hud, vec2_t top_right, bool brief);

/* "3.1 m/s · top 4.2" */
short_string_t hero_speed_text(const tick_view_t *tick_view);

/* How the action that runs is getting on. With none, or nowhere to go, what the guard is doing. */
short_string_t guard_progress(const sc_guard *guard, const sc_node_report *running);

/* Its mode, unless it is stunned. */
const char *guard_doing(const sc_guard *guard);

/* Over each guard's head: its mode, and what it last said. They keep off the panels. */
void draw_badges(const hud_t *hud, const occupied_rects_t *panels);

#endif
