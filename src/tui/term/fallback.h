/* Fallbacks for a terminal with fewer colours, or ASCII alone. */
#ifndef TUI_TERM_FALLBACK_H
#define TUI_TERM_FALLBACK_H

#include "raster/image.h"

/* 0 to 255, as the eye sees it. */
int32_t brightness_of(rgba_t colour);

/* The nearest of xterm's colours 16 to 255, which no theme redefines. */
int32_t nearest_of_256(rgba_t colour);
rgba_t colour_of_256(int32_t number);

/* An ANSI colour of the same hue. Dark text is never black, and dark backgrounds always are. */
int32_t text_of_8(rgba_t colour);
int32_t background_of_8(rgba_t colour);

/* An ASCII character that looks like the glyph or means the same; '?' if there is none. */
uint32_t nearest_ascii(uint32_t glyph);

#endif
