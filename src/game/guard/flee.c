/* Where a fleeing guard runs to. */
#include "base/trig.h"
#include "game/guard/guard_internal.h"

enum {
    FLEE_EVERY = 20 /* ticks between choices */
};

/* Metres. */
static const float FLEE_DISTANCE = 4;
static const float MIN_GAIN = 0.5f; /* for which it turns aside, or runs at all */

sc_vec3 sc_choose_flee_point(const sc_guard_tick_ctx *ctx, sc_vec3 threat, bool afresh) {
    static const float TURNS[] = {0, 45, -45, 90, -90};
    sc_guard *guard = ctx->guard;
    if (afresh || every_n_ticks(ctx, FLEE_EVERY)) {
        const sc_mover_context context = walk_test_context(ctx);
        const sc_vec3 foot = guard->mover.foot;
        const float away = sc_direction_yaw(vec_sub(foot, threat));
        sc_vec3 best = foot;
        for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
            const sc_vec3 aim = vec_mul_add(foot, sc_yaw_direction(away + TURNS[i]), FLEE_DISTANCE);
            const sc_vec3 end =
                sc_walk_test_clearance(foot, aim, SC_KEEP_LINE, INFINITY, &context).end;
            if (vec_distance(end, threat) > vec_distance(best, threat) + MIN_GAIN) {
                best = end;
            }
        }
        sc_set_goal(guard, best, true);
    }
    return guard->path.goal;
}
