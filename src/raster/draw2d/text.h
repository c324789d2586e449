/* Text layout and drawing, with a glyph cache. */
#ifndef RASTER_DRAW2D_TEXT_H
#define RASTER_DRAW2D_TEXT_H

#include "raster/draw2d/canvas.h"
#include "raster/draw2d/fonts.h"

/* One thread's store of the glyphs that it has drawn. It never changes a pixel. */
typedef struct glyph_cache glyph_cache_t;

/* The fonts must outlive it. */
sc_result glyph_cache_create(const fonts_t *fonts, glyph_cache_t **made, sc_error *error);
void glyph_cache_destroy(glyph_cache_t *glyphs);

typedef struct text_style {
    float size; /* the em, in the canvas's units */
    bool bold;
    rgba_t colour;
} text_style_t;

/* A text is Unicode characters, ended by 0. */
float text_width(const glyph_cache_t *glyphs, const uint32_t *text, text_style_t style);

/* `at` is the line's left end, half way up its capitals. */
void text_draw(glyph_cache_t *glyphs, const canvas_t *canvas, vec2_t at, const uint32_t *text,
               text_style_t style);

#endif
