/* Ticks a behaviour tree from its root. Conditions are asked again on every tick, so any action can
 * be interrupted; but a sequence does not repeat the actions that it has already got through. */
#include <string.h>

#include "base/timestep.h"
#include "game/bt/bt_internal.h"

static const float MAX_SPEED = 300; /* metres a second */

static sc_node_status tick_node(sc_guard_tick_ctx *ctx, uint32_t index);

static const sc_bt_node *node_at(const sc_guard_tick_ctx *ctx, uint32_t index) {
    return &ctx->baked->tree->nodes[index];
}

static sc_bt_node_state *memory_at(const sc_guard_tick_ctx *ctx, uint32_t index) {
    return (sc_bt_node_state *)ctx->context->memory + index;
}

static sc_node_report bare_report(sc_node_status status) {
    return (sc_node_report){.status = status};
}

static sc_node_report tick_selector(sc_guard_tick_ctx *ctx, uint32_t index) {
    sc_node_status status = SC_FAILED;
    for (uint32_t child = index + 1; child < node_at(ctx, index)->end && status == SC_FAILED;
         child = node_at(ctx, child)->end) {
        status = tick_node(ctx, child);
    }
    return bare_report(status);
}

static sc_node_report tick_sequence(sc_guard_tick_ctx *ctx, uint32_t index, bool fresh) {
    sc_bt_node_state *memory = memory_at(ctx, index);
    const uint32_t got_to = fresh ? 0 : (uint32_t)memory->count;
    sc_node_status status = SC_SUCCEEDED;
    for (uint32_t child = index + 1; child < node_at(ctx, index)->end && status == SC_SUCCEEDED;
         child = node_at(ctx, child)->end) {
        if (child < got_to && node_at(ctx, child)->acts) {
            ctx->context->reports[child] = bare_report(SC_SUCCEEDED);
        } else {
            status = tick_node(ctx, child);
            memory->count = (int32_t)child;
        }
    }
    return bare_report(status);
}

static sc_node_report tick_not(sc_guard_tick_ctx *ctx, uint32_t index) {
    const sc_node_status status = tick_node(ctx, index + 1);
    return status == SC_RUNNING ? bare_report(status)
                                : bt_result(status == SC_FAILED, SC_BT_REASON_NONE, 0, 0);
}

static sc_node_report tick_wait(sc_guard_tick_ctx *ctx, uint32_t index, bool fresh) {
    sc_bt_node_state *memory = memory_at(ctx, index);
    const int32_t length = to_ticks(node_at(ctx, index)->node.seconds);
    const int32_t waited = fresh ? 0 : memory->count;
    memory->count = waited + 1;
    if (waited < length && !ctx->acted) {
        ctx->intent = (sc_intent){.mode = sc_mode_while_standing(ctx->guard)};
    }
    return (sc_node_report){waited < length ? SC_RUNNING : SC_SUCCEEDED, SC_BT_REASON_TIMER,
                            to_seconds(waited), to_seconds(length)};
}

static sc_node_report tick_cooldown(sc_guard_tick_ctx *ctx, uint32_t index, bool fresh) {
    sc_bt_node_state *memory = memory_at(ctx, index);
    const int32_t length = to_ticks(node_at(ctx, index)->node.seconds);
    if (fresh && memory->count > 0) {
        return bt_result(false, SC_BT_REASON_TIMER, to_seconds(length - memory->count),
                         to_seconds(length));
    }
    const sc_node_status status = tick_node(ctx, index + 1);
    if (status != SC_FAILED) {
        memory->count = length + 1; /* this tick takes one off */
    }
    return bare_report(status);
}

static sc_node_report compare_fields(const sc_guard_tick_ctx *ctx, const sc_condition *comparison) {
    const sc_eval_result found = sc_condition_test(comparison, ctx->context->eval);
    return bt_result(found.holds, SC_BT_REASON_NUMBERS, (float)found.value, (float)found.limit);
}

static sc_leaf_call call_for(const sc_guard_tick_ctx *ctx, const sc_bt_node *bt_node) {
    const sc_world *world = ctx->context->query_world->world;
    const sc_point here = sc_world_point(world, ctx->guard->mover.foot);
    return (sc_leaf_call){
        .user = bt_node->own.user,
        .memory = (char *)ctx->context->memory + bt_node->own_memory,
        .guard = here,
        .hero = sc_world_point(world, ctx->target->body.foot),
        .sees = ctx->guard->perception.sees,
        .go_to = here,
    };
}

static float finite_or_zero(float number) {
    return isfinite(number) && number != 0 ? number : 0;
}

/* Only what has a bearing on the guard is kept, so that a steady leaf is recorded once. */
static sc_leaf_result run_own_leaf(const sc_guard_tick_ctx *ctx, const sc_bt_node *bt_node,
                                   bool fresh) {
    sc_leaf_call call = call_for(ctx, bt_node);
    if (fresh) {
        memset(call.memory, 0, bt_node->own.memory_size);
    }
    const sc_node_status status = bt_node->own.run(&call);
    const bool goes_on = status == SC_SUCCEEDED || (status == SC_RUNNING && bt_node->acts);
    sc_leaf_result result = {goes_on ? status : SC_FAILED, .value = finite_or_zero(call.value),
                             .limit = finite_or_zero(call.limit)};
    const sc_vec3 goal = sc_world_local(ctx->context->query_world->world, call.go_to);
    if (goes_on && bt_node->acts) {
        result.mode = (uint32_t)call.mode < SC_GUARD_MODES ? call.mode : SC_GUARD_PATROL;
    }
    if (goes_on && bt_node->acts && call.speed > 0 && vec_length(goal) < SC_MAX_WORLD_DISTANCE) {
        result.go_to = goal;
        result.speed = minf(call.speed, MAX_SPEED);
    }
    return result;
}

