/* The still part of the top view, drawn again only when it scrolls or the hero changes storey. */
#ifndef TUI_VIEWS_TERRAIN_H
#define TUI_VIEWS_TERRAIN_H

#include "run/moment.h"
#include "tui/views/survey.h"

/* Start from zeroes, and release it when the level changes. */
typedef struct terrain {
    viewport view;
    float storey;
    float slope_limit;
    survey land;
    pane cells;
} terrain;

sc_result terrain_update(terrain *map, const viewport *view, const moment *now, sc_error *error);
void terrain_release(terrain *map);

/* Writes each large area's height, zone or danger on it. It uses up the survey's links. */
void terrain_label(const terrain *map, const level *place);

#endif
