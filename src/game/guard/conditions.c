/* What a tree can ask, each with the numbers that settled the answer. */
#include "base/timestep.h"
#include "game/guard/guard_nodes.h"

/* Time seen is a sum of sixtieths, which rounding must not carry over a threshold a tick early. */
static const float TIME_SLACK = 1e-4f;

static sc_node_report unseen(void) {
    return bt_result(false, SC_BT_REASON_UNSEEN, 0, 0);
}

static sc_node_report can_attack(const sc_guard_tick_ctx *ctx) {
    const sc_guard *guard = ctx->guard;
    const sc_guard_params *params = ctx->params;
    if (guard->swing_ticks > 0 && guard->swing_ticks < to_ticks(params->swing_time)) {
        return bt_result(true, SC_BT_REASON_MID_SWING, to_seconds(guard->swing_ticks),
                         params->swing_time);
    }
    if (!guard->perception.sees) {
        return unseen();
    }
    /* Where it can get no nearer, it swings from as far as its club would reach. */
    const bool at_full_stretch = guard->progress.blocked && sc_solid_in_the_way(ctx) == SC_NO_SOLID;
    const float range = maxf(params->attack_range, at_full_stretch ? params->hit_range : 0);
    return bt_result(guard->perception.distance <= range, SC_BT_REASON_DISTANCE,
                     guard->perception.distance, range);
}

static sc_node_report sees(const sc_guard_tick_ctx *ctx) {
    const sc_perception *perception = &ctx->guard->perception;
    return perception->sees ? bt_result(true, SC_BT_REASON_SEEN_TIME, perception->seen_time, 0)
                            : unseen();
}

static sc_node_report spotted(const sc_guard_tick_ctx *ctx) {
    const sc_perception *perception = &ctx->guard->perception;
    const sc_guard_params *params = ctx->params;
    if (!perception->sees) {
        return unseen();
    }
    if (is_hunting(ctx->guard->mode)) {
        return bt_result(true, SC_BT_REASON_STILL_SEEN, perception->distance,
                         sc_sight_range(params, ctx->context->target.lit));
    }
    return bt_result(perception->seen_time > params->spot_time + TIME_SLACK, SC_BT_REASON_SEEN_TIME,
                     perception->seen_time, params->spot_time);
}

/* It holds from one footstep to the next, so that a steady run is a steady answer. */
static sc_node_report hears(const sc_guard_tick_ctx *ctx) {
    return bt_result(ctx->guard->perception.echo_ticks > 0, SC_BT_REASON_NONE, 0, 0);
}

static sc_node_report remembers(const sc_guard_tick_ctx *ctx) {
    const sc_guard *guard = ctx->guard;
    if (!guard->perception.remembers) {
        return bt_result(false, SC_BT_REASON_NO_MEMORY, 0, 0);
    }
    if (guard->look_ticks > 0 && guard->perception.place_age > 0) {
        return bt_result(true, SC_BT_REASON_LOOKING, to_seconds(guard->look_ticks),
                         ctx->params->look_time);
    }
    return bt_result(true, SC_BT_REASON_MEMORY, to_seconds(guard->perception.place_age),
                     to_seconds(sc_memory_span(ctx)));
}

static sc_node_report off_route(const sc_guard_tick_ctx *ctx) {
    const sc_guard *guard = ctx->guard;
    if (guard->crumb_count > 0) {
        return bt_result(true, SC_BT_REASON_CRUMBS, (float)guard->crumb_count, 0);
    }
    const float gap = guard->detouring ? 0 : route_gap(ctx);
    return bt_result(gap > ctx->params->off_route, SC_BT_REASON_OFF_ROUTE, gap,
                     ctx->params->off_route);
}

const sc_builtin SC_CONDITIONS[] = {
    {"can_attack", .ask = can_attack},
    {"spotted", .ask = spotted},
    {"remembers", .ask = remembers},
    {"off_route", .ask = off_route},
    {"sees", .ask = sees},
    {"hears", .ask = hears},
    {0},
};
