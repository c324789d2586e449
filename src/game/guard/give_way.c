/* Where two guards cannot pass, the one with the lower priority steps aside, or backs away until it
 * can. It inherits the other's priority meanwhile, so that whoever is behind it gives way too. A
 * guard that still gets nowhere loses its priority, which lets the other out of a dead end. */
#include "base/trig.h"
#include "game/guard/guard_internal.h"

enum {
    INSIST_TICKS = 4,   /* blocked, before the other is asked to move */
    GIVE_IN_TICKS = 90, /* before it stops asking */
    CHOOSE_EVERY = 8,   /* ticks between choices of where to step */
    STEP_DIRECTIONS = 12,
    STEP_STRIDES = 5,
    MAX_SENIORITY = 1 << 20
};

/* Metres. */
static const float LANE_LENGTH = 3;
static const float LANE_MARGIN = 0.05f;
static const float CONTACT_GAP = 0.08f;
static const float MIN_FOLLOWING_GAP = 0.3f; /* behind one that gives way to it */
static const float MAX_FOLLOWING_GAP = 0.7f; /* beyond which that one no longer does */

static const float BEHIND_COSINE = -0.5f;

/* Metres of score. Getting out of the lane counts for most, and then getting farther off. Half out
 * is worth nothing: guards that hug the walls by turns lock together like an arch. */
static const float OUT_OF_THE_LANE = 1.5f;
static const float CROWDED = 0.25f;

/* Between the axes of two guards that touch. */
static float width_of(const sc_guard_context *context, uint32_t a, uint32_t b) {
    return context->guards[a].radius + context->guards[b].radius;
}

/* INFINITY on another storey. */
static float gap_between(const sc_guard_context *context, uint32_t a, uint32_t b) {
    const float spacing = sc_character_spacing(&context->guards[a], &context->guards[b]);
    return a != b && context->neighbours[b].present && spacing > 0
               ? vec_xz_distance(context->guards[a].foot, context->guards[b].foot) - spacing
               : INFINITY;
}

/* One beside it counts too, since a wall may turn its step that way. */
static bool is_ahead(sc_vec3 place, sc_vec3 from, sc_vec3 toward) {
    return vec_dot(vec_normalize(vec_xz(vec_sub(place, from))),
                   vec_normalize(vec_xz(vec_sub(toward, from)))) > BEHIND_COSINE;
}

/* How far a place is from the line that a guard means to walk. */
static float lane_distance(const sc_guard_context *context, uint32_t walker, sc_vec3 place) {
    const sc_vec3 from = context->guards[walker].foot;
    const sc_vec3 way = vec_xz(vec_sub(context->neighbours[walker].right_of_way.toward, from));
    const sc_vec3 heading = vec_normalize(way);
    const float along =
        clampf(vec_dot(vec_sub(place, from), heading), 0, minf(vec_length(way), LANE_LENGTH));
    return vec_xz_distance(place, vec_mul_add(from, heading, along));
}

/* ---- Priority -------------------------------------------------------------------------------- */

/* No two guards have the same. It is less for each guard that it has been handed down through. */
static int64_t priority_of(const sc_guard_context *context, uint32_t guard, uint32_t depth) {
    const int64_t priority = context->neighbours[guard].right_of_way.priority;
    return (priority * SC_MAX_GUARDS - guard) * SC_MAX_GUARDS - depth;
}

static uint32_t leader_of(const sc_guard_context *context, uint32_t guard) {
    const sc_right_of_way *right = &context->neighbours[guard].right_of_way;
    const bool follows = right->depth > 0 && right->leader < context->guard_count &&
                         context->neighbours[right->leader].present;
    return follows ? right->leader : guard;
}

static int64_t inherited_priority(const sc_guard_context *context, uint32_t guard) {
    return priority_of(context, leader_of(context, guard),
                       context->neighbours[guard].right_of_way.depth);
}

