/* The internals of the guard definitions and their scratch memory, for the guard's own files. */
#ifndef SC_GAME_GUARD_GUARD_DEFS_H
#define SC_GAME_GUARD_GUARD_DEFS_H

#include "base/array.h"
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
    sc_bt *tree;
    sc_nav_agent_type *agent_type;
    sc_patrol patrol;
} sc_guard_baked;

struct sc_guard_defs {
    const sc_level_desc *level;
    sc_field_scope scope; /* with only the level's own guards */
    sc_params params;
    sc_array agent_types; /* of sc_nav_agent_type *, since they must not move */
    sc_array kinds;       /* of sc_guard_baked */
};

struct sc_guard_scratch {
    sc_astar astar;
    sc_query_cache *walk_test_cache;
    uint32_t count;
    sc_query_cache *caches[]; /* one for each guard */
};

static inline sc_guard_baked *sc_guard_defs_baked(const sc_guard_defs *guard_defs, uint32_t kind) {
    return (sc_guard_baked *)guard_defs->kinds.items + kind;
}

/* Its kind's; or with no patrol, one that is only its own post. */
sc_patrol sc_guard_patrol(const sc_guard_baked *baked, const sc_guard *guard);

#endif
