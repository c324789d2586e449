/* Moves playheads through a history, and adds to it whatever they see. */
#include "replay/track.h"

#include <stdlib.h>

#include "base/error.h"

static int by_tick(const void *tick, const void *hash) {
    return *(const int32_t *)tick - ((const level_hash_t *)hash)->tick;
}

static void check_hash(track_t *track, const tick_view_t *tick_view) {
    const level_scenario_t *scenario = &tick_view->level->scenario;
    const int32_t tick = tick_view_tick(tick_view);
    if (scenario->hash_count == 0 || track->first_desync != NO_TICK) {
        return;
    }
    const level_hash_t *recorded =
        bsearch(&tick, scenario->hashes, scenario->hash_count, sizeof *recorded, by_tick);
    if (!recorded) {
        return;
    }
    while (recorded > scenario->hashes && recorded[-1].tick == tick) { /* a tick may have several */
        recorded--;
    }
    const uint64_t hash = sc_game_state_hash(tick_view->game);
    for (; recorded < scenario->hashes + scenario->hash_count && recorded->tick == tick;
         recorded++) {
        track->first_desync = recorded->hash == hash ? track->first_desync : tick;
    }
}

static void observe(track_t *track, const playhead_t *head) {
    check_hash(track, &head->tick_view);
    if (track->history) {
        const int32_t tick = playhead_tick(head);
        field_series_t *plotted = &track->plotted;
        plotted->ticks[tick % SERIES_TICKS] = tick;
        plotted->values[tick % SERIES_TICKS] = sc_field_value(plotted->field, head->tick_view.game);
        history_note(track->history, head, head == &track->head);
    }
}

static void rewind_head(track_t *track, playhead_t *head) {
    playhead_rewind(head);
    observe(track, head);
}

static void invalidate_values(field_series_t *plotted, int32_t tick) {
    for (size_t slot = 0; slot < SERIES_TICKS; slot++) {
        if (plotted->ticks[slot] >= tick) {
            plotted->ticks[slot] = NO_TICK;
        }
    }
}

static void invalidate_diff(diff_search_t *diff_search, int32_t tick) {
    if (diff_search->tick >= tick) {
        *diff_search = (diff_search_t){.is_on = diff_search->is_on};
    }
    diff_search->measured = mini(diff_search->measured, tick);
}

bool track_plots(const track_t *track, sc_field field) {
    return sc_field_same(track->plotted.field, field);
}

void track_plot(track_t *track, sc_field field) {
    if (!track_plots(track, field)) {
        track->plotted.field = field;
        invalidate_values(&track->plotted, 0);
        invalidate_diff(&track->diff_search, 0);
    }
}

static sc_result init_track(track_t *track, level_instance_t *instance,
                            const input_log_t *input_log, setting_list_t pinned, bool forward_only,
                            sc_error *error) {
    sc_params params = input_log->start;
    sc_params_apply(&params, pinned.items, pinned.count);
    sc_result result = level_instance_for(instance, &params, &track->level_instance, error);
    if (result == SC_OK) {
        result = playhead_init(&track->head, track->level_instance, input_log, pinned, error);
    }
    if (result != SC_OK || forward_only) {
        return result;
    }
    track->history = history_create(track->level_instance->baked);
    return track->history
               ? playhead_init(&track->lookup, track->level_instance, input_log, pinned, error)
               : SC_NO_MEMORY(error);
}

sc_result track_create(level_instance_t *instance, const input_log_t *input_log,
                       setting_list_t pinned, bool forward_only, track_t **made, sc_error *error) {
    track_t *track = calloc(1, sizeof *track + pinned.count * sizeof(sc_setting));
    if (!track) {
        return SC_NO_MEMORY(error);
    }
    for (size_t i = 0; i < pinned.count; i++) {
        track->pinned[i] = pinned.items[i];
    }
    pinned.items = track->pinned;
    const sc_result result = init_track(track, instance, input_log, pinned, forward_only, error);
    if (result != SC_OK) {
        track_destroy(track);
        return result;
    }
    track->first_desync = NO_TICK;
    track->plotted.field = sc_field_at(&instance->level->scope, 0);
    invalidate_values(&track->plotted, 0);
    observe(track, &track->head);
    *made = track;
    return SC_OK;
}

void track_destroy(track_t *track) {
    if (track) {
        history_destroy(track->history);
        playhead_release(&track->lookup);
        playhead_release(&track->head);
        level_instance_release(track->level_instance);
        free(track);
    }
}

/* Leaves the playhead at the latest tick before this one that it can reach without simulating. */
static void skip_toward(track_t *track, playhead_t *head, int32_t tick) {
    const int32_t here = playhead_tick(head);
    const snapshot_t *saved = track->history ? history_before(track->history, tick) : NULL;
    if (saved && (here > tick || snapshot_tick(saved) > here)) {
        playhead_restore(head, saved);
    } else if (here > tick) {
        rewind_head(track, head);
    }
}

int32_t track_seek(track_t *track, playhead_t *head, int32_t tick, int32_t budget) {
    if (budget <= 0 || playhead_tick(head) == tick) {
        return 0;
    }
    if (playhead_tick(head) != tick - 1) {
        skip_toward(track, head, tick);
    }
    const int32_t steps = mini(budget, tick - playhead_tick(head));
    for (int32_t i = 0; i < steps; i++) {
        playhead_step(head);
        observe(track, head);
    }
    track->ticks_simulated += (uint64_t)steps;
    return steps;
}

const tick_view_t *track_peek(track_t *track, int32_t tick) {
    track_seek(track, &track->lookup, tick, INT32_MAX);
    return &track->lookup.tick_view;
}

void track_invalidate_from(track_t *track, int32_t tick) {
    if (track->first_desync >= tick) {
        track->first_desync = NO_TICK;
    }
    if (track->history) {
        history_invalidate_from(track->history, tick);
        invalidate_values(&track->plotted, tick);
        invalidate_diff(&track->diff_search, tick);
        if (playhead_tick(&track->lookup) >= tick) {
            rewind_head(track, &track->lookup);
        }
    }
    if (playhead_tick(&track->head) >= tick) {
        rewind_head(track, &track->head);
    }
}