/* The more alert go first, and of those the nearest to the hero. Among the calm it is the one that
 * has been longest on its way, so that none waits for ever. */
static int32_t own_priority(const sc_guard_tick_ctx *ctx) {
    const sc_guard *guard = ctx->guard;
    if (is_calm(guard->mode)) {
        return guard->right_of_way.seniority;
    }
    const int32_t centimetres = (int32_t)minf(100 * guard->perception.distance, MAX_SENIORITY - 1);
    return mini((int32_t)guard->mode, SC_GUARD_CHASE) * MAX_SENIORITY - centimetres;
}

/* ---- Whom to give way to --------------------------------------------------------------------- */

static bool is_asked_by(const sc_guard_tick_ctx *ctx, uint32_t other) {
    const sc_guard_context *context = ctx->context;
    const sc_right_of_way *own = &ctx->guard->right_of_way;
    const sc_right_of_way *right = &context->neighbours[other].right_of_way;
    const sc_vec3 foot = ctx->guard->mover.foot;
    const bool goes_on = own->depth > 0 && own->asker == other;
    if ((!goes_on && right->blocked_ticks < INSIST_TICKS) || !right->walks ||
        right->depth == SC_MAX_GUARDS - 1 || (right->depth > 0 && right->asker == context->index) ||
        !is_ahead(foot, context->guards[other].foot, right->toward)) {
        return false;
    }
    const float gap = gap_between(context, context->index, other);
    return goes_on ? gap < MAX_FOLLOWING_GAP : gap < CONTACT_GAP;
}

static bool is_in_lane(const sc_guard_tick_ctx *ctx, uint32_t walker) {
    return lane_distance(ctx->context, walker, ctx->guard->mover.foot) <
           width_of(ctx->context, ctx->context->index, walker) + LANE_MARGIN;
}

/* Of the askers that outrank it, the highest; but one that it is still in the way of comes before
 * one that it has already made room for. SC_NO_GUARD if there is none. */
static int32_t find_asker(const sc_guard_tick_ctx *ctx) {
    const sc_guard_context *context = ctx->context;
    const int64_t own = priority_of(context, context->index, 0);
    int64_t highest = own;
    bool blocks = false;
    int32_t asker = SC_NO_GUARD;
    for (uint32_t i = 0; i < context->guard_count; i++) {
        if (!is_asked_by(ctx, i) || inherited_priority(context, i) <= own) {
            continue;
        }
        const bool in_lane = is_in_lane(ctx, i);
        if (in_lane != blocks ? in_lane : inherited_priority(context, i) > highest) {
            highest = inherited_priority(context, i);
            blocks = in_lane;
            asker = (int32_t)i;
        }
    }
    return asker;
}

/* ---- Where to step --------------------------------------------------------------------------- */

/* Such a guard is asked to move in its turn, and so is no obstacle to a step. */
static bool would_give_way(const sc_guard_tick_ctx *ctx, uint32_t other) {
    return inherited_priority(ctx->context, other) <
           inherited_priority(ctx->context, ctx->guard->right_of_way.asker);
}

typedef struct obstacles {
    sc_character_capsule capsules[SC_MAX_NEIGHBOURS];
    uint32_t count;
} obstacles_t;

static obstacles_t list_unyielding(const sc_guard_tick_ctx *ctx, float reach) {
    const sc_guard_context *context = ctx->context;
    obstacles_t found = {.count = 0};
    for (uint32_t i = 0; i < context->target_count; i++) {
        if (!context->targets[i].absent) {
            found.capsules[found.count++] = context->targets[i].body;
        }
    }
    for (uint32_t i = 0; i < context->guard_count && found.count < SC_MAX_NEIGHBOURS; i++) {
        if (gap_between(context, context->index, i) < reach && !would_give_way(ctx, i)) {
            found.capsules[found.count++] = context->guards[i];
        }
    }
    return found;
}

