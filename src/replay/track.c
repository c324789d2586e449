/* Moves playheads through a history, and adds to it whatever they see. */
#include "replay/track.h"

#include <stdlib.h>

#include "base/error.h"

static int by_tick(const void *tick, const void *hash) {
    return *(const int32_t *)tick - ((const level_hash_t *)hash)->tick;
}

static void check_hash(track_t *side, const tick_view_t *now) {
    const level_scenario_t *script = &now->level->script;
    const int32_t tick = tick_view_tick(now);
    if (script->hash_count == 0 || side->departure != NO_TICK) {
        return;
    }
    const level_hash_t *recorded =
        bsearch(&tick, script->hashes, script->hash_count, sizeof *recorded, by_tick);
    if (!recorded) {
        return;
    }
    while (recorded > script->hashes && recorded[-1].tick == tick) { /* a tick may have several */
        recorded--;
    }
    const uint64_t hash = sc_game_state_hash(&now->frame);
    for (; recorded < script->hashes + script->hash_count && recorded->tick == tick; recorded++) {
        side->departure = recorded->hash == hash ? side->departure : tick;
    }
}

static void observe(track_t *side, const playhead_t *head) {
    check_hash(side, &head->now);
    if (side->past) {
        const int32_t tick = playhead_tick(head);
        field_series_t *plotted = &side->plotted;
        plotted->ticks[tick % SERIES_TICKS] = tick;
        plotted->values[tick % SERIES_TICKS] = sc_field_value(plotted->field, &head->now.frame);
        history_note(side->past, head, head == &side->head);
    }
}

static void rewind_head(track_t *side, playhead_t *head) {
    playhead_rewind(head);
    observe(side, head);
}

static void invalidate_values(field_series_t *plotted, int32_t tick) {
    for (size_t slot = 0; slot < SERIES_TICKS; slot++) {
        if (plotted->ticks[slot] >= tick) {
            plotted->ticks[slot] = NO_TICK;
        }
    }
}

static void invalidate_diff(diff_search_t *apart, int32_t tick) {
    if (apart->tick >= tick) {
        *apart = (diff_search_t){.is_on = apart->is_on};
    }
    apart->measured = mini(apart->measured, tick);
}

bool track_plots(const track_t *side, sc_field field) {
    return side->plotted.field.row == field.row && side->plotted.field.guard == field.guard;
}

void track_plot(track_t *side, sc_field field) {
    if (!track_plots(side, field)) {
        side->plotted.field = field;
        invalidate_values(&side->plotted, 0);
        invalidate_diff(&side->apart, 0);
    }
}

static sc_result init_track(track_t *side, level_instance_t *like, const input_log_t *reel,
                            setting_list_t pinned, bool forward_only, sc_error *error) {
    sc_params params = reel->start;
    sc_params_apply(&params, pinned.items, pinned.count);
    sc_result result = level_instance_for(like, &params, &side->venue, error);
    if (result == SC_OK) {
        result = playhead_init(&side->head, side->venue, reel, pinned, error);
    }
    if (result != SC_OK || forward_only) {
        return result;
    }
    side->past = history_create(side->venue->stage);
    return side->past ? playhead_init(&side->scout, side->venue, reel, pinned, error)
                      : SC_NO_MEMORY(error);
}

sc_result track_create(level_instance_t *like, const input_log_t *reel, setting_list_t pinned,
                       bool forward_only, track_t **made, sc_error *error) {
    track_t *side = calloc(1, sizeof *side + pinned.count * sizeof(sc_setting));
    if (!side) {
        return SC_NO_MEMORY(error);
    }
    for (size_t i = 0; i < pinned.count; i++) {
        side->pinned[i] = pinned.items[i];
    }
    pinned.items = side->pinned;
    const sc_result result = init_track(side, like, reel, pinned, forward_only, error);
    if (result != SC_OK) {
        track_destroy(side);
        return result;
    }
    side->departure = NO_TICK;
    side->plotted.field = sc_field_at(0);
    invalidate_values(&side->plotted, 0);
    observe(side, &side->head);
    *made = side;
    return SC_OK;
}

void track_destroy(track_t *side) {
    if (side) {
        history_destroy(side->past);
        playhead_release(&side->scout);
        playhead_release(&side->head);
        level_instance_release(side->venue);
        free(side);
    }
}

/* Leaves the playhead at the latest tick before this one that it can reach without simulating. */
static void skip_toward(track_t *side, playhead_t *head, int32_t tick) {
    const int32_t here = playhead_tick(head);
    const snapshot_t *saved = side->past ? history_before(side->past, tick) : NULL;
    if (saved && (here > tick || snapshot_tick(saved) > here)) {
        playhead_restore(head, saved);
    } else if (here > tick) {
        rewind_head(side, head);
    }
}

int32_t track_seek(track_t *side, playhead_t *head, int32_t tick, int32_t budget) {
    if (budget <= 0 || playhead_tick(head) == tick) {
        return 0;
    }
    if (playhead_tick(head) != tick - 1) {
        skip_toward(side, head, tick);
    }
    const int32_t steps = mini(budget, tick - playhead_tick(head));
    for (int32_t i = 0; i < steps; i++) {
        playhead_step(head);
        observe(side, head);
    }
    side->ticks_simulated += (uint64_t)steps;
    return steps;
}

const tick_view_t *track_peek(track_t *side, int32_t tick) {
    track_seek(side, &side->scout, tick, INT32_MAX);
    return &side->scout.now;
}

void track_invalidate_from(track_t *side, int32_t tick) {
    if (side->departure >= tick) {
        side->departure = NO_TICK;
    }
    if (side->past) {
        history_invalidate_from(side->past, tick);
        invalidate_values(&side->plotted, tick);
        invalidate_diff(&side->apart, tick);
        if (playhead_tick(&side->scout) >= tick) {
            rewind_head(side, &side->scout);
        }
    }
    if (playhead_tick(&side->head) >= tick) {
        rewind_head(side, &side->head);
    }
}
