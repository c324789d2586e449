#include "support/random_walk.h"

#include "base/timestep.h"

static const double MAX_OVERLAP = 0.001;

static bool one_in(random_walk_t *walk, float ticks) {
    return random_between(&walk->seed, 0, ticks) < 1;
}

static void change_input(sc_mover_input *input, random_walk_t *walk) {
    if (one_in(walk, 30)) {
        const float stick = one_in(walk, 4) ? random_between(&walk->seed, 0, 1) : 1;
        input->wish =
            mover_fixture_heading(random_between(&walk->seed, 0, 360), stick * walk->speed);
    }
    if (one_in(walk, input->jump ? 5 : 80)) {
        input->jump = !input->jump;
    }
    if (one_in(walk, input->weightless ? 20 : 900)) {
        input->weightless = !input->weightless;
        const float climb = random_between(&walk->seed, -1, 1) * walk->speed;
        input->external_velocity =
            input->weightless ? vec_add_y(input->wish, climb) : vec3(0, 0, 0);
    }
}

static void check_numbers(const mover_fixture_t *fixture) {
    const sc_mover *mover = &fixture->mover;
    assert_true(vec_is_finite(mover->foot) && vec_is_finite(mover->velocity));
    assert_true(vec_is_finite(vec3(mover->yaw, mover->body_y, mover->slope)));
    for (uint32_t i = 0; i < fixture->log.reason_count; i++) {
        const sc_reason *reason = &fixture->log.reasons[i];
        assert_true(vec_is_finite(reason->at) && isfinite(reason->value));
        assert_true(vec_is_finite(vec3(reason->more[0], reason->more[1], reason->more[2])));
    }
}

/* The numbers that a reason compares must bear it out. */
static void check_reason(const sc_reason *reason) {
    switch (reason->code) {
    case SC_STEPPED:
    case SC_SNAPPED:
    case SC_STEP_NO_HEADROOM:
    case SC_GAP_TOO_NARROW:
        assert_between(reason->value, 0, reason->limit + 0.004f);
        break;

    case SC_STEP_TOO_STEEP:
    case SC_SLIDING:
    case SC_JUMP_TOO_LATE:
    case SC_JUMP_TOO_EARLY:
        assert_between(reason->value, reason->limit, INFINITY);
        break;
    case SC_JUMP_SHORT:
        assert_between(reason->value, 0, INFINITY);
        break;
    default:
        break;
    }
}

/* Settling may slide it down a bank, aside by as much again and by 2 cm more. */
static float farthest_move(const mover_fixture_t *fixture, const sc_mover *before, float speed) {
    const float fall = fixture->params.jump_speed + fixture->params.gravity * SC_DT;
    const float max =
        vec_length(before->velocity) + speed + fall + vec_length(fixture->input.external_velocity);
    return 2 * max * SC_DT + 0.021f;
}

/* It may be stopped, but not while it still claims to be moving. */
static void check_progress(const mover_fixture_t *fixture, random_walk_t *walk, float moved) {
    const float due = vec_xz_length(fixture->mover.velocity) * SC_DT;
    const bool stalled = !fixture->input.weightless && due > 0.01f && moved < due / 10;
    walk->stalled_ticks = stalled ? walk->stalled_ticks + 1 : 0;
    assert_between(walk->stalled_ticks, 0, 5);
}

void random_walk(mover_fixture_t *fixture, random_walk_t *walk, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        const sc_mover before = fixture->mover;
        change_input(&fixture->input, walk);
        mover_fixture_run(fixture, 1);
        const float moved = vec_xz_distance(fixture->mover.foot, before.foot);
        walk->walked += moved;
        check_numbers(fixture);
        check_progress(fixture, walk, moved);
        for (uint32_t j = 0; j < fixture->log.reason_count; j++) {
            check_reason(&fixture->log.reasons[j]);
        }
        assert_between(mover_fixture_overlap(fixture), 0, MAX_OVERLAP);
        assert_between(moved, 0, farthest_move(fixture, &before, walk->speed));
        assert_false(mover_fixture_has_reason(fixture, SC_PUSHED_OUT));
    }
}
