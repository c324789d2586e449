/* sconce trace: a row of fields for each tick. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "cli/cli.h"
#include "level/level.h"

enum {
    FIELDS,
    FORMAT
};

static const cli_option_t OPTIONS[] = {
    [FIELDS] = {"fields", 0, "A,B", "the columns after tick, such as event,hero.*; by default all"},
    [FORMAT] = {"format", 0, "csv|jsonl", "CSV with a header (the default), or JSON lines"},
};

enum {
    CSV,
    JSON_LINES
};

static const char *const FORMAT_NAMES[] = {[CSV] = "csv", [JSON_LINES] = "jsonl"};

/* Names and values are plain words and numbers, which CSV never has to quote. */
typedef struct trace_column {
    sc_field field;
    replay_side_t side;
    sc_field_text name;
} trace_column_t;

typedef struct trace_table {
    const sc_actor_names *cast;
    trace_column_t *columns; /* room for every field of both sides */
    size_t count;
    int32_t format;
} trace_table_t;

static void add_column(trace_table_t *out, sc_field field) {
    for (size_t i = 0; i < out->count; i++) {
        if (!memcmp(&out->columns[i].field, &field, sizeof field)) {
            return;
        }
    }
    out->columns[out->count++] = (trace_column_t){field, REPLAY_A, sc_field_name(field, out->cast)};
}

static sc_result add_matching(trace_table_t *out, const char *pattern, sc_error *error) {
    bool matched = false;
    for (uint32_t i = 0; i < sc_field_count(out->cast); i++) {
        if (fnmatch(pattern, sc_field_name(sc_field_at(i), out->cast).text, FNM_CASEFOLD) == 0) {
            add_column(out, sc_field_at(i));
            matched = true;
        }
    }
    sc_field field;
    return matched ? SC_OK : sc_field_find(pattern, out->cast, &field, error);
}

static sc_result choose_columns(trace_table_t *out, const char *list, bool has_b, sc_error *error) {
    static const char GAPS[] = ", ";
    add_column(out, sc_field_at(0));
    for (list += strspn(list, GAPS); *list; list += strspn(list, GAPS)) {
        const size_t length = strcspn(list, GAPS);
        const sc_result result =
            add_matching(out, short_string_of("%.*s", (int)length, list).text, error);
        if (result != SC_OK) {
            return SC_FAIL(error, result, "--fields: %s", error->message);
        }
        list += length;
    }
    for (size_t i = 1, count = out->count; has_b && i < count; i++) {
        trace_column_t *twin = &out->columns[out->count++];
        *twin = (trace_column_t){.field = out->columns[i].field, .side = REPLAY_B};
        snprintf(twin->name.text, sizeof twin->name.text, "B:%.200s",
                 sc_field_name(twin->field, out->cast).text);
    }
    return SC_OK;
}

static void put_header(const trace_table_t *out) {
    for (size_t i = 0; i < out->count; i++) {
        text_put_plain(stdout, out->columns[i].name.text);
        putchar(i + 1 < out->count ? ',' : '\n');
    }
}

static void put_member(const trace_column_t *which, const char *value) {
    const sc_field_kind kind = sc_field_describe(which->field)->kind;
    const bool is_text = kind == SC_FIELD_NAME || kind == SC_FIELD_SET || kind == SC_FIELD_HASH;
    text_put_json(stdout, which->name.text);
    printf(is_text ? ":\"%s\"" : ":%s", value);
}

static void put_row(const trace_table_t *out, const replay_t *play) {
    for (size_t i = 0; i < out->count; i++) {
        const trace_column_t *which = &out->columns[i];
        const tick_view_t *now =
            which->side == REPLAY_A ? replay_current(play) : replay_current_b(play);
        const sc_field_text value = sc_field_format(which->field, &now->frame);
        if (out->format == CSV) {
            fputs(i > 0 ? "," : "", stdout);
            fputs(value.text, stdout);
        } else {
            putchar(i > 0 ? ',' : '{');
            put_member(which, value.text);
        }
    }
    puts(out->format == CSV ? "" : "}");
}

static void put_table(const trace_table_t *out, replay_t *play, tick_range_t range) {
    if (out->format == CSV) {
        put_header(out);
    }
    for (int32_t tick = range.first; tick <= range.last && !ferror(stdout); tick++) {
        replay_seek(play, tick);
        put_row(out, play);
    }
}

static sc_result trace(const cli_request_t *request, replay_t *play, sc_error *error) {
    trace_table_t out = {.cast = &replay_level(play)->cast};
    out.columns = calloc((size_t)REPLAY_SIDES * sc_field_count(out.cast), sizeof(trace_column_t));
    tick_range_t range;
    sc_result result = out.columns ? cli_range(request, play, &range, error) : SC_NO_MEMORY(error);
    if (result == SC_OK && request->own[FORMAT]) {
        result = sc_choose_name(request->own[FORMAT], FORMAT_NAMES, COUNT_OF(FORMAT_NAMES),
                                "format", &out.format, error);
    }
    if (result == SC_OK) {
        const char *list = request->own[FIELDS] ? request->own[FIELDS] : "*";
        result = choose_columns(&out, list, replay_current_b(play) != NULL, error);
    }
    if (result == SC_OK) {
        put_table(&out, play, range);
        cli_warn_of_desync(request->file, play);
    }
    free(out.columns);
    return result;
}

static int trace_main(const cli_request_t *request) {
    replay_t *play = NULL;
    sc_error error;
    sc_result result = cli_open(request, request->file, true, &play, &error);
    if (result == SC_OK) {
        result = trace(request, play, &error);
    }
    replay_destroy(play);
    return result == SC_OK ? STATUS_OK : cli_fail(&error);
}

const cli_command_t TRACE_COMMAND = {
    .name = "trace",
    .operands = "[FILE]",
    .summary = "print a row of fields for each tick",
    .shared = TAKES_SET | TAKES_VERSUS | TAKES_TICKS | TAKES_LEVEL | TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = trace_main,
};
