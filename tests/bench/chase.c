#include "bench/chase.h"

#include "base/trig.h"
#include "bench/timing.h"
#include "game/operation.h"
#include "support/reachable_points.h"

enum {
    STAY_TICKS = 10 * SC_TICK_RATE
};

static const float GROUNDS = 40;      /* metres from the start */
static const float CIRCLING_RATE = 3; /* degrees a tick */

typedef struct chase {
    reachable_points_t grounds;
    sc_params params;
    sc_game *game;
    chase_size_t size;
} chase_t;

static void tally(const chase_t *h, chase_result_t *result) {
    const double fraction = 1.0 / h->size.guards / h->size.ticks;
    for (uint32_t i = 0; i < h->size.guards; i++) {
        const sc_guard *guard = &h->game->state.guards[i];
        result->alert_share += guard->mode >= SC_GUARD_SUSPECT ? fraction : 0;
        result->pace += (double)vec_xz_length(guard->mover.velocity) * fraction;
    }
    result->hits += sc_log_has(&h->game->state.log, SC_EVENT_HIT);
}

/* Writes each tick's time, `rounds` apart. */
static chase_result_t play(chase_t *h, double *times) {
    uint64_t seed = 2;
    chase_result_t result = {0};
    sc_game_restart(h->game, &h->params);
    for (int32_t tick = 0; tick < h->size.ticks; tick++) {
        if (tick % STAY_TICKS == 0) {
            const sc_point at = sc_world_point(h->game->query_world.world,
                                               reachable_points_pick(&h->grounds, &seed));
            sc_game_apply(h->game, &(sc_operation){0, SC_OP_PLACE, SC_HERO, .at = at}, NULL);
        }
        const sc_vec3 heading = sc_yaw_direction((float)tick * CIRCLING_RATE);
        const double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        sc_game_tick(h->game, &(sc_command){.move_x = heading.x, .move_z = heading.z}, 1);
        times[(size_t)tick * (size_t)h->size.rounds] =
            clock_seconds(CLOCK_THREAD_CPUTIME_ID) - start;
        tally(h, &result);
    }
    return result;
}

static chase_result_t play_rounds(chase_t *h) {
    const size_t rounds = (size_t)h->size.rounds;
    double *times = calloc((size_t)h->size.ticks * rounds, sizeof *times);
    if (times == NULL) {
        abort();
    }
    chase_result_t result = {0};
    for (size_t round = 0; round < rounds; round++) {
        result = play(h, times + round);
    }
    for (size_t tick = 0; tick < (size_t)h->size.ticks; tick++) {
        const double time = median(times + tick * rounds, rounds);
        result.mean_tick += time / h->size.ticks;
        result.worst_tick = fmax(result.worst_tick, time);
    }
    free(times);
    return result;
}

chase_result_t chase_in(const level_t *level, chase_size_t size) {
    chase_t h = {.grounds = reachable_points_find(level->desc.world, level->desc.start, GROUNDS),
                 .params = sc_params_default(),
                 .size = size};
    h.params.noise.radius = 100;
    h.params.noise.speed = 0;
    h.params.guard.sound_memory = 30;
    h.params.guard.sight_memory = 30;
    h.params.guard.damage = 0;

    uint64_t seed = 1;
    sc_guard_desc descs[SC_MAX_GUARDS];
    for (uint32_t i = 0; i < size.guards; i++) {
        descs[i] =
            (sc_guard_desc){.name = "guard", .post = reachable_points_pick(&h.grounds, &seed)};
    }
    sc_level_desc desc = level->desc;
    desc.guards = descs;
    desc.guard_count = size.guards;
    sc_baked_level *baked = NULL;
    if (sc_bake_level(&desc, &level->capacity, &h.params, &baked, NULL) != SC_OK ||
        sc_game_open(baked, SC_WHOLE_STATE, &h.game, NULL) != SC_OK) {
        abort();
    }
    const chase_result_t result = play_rounds(&h);
    sc_game_close(h.game);
    sc_baked_level_destroy(baked);
    free(h.grounds.places);
    return result;
}
