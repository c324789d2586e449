/* Fills the layout: views and panels under their titles, and messages over them. */
#include "tui/screen/screen.h"

#include "replay/compare.h"
#include "tui/panels/panels.h"
#include "tui/screen/layout.h"
#include "tui/theme.h"
#include "view/language.h"

enum {
    TRAIL_TICKS = 2 * SC_TICK_RATE,
    WHOLE_TRAIL_TICKS = 120 * SC_TICK_RATE,
    GAUGE_CELLS = 5
};

const char *const VIEW_NAMES[VIEW_KINDS] = {TR_LATER("top"), TR_LATER("side"), TR_LATER("quarter"),
                                            TR_LATER("follow"), TR_LATER("sprite")};

subject subject_of(const session *s, run_side side) {
    const moment *now = side == RUN_A ? run_now(s->play) : run_other(s->play);
    subject shown = {.now = now,
                     .trail = run_timeline(s->play, side),
                     .ticks_behind = TRAIL_TICKS,
                     .guard = session_guard(s, now),
                     .wish = s->wish};
    if (s->panel == PANEL_SLIDERS) {
        shown.ticks_ahead = s->sliders.whole_run ? WHOLE_TRAIL_TICKS : 2 * TRAIL_TICKS;
        shown.ticks_behind = s->sliders.whole_run ? WHOLE_TRAIL_TICKS : TRAIL_TICKS;
    } else if (s->time.paused) {
        shown.ticks_ahead = TRAIL_TICKS / 2;
    }
    return shown;
}

static void draw_view(session *s, run_side side, const pane *out) {
    subject shown = subject_of(s, side);
    if (s->as_ghost) {
        shown.ghost = run_other(s->play);
        shown.ghost_trail = run_timeline(s->play, RUN_B);
    }
    sc_result result = SC_OK;
    if (s->view == VIEW_TOP) {
        result = top_draw(&s->maps[side], &shown, out, &s->error);
    } else if (s->view == VIEW_SIDE) {
        side_draw(&shown, out);
    } else {
        result = projector_draw(&s->lamp, &shown, picture_view(s->view),
                                s->tty->colours == 256 && !s->tty->ascii, out, &s->error);
    }
    if (result != SC_OK) {
        pane_paragraph(out, 1, 0, s->error.message, plain(THEME_BAD));
    }
    session_hotspot(s, out, (hotspot){SPOT_VIEW, {0, 0, out->width, out->height}, (int32_t)side});
}

static int32_t draw_title(const pane *row, int32_t x, const char *text, style look) {
    return *text ? pane_text(row, x, 0, phrase_of(" %s ", text).text, look) : x;
}

/* A run's own values for the parameters in which B differs. */
static phrase side_label(const session *s, run_side side) {
    const setting_list versus = run_versus(s->play);
    phrase label = phrase_of("%c", side == RUN_A ? 'A' : 'B');
    for (size_t i = 0; i < versus.count; i++) {
        sc_setting own = versus.items[i];
        if (side == RUN_A) {
            own.value = sc_params_get(&run_now(s->play)->frame.params, own.param);
        }
        phrase_add(&label, " %s", settings_text((setting_list){&own, 1}).text);
    }
    return label;
}

/* Draws leftward from `x`, if there is room right of `start`. Returns where it began. */
static int32_t draw_vital(const pane *row, int32_t start, int32_t x, const char *name, double value,
                          float most, rgba colour) {
    const int32_t left = x - GAUGE_CELLS - cells_wide(name) - 3;
    if (left < start || most <= 0) {
        return x;
    }
    const int32_t bar = draw_title(row, left, name, plain(THEME_QUIET));
    pane_gauge(row, (area){bar, 0, GAUGE_CELLS, 1}, (float)value / most, colour);
    pane_put(row, x - 1, 0, ' ', plain(THEME_RULE));
    return left + 1;
}

static void draw_view_title(const session *s, run_side side, const pane *row) {
    const sc_frame *frame = &subject_of(s, side).now->frame;
    int32_t x = 1;
    if (run_other(s->play)) {
        side = s->as_ghost ? RUN_B : side;
        x = draw_title(row, x, side_label(s, side).text,
                       lit(side == RUN_A ? THEME_ACCENT : THEME_B));
    }
    if (!run_other(s->play) || s->as_ghost) {
        x = draw_title(row, x, phrase_of(tr("%s view"), tr(VIEW_NAMES[s->view])).text,
                       bold(THEME_TEXT));
    }
    if (s->view == VIEW_SIDE) {
        x = draw_title(row, x, side_axis_text(&frame->state->hero.mover).text, plain(THEME_TEXT));
    }
    if (s->wish.panned && s->view == VIEW_TOP) {
        x = draw_title(row, x, tr("C follows"), plain(THEME_ACCENT));
    }
    /* Beside a run's label there is room for one gauge, so a full one gives way. */
    const sc_status *status = &frame->state->status;
    const sc_status_params *full = &frame->params.status;
    int32_t end = row->width - 1;
    if (!run_other(s->play) || status->battery < (double)full->battery_max) {
        end = draw_vital(row, x, end, tr("battery"), status->battery, full->battery_max,
                         rgb(PALETTE_SKY));
    }
    draw_vital(row, x, end, tr("HP"), status->health, full->health_max, THEME_BAD);
}

/* A dot for each panel, after the key that turns them. */
static void draw_tabs(session *s, panel_kind shown, int32_t start, const pane *row) {
    const int32_t left = row->width - PANEL_KINDS - 2;
    if (left - 5 < start) {
        return;
    }
    draw_title(row, left - 5, "tab", plain(THEME_ACCENT));
    for (int32_t i = 0; i < PANEL_KINDS; i++) {
        const bool is_shown = i == (int32_t)shown;
        pane_put(row, left + i, 0, is_shown ? U'●' : U'·',
                 plain(is_shown ? THEME_ACCENT : THEME_QUIET));
        session_hotspot(s, row, (hotspot){SPOT_TAB, {left + i, 0, 1, 1}, i});
    }
    pane_put(row, left + PANEL_KINDS, 0, ' ', plain(THEME_RULE));
}

