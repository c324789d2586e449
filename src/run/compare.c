/* Starts B, and finds where it parts from A. */
#include "run/compare.h"

#include "run/inside.h"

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
