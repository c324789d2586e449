#include "analysis/heat.h"

#include <stdlib.h>

#include "game/guard/sight.h"
#include "game/shadow.h"

enum {
    SAMPLES = 600,
    SAMPLE_TICKS = 17 /* a prime, so as not to keep step with a patrol */
};

static uint32_t first_cell_from(const audit_cell_t *cells, uint32_t count, float x) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (cells[middle].foot.x < x) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static void mark_seen(const sc_game *game, uint32_t guard, const audit_cell_t *cells,
                      uint32_t count, bool *is_seen) {
    const sc_mover *mover = &game->state.guards[guard].mover;
    const sc_params own = sc_game_state_guard_params(&game->state, guard);
    const sc_viewer viewer = sc_viewer_of(mover, &own.guard, &game->query_world);
    const float in_light = sc_sight_range(&own.guard, false, false);
    const float in_shadow = sc_sight_range(&own.guard, false, true);
    const float range = maxf(in_light, in_shadow);
    for (uint32_t i = first_cell_from(cells, count, mover->foot.x - range);
         i < count && cells[i].foot.x < mover->foot.x + range; i++) {
        const sc_character_capsule body = {cells[i].foot, own.mover.radius, own.mover.height};
        const float distance = vec_distance(body.foot, mover->foot);
        if (!is_seen[i] && distance < range &&
            sc_sight_sees(sc_test_sight(&viewer, &body, range).code)) {
            is_seen[i] = distance < minf(in_light, in_shadow) ||
                         distance < (sc_is_torchlit(&game->state, &body) ? in_light : in_shadow);
        }
    }
}

bool measure_heat(sc_game *game, audit_cell_t *cells, uint32_t count) {
    if (game->state.header->guard_count == 0) {
        return true;
    }
    bool *is_seen = calloc((size_t)count + 1, sizeof *is_seen);
    if (!is_seen) {
        return false;
    }
    sc_slot_empty(&game->state.heroes[0].slot);
    for (int32_t sample = 0; sample < SAMPLES; sample++) {
        for (int32_t tick = 0; tick < SAMPLE_TICKS; tick++) {
            sc_game_tick(game, NULL, 0);
        }
        for (uint32_t guard = 0; guard < game->state.header->guard_count; guard++) {
            if (game->state.guards[guard].slot.present) {
                mark_seen(game, guard, cells, count, is_seen);
            }
        }
        for (uint32_t i = 0; i < count; i++) {
            cells[i].heat += (float)is_seen[i];
            is_seen[i] = false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        cells[i].heat /= SAMPLES;
    }
    free(is_seen);
    return true;
}
