#include "bench/race.h"

#include "base/vec.h"
#include "bench/require.h"
#include "bench/timing.h"
#include "game/params.h"

enum {
    MAX_RUNNERS = 3,
    MAX_ROUNDS = 15
};

static const double MAX_DISAGREEMENT = 0.1;

typedef struct work {
    double walked, climbed;
    int32_t ground_ticks;
} work_t;

static void place_jolt(void *self, sc_vec3 foot) {
    jolt_place(self, foot);
}

static bool tick_jolt(void *self, sc_vec3 wish, bool jump, sc_vec3 *foot) {
    return jolt_tick(self, wish, jump, foot);
}

runner_t jolt_runner(const char *name, const sc_vec3 *corners, size_t corner_count) {
    const sc_mover_params p = sc_params_default().mover;
    const jolt_tuning_t tuning = {
        p.radius,      p.height,   p.slope_limit, p.step_height, p.step_height + p.snap_margin,
        p.ground_rate, p.air_rate, p.gravity,     p.jump_speed};
    return (runner_t){name, jolt_create(corners, corner_count, &tuning), place_jolt, tick_jolt};
}

static void run_leg(const runner_t *runner, const leg_t *leg, int32_t clock, work_t *done) {
    sc_vec3 foot = leg->deck ? vec_add(leg->start, deck_offset(leg->deck, clock)) : leg->start;
    runner->place(runner->self, foot);
    for (int32_t tick = 0; tick < LEG_TICKS; tick++) {
        const sc_vec3 was = foot;
        done->ground_ticks +=
            runner->tick(runner->self, leg->wishes[tick], leg->jumps[tick], &foot);
        done->walked += vec_xz_distance(foot, was);
        done->climbed += maxf(foot.y - was.y, 0);
    }
}

static bool agree(double a, double b) {
    return fabs(a / b - 1) <= MAX_DISAGREEMENT;
}

double race(const runner_t *runners, size_t runner_count, const leg_t *legs, int32_t leg_count,
            bool quick) {
    const int32_t rounds = quick ? 5 : MAX_ROUNDS;
    double times[MAX_RUNNERS][MAX_ROUNDS];
    work_t done[MAX_RUNNERS];
    for (int32_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < runner_count; i++) {
            done[i] = (work_t){0};
            times[i][round] = -clock_seconds(CLOCK_THREAD_CPUTIME_ID);
            for (int32_t leg = 0; leg < leg_count; leg++) {
                run_leg(&runners[i], &legs[leg], (round * leg_count + leg) * LEG_TICKS, &done[i]);
            }
            times[i][round] += clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        }
    }
    const double ticks = leg_count * LEG_TICKS;
    double quickest_peer = HUGE_VAL;
    for (size_t i = 0; i < runner_count; i++) {
        const double seconds = median(times[i], (size_t)rounds);
        printf("  %-14s %7.3f us a tick; walked %.0f m, climbed %.0f m, %.0f%% on the ground\n",
               runners[i].name, 1e6 * seconds / ticks, done[i].walked, done[i].climbed,
               100 * done[i].ground_ticks / ticks);
        require(agree(done[i].walked, done[0].walked) &&
                    agree(done[i].ground_ticks, done[0].ground_ticks),
                "they did not do the same work");
        quickest_peer = i > 0 ? fmin(quickest_peer, seconds) : quickest_peer;
    }
    return quickest_peer / median(times[0], (size_t)rounds);
}
