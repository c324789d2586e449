#include "view/options.h"

#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "level/level.h"
#include "view/text.h"

enum {
    FIRST_LONG_CODE = 256 /* what getopt_long gives for the first option; the rest follow */
};

/* The row that getopt_long means by a code, or the count if there is none. */
static size_t row_of(const option_table_t *table, int code) {
    size_t i = 0;
    while (i < table->count && code != FIRST_LONG_CODE + (int)i &&
           (!code || code != table->rows[i]->letter)) {
        i++;
    }
    return i;
}

static sc_result reject_option(const option_table_t *table, const char *word, sc_error *error) {
    const size_t row = row_of(table, optopt);
    if (row < table->count) {
        const option_spec_t *option = table->rows[row];
        return option->value ? SC_FAIL(error, SC_BAD_ARGUMENT, "--%s needs a value: --%s %s",
                                       option->name, option->name, option->value)
                             : SC_FAIL(error, SC_BAD_ARGUMENT, "--%s takes no value", option->name);
    }
    const short_string_t typed = optopt ? short_string_of("-%c", optopt)
                                        : short_string_of("%.*s", (int)strcspn(word, "="), word);
    sc_suggestion suggestion = {.typed = typed.text};
    for (size_t i = 0; i < table->count; i++) {
        sc_suggest(&suggestion, short_string_of("--%s", table->rows[i]->name).text);
    }
    return sc_unknown_name(&suggestion, short_string_of(tr("%s option"), table->command).text,
                           error);
}

sc_result options_parse(const option_table_t *table, int argc, char **argv, take_option_fn *take,
                        void *context, int *operands, sc_error *error) {
    struct option names[MAX_OPTIONS + 1] = {{0}};
    short_string_t letters = {":"};
    for (size_t i = 0; i < table->count; i++) {
        const option_spec_t *option = table->rows[i];
        names[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, FIRST_LONG_CODE + (int)i};
        if (option->letter) {
            short_string_add(&letters, "%c%s", option->letter, option->value ? ":" : "");
        }
    }
    sc_result result = SC_OK;
    optind = 0; /* starts getopt afresh */
    while (result == SC_OK) {
        const int code = getopt_long(argc, argv, letters.text, names, NULL);
        if (code == -1) {
            break;
        }
        const size_t row = row_of(table, code);
        result = row < table->count ? take(context, row, optarg ? optarg : "", error)
                                    : reject_option(table, argv[optind - 1], error);
    }
    *operands = optind;
    return result;
}

const char *options_peek(const option_spec_t *option, int argc, char **argv) {
    const struct option names[] = {{option->name, required_argument, NULL, FIRST_LONG_CODE}, {0}};
    const char *value = NULL;
    optind = 0;
    for (int code = 0; code != -1; code = getopt_long(argc, argv, "-:", names, NULL)) {
        value = code == FIRST_LONG_CODE ? optarg : value;
    }
    return value;
}

sc_result option_parse_count(const char *option, const char *text, int32_t low, int32_t high,
                             int32_t *count, sc_error *error) {
    char *end = NULL;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < low || value > high) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "%s: \"%.80s\" will not do; give a whole number from %d to %d", option, text,
                       low, high);
    }
    *count = (int32_t)value;
    return SC_OK;
}

sc_result option_parse_ticks(const char *text, int32_t *first, int32_t *last, sc_error *error) {
    const char *colon = strchr(text, ':');
    const short_string_t from = short_string_of("%.*s", (int)strcspn(text, ":"), text);
    const char *to = colon ? colon + 1 : text;
    sc_result result = SC_OK;
    *first = 0;
    *last = NO_TICK;
    if (from.text[0] || !colon) {
        result = option_parse_count("--ticks", from.text, 0, SC_MAX_TICKS, first, error);
    }
    if (result == SC_OK && *to) {
        result = option_parse_count("--ticks", to, *first, SC_MAX_TICKS, last, error);
    }
    return result;
}

sc_result option_close_ticks(const replay_t *replay, int32_t first, int32_t *last,
                             sc_error *error) {
    *last = *last == NO_TICK ? replay_end(replay) : *last;
    if (first > *last) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "--ticks: the run ends at tick %d; to go past that, give both ends, as A:B",
                       *last);
    }
    return SC_OK;
}

static void add_field(sc_array *fields, sc_field field) {
    for (uint32_t i = 0; i < fields->count; i++) {
        if (sc_field_same(((const sc_field *)fields->items)[i], field)) {
            return;
        }
    }
    sc_array_add(fields, &field, sizeof field);
}

static sc_result add_matching(const char *pattern, const sc_field_scope *scope, sc_array *fields,
                              sc_error *error) {
    bool matched = false;
    for (uint32_t i = 0; i < sc_field_count(scope); i++) {
        if (fnmatch(pattern, sc_field_name(sc_field_at(scope, i), scope).text, FNM_CASEFOLD) == 0) {
            add_field(fields, sc_field_at(scope, i));
            matched = true;
        }
    }
    if (matched) {
        return SC_OK;
    }
    sc_field field;
    if (sc_field_find(pattern, scope, &field, error) != SC_OK) {
        return error->code;
    }
    return SC_FAIL(error, SC_UNKNOWN_NAME, "%.80s is of a hero that this run does not have",
                   pattern);
}

sc_result option_parse_fields(const char *list, const sc_field_scope *scope, sc_array *fields,
                              sc_error *error) {
    static const char GAPS[] = ", ";
    for (list += strspn(list, GAPS); *list; list += strspn(list, GAPS)) {
        const size_t length = strcspn(list, GAPS);
        const sc_result result =
            add_matching(short_string_of("%.*s", (int)length, list).text, scope, fields, error);
        if (result != SC_OK) {
            return SC_FAIL(error, result, "--fields: %s", error->message);
        }
        list += length;
    }
    return fields->failed ? SC_NO_MEMORY(error) : SC_OK;
}

sc_result option_find_guard(const char *name, const replay_t *replay, int32_t *guard,
                            sc_error *error) {
    const sc_field_scope *scope = &replay_level(replay)->scope;
    *guard = SC_NO_GUARD;
    if (!name) {
        return SC_OK;
    }
    if (scope->guard_count == 0) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "--guard: this level has no guards");
    }
    return sc_choose_name(name, scope->guards, scope->guard_count, "guard", guard, error);
}
