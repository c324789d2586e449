/* Recast and Detour, behind a C interface, for the nav graph's benchmark. */
#ifndef TESTS_BENCH_RECAST_H
#define TESTS_BENCH_RECAST_H

#include "sconce.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct recast_agent {
    float radius, height, step_height, slope_limit;
} recast_agent_t;

typedef struct recast_mesh recast_mesh_t;

/* There are three corners to a triangle. NULL if a step fails. */
recast_mesh_t *recast_build(const sc_vec3 *corners, size_t corner_count, recast_agent_t agent);
void recast_destroy(recast_mesh_t *mesh);

int32_t recast_polygon_count(const recast_mesh_t *mesh);

/* The length of the straightened path between two places; negative if there is none. */
float recast_find_path(recast_mesh_t *mesh, sc_vec3 from, sc_vec3 to);

#ifdef __cplusplus
}
#endif

#endif
