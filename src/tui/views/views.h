/* The ways to look at a tick: the map, a section, and the pictures in half blocks. */
#ifndef TUI_VIEWS_VIEWS_H
#define TUI_VIEWS_VIEWS_H

#include "replay/timeline.h"
#include "scene/renderer.h"
#include "tui/views/terrain.h"
#include "view/text.h"

typedef enum view_kind {
    VIEW_TOP,
    VIEW_SIDE,
    VIEW_QUARTER,
    VIEW_FOLLOW,
    VIEW_SPRITE,
    VIEW_KINDS
} view_kind_t;

extern const char *const VIEW_NAMES[VIEW_KINDS];

/* The yaw that is up the screen in the top view. */
#define NORTH_YAW 180.0f

/* What a view is to show. */
typedef struct view_input {
    overlay_input_t overlays;
    layer_t layer; /* the choice that gave those their layers */
    pan_zoom_t pan_zoom;
} view_input_t;

sc_result top_draw(terrain_t *terrain, const view_input_t *view_input, const pane_t *pane,
                   sc_error *error);

/* The pen for a line or a ring. */
braille_pen_t pen_of_mark(const pane_t *pane, const mark_t *mark);

void side_draw(const view_input_t *view_input, const pane_t *pane);

/* The direction in the world that leads right in the side view. */
sc_vec3 side_right(const sc_mover *hero);

/* The same for a title: "→ +x", or its yaw. */
short_string_t side_axis_text(const sc_mover *hero);

/* The rasterizer's memory, made when it is first needed. Release it before the level. */
typedef struct raster_view {
    render_assets_t *assets;
    renderer_t *renderer;
    image_t picture;
    bool has_fonts;
} raster_view_t;

/* Without `in_blocks`, it is drawn in characters of rising density. */
sc_result raster_view_draw(raster_view_t *raster_view, const view_input_t *view_input,
                           level_view_t view, bool in_blocks, const pane_t *pane, sc_error *error);

/* The same tick as real pixels. `b` may be NULL. */
sc_result raster_view_render(raster_view_t *raster_view, const tick_view_t *a, const tick_view_t *b,
                             const picture_options_t *options, const image_t *picture,
                             sc_error *error);
void raster_view_release(raster_view_t *raster_view);

/* The picture that one of the last three views shows. */
level_view_t picture_view(view_kind_t view);

/* The yaw that leads up the screen in one of the pictures. */
float picture_heading(const tick_view_t *tick_view, level_view_t view);

#endif
