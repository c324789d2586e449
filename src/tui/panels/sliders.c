/* A row for each parameter, in groups, and under them the chosen one in full. */
#include <string.h>

#include "analysis/metrics.h"
#include "base/timestep.h"
#include "replay/edit.h"
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/language.h"

enum {
    NAME_CELLS = 21,
    VALUE_CELLS = 7,
    MIN_TRACK_LENGTH = 6,
    DETAIL_ROWS = 6,
    JUMP_ROWS = 2,
    MIN_LIST_ROWS = 3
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

/* The name of the parameter that takes this one's place at present, or NULL. */
static const char *overrider_of(const session_t *s, uint32_t param) {
    const sc_mover_params mover = replay_next_params(s->replay).mover;
    if (strcmp(SC_PARAMS[param].name, "jump.speed") == 0 && mover.jump_height > 0) {
        return "jump.height";
    }
    return strcmp(SC_PARAMS[param].name, "move.gravity") == 0 && mover.jump_time > 0 ? "jump.time"
                                                                                     : NULL;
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
    const short_string_t unused = short_string_of(" %s ", tr("unused"));
    pane_text_before(pane, pane->width, y, overrider_of(s, param) ? unused.text : text.text,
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
    const char *overrider = overrider_of(s, now.param);
    const short_string_t text = overrider
                                    ? short_string_of(tr("Unused while %s is set."), overrider)
                                    : short_string_of("%s", tr(row->meaning));
    pane_paragraph(&meaning, 0, 0, text.text, style_plain(overrider ? THEME_ACCENT : THEME_QUIET));
    draw_span(s, pane, pane->height - 1, row->fixed);
}

static bool shapes_the_jump(uint32_t param) {
    const char *name = SC_PARAMS[param].name;
    return strstr(name, "jump.") == name || strcmp(name, "stat.speed") == 0 ||
           (strstr(name, "move.") == name && strstr(name, "gravity"));
}

/* Of a held jump at a full run. */
static void draw_jump(const pane_t *pane, int32_t y, const sc_params *params) {
    jump_metrics_t jump;
    if (metrics_of_jump(params, &jump, NULL) != SC_OK) {
        return;
    }
    const struct {
        const char *name, *unit;
        float value;
    } figures[] = {{tr("apex"), "m", jump.height},
                   {tr("air time"), "s", jump.air_time},
                   {tr("distance"), "m", jump.distance}};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(figures); i++) {
        const int32_t x = i * mini(pane->width / 3, 12);
        const short_string_t value =
            short_string_of("%.2f %s", (double)figures[i].value, figures[i].unit);
        pane_text(pane, x, y, figures[i].name, style_plain(THEME_QUIET));
        pane_text(pane, x, y + 1, isnan(figures[i].value) ? "–" : value.text,
                  style_bold(THEME_GOOD));
    }
}

/* What stands before the dot in a parameter's name, unless the level has picked it. */
static short_string_t group_of(const slider_bank_t *bank, int32_t index) {
    const char *name = SC_PARAMS[bank->order[index]].name;
    return index < bank->picked ? short_string_of("%s", tr("in this level"))
                                : short_string_of("%.*s", (int)strcspn(name, "."), name);
}

static bool starts_group(const slider_bank_t *bank, int32_t index) {
    return index == 0 || strcmp(group_of(bank, index).text, group_of(bank, index - 1).text) != 0;
}

/* Scrolls just enough to show the chosen one, and its heading if it has one. */
static int32_t scroll_list(session_t *s, int32_t rows) {
    int32_t line = -1;
    for (int32_t i = 0; i <= s->sliders.chosen; i++) {
        line += 1 + starts_group(&s->sliders, i);
    }
    const int32_t top = line - (rows > 1 && starts_group(&s->sliders, s->sliders.chosen));
    s->scrolls[PANEL_SLIDERS] = clampi(s->scrolls[PANEL_SLIDERS], maxi(line - rows + 1, 0), top);
    return s->scrolls[PANEL_SLIDERS];
}

static void draw_list(session_t *s, const pane_t *pane, const sc_params *now,
                      const sc_params *file) {
    const slider_bank_t *bank = &s->sliders;
    for (int32_t i = 0, y = -scroll_list(s, pane->height); i < bank->shown && y < pane->height;
         i++, y++) {
        if (starts_group(bank, i)) {
            pane_text(pane, 0, y++, group_of(bank, i).text, style_bold(rgb(PALETTE_SKY)));
        }
        const float value = sc_params_get(now, bank->order[i]);
        if (y >= 0 && y < pane->height) {
            draw_row(s, pane, y, i, value, value != sc_params_get(file, bank->order[i]));
        }
    }
}

panel_heading_t sliders_heading(const session_t *s) {
    const bool is_typing = s->focus == FOCUS_FILTER;
    return (panel_heading_t){is_typing || *s->sliders.filter
                                 ? short_string_of("/%s%s", s->sliders.filter, is_typing ? "_" : "")
                                 : (short_string_t){""},
                             THEME_BRIGHT};
}

void sliders_draw(session_t *s, const pane_t *pane) {
    if (s->sliders.shown == 0) {
        pane_paragraph(pane, 0, 0, tr("No parameter matches."), style_plain(THEME_FAINT));
        return;
    }
    const sc_params now = replay_next_params(s->replay);
    const sc_params file = replay_file_params(s->replay);
    const uint32_t param = s->sliders.order[s->sliders.chosen];
    const int32_t jump_rows =
        shapes_the_jump(param) && pane->height >= MIN_LIST_ROWS + JUMP_ROWS ? JUMP_ROWS : 0;
    const int32_t above_jump = pane->height - jump_rows;
    const int32_t rows = above_jump > DETAIL_ROWS + 2 ? above_jump - DETAIL_ROWS - 1 : above_jump;
    const pane_t list = pane_part(pane, (cell_rect_t){0, 0, pane->width, rows});
    draw_list(s, &list, &now, &file);
    if (jump_rows > 0) {
        draw_jump(pane, above_jump, &now);
    }
    if (rows < above_jump) {
        const pane_t detail = pane_part(pane, (cell_rect_t){0, rows + 1, pane->width, DETAIL_ROWS});
        pane_fill(pane, (cell_rect_t){0, rows, pane->width - 1, 1}, U'╌', style_plain(THEME_RULE));
        pane_text_before(pane, pane->width - 2, rows,
                         short_string_of(" %d/%d ", s->sliders.chosen + 1, s->sliders.shown).text,
                         style_plain(THEME_FAINT));
        draw_detail(s, &detail, (sc_setting){param, sc_params_get(&now, param)},
                    (sc_setting){param, sc_params_get(&file, param)});
    }
}
