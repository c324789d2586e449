/* All that never changes while a level is played. Any number of runs can share one. */
#ifndef SC_GAME_GAME_DEF_H
#define SC_GAME_GAME_DEF_H

#include "game/guard/guard.h"

typedef struct sc_teleport {
    sc_vec3 from, to;
} sc_teleport;

/* Who and what stands where, relative to the world's origin. */
typedef struct sc_spawns {
    const sc_world *world;
    sc_vec3 start;
    float start_yaw;
    float pit;
    const sc_guard_desc *guards;
    uint32_t guard_count;
    const sc_vec3 *lanterns;
    uint32_t lantern_count;
    const sc_teleport *teleports;
    uint32_t teleport_count;
} sc_spawns;

/* Where one guard's share of a run's memory starts. */
typedef struct sc_guard_slot {
    size_t memory;         /* bytes into the state */
    uint32_t first_report; /* among all the guards' node reports */
} sc_guard_slot;

typedef struct sc_game_def {
    sc_spawns spawns;
    sc_guard_defs *guard_defs;
    const char **names; /* of the guards */
    sc_actor_names actor_names;
    sc_guard_slot *slots;
    size_t solids_off; /* bytes into the state */
    size_t state_size;
    uint32_t report_count;
} sc_game_def;

/* What the spawns point to must outlive the game definition. Only the fixed parameters are read. */
sc_result sc_game_def_create(const sc_spawns *spawns, const sc_params *params,
                             sc_game_def **game_def, sc_error *error);
void sc_game_def_destroy(sc_game_def *game_def);

#endif
