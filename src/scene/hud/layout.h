/* The room in a picture. Whatever is laid over it takes the nearest place that covers no
 * character, and nothing that was laid there before. */
#ifndef SCENE_HUD_LAYOUT_H
#define SCENE_HUD_LAYOUT_H

#include "scene/hud/hud.h"

enum {
    MAX_TAKEN = 3 * (SC_MAX_HEROES + SC_MAX_GUARDS) + 16
};

struct hud_layout {
    rect_t area;             /* inside the margins */
    rect_t taken[MAX_TAKEN]; /* the characters first */
    size_t count;
};

/* Starts with the characters' room taken. */
void layout_start(hud_layout_t *layout, const hud_t *hud, rect_t area);

/* Where a character is, in or out of the picture. False if it is behind the camera. */
bool layout_find_actor(const hud_t *hud, int32_t actor, rect_t *box);

/* Only in the follow view is one that is behind walls sure to be hidden: elsewhere they may fade.
 */
bool layout_actor_is_behind_walls(const hud_t *hud, int32_t actor);
bool layout_actor_is_hidden(const hud_t *hud, int32_t actor);

/* Each moves the box to free room within `reach` of where it would first be wholly in the picture,
 * and takes that. False if there is none. A panel keeps to the edges. */
bool layout_place_panel(hud_layout_t *layout, rect_t *box, float reach);
bool layout_place_label(hud_layout_t *layout, rect_t *box, float reach);

#endif
