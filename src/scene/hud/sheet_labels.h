/* The writing on a contact sheet. Each fills a strip of it, in type to suit the strip's height. */
#ifndef SCENE_HUD_SHEET_LABELS_H
#define SCENE_HUD_SHEET_LABELS_H

#include "scene/hud/hud.h"

/* The title and the changed parameters. `b` may be NULL. */
void strip_heading(typecase *type, const moment *a, const moment *b, const image *strip);

/* The tick, and what is happening or last happened. */
void strip_label(typecase *type, const moment *now, level_view view, const image *strip);

#endif
