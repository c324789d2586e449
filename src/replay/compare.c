/* Starts B, and finds where it parts from A. */
#include "replay/compare.h"

#include <string.h>

#include "base/trig.h"
#include "replay/replay_internal.h"

#define GAP_NOISE 1e-4 /* a gap must be wider by this much, so a plateau counts from its start */

sc_result run_set_versus(run *play, setting_list settings, sc_error *error) {
    lane *other = NULL;
    if (settings.count > 0) {
        const sc_result result = lane_create(play->lanes[RUN_A]->venue, &play->tape, settings,
                                             play->forward_only, &other, error);
        if (result != SC_OK) {
            return result;
        }
    }
    lane_destroy(play->lanes[RUN_B]);
    play->lanes[RUN_B] = other;
    return SC_OK;
}

setting_list run_versus(const run *play) {
    return play->lanes[RUN_B] ? play->lanes[RUN_B]->head.pinned : (setting_list){0};
}

int32_t run_first_difference(const run *play) {
    const timeline a = run_timeline(play, RUN_A);
    const timeline b = run_timeline(play, RUN_B);
    for (int32_t tick = 0; tick < mini(a.count, b.count); tick++) {
        if (a.ticks[tick].digest != b.ticks[tick].digest) {
            return tick;
        }
    }
    return NO_TICK;
}

void run_gauge(run *play, sc_field field) {
    if (play->lanes[RUN_B]) {
        lane_plot(play->lanes[RUN_A], field);
        lane_plot(play->lanes[RUN_B], field);
        play->lanes[RUN_B]->apart.is_on = true;
    }
}

/* Angles differ by the shorter way round, and one name is as far from another as any. */
static double gap_between(const sc_field_info *field, double a, double b) {
    if (field->kind == SC_FIELD_NAME || field->kind == SC_FIELD_HASH) {
        return a != b;
    }
    return fabs(strcmp(field->unit, "deg") == 0 ? (double)sc_wrap_degrees((float)(a - b)) : a - b);
}

int32_t run_measure_gap(run *play, int32_t budget) {
    lane *other = play->lanes[RUN_B];
    if (!other || !other->apart.is_on) {
        return budget;
    }
    const sc_field field = other->plotted.field;
    const int32_t known = mini(run_timeline(play, RUN_A).count, run_timeline(play, RUN_B).count);
    for (gauge *apart = &other->apart; budget > 0 && apart->measured < known; apart->measured++) {
        double a = 0;
        double b = 0;
        run_values(play, RUN_A, field, apart->measured, 1, &a);
        run_values(play, RUN_B, field, apart->measured, 1, &b);
        const double size = gap_between(sc_field_describe(field), a, b);
        if (size > apart->widest + GAP_NOISE) {
            apart->widest = size;
            apart->tick = apart->measured;
        }
        budget--;
    }
    return budget;
}

gap run_widest_gap(const run *play, sc_field field) {
    const lane *other = play->lanes[RUN_B];
    if (!other || !lane_plots(other, field)) {
        return (gap){.tick = NO_TICK, .is_final = !other};
    }
    const gauge *apart = &other->apart;
    return (gap){apart->widest > 0 ? apart->tick : NO_TICK, apart->widest,
                 apart->measured > run_end(play)};
}

uint32_t differing_fields(const moment *a, const moment *b, sc_field *fields, uint32_t most) {
    uint32_t found = 0;
    for (uint32_t i = 0, count = sc_field_count(&a->level->cast); i < count; i++) {
        const sc_field field = sc_field_at(i);
        if (sc_field_describe(field)->kind != SC_FIELD_HASH &&
            sc_field_value(field, &a->frame) != sc_field_value(field, &b->frame)) {
            if (found < most) {
                fields[found] = field;
            }
            found++;
        }
    }
    return found;
}
