/* A tick as a finished picture: one of the four views, with its panels on top. */
#ifndef SCENE_RENDERER_H
#define SCENE_RENDERER_H

#include "level/level.h"
#include "raster/image.h"
#include "view/overlays.h"

typedef struct picture_options {
    level_view_t view;
    int32_t guard;    /* whose tree is shown; SC_NO_GUARD for the most alert */
    bool clean;       /* no overlays, panels or text */
    bool flat;        /* no panels or text, and few colours: for a terminal's half blocks */
    bool transparent; /* the sprite view's runner alone, filling the picture */
    bool thumbnail;   /* one of many on a sheet: only what stays legible, and no caption */
    float zoom;       /* of the quarter and top views: 2 stands half as far away; 0 counts as 1 */
    layer_t layer;
} picture_options_t;

/* What all the pictures of one level share: its scenery, baked light and fonts. Making one is slow.
 * It never changes afterwards, so threads can share it. The level must outlive it. */
typedef struct render_assets render_assets_t;

sc_result render_assets_create(const level_t *level, render_assets_t **made, sc_error *error);
void render_assets_destroy(render_assets_t *assets);

/* Pictures have no text unless this is called before they are drawn. Gives what the fonts lack and
 * which package has it, as one line, or NULL. */
const char *render_assets_load_fonts(render_assets_t *assets);

/* Memory for drawing one picture at a time, of any size and view. */
typedef struct renderer renderer_t;

/* `threads` share each picture, and count the caller's. */
sc_result renderer_create(const render_assets_t *assets, int32_t threads, renderer_t **made,
                          sc_error *error);
void renderer_destroy(renderer_t *renderer);

/* Fills the whole image. With `b`, which may be NULL, the two runs share it, each labelled with the
 * parameters in which they differ. */
sc_result renderer_draw(renderer_t *renderer, const tick_view_t *a, const tick_view_t *b,
                        const picture_options_t *options, const image_t *picture, sc_error *error);

#endif
