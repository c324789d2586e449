/* The table of panels, and the two that are only a few lines. */
#include "tui/panels/panels.h"

#include "tui/theme.h"
#include "view/language.h"

static panel_heading_t side_heading(const session_t *s) {
    return (panel_heading_t){side_axis_text(&tick_view_hero(replay_current(s->replay))->mover),
                             THEME_QUIET};
}

static void side_panel_draw(session_t *s, const pane_t *pane) {
    view_input_t view_input = view_input_of(s, REPLAY_A);
    view_input.pan_zoom.zoom = 0;
    view_input.overlays.ghost = replay_current_b(s->replay);
    view_input.overlays.ghost_trail = replay_timeline(s->replay, REPLAY_B);
    side_draw(&view_input, pane);
}

static int32_t notes_write(session_t *s, const pane_t *pane, int32_t y) {
    const level_text_t *text = session_level_text(s);
    y = pane_paragraph(pane, 0, y, text->title, style_bold(THEME_BRIGHT));
    for (uint32_t i = 0; i < text->note_count; i++) {
        pane_put(pane, 0, y, U'•', style_plain(THEME_ACCENT));
        y = pane_paragraph(pane, 2, y, text->notes[i], style_plain(THEME_TEXT));
    }
    return text->note_count > 0 ? y
                                : pane_paragraph(pane, 0, y, tr("This level has no notes."),
                                                 style_plain(THEME_FAINT));
}

const panel_row_t PANELS[PANEL_KINDS] = {
    [PANEL_SLIDERS] = {TR_LATER("Sliders"), sliders_heading, .draw = sliders_draw, .is_long = true},
    [PANEL_WHY] = {TR_LATER("Why"), why_heading, .write = why_write, .is_long = true},
    [PANEL_SIDE] = {TR_LATER("Side"), side_heading, .draw = side_panel_draw},
    [PANEL_TREE] = {TR_LATER("Tree"), bt_panel_heading, .draw = bt_panel_draw, .is_long = true},
    [PANEL_HERO] = {TR_LATER("Hero"), hero_heading, .write = hero_write},
    [PANEL_MOTION] = {TR_LATER("Animation"), anim_panel_heading, .draw = anim_panel_draw},
    [PANEL_EVENTS] = {TR_LATER("Events"), .draw = events_draw},
    [PANEL_PLOT] = {TR_LATER("Plot"), plot_heading, .draw = plot_draw},
    [PANEL_NOTES] = {TR_LATER("Notes"), .write = notes_write, .is_long = true},
    [PANEL_COMPARE] = {TR_LATER("A/B"), compare_heading, .write = compare_write},
};

void scroll_draw(session_t *s, write_rows_fn *write, int32_t *scroll, const pane_t *pane) {
    const int32_t hidden = maxi(write(s, &(pane_t){.width = pane->width - 1}, 0) - pane->height, 0);
    const pane_t text = pane_part(pane, (cell_rect_t){0, 0, pane->width - 1, pane->height});
    *scroll = clampi(*scroll, 0, hidden);
    write(s, &text, -*scroll);
    if (*scroll > 0) {
        pane_put(pane, pane->width - 1, 0, U'▴', style_plain(THEME_ACCENT));
    }
    if (*scroll < hidden) {
        pane_put(pane, pane->width - 1, pane->height - 1, U'▾', style_plain(THEME_ACCENT));
    }
}
