/* The order of a tick: resize, steer, dash, jump, fall, climb or move against the level, turn. */
#include "game/mover/mover.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "game/mover/mover_internal.h"

enum {
    MAX_LANDINGS = 4,   /* in one tick */
    MAX_TICKS = 1 << 30 /* that are counted */
};

static const float PLACING_REACH = 0.05f; /* metres above the ground that count as on it */
static const float SLOPE_SLACK = 1e-5f;   /* so that a slope of exactly the limit is walkable */

typedef enum memo_slot {
    MEMO_GROUND_COSINE,
    MEMO_STEERING,
    MEMO_BODY,
    MEMO_TURN
} memo_slot_t;

_Static_assert((int)MEMO_TURN < (int)SC_CACHED_MEMOS, "the cache has a memo for each");

/* For a function of a parameter. */
static inline float recall(const sc_move *move, memo_slot_t slot, float (*function)(float),
                           float argument) {
    return move->cache != NULL ? memo_call(&move->cache->memos[slot], function, argument)
                               : function(argument);
}

/* Member by member, since most of it is room for events that do not happen. */
static void begin_move(sc_move *move, sc_mover *mover, const sc_mover_input *input,
                       const sc_mover_context *context) {
    move->mover = mover;
    move->input = input;
    move->params = context->params;
    move->query_world = context->query_world;
    move->cache = context->cache;
    move->log = context->log;
    move->ground_cosine =
        recall(move, MEMO_GROUND_COSINE, sc_cos_degrees, move->params->slope_limit) - SLOPE_SLACK;
    move->external_velocity = input->external_velocity;
    move->landed = move->is_clear = move->one_surface = false;
    sc_move_events *events = &move->events;
    events->wall = (sc_impact){.happened = false};
    events->slope.happened = events->ceiling.happened = events->body.happened = false;
    events->refusal.happened = events->stepped = false;
    events->snapped = 0;
}

/* While it slides down a slope, pushing uphill does nothing, or it could hang there. */
static sc_vec3 usable_wish(const sc_move *move) {
    const sc_mover *mover = move->mover;
    const sc_vec3 wish = vec_xz(move->input->wish);
    if (mover->grounded || mover->slope == 0 || mover->velocity.y >= 0) {
        return wish;
    }
    sc_planes uphill = {0};
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        if (mover->contacts[i].kind == SC_CONTACT_STEEP) {
            planes_add(&uphill, vec_normalize(vec_xz(mover->contacts[i].normal)));
        }
    }
    return planes_slide(&uphill, wish);
}

/* Speed down a steep surface comes from gravity, so not even instant steering takes it away. */
static sc_vec3 steer_at_once(const sc_move *move, sc_vec3 target) {
    const sc_mover *mover = move->mover;
    if (mover->grounded || mover->velocity.y >= 0 || move->input->weightless) {
        return target;
    }
    const sc_vec3 eased = sc_ease_vec(mover->velocity, target, move->params->air_rate);
    sc_vec3 velocity = target;
    int32_t slopes = 0;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        if (mover->contacts[i].kind == SC_CONTACT_STEEP) {
            const sc_vec3 downhill = vec_normalize(vec_xz(mover->contacts[i].normal));
            velocity = vec_mul_add(target, downhill, vec_dot(vec_sub(eased, target), downhill));
            slopes++;
        }
    }
    /* Along a wall or a crease, the slide may go any way. */
    return slopes > 0 && mover->contact_count > 1 ? eased : velocity;
}

static float steering_rate(const sc_move *move) {
    const sc_mover_params *params = move->params;
    const sc_vec3 wish = move->input->wish;
    if (!move->mover->grounded) {
        return params->air_rate;
    }
    if (wish.x == 0 && wish.z == 0) {
        return params->ground_rate * params->brake;
    }
    const bool reversing = vec_dot(wish, move->mover->velocity) < 0;
    return params->ground_rate * (reversing ? params->reverse : 1);
}

static void steer(sc_move *move) {
    sc_mover *mover = move->mover;
    const sc_mover_params *params = move->params;
    const sc_vec3 wish = vec_scale(usable_wish(move), mover->crouched ? params->crouch_speed : 1);
    const sc_vec3 target = vec_add_y(wish, mover->velocity.y);
    if (params->instant) {
        mover->velocity = steer_at_once(move, target);
        return;
    }
    const float fraction = recall(move, MEMO_STEERING, sc_ease_fraction, steering_rate(move));
    mover->velocity.x = sc_ease_by(mover->velocity.x, target.x, fraction);
    mover->velocity.y = target.y;
    mover->velocity.z = sc_ease_by(mover->velocity.z, target.z, fraction);
}

