/* The still part of the top view, drawn again only when it scrolls or the hero changes storey. */
#ifndef TUI_VIEWS_TERRAIN_H
#define TUI_VIEWS_TERRAIN_H

#include "replay/tick_view.h"
#include "tui/views/heightmap.h"

enum {
    MAX_LABELS = 48
};

typedef struct map_label {
    cell_rect_t box;
    char text[48];
    rgba_t colour;
} map_label_t;

/* Start from zeroes, and release it when the level changes. */
typedef struct terrain {
    map_camera_t camera;
    float storey;
    float slope_limit;
    heightmap_t heightmap;
    pane_t cells;
    map_label_t labels[MAX_LABELS];
    int32_t label_count;
} terrain_t;

sc_result terrain_update(terrain_t *terrain, const map_camera_t *camera,
                         const tick_view_t *tick_view, sc_error *error);
void terrain_release(terrain_t *terrain);

/* Writes those that nothing has been drawn over: half a word is worse than none. */
void terrain_write_labels(const terrain_t *terrain, const pane_t *pane);

#endif
