/* Glyphs placed to a quarter of a pixel, and kept for the next time. */
#include "raster/draw2d/text.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"

#define CAPITAL_HEIGHT 0.73f /* ems */

enum {
    STEPS_PER_PIXEL = 4,
    SLOTS = 4096,
    MAX_EM = IMAGE_MAX_SIDE / 4 /* pixels */
};

typedef struct glyph_slot {
    uint64_t key; /* 0 while empty */
    glyph_mask_t mask;
} glyph_slot_t;

struct glyph_cache {
    const fonts_t *fonts;
    glyph_slot_t slots[SLOTS];
};

sc_result glyph_cache_create(const fonts_t *fonts, glyph_cache_t **made, sc_error *error) {
    *made = calloc(1, sizeof **made);
    if (!*made) {
        return SC_NO_MEMORY(error);
    }
    (*made)->fonts = fonts;
    return SC_OK;
}

void glyph_cache_destroy(glyph_cache_t *glyphs) {
    for (size_t i = 0; glyphs && i < SLOTS; i++) {
        free(glyphs->slots[i].mask.cover);
    }
    free(glyphs);
}

static float advance(const glyph_cache_t *glyphs, const uint32_t *text, text_style_t style) {
    const glyph_t next = text[1] ? fonts_find(glyphs->fonts, text[1], style.bold) : (glyph_t){0};
    return glyph_advance(fonts_find(glyphs->fonts, text[0], style.bold), next) * style.size;
}

float text_width(const glyph_cache_t *glyphs, const uint32_t *text, text_style_t style) {
    float width = 0;
    for (; *text; text++) {
        width += advance(glyphs, text, style);
    }
    return width;
}

/* `size` and `shift` are in steps. */
static const glyph_mask_t *mask_for(glyph_cache_t *glyphs, uint32_t character, bool bold,
                                    uint32_t size, uint32_t shift) {
    const uint64_t key = (uint64_t)character << 32 | size << 8 | shift << 1 | (uint32_t)bold;
    glyph_slot_t *kept = &glyphs->slots[sc_mix64(key) % SLOTS];
    if (kept->key != key) {
        free(kept->mask.cover);
        kept->key = key;
        kept->mask = glyph_render(fonts_find(glyphs->fonts, character, bold),
                                  (float)size / STEPS_PER_PIXEL, (float)shift / STEPS_PER_PIXEL);
    }
    return &kept->mask;
}

static void stamp(const image_t *pixels, const glyph_mask_t *mask, int32_t x, int32_t y,
                  rgba_t colour) {
    const int32_t left = x + mask->left;
    const int32_t top = y + mask->top;
    const int32_t columns = mini(mask->width, pixels->width - left);
    const int32_t rows = mask->cover ? mini(mask->height, pixels->height - top) : 0;
    for (int32_t row = maxi(-top, 0); row < rows; row++) {
        rgba_t *line = image_row(pixels, top + row);
        for (int32_t column = maxi(-left, 0); column < columns; column++) {
            blend_pixel(&line[left + column], colour, mask->cover[row * mask->width + column]);
        }
    }
}

/* Far outside any image, a coordinate need only stay outside. */
static int32_t whole(float coordinate) {
    return (int32_t)floorf(clampf(coordinate, -2 * IMAGE_MAX_SIDE, 2 * IMAGE_MAX_SIDE));
}

void text_draw(glyph_cache_t *glyphs, const canvas_t *canvas, vec2_t at, const uint32_t *text,
               text_style_t style) {
    const float em = clampf(style.size * canvas->scale, 1, MAX_EM);
    const uint32_t size = (uint32_t)(em * STEPS_PER_PIXEL + 0.5f);
    const rgba_t colour = rgba_faded(style.colour, canvas->opacity);
    vec2_t pen = vec2_mul_add(canvas->origin, at, canvas->scale);
    const int32_t baseline = whole(pen.y + em * CAPITAL_HEIGHT / 2 + 0.5f);
    for (; *text && pen.x < (float)canvas->pixels.width; text++) {
        const uint32_t shift = (uint32_t)((pen.x - floorf(pen.x)) * STEPS_PER_PIXEL);
        stamp(&canvas->pixels, mask_for(glyphs, *text, style.bold, size, shift), whole(pen.x),
              baseline, colour);
        pen.x += advance(glyphs, text, style) * canvas->scale;
    }
}
