/* The last row: the keys that matter now, or the command being typed and ways to finish it. */
#include <string.h>

#include "tui/actions/actions.h"
#include "tui/panels/panels.h"
#include "tui/prompt/commands.h"
#include "tui/screen/screen.h"
#include "tui/theme.h"
#include "view/audit_text.h"
#include "view/language.h"

enum {
    HINT_GAP = 2
};

int32_t hint_draw(const pane_t *pane, int32_t x, const char *keys, const char *text) {
    const int32_t end = x + cells_wide(keys) + 1 + cells_wide(text);
    if (end > pane->width) {
        return x;
    }
    pane_text(pane, pane_text(pane, x, 0, keys, style_bold(THEME_ACCENT)) + 1, 0, text,
              style_plain(THEME_TEXT));
    return end + HINT_GAP;
}

static int32_t draw_hints_for(const pane_t *row, int32_t x, unsigned situation) {
    for (const action_t *next = ACTIONS; next < ACTIONS + ACTION_COUNT; next++) {
        if (next->hinted & situation) {
            const size_t max = next->press == view_choose ? 1 : DIRECTION_COUNT;
            x = hint_draw(row, x, action_keys(next, max).text, tr(next->hint));
        }
    }
    return x;
}

void hints_draw(const session_t *s, const pane_t *pane) {
    pane_fill(pane, (cell_rect_t){0, 0, pane->width, 1}, ' ', style_on(THEME_TEXT, THEME_BAR));
    const int32_t help = pane->width - cells_wide(tr("help")) - 4;
    hint_draw(pane, help, "?", tr("help"));

    const pane_t row = pane_part(pane, (cell_rect_t){0, 0, help - 1, 1});
    int32_t x = 1;
    if (s->render) {
        const short_string_t progress =
            short_string_of(tr("rendering %d/%d"), s->progress.done, s->progress.total);
        x = pane_text(&row, 0, 0, short_string_of(" %s ", progress.text).text,
                      style_lit(rgb(PALETTE_SKY))) +
            1;
    }
    if (s->search.job) {
        const short_string_t progress =
            short_string_of(tr("searched %s of play"), play_time_text(s->search.ticks).text);
        x = pane_text(&row, x - 1, 0, short_string_of(" %s ", progress.text).text,
                      style_lit(rgb(PALETTE_REACH))) +
            1;
    }
    if (s->focus == FOCUS_FILTER) {
        x = hint_draw(&row, hint_draw(&row, x, "↑ ↓", tr("choose")), "enter",
                      tr("keep the filter"));
        hint_draw(&row, x, "esc", tr("show all"));
        return;
    }
    if (s->panel == PANEL_SLIDERS) {
        draw_hints_for(&row, x, WHILE_SLIDING);
        return;
    }
    const bool reads = s->panel != NO_PANEL && (PANELS[s->panel].write || s->panel == PANEL_PLOT);
    x = draw_hints_for(
        &row, x, (reads ? WHILE_READING : 0) | (replay_current_b(s->replay) ? WHILE_COMPARING : 0));
    draw_hints_for(&row, x, s->playback.paused ? WHILE_PAUSED : WHILE_PLAYING);
}

static void draw_completions(const session_t *s, const pane_t *row) {
    const editor_t *editor = &s->prompt;
    completions_t completions;
    prompt_completions(s, editor->completion < 0 ? editor->text : editor->draft, &completions);
    int32_t first = maxi(editor->completion, 0);
    for (int32_t width = 0; first > 0 && width < row->width / 2; first--) {
        width += cells_wide(completions.items[first - 1]) + HINT_GAP;
    }
    int32_t x = completions.count > 0 ? hint_draw(row, 1, "tab", "") - HINT_GAP : 0;
    for (int32_t i = first; i < completions.count && x < row->width; i++) {
        const size_t length = strlen(completions.items[i]);
        completions.items[i][length - (completions.items[i][length - 1] == ' ')] = '\0';
        x = pane_text(row, x, 0, completions.items[i],
                      i == editor->completion ? style_lit(THEME_ACCENT)
                                              : style_plain(THEME_QUIET)) +
            HINT_GAP;
    }
}

/* A long line slides left, so that the cursor stays in sight. */
static void draw_line(const editor_t *editor, const pane_t *row) {
    const char *shown = editor->text;
    const char *cursor = editor->text + editor->cursor;
    while (shown < cursor && cells_wide(shown) - cells_wide(cursor) > row->width - 4) {
        text_next(&shown);
    }
    pane_put(row, 0, 0, shown == editor->text ? ':' : U'…', style_bold(THEME_ACCENT));
    pane_text(row, 1, 0, shown, style_plain(THEME_BRIGHT));
    cell_t *under = pane_at(row, 1 + cells_wide(shown) - cells_wide(cursor), 0);
    if (under) {
        under->style.reverse = true;
    }
}

void prompt_draw(const session_t *s, const pane_t *pane) {
    const int32_t bottom = pane->height - 1;
    const pane_t usage = pane_part(pane, (cell_rect_t){0, bottom - 2, pane->width, 1});
    const pane_t choices = pane_part(pane, (cell_rect_t){0, bottom - 1, pane->width, 1});
    const pane_t typed = pane_part(pane, (cell_rect_t){0, bottom, pane->width, 1});
    pane_fill(pane, (cell_rect_t){0, bottom - 2, pane->width, 3}, ' ',
              style_on(THEME_TEXT, THEME_BAR));

    const char *rest = NULL;
    const prompt_command_t *row = command_of(s->prompt.text, &rest);
    if (row) {
        const short_string_t form = short_string_of(":%s %s", row->name, row->usage);
        pane_text(&usage, pane_text(&usage, 1, 0, form.text, style_bold(THEME_TEXT)) + HINT_GAP, 0,
                  tr(row->help), style_plain(THEME_QUIET));
    } else {
        hint_draw(&usage, hint_draw(&usage, 1, "↑ ↓", tr("history")), "esc", tr("close"));
    }
    draw_completions(s, &choices);
    draw_line(&s->prompt, &typed);
}
