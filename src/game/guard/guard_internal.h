/* One guard's tick, and the steps that make it up: perception, the behaviour tree, locomotion. */
#ifndef SC_GAME_GUARD_GUARD_INTERNAL_H
#define SC_GAME_GUARD_GUARD_INTERNAL_H

#include "game/guard/guard_defs.h"
#include "game/guard/sight.h"

/* What the tree's action asks of the body. Zeroed, it stands still. */
typedef struct sc_intent {
    sc_guard_mode mode;
    sc_vec3 toward; /* reached in a straight line */
    float speed;
    float yaw; /* to turn to, if `faces`; otherwise it looks where it is going */
    bool faces;
    bool walk_tested; /* a walk test has got there from about here */
    bool blocked;     /* it can get no nearer */
    bool homing;      /* on its route or on the way back, so it drops no breadcrumbs */
    bool travelling, swinging, looking, detouring; /* each keeps its part of the state alive */
} sc_intent;

typedef struct sc_guard_tick_ctx {
    sc_guard *guard;
    const sc_guard_context *context;
    const sc_guard_params *params;
    const sc_guard_baked *baked;
    sc_patrol patrol;
    const sc_target *target; /* once it has perceived */
    sc_intent intent;
    sc_reason obstacle; /* why the last sc_walk_to was blocked */
    bool acted;         /* an action has set the intent */
    bool hit;
} sc_guard_tick_ctx;

/* perception.c */
void sc_perceive(sc_guard_tick_ctx *ctx);
void sc_forget(sc_perception *perception);
/* Tells the guards in earshot of the place that it remembers. */
void sc_shout(const sc_guard_tick_ctx *ctx);
/* The ticks for which it goes on walking to the remembered place. */
int32_t sc_memory_span(const sc_guard_tick_ctx *ctx);
/* The solid between its eye and both the hero's head and chest, or SC_NO_SOLID. */
sc_line sc_line_to_target(const sc_guard_tick_ctx *ctx);

/* bt_tick.c */
/* Unless it is awake the tree is not ticked, and whatever was running is halted. */
void sc_bt_tick(sc_guard_tick_ctx *ctx, bool awake);

/* path_follow.c */
typedef enum sc_move_status {
    SC_MOVING,
    SC_BLOCKED /* it is as near as it can get, for now */
} sc_move_status;

/* Sets the intent to walk toward a goal, round whatever is in the way. */
sc_move_status sc_walk_to(sc_guard_tick_ctx *ctx, sc_vec3 goal, float speed);
/* Whether a solid that can move bars its next few metres toward a place, or has left a gap there.
 */
bool sc_finds_way_shut(const sc_guard_tick_ctx *ctx, sc_vec3 toward);
/* Logs why that walk is blocked, and what the guard does about it. */
void sc_explain_obstacle(const sc_guard_tick_ctx *ctx, sc_response response);
/* Counts the move that it has just made from a place. */
void sc_note_progress(const sc_guard_tick_ctx *ctx, sc_vec3 from);
/* Starts on a new goal. Where the straight way is known to be clear, it plans only if stopped. */
void sc_set_goal(sc_guard *guard, sc_vec3 goal, bool known_clear);

/* escape.c */
/* Looks for a way out, if it stands where it cannot walk out. */
void sc_check_wedged(const sc_guard_tick_ctx *ctx);
/* Takes one tick of that way, and returns false if it is on none. */
bool sc_escape_tick(const sc_guard_tick_ctx *ctx);

/* breadcrumbs.c */
void sc_drop_crumb(sc_guard *guard, float spacing, float width);

/* avoidance.c */
enum {
    SC_MAX_NEIGHBOURS = 11 + SC_MAX_HEROES
};

typedef struct sc_avoidance {
    sc_vec3 wish;                                     /* bent to pass them */
    sc_character_capsule capsules[SC_MAX_NEIGHBOURS]; /* that it must not walk into */
    uint32_t count;
} sc_avoidance;

sc_avoidance sc_avoid_neighbours(const sc_guard_tick_ctx *ctx, sc_vec3 wish);

/* give_way.c */
/* Replaces the intent's walk with a step aside, if a guard that goes first cannot get past. */
void sc_give_way(sc_guard_tick_ctx *ctx, bool awake);
/* Slows a wish, since one that is giving way needs room to turn a corner. */
sc_vec3 sc_keep_following_gap(const sc_guard_tick_ctx *ctx, sc_vec3 wish);
/* After the move: whether it tried to walk, and whether it was stopped. */
void sc_note_blocking(const sc_guard_tick_ctx *ctx, bool tried, bool stopped);

/* passage.c */
/* Stops a patrol short of a passage that another guard is coming through. */
void sc_wait_at_passage(sc_guard_tick_ctx *ctx);

/* locomotion.c */
void sc_guard_move(sc_guard_tick_ctx *ctx);
void sc_move_with_care(sc_mover *mover, sc_mover_input input, const sc_mover_context *context);
sc_mover_context sc_body_context(const sc_guard_tick_ctx *ctx);

static inline void log_reason(const sc_guard_tick_ctx *ctx, sc_reason reason) {
    sc_log_reason(ctx->context->log, reason);
}

static inline void log_event(const sc_guard_tick_ctx *ctx, sc_event_kind kind, float value) {
    const sc_event event = {.kind = kind, .value = value, .at = ctx->guard->mover.foot};
    sc_log_event(ctx->context->log, event);
}

static inline sc_mover_context walk_test_context(const sc_guard_tick_ctx *ctx) {
    sc_mover_context context = sc_body_context(ctx);
    context.cache = ctx->context->scratch->walk_test_cache;
    return context;
}

/* Once in a period, and not for all the guards at once. */
static inline bool every_n_ticks(const sc_guard_tick_ctx *ctx, uint32_t period) {
    return (ctx->guard->clock + ctx->context->index) % period == 0;
}

static inline bool is_calm(sc_guard_mode mode) {
    return mode < SC_GUARD_SUSPECT;
}

/* Giving way, or calmly waiting for another to. That time does not try its patience. */
static inline bool sc_is_taking_turns(const sc_guard *guard) {
    const sc_right_of_way *right = &guard->right_of_way;
    return right->depth > 0 || (is_calm(guard->mode) && right->held_up);
}

/* A corner is passed closely, since only the line from it has been tried. But a crowd cannot all
 * stand on one spot. */
static inline float sc_corner_reach(const sc_guard *guard) {
    return guard->right_of_way.held_up ? 2 * guard->mover.radius : SC_AT_POINT;
}

static inline bool is_hunting(sc_guard_mode mode) {
    return mode >= SC_GUARD_CHASE;
}

/* It stays in the state that it was in, as far as that is true of one who stands still. */
static inline sc_guard_mode sc_mode_while_standing(const sc_guard *guard) {
    if (is_hunting(guard->mode) && guard->perception.sees) {
        return SC_GUARD_CHASE;
    }
    return guard->mode > SC_GUARD_SUSPECT ? SC_GUARD_SUSPECT : guard->mode;
}

static inline float route_gap(const sc_guard_tick_ctx *ctx) {
    const sc_vec3 foot = ctx->guard->mover.foot;
    return walking_gap(foot, sc_patrol_nearest(&ctx->patrol, ctx->guard->patrol_next, foot));
}

#endif
