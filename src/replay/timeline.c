/* Summaries of ticks, searches through them, and a field's values for a plot. */
#include <string.h>

#include "base/hash.h"
#include "replay/replay_internal.h"

static uint32_t digest_fields(const sc_game_state *game) {
    uint64_t digest = 0;
    for (uint32_t i = 0, count = sc_field_count(&game->level->scope); i < count; i++) {
        const sc_field field = sc_field_at(&game->level->scope, i);
        if (sc_field_describe(field)->kind != SC_FIELD_HASH) {
            const double value = sc_field_value(field, game) + 0.0; /* -0 is 0 */
            uint64_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            digest = sc_mix64(digest + bits);
        }
    }
    return (uint32_t)digest;
}

static uint16_t count_watchers(const sc_game_state *game) {
    uint16_t count = 0;
    for (uint32_t i = 0; i < game->header->guard_count; i++) {
        count += (uint16_t)(game->guards[i].slot.present && game->guards[i].perception.sees);
    }
    return count;
}

tick_summary_t summarise(const tick_view_t *tick_view, const tick_summary_t *before) {
    const sc_game_state *game = tick_view->game;
    const int32_t guard = sc_game_state_most_alert(game);
    const sc_guard_mode alert = guard == SC_NO_GUARD ? SC_GUARD_PATROL : game->guards[guard].mode;
    const uint16_t watchers = count_watchers(game);
    const sc_event_set sighting = before && watchers > before->watchers ? SIGHTING_BEGINS : 0;
    return (tick_summary_t){game->log.kinds | sighting, game->heroes[0].mover.foot,
                            digest_fields(game),        (uint8_t)alert,
                            tick_view->piloted,         watchers};
}

timeline_t replay_timeline(const replay_t *replay, replay_side_t side) {
    if (!replay->tracks[side] || replay->forward_only) {
        return (timeline_t){0};
    }
    timeline_t line = history_timeline(replay->tracks[side]->history);
    line.count = mini(line.count, replay->input_log.end + 1);
    return line;
}

static int32_t search(timeline_t line, int32_t tick, int32_t stride, sc_event_set events) {
    for (; tick >= 0 && tick < line.count; tick += stride) {
        if (line.ticks[tick].events & events) {
            return tick;
        }
    }
    return NO_TICK;
}

int32_t timeline_next(timeline_t line, int32_t from, sc_event_set events) {
    return search(line, from + 1, 1, events);
}

int32_t timeline_previous(timeline_t line, int32_t from, sc_event_set events) {
    return search(line, mini(from, line.count) - 1, -1, events);
}

tick_summary_t timeline_span(timeline_t line, int32_t first, int32_t last) {
    tick_summary_t all = {0};
    for (int32_t tick = maxi(first, 0); tick <= last && tick < line.count; tick++) {
        const tick_summary_t *one = &line.ticks[tick];
        all.foot = one->foot;
        all.events |= one->events;
        all.alert = (uint8_t)maxi(all.alert, one->alert);
        all.piloted = one->piloted;
    }
    return all;
}

void replay_values(replay_t *replay, replay_side_t side, sc_field field, int32_t first,
                   int32_t count, double *values) {
    track_t *source = replay->tracks[side];
    const field_series_t *plotted = &source->plotted;
    track_plot(source, field);
    for (int32_t i = 0; i < count; i++) {
        const int32_t tick = clampi(first + i, 0, SC_MAX_TICKS);
        const int32_t slot = tick % SERIES_TICKS;
        values[i] = plotted->ticks[slot] == tick
                        ? plotted->values[slot]
                        : sc_field_value(field, track_peek(source, tick)->game);
    }
}
