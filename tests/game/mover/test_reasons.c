/* On random walks through junk, the numbers in every reason agree with what was seen to happen and
 * with the geometry, measured by other code. */
#include "base/timestep.h"
#include "support/distance.h"
#include "support/junk.h"
#include "support/mover_fixture.h"

static const double ON_IT = 0.035; /* metres; a wall is followed past setbacks of 3 cm */
static const double DEGREES = 57.29577951308232;

/* What the test itself has seen. */
typedef struct witness {
    const mover_fixture_t *fixture;
    sc_mover before;
    sc_vec3 take_off;
    float apex;
    int32_t ticks_in_air; /* before this one */
    int32_t counts[SC_REASON_CODES];
} witness_t;

static double distance_to_solid(const sc_world *world, int32_t solid, sc_vec3 point) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < sc_world_triangle_count(world); i++) {
        if (sc_world_solid_of(world, i) == solid) {
            nearest = fmin(nearest, distance_to_triangle(point, &sc_world_triangles(world)[i]));
        }
    }
    return nearest;
}

static double gap_to_level(const witness_t *w, sc_vec3 from, sc_vec3 to) {
    return distance_to_world(w->fixture->scene.world, from, to, 1);
}

static double pitch_of(sc_vec3 v) {
    return DEGREES * atan2(fabs((double)v.y), hypot((double)v.x, (double)v.z));
}

/* By how much a slope differs from the most like it among the solid's faces and edges there. */
static double slope_error(const witness_t *w, const sc_reason *reason, bool edges_count) {
    const sc_world *world = w->fixture->scene.world;
    const double slope = (double)reason->value;
    double min = INFINITY;
    for (uint32_t i = 0; i < sc_world_triangle_count(world); i++) {
        const sc_triangle *t = &sc_world_triangles(world)[i];
        if (sc_world_solid_of(world, i) != reason->solid ||
            distance_to_triangle(reason->at, t) > ON_IT) {
            continue;
        }
        const sc_vec3 edges[] = {vec_sub(t->b, t->a), vec_sub(t->c, t->b), vec_sub(t->a, t->c)};
        min = fmin(min, fabs(90 - pitch_of(vec_cross(edges[0], edges[1])) - slope));
        for (size_t j = 0; edges_count && j < COUNT_OF(edges); j++) {
            min = fmin(min, fabs(pitch_of(edges[j]) - slope));
        }
    }
    return min;
}

/* How far a level is from the ground that a mover stands on, as that slopes on toward a place. */
static float height_error(const sc_mover *mover, sc_vec3 place) {
    const float run = vec_xz_distance(place, mover->ground_point) + mover->radius;
    const float rise = run * vec_xz_length(mover->ground_normal) / mover->ground_normal.y;
    return maxf(fabsf(place.y - mover->ground_point.y) - rise, 0);
}

/* A height is taken from its ground before or after the tick, or from ground met on the way. */
static void check_height(const witness_t *w, const sc_reason *reason, float height) {
    const sc_vec3 base = vec_add_y(reason->at, -height);
    const float error =
        minf(height_error(&w->before, base), height_error(&w->fixture->mover, base));
    if (w->before.grounded && error > 0.005f) {
        const sc_vec3 own = w->before.ground_point;
        assert_between(base.y, own.y,
                       own.y + w->fixture->params.step_height + w->fixture->params.radius);
    }
}

static void check_ledge(const witness_t *w, const sc_reason *reason) {
    const sc_mover_params *params = &w->fixture->params;
    if (reason->code == SC_STEPPED) {
        assert_between(reason->value, 0, params->step_height + 0.002f);
        assert_near(reason->limit, params->step_height, 0);
        check_height(w, reason, reason->value);
    } else if (reason->code == SC_STEP_TOO_HIGH) {
        assert_between(reason->value, params->step_height, INFINITY);
        assert_near(reason->limit, params->step_height, 0);
        check_height(w, reason, reason->value);
    } else if (reason->code == SC_STEP_TOO_STEEP) {
        const bool is_flight = reason->more[1] > 0;
        assert_near(reason->limit, is_flight ? params->stair_limit : params->slope_limit, 0);
        assert_between(reason->value, reason->limit, 90);
        assert_near(is_flight ? 0 : slope_error(w, reason, true), 0, 0.05);
        check_height(w, reason, reason->more[0]);
    } else {
        assert_between(reason->value, 0, params->height + 0.002f);
        const float skin = 0.0008f; /* at each end; it counts where nothing else is lacking */
        const bool lacks_only_skin = reason->value > params->height - skin;
        assert_near(reason->limit, params->height + (lacks_only_skin ? 2 * skin : 0), 0);
        const sc_vec3 floor = vec_add_y(reason->at, -reason->value);
        assert_between(gap_to_level(w, floor, floor), 0, 2 * params->radius);
    }
}

