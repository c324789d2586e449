/* Fills the layout: views and panels under their titles, and messages over them. */
#include "tui/screen/screen.h"

#include "replay/compare.h"
#include "tui/panels/panels.h"
#include "tui/screen/layout.h"
#include "tui/screen/pixel_view.h"
#include "tui/theme.h"
#include "view/language.h"
#include "view/panels.h"

enum {
    TRAIL_TICKS = 2 * SC_TICK_RATE,
    WHOLE_TRAIL_TICKS = 120 * SC_TICK_RATE,
    GAUGE_CELLS = 5
};

const char *const VIEW_NAMES[VIEW_KINDS] = {TR_LATER("top"), TR_LATER("side"), TR_LATER("quarter"),
                                            TR_LATER("follow"), TR_LATER("sprite")};

view_input_t view_input_of(const session_t *s, replay_side_t side) {
    const tick_view_t *tick_view =
        side == REPLAY_A ? replay_current(s->replay) : replay_current_b(s->replay);
    overlay_input_t overlays = {tick_view, session_guard(s, tick_view), layers_of_choice(s->layer),
                                replay_timeline(s->replay, side), .ticks_behind = TRAIL_TICKS};
    /* Without colour, routes and the camera's arm cannot be told from the guards' fans. */
    if (s->layer == LAYER_USUAL && s->tty->colours == 0 && overlays.guard != SC_NO_GUARD) {
        overlays.layers &= ~(LAYER_BIT(LAYER_ROUTES) | LAYER_BIT(LAYER_CAMERA));
    }
    if (s->panel == PANEL_SLIDERS) {
        overlays.ticks_ahead = s->sliders.whole_run ? WHOLE_TRAIL_TICKS : 2 * TRAIL_TICKS;
        overlays.ticks_behind = s->sliders.whole_run ? WHOLE_TRAIL_TICKS : TRAIL_TICKS;
    } else if (s->playback.paused) {
        overlays.ticks_ahead = TRAIL_TICKS / 2;
    }
    overlays.audit = s->search.has_audit ? &s->search.audit : NULL;
    return (view_input_t){overlays, s->layer, s->pan_zoom};
}

static void draw_view(session_t *s, replay_side_t side, const pane_t *pane) {
    view_input_t view_input = view_input_of(s, side);
    if (s->as_ghost) {
        view_input.overlays.ghost = replay_current_b(s->replay);
        view_input.overlays.ghost_trail = replay_timeline(s->replay, REPLAY_B);
    }
    sc_result result = SC_OK;
    if (s->view == VIEW_TOP) {
        result = top_draw(&s->maps[side], &view_input, pane, &s->error);
    } else if (s->view == VIEW_SIDE) {
        side_draw(&view_input, pane);
    } else if (!pixel_view_reserve(s, pane)) {
        result = raster_view_draw(&s->raster_view, &view_input, picture_view(s->view),
                                  s->tty->colours == 256 && !s->tty->ascii, pane, &s->error);
    }
    if (result != SC_OK) {
        pane_paragraph(pane, 1, 0, s->error.message, style_plain(THEME_BAD));
    }
    session_hotspot(s, pane,
                    (hotspot_t){HOTSPOT_VIEW, {0, 0, pane->width, pane->height}, (int32_t)side});
}

static int32_t draw_title(const pane_t *row, int32_t x, const char *text, style_t style) {
    return *text ? pane_text(row, x, 0, short_string_of(" %s ", text).text, style) : x;
}

/* A run's own values for the parameters in which B differs. */
static short_string_t side_label(const session_t *s, replay_side_t side) {
    const setting_list_t versus = replay_versus(s->replay);
    short_string_t label = short_string_of("%c", side == REPLAY_A ? 'A' : 'B');
    for (size_t i = 0; i < versus.count; i++) {
        sc_setting own = versus.items[i];
        if (side == REPLAY_A) {
            own.value = sc_params_get(&replay_current(s->replay)->game->params, own.param);
        }
        short_string_add(&label, " %s", settings_text((setting_list_t){&own, 1}).text);
    }
    return label;
}

/* Draws leftward from `x`, if there is room right of `start`. Returns where it began. */
static int32_t draw_vital(const pane_t *row, int32_t start, int32_t x, const char *name,
                          double value, float max, rgba_t colour) {
    const int32_t left = x - GAUGE_CELLS - cells_wide(name) - 3;
    if (left < start || max <= 0) {
        return x;
    }
    const int32_t bar = draw_title(row, left, name, style_plain(THEME_QUIET));
    pane_gauge(row, (cell_rect_t){bar, 0, GAUGE_CELLS, 1}, (float)value / max, colour);
    pane_put(row, x - 1, 0, ' ', style_plain(THEME_RULE));
    return left + 1;
}

