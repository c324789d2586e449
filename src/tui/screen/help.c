/* The pages that cover the screen: the help, made from the tables, and the tuning. */
#include <stdlib.h>

#include "replay/param_export.h"
#include "tui/actions/actions.h"
#include "tui/panels/panels.h"
#include "tui/prompt/commands.h"
#include "tui/screen/screen.h"
#include "tui/theme.h"
#include "view/language.h"

enum {
    KEY_CELLS = 11,
    SIGN_CELLS = 19,
    COLUMN_CELLS = 38,
    COMMAND_CELLS = 22,
    MAX_PAGE_WIDTH = 110
};

static int32_t put_entry(const pane_t *pane, int32_t y, int32_t indent, const char *name,
                         style_t style, const char *text) {
    const bool fits = cells_wide(name) < indent && pane->width > 2 * indent;
    pane_text(pane, 0, y, name, style);
    return pane_paragraph(pane, fits ? indent : 2, fits ? y : y + 1, text, style_plain(THEME_TEXT));
}

/* A part of a pane that may have no rows, as when a page is only being measured. */
static pane_t column_of(const pane_t *pane, int32_t x, int32_t width) {
    return (pane_t){pane->height > 0 ? pane->cells + x : NULL, width, pane->height, pane->stride};
}

static int32_t write_group(const pane_t *pane, int32_t y, action_group_t group) {
    pane_text(pane, 0, y++, tr(GROUP_NAMES[group]), style_bold(THEME_BRIGHT));
    for (const action_t *row = ACTIONS; row < ACTIONS + ACTION_COUNT; row++) {
        if (row->group == group && row->help) {
            y = put_entry(pane, y, KEY_CELLS, action_keys(row, MAX_KEYS).text,
                          style_bold(THEME_ACCENT), tr(row->help));
        }
    }
    return y;
}

static int32_t write_keys(session_t *s, const pane_t *pane, int32_t y) {
    const bool two = pane->width >= 2 * COLUMN_CELLS;
    const int32_t gap = s->screen.height >= 28;
    const int32_t width = two ? pane->width / 2 : pane->width;
    const pane_t columns[] = {column_of(pane, 0, width - two),
                              column_of(pane, two ? width : 0, width)};
    int32_t ends[] = {y, y};
    for (int32_t group = 0; group < ACTION_GROUPS; group++) {
        const bool right = two && group >= GROUP_LOOK;
        ends[right] = write_group(&columns[right], ends[right], (action_group_t)group) + gap;
    }
    return maxi(ends[0], ends[1]);
}

static int32_t write_jobs(session_t *s, const pane_t *pane, int32_t y) {
    static const char *const JOBS[][2] = {
        {TR_LATER("Play it"),
         TR_LATER("Tap w a s d to take over: the hero keeps going until x. z walks, which guards "
                  "cannot hear. f jumps and then flies, along the aim (+); f again drops.")},
        {TR_LATER("Why did that jump fail?"),
         TR_LATER("{ goes back to the last refusal, and , and . step round it. Read Why and Side. "
                  "While paused, space then . jumps on exactly that tick; u undoes it.")},
        {TR_LATER("Why did the guard see me?"),
         TR_LATER(
             "{ and } stop where you were heard or seen. Tree shows which branch ran and which "
             "failed; 2 gives every reason in full.")},
        {TR_LATER("Which value is better?"),
         TR_LATER("Type :versus camera.return=5 to run it beside the present value, on the same "
                  "input; b does so for the level's own choice. Or press 1 for the sliders.")},
        {TR_LATER("Send it for review"),
         TR_LATER("Press m at each end of the stretch. :render draws its frames, and :render "
                  "--sheet a contact sheet. :expect hero.hp > 0 adds a check, and :save run.yaml "
                  "writes one file. In CI: sconce check run.yaml --level LEVEL")},
    };
    for (size_t i = 0; i < COUNT_OF(JOBS); i++) {
        pane_text(pane, 0, y, tr(JOBS[i][0]), style_bold(THEME_ACCENT));
        y = pane_paragraph(pane, 2, y + 1, tr(JOBS[i][1]), style_plain(THEME_TEXT));
        y += s->screen.height >= 22 && i + 1 < COUNT_OF(JOBS);
    }
    return y;
}

