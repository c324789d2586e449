/* The audit's page: the checks, the map, and each recording with the command that opens it. It has
 * no script, and loads nothing from outside its folder. */
#include <stdlib.h>

#include "base/error.h"
#include "export/audit_files.h"
#include "scene/hud/hud.h"
#include "view/audit_text.h"
#include "view/language.h"

static const unsigned char STYLE[] = {
#include "export/audit_page.html.inc"
};

typedef struct audit_page {
    FILE *out;
    const level_t *level;
    const sc_game_state *game;
    const audit_report_t *report;
    const char *folder;
    bool failed; /* memory ran out */
} audit_page_t;

static void put_element(const audit_page_t *page, const char *tag, const char *text) {
    fprintf(page->out, "<%s>", tag);
    text_put_markup(page->out, text);
    fprintf(page->out, "</%s>\n", tag);
}

static void put_link(const audit_page_t *page, const char *file) {
    fputs("<a href=\"./", page->out);
    for (const unsigned char *c = (const unsigned char *)file; *c; c++) {
        const bool is_plain = (*c >= 'a' && *c <= 'z') || (*c >= '-' && *c <= '9');
        fprintf(page->out, is_plain ? "%c" : "%%%02X", *c);
    }
    fputs("\">", page->out);
    text_put_markup(page->out, file);
    fputs("</a>", page->out);
}

static void put_command(audit_page_t *page, const audit_run_t *run) {
    char *command = audit_play_command(run, page->folder);
    page->failed |= !command;
    fputs("<code>", page->out);
    text_put_markup(page->out, command ? command : "");
    fputs("</code>", page->out);
    free(command);
}

static void begin_item(const audit_page_t *page, const char *mark, uint32_t index, const char *kind,
                       const char *word) {
    fprintf(page->out, "<li><span>%s%u</span><b class=\"%s\">", mark, index + 1, kind);
    text_put_markup(page->out, word);
    fputs("</b><div>\n", page->out);
}

static void end_item(audit_page_t *page, const audit_run_t *run) {
    if (run->exists) {
        fputs("<p>", page->out);
        put_command(page, run);
        put_link(page, run->recording);
        fputs("</p>", page->out);
    }
    fputs("</div></li>\n", page->out);
}

static void put_check(audit_page_t *page, uint32_t index) {
    const audit_check_t *check = &page->report->checks[index];
    begin_item(page, "", index,
               audit_passes(check)       ? "passes"
               : audit_is_decided(check) ? "fails"
                                         : "undecided",
               audit_verdict_text(check));
    put_element(page, "div", audit_check_name(check, page->level).text);
    put_element(page, "p", audit_run_outcome(check, page->report, page->level).text);
    if (audit_has_approach(check)) {
        put_element(page, "p", audit_approach_text(check, page->level, page->game).text);
    }
    end_item(page, &check->run);
}

static void put_trap(audit_page_t *page, uint32_t index) {
    const audit_trap_t *trap = &page->report->traps[index];
    begin_item(page, "T", index, "trap", tr("trap"));
    put_element(page, "div", audit_trap_text(trap, page->report, page->level).text);
    end_item(page, &trap->run);
}

static void put_fall(audit_page_t *page, uint32_t index) {
    const audit_fall_t *fall = &page->report->falls[index];
    begin_item(page, "", index, "fall", tr("fall"));
    put_element(page, "div", audit_fall_text(fall, page->level).text);
    end_item(page, &fall->run);
}

static void put_list(audit_page_t *page, const char *title, uint32_t count,
                     void (*put)(audit_page_t *page, uint32_t index)) {
    if (count == 0) {
        return;
    }
    put_element(page, "h2", title);
    fputs("<ol>\n", page->out);
    for (uint32_t i = 0; i < count; i++) {
        put(page, i);
    }
    fputs("</ol>\n", page->out);
}

static void put_map(const audit_page_t *page) {
    put_element(page, "h2", tr("Map"));
    fputs("<a href=\"" AUDIT_MAP_FILE "\"><img src=\"" AUDIT_MAP_FILE "\" alt=\"", page->out);
    text_put_markup(page->out, tr("Each storey from above, with what was reached and found on it"));
    fputs("\"></a>\n<p>", page->out);
    text_put_markup(page->out, tr("Every cell that was reached:"));
    fputc(' ', page->out);
    put_link(page, AUDIT_REACH_FILE);
    fputs("</p>\n", page->out);
}

sc_result audit_page_write(FILE *out, const level_t *level, const sc_game_state *game,
                           const audit_report_t *report, const char *folder, sc_error *error) {
    audit_page_t page = {out, level, game, report, folder, .failed = false};
    const short_string_t title = short_string_of(tr("Audit · %s"), hud_title(level));
    fprintf(out, "<!DOCTYPE html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n",
            language_in_use() == LANGUAGE_KOREAN ? "ko" : "en");
    put_element(&page, "title", title.text);
    fputs((const char *)STYLE, out);
    put_element(&page, "h1", title.text);
    put_element(&page, "p", audit_subtitle(report).text);
    put_element(&page, "p", audit_caveat(report));
    put_list(&page, tr("Checks"), report->check_count, put_check);
    put_map(&page);
    put_list(&page, tr("Traps"), report->trap_count, put_trap);
    put_list(&page, tr("Edges to fall out over"), report->fall_count, put_fall);
    fputs("</html>\n", out);
    return page.failed ? SC_NO_MEMORY(error) : SC_OK;
}
