/* The level in the top view. Its still part is drawn again only when it scrolls, the hero changes
 * storey or a solid is switched. */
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

/* How a zone's ground is drawn. */
typedef struct zone_look {
    uint32_t glyph, ink, ground;
} zone_look_t;

extern const zone_look_t ZONE_LOOKS[SC_ZONES];

/* Start from zeroes, and release it when the level changes. */
typedef struct terrain {
    map_camera_t camera;
    float storey;
    float slope_limit;
    uint64_t digest; /* of whatever else the still part depends on */
    heightmap_t heightmap;
    pane_t cells;
    heightmap_t now; /* with the solids that move */
    map_label_t labels[MAX_LABELS];
    int32_t label_count;
} terrain_t;

sc_result terrain_draw(terrain_t *terrain, const map_camera_t *camera, const tick_view_t *tick_view,
                       const pane_t *pane, sc_error *error);
void terrain_release(terrain_t *terrain);

/* Writes those that nothing has been drawn over: half a word is worse than none. */
void terrain_write_labels(const terrain_t *terrain, const pane_t *pane);

#endif