static int32_t write_commands(session_t *s, const pane_t *pane, int32_t y) {
    (void)s;
    for (const prompt_command_t *row = COMMANDS; row < COMMANDS + COMMAND_COUNT; row++) {
        y = put_entry(pane, y, COMMAND_CELLS, short_string_of(":%s %s", row->name, row->usage).text,
                      style_bold(THEME_ACCENT), tr(row->help));
    }
    return y;
}

/* Short entries run on across the page, in columns. */
typedef struct legend {
    const pane_t *pane;
    int32_t x, y;
} legend_t;

static void put_sign(legend_t *legend, uint32_t glyph, style_t style, const char *meaning) {
    if (legend->x > 0 && legend->x + cells_wide(meaning) + 2 > legend->pane->width) {
        legend->x = 0;
        legend->y++;
    }
    pane_put(legend->pane, legend->x, legend->y, glyph, style);
    const int32_t end =
        pane_text(legend->pane, legend->x + 2, legend->y, meaning, style_plain(THEME_TEXT));
    legend->x = (end / SIGN_CELLS + 1) * SIGN_CELLS;
}

static int32_t write_event_signs(const pane_t *pane, int32_t y) {
    legend_t legend = {pane, 0, y};
    for (int32_t kind = 0; kind < SC_EVENT_KINDS; kind++) {
        const event_sign_t sign = sign_of_events(SC_EVENT_BIT(kind));
        const short_string_t name = events_text(SC_EVENT_BIT(kind));
        if (*name.text) {
            put_sign(&legend, sign.glyph, style_bold(rgb(sign.colour)), name.text);
        }
    }
    return legend.y + 1;
}

static int32_t write_map_signs(const pane_t *pane, int32_t y) {
    static const sign_row_t GROUNDS[] = {{U'·', PALETTE_WHITE, TR_LATER("level floor")},
                                         {'v', PALETTE_BLUE, TR_LATER("a drop over 3 m")},
                                         {U'█', 0x8787af, TR_LATER("wall")},
                                         {U'∩', 0x8787af, TR_LATER("crouch to pass")},
                                         {U'▓', PALETTE_MOVING, TR_LATER("moving wall")},
                                         {U'┼', PALETTE_MOVING, TR_LATER("moving floor")},
                                         {U'░', PALETTE_WHITE, TR_LATER("higher ground")},
                                         {U'▒', PALETTE_WHITE, TR_LATER("over 1 m higher")},
                                         {U'≡', PALETTE_WHITE, TR_LATER("stairs")},
                                         {U'▸', PALETTE_WHITE, TR_LATER("uphill")},
                                         {U'▸', PALETTE_ORANGE, TR_LATER("too steep")},
                                         {'^', PALETTE_WHITE, TR_LATER("a sign overhead")}};
    legend_t legend = {pane, 0, y};
    for (const sign_row_t *row = GROUNDS; row < GROUNDS + COUNT_OF(GROUNDS); row++) {
        put_sign(&legend, row->glyph, style_bold(rgb(row->colour)), tr(row->meaning));
    }
    for (int32_t zone = SC_ZONE_NONE + 1; zone < SC_ZONES; zone++) {
        const zone_look_t *look = &ZONE_LOOKS[zone];
        put_sign(&legend, look->glyph, style_on(rgb(look->ink), rgb(look->ground)),
                 tr(SC_ZONE_NAMES[zone]));
    }
    for (const sign_row_t *row = SIGNS; row < SIGNS + SIGN_KINDS; row++) {
        put_sign(&legend, row->glyph, style_bold(rgb(row->colour)), tr(row->meaning));
    }
    return legend.y + 1;
}

