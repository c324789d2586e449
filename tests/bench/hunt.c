#include "bench/hunt.h"

#include "base/trig.h"
#include "bench/timing.h"
#include "game/tick.h"
#include "support/haunts.h"

enum {
    STAY_TICKS = 10 * SC_TICK_RATE
};

static const float GROUNDS = 40;      /* metres from the start */
static const float CIRCLING_RATE = 3; /* degrees a tick */

typedef struct hunt {
    haunts grounds;
    sc_params params;
    sc_scratch *sim;
    sc_game_state frame;
    hunt_size size;
} hunt;

static void tally(const hunt *h, hunt_result *result) {
    const double share = 1.0 / h->size.guards / h->size.ticks;
    for (uint32_t i = 0; i < h->size.guards; i++) {
        const sc_guard *guard = &h->frame.state->guards[i].guard;
        result->alert_share += guard->mode >= SC_GUARD_SUSPECT ? share : 0;
        result->pace += (double)vec_xz_length(guard->mover.velocity) * share;
    }
    result->hits += sc_log_has(&h->frame.log, SC_EVENT_HIT);
}

/* Writes each tick's time, `rounds` apart. */
static hunt_result play(hunt *h, double *times) {
    uint64_t seed = 2;
    hunt_result result = {0};
    sc_tick_start(h->sim, &h->frame, &h->params);
    for (int32_t tick = 0; tick < h->size.ticks; tick++) {
        if (tick % STAY_TICKS == 0) {
            sc_place_hero(h->sim, &h->frame, haunts_pick(&h->grounds, &seed));
        }
        const sc_vec3 heading = sc_yaw_direction((float)tick * CIRCLING_RATE);
        const double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        sc_tick(h->sim, &h->frame, &(sc_command){.move_x = heading.x, .move_z = heading.z});
        times[(size_t)tick * (size_t)h->size.rounds] =
            clock_seconds(CLOCK_THREAD_CPUTIME_ID) - start;
        tally(h, &result);
    }
    return result;
}

static hunt_result play_rounds(hunt *h) {
    const size_t rounds = (size_t)h->size.rounds;
    double *times = calloc((size_t)h->size.ticks * rounds, sizeof *times);
    if (times == NULL) {
        abort();
    }
    hunt_result result = {0};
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

hunt_result hunt_in(const level_t *place, hunt_size size) {
    hunt h = {.grounds = haunts_find(place->world, place->spawns.start, GROUNDS),
              .params = sc_params_default(),
              .size = size};
    h.params.noise.radius = 100;
    h.params.noise.speed = 0;
    h.params.guard.sound_memory = 30;
    h.params.guard.sight_memory = 30;
    h.params.guard.damage = 0;

    uint64_t seed = 1;
    sc_guard_desc plans[SC_MAX_GUARDS];
    for (uint32_t i = 0; i < size.guards; i++) {
        plans[i] = (sc_guard_desc){.name = "guard", .post = haunts_pick(&h.grounds, &seed)};
    }
    sc_spawns layout = place->spawns;
    layout.guards = plans;
    layout.guard_count = size.guards;
    sc_game_def *stage = NULL;
    if (sc_game_def_create(&layout, &h.params, &stage, NULL) != SC_OK ||
        sc_scratch_create(stage, &h.sim, NULL) != SC_OK ||
        sc_game_state_init(&h.frame, stage, NULL) != SC_OK) {
        abort();
    }
    const hunt_result result = play_rounds(&h);
    sc_game_state_release(&h.frame);
    sc_scratch_destroy(h.sim);
    sc_game_def_destroy(stage);
    free(h.grounds.places);
    return result;
}
