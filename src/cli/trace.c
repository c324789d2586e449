/* sconce trace: a row of fields for each tick. */
#include <stdlib.h>

#include "base/name_lookup.h"
#include "cli/cli.h"
#include "level/level.h"

enum {
    FIELDS,
    FORMAT
};

static const option_spec_t OPTIONS[] = {
    [FIELDS] = {"fields", 0, "A,B",
                TR_LATER("the columns after tick, such as event,hero.*; by default all")},
    [FORMAT] = {"format", 0, "csv|jsonl",
                TR_LATER("CSV with a header (the default), or JSON lines")},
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
    const sc_field_scope *scope;
    trace_column_t *columns; /* room for every field of both sides */
    size_t count;
    int32_t format;
} trace_table_t;

static sc_result choose_columns(trace_table_t *table, const char *list, bool has_b,
                                sc_error *error) {
    const sc_field tick = sc_field_at(table->scope, 0);
    sc_array fields = {0};
    sc_array_add(&fields, &tick, sizeof tick);
    const sc_result result = option_parse_fields(list, table->scope, &fields, error);
    for (uint32_t i = 0; i < fields.count; i++) {
        const sc_field field = ((const sc_field *)fields.items)[i];
        table->columns[table->count++] =
            (trace_column_t){field, REPLAY_A, sc_field_name(field, table->scope)};
    }
    sc_array_release(&fields);
    for (size_t i = 1, count = table->count; has_b && i < count; i++) {
        trace_column_t *twin = &table->columns[table->count++];
        *twin = (trace_column_t){.field = table->columns[i].field, .side = REPLAY_B};
        snprintf(twin->name.text, sizeof twin->name.text, "B:%.200s",
                 sc_field_name(twin->field, table->scope).text);
    }
    return result;
}

static void put_header(const trace_table_t *table) {
    for (size_t i = 0; i < table->count; i++) {
        text_put_plain(stdout, table->columns[i].name.text);
        putchar(i + 1 < table->count ? ',' : '\n');
    }
}

static void put_member(const trace_column_t *which, const char *value) {
    const sc_field_kind kind = sc_field_describe(which->field)->kind;
    text_put_json(stdout, which->name.text);
    putchar(':');
    (kind >= SC_FIELD_NAME ? text_put_json : text_put_plain)(stdout, value);
}

static void put_row(const trace_table_t *table, const replay_t *replay) {
    for (size_t i = 0; i < table->count; i++) {
        const trace_column_t *which = &table->columns[i];
        const tick_view_t *tick_view =
            which->side == REPLAY_A ? replay_current(replay) : replay_current_b(replay);
        const sc_field_text value = sc_field_format(which->field, tick_view->game);
        if (table->format == CSV) {
            fputs(i > 0 ? "," : "", stdout);
            text_put_csv(stdout, value.text);
        } else {
            putchar(i > 0 ? ',' : '{');
            put_member(which, value.text);
        }
    }
    puts(table->format == CSV ? "" : "}");
}

static void put_table(const trace_table_t *table, replay_t *replay, tick_range_t range) {
    if (table->format == CSV) {
        put_header(table);
    }
    for (int32_t tick = range.first; tick <= range.last && !ferror(stdout); tick++) {
        replay_seek(replay, tick);
        put_row(table, replay);
    }
}

static sc_result trace(const cli_request_t *request, replay_t *replay, sc_error *error) {
    trace_table_t table = {.scope = &replay_level(replay)->scope};
    table.columns =
        calloc((size_t)REPLAY_SIDES * sc_field_count(table.scope), sizeof(trace_column_t));
    tick_range_t range;
    sc_result result =
        table.columns ? cli_range(request, replay, &range, error) : SC_NO_MEMORY(error);
    if (result == SC_OK && request->own[FORMAT]) {
        result = sc_choose_name(request->own[FORMAT], FORMAT_NAMES, COUNT_OF(FORMAT_NAMES),
                                "format", &table.format, error);
    }
    if (result == SC_OK) {
        const char *list = request->own[FIELDS] ? request->own[FIELDS] : "*";
        result = choose_columns(&table, list, replay_current_b(replay) != NULL, error);
    }
    if (result == SC_OK) {
        put_table(&table, replay, range);
        cli_warn_of_desync(request->file, replay);
    }
    free(table.columns);
    return result;
}

static int trace_main(const cli_request_t *request) {
    replay_t *replay = NULL;
    sc_error error;
    sc_result result = cli_open(request, request->file, true, &replay, &error);
    if (result == SC_OK) {
        result = trace(request, replay, &error);
    }
    replay_destroy(replay);
    return result == SC_OK ? STATUS_OK : cli_fail(&error);
}

const cli_command_t TRACE_COMMAND = {
    .name = "trace",
    .operands = "[FILE]",
    .summary = TR_LATER("print a row of fields for each tick"),
    .shared = TAKES_SET | TAKES_VERSUS | TAKES_TICKS | TAKES_LEVEL | TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = trace_main,
};