static void draw_panel(session *s, const slot *place, const pane *row, const pane *inside) {
    const panel_row *kind = &PANELS[place->panel];
    session_hotspot(
        s, inside,
        (hotspot){SPOT_PANEL, {0, 0, inside->width, inside->height}, (int32_t)place->panel});
    const bool is_chosen = place->takes_turns && s->panel == place->panel;
    const heading top = kind->heading ? kind->heading(s) : (heading){0};
    int32_t x =
        draw_title(row, 1, tr(kind->name), is_chosen ? lit(THEME_ACCENT) : bold(THEME_TEXT));
    x = draw_title(row, x - !is_chosen, top.text.text, plain(top.colour));
    if (place->takes_turns) {
        draw_tabs(s, place->panel, x, row);
    }
    const int32_t margin = place->panel != PANEL_SIDE;
    const pane text = pane_part(inside, (area){margin, 0, inside->width - margin, inside->height});
    if (text.width == 0) {
        return;
    }
    if (kind->write) {
        scroll_draw(s, kind->write, &s->scrolls[place->panel], &text);
    } else {
        kind->draw(s, &text);
    }
}

static bool has_title_at(const layout *plan, int32_t x, int32_t y) {
    bool found = false;
    for (int32_t i = 0; i < plan->slot_count; i++) {
        found = found || (plan->slots[i].box.y == y && area_holds(plan->slots[i].box, x, y));
    }
    return found;
}

static void draw_divider(const layout *plan, area box, const pane *screen) {
    static const uint32_t JOINTS[2][2] = {{U'│', U'├'}, {U'┤', U'┼'}};
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        const bool left = plan->titled && has_title_at(plan, box.x - 2, y);
        const bool right = plan->titled && has_title_at(plan, box.x, y);
        const cell *above = pane_at(screen, box.x - 1, y - 1);
        const bool starts = left && right && (!above || above->glyph != U'│');
        pane_put(screen, box.x - 1, y, starts ? U'┬' : JOINTS[left][right],
                 on(THEME_RULE, THEME_BACK));
    }
}

static void draw_slot(session *s, const layout *plan, const slot *place) {
    const int32_t title_rows = plan->titled || place->panel != NO_PANEL;
    const pane whole = pane_part(&s->screen, place->box);
    const pane row = pane_part(&whole, (area){0, 0, whole.width, title_rows});
    const pane inside = pane_part(&whole, (area){0, title_rows, whole.width, whole.height});
    pane_fill(&row, (area){0, 0, row.width, 1}, U'─', plain(THEME_RULE));
    if (place->panel != NO_PANEL) {
        draw_panel(s, place, &row, &inside);
    } else if (inside.height > 0) {
        draw_view_title(s, place->side, &row);
        draw_view(s, place->side, &inside);
    }
}

/* Across the top or the bottom of a pane, on as many rows as it takes. */
static void draw_banner(const pane *out, const char *text, style look, bool on_top) {
    const int32_t rows =
        mini(pane_paragraph(&(pane){.width = out->width - 2}, 1, 0, text, look), out->height);
    const area box = {0, on_top ? 0 : out->height - rows, out->width, rows};
    pane_fill(out, box, ' ', look);
    const pane lines = pane_part(out, (area){0, box.y, box.width - 2, rows});
    pane_paragraph(&lines, 1, 0, text, look);
}

/* What is wrong with the level stays over the views; any other message takes the hints' row. */
static void draw_messages(const session *s, const layout *plan) {
    const style trouble = {.fore = THEME_ALARM, .back = THEME_BRIGHT, .reverse = true};
    const style news = {.fore = THEME_NOTE, .back = THEME_BRIGHT, .reverse = true};
    const pane stage = pane_part(&s->screen, plan->stage);
    if (*s->broken.text) {
        char text[2 * sizeof(phrase)];
        snprintf(text, sizeof text, "%s\n%s", s->broken.text, tr("The last good level plays on."));
        draw_banner(&stage, text, trouble, true);
    } else if (s->offers_last) {
        draw_banner(&stage, tr("Your last run was kept. :last opens it."), news, false);
    }
    draw_banner(&s->screen, s->said.text, s->said.is_trouble ? trouble : news, false);
}

void screen_draw(session *s) {
    const pane *screen = &s->screen;
    pane_fill(screen, (area){0, 0, screen->width, screen->height}, ' ', on(THEME_TEXT, THEME_BACK));
    s->spot_count = 0;
    if (s->focus == FOCUS_HELP || s->focus == FOCUS_TUNING) {
        (s->focus == FOCUS_HELP ? help_draw : tuning_draw)(s, screen);
        return;
    }
    const layout plan = layout_of(s);
    for (int32_t i = 0; i < plan.slot_count; i++) {
        draw_slot(s, &plan, &plan.slots[i]);
    }
    for (int32_t i = 0; i < plan.slot_count; i++) {
        draw_divider(&plan, plan.slots[i].box, screen);
    }
    const pane header = pane_part(screen, plan.header);
    const pane line = pane_part(screen, plan.timeline);
    const pane footer = pane_part(screen, plan.footer);
    header_draw(s, &header);
    timeline_draw(s, &line);
    hints_draw(s, &footer);
    draw_messages(s, &plan);
    if (s->focus == FOCUS_LINE) {
        prompt_draw(s, screen);
    }
}
