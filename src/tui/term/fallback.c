/* Colours and glyphs, reduced to what a terminal can show. */
#include "tui/term/fallback.h"

#include <uchar.h>

#include "base/scalar.h"
#include "tui/term/braille.h"

enum {
    ANSI_BLACK = 0,
    ANSI_WHITE = 7,
    CUBE_START = 16,
    GREYS_START = 232,
    GREY_COUNT = 24
};

int32_t brightness_of(rgba_t colour) {
    return (77 * colour.r + 150 * colour.g + 29 * colour.b) / 256;
}

/* The cube's six levels are 0, 95, 135, 175, 215 and 255. */
static int32_t cube_step(uint8_t channel) {
    return channel < 48 ? 0 : maxi((channel - 35) / 40, 1);
}

static int32_t cube_level(int32_t step) {
    return step == 0 ? 0 : 55 + 40 * step;
}

static int32_t gap(rgba_t colour, int32_t r, int32_t g, int32_t b) {
    r -= colour.r;
    g -= colour.g;
    b -= colour.b;
    return 3 * r * r + 4 * g * g + 2 * b * b;
}

int32_t nearest_of_256(rgba_t colour) {
    const int32_t r = cube_step(colour.r);
    const int32_t g = cube_step(colour.g);
    const int32_t b = cube_step(colour.b);
    const int32_t grey_step = clampi((brightness_of(colour) - 3) / 10, 0, GREY_COUNT - 1);
    const int32_t grey = 8 + 10 * grey_step;
    if (gap(colour, grey, grey, grey) < gap(colour, cube_level(r), cube_level(g), cube_level(b))) {
        return GREYS_START + grey_step;
    }
    return CUBE_START + 36 * r + 6 * g + b;
}

rgba_t colour_of_256(int32_t number) {
    if (number >= GREYS_START) {
        return rgb(0x010101U * (uint32_t)(8 + 10 * (number - GREYS_START)));
    }
    const int32_t step = number - CUBE_START;
    return rgb((uint32_t)(cube_level(step / 36) << 16 | cube_level(step / 6 % 6) << 8 |
                          cube_level(step % 6)));
}

int32_t text_of_8(rgba_t colour) {
    const int32_t high = maxi(colour.r, maxi(colour.g, colour.b));
    const int32_t low = mini(colour.r, mini(colour.g, colour.b));
    if (4 * (high - low) <= high) {
        return ANSI_WHITE;
    }
    const int32_t middle = low + (high - low) * 2 / 5;
    return (colour.r > middle) | (colour.g > middle) << 1 | (colour.b > middle) << 2;
}

int32_t background_of_8(rgba_t colour) {
    const bool is_dark = maxi(colour.r, maxi(colour.g, colour.b)) < 144;
    return is_dark || text_of_8(colour) == ANSI_WHITE ? ANSI_BLACK : text_of_8(colour);
}

static const struct {
    char ascii;
    const char32_t *glyphs;
} LOOKALIKES[] = {
    {'#', U"█▀▄▓▇▆■"}, {'=', U"▒≡━▅"},   {':', U"░∴"},     {'.', U"·…▁"},
    {'_', U"▂▃"},      {'-', U"─−–—╌"},  {'|', U"│┃‖├"},   {'+', U"┌┐┘┤┬┼╭╮╰╯✓±"},
    {'x', U"✗×"},      {'>', U"→▶▸»≥›"}, {'<', U"←◀◂«≤‹"}, {'^', U"↑▴▲"},
    {'v', U"↓▾▼"},     {'/', U"↗↙"},     {'\\', U"↖↘"},    {'*', U"◆●•✦♦"},
    {'o', U"○◦◎◇□"},   {'d', U"°"},      {'"', U"“”"},     {'\'', U"‘’"},
    {'&', U"♣"},       {'~', U"≈"},      {'2', U"²"},      {'`', U"└"},
    {'!', U"≠"},       {'n', U"∩"},      {'$', U"★"},      {'I', U"↕"},
    {'Z', U"↔"},       {'O', U"↻"},      {'j', U"♪"},
};

static uint32_t ascii_dots(uint32_t bits) {
    const bool upper = bits & 0x1bU;
    const bool lower = bits & 0xe4U;
    if (upper && lower) {
        return ':';
    }
    return upper ? '\'' : ',';
}

uint32_t nearest_ascii(uint32_t glyph) {
    if (glyph < 0x80) {
        return glyph;
    }
    if (is_braille(glyph)) {
        return ascii_dots(glyph);
    }
    for (size_t i = 0; i < COUNT_OF(LOOKALIKES); i++) {
        for (const char32_t *known = LOOKALIKES[i].glyphs; *known; known++) {
            if (*known == glyph) {
                return (uint32_t)LOOKALIKES[i].ascii;
            }
        }
    }
    return '?';
}
