/* Guards that share a nav graph, but are walked one at a time, each as if alone. */
#ifndef TESTS_SUPPORT_PATH_FIXTURE_H
#define TESTS_SUPPORT_PATH_FIXTURE_H

#include "level/level.h"

/* Zero but for `query_world.world`, it is empty. */
typedef struct path_fixture {
    sc_params params;
    sc_guard_desc descs[SC_MAX_GUARDS];
    sc_vec3 ends[SC_MAX_GUARDS][2];
    uint32_t count;
    sc_level_desc level;
    sc_guard_defs *guard_defs;
    sc_guard guard;
    sc_guard_context context;
    sc_log log; /* with no room */
    sc_query_world query_world;
    uint64_t memory[16];
    sc_node_report reports[16];
} path_fixture_t;

/* Adds a guard that patrols between two places. */
void path_fixture_add(path_fixture_t *fixture, sc_vec3 from, sc_vec3 to);

/* Solves their patrols; and frees that, which leaves it empty. */
void path_fixture_bake(path_fixture_t *fixture);
void path_fixture_release(path_fixture_t *fixture);

/* Puts one at its post, as `guard`. The test fails if its patrol cannot be walked. */
void path_fixture_spawn(path_fixture_t *fixture, uint32_t index);

/* Ticks until it is at the goal, and gives the distance: that really walked, and what is left.
 * The test fails if the guard leaves the ground, or pauses for more ticks than it may. */
double path_fixture_walk_to(path_fixture_t *fixture, sc_vec3 goal, float within,
                            int32_t longest_pause);

/* Lets it hear a noise, and have all the time that it needs to get there. */
void path_fixture_hear(path_fixture_t *fixture, sc_vec3 place);

/* Opens one of the public levels, or skips the test. */
level_t *open_public_level(const char *name, const level_options_t *options);

#endif
