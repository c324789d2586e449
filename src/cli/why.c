/* sconce why: one tick's decisions, or every refusal and sighting of a run, in sentences. */
#include "cli/cli.h"

#include <stdlib.h>

#include "view/explain.h"
#include "view/language.h"
#include "view/reason_filter.h"

static void print_sentence(void *context, severity_t severity, const char *sentence) {
    (void)context;
    (void)severity;
    fputs("  ", stdout);
    text_put_plain(stdout, sentence);
    putchar('\n');
}

static void explain_one_tick(replay_t *replay, int32_t tick, int32_t guard) {
    replay_seek(replay, tick);
    const tick_view_t *tick_view = replay_current(replay);
    printf(tr("Tick %d (%.2f s)"), tick, (double)tick / SC_TICK_RATE);
    putchar('\n');
    for (uint32_t i = 0; i < tick_view->game->log.event_count; i++) {
        print_sentence(
            NULL, SEVERITY_NOTABLE,
            short_string_of("* %s", explain_event(tick_view, &tick_view->game->log.events[i]).text)
                .text);
    }
    explain_tick(tick_view, tick_view_watched(tick_view, guard), print_sentence, NULL);
}

static uint32_t print_new_reasons(const tick_view_t *tick_view, int32_t guard,
                                  reason_filter_t *by_actor) {
    uint32_t printed = 0;
    for (uint32_t i = 0; i < tick_view->game->log.reason_count; i++) {
        const sc_reason *reason = &tick_view->game->log.reasons[i];
        const bool wanted = guard == SC_NO_GUARD || reason->actor < 0 || reason->actor == guard;
        if (wanted && (reason->code == SC_ROUTE_GAVE_UP ||
                       reason_filter_passes(by_actor, tick_view, reason))) {
            printf(tr("tick %5d"), tick_view_tick(tick_view));
            print_sentence(NULL, SEVERITY_DECISIVE, explain_reason(tick_view, reason).text);
            printed++;
        }
    }
    return printed;
}

static sc_result explain_whole_run(replay_t *replay, tick_range_t range, int32_t guard,
                                   sc_error *error) {
    reason_filter_t *by_actor = reason_filter_create(replay_current(replay));
    if (!by_actor) {
        return SC_NO_MEMORY(error);
    }
    uint32_t printed = 0;
    for (int32_t tick = range.first; tick <= range.last && !ferror(stdout); tick++) {
        replay_seek(replay, tick);
        printed += print_new_reasons(replay_current(replay), guard, by_actor);
    }
    if (printed == 0) {
        printf(tr("Nothing was refused, seen or heard in ticks %d to %d."), range.first,
               range.last);
        putchar('\n');
    }
    free(by_actor);
    return SC_OK;
}

static sc_result explain(const cli_request_t *request, replay_t *replay, sc_error *error) {
    int32_t guard = SC_NO_GUARD;
    tick_range_t range;
    if (option_find_guard(request->guard, replay, &guard, error) != SC_OK ||
        cli_range(request, replay, &range, error) != SC_OK) {
        return error->code;
    }
    if (request->tick == NO_TICK) {
        return explain_whole_run(replay, range, guard, error);
    }
    explain_one_tick(replay, request->tick, guard);
    return SC_OK;
}

static int why_main(const cli_request_t *request) {
    sc_error error;
    replay_t *replay = NULL;
    if (cli_open(request, request->file, true, &replay, &error) != SC_OK) {
        return cli_fail(&error);
    }
    const sc_result result = explain(request, replay, &error);
    cli_warn_of_desync(request->file, replay);
    replay_destroy(replay);
    return result == SC_OK ? STATUS_OK : cli_fail(&error);
}

const cli_command_t WHY_COMMAND = {
    .name = "why",
    .operands = "[FILE]",
    .summary = TR_LATER("explain one tick, or every refusal and sighting of the run"),
    .shared = TAKES_SET | TAKES_TICK | TAKES_TICKS | TAKES_LEVEL | TAKES_GUARD | TAKES_IMPORT,
    .main = why_main};
