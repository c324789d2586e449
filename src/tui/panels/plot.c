/* Any field over the seconds round the present tick, for both runs. */
#include "tui/panels/panels.h"
#include "tui/theme.h"

enum {
    PLOT_TICKS = 4 * SC_TICK_RATE,
    PAGE_TICKS = PLOT_TICKS / 3 /* it moves on by this many at a time, to spare the link */
};

typedef struct plot_curve {
    double values[PLOT_TICKS];
    int32_t count;
} plot_curve_t;

typedef struct plot_range {
    double low, high;
} plot_range_t;

panel_heading_t plot_heading(const session_t *s) {
    return (panel_heading_t){
        short_string_of("%s", sc_field_name(s->plotted, &replay_level(s->replay)->scope).text),
        THEME_GOOD};
}

static void widen(plot_range_t *range, const plot_curve_t *line) {
    for (int32_t i = 0; i < line->count; i++) {
        range->low = fmin(range->low, line->values[i]);
        range->high = fmax(range->high, line->values[i]);
    }
}

static short_string_t axis_label(const sc_field_info *field, double value) {
    if (field->kind == SC_FIELD_NAME) {
        return short_string_of("%s", field->names[(size_t)value]);
    }
    return short_string_of(field->kind == SC_FIELD_NUMBER ? "%.2f" : "%.6g", value + 0.0);
}

static braille_dot_t dot_of(const pane_t *chart, plot_range_t range, int32_t index, double value) {
    const double span = range.high - range.low;
    const float fraction = span > 1e-4 ? (float)((value - range.low) / span) : 0.5f;
    return (braille_dot_t){(float)(index * chart->width * DOTS_ACROSS) / PLOT_TICKS,
                           0.5f + (1 - fraction) * (float)(chart->height * DOTS_DOWN - 1)};
}

static void draw_curve(const pane_t *chart, plot_range_t range, const plot_curve_t *line,
                       rgba_t colour) {
    for (int32_t i = 0; i < line->count; i++) {
        const int32_t before = maxi(i - 1, 0);
        braille_line(&(braille_pen_t){chart, colour, 0, false},
                     dot_of(chart, range, before, line->values[before]),
                     dot_of(chart, range, i, line->values[i]));
    }
}

static void draw_legend(const session_t *s, const pane_t *pane, int32_t y) {
    const tick_view_t *other = replay_current_b(s->replay);
    const short_string_t value =
        short_string_of("%s %s", sc_field_format(s->plotted, replay_current(s->replay)->game).text,
                        sc_field_describe(s->plotted)->unit);
    const int32_t x = pane_text(pane, 0, y, value.text, style_bold(THEME_A));
    if (other) {
        pane_text(pane, x + 2, y,
                  short_string_of("B %s", sc_field_format(s->plotted, other->game).text).text,
                  style_bold(THEME_B));
    }
}

void plot_draw(session_t *s, const pane_t *pane) {
    const int32_t tick = replay_tick(s->replay);
    const int32_t first = maxi(tick / PAGE_TICKS - 1, 0) * PAGE_TICKS;
    plot_curve_t lines[REPLAY_SIDES];
    plot_range_t range = {(double)INFINITY, -(double)INFINITY};
    for (replay_side_t side = REPLAY_A; side < REPLAY_SIDES; side++) {
        plot_curve_t *line = &lines[side];
        line->count = clampi(replay_timeline(s->replay, side).count - first, 0, PLOT_TICKS);
        if (line->count > 0) {
            replay_values(s->replay, side, s->plotted, first, line->count, line->values);
        }
        widen(&range, line);
    }
    if (lines[REPLAY_A].count == 0) {
        return;
    }
    const short_string_t high = axis_label(sc_field_describe(s->plotted), range.high);
    const short_string_t low = axis_label(sc_field_describe(s->plotted), range.low);
    const int32_t margin = maxi(cells_wide(high.text), cells_wide(low.text));
    const pane_t chart =
        pane_part(pane, (cell_rect_t){margin + 1, 0, pane->width - margin - 2, pane->height - 1});
    pane_text_before(pane, margin, 0, high.text, style_plain(THEME_FAINT));
    pane_text_before(pane, margin, chart.height - 1, low.text, style_plain(THEME_FAINT));
    const int32_t cursor = dot_column(&chart, dot_of(&chart, range, tick - first, range.low));
    pane_fill(&chart, (cell_rect_t){cursor, 0, 1, chart.height}, U'│',
              style_on(THEME_RULE, THEME_BAR));
    draw_curve(&chart, range, &lines[REPLAY_B], THEME_B);
    draw_curve(&chart, range, &lines[REPLAY_A], THEME_A);
    draw_legend(s, pane, pane->height - 1);
}
