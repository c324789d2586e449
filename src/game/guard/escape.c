/* Frees a guard that has been pushed, or has slid, into a place that it cannot walk out of. */
#include "base/timestep.h"
#include "base/trig.h"
#include "game/guard/guard_internal.h"

enum {
    CHECK_EVERY = 30, /* ticks */
    HEADINGS = 16,
    MIN_OPEN_HEADINGS = 4,
    WALK_TICKS = 20,
    MAX_DASH_TICKS = 100
};

static const float DASH_SPEED = 2; /* metres a second */

/* Metres. */
static const float NEAR_POST = 1;
static const float MIN_DASH = 0.4f;

static sc_vec3 heading_at(int32_t index) {
    return sc_yaw_direction(360.0f * (float)index / HEADINGS);
}

/* Whether its usual careful walk gets it away in a fair share of directions. */
static bool can_walk_from(const sc_mover *start, const sc_mover_context *context) {
    int32_t open = 0;
    for (int32_t i = 0; i < HEADINGS && open < MIN_OPEN_HEADINGS; i++) {
        const sc_mover_input input = {.wish = vec_scale(heading_at(i), DASH_SPEED),
                                      .keep_yaw = true};
        sc_mover mover = *start;
        for (int32_t tick = 0; tick < WALK_TICKS; tick++) {
            sc_move_with_care(&mover, input, context);
        }
        open += vec_xz_distance(start->foot, mover.foot) > MIN_DASH;
    }
    return open == MIN_OPEN_HEADINGS;
}

static bool has_roomy_link(const sc_nav_node *node) {
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        if (node->links[heading] != SC_NO_NODE && !((node->narrow >> heading) & 1U)) {
            return true;
        }
    }
    return false;
}

/* Whether it is a short walk from open ground on the nav graph, as opposed to among rubble. */
static bool is_in_the_open(const sc_guard_tick_ctx *ctx, sc_vec3 foot) {
    const sc_mover_context context = walk_test_context(ctx);
    const sc_nav_graph *graph = &ctx->baked->agent_type->graph;
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        const sc_column column = sc_column_beside(sc_column_of(foot), heading);
        const int32_t index = sc_nav_graph_find(graph, column, foot.y, ctx->params->step_height);
        if (index != SC_NO_NODE && has_roomy_link(nav_node(graph, index)) &&
            sc_walk_test_clearance(foot, nav_node(graph, index)->at, SC_KEEP_LINE, INFINITY,
                                   &context)
                    .gap < SC_KEEP_LINE) {
            return true;
        }
    }
    return false;
}

static void dash(sc_mover *mover, sc_escape *escape, const sc_mover_context *context) {
    const sc_mover_input input = {
        .wish = escape->wish, .jump = escape->jumps > 0, .keep_yaw = true};
    sc_mover_tick(mover, &input, context);
    escape->jumps = 0;
    escape->ticks--;
}

/* The ticks that a dash takes to reach the open, or 0 if it never does. */
static int32_t try_dash(const sc_guard_tick_ctx *ctx, sc_escape escape) {
    const sc_mover_context context = walk_test_context(ctx);
    sc_mover mover = ctx->guard->mover;
    for (int32_t ticks = 1; ticks <= MAX_DASH_TICKS && !mover.touched_deadly; ticks++) {
        dash(&mover, &escape, &context);
        if (ticks % WALK_TICKS == 0 && sc_has_footing(&mover, &context) &&
            is_in_the_open(ctx, mover.foot)) {
            return ticks;
        }
    }
    return 0;
}

/* The quickest dash, and one without a jump if there is any. */
static sc_escape plan_escape(const sc_guard_tick_ctx *ctx) {
    sc_escape best = {.ticks = 0};
    for (int32_t jumps = 0; jumps <= 1 && best.ticks == 0; jumps++) {
        for (int32_t i = 0; i < HEADINGS; i++) {
            sc_escape escape = {vec_scale(heading_at(i), DASH_SPEED), .jumps = jumps};
            escape.ticks = try_dash(ctx, escape);
            if (escape.ticks > 0 && (best.ticks == 0 || escape.ticks < best.ticks)) {
                best = escape;
            }
        }
    }
    return best;
}

void sc_check_wedged(const sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    const sc_mover_context context = walk_test_context(ctx);
    const bool is_due = guard->escape.ticks == 0 && guard->clock >= guard->escape.next_check;
    /* One that was posted in a niche or on a pedestal is where it should be. */
    if (!is_due || vec_distance(guard->mover.foot, guard->post) < NEAR_POST) {
        return;
    }
    const bool is_penned = !can_walk_from(&guard->mover, &context);
    const bool is_snagged = ctx->obstacle.code == SC_GUARD_NO_PROGRESS && !guard->queueing &&
                            !is_in_the_open(ctx, guard->mover.foot);
    if (is_penned || is_snagged) {
        guard->escape = plan_escape(ctx);
    }
    if (is_penned || guard->escape.ticks > 0) {
        log_reason(ctx, (sc_reason){SC_GUARD_WEDGED, .value = guard->escape.ticks > 0 ? 1 : 0,
                                    .at = guard->mover.foot});
    }
    guard->escape.next_check = guard->clock + CHECK_EVERY;
}

bool sc_escape_tick(const sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    if (guard->escape.ticks == 0 || sc_is_forced(&guard->forced)) {
        guard->escape.ticks = 0;
        return false;
    }
    const sc_mover_context context = sc_body_context(ctx);
    dash(&guard->mover, &guard->escape, &context);
    guard->mover.yaw = sc_ease_degrees(guard->mover.yaw, sc_direction_yaw(guard->escape.wish),
                                       ctx->params->turn_rate);
    if (guard->escape.ticks == 0) {
        sc_set_goal(guard, guard->mover.foot, false);
    }
    return true;
}
