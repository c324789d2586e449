/* The system's fonts, found through fontconfig and read by stb_truetype. */
#ifndef RASTER_DRAW2D_FONTS_H
#define RASTER_DRAW2D_FONTS_H

#include "sconce.h"

enum {
    FONTS_LATIN_SAMPLE = 'A',
    FONTS_HANGUL_SAMPLE = 0xd7a3 /* the last syllable, which a partial font lacks */
};

/* They never change once loaded, so threads can share them. */
typedef struct fonts fonts;

/* A set starts empty. Finding no font to load is not a failure: text is then left out. */
sc_result fonts_create(fonts **made, sc_error *error);
void fonts_load(fonts *set);
void fonts_destroy(fonts *set);

bool fonts_have(const fonts *set, uint32_t character);

typedef struct glyph {
    const struct face *face; /* NULL if there is no font at all */
    int32_t index;
} glyph;

/* A character that no font has becomes U+FFFD. */
glyph fonts_find(const fonts *set, uint32_t character, bool bold);

/* How far the pen moves past a glyph when `next` follows it, in ems. */
float glyph_advance(glyph letter, glyph next);

/* How much of each pixel a glyph covers, and where that lies from the pen. */
typedef struct glyph_mask {
    uint8_t *cover; /* free it; NULL for a space, or without memory */
    int32_t left, top, width, height;
} glyph_mask;

/* `size` is the em in pixels, and `shift` the fraction of a pixel by which it is moved right. */
glyph_mask glyph_render(glyph letter, float size, float shift);

#endif
