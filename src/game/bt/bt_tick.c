/* Reads the tree from the top. Conditions are asked again on every tick, so any action can be
 * interrupted; but a sequence does not repeat the actions that it has already got through. */
#include <string.h>

#include "base/timestep.h"
#include "game/bt/bt_internal.h"

static const float FASTEST = 300; /* metres a second */

static sc_node_status read_node(sc_guard_tick_ctx *turn, uint32_t index);

static const sc_bt_node *twig_at(const sc_guard_tick_ctx *turn, uint32_t index) {
    return &turn->duty->tree->twigs[index];
}

static sc_bt_node_state *memory_at(const sc_guard_tick_ctx *turn, uint32_t index) {
    return (sc_bt_node_state *)turn->context->memory + index;
}

static sc_node_report plainly(sc_node_status status) {
    return (sc_node_report){.status = status};
}

static sc_node_report read_selector(sc_guard_tick_ctx *turn, uint32_t index) {
    sc_node_status status = SC_FAILED;
    for (uint32_t child = index + 1; child < twig_at(turn, index)->end && status == SC_FAILED;
         child = twig_at(turn, child)->end) {
        status = read_node(turn, child);
    }
    return plainly(status);
}

static sc_node_report read_sequence(sc_guard_tick_ctx *turn, uint32_t index, bool fresh) {
    sc_bt_node_state *memory = memory_at(turn, index);
    const uint32_t got_to = fresh ? 0 : (uint32_t)memory->count;
    sc_node_status status = SC_SUCCEEDED;
    for (uint32_t child = index + 1; child < twig_at(turn, index)->end && status == SC_SUCCEEDED;
         child = twig_at(turn, child)->end) {
        if (child < got_to && twig_at(turn, child)->acts) {
            turn->context->reports[child] = plainly(SC_SUCCEEDED);
        } else {
            status = read_node(turn, child);
            memory->count = (int32_t)child;
        }
    }
    return plainly(status);
}

static sc_node_report read_not(sc_guard_tick_ctx *turn, uint32_t index) {
    const sc_node_status status = read_node(turn, index + 1);
    return status == SC_RUNNING ? plainly(status)
                                : verdict(status == SC_FAILED, SC_TEST_NONE, 0, 0);
}

/* It stays in the state that it was in, as far as that is true of one who stands still. */
static sc_guard_mode mode_while_waiting(const sc_guard *guard) {
    if (is_hunting(guard->mode) && guard->senses.sees) {
        return SC_GUARD_CHASE;
    }
    return guard->mode > SC_GUARD_SUSPECT ? SC_GUARD_SUSPECT : guard->mode;
}

static sc_node_report read_wait(sc_guard_tick_ctx *turn, uint32_t index, bool fresh) {
    sc_bt_node_state *memory = memory_at(turn, index);
    const int32_t length = to_ticks(twig_at(turn, index)->node.seconds);
    const int32_t waited = fresh ? 0 : memory->count;
    memory->count = waited + 1;
    if (waited < length && !turn->acted) {
        turn->intent = (sc_intent){.mode = mode_while_waiting(turn->guard)};
    }
    return (sc_node_report){waited < length ? SC_RUNNING : SC_SUCCEEDED, SC_TEST_TIMER,
                            to_seconds(waited), to_seconds(length)};
}

static sc_node_report read_cooldown(sc_guard_tick_ctx *turn, uint32_t index, bool fresh) {
    sc_bt_node_state *memory = memory_at(turn, index);
    const int32_t length = to_ticks(twig_at(turn, index)->node.seconds);
    if (fresh && memory->count > 0) {
        return verdict(false, SC_TEST_TIMER, to_seconds(length - memory->count),
                       to_seconds(length));
    }
    const sc_node_status status = read_node(turn, index + 1);
    if (status != SC_FAILED) {
        memory->count = length + 1; /* this tick takes one off */
    }
    return plainly(status);
}

static sc_node_report compare_fields(const sc_guard_tick_ctx *turn,
                                     const sc_condition *comparison) {
    const sc_eval_result found = sc_condition_test(comparison, turn->context->facts);
    return verdict(found.holds, SC_TEST_NUMBERS, (float)found.value, (float)found.limit);
}

static sc_leaf_call call_for(const sc_guard_tick_ctx *turn, const sc_bt_node *twig) {
    const sc_world *world = turn->context->space->world;
    const sc_point here = sc_world_point(world, turn->guard->mover.foot);
    return (sc_leaf_call){
        .user = twig->own.user,
        .memory = (char *)turn->context->memory + twig->own_memory,
        .guard = here,
        .hero = sc_world_point(world, turn->context->quarry.body.foot),
        .sees = turn->guard->senses.sees,
        .go_to = here,
    };
}

