/* The inside of a garrison and of its scratch memory, for the guard's own files. */
#ifndef SC_GAME_GUARD_GUARD_DEFS_H
#define SC_GAME_GUARD_GUARD_DEFS_H

#include "game/guard/patrol.h"

/* The guards of one build, with the same doors, share a mover's parameters and a walk graph. */
typedef struct sc_squad {
    sc_mover_params body;
    const uint32_t *doors;
    uint32_t door_count;
    sc_graph graph;
} sc_squad;

typedef struct sc_duty {
    const sc_guard_plan *plan;
    const sc_tree *tree;
    const sc_squad *squad;
    sc_beat beat;
} sc_duty;

struct sc_garrison {
    sc_tree *default_tree;
    sc_squad *squads;
    uint32_t squad_count;
    uint32_t count;
    sc_duty duties[];
};

struct sc_guard_scratch {
    sc_finder finder;
    sc_nearby *for_trials;
    uint32_t count;
    sc_nearby *nearby[]; /* one for each guard */
};

#endif
