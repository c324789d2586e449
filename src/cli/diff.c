/* sconce diff: the first tick at which two runs differ, and how. */
#include "cli/cli.h"
#include "level/level.h"
#include "replay/compare.h"

enum {
    MAX_SHOWN = 60, /* fields */
    NAME_COLUMNS = 18
};

static void put_sides(const replay_t *replay) {
    const setting_list_t versus = replay_versus(replay);
    for (int side = REPLAY_A; side < REPLAY_SIDES; side++) {
        printf("%c:", side == REPLAY_A ? 'A' : 'B');
        for (size_t i = 0; i < versus.count; i++) {
            sc_setting setting = versus.items[i];
            if (side == REPLAY_A) {
                setting.value = sc_params_get(&replay_current(replay)->game->params, setting.param);
            }
            printf(" %s", cli_setting(setting).text);
        }
        putchar('\n');
    }
}

static void put_field(sc_field field, const tick_view_t *a, const tick_view_t *b) {
    const sc_field_info *info = sc_field_describe(field);
    const sc_field_text in_a = sc_field_format(field, a->game);
    const sc_field_text in_b = sc_field_format(field, b->game);
    const sc_field_text name = sc_field_name(field, &a->level->scope);
    fputs("  ", stdout);
    text_put_plain(stdout, name.text);
    printf("%*s %12s %12s", maxi(0, NAME_COLUMNS - text_columns(name.text)), "",
           in_a.text[0] ? in_a.text : "-", in_b.text[0] ? in_b.text : "-");
    if (info->kind == SC_FIELD_NUMBER) {
        printf(" %+12.3g%s%s", sc_field_value(field, b->game) - sc_field_value(field, a->game),
               *info->unit ? " " : "", info->unit);
    }
    putchar('\n');
}

static void put_difference(const cli_request_t *request, const replay_t *replay) {
    sc_field fields[MAX_SHOWN];
    const uint32_t count =
        differing_fields(replay_current(replay), replay_current_b(replay), fields, MAX_SHOWN);
    printf(tr("The runs first differ at tick %d (%.2f s).\n"), replay_tick(replay),
           (double)replay_tick(replay) / SC_TICK_RATE);
    put_sides(replay);
    printf("\n  %-*s %12s %12s %12s\n", NAME_COLUMNS, "field", "A", "B", "B - A");
    for (uint32_t i = 0; i < count && i < MAX_SHOWN; i++) {
        put_field(fields[i], replay_current(replay), replay_current_b(replay));
    }
    if (count > MAX_SHOWN) {
        printf(tr("  and %u more\n"), count - MAX_SHOWN);
    }
    printf("\n%s ", tr("See it:"));
    cli_put_play_hint(stdout, request, request->file, replay_tick(replay));
}

static int compare(const cli_request_t *request, replay_t *replay, tick_range_t range) {
    bool same_hashes = true;
    for (int32_t tick = range.first; tick <= range.last; tick++) {
        replay_seek(replay, tick);
        if (differing_fields(replay_current(replay), replay_current_b(replay), NULL, 0) > 0) {
            put_difference(request, replay);
            return STATUS_DIFFERENT;
        }
        same_hashes = same_hashes && sc_game_state_hash(replay_current(replay)->game) ==
                                         sc_game_state_hash(replay_current_b(replay)->game);
    }
    printf(same_hashes ? tr("The runs are the same from tick %d to %d.\n")
                       : tr("The runs are the same from tick %d to %d, but for inner state that "
                            "never comes to matter.\n"),
           range.first, range.last);
    put_sides(replay);
    return STATUS_OK;
}

/* With no --versus, the file's own comparison. */
static sc_result ensure_versus(cli_request_t *request, replay_t *replay, sc_error *error) {
    const level_t *level = replay_level(replay);
    if (request->versus.count > 0) {
        return SC_OK;
    }
    if (level->versus_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "diff has nothing to compare; add --versus NAME=VALUE");
    }
    request->versus = (setting_list_t){level->versus, level->versus_count};
    return replay_set_versus(replay, request->versus, error);
}

static int diff_main(const cli_request_t *given) {
    cli_request_t request = *given;
    replay_t *replay = NULL;
    tick_range_t range;
    sc_error error;
    int status = STATUS_OK;
    if (cli_open(&request, request.file, true, &replay, &error) == SC_OK &&
        ensure_versus(&request, replay, &error) == SC_OK &&
        cli_range(&request, replay, &range, &error) == SC_OK) {
        status = compare(&request, replay, range);
        cli_warn_of_desync(request.file, replay);
    } else {
        status = cli_fail(&error);
    }
    replay_destroy(replay);
    return status;
}

const cli_command_t DIFF_COMMAND = {
    .name = "diff",
    .operands = "[FILE] --versus NAME=VALUE",
    .summary = TR_LATER("print the first tick at which two runs differ, and how"),
    .shared = TAKES_SET | TAKES_VERSUS | TAKES_TICKS | TAKES_LEVEL | TAKES_IMPORT,
    .main = diff_main,
};
