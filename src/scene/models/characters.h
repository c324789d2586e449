/* The hero and the guards, posed, with what they carry and what shows how they fare. */
#ifndef SCENE_MODELS_CHARACTERS_H
#define SCENE_MODELS_CHARACTERS_H

#include "replay/tick_view.h"
#include "scene/models/draw_list.h"

/* The capsule of a guard or of SC_HERO, about its drawn foot. */
sc_character_capsule character_body(const tick_view_t *now, int32_t actor);

void character_draw_hero(draw_list_t *out, const tick_view_t *now);
void character_draw_guard(draw_list_t *out, const tick_view_t *now, uint32_t index);

#endif
