/* Jolt's CharacterVirtual, behind a C interface, for the mover's benchmark. */
#ifndef TESTS_BENCH_JOLT_H
#define TESTS_BENCH_JOLT_H

#include "sconce.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The mover's parameters, in their own units. */
typedef struct jolt_tuning {
    float radius, height, slope_limit, step_height, snap_reach;
    float ground_rate, air_rate, gravity, jump_speed;
} jolt_tuning_t;

/* A box that spins, or else goes there and back. */
typedef struct jolt_deck {
    sc_vec3 centre, half;
    sc_vec3 travel;
    int32_t trip_ticks; /* 0 if it spins */
    float spin;         /* degrees a second */
} jolt_deck_t;

static inline sc_vec3 deck_offset(const jolt_deck_t *deck, int32_t tick) {
    const int32_t trip = deck->trip_ticks;
    const int32_t phase = trip > 0 ? tick % (2 * trip) : 0;
    const float along =
        phase > 0 ? (float)(phase < trip ? phase : 2 * trip - phase) / (float)trip : 0;
    const sc_vec3 offset = {deck->travel.x * along, deck->travel.y * along, deck->travel.z * along};
    return offset;
}

typedef struct jolt_walker jolt_walker_t;

/* There are three corners to a triangle. */
jolt_walker_t *jolt_create(const sc_vec3 *corners, size_t corner_count,
                           const jolt_tuning_t *tuning);
void jolt_destroy(jolt_walker_t *walker);

/* They move in every tick from now on, by a physics step if `stepped`. They must outlive it. */
void jolt_add_decks(jolt_walker_t *walker, const jolt_deck_t *decks, size_t count, bool stepped);

void jolt_place(jolt_walker_t *walker, sc_vec3 foot);

/* Gives whether it ends the tick on the ground; where there are decks, on one of those. */
bool jolt_tick(jolt_walker_t *walker, sc_vec3 wish, bool jump, sc_vec3 *foot);

#ifdef __cplusplus
}
#endif

#endif