static bool is_same_result(const sc_leaf_result *a, const sc_leaf_result *b) {
    return a->status == b->status && a->mode == b->mode && a->go_to.x == b->go_to.x &&
           a->go_to.y == b->go_to.y && a->go_to.z == b->go_to.z && a->speed == b->speed &&
           a->value == b->value && a->limit == b->limit;
}

static sc_node_report call_own_leaf(sc_guard_tick_ctx *ctx, uint32_t index, bool fresh) {
    const sc_guard_context *context = ctx->context;
    const sc_bt_node *bt_node = node_at(ctx, index);
    sc_leaf_result *held = sc_bt_leaf_result(ctx->baked->tree, index, context->memory);
    const sc_leaf_result result =
        bt_node->own.run != NULL ? run_own_leaf(ctx, bt_node, fresh) : *held;
    if (!is_same_result(&result, held)) {
        *held = result;
        if (context->on_leaf_result != NULL) {
            context->on_leaf_result(context->user, context->index, index, held);
        }
    }
    const sc_node_status status = held->status == SC_SKIPPED ? SC_FAILED : held->status;
    if (bt_node->acts && status != SC_FAILED) {
        ctx->intent = (sc_intent){.mode = held->mode};
        if (held->speed > 0 && sc_walk_to(ctx, sc_ground_under(context->query_world, held->go_to),
                                          held->speed) == SC_BLOCKED) {
            sc_explain_obstacle(ctx, SC_RESPONSE_WAIT);
        }
    }
    return (sc_node_report){status, SC_BT_REASON_NUMBERS, held->value, held->limit};
}

/* A condition goes on, and keeps its memory, for as long as it is asked on every tick. */
static sc_node_report tick_condition(sc_guard_tick_ctx *ctx, uint32_t index) {
    const sc_bt_node *bt_node = node_at(ctx, index);
    if (bt_node->builtin != NULL) {
        return bt_node->builtin->ask(ctx);
    }
    if (bt_node->comparison != NULL) {
        return compare_fields(ctx, bt_node->comparison);
    }
    return call_own_leaf(ctx, index, memory_at(ctx, index)->status == SC_SKIPPED);
}

static sc_node_report tick_action(sc_guard_tick_ctx *ctx, uint32_t index, bool fresh) {
    const sc_bt_node *bt_node = node_at(ctx, index);
    const sc_node_report report = bt_node->builtin != NULL ? bt_node->builtin->act(ctx, fresh)
                                                           : call_own_leaf(ctx, index, fresh);
    ctx->acted |= report.status != SC_FAILED;
    return report;
}

static sc_node_report tick_by_kind(sc_guard_tick_ctx *ctx, uint32_t index) {
    const bool fresh = memory_at(ctx, index)->status != SC_RUNNING;
    switch (node_at(ctx, index)->node.kind) {
    case SC_NODE_SELECTOR:
        return tick_selector(ctx, index);
    case SC_NODE_SEQUENCE:
        return tick_sequence(ctx, index, fresh);
    case SC_NODE_IF:
        return tick_condition(ctx, index);
    case SC_NODE_DO:
        return tick_action(ctx, index, fresh);
    case SC_NODE_NOT:
        return tick_not(ctx, index);
    case SC_NODE_WAIT:
        return tick_wait(ctx, index, fresh);
    case SC_NODE_COOLDOWN:
        break;
    }
    return tick_cooldown(ctx, index, fresh);
}

static sc_node_status tick_node(sc_guard_tick_ctx *ctx, uint32_t index) {
    const sc_node_report report = tick_by_kind(ctx, index);
    ctx->context->reports[index] = report;
    return report.status;
}

/* Halts what was running and was not reached, and lets cooldowns cool. */
static void close_tick(const sc_guard_tick_ctx *ctx) {
    for (uint32_t index = 0; index < ctx->baked->tree->count; index++) {
        const sc_bt_node *bt_node = node_at(ctx, index);
        sc_bt_node_state *memory = memory_at(ctx, index);
        const sc_node_status status = ctx->context->reports[index].status;
        if (memory->status == SC_RUNNING && status == SC_SKIPPED && bt_node->own.run != NULL) {
            sc_leaf_call call = call_for(ctx, bt_node);
            call.halted = true;
            bt_node->own.run(&call);
        }
        if (bt_node->node.kind == SC_NODE_COOLDOWN && memory->count > 0) {
            memory->count--;
        }
        memory->status = status;
    }
}

void sc_bt_tick(sc_guard_tick_ctx *ctx, bool awake) {
    memset(ctx->context->reports, 0, ctx->baked->tree->count * sizeof(sc_node_report));
    if (awake) {
        tick_node(ctx, 0);
    }
    close_tick(ctx);
}
