/* A picture that explains numbers: a heading over charts, in the look of the HUD. */
#ifndef EXPORT_FIGURE_H
#define EXPORT_FIGURE_H

#include "raster/draw2d/png.h"
#include "scene/hud/widgets.h"
#include "view/language.h"

enum {
    FIGURE_PAPER = 0x0d0c16,
    FIGURE_CARD = 0x181629,
    FIGURE_STONE = 0x45415f,
    FIGURE_MARGIN = 28,
    FIGURE_HEADING = 92 /* the y at which there is room below it */
};

typedef struct figure {
    hud_t hud; /* with a canvas and glyphs, and no tick */
    fonts_t *fonts;
    const char *warning; /* of a font that is missing; else NULL */
    language_t language; /* to go back to */
} figure_t;

/* Until it is released, even after a failure, this thread speaks a language that the fonts can
 * show. The size is in units, each of `scale` pixels. */
sc_result figure_begin(figure_t *figure, vec2_t size, float scale, sc_error *error);
void figure_release(figure_t *figure);

void figure_heading(const figure_t *figure, const char *title, const char *subtitle);

/* A panel with a title. Gives the room inside it. */
rect_t figure_card(const figure_t *figure, rect_t bounds, const char *title);
rect_t figure_card_inside(rect_t bounds);

/* Drops all that is below this y. */
void figure_crop(figure_t *figure, float bottom);

/* As a stamped PNG. */
sc_result figure_encode(const figure_t *figure, png_file_t *file, sc_error *error);

/* Check the path before drawing: it must name a PNG that may be replaced, as stamp.h says. */
sc_result figure_check_path(const char *path, sc_error *error);
sc_result figure_write(const figure_t *figure, const char *path, sc_error *error);

/* ---- Charts ---------------------------------------------------------------------------------- */

typedef struct chart_range {
    double low, high;
} chart_range_t;

/* A range's `low` is at the left or the bottom, even if it is the greater. */
typedef struct chart {
    const hud_t *hud;
    rect_t area;
    chart_range_t x, y;
} chart_t;

/* A little wider, and never empty. */
chart_range_t chart_padded(chart_range_t range, double fraction);

vec2_t chart_at(const chart_t *chart, double x, double y);
rect_t chart_box(const chart_t *chart, chart_range_t x, chart_range_t y);

/* Faint lines at round values, which are written below the area or to its left. */
void chart_x_axis(const chart_t *chart);
void chart_y_axis(const chart_t *chart);

/* Cold and dark at 0, hot and light at 1. */
rgba_t heat_colour(float fraction);

/* A bar of those colours, with a label under each end. */
void figure_heat_key(const figure_t *figure, rect_t bar, const char *low, const char *high);

#endif