static void draw_view_title(const session_t *s, replay_side_t side, const pane_t *row) {
    const tick_view_t *tick_view = view_input_of(s, side).overlays.tick_view;
    const sc_hero *hero = tick_view_hero(tick_view);
    int32_t x = 1;
    if (replay_current_b(s->replay)) {
        side = s->as_ghost ? REPLAY_B : side;
        x = draw_title(row, x, side_label(s, side).text,
                       style_lit(side == REPLAY_A ? THEME_A : THEME_B));
    }
    if (!replay_current_b(s->replay) || s->as_ghost) {
        x = draw_title(row, x, short_string_of(tr("%s view"), tr(VIEW_NAMES[s->view])).text,
                       style_bold(THEME_TEXT));
    }
    if (s->view == VIEW_SIDE) {
        x = draw_title(row, x, side_axis_text(&hero->mover).text, style_plain(THEME_TEXT));
    }
    if (s->layer != LAYER_USUAL) {
        x = draw_title(row, x, short_string_of("; %s", tr(LAYER_NAMES[s->layer])).text,
                       style_plain(THEME_ACCENT));
    }
    if (hero_is_shaded(tick_view, tick_view_followed(tick_view))) {
        x = draw_title(row, x, tr("in shadow"), style_plain(rgb(PALETTE_VIOLET)));
    }
    if (s->pan_zoom.panned && s->view == VIEW_TOP) {
        x = draw_title(row, x, tr("C follows"), style_plain(THEME_ACCENT));
    }
    /* Beside a run's label there is room for one gauge, so a full one gives way. */
    const sc_vitals *vitals = &hero->vitals;
    const sc_vitals_params *full = &tick_view->game->params.vitals;
    int32_t end = row->width - 1;
    if (!replay_current_b(s->replay) || vitals->battery < (double)full->battery_max) {
        end = draw_vital(row, x, end, tr("battery"), vitals->battery, full->battery_max,
                         rgb(PALETTE_SKY));
    }
    draw_vital(row, x, end, tr("HP"), vitals->health, full->health_max, THEME_BAD);
}

/* A dot for each panel, after the key that turns them. */
static void draw_tabs(session_t *s, panel_kind_t shown, int32_t start, const pane_t *row) {
    const int32_t left = row->width - PANEL_KINDS - 2;
    if (left - 5 < start) {
        return;
    }
    draw_title(row, left - 5, "tab", style_plain(THEME_ACCENT));
    for (int32_t i = 0; i < PANEL_KINDS; i++) {
        const bool is_shown = i == (int32_t)shown;
        pane_put(row, left + i, 0, is_shown ? U'●' : U'·',
                 style_plain(is_shown ? THEME_ACCENT : THEME_QUIET));
        session_hotspot(s, row, (hotspot_t){HOTSPOT_TAB, {left + i, 0, 1, 1}, i});
    }
    pane_put(row, left + PANEL_KINDS, 0, ' ', style_plain(THEME_RULE));
}

static void draw_panel(session_t *s, const layout_slot_t *slot, const pane_t *row,
                       const pane_t *inside) {
    const panel_row_t *kind = &PANELS[slot->panel];
    session_hotspot(
        s, inside,
        (hotspot_t){HOTSPOT_PANEL, {0, 0, inside->width, inside->height}, (int32_t)slot->panel});
    const bool is_chosen = slot->takes_turns && s->panel == slot->panel;
    const panel_heading_t top = kind->heading ? kind->heading(s) : (panel_heading_t){0};
    int32_t x = draw_title(row, 1, tr(kind->name),
                           is_chosen ? style_lit(THEME_ACCENT) : style_bold(THEME_TEXT));
    x = draw_title(row, x - !is_chosen, top.text.text, style_plain(top.colour));
    if (slot->takes_turns) {
        draw_tabs(s, slot->panel, x, row);
    }
    const int32_t margin = slot->panel != PANEL_SIDE;
    const pane_t text =
        pane_part(inside, (cell_rect_t){margin, 0, inside->width - margin, inside->height});
    if (text.width == 0) {
        return;
    }
    if (kind->write) {
        scroll_draw(s, kind->write, &s->scrolls[slot->panel], &text);
    } else {
        kind->draw(s, &text);
    }
}

