/* The system's fonts, found through fontconfig and read by stb_truetype. */
#ifndef RASTER_DRAW2D_FONTS_H
#define RASTER_DRAW2D_FONTS_H

#include "sconce.h"

enum {
    FONTS_LATIN_SAMPLE = 'A',
    FONTS_HANGUL_SAMPLE = 0xd7a3 /* the last syllable, which a partial font lacks */
};

/* They never change once loaded, so threads can share them. */
typedef struct fonts fonts_t;

/* A set starts empty. Finding no font to load is not a failure: text is then left out. */
sc_result fonts_create(fonts_t **made, sc_error *error);
void fonts_load(fonts_t *fonts);
void fonts_destroy(fonts_t *fonts);

bool fonts_have(const fonts_t *fonts, uint32_t character);

typedef struct glyph {
    const struct font_face *face; /* NULL if there is no font at all */
    int32_t index;
} glyph_t;

/* A character that no font has becomes U+FFFD. */
glyph_t fonts_find(const fonts_t *fonts, uint32_t character, bool bold);

/* How far the pen moves past a glyph when `next` follows it, in ems. */
float glyph_advance(glyph_t letter, glyph_t next);

/* How much of each pixel a glyph covers, and where that lies from the pen. */
typedef struct glyph_mask {
    uint8_t *cover; /* free it; NULL for a space, or without memory */
    int32_t left, top, width, height;
} glyph_mask_t;

/* `size` is the em in pixels, and `shift` the fraction of a pixel by which it is moved right. */
glyph_mask_t glyph_render(glyph_t letter, float size, float shift);

#endif
