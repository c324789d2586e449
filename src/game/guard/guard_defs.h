/* The internals of the guard definitions and their scratch memory, for the guard's own files. */
#ifndef SC_GAME_GUARD_GUARD_DEFS_H
#define SC_GAME_GUARD_GUARD_DEFS_H

#include "game/guard/patrol.h"

/* Guards of one size, with the same doors, share a mover's parameters and a nav graph. */
typedef struct sc_nav_agent_type {
    sc_mover_params body;
    const uint32_t *doors;
    uint32_t door_count;
    sc_nav_graph graph;
} sc_nav_agent_type;

typedef struct sc_guard_baked {
    const sc_guard_desc *desc;
    const sc_bt *tree;
    const sc_nav_agent_type *agent_type;
    sc_patrol patrol;
} sc_guard_baked;

struct sc_guard_defs {
    sc_bt *default_tree;
    sc_nav_agent_type *agent_types;
    uint32_t agent_type_count;
    uint32_t count;
    sc_guard_baked baked[];
};

struct sc_guard_scratch {
    sc_astar astar;
    sc_query_cache *walk_test_cache;
    uint32_t count;
    sc_query_cache *caches[]; /* one for each guard */
};

#endif