static bool has_title_at(const screen_layout_t *layout, int32_t x, int32_t y) {
    bool found = false;
    for (int32_t i = 0; i < layout->slot_count; i++) {
        found =
            found || (layout->slots[i].box.y == y && cell_rect_holds(layout->slots[i].box, x, y));
    }
    return found;
}

static void draw_divider(const screen_layout_t *layout, cell_rect_t box, const pane_t *screen) {
    static const uint32_t JOINTS[2][2] = {{U'│', U'├'}, {U'┤', U'┼'}};
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        const bool left = layout->titled && has_title_at(layout, box.x - 2, y);
        const bool right = layout->titled && has_title_at(layout, box.x, y);
        const cell_t *above = pane_at(screen, box.x - 1, y - 1);
        const bool starts = left && right && (!above || above->glyph != U'│');
        pane_put(screen, box.x - 1, y, starts ? U'┬' : JOINTS[left][right],
                 style_on(THEME_RULE, THEME_BACK));
    }
}

static void draw_slot(session_t *s, const screen_layout_t *layout, const layout_slot_t *slot) {
    const int32_t title_rows = layout->titled || slot->panel != NO_PANEL;
    const pane_t whole = pane_part(&s->screen, slot->box);
    const pane_t row = pane_part(&whole, (cell_rect_t){0, 0, whole.width, title_rows});
    const pane_t inside =
        pane_part(&whole, (cell_rect_t){0, title_rows, whole.width, whole.height});
    pane_fill(&row, (cell_rect_t){0, 0, row.width, 1}, U'─', style_plain(THEME_RULE));
    if (slot->panel != NO_PANEL) {
        draw_panel(s, slot, &row, &inside);
    } else if (inside.height > 0) {
        draw_view_title(s, slot->side, &row);
        draw_view(s, slot->side, &inside);
    }
}

/* Across the top or the bottom of a pane, on as many rows as it takes. */
static void draw_banner(const pane_t *pane, const char *text, style_t style, bool on_top) {
    const int32_t rows =
        mini(pane_paragraph(&(pane_t){.width = pane->width - 2}, 1, 0, text, style), pane->height);
    const cell_rect_t box = {0, on_top ? 0 : pane->height - rows, pane->width, rows};
    pane_fill(pane, box, ' ', style);
    const pane_t lines = pane_part(pane, (cell_rect_t){0, box.y, box.width - 2, rows});
    pane_paragraph(&lines, 1, 0, text, style);
}

/* What is wrong with the level stays over the views; any other message takes the hints' row. */
static void draw_messages(const session_t *s, const screen_layout_t *layout) {
    const style_t trouble = {.fore = THEME_ALARM, .back = THEME_BRIGHT, .reverse = true};
    const style_t info = {.fore = THEME_NOTE, .back = THEME_BRIGHT, .reverse = true};
    const pane_t views = pane_part(&s->screen, layout->views);
    if (*s->broken.text) {
        char text[2 * sizeof(short_string_t)];
        snprintf(text, sizeof text, "%s\n%s", s->broken.text, tr("The last good level plays on."));
        draw_banner(&views, text, trouble, true);
    } else if (s->offers_last) {
        const pane_t line = pane_part(&s->screen, layout->timeline);
        draw_banner(line.height > 0 ? &line : &views, tr("Your last run was kept. :last opens it."),
                    info, false);
    }
    draw_banner(&s->screen, s->message.text, s->message.is_trouble ? trouble : info, false);
}

void screen_draw(session_t *s) {
    const pane_t *screen = &s->screen;
    pane_fill(screen, (cell_rect_t){0, 0, screen->width, screen->height}, ' ',
              style_on(THEME_TEXT, THEME_BACK));
    s->hotspot_count = 0;
    if (s->focus == FOCUS_HELP || s->focus == FOCUS_TUNING) {
        (s->focus == FOCUS_HELP ? help_draw : tuning_draw)(s, screen);
        return;
    }
    const screen_layout_t layout = layout_of(s);
    for (int32_t i = 0; i < layout.slot_count; i++) {
        draw_slot(s, &layout, &layout.slots[i]);
    }
    for (int32_t i = 0; i < layout.slot_count; i++) {
        draw_divider(&layout, layout.slots[i].box, screen);
    }
    const pane_t header = pane_part(screen, layout.header);
    const pane_t line = pane_part(screen, layout.timeline);
    const pane_t footer = pane_part(screen, layout.footer);
    header_draw(s, &header);
    timeline_draw(s, &line);
    hints_draw(s, &footer);
    draw_messages(s, &layout);
    if (s->focus == FOCUS_PROMPT) {
        prompt_draw(s, screen);
    }
}