static void check_drop(const witness_t *w, const sc_reason *reason) {
    const sc_mover_params *params = &w->fixture->params;
    const sc_mover *after = &w->fixture->mover;
    const float reach = params->step_height + params->snap_margin;
    assert_near(reason->limit, reach, 0);
    if (reason->code == SC_SNAPPED) {
        assert_between(reason->value, 0, reach + 0.002f);
        if (w->before.grounded) {
            const float foot = w->before.foot.y - after->foot.y;
            const float ground = w->before.ground_point.y - after->ground_point.y;
            assert_near(reason->value, maxf(foot, ground), 0.002);
        }
    } else if (reason->value < 0) {
        assert_between(gap_to_level(w, vec_add_y(reason->at, -0.01f), vec_add_y(reason->at, -9)),
                       1e-9, 1);
    } else if (reason->more[0] <= reason->more[1]) {
        if (w->before.grounded) {
            const sc_vec3 below = {reason->at.x, w->before.ground_point.y - reason->value,
                                   reason->at.z};
            assert_near(gap_to_level(w, below, below), 0, 0.002);
            /* Ground within reach is left only if the capsule would not fit there. */
            const double room = gap_to_level(w, vec_add_y(below, params->radius + 0.001f),
                                             vec_add_y(below, params->height - params->radius));
            assert_between(reason->value < reach ? room : 0, 0, params->radius);
        }
    }
}

static void check_speed(const witness_t *w, const sc_reason *reason) {
    const mover_fixture_t *fixture = w->fixture;
    const float gained = 2 * MOVER_FIXTURE_SPEED * fixture->params.ground_rate * SC_DT +
                         fixture->params.gravity * SC_DT;
    const float rising = sc_log_has(&fixture->log, SC_EVENT_JUMP) ? fixture->params.jump_speed
                                                                  : w->before.velocity.y;
    if (reason->code == SC_WALL) {
        assert_near(reason->more[0], vec_xz_length(fixture->mover.velocity), 1e-4);
        assert_between(reason->value, 0,
                       hypotf(vec_xz_length(w->before.velocity), rising) + gained);
    } else {
        assert_between(reason->value, 0, maxf(rising, 0) + 1e-4f);
    }
}

static void check_flight(const witness_t *w, const sc_reason *reason) {
    const mover_fixture_t *fixture = w->fixture;
    if (w->ticks_in_air == 0 || sc_log_has(&fixture->log, SC_EVENT_JUMP) ||
        sc_log_has(&fixture->log, SC_EVENT_LEAVE)) {
        return;
    }
    const float covered = vec_xz_distance(fixture->mover.foot, w->take_off);
    assert_near(reason->more[2], covered, 0.15); /* a tick's travel at each end */
    assert_near(reason->more[1], w->apex, reason->code == SC_LANDED ? 1e-4 : 0.12);
    if (reason->code == SC_LANDED) {
        assert_near(reason->more[0], w->ticks_in_air + 1, 0);
        assert_between(reason->value, 0,
                       maxf(fixture->params.gravity * SC_DT - w->before.velocity.y, 0) + 1);
    } else {
        assert_near(reason->value, reason->at.y - fixture->mover.foot.y, 1e-4);
        assert_near(gap_to_level(w, reason->at, reason->at), 0, ON_IT);
    }
}

