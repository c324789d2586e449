/* A row for each parameter, and under them the chosen one in full. */
#include "base/timestep.h"
#include "replay/edit.h"
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/language.h"

enum {
    NAME_CELLS = 21,
    VALUE_CELLS = 7,
    MIN_TRACK_LENGTH = 6,
    DETAIL_ROWS = 6
};

static void draw_track(session_t *s, const pane_t *pane, cell_rect_t track, int32_t index,
                       float value, rgba_t colour) {
    const sc_range range = SC_PARAMS[s->sliders.order[index]].slider;
    const float fraction = clampf((value - range.low) / (range.high - range.low), 0, 1);
    const int32_t knob = (int32_t)(fraction * (float)(track.width - 1) + 0.5f);
    pane_fill(pane, track, U'─', style_plain(THEME_RULE));
    pane_fill(pane, (cell_rect_t){track.x, track.y, knob, 1}, U'━', style_plain(colour));
    pane_put(pane, track.x + knob, track.y, U'●', style_bold(colour));
    session_hotspot(s, pane, (hotspot_t){HOTSPOT_TRACK, track, index});
}

static void draw_row(session_t *s, const pane_t *pane, int32_t y, int32_t index, float value,
                     bool is_changed) {
    const uint32_t param = s->sliders.order[index];
    const bool is_chosen = index == s->sliders.chosen;
    const rgba_t colour = is_changed ? THEME_ACCENT : THEME_QUIET;
    if (is_chosen) {
        pane_fill(pane, (cell_rect_t){0, y, pane->width, 1}, ' ', style_on(THEME_TEXT, THEME_BAR));
        pane_put(pane, 0, y, U'▸', style_bold(THEME_ACCENT));
    }
    pane_text(pane, 1, y, SC_PARAMS[param].name,
              is_chosen ? style_bold(THEME_BRIGHT) : style_plain(THEME_TEXT));
    session_hotspot(s, pane, (hotspot_t){HOTSPOT_SLIDER, {0, y, pane->width, 1}, index});
    const cell_rect_t track = {NAME_CELLS + 1, y, pane->width - NAME_CELLS - VALUE_CELLS - 2, 1};
    if (track.width >= MIN_TRACK_LENGTH) {
        draw_track(s, pane, track, index, value, is_changed ? colour : THEME_FAINT);
    }
    const short_string_t text = short_string_of(
        " %s%c", sc_setting_text((sc_setting){param, value}).text, is_changed ? '*' : ' ');
    pane_text_before(pane, pane->width, y, text.text,
                     is_chosen ? style_bold(colour) : style_plain(colour));
}

static void draw_span(session_t *s, const pane_t *pane, int32_t y, bool is_fixed) {
    const bool whole = s->sliders.whole_run || is_fixed;
    const char *const names[] = {tr("from here on"), tr("whole run")};
    for (int32_t i = 0, x = 0; i < 2; i++) {
        const bool is_on = whole == (i == 1);
        x = pane_text(pane, x, y, short_string_of("%s %s", is_on ? "●" : "○", names[i]).text,
                      is_on ? style_bold(THEME_ACCENT) : style_plain(THEME_FAINT)) +
            2;
    }
    session_hotspot(s, pane, (hotspot_t){HOTSPOT_SPAN, {0, y, pane->width, 1}, 0});
}

static void draw_detail(session_t *s, const pane_t *pane, sc_setting now, sc_setting file) {
    const sc_param *row = &SC_PARAMS[now.param];
    short_string_t value = short_string_of("%s %s", sc_setting_text(now).text, row->unit);
    if (row->kind == SC_PARAM_TIME) {
        value =
            short_string_of(tr("%s s, %d ticks"), sc_setting_text(now).text, to_ticks(now.value));
    }
    if (now.value != file.value) {
        pane_text_before(pane, pane->width - 1, 0,
                         short_string_of(tr("was %s"), sc_setting_text(file).text).text,
                         style_plain(THEME_FAINT));
    }
    pane_text(pane, 0, 0, value.text, style_bold(THEME_BRIGHT));
    draw_track(s, pane, (cell_rect_t){0, 1, pane->width - 1, 1}, s->sliders.chosen, now.value,
               THEME_ACCENT);
    const pane_t meaning = pane_part(pane, (cell_rect_t){0, 2, pane->width - 1, pane->height - 3});
    pane_paragraph(&meaning, 0, 0, tr(row->meaning), style_plain(THEME_QUIET));
    draw_span(s, pane, pane->height - 1, row->fixed);
}

void sliders_draw(session_t *s, const pane_t *pane) {
    const sc_params now = replay_next_params(s->replay);
    const sc_params file = replay_file_params(s->replay);
    const int32_t rows =
        pane->height > DETAIL_ROWS + 2 ? pane->height - DETAIL_ROWS - 1 : pane->height;
    int32_t *first = &s->scrolls[PANEL_SLIDERS];
    *first = clampi(*first, maxi(s->sliders.chosen - rows + 1, 0), s->sliders.chosen);
    for (int32_t y = 0; y < rows && *first + y < (int32_t)SC_PARAM_COUNT; y++) {
        const uint32_t param = s->sliders.order[*first + y];
        const float value = sc_params_get(&now, param);
        draw_row(s, pane, y, *first + y, value, value != sc_params_get(&file, param));
    }
    if (rows < pane->height) {
        const uint32_t param = s->sliders.order[s->sliders.chosen];
        const pane_t detail = pane_part(pane, (cell_rect_t){0, rows + 1, pane->width, DETAIL_ROWS});
        pane_fill(pane, (cell_rect_t){0, rows, pane->width - 1, 1}, U'╌', style_plain(THEME_RULE));
        pane_text_before(pane, pane->width - 2, rows,
                         short_string_of(" %d/%u ", s->sliders.chosen + 1, SC_PARAM_COUNT).text,
                         style_plain(THEME_FAINT));
        draw_detail(s, &detail, (sc_setting){param, sc_params_get(&now, param)},
                    (sc_setting){param, sc_params_get(&file, param)});
    }
}
