/* Seeded play among boxes. Every number in a guard's reasons is held against the state, and against
 * geometry worked out here in doubles; and a guard that gets nowhere must say so. */
#include <math.h>

#include "game/guard/sight.h"
#include "support/guard_fixture.h"

enum {
    BOXES = 14,
    GUARDS = 3,
    SCENES = 24,
    TICKS = 1500,
    MAX_SILENT_TICKS = 5 * SC_TICK_RATE
};

static const double MARGIN = 0.003; /* metres; a line that grazes a box is not judged */
static const double DEGREES = 57.29577951308232;

typedef struct scene {
    guard_fixture_t *fixture;
    sc_aabb boxes[BOXES + 1]; /* by solid */
    sc_mover guards_before[GUARDS];
    sc_vec3 anchors[GUARDS];
    int32_t silent_ticks[GUARDS];
    uint32_t *met; /* how often each code was checked */
} scene_t;

static bool crosses(sc_aabb box, double grown, sc_vec3 from, sc_vec3 to) {
    const double starts[] = {from.x, from.y, from.z};
    const double ends[] = {to.x, to.y, to.z};
    const double lows[] = {box.low.x, box.low.y, box.low.z};
    const double highs[] = {box.high.x, box.high.y, box.high.z};
    double enter = 0;
    double leave = 1;
    for (int32_t axis = 0; axis < 3; axis++) {
        const double a = (lows[axis] - grown - starts[axis]) / (ends[axis] - starts[axis]);
        const double b = (highs[axis] + grown - starts[axis]) / (ends[axis] - starts[axis]);
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return enter <= leave;
}

static bool crosses_any(const scene_t *s, double grown, sc_vec3 from, sc_vec3 to) {
    bool crossed = false;
    for (size_t i = 0; i < COUNT_OF(s->boxes); i++) {
        crossed = crossed || crosses(s->boxes[i], grown, from, to);
    }
    return crossed;
}

static double distance_between(sc_vec3 a, sc_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.z - b.z), a.y - b.y);
}

typedef struct lines {
    bool surely_clear, maybe_clear; /* some line that is level enough */
    bool through_solid;             /* the one that the reason names */
    double flattest;
} lines_t;

static lines_t measure_lines(const scene_t *s, const sc_reason *reason, double half_pitch) {
    const sc_mover *hero = &s->fixture->game->heroes[0].mover;
    const sc_vec3 eye =
        vec_add_y(s->guards_before[reason->actor].foot, s->fixture->game->params.guard.eye_height);
    lines_t found = {.flattest = 90};
    for (int32_t part = 0; part < 2; part++) {
        const sc_vec3 aim = vec_add_y(hero->foot, (part == 0 ? 0.95f : 0.6f) * hero->height);
        const double pitch =
            atan2(aim.y - eye.y, hypot((double)aim.x - eye.x, (double)aim.z - eye.z)) * DEGREES;
        found.flattest = fabs(pitch) < fabs(found.flattest) ? pitch : found.flattest;
        found.surely_clear |= fabs(pitch) < half_pitch - 0.01 && !crosses_any(s, MARGIN, eye, aim);
        found.maybe_clear |= fabs(pitch) < half_pitch + 0.01 && !crosses_any(s, -MARGIN, eye, aim);
        found.through_solid |=
            reason->solid != SC_NO_SOLID && crosses(s->boxes[reason->solid], MARGIN, eye, aim);
    }
    return found;
}

static void check_sight(const scene_t *s, const sc_reason *reason, double distance) {
    const sc_guard_params *params = &s->fixture->game->params.guard;
    const sc_mover *guard = &s->guards_before[reason->actor];
    const sc_vec3 offset = vec_sub(guard_fixture_hero(s->fixture), guard->foot);
    const double angle =
        fabs(remainder(atan2((double)offset.x, (double)offset.z) * DEGREES - guard->yaw, 360));
    const lines_t found = measure_lines(s, reason, params->half_pitch);
    assert_near(reason->value, distance, 1e-4);
    assert_near(reason->limit, params->range, 0);
    assert_true(guard_fixture_guard(s->fixture, (uint32_t)reason->actor)->perception.sees ==
                (reason->code == SC_SIGHT_CLEAR));
    assert_true((reason->code == SC_SIGHT_TOO_FAR) == (reason->value >= reason->limit));
    if (reason->code == SC_SIGHT_TOO_STEEP) {
        assert_near(reason->more[0], found.flattest, 0.02);
        assert_true(fabsf(reason->more[0]) > reason->more[1] && angle < params->half_angle + 0.02);
    } else if (reason->code != SC_SIGHT_TOO_FAR) {
        assert_near(reason->more[0], angle, 0.02);
        assert_true((reason->code == SC_SIGHT_WIDE) == (reason->more[0] > reason->more[1]));
    }
    assert_true(reason->code != SC_SIGHT_CLEAR || found.maybe_clear);
    assert_true(reason->code != SC_SIGHT_BLOCKED || (!found.surely_clear && found.through_solid));
}

