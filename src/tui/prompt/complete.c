/* Finishing the word being typed: commands, parameters, fields, their values, options and paths. */
#include <glob.h>
#include <string.h>

#include "base/name_lookup.h"
#include "replay/param_export.h"
#include "tui/prompt/commands.h"

#define OPERATORS "=!<>"

/* A name is also found by its part after a dot: "coy" finds jump.coyote. */
static void offer(completions_t *found, const char *name, const char *ending) {
    const char *part = strchr(name, '.');
    const bool matches = sc_after_prefix(name, found->word) ||
                         (found->by_part && part && sc_after_prefix(part + 1, found->word));
    if (matches && found->count < MAX_COMPLETIONS &&
        strlen(name) + strlen(ending) < COMPLETION_BYTES) {
        stpcpy(stpcpy(found->items[found->count++], name), ending);
    }
}

static void offer_all(completions_t *found, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        offer(found, names[i], "");
    }
}

/* Moves the word's start to after the last of these characters. */
static void narrow(completions_t *found, const char *line, const char *stops) {
    for (const char *at = found->word; *at; at++) {
        found->word = strchr(stops, *at) ? at + 1 : found->word;
    }
    found->start = (size_t)(found->word - line);
}

/* The last word before the one being typed, skipping over these characters. */
static short_string_t word_before(const char *line, const completions_t *found,
                                  const char *between) {
    size_t end = found->start;
    while (end > 0 && strchr(between, line[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && line[start - 1] != ' ') {
        start--;
    }
    return short_string_of("%.*s", (int)(end - start), line + start);
}

static void offer_settings(const session_t *s, const char *line, completions_t *found) {
    static const char *const SWITCHES[] = {"on", "off"};
    uint32_t param = 0;
    narrow(found, line, "=");
    if (line[found->start - 1] != '=') {
        for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
            offer(found, SC_PARAMS[s->sliders.order[i]].name, "=");
        }
    } else if (sc_param_find(word_before(line, found, "=").text, &param, NULL) == SC_OK &&
               SC_PARAMS[param].kind == SC_PARAM_SWITCH) {
        offer_all(found, SWITCHES, COUNT_OF(SWITCHES));
    }
}

static void offer_fields(const sc_actor_names *cast, const char *ending, completions_t *found) {
    for (uint32_t i = 0; i < sc_field_count(cast); i++) {
        offer(found, sc_field_name(sc_field_at(i), cast).text, ending);
    }
}

static void offer_condition(const sc_actor_names *cast, const char *line, completions_t *found) {
    static const char *const COMPARISONS[] = {"== ", "!= ", "< ", "<= ", "> ", ">= "};
    static const char *const JOINS[] = {"and ", "or "};
    narrow(found, line, OPERATORS);
    const short_string_t last = word_before(line, found, " ");
    sc_field field;
    if (sc_field_find(last.text, cast, &field, NULL) == SC_OK) {
        offer_all(found, COMPARISONS, COUNT_OF(COMPARISONS));
    } else if (sc_field_find(word_before(line, found, " " OPERATORS).text, cast, &field, NULL) ==
               SC_OK) {
        offer_all(found, sc_field_describe(field)->names, sc_field_describe(field)->name_count);
    } else if (strpbrk(line, OPERATORS) && !sc_same_name(last.text, "and") &&
               !sc_same_name(last.text, "or")) {
        offer_all(found, JOINS, COUNT_OF(JOINS));
    } else {
        for (size_t i = 0; i < LEVEL_QUANTIFIERS && sc_same_name(last.text, "expect"); i++) {
            offer(found, LEVEL_QUANTIFIER_NAMES[i], " ");
        }
        offer_fields(cast, " ", found);
    }
}

static void offer_paths(completions_t *found) {
    glob_t paths = {0};
    if (glob(short_string_of("%s*", found->word).text, GLOB_MARK, NULL, &paths) == 0) {
        for (size_t i = 0; i < paths.gl_pathc; i++) {
            offer(found, paths.gl_pathv[i], "");
        }
    }
    globfree(&paths);
}

static void offer_render_options(const char *line, completions_t *found) {
    static const struct {
        const char *name;
        char letter;
        const char *value, *help;
    } OPTIONS[] = {JOB_OPTION_ROWS};
    const short_string_t last = word_before(line, found, " ");
    if (strcmp(last.text, "--view") == 0) {
        offer_all(found, LEVEL_VIEW_NAMES, LEVEL_VIEWS);
    } else if (strcmp(last.text, "-o") == 0 || strcmp(last.text, "--output") == 0) {
        offer_paths(found);
    } else {
        for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
            offer(found, short_string_of("--%s", OPTIONS[i].name).text, " ");
        }
    }
}

static void gather(const session_t *s, const char *line, completions_t *found) {
    const sc_actor_names *cast = &replay_level(s->play)->cast;
    const char *rest = NULL;
    const prompt_command_t *row = command_of(line, &rest);
    found->count = 0;
    found->word = line;
    narrow(found, line, " ");
    for (size_t i = 0; i < COMMAND_COUNT && found->start == 0; i++) {
        offer(found, COMMANDS[i].name, " ");
    }
    switch (row && found->start > 0 ? row->operand : OPERAND_OTHER) {
    case OPERAND_SETTINGS:
        offer_settings(s, line, found);
        break;
    case OPERAND_CONDITION:
        offer_condition(cast, line, found);
        break;
    case OPERAND_FIELD:
        offer_fields(cast, "", found);
        break;
    case OPERAND_PATH:
        found->word = rest;
        found->start = (size_t)(rest - line);
        offer_paths(found);
        break;
    case OPERAND_RENDER:
        offer_render_options(line, found);
        break;
    case OPERAND_FORMAT:
        offer_all(found, PARAM_FORMAT_NAMES, PARAM_FORMATS);
        break;
    case OPERAND_VIEW:
        offer_all(found, VIEW_NAMES, VIEW_KINDS);
        break;
    case OPERAND_GUARD:
        offer_all(found, cast->names, cast->count);
        break;
    case OPERAND_OTHER:
        break;
    }
}

void prompt_completions(const session_t *s, const char *line, completions_t *found) {
    found->by_part = false;
    gather(s, line, found);
    if (found->count == 0) {
        found->by_part = true;
        gather(s, line, found);
    }
}

/* The bytes that all the offers start with, ending between characters. */
static size_t shared_length(const completions_t *found) {
    const char *first = found->items[0];
    size_t length = strlen(first);
    for (int32_t i = 1; i < found->count; i++) {
        while (strncmp(first, found->items[i], length) != 0 || (first[length] & 0xc0) == 0x80) {
            length--;
        }
    }
    return length;
}

void prompt_complete(session_t *s, int32_t step) {
    editor_t *line = &s->line;
    if (line->completion < 0) {
        memcpy(line->draft, line->text, sizeof line->draft);
        line->recalled = 0;
    }
    completions_t found;
    prompt_completions(s, line->draft, &found);
    if (found.count == 0) {
        return;
    }
    size_t length = shared_length(&found);
    if (found.count > 1 && length <= strlen(found.word)) {
        const int32_t from = line->completion < 0 && step < 0 ? 0 : line->completion;
        line->completion = (from + step + found.count) % found.count;
        length = COMPLETION_BYTES;
    }
    char text[2 * LINE_BYTES];
    snprintf(text, sizeof text, "%.*s%.*s", (int)found.start, line->draft, (int)length,
             found.items[maxi(line->completion, 0)]);
    editor_set(line, text);
}
