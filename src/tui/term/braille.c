/* Drawing in braille dots. */
#include "tui/term/braille.h"

#include <math.h>
#include <string.h>

#include "base/scalar.h"
#include "base/trig.h"

static const uint8_t DOT_BITS[DOTS_DOWN][DOTS_ACROSS] = {
    {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

bool is_braille(uint32_t glyph) {
    return (glyph & ~0xffU) == BRAILLE_BLANK;
}

bool is_block(uint32_t glyph) {
    return (glyph >= U'▀' && glyph <= U'█') || glyph == U'▓';
}

static int32_t whole_within(float value, int32_t count) {
    return (int32_t)floorf(clampf(value, -1, (float)count));
}

int32_t dot_column(const pane_t *pane, braille_dot_t at) {
    return whole_within(at.x / DOTS_ACROSS, pane->width);
}

int32_t dot_row(const pane_t *pane, braille_dot_t at) {
    return whole_within(at.y / DOTS_DOWN, pane->height);
}

void braille_point(const braille_pen_t *pen, braille_dot_t at) {
    cell_t *target = pane_at(pen->out, dot_column(pen->out, at), dot_row(pen->out, at));
    if (!target || (pen->spares_solid && (is_block(target->glyph) || target->style.reverse))) {
        return;
    }
    if (!is_braille(target->glyph) ||
        memcmp(&target->style.fore, &pen->colour, sizeof pen->colour) != 0) {
        *target = (cell_t){BRAILLE_BLANK, {.fore = pen->colour, .back = target->style.back}};
    }
    target->glyph |= DOT_BITS[(int32_t)at.y % DOTS_DOWN][(int32_t)at.x % DOTS_ACROSS];
}

static bool in_dash(const braille_pen_t *pen, int32_t step) {
    return pen->dash == 0 || step / pen->dash % 2 == 0;
}

/* Narrows a stretch of a line, given as fractions, to where one coordinate is from 0 to `size`. */
static void clip(float start, float change, int32_t size, float *enter, float *leave) {
    if (change != 0) {
        const float low = -start / change;
        const float high = ((float)size - start) / change;
        *enter = maxf(*enter, minf(low, high));
        *leave = minf(*leave, maxf(low, high));
    }
}

void braille_line(const braille_pen_t *pen, braille_dot_t from, braille_dot_t to) {
    const braille_dot_t change = {to.x - from.x, to.y - from.y};
    float enter = 0;
    float leave = 1;
    clip(from.x, change.x, pen->out->width * DOTS_ACROSS, &enter, &leave);
    clip(from.y, change.y, pen->out->height * DOTS_DOWN, &enter, &leave);
    if (enter > leave) {
        return;
    }
    const float length = maxf(fabsf(change.x), fabsf(change.y)) * (leave - enter);
    const int32_t steps = maxi((int32_t)ceilf(length), 1);
    for (int32_t step = 0; step <= steps; step++) {
        const float along = lerpf(enter, leave, (float)step / (float)steps);
        if (in_dash(pen, step)) {
            braille_point(pen,
                          (braille_dot_t){from.x + change.x * along, from.y + change.y * along});
        }
    }
}

void braille_arc(const braille_pen_t *pen, braille_dot_t centre, float radius, float from,
                 float to) {
    enum {
        MAX_STEPS = 4096
    };
    const int32_t steps = (int32_t)clampf(to_radians(to - from) * radius * 1.2f, 4, MAX_STEPS);
    for (int32_t step = 0; step <= steps; step++) {
        const float angle = lerpf(from, to, (float)step / (float)steps);
        if (in_dash(pen, step)) {
            braille_point(pen, (braille_dot_t){centre.x + radius * sc_cos_degrees(angle),
                                               centre.y + radius * sc_sin_degrees(angle)});
        }
    }
}
