/* Finishing the word being typed: commands, parameters, fields, their values, options and paths. */
#include <glob.h>
#include <string.h>

#include "base/name_lookup.h"
#include "replay/param_export.h"
#include "tui/prompt/commands.h"

#define OPERATORS "=!<>"

/* A name is also found by its part after a dot: "coy" finds jump.coyote. */
static void offer(completions_t *completions, const char *name, const char *ending) {
    const char *part = strchr(name, '.');
    const bool matches =
        sc_after_prefix(name, completions->word) ||
        (completions->by_part && part && sc_after_prefix(part + 1, completions->word));
    if (matches && completions->count < MAX_COMPLETIONS &&
        strlen(name) + strlen(ending) < COMPLETION_BYTES) {
        stpcpy(stpcpy(completions->items[completions->count++], name), ending);
    }
}

static void offer_all(completions_t *completions, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        offer(completions, names[i], "");
    }
}

/* Moves the word's start to after the last of these characters. */
static void narrow(completions_t *completions, const char *line, const char *stops) {
    for (const char *at = completions->word; *at; at++) {
        completions->word = strchr(stops, *at) ? at + 1 : completions->word;
    }
    completions->start = (size_t)(completions->word - line);
}

/* The last word before the one being typed, skipping over these characters. */
static short_string_t word_before(const char *line, const completions_t *completions,
                                  const char *between) {
    size_t end = completions->start;
    while (end > 0 && strchr(between, line[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && line[start - 1] != ' ') {
        start--;
    }
    return short_string_of("%.*s", (int)(end - start), line + start);
}

static void offer_settings(const session_t *s, const char *line, completions_t *completions) {
    static const char *const SWITCHES[] = {"on", "off"};
    uint32_t param = 0;
    narrow(completions, line, "=");
    if (line[completions->start - 1] != '=') {
        for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
            offer(completions, SC_PARAMS[s->sliders.order[i]].name, "=");
        }
    } else if (sc_param_find(word_before(line, completions, "=").text, &param, NULL) == SC_OK &&
               SC_PARAMS[param].kind == SC_PARAM_SWITCH) {
        offer_all(completions, SWITCHES, COUNT_OF(SWITCHES));
    }
}

static void offer_fields(const sc_field_scope *scope, const char *ending,
                         completions_t *completions) {
    for (uint32_t i = 0; i < sc_field_count(scope); i++) {
        offer(completions, sc_field_name(sc_field_at(scope, i), scope).text, ending);
    }
}

static void offer_condition(const sc_field_scope *scope, const char *line,
                            completions_t *completions) {
    static const char *const COMPARISONS[] = {"== ", "!= ", "< ", "<= ", "> ", ">= "};
    static const char *const JOINS[] = {"and ", "or "};
    narrow(completions, line, OPERATORS);
    const short_string_t last = word_before(line, completions, " ");
    sc_field field;
    if (sc_field_find(last.text, scope, &field, NULL) == SC_OK) {
        offer_all(completions, COMPARISONS, COUNT_OF(COMPARISONS));
    } else if (sc_field_find(word_before(line, completions, " " OPERATORS).text, scope, &field,
                             NULL) == SC_OK) {
        offer_all(completions, sc_field_describe(field)->names,
                  sc_field_describe(field)->name_count);
    } else if (strpbrk(line, OPERATORS) && !sc_same_name(last.text, "and") &&
               !sc_same_name(last.text, "or")) {
        offer_all(completions, JOINS, COUNT_OF(JOINS));
    } else {
        for (size_t i = 0; i < LEVEL_QUANTIFIERS && sc_same_name(last.text, "expect"); i++) {
            offer(completions, LEVEL_QUANTIFIER_NAMES[i], " ");
        }
        offer_fields(scope, " ", completions);
    }
}

static void offer_paths(completions_t *completions) {
    glob_t paths = {0};
    if (glob(short_string_of("%s*", completions->word).text, GLOB_MARK, NULL, &paths) == 0) {
        for (size_t i = 0; i < paths.gl_pathc; i++) {
            offer(completions, paths.gl_pathv[i], "");
        }
    }
    globfree(&paths);
}

static void offer_render_options(const char *line, completions_t *completions) {
    const short_string_t last = word_before(line, completions, " ");
    if (strcmp(last.text, "--view") == 0) {
        offer_all(completions, LEVEL_VIEW_NAMES, LEVEL_VIEWS);
    } else if (strcmp(last.text, "-o") == 0 || strcmp(last.text, "--output") == 0) {
        offer_paths(completions);
    } else {
        for (size_t i = 0; i < JOB_OPTIONS; i++) {
            offer(completions, short_string_of("--%s", JOB_OPTION_SPECS[i].name).text, " ");
        }
    }
}

static void gather(const session_t *s, const char *line, completions_t *completions) {
    const sc_field_scope *scope = &replay_level(s->replay)->scope;
    const char *rest = NULL;
    const prompt_command_t *row = command_of(line, &rest);
    completions->count = 0;
    completions->word = line;
    narrow(completions, line, " ");
    for (size_t i = 0; i < COMMAND_COUNT && completions->start == 0; i++) {
        offer(completions, COMMANDS[i].name, " ");
    }
    switch (row && completions->start > 0 ? row->operand : OPERAND_OTHER) {
    case OPERAND_SETTINGS:
        offer_settings(s, line, completions);
        break;
    case OPERAND_CONDITION:
        offer_condition(scope, line, completions);
        break;
    case OPERAND_FIELD:
        offer_fields(scope, "", completions);
        break;
    case OPERAND_PATH:
        completions->word = rest;
        completions->start = (size_t)(rest - line);
        offer_paths(completions);
        break;
    case OPERAND_RENDER:
        offer_render_options(line, completions);
        break;
    case OPERAND_FORMAT:
        offer_all(completions, PARAM_FORMAT_NAMES, PARAM_FORMATS);
        break;
    case OPERAND_VIEW:
        offer_all(completions, VIEW_NAMES, VIEW_KINDS);
        break;
    case OPERAND_GUARD:
        offer_all(completions, scope->guards, scope->guard_count);
        break;
    case OPERAND_OTHER:
        break;
    }
}

void prompt_completions(const session_t *s, const char *line, completions_t *completions) {
    completions->by_part = false;
    gather(s, line, completions);
    if (completions->count == 0) {
        completions->by_part = true;
        gather(s, line, completions);
    }
}

/* The bytes that all the completions start with, ending between characters. */
static size_t shared_length(const completions_t *completions) {
    const char *first = completions->items[0];
    size_t length = strlen(first);
    for (int32_t i = 1; i < completions->count; i++) {
        while (strncmp(first, completions->items[i], length) != 0 ||
               (first[length] & 0xc0) == 0x80) {
            length--;
        }
    }
    return length;
}

void prompt_complete(session_t *s, int32_t step) {
    editor_t *editor = &s->prompt;
    if (editor->completion < 0) {
        memcpy(editor->draft, editor->text, sizeof editor->draft);
        editor->recalled = 0;
    }
    completions_t completions;
    prompt_completions(s, editor->draft, &completions);
    if (completions.count == 0) {
        return;
    }
    size_t length = shared_length(&completions);
    if (completions.count > 1 && length <= strlen(completions.word)) {
        const int32_t from = editor->completion < 0 && step < 0 ? 0 : editor->completion;
        editor->completion = (from + step + completions.count) % completions.count;
        length = COMPLETION_BYTES;
    }
    char text[2 * LINE_BYTES];
    snprintf(text, sizeof text, "%.*s%.*s", (int)completions.start, editor->draft, (int)length,
             completions.items[maxi(editor->completion, 0)]);
    editor_set(editor, text);
}