static void apply_gravity(sc_move *move) {
    sc_mover *mover = move->mover;
    const bool is_held_up =
        sc_mover_is_supported(mover) || move->input->weightless || sc_mover_is_dashing(mover);
    const bool hangs = mover->jump_phase != SC_BALLISTIC && move->input->jump;
    mover->velocity.y = is_held_up ? 0 : sc_fall(move->params, mover->velocity.y, hangs);
}

static void forget_contacts(sc_mover *mover) {
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        mover->contacts[i] = (sc_contact){.triangle = 0};
    }
    mover->contact_count = 0;
    mover->touching = 0;
    mover->touched_deadly = false;
    mover->wedged = false;
}

static inline void update_query_cache(const sc_move *move) {
    const sc_vec3 foot = move->mover->foot;
    const float reach = move->mover->radius + SC_SAME_LEVEL;
    const sc_vec3 end =
        vec_mul_add(foot, vec_add(move->mover->velocity, move->external_velocity), SC_DT);
    const sc_aabb swept =
        aabb_union(aabb_around(foot, reach),
                   aabb_around(vec_add_y(end, move->mover->height - move->mover->radius), reach));
    if (move->cache != NULL && !cache_covers(move->cache, move->query_world->world, swept)) {
        sc_query_cache_cover(move->cache, move->query_world->world, swept);
    }
}

static void travel(sc_move *move) {
    sc_mover *mover = move->mover;
    const sc_vec3 apart = move->input->capsule_count > 0 ? sc_move_separation(move) : vec3(0, 0, 0);
    move->external_velocity = vec_mul_add(move->external_velocity, apart, SC_TICK_RATE);
    if (mover->grounded && move->external_velocity.y > 0) {
        sc_move_leave_ground(move, SC_WALKED_OFF);
    }
    float time = mover->climbing && sc_move_climb(move) ? 0 : SC_DT;
    for (int32_t i = 0; i < 2 * MAX_LANDINGS && time > 0; i++) {
        time = mover->grounded ? sc_ground_move(move, time) : sc_air_move(move, time);
    }
}

static void update_air_state(sc_move *move) {
    sc_mover *mover = move->mover;
    const sc_impact *slope = &move->events.slope;
    mover->air_ticks = mini(mover->air_ticks + 1, MAX_TICKS);
    mover->air.ticks = mini(mover->air.ticks + 1, MAX_TICKS);
    mover->air.apex = maxf(mover->air.apex, mover->foot.y - mover->air.start.y);
    mover->slope = slope->happened ? sc_slope_degrees(move_face(move, slope->contact.triangle)) : 0;
    const bool sinking =
        mover->velocity.y <= 0 && !move->input->weightless && !sc_mover_is_dashing(mover);
    mover->fell_short |= mover->air.cause == SC_JUMPED && sinking && move->events.wall.happened;
}

/* The drawn body lags the foot's changes of height on the ground, but keeps up with a jump. */
static void follow_with_body(const sc_move *move, const sc_move_start *before) {
    sc_mover *mover = move->mover;
    const sc_mover_params *params = move->params;
    const bool walked = mover->grounded && before->grounded;
    const float max = snap_reach(params);
    const float lag = clampf(before->body_y - (walked ? mover->foot.y : before->foot.y), -max, max);
    mover->body_y = lag == 0
                        ? mover->foot.y
                        : sc_ease_by(mover->foot.y + lag, mover->foot.y,
                                     recall(move, MEMO_BODY, sc_ease_fraction, params->body_rate));
}

static void turn(const sc_move *move) {
    sc_mover *mover = move->mover;
    const sc_vec3 velocity = mover->velocity;
    if (mover->climbing || vec_xz_length(velocity) > move->params->turn_speed) {
        mover->yaw = sc_ease_degrees_by(
            mover->yaw, mover->climbing ? mover->ladder_yaw : sc_direction_yaw(velocity),
            recall(move, MEMO_TURN, sc_ease_fraction, move->params->turn_rate));
    }
}

void sc_mover_place(sc_mover *mover, sc_vec3 foot, float yaw, const sc_mover_context *context) {
    *mover = (sc_mover){.foot = foot,
                        .yaw = sc_wrap_degrees(yaw),
                        .radius = context->params->radius,
                        .height = full_height(context->params),
                        .ground_normal = {0, 1, 0}};
    const sc_mover_input still = {0};
    sc_move move;
    begin_move(&move, mover, &still, context);
    sc_move_leave_solid_at_start(&move);
    sc_move_depenetrate(&move);
    const sc_snap_query snap = {.reach = PLACING_REACH,
                                .likely = PLACING_REACH,
                                .drift = SC_SAME_LEVEL,
                                .highest = mover->foot.y + move.params->step_height,
                                .lowest = -INFINITY};
    sc_ledge footing;
    sc_obstacle below;
    sc_move_snap_to_ground(&move, &snap, &footing, &below);
    if (!mover->grounded) {
        sc_move_leave_ground(&move, SC_PLACED_IN_AIR);
    }
    mover->body_y = mover->foot.y;
}

