/* Starts B, and finds where it parts from A. */
#include "replay/compare.h"

#include <string.h>

#include "base/trig.h"
#include "replay/replay_internal.h"

#define DIFF_EPSILON                                                                               \
    1e-4 /* a difference must be larger by this much, so a plateau counts from its start */

sc_result replay_set_versus(replay_t *replay, setting_list_t settings, sc_error *error) {
    track_t *other = NULL;
    if (settings.count > 0) {
        const sc_result result =
            track_create(replay->tracks[REPLAY_A]->level_instance, &replay->input_log, settings,
                         replay->forward_only, &other, error);
        if (result != SC_OK) {
            return result;
        }
    }
    track_destroy(replay->tracks[REPLAY_B]);
    replay->tracks[REPLAY_B] = other;
    return SC_OK;
}

setting_list_t replay_versus(const replay_t *replay) {
    return replay->tracks[REPLAY_B] ? replay->tracks[REPLAY_B]->head.pinned : (setting_list_t){0};
}

int32_t replay_first_difference(const replay_t *replay) {
    const timeline_t a = replay_timeline(replay, REPLAY_A);
    const timeline_t b = replay_timeline(replay, REPLAY_B);
    for (int32_t tick = 0; tick < mini(a.count, b.count); tick++) {
        if (a.ticks[tick].digest != b.ticks[tick].digest) {
            return tick;
        }
    }
    return NO_TICK;
}

void replay_track_diff(replay_t *replay, sc_field field) {
    if (replay->tracks[REPLAY_B]) {
        track_plot(replay->tracks[REPLAY_A], field);
        track_plot(replay->tracks[REPLAY_B], field);
        replay->tracks[REPLAY_B]->diff_search.is_on = true;
    }
}

/* Angles differ by the shorter way round, and one name is as far from another as any. */
static double field_difference(const sc_field_info *field, double a, double b) {
    if (field->kind >= SC_FIELD_NAME && field->kind != SC_FIELD_SET) {
        return a != b;
    }
    return fabs(strcmp(field->unit, "deg") == 0 ? (double)sc_wrap_degrees((float)(a - b)) : a - b);
}

int32_t replay_measure_diff(replay_t *replay, int32_t budget) {
    track_t *other = replay->tracks[REPLAY_B];
    if (!other || !other->diff_search.is_on) {
        return budget;
    }
    const sc_field field = other->plotted.field;
    const int32_t known =
        mini(replay_timeline(replay, REPLAY_A).count, replay_timeline(replay, REPLAY_B).count);
    for (diff_search_t *diff_search = &other->diff_search;
         budget > 0 && diff_search->measured < known; diff_search->measured++) {
        double a = 0;
        double b = 0;
        replay_values(replay, REPLAY_A, field, diff_search->measured, 1, &a);
        replay_values(replay, REPLAY_B, field, diff_search->measured, 1, &b);
        const double size = field_difference(sc_field_describe(field), a, b);
        if (size > diff_search->max + DIFF_EPSILON) {
            diff_search->max = size;
            diff_search->tick = diff_search->measured;
        }
        budget--;
    }
    return budget;
}

max_diff_t replay_max_diff(const replay_t *replay, sc_field field) {
    const track_t *other = replay->tracks[REPLAY_B];
    if (!other || !track_plots(other, field)) {
        return (max_diff_t){.tick = NO_TICK, .is_final = !other};
    }
    const diff_search_t *diff_search = &other->diff_search;
    return (max_diff_t){diff_search->max > 0 ? diff_search->tick : NO_TICK, diff_search->max,
                        diff_search->measured > replay_end(replay)};
}

uint32_t differing_fields(const tick_view_t *a, const tick_view_t *b, sc_field *fields,
                          uint32_t max) {
    uint32_t found = 0;
    for (uint32_t i = 0, count = sc_field_count(&a->level->scope); i < count; i++) {
        const sc_field field = sc_field_at(&a->level->scope, i);
        if (sc_field_describe(field)->kind != SC_FIELD_HASH &&
            sc_field_value(field, a->game) != sc_field_value(field, b->game)) {
            if (found < max) {
                fields[found] = field;
            }
            found++;
        }
    }
    return found;
}