static void check_reason(const witness_t *w, const sc_reason *reason) {
    const mover_fixture_t *fixture = w->fixture;
    /* A short jump names what it hit but marks the lip, and a press is marked at the foot. */
    if (reason->solid != SC_NO_SOLID && reason->code != SC_JUMP_SHORT &&
        reason->code != SC_JUMP_NO_FOOTING) {
        assert_near(distance_to_solid(fixture->scene.world, reason->solid, reason->at), 0, ON_IT);
    }
    switch (reason->code) {
    case SC_STEPPED:
    case SC_STEP_TOO_HIGH:
    case SC_STEP_TOO_STEEP:
    case SC_STEP_NO_HEADROOM:
        check_ledge(w, reason);
        break;
    case SC_SNAPPED:
    case SC_LEFT_GROUND:
        check_drop(w, reason);
        break;
    case SC_WALL:
    case SC_CEILING:
        check_speed(w, reason);
        break;
    case SC_LANDED:
    case SC_JUMP_SHORT:
    case SC_JUMP_INTO_GAP:
        check_flight(w, reason);
        break;
    case SC_SLIDING:
        assert_between(reason->value, fixture->params.slope_limit, 90);
        assert_near(slope_error(w, reason, false), 0, 0.05);
        break;
    case SC_JUMP_COYOTE:
        assert_near(reason->value, w->ticks_in_air, 0);
        assert_between(reason->value, 1, reason->limit);
        break;
    case SC_JUMP_BUFFERED:
        assert_between(reason->value, 1, reason->limit);
        break;
    case SC_JUMP_TOO_LATE:
    case SC_JUMP_TOO_EARLY:
        assert_between(reason->value, reason->limit + 1, INFINITY);
        break;
    default:
        break;
    }
}

static void follow_flight(witness_t *w) {
    const mover_fixture_t *fixture = w->fixture;
    const bool landed = sc_log_has(&fixture->log, SC_EVENT_LAND);
    w->ticks_in_air = fixture->mover.grounded ? 0 : 1 + (landed ? 0 : w->ticks_in_air);
    if (sc_log_has(&fixture->log, SC_EVENT_JUMP) || sc_log_has(&fixture->log, SC_EVENT_LEAVE)) {
        const sc_reason *left = sc_log_find(&fixture->log, SC_LEFT_GROUND, SC_HERO);
        w->take_off = left ? left->at : w->before.foot;
        w->apex = 0;
    }
    w->apex = maxf(w->apex, fixture->mover.foot.y - w->take_off.y);
}

static void every_reason_is_true(void **state) {
    static const sc_reason_code COMMON[] = {
        SC_STEPPED, SC_STEP_TOO_HIGH, SC_STEP_TOO_STEEP, SC_STEP_NO_HEADROOM,
        SC_SNAPPED, SC_LEFT_GROUND,   SC_WALL,           SC_CEILING,
        SC_LANDED,  SC_JUMP_SHORT,    SC_SLIDING,        SC_JUMP_COYOTE};
    mover_fixture_t *fixture = *state;
    witness_t w = {.fixture = fixture};
    uint64_t seed = 1;
    for (uint64_t room = 0; room < 80; room++) {
        mover_fixture_reset(fixture);
        junk_build_room(&fixture->scene, room);
        mover_fixture_start(fixture, JUNK_START);
        w.take_off = JUNK_START;
        w.apex = 0;
        w.ticks_in_air = 0;
        while (fixture->tick < 3000) {
            if (fixture->tick % 30 == 0) {
                fixture->input.wish =
                    mover_fixture_heading(random_between(&seed, 0, 360), MOVER_FIXTURE_SPEED);
            }
            fixture->input.jump = random_between(&seed, 0, 70) < 1;
            w.before = fixture->mover;
            mover_fixture_run(fixture, 1);
            for (uint32_t i = 0; i < fixture->log.reason_count; i++) {
                check_reason(&w, &fixture->log.reasons[i]);
                w.counts[fixture->log.reasons[i].code]++;
            }
            follow_flight(&w);
        }
    }
    for (size_t i = 0; i < COUNT_OF(COMMON); i++) {
        assert_true(w.counts[COMMON[i]] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {MOVER_FIXTURE_TEST(every_reason_is_true)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