static bool capsule_fits(sc_vec3 foot, float height, const sc_mover_context *context) {
    const float radius = context->params->radius;
    const sc_capsule capsule = {vec_add_y(foot, radius), height - 2 * radius,
                                radius - SC_SAME_LEVEL};
    sc_sweep_hit hit;
    return !sc_overlap_capsule(context->query_world, context->cache, &capsule, &hit);
}

void sc_mover_place_to_fit(sc_mover *mover, sc_vec3 foot, float yaw,
                           const sc_mover_context *context) {
    sc_mover_params params = *context->params;
    sc_mover_context sized = *context;
    const bool crouched = !capsule_fits(foot, full_height(&params), context) &&
                          capsule_fits(foot, crouched_height(&params), context);
    params.height = crouched ? crouched_height(&params) : params.height;
    sized.params = &params;
    sc_mover_place(mover, foot, yaw, &sized);
    mover->crouched = crouched;
}

void sc_mover_launch(sc_mover *mover, float upward, const sc_mover_context *context) {
    const sc_mover_input still = {0};
    sc_move move;
    begin_move(&move, mover, &still, context);
    if (mover->climbing) {
        sc_move_let_go(&move, SC_CLIMB_LET_GO);
    }
    if (sc_mover_is_dashing(mover)) {
        sc_move_end_dash(&move);
    }
    mover->jump_phase = SC_BALLISTIC;
    if (upward > 0) {
        sc_move_leave_ground(&move, SC_JUMPED);
    }
    mover->velocity.y = mover->grounded ? 0 : upward;
}

void sc_mover_shove(sc_mover *mover, sc_vec3 by, const sc_mover_context *context) {
    const sc_mover_input input = {.external_velocity = vec_scale(by, SC_TICK_RATE)};
    sc_vec3 velocity = mover->velocity;
    sc_move move;
    begin_move(&move, mover, &input, context);
    move.log = NULL;
    mover->velocity = vec3(0, 0, 0);
    update_query_cache(&move);
    travel(&move);
    velocity.y = mover->grounded ? 0 : velocity.y;
    mover->velocity = velocity;
}

sc_contact_class sc_classify_contact(sc_vec3 normal, const sc_mover_params *params) {
    const sc_move move = {.ground_cosine = sc_cos_degrees(params->slope_limit) - SLOPE_SLACK};
    return sc_move_classify(&move, normal);
}

/* A body that a game has added is no part of the world, and may be a ladder. */
static bool may_have_ladders(const sc_query_world *query_world) {
    return (query_world->world->any_surface & SC_LADDER) != 0 || query_world->body_count > 0;
}

static void note_start(sc_move_start *start, const sc_mover *mover) {
    start->foot = mover->foot;
    start->body_y = mover->body_y;
    start->touching = mover->touching;
    start->contact_count = mover->contact_count;
    for (uint32_t i = 0; i < SC_MAX_CONTACTS; i++) {
        start->normals[i] = mover->contacts[i].normal;
    }
    start->bump_debounce_ticks = mover->bump_debounce_ticks;
    start->refusal_debounce_ticks = mover->refusal_debounce_ticks;
    start->grounded = mover->grounded;
    start->fell_short = mover->fell_short;
}

void sc_mover_tick(sc_mover *mover, const sc_mover_input *input, const sc_mover_context *context) {
    sc_move_start before;
    note_start(&before, mover);
    sc_move move;
    begin_move(&move, mover, input, context);
    if (mover->radius != move.params->radius || mover->height != full_height(move.params) ||
        input->crouch || mover->crouched) {
        sc_move_resize(&move);
    }
    if (!mover->climbing) {
        steer(&move);
    }
    if (input->dash || mover->dash.wait_left > 0) {
        sc_move_dash(&move);
    }
    sc_move_jump(&move);
    apply_gravity(&move);

    forget_contacts(mover);
    if (mover->enclosed_by != 0) {
        sc_move_leave_enclosing_solid(&move);
    }
    update_query_cache(&move);
    travel(&move);
    if (!move.is_clear) {
        sc_move_depenetrate(&move);
    }
    if (!sc_mover_is_supported(mover)) {
        update_air_state(&move);
    }
    if (!mover->climbing && may_have_ladders(context->query_world)) {
        sc_move_reach_for_ladder(&move);
    }
    sc_move_report(&move, &before);

    follow_with_body(&move, &before);
    if (!input->keep_yaw || mover->climbing) {
        turn(&move);
    }
}
