/* Cells, and text laid out by its measured width. */
#include "tui/term/pane.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/scalar.h"
#include "view/text.h"

sc_result pane_resize(pane_t *whole, int32_t width, int32_t height, sc_error *error) {
    cell_t *cells = calloc((size_t)width * (size_t)height + 1, sizeof *cells);
    if (!cells) {
        return SC_NO_MEMORY(error);
    }
    free(whole->cells);
    *whole = (pane_t){cells, width, height, width};
    return SC_OK;
}

void pane_release(pane_t *whole) {
    free(whole->cells);
    *whole = (pane_t){0};
}

pane_t pane_part(const pane_t *parent, cell_rect_t box) {
    cell_t *corner = pane_at(parent, box.x, box.y);
    if (!corner || box.width <= 0 || box.height <= 0) {
        return (pane_t){0};
    }
    return (pane_t){corner, mini(box.width, parent->width - box.x),
                    mini(box.height, parent->height - box.y), parent->stride};
}

cell_t *pane_at(const pane_t *pane, int32_t x, int32_t y) {
    if (!cell_rect_holds((cell_rect_t){0, 0, pane->width, pane->height}, x, y)) {
        return NULL;
    }
    return pane->cells + (size_t)y * (size_t)pane->stride + x;
}

bool cell_equal(const cell_t *a, const cell_t *b) {
    return a->glyph == b->glyph && memcmp(&a->style, &b->style, sizeof a->style) == 0;
}

void pane_put(const pane_t *pane, int32_t x, int32_t y, uint32_t glyph, style_t style) {
    cell_t *target = pane_at(pane, x, y);
    if (target) {
        style.back = style.back.a ? style.back : target->style.back;
        *target = (cell_t){glyph, style};
    }
}

void pane_fill(const pane_t *pane, cell_rect_t box, uint32_t glyph, style_t style) {
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            pane_put(pane, x, y, glyph, style);
        }
    }
}

static int32_t glyph_width(uint32_t glyph) {
    return maxi(wcwidth((wchar_t)glyph), 0);
}

int32_t cells_wide(const char *text) {
    int32_t width = 0;
    while (*text) {
        width += glyph_width(text_next(&text));
    }
    return width;
}

static int32_t put_span(const pane_t *pane, int32_t x, int32_t y, const char *text, const char *end,
                        style_t style) {
    const int32_t start = x;
    while (text < end) {
        const uint32_t glyph = text_next(&text);
        const int32_t width = glyph_width(glyph);
        if (x + width > pane->width) {
            if (x > start) {
                pane_put(pane, pane->width - 1, y, U'…', style);
            }
            return maxi(x, pane->width);
        }
        for (int32_t i = 0; i < width; i++) {
            pane_put(pane, x++, y, i == 0 ? glyph : 0, style);
        }
    }
    return x;
}

int32_t pane_text(const pane_t *pane, int32_t x, int32_t y, const char *text, style_t style) {
    return put_span(pane, x, y, text, text + strlen(text), style);
}

int32_t pane_text_before(const pane_t *pane, int32_t x, int32_t y, const char *text,
                         style_t style) {
    const int32_t start = x - cells_wide(text);
    pane_text(pane, start, y, text, style);
    return start;
}

/* Whether a word is "m", "s" or "m/s", which stays with its number. Korean joins a particle to it.
 */
static bool starts_unit(const char *word) {
    const size_t length = strspn(word, "ms/");
    return length > 0 && (strchr(" ,.;:()", word[length]) || word[length] & 0x80);
}

/* Where a line of this width ends: at a space if there is one, and after one character at least. */
static const char *line_end(const char *text, int32_t room) {
    const char *last_space = NULL;
    const char *at = text;
    while (*at && *at != '\n') {
        const char *before = at;
        last_space = *at == ' ' && !starts_unit(at + 1) ? at : last_space;
        room -= glyph_width(text_next(&at));
        if (room < 0 && before > text) {
            return last_space ? last_space : before;
        }
    }
    return at;
}

int32_t pane_paragraph(const pane_t *pane, int32_t x, int32_t y, const char *text, style_t style) {
    while (*text) {
        const char *end = line_end(text, pane->width - x);
        put_span(pane, x, y++, text, end, style);
        text = *end == ' ' || *end == '\n' ? end + 1 : end;
    }
    return y;
}

int32_t pane_gauge(const pane_t *pane, cell_rect_t bar, float fraction, rgba_t colour) {
    const int32_t full = (int32_t)(clampf(fraction, 0, 1) * (float)bar.width + 0.5f);
    pane_fill(pane, bar, U'·', style_plain(rgb(0x585858)));
    pane_fill(pane, (cell_rect_t){bar.x, bar.y, full, bar.height}, U'■', style_plain(colour));
    return bar.x + bar.width;
}
