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

    char *stretch; /* a tick's snapshot is in slot tick % stretch_slots */
    int32_t stretch_ticks[WINDOW_TICKS];
    int32_t stretch_slots;

    tick_summary_t *summaries;
    int32_t summary_count, summary_capacity;
};

/* How many snapshots fit, within bounds that keep thinning and stepping back possible. */
static int32_t fitting(size_t bytes, size_t snapshot_size, int32_t most) {
    return clampi((int32_t)(bytes / snapshot_size), 8, most);
}

history_t *history_create(const sc_game_def *stage) {
    history_t *past = calloc(1, sizeof *past);
    if (!past) {
        return NULL;
    }
    past->snapshot_size = snapshot_size(stage);
    past->keyframe_limit = (size_t)fitting(KEYFRAME_BYTES, past->snapshot_size, MAX_KEYFRAMES);
    past->stretch_slots = fitting(WINDOW_BYTES, past->snapshot_size, WINDOW_TICKS);
    past->stretch = calloc((size_t)past->stretch_slots, past->snapshot_size);
    if (!past->stretch) {
        free(past);
        return NULL;
    }
    history_invalidate_from(past, 0);
    return past;
}

void history_destroy(history_t *past) {
    if (past) {
        history_invalidate_from(past, 0);
        free(past->stretch);
        free(past->summaries);
        free(past);
    }
}

static snapshot_t *window_slot(const history_t *past, int32_t slot) {
    return (snapshot_t *)(past->stretch + (size_t)slot * past->snapshot_size);
}

/* Drops the keyframe that leaves the smallest gap for its age, so gaps widen into the past. */
static void thin_keyframes(history_t *past, int32_t now) {
    snapshot_t **keyframes = past->keyframes;
    size_t victim = 1;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < past->keyframe_count; i++) {
        const double gap = snapshot_tick(keyframes[i + 1]) - snapshot_tick(keyframes[i - 1]);
        const double loss = gap * gap / (now - snapshot_tick(keyframes[i]));
        if (loss < least) {
            least = loss;
            victim = i;
        }
    }
    free(keyframes[victim]);
    past->keyframe_count--;
    for (size_t i = victim; i < past->keyframe_count; i++) {
        keyframes[i] = keyframes[i + 1];
    }
}

static void add_keyframe(history_t *past, const playhead_t *head) {
    if (past->keyframe_count == past->keyframe_limit) {
        thin_keyframes(past, playhead_tick(head));
    }
    snapshot_t *saved = malloc(past->snapshot_size);
    if (saved) {
        playhead_save(head, saved);
        past->keyframes[past->keyframe_count++] = saved;
    }
}

static bool add_summary(history_t *past, const tick_view_t *now) {
    if (past->summary_count == past->summary_capacity) {
        const int32_t capacity = past->summary_capacity + past->summary_capacity / 4 + 1024;
        tick_summary_t *grown = reallocarray(past->summaries, (size_t)capacity, sizeof *grown);
        if (!grown) {
            return false;
        }
        past->summaries = grown;
        past->summary_capacity = capacity;
    }
    tick_summary_t *next = &past->summaries[past->summary_count++];
    *next = summarise(now, past->summary_count > 1 ? next - 1 : NULL);
    return true;
}

void history_note(history_t *past, const playhead_t *head, bool in_view) {
    const int32_t tick = playhead_tick(head);
    if (tick == past->summary_count && add_summary(past, &head->now) &&
        tick % KEYFRAME_TICKS == 0) {
        add_keyframe(past, head);
    }
    const int32_t slot = tick % past->stretch_slots;
    if (in_view && past->stretch_ticks[slot] != tick) {
        past->stretch_ticks[slot] = tick;
        playhead_save(head, window_slot(past, slot));
    }
}

void history_invalidate_from(history_t *past, int32_t tick) {
    past->summary_count = mini(past->summary_count, tick);
    while (past->keyframe_count > 0 &&
           snapshot_tick(past->keyframes[past->keyframe_count - 1]) >= tick) {
        free(past->keyframes[--past->keyframe_count]);
    }
    for (int32_t slot = 0; slot < past->stretch_slots; slot++) {
        if (past->stretch_ticks[slot] >= tick) {
            past->stretch_ticks[slot] = NO_TICK;
        }
    }
}

const snapshot_t *history_before(const history_t *past, int32_t tick) {
    const snapshot_t *best = NULL;
    for (size_t i = past->keyframe_count; i > 0 && !best; i--) {
        best = snapshot_tick(past->keyframes[i - 1]) < tick ? past->keyframes[i - 1] : NULL;
    }
    for (int32_t slot = 0; slot < past->stretch_slots; slot++) {
        const int32_t held = past->stretch_ticks[slot];
        if (held < tick && held > (best ? snapshot_tick(best) : NO_TICK)) {
            best = window_slot(past, slot);
        }
    }
    return best;
}

timeline_t history_timeline(const history_t *past) {
    return (timeline_t){past->summaries, past->summary_count};
}

size_t history_size(const history_t *past) {
    return sizeof *past +
           (past->keyframe_count + (size_t)past->stretch_slots) * past->snapshot_size +
           (size_t)past->summary_capacity * sizeof(tick_summary_t);
}
