/* Guards that share a walk graph, but are walked one at a time, each as if alone. */
#ifndef TESTS_SUPPORT_TROOP_H
#define TESTS_SUPPORT_TROOP_H

#include "level/level.h"

/* Zero but for `space.world`, it is empty. */
typedef struct troop {
    sc_params params;
    sc_guard_desc plans[SC_MAX_GUARDS];
    sc_vec3 ends[SC_MAX_GUARDS][2];
    uint32_t count;
    sc_guard_defs *garrison;
    sc_guard guard;
    sc_guard_context context;
    sc_query_world space;
    uint64_t memory[16];
    sc_node_report reports[16];
} troop;

/* Adds a guard that patrols between two places. */
void troop_enlist(troop *t, sc_vec3 from, sc_vec3 to);

/* Solves their patrols; and frees that, which leaves it empty. */
void troop_muster(troop *t);
void troop_dismiss(troop *t);

/* Puts one at its post, as `guard`. The test fails if its patrol cannot be walked. */
void troop_call_up(troop *t, uint32_t index);

/* Ticks until it is at the goal, and gives the distance: that really walked, and what is left.
 * The test fails if the guard leaves the ground, or pauses for more ticks than it may. */
double troop_walk_to(troop *t, sc_vec3 goal, float within, int32_t longest_pause);

/* Lets it hear a noise, and have all the time that it needs to get there. */
void troop_hear(troop *t, sc_vec3 place);

/* Opens one of the public levels, or skips the test. */
level_t *open_public_level(const char *name, const level_options_t *options);

#endif