typedef struct side_step {
    sc_vec3 aim; /* to walk at, */
    sc_vec3 end; /* and where sliding along walls and others then takes it */
} side_step_t;

static side_step_t try_side_step(const sc_guard_tick_ctx *ctx, sc_vec3 heading, float length,
                                 const obstacles_t *obstacles) {
    const sc_mover_context walker = walk_test_context(ctx);
    const sc_vec3 stride = vec_scale(heading, length / STEP_STRIDES);
    const sc_mover_input input = {.wish = vec_scale(stride, SC_TICK_RATE),
                                  .keep_yaw = true,
                                  .capsules = obstacles->capsules,
                                  .capsule_count = obstacles->count};
    sc_mover mover = ctx->guard->mover;
    side_step_t step = {mover.foot, mover.foot};
    for (int32_t i = 0; i < STEP_STRIDES; i++) {
        sc_mover_tick(&mover, &input, &walker);
        if (!sc_has_footing(&mover, &walker) || !sc_has_margin(mover.foot, heading, &walker)) {
            break;
        }
        step = (side_step_t){vec_add(step.aim, stride), mover.foot};
    }
    return step;
}

static float score_place(const sc_guard_tick_ctx *ctx, sc_vec3 place) {
    const sc_guard_context *context = ctx->context;
    const sc_character_capsule own = sc_mover_capsule(&ctx->guard->mover);
    const uint32_t asker = ctx->guard->right_of_way.asker;
    bool is_crowded = false;
    for (uint32_t i = 0; i < context->guard_count; i++) {
        is_crowded |= i != context->index && context->neighbours[i].present &&
                      would_give_way(ctx, i) &&
                      sc_character_meeting(&own, &context->guards[i], vec_sub(place, own.foot)) < 1;
    }
    const float wanted = width_of(context, context->index, asker) + LANE_MARGIN;
    return (lane_distance(context, asker, place) >= wanted ? OUT_OF_THE_LANE : 0) +
           vec_xz_distance(place, context->guards[asker].foot) - (is_crowded ? CROWDED : 0);
}

static sc_vec3 choose_step(const sc_guard_tick_ctx *ctx) {
    const sc_guard_context *context = ctx->context;
    const sc_vec3 foot = ctx->guard->mover.foot;
    const uint32_t asker = ctx->guard->right_of_way.asker;
    const float away = sc_direction_yaw(vec_sub(foot, context->guards[asker].foot));
    const float length = width_of(context, context->index, asker) + 2 * LANE_MARGIN;
    const obstacles_t obstacles = list_unyielding(ctx, length);
    sc_vec3 best = foot;
    float best_score = score_place(ctx, foot) + LANE_MARGIN;
    for (int32_t i = -STEP_DIRECTIONS / 3; i <= STEP_DIRECTIONS / 3; i++) {
        const sc_vec3 heading = sc_yaw_direction(away + 360.0f * (float)i / STEP_DIRECTIONS);
        const side_step_t step = try_side_step(ctx, heading, length, &obstacles);
        const float score = score_place(ctx, step.end);
        if (score > best_score) {
            best_score = score;
            best = step.aim;
        }
    }
    return best;
}

/* ---- The tick -------------------------------------------------------------------------------- */

static void step_aside(sc_guard_tick_ctx *ctx, uint32_t asker) {
    const sc_guard_context *context = ctx->context;
    sc_guard *guard = ctx->guard;
    sc_right_of_way *right = &guard->right_of_way;
    const sc_neighbour *other = &context->neighbours[asker];
    const bool is_new = right->depth == 0 || right->asker != asker;
    right->asker = asker;
    right->leader = leader_of(context, asker);
    right->depth = other->right_of_way.depth + 1;
    if (is_new) {
        log_reason(
            ctx, (sc_reason){SC_GUARD_GIVES_WAY, .more = {(float)asker}, .at = guard->mover.foot});
    }
    if (!is_in_lane(ctx, asker)) {
        right->toward = guard->mover.foot;
    } else if (is_new || !right->walks || every_n_ticks(ctx, CHOOSE_EVERY)) {
        right->toward = choose_step(ctx);
    }
    const bool has_step = vec_xz_distance(right->toward, guard->mover.foot) > 0;
    const float speed = maxf(ctx->params->return_speed, other->right_of_way.speed);
    ctx->intent.toward = right->toward;
    ctx->intent.speed = has_step ? speed : 0;
    ctx->intent.walk_tested = false;
}

