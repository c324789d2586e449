#include "game/game_state.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/hash.h"

sc_result sc_game_state_init(sc_game_state *game, const sc_game_def *game_def, sc_error *error) {
    *game = (sc_game_state){.def = game_def,
                            .state = calloc(1, game_def->state_size),
                            .reports = calloc(game_def->report_count + 1, sizeof *game->reports)};
    if (!game->state || !game->reports ||
        sc_log_init(&game->log, game_def->spawns.guard_count, error) != SC_OK) {
        sc_game_state_release(game);
        return SC_NO_MEMORY(error);
    }
    return SC_OK;
}

void sc_game_state_release(sc_game_state *game) {
    free(game->state);
    free(game->reports);
    sc_log_release(&game->log);
    *game = (sc_game_state){0};
}

void sc_game_state_copy(sc_game_state *to, const sc_game_state *from) {
    memcpy(to->state, from->state, from->def->state_size);
    memcpy(to->reports, from->reports, from->def->report_count * sizeof *from->reports);
    sc_log_copy(&to->log, &from->log);
    to->params = from->params;
}

uint64_t sc_game_state_hash(const sc_game_state *game) {
    return sc_hash(0, game->state, game->def->state_size);
}

static uint32_t *solids_off(const sc_game_state *game) {
    return (void *)((char *)game->state + game->def->solids_off);
}

sc_query_world sc_game_state_query_world(const sc_game_state *game) {
    return (sc_query_world){game->def->spawns.world, solids_off(game)};
}

void sc_game_state_switch_solid(sc_game_state *game, uint32_t solid, bool on) {
    uint32_t *word = &solids_off(game)[solid / 32];
    const uint32_t bit = 1U << (solid % 32);
    *word = on ? *word & ~bit : *word | bit;
}

const sc_node_report *sc_game_state_reports(const sc_game_state *game, uint32_t guard) {
    return game->reports + game->def->slots[guard].first_report;
}

static bool is_more_alert(const sc_guard *a, const sc_guard *b) {
    return a->mode != b->mode ? a->mode > b->mode : a->perception.distance < b->perception.distance;
}

int32_t sc_game_state_most_alert(const sc_game_state *game) {
    const sc_guard_actor *guards = game->state->guards;
    int32_t max = SC_NO_GUARD;
    for (int32_t i = 0; i < (int32_t)game->def->spawns.guard_count; i++) {
        if (max == SC_NO_GUARD || is_more_alert(&guards[i].guard, &guards[max].guard)) {
            max = i;
        }
    }
    return max;
}
