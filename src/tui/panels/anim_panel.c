/* The animation's states as a graph, with the cross-fade between two of them. */
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/language.h"
#include "view/panels.h"

enum {
    STATE_CELLS = 7,
    LINK_CELLS = 3,
    LABEL_CELLS = 8
};

panel_heading_t anim_panel_heading(const session_t *s) {
    const bool blends = replay_current(s->replay)->game->params.anim.blend;
    return (panel_heading_t){short_string_of("%s", blends ? "" : tr("no blending")), THEME_ACCENT};
}

static int32_t middle_of(int32_t column) {
    return column * (STATE_CELLS + LINK_CELLS) + STATE_CELLS / 2;
}

static void draw_state(const pane_t *pane, int32_t column, int32_t y, const anim_graph_t *graph,
                       int32_t index) {
    const graph_state_t *state = &graph->states[index];
    style_t style =
        index == graph->from ? style_bold(rgb(state->colour)) : style_plain(THEME_QUIET);
    style = index == graph->to ? style_lit(rgb(state->colour)) : style;
    const short_string_t name = short_string_of(" %s ", state->name);
    pane_text(pane, middle_of(column) - (cells_wide(name.text) - 1) / 2, y, name.text, style);
}

static void draw_weight(const pane_t *pane, int32_t y, const char *name, float fraction,
                        rgba_t colour) {
    pane_text(pane, 0, y, name, style_plain(THEME_QUIET));
    pane_gauge(pane, (cell_rect_t){LABEL_CELLS, y, pane->width - LABEL_CELLS - 6, 1}, fraction,
               colour);
    pane_text_before(pane, pane->width - 1, y, short_string_of("%.2f", (double)fraction).text,
                     style_plain(THEME_TEXT));
}

void anim_panel_draw(session_t *s, const pane_t *pane) {
    const anim_graph_t graph = anim_graph(replay_current(s->replay));
    const style_t wire = style_plain(THEME_FAINT);
    const cell_rect_t across = {middle_of(0), 0, middle_of(2) - middle_of(0), 1};
    pane_fill(pane, across, U'─', wire);
    pane_fill(pane, (cell_rect_t){across.x, 2, across.width, 1}, U'─', wire);
    pane_put(pane, middle_of(0), 2, U'╰', wire);
    pane_put(pane, middle_of(2), 2, U'╯', wire);
    for (int32_t gait = 0; gait <= SC_MOTION_RUN; gait++) {
        pane_put(pane, middle_of(gait), 1, U'│', wire);
        draw_state(pane, gait, 0, &graph, gait);
    }
    draw_state(pane, 1, 2, &graph, GRAPH_STATES - 1);

    if (graph.cycle.clip) {
        pane_text(pane, 0, 3, graph.cycle.clip, style_bold(THEME_TEXT));
    }
    pane_text(pane, 0, 4, graph.blend.text,
              style_plain(graph.weight < 1 ? THEME_ACCENT : THEME_TEXT));
    draw_weight(pane, 5, tr("weight"), graph.weight, THEME_GOOD);
    draw_weight(pane, 6, tr("phase"), graph.cycle.phase, THEME_FAINT);
    pane_text(pane, 0, 7,
              short_string_of(tr("%.2f cycles a second"), (double)graph.cycle.rate).text,
              style_plain(THEME_QUIET));
}
