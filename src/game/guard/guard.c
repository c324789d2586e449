/* A guard's tick: sense, think, move. */
#include <string.h>

#include "base/timestep.h"
#include "game/guard/guard_internal.h"

const char *const SC_GUARD_MODE_NAMES[SC_GUARD_MODES] = {"patrol", "return", "suspect",
                                                         "flee",   "chase",  "attack"};

/* Metres below the level, at which a guard whose floor was switched off is put back at its post. */
static const float FALLEN_OUT = 20;

void sc_guard_start(sc_guard *guard, const sc_mover_context *context) {
    *guard = (sc_guard){
        guard->slot,     guard->kind, guard->post, guard->post_yaw, .mode = SC_GUARD_PATROL,
        .patrol_next = 1};
    sc_mover_place(&guard->mover, sc_ground_under(context->query_world, guard->post), 0, context);
    guard->home = guard->mover.foot;
    sc_mover_place(&guard->mover, guard->post, guard->post_yaw, context);
}

void sc_guard_place(sc_guard *guard, sc_vec3 foot, const sc_mover_context *context) {
    sc_mover_place(&guard->mover, foot, guard->mover.yaw, context);
    guard->forced = (sc_forced_motion){.momentum = {0, 0, 0}};
    guard->escape.ticks = 0;
    guard->right_of_way = (sc_right_of_way){.walks = false};
    guard->crumb_count = 0;
    guard->speed = 0;
    guard->detouring = false;
    sc_set_goal(guard, foot, false);
}

void sc_guard_stun(sc_guard *guard, int32_t ticks, sc_vec3 from) {
    guard->stun_ticks = ticks;
    guard->swing_ticks = 0;
    guard->hit_from = from;
    guard->just_hit = true;
}

static void stay_stunned(sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    log_reason(ctx, (sc_reason){.code = SC_GUARD_STUNNED,
                                .value = to_seconds(guard->stun_ticks),
                                .at = guard->mover.foot});
    guard->stun_ticks--;
    ctx->intent.mode = is_hunting(guard->mode) ? SC_GUARD_CHASE : SC_GUARD_SUSPECT;
}

static void change_mode(const sc_guard_tick_ctx *ctx, sc_guard_mode mode) {
    sc_guard *guard = ctx->guard;
    if (mode == guard->mode) {
        return;
    }
    log_reason(ctx, (sc_reason){.code = SC_GUARD_CHANGED,
                                .value = (float)mode,
                                .limit = (float)guard->mode,
                                .at = guard->mover.foot});
    if (is_hunting(mode) && !is_hunting(guard->mode)) {
        log_event(ctx, SC_EVENT_SPOTTED, guard->perception.distance);
    } else if (!is_hunting(mode) && is_hunting(guard->mode) && !guard->perception.sees) {
        log_event(ctx, SC_EVENT_LOST, guard->perception.distance);
    }
    guard->mode = mode;
}

/* What this tick's action did not keep going is over, so the next one starts afresh. */
static void adopt_intent(const sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    const sc_intent *intent = &ctx->intent;
    change_mode(ctx, intent->mode);
    guard->swing_ticks = intent->swinging ? guard->swing_ticks : 0;
    guard->look_ticks = intent->looking ? guard->look_ticks : 0;
    guard->detouring = intent->detouring;
    guard->pause_ticks = is_calm(guard->mode) ? guard->pause_ticks : 0;
    if (!intent->travelling && guard->path.kind != SC_FOLLOW_UNPLANNED) {
        sc_set_goal(guard, guard->mover.foot, false);
    }
    if (!intent->homing && intent->speed > 0) {
        sc_drop_crumb(guard, ctx->params->crumb_spacing, 2 * ctx->baked->agent_type->body.radius);
    }
}

static void move_guard(sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    const sc_vec3 from = guard->mover.foot;
    const bool was_blocked = guard->progress.blocked && ctx->intent.swinging;
    if (ctx->intent.blocked && ctx->obstacle.code != SC_GUARD_GOAL_TAKEN) {
        sc_check_wedged(ctx);
    }
    if (!sc_escape_tick(ctx)) {
        sc_guard_move(ctx);
    }
    if (!sc_is_taking_turns(guard)) {
        sc_note_progress(ctx, from);
    }
    guard->progress.blocked = ctx->intent.blocked || was_blocked;

    const float speed = vec_xz_distance(from, guard->mover.foot) / SC_DT;
    for (uint32_t node = 0; node < sc_bt_size(ctx->baked->tree); node++) {
        sc_node_report *report = &ctx->context->reports[node];
        report->limit = report->reason == SC_BT_REASON_GOAL ? speed : report->limit;
    }
}

static sc_damage damage_from(const sc_guard_tick_ctx *ctx) {
    const sc_guard_params *params = ctx->params;
    const sc_vec3 offset = vec_sub(ctx->target->body.foot, ctx->guard->mover.foot);
    const int32_t ticks = maxi(to_ticks(params->knockback_time), 1);
    const sc_vec3 push =
        vec_scale(vec_normalize(vec_xz(offset)), params->knockback / to_seconds(ticks));
    return (sc_damage){params->damage, push, ticks};
}

bool sc_guard_tick(sc_guard *guard, const sc_guard_context *context, sc_damage *damage) {
    sc_guard_tick_ctx ctx = {
        .guard = guard,
        .context = context,
        .params = &context->params->guard,
        .baked = sc_guard_defs_baked(context->guard_defs, guard->kind),
        .target = context->targets,
    };
    const float depth = sc_world_bounds(context->query_world->world).low.y - guard->mover.foot.y;
    if (depth > FALLEN_OUT && !guard->mover.grounded) {
        log_reason(&ctx, (sc_reason){SC_GUARD_FELL_OUT, .value = depth, .at = guard->mover.foot});
        sc_bt_tick(&ctx, false);
        const sc_mover_context body = sc_body_context(&ctx);
        sc_guard_start(guard, &body);
        memset(context->memory, 0, sc_bt_size(ctx.baked->tree) * sizeof(sc_bt_node_state));
    }
    ctx.patrol = sc_guard_patrol(ctx.baked, guard);
    guard->clock++;
    guard->plan_wait = maxi(guard->plan_wait - 1, 0);

    sc_perceive(&ctx);
    const bool awake = guard->stun_ticks <= 0;
    if (!awake) {
        stay_stunned(&ctx);
    }
    sc_bt_tick(&ctx, awake);
    adopt_intent(&ctx);
    sc_wait_at_passage(&ctx);
    sc_give_way(&ctx, awake);
    move_guard(&ctx);

    if (ctx.hit) {
        *damage = damage_from(&ctx);
    }
    return ctx.hit;
}