static void check_reason(const scene_t *s, const sc_reason *reason) {
    const sc_vec3 foot = s->guards_before[reason->actor].foot;
    const double distance = distance_between(foot, guard_fixture_hero(s->fixture));
    switch (reason->code) {
    case SC_SIGHT_CLEAR:
    case SC_SIGHT_TOO_FAR:
    case SC_SIGHT_WIDE:
    case SC_SIGHT_TOO_STEEP:
    case SC_SIGHT_BLOCKED:
        check_sight(s, reason, distance);
        break;
    case SC_NOISE_HEARD:
    case SC_NOISE_TOO_FAR:
        assert_near(reason->value, distance, 1e-4);
        assert_near(reason->limit, s->fixture->game->heroes[0].noise, 0);
        assert_true((reason->code == SC_NOISE_HEARD) == (reason->value < reason->limit));
        break;
    case SC_SWING_HIT:
        assert_near(reason->value, distance, 1e-4);
        assert_true(reason->value <= reason->limit && measure_lines(s, reason, 90).maybe_clear);
        break;
    case SC_SWING_TOO_FAR:
        assert_near(reason->value, distance, 1e-4);
        assert_true(reason->value > reason->limit);
        break;
    case SC_SWING_BLOCKED:
        assert_true(!measure_lines(s, reason, 90).surely_clear);
        assert_true(measure_lines(s, reason, 90).through_solid);
        break;
    case SC_GUARD_DEAD_END:
        assert_near(reason->value, distance_between(foot, reason->at), 1e-4);
        break;
    case SC_GUARD_DETOUR:
        assert_near(reason->limit, distance_between(foot, reason->at), 1e-4);
        assert_true(reason->value >= reason->limit);
        break;
    case SC_GUARD_GOAL_TAKEN: {
        const int32_t other = (int32_t)reason->more[1];
        const sc_vec3 there =
            other == SC_HERO ? guard_fixture_hero(s->fixture) : s->guards_before[other].foot;
        assert_true(vec_xz_distance(there, reason->at) < 0.7f);
        break;
    }
    default:
        return;
    }
    s->met[reason->code]++;
}

static bool says_it_is_stopped(const sc_log *log, int32_t guard) {
    return sc_log_find(log, SC_GUARD_DEAD_END, guard) ||
           sc_log_find(log, SC_GUARD_NO_PROGRESS, guard) ||
           sc_log_find(log, SC_GUARD_GOAL_TAKEN, guard);
}

static void check_headway(scene_t *s, uint32_t index) {
    const sc_game_state *game = s->fixture->game;
    const sc_vec3 foot = guard_fixture_foot(s->fixture, index);
    bool travels = false;
    for (uint32_t node = 0; node < 14; node++) {
        const sc_node_report *report = &sc_game_state_reports(game, index)[node];
        if (report->reason == SC_BT_REASON_GOAL && report->status == SC_RUNNING) {
            travels = true;
            assert_near(report->limit,
                        vec_xz_distance(foot, s->guards_before[index].foot) * SC_TICK_RATE, 1e-3);
        }
    }
    if (!travels || says_it_is_stopped(&game->log, (int32_t)index) ||
        vec_distance(foot, s->anchors[index]) > 0.75f) {
        s->anchors[index] = foot;
        s->silent_ticks[index] = 0;
    }
    assert_true(++s->silent_ticks[index] < MAX_SILENT_TICKS);
}