void sc_give_way(sc_guard_tick_ctx *ctx, bool awake) {
    sc_guard *guard = ctx->guard;
    sc_right_of_way *right = &guard->right_of_way;
    right->seniority = ctx->intent.speed > 0 ? mini(right->seniority + 1, MAX_SENIORITY) : 0;
    const int32_t asker = awake && !ctx->intent.swinging ? find_asker(ctx) : SC_NO_GUARD;
    if (asker != SC_NO_GUARD) {
        step_aside(ctx, (uint32_t)asker);
    } else if (right->depth > 0) {
        right->asker = right->leader = right->depth = 0;
        guard->path = (sc_path_follower){.goal = guard->path.goal};
    }
}

/* Behind one that is giving way to it, or that goes first and is itself held up. */
static bool is_following(const sc_guard_context *context, uint32_t other) {
    const sc_right_of_way *right = &context->neighbours[other].right_of_way;
    const bool is_queue = right->depth > 0 ? right->asker == context->index
                                           : right->blocked_ticks > 0 &&
                                                 inherited_priority(context, other) >
                                                     inherited_priority(context, context->index);
    return is_queue && lane_distance(context, context->index, context->guards[other].foot) <
                           width_of(context, context->index, other);
}

sc_vec3 sc_keep_following_gap(const sc_guard_tick_ctx *ctx, sc_vec3 wish) {
    const sc_guard_context *context = ctx->context;
    float gap = MAX_FOLLOWING_GAP;
    for (uint32_t i = 0; i < context->guard_count; i++) {
        gap = is_following(context, i) ? minf(gap, gap_between(context, context->index, i)) : gap;
    }
    const float pace =
        clampf(2 * (gap - MIN_FOLLOWING_GAP) / (MAX_FOLLOWING_GAP - MIN_FOLLOWING_GAP), 0, 1);
    return vec_scale(wish, pace);
}

void sc_note_blocking(const sc_guard_tick_ctx *ctx, bool tried, bool stopped) {
    const sc_guard_context *context = ctx->context;
    sc_guard *guard = ctx->guard;
    sc_right_of_way *right = &guard->right_of_way;
    bool by_junior = false;
    bool by_senior = false;
    right->held_up = false;
    for (uint32_t i = 0; stopped && i < context->guard_count; i++) {
        const float reach = is_following(context, i) ? MAX_FOLLOWING_GAP : CONTACT_GAP;
        if (gap_between(context, context->index, i) < reach &&
            is_ahead(context->guards[i].foot, guard->mover.foot, ctx->intent.toward)) {
            const bool is_senior =
                inherited_priority(context, i) > inherited_priority(context, context->index);
            *(is_senior ? &by_senior : &by_junior) = true;
            right->held_up |= context->neighbours[i].right_of_way.walks;
        }
    }
    guard->queueing |= by_junior || by_senior || right->depth > 0;
    right->blocked_ticks = by_junior ? right->blocked_ticks + 1 : 0;
    if (right->blocked_ticks >= GIVE_IN_TICKS) {
        right->blocked_ticks = 0;
        right->seniority = right->depth > 0 || by_senior ? right->seniority : 0;
    }
    right->toward = ctx->intent.toward;
    right->speed = ctx->intent.speed;
    right->walks = tried;
    right->priority = own_priority(ctx);
}