static int32_t write_signs(session_t *s, const pane_t *pane, int32_t y) {
    static const struct {
        const char *glyphs;
        uint32_t colour;
        const char *meaning;
    } CHARACTERS[] = {
        {"@ →", PALETTE_GREEN,
         TR_LATER("the hero and its facing: green on ground, blue at a wall, orange on a steep "
                  "slope, pink at a ceiling. An arrow on a surface is its push.")},
        {"G ⣏⣹", PALETTE_YELLOW,
         TR_LATER("a guard, and the floor that it sees, filled for the watched one. One on another "
                  "storey is grey. Short of room: ? suspect, ! chase, « return, » flee.")},
        {"2 B g ≠", PALETTE_GHOST,
         TR_LATER("a further hero; run B's hero and guards, and where it first differs")},
    };
    (void)s;
    for (size_t i = 0; i < COUNT_OF(CHARACTERS); i++) {
        y = put_entry(pane, y, KEY_CELLS, CHARACTERS[i].glyphs,
                      style_bold(rgb(CHARACTERS[i].colour)), tr(CHARACTERS[i].meaning));
    }
    y = write_map_signs(pane, y + 1);
    y = pane_paragraph(pane, 0, y + 1,
                       tr("The timeline rises with the guards' alarm, and marks these events:"),
                       style_bold(THEME_BRIGHT));
    return pane_paragraph(pane, 0, write_event_signs(pane, y) + 1,
                          tr("The mouse drags the timeline, the sliders and the map. The wheel "
                             "steps, scrolls and zooms. A click on the map gives its coordinates."),
                          style_plain(THEME_TEXT));
}

/* A row of tabs, the page that is chosen, and a row of hints. */
static void draw_pages(session_t *s, const pane_t *pane, const char *const *names, int32_t count,
                       int32_t chosen, write_rows_fn *write) {
    const pane_t top = pane_part(pane, (cell_rect_t){0, 0, pane->width, 1});
    const pane_t bottom = pane_part(pane, (cell_rect_t){0, pane->height - 1, pane->width, 1});
    const int32_t margin = s->focus == FOCUS_HELP;
    const int32_t gap = pane->height >= 24;
    const pane_t page =
        pane_part(pane, (cell_rect_t){margin, 1 + gap, mini(pane->width - margin, MAX_PAGE_WIDTH),
                                      pane->height - 2 - gap});
    pane_fill(&top, (cell_rect_t){0, 0, pane->width, 1}, ' ', style_on(THEME_TEXT, THEME_BAR));
    pane_fill(&bottom, (cell_rect_t){0, 0, pane->width, 1}, ' ', style_on(THEME_TEXT, THEME_BAR));
    for (int32_t i = 0, x = 0; i < count; i++) {
        x = pane_text(&top, x, 0, short_string_of(" %s ", tr(names[i])).text,
                      i == chosen ? style_lit(THEME_ACCENT) : style_plain(THEME_TEXT)) +
            1;
    }
    const short_string_t next = short_string_of(tr("next: %s"), tr(names[(chosen + 1) % count]));
    const int32_t x =
        hint_draw(&bottom, hint_draw(&bottom, 1, "tab", next.text), "esc", tr("close"));
    hint_draw(&bottom, x, "↑ ↓", tr("scroll"));
    if (page.width > 0) {
        scroll_draw(s, write, &s->page_scroll, &page);
    }
}

void help_draw(session_t *s, const pane_t *pane) {
    static const char *const NAMES[HELP_PAGES] = {TR_LATER("Keys"), TR_LATER("How do I…"),
                                                  TR_LATER("Commands"), TR_LATER("Signs")};
    static write_rows_fn *const PAGES[HELP_PAGES] = {write_keys, write_jobs, write_commands,
                                                     write_signs};
    draw_pages(s, pane, NAMES, HELP_PAGES, s->page, PAGES[s->page]);
}

static int32_t write_tuning(session_t *s, const pane_t *pane, int32_t y) {
    char *text = NULL;
    size_t size = 0;
    FILE *lines = open_memstream(&text, &size);
    if (lines) {
        files_write_tuning(s, lines);
        y = fclose(lines) == 0 ? pane_paragraph(pane, 0, y, text, style_plain(THEME_BRIGHT)) : y;
    }
    free(text);
    return pane_paragraph(pane, 0, y + (size > 0),
                          size > 0 ? tr("These differ from the defaults. Select them to copy; they "
                                        "are printed again when you quit.")
                                   : tr("Every parameter is at its default."),
                          style_plain(THEME_FAINT));
}

void tuning_draw(session_t *s, const pane_t *pane) {
    static const char *const NAMES[PARAM_FORMATS] = {TR_LATER("For a level"), TR_LATER("For C")};
    draw_pages(s, pane, NAMES, PARAM_FORMATS, s->tuning_asked, write_tuning);
}