static sc_vec3 random_place(uint64_t *seed, float height) {
    const float x = random_between(seed, -6, 6);
    return vec3(x, height, random_between(seed, -6, 6));
}

static void build(scene_t *s, uint64_t *seed) {
    s->boxes[0] = (sc_aabb){vec3(-30, -1, -30), vec3(30, 0, 30)};
    for (int32_t i = 1; i <= BOXES; i++) {
        const sc_vec3 low = random_place(seed, i % 5 == 0 ? 2.2f : 0);
        const float width = random_between(seed, 0.1f, 2.5f);
        const float height = random_between(seed, 0.2f, 2.5f);
        s->boxes[i] = (sc_aabb){low, vec_add(low, vec3(width, height, 2.6f - width))};
    }
    for (size_t i = 0; i < COUNT_OF(s->boxes); i++) {
        scene_box(&s->fixture->scene, s->boxes[i].low, s->boxes[i].high);
    }
    for (int32_t i = 0; i < GUARDS; i++) {
        const float z = (float)i * 3 - 3;
        guard_fixture_post_patrol(s->fixture, vec3(-7, 0, z), vec3(9.5f, 0, -z));
    }
    s->fixture->params.mover.height = random_between(seed, 0.7f, 2);
    s->fixture->params.guard.half_pitch = random_between(seed, 15, 60);
    s->fixture->params.guard.half_angle = 60;
    s->fixture->params.guard.damage = 0;
    if (random_between(seed, 0, 1) < 0.4f) { /* a long club, which cover can stop */
        s->fixture->params.guard.attack_range = 3.5f;
        s->fixture->params.guard.hit_range = 4;
    }
    guard_fixture_start(s->fixture, vec3(0, 6, 0));
}

/* The hero drops in, runs about and stands still by turns, often on top of something. */
static void steer(guard_fixture_t *fixture, int32_t tick, uint64_t *seed) {
    if (tick % 500 == 0) {
        guard_fixture_put_hero(fixture, random_place(seed, 6));
    }
    if (tick % 25 == 0) {
        const sc_vec3 way = vec_sub(random_place(seed, 0), guard_fixture_hero(fixture));
        const float pace = tick % 500 > 50 && tick % 500 < 200 ? 1 : 0;
        fixture->command = (sc_command){way.x * pace, way.z * pace,
                                        .jump = pace > 0 && random_between(seed, 0, 1) < 0.3f};
    }
}

static void reasons_agree_with_the_state_and_the_geometry(void **state) {
    static const sc_reason_code WANTED[] = {SC_SIGHT_CLEAR,     SC_SIGHT_TOO_FAR, SC_SIGHT_WIDE,
                                            SC_SIGHT_TOO_STEEP, SC_SIGHT_BLOCKED, SC_NOISE_HEARD,
                                            SC_NOISE_TOO_FAR,   SC_SWING_HIT,     SC_SWING_TOO_FAR,
                                            SC_SWING_BLOCKED,   SC_GUARD_DETOUR,  SC_GUARD_DEAD_END,
                                            SC_GUARD_GOAL_TAKEN};
    uint32_t met[SC_REASON_CODES] = {0};
    for (uint64_t index = 1; index <= SCENES; index++) {
        uint64_t seed = index;
        scene_t s = {.fixture = guard_fixture_renew(state), .met = met};
        build(&s, &seed);
        for (int32_t tick = 0; tick < TICKS; tick++) {
            steer(s.fixture, tick, &seed);
            for (uint32_t i = 0; i < GUARDS; i++) {
                s.guards_before[i] = guard_fixture_guard(s.fixture, i)->mover;
            }
            guard_fixture_tick(s.fixture);
            const sc_log *log = &s.fixture->game->log;
            for (uint32_t i = 0; i < log->reason_count; i++) {
                if (log->reasons[i].actor != SC_HERO) {
                    check_reason(&s, &log->reasons[i]);
                }
            }
            for (uint32_t i = 0; i < GUARDS; i++) {
                check_headway(&s, i);
            }
        }
    }
    for (size_t i = 0; i < COUNT_OF(WANTED); i++) {
        if (met[WANTED[i]] == 0) {
            fail_msg("no scene gave reason %d", WANTED[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(reasons_agree_with_the_state_and_the_geometry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
