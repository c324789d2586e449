/* Keyframes through the whole run, a snapshot for each tick in view, and a summary of every tick.
 */
#include "replay/history.h"

#include <stdlib.h>

enum {
    KEYFRAME_TICKS = 240,
    KEYFRAME_BYTES = 24 << 20, /* past which old ones are thinned */
    MAX_KEYFRAMES = 4096,
    WINDOW_TICKS = 256,
    WINDOW_BYTES = 8 << 20
};

struct history {
    size_t snapshot_size;

    snapshot_t *keyframes[MAX_KEYFRAMES]; /* in order of tick */
    size_t keyframe_count, keyframe_limit;

    char *window; /* a tick's snapshot is in slot tick % window_slots */
    int32_t window_ticks[WINDOW_TICKS];
    int32_t window_slots;

    sc_array summaries; /* of tick_summary_t */
};

/* How many snapshots fit, within bounds that keep thinning and stepping back possible. */
static int32_t fitting(size_t bytes, size_t snapshot_size, int32_t max) {
    return clampi((int32_t)(bytes / snapshot_size), 8, max);
}

history_t *history_create(const sc_baked_level *baked) {
    history_t *history = calloc(1, sizeof *history);
    if (!history) {
        return NULL;
    }
    history->snapshot_size = snapshot_size(baked);
    history->keyframe_limit =
        (size_t)fitting(KEYFRAME_BYTES, history->snapshot_size, MAX_KEYFRAMES);
    history->window_slots = fitting(WINDOW_BYTES, history->snapshot_size, WINDOW_TICKS);
    history->window = calloc((size_t)history->window_slots, history->snapshot_size);
    if (!history->window) {
        free(history);
        return NULL;
    }
    history_invalidate_from(history, 0);
    return history;
}

void history_destroy(history_t *history) {
    if (history) {
        history_invalidate_from(history, 0);
        free(history->window);
        sc_array_release(&history->summaries);
        free(history);
    }
}

static snapshot_t *window_slot(const history_t *history, int32_t slot) {
    return (snapshot_t *)(history->window + (size_t)slot * history->snapshot_size);
}

/* Drops the keyframe that leaves the smallest gap for its age, so gaps widen into the past. */
static void thin_keyframes(history_t *history, int32_t now) {
    snapshot_t **keyframes = history->keyframes;
    size_t victim = 1;
    double min = INFINITY;
    for (size_t i = 1; i + 1 < history->keyframe_count; i++) {
        const double gap = snapshot_tick(keyframes[i + 1]) - snapshot_tick(keyframes[i - 1]);
        const double loss = gap * gap / (now - snapshot_tick(keyframes[i]));
        if (loss < min) {
            min = loss;
            victim = i;
        }
    }
    free(keyframes[victim]);
    history->keyframe_count--;
    for (size_t i = victim; i < history->keyframe_count; i++) {
        keyframes[i] = keyframes[i + 1];
    }
}

static void add_keyframe(history_t *history, const playhead_t *head) {
    if (history->keyframe_count == history->keyframe_limit) {
        thin_keyframes(history, playhead_tick(head));
    }
    snapshot_t *saved = malloc(history->snapshot_size);
    if (saved) {
        playhead_save(head, saved);
        history->keyframes[history->keyframe_count++] = saved;
    }
}

static bool add_summary(history_t *history, const tick_view_t *tick_view) {
    const tick_summary_t *summaries = history->summaries.items;
    const uint32_t count = history->summaries.count;
    const tick_summary_t next = summarise(tick_view, count > 0 ? &summaries[count - 1] : NULL);
    return sc_array_append(&history->summaries, &next, 1, sizeof next);
}

void history_note(history_t *history, const playhead_t *head, bool in_view) {
    const int32_t tick = playhead_tick(head);
    if (tick == (int32_t)history->summaries.count && add_summary(history, &head->tick_view) &&
        tick % KEYFRAME_TICKS == 0) {
        add_keyframe(history, head);
    }
    const int32_t slot = tick % history->window_slots;
    if (in_view && history->window_ticks[slot] != tick) {
        history->window_ticks[slot] = tick;
        playhead_save(head, window_slot(history, slot));
    }
}

void history_invalidate_from(history_t *history, int32_t tick) {
    history->summaries.count = (uint32_t)mini((int32_t)history->summaries.count, tick);
    while (history->keyframe_count > 0 &&
           snapshot_tick(history->keyframes[history->keyframe_count - 1]) >= tick) {
        free(history->keyframes[--history->keyframe_count]);
    }
    for (int32_t slot = 0; slot < history->window_slots; slot++) {
        if (history->window_ticks[slot] >= tick) {
            history->window_ticks[slot] = NO_TICK;
        }
    }
}

const snapshot_t *history_before(const history_t *history, int32_t tick) {
    const snapshot_t *best = NULL;
    for (size_t i = history->keyframe_count; i > 0 && !best; i--) {
        best = snapshot_tick(history->keyframes[i - 1]) < tick ? history->keyframes[i - 1] : NULL;
    }
    for (int32_t slot = 0; slot < history->window_slots; slot++) {
        const int32_t held = history->window_ticks[slot];
        if (held < tick && held > (best ? snapshot_tick(best) : NO_TICK)) {
            best = window_slot(history, slot);
        }
    }
    return best;
}

timeline_t history_timeline(const history_t *history) {
    return (timeline_t){history->summaries.items, (int32_t)history->summaries.count};
}

size_t history_size(const history_t *history) {
    return sizeof *history +
           (history->keyframe_count + (size_t)history->window_slots) * history->snapshot_size +
           (size_t)history->summaries.capacity * sizeof(tick_summary_t);
}
