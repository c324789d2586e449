/* Where run B parts from A, and the fields in which they differ now. */
#include <string.h>

#include "replay/compare.h"
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/language.h"

enum {
    MAX_FIELDS = 48,
    VALUE_CELLS = 9,
    ENTRY_CELLS = 38 /* a wide panel has several columns of them */
};

panel_heading_t compare_heading(const session_t *s) {
    const int32_t parting = replay_first_difference(s->replay);
    if (parting != NO_TICK) {
        return (panel_heading_t){short_string_of(tr("first differ at %d"), parting), THEME_B};
    }
    return (panel_heading_t){
        short_string_of("%s", replay_current_b(s->replay) ? tr("no difference") : ""), THEME_QUIET};
}

static short_string_t value_text(sc_field field, const tick_view_t *tick_view) {
    if (sc_field_describe(field)->kind == SC_FIELD_NUMBER) {
        return short_string_of("%.3f", sc_field_value(field, tick_view->game));
    }
    const sc_field_text value = sc_field_format(field, tick_view->game);
    return short_string_of("%.*s", VALUE_CELLS - 1, *value.text ? value.text : "-");
}

static int32_t write_max_diff(const session_t *s, const pane_t *pane, int32_t y) {
    const max_diff_t widest = replay_max_diff(s->replay, s->plotted);
    if (widest.tick == NO_TICK) {
        return y;
    }
    const short_string_t text = short_string_of(
        tr("%s differs most at tick %d"),
        sc_field_name(s->plotted, &replay_level(s->replay)->scope).text, widest.tick);
    return pane_paragraph(pane, 0, y, text.text, style_plain(THEME_B));
}

/* The plotted field is the one that the comparison is about, so it must not be out of sight. */
static void put_first(sc_field wanted, sc_field *fields, int32_t count) {
    for (int32_t i = 1; i < count; i++) {
        if (memcmp(&fields[i], &wanted, sizeof wanted) == 0) {
            memmove(fields + 1, fields, (size_t)i * sizeof *fields);
            fields[0] = wanted;
        }
    }
}

static void put_pair(const pane_t *pane, int32_t x, int32_t y, const char *a, const char *b) {
    const int32_t end = x + mini(pane->width, ENTRY_CELLS - 2);
    pane_text_before(pane, end, y, short_string_of("%*s", VALUE_CELLS, b).text,
                     style_plain(THEME_B));
    pane_text_before(pane, end - VALUE_CELLS, y, short_string_of(" %s", a).text,
                     style_plain(THEME_A));
}

int32_t compare_write(session_t *s, const pane_t *pane, int32_t y) {
    const tick_view_t *a = replay_current(s->replay);
    const tick_view_t *b = replay_current_b(s->replay);
    if (!b) {
        return pane_paragraph(pane, 0, y,
                              tr("Type :versus NAME=VALUE to run a second value on the same input, "
                                 "or press b for the level's own comparison."),
                              style_plain(THEME_QUIET));
    }
    y = write_max_diff(s, pane, y);
    sc_field fields[MAX_FIELDS];
    const int32_t count = mini((int32_t)differing_fields(a, b, fields, MAX_FIELDS), MAX_FIELDS);
    if (count == 0) {
        return pane_paragraph(pane, 0, y, tr("A and B are the same at this tick."),
                              style_plain(THEME_QUIET));
    }
    const int32_t columns = maxi(pane->width / ENTRY_CELLS, 1);
    put_first(s->plotted, fields, count);
    for (int32_t i = 0; i < mini(columns, count); i++) {
        put_pair(pane, i * ENTRY_CELLS, y, "A", "B");
    }
    y++;
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = i % columns * ENTRY_CELLS;
        const int32_t row = y + i / columns;
        pane_text(pane, x, row, sc_field_name(fields[i], &a->level->scope).text,
                  style_plain(THEME_QUIET));
        put_pair(pane, x, row, value_text(fields[i], a).text, value_text(fields[i], b).text);
    }
    return y + (count + columns - 1) / columns;
}
