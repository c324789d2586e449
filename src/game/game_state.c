#include "game/game_state.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/hash.h"

sc_result sc_game_state_init(sc_game_state *frame, const sc_game_def *stage, sc_error *error) {
    *frame = (sc_game_state){.stage = stage,
                             .state = calloc(1, stage->state_size),
                             .reports = calloc(stage->report_count + 1, sizeof *frame->reports)};
    if (!frame->state || !frame->reports ||
        sc_log_init(&frame->log, stage->layout.guard_count, error) != SC_OK) {
        sc_game_state_release(frame);
        return SC_NO_MEMORY(error);
    }
    return SC_OK;
}

void sc_game_state_release(sc_game_state *frame) {
    free(frame->state);
    free(frame->reports);
    sc_log_release(&frame->log);
    *frame = (sc_game_state){0};
}

void sc_game_state_copy(sc_game_state *to, const sc_game_state *from) {
    memcpy(to->state, from->state, from->stage->state_size);
    memcpy(to->reports, from->reports, from->stage->report_count * sizeof *from->reports);
    sc_log_copy(&to->log, &from->log);
    to->params = from->params;
}

uint64_t sc_game_state_hash(const sc_game_state *frame) {
    return sc_hash(0, frame->state, frame->stage->state_size);
}

static uint32_t *solids_off(const sc_game_state *frame) {
    return (void *)((char *)frame->state + frame->stage->solids_off);
}

sc_query_world sc_game_state_query_world(const sc_game_state *frame) {
    return (sc_query_world){frame->stage->layout.world, solids_off(frame)};
}

void sc_game_state_switch_solid(sc_game_state *frame, uint32_t solid, bool on) {
    uint32_t *word = &solids_off(frame)[solid / 32];
    const uint32_t bit = 1U << (solid % 32);
    *word = on ? *word & ~bit : *word | bit;
}

const sc_node_report *sc_game_state_reports(const sc_game_state *frame, uint32_t guard) {
    return frame->reports + frame->stage->slots[guard].first_report;
}

static bool is_more_alert(const sc_guard *a, const sc_guard *b) {
    return a->mode != b->mode ? a->mode > b->mode : a->senses.distance < b->senses.distance;
}

int32_t sc_game_state_most_alert(const sc_game_state *frame) {
    const sc_guard_actor *guards = frame->state->guards;
    int32_t most = SC_NO_GUARD;
    for (int32_t i = 0; i < (int32_t)frame->stage->layout.guard_count; i++) {
        if (most == SC_NO_GUARD || is_more_alert(&guards[i].guard, &guards[most].guard)) {
            most = i;
        }
    }
    return most;
}
