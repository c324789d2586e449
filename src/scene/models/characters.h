/* The heroes and the guards, posed, with what they carry and what shows how they fare. */
#ifndef SCENE_MODELS_CHARACTERS_H
#define SCENE_MODELS_CHARACTERS_H

#include "replay/tick_view.h"
#include "scene/models/draw_list.h"

/* The capsule of a guard or a hero, about its drawn foot. */
sc_character_capsule character_body(const tick_view_t *tick_view, int32_t actor);

void character_draw_hero(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t slot);
void character_draw_guard(draw_list_t *draw_list, const tick_view_t *tick_view, uint32_t index);

#endif
