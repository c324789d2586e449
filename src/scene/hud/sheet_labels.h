/* The writing on a contact sheet. Each fills a strip of it, in text sized to suit the strip's
 * height. */
#ifndef SCENE_HUD_SHEET_LABELS_H
#define SCENE_HUD_SHEET_LABELS_H

#include "scene/hud/hud.h"

/* The title and the changed parameters. `b` may be NULL. */
void sheet_draw_heading(glyph_cache_t *glyphs, const tick_view_t *a, const tick_view_t *b,
                        const image_t *strip);

/* The tick, and what is happening or last happened. */
void sheet_draw_label(glyph_cache_t *glyphs, const tick_view_t *tick_view, level_view_t view,
                      const image_t *strip);

#endif
