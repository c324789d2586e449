/* The conditions and actions that every tree may name. Each list ends with a NULL name. */
#ifndef SC_GAME_GUARD_GUARD_NODES_H
#define SC_GAME_GUARD_GUARD_NODES_H

#include "game/guard/guard_internal.h"

typedef struct sc_builtin {
    const char *name;
    sc_node_report (*ask)(const sc_guard_tick_ctx *ctx);
    /* not `fresh` if it ran in the last tick */
    sc_node_report (*act)(sc_guard_tick_ctx *ctx, bool fresh);
} sc_builtin;

extern const sc_builtin SC_CONDITIONS[];
extern const sc_builtin SC_ACTIONS[];

static inline sc_node_report bt_result(bool holds, sc_bt_reason reason, float value, float limit) {
    return (sc_node_report){holds ? SC_SUCCEEDED : SC_FAILED, reason, value, limit};
}

#endif
