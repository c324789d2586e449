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

typedef struct jolt_walker jolt_walker_t;

/* One at a time. There are three corners to a triangle. */
jolt_walker_t *jolt_create(const sc_vec3 *corners, size_t corner_count,
                           const jolt_tuning_t *tuning);
void jolt_destroy(jolt_walker_t *walker);

void jolt_place(jolt_walker_t *walker, sc_vec3 foot);

/* Gives whether it ends the tick on the ground. */
bool jolt_tick(jolt_walker_t *walker, sc_vec3 wish, bool jump, sc_vec3 *foot);

#ifdef __cplusplus
}
#endif

#endif
