/* Setting a line of text on a canvas. */
#ifndef RASTER_DRAW2D_TEXT_H
#define RASTER_DRAW2D_TEXT_H

#include "raster/draw2d/canvas.h"
#include "raster/draw2d/fonts.h"

/* One thread's store of the glyphs that it has drawn. It never changes a pixel. */
typedef struct typecase typecase;

/* The fonts must outlive it. */
sc_result typecase_create(const fonts *set, typecase **made, sc_error *error);
void typecase_destroy(typecase *type);

typedef struct type_style {
    float size; /* the em, in the canvas's units */
    bool bold;
    rgba colour;
} type_style;

/* A text is Unicode characters, ended by 0. */
float type_width(const typecase *type, const uint32_t *text, type_style style);

/* `at` is the line's left end, half way up its capitals. */
void type_draw(typecase *type, const canvas *on, point at, const uint32_t *text, type_style style);

#endif