static void obey(sc_guard_tick_ctx *turn, const sc_leaf_call *call) {
    const sc_query_world *space = turn->context->space;
    const sc_vec3 goal = sc_world_local(space->world, call->go_to);
    const bool is_mode = (uint32_t)call->mode < SC_GUARD_MODES;
    turn->intent = (sc_intent){.mode = is_mode ? call->mode : SC_GUARD_PATROL};
    if (call->speed > 0 && vec_length(goal) < SC_FARTHEST_WORLD &&
        sc_walk_to(turn, sc_ground_under(space, goal), minf(call->speed, FASTEST)) == SC_BLOCKED) {
        sc_explain_obstacle(turn, SC_RESPONSE_WAIT);
    }
}

static sc_node_report call_own_leaf(sc_guard_tick_ctx *turn, const sc_bt_node *twig, bool fresh) {
    sc_leaf_call call = call_for(turn, twig);
    if (fresh) {
        memset(call.memory, 0, twig->own.memory_size);
    }
    const sc_node_status status = twig->own.run(&call);
    sc_node_report report =
        verdict(status == SC_SUCCEEDED, SC_TEST_NUMBERS, call.value, call.limit);
    if (twig->acts && (status == SC_SUCCEEDED || status == SC_RUNNING)) {
        report.status = status;
        obey(turn, &call);
    }
    return report;
}

/* A condition goes on, and keeps its memory, for as long as it is asked on every tick. */
static sc_node_report read_condition(sc_guard_tick_ctx *turn, uint32_t index) {
    const sc_bt_node *twig = twig_at(turn, index);
    if (twig->builtin != NULL) {
        return twig->builtin->ask(turn);
    }
    if (twig->comparison != NULL) {
        return compare_fields(turn, twig->comparison);
    }
    return call_own_leaf(turn, twig, memory_at(turn, index)->status == SC_SKIPPED);
}

static sc_node_report read_action(sc_guard_tick_ctx *turn, uint32_t index, bool fresh) {
    const sc_bt_node *twig = twig_at(turn, index);
    const sc_node_report report =
        twig->builtin != NULL ? twig->builtin->act(turn, fresh) : call_own_leaf(turn, twig, fresh);
    turn->acted |= report.status != SC_FAILED;
    return report;
}

static sc_node_report read_by_kind(sc_guard_tick_ctx *turn, uint32_t index) {
    const bool fresh = memory_at(turn, index)->status != SC_RUNNING;
    switch (twig_at(turn, index)->node.kind) {
    case SC_NODE_SELECTOR:
        return read_selector(turn, index);
    case SC_NODE_SEQUENCE:
        return read_sequence(turn, index, fresh);
    case SC_NODE_IF:
        return read_condition(turn, index);
    case SC_NODE_DO:
        return read_action(turn, index, fresh);
    case SC_NODE_NOT:
        return read_not(turn, index);
    case SC_NODE_WAIT:
        return read_wait(turn, index, fresh);
    case SC_NODE_COOLDOWN:
        break;
    }
    return read_cooldown(turn, index, fresh);
}

static sc_node_status read_node(sc_guard_tick_ctx *turn, uint32_t index) {
    const sc_node_report report = read_by_kind(turn, index);
    turn->context->reports[index] = report;
    return report.status;
}

/* Halts what was running and was not reached, and lets cooldowns cool. */
static void close_tick(const sc_guard_tick_ctx *turn) {
    for (uint32_t index = 0; index < turn->duty->tree->count; index++) {
        const sc_bt_node *twig = twig_at(turn, index);
        sc_bt_node_state *memory = memory_at(turn, index);
        const sc_node_status status = turn->context->reports[index].status;
        if (memory->status == SC_RUNNING && status == SC_SKIPPED && twig->own.run != NULL) {
            sc_leaf_call call = call_for(turn, twig);
            call.halted = true;
            twig->own.run(&call);
        }
        if (twig->node.kind == SC_NODE_COOLDOWN && memory->count > 0) {
            memory->count--;
        }
        memory->status = status;
    }
}

void sc_think(sc_guard_tick_ctx *turn, bool awake) {
    memset(turn->context->reports, 0, turn->duty->tree->count * sizeof(sc_node_report));
    if (awake) {
        read_node(turn, 0);
    }
    close_tick(turn);
}
