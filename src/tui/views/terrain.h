/* The still part of the top view, drawn again only when it scrolls or the hero changes storey. */
#ifndef TUI_VIEWS_TERRAIN_H
#define TUI_VIEWS_TERRAIN_H

#include "replay/tick_view.h"
#include "tui/views/heightmap.h"

enum {
    MOST_LABELS = 48
};

typedef struct map_label {
    area box;
    char text[48];
    rgba colour;
} map_label;

/* Start from zeroes, and release it when the level changes. */
typedef struct terrain {
    viewport view;
    float storey;
    float slope_limit;
    survey land;
    pane cells;
    map_label labels[MOST_LABELS];
    int32_t label_count;
} terrain;

sc_result terrain_update(terrain *map, const viewport *view, const moment *now, sc_error *error);
void terrain_release(terrain *map);

/* Finds room for each large area's height, zone or danger. It uses up the survey's links. */
void terrain_label(terrain *map, const level *place);

/* Writes those that nothing has been drawn over: half a word is worse than none. */
void terrain_write_labels(const terrain *map, const pane *out);

#endif
