#include "support/roam.h"

#include "base/timestep.h"

static const double MOST_OVERLAP = 0.001;

static bool one_in(roaming *walk, float ticks) {
    return random_between(&walk->seed, 0, ticks) < 1;
}

static void change_input(sc_mover_input *drive, roaming *walk) {
    if (one_in(walk, 30)) {
        const float stick = one_in(walk, 4) ? random_between(&walk->seed, 0, 1) : 1;
        drive->wish = rig_heading(random_between(&walk->seed, 0, 360), stick * walk->speed);
    }
    if (one_in(walk, drive->jump ? 5 : 80)) {
        drive->jump = !drive->jump;
    }
    if (one_in(walk, drive->weightless ? 20 : 900)) {
        drive->weightless = !drive->weightless;
        const float climb = random_between(&walk->seed, -1, 1) * walk->speed;
        drive->external_velocity =
            drive->weightless ? vec_add_y(drive->wish, climb) : vec3(0, 0, 0);
    }
}

static void check_numbers(const rig *r) {
    const sc_mover *mover = &r->mover;
    assert_true(vec_is_finite(mover->foot) && vec_is_finite(mover->velocity));
    assert_true(vec_is_finite(vec3(mover->yaw, mover->body_y, mover->slope)));
    for (uint32_t i = 0; i < r->log.reason_count; i++) {
        const sc_reason *reason = &r->log.reasons[i];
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
static float farthest_move(const rig *r, const sc_mover *before, float speed) {
    const float fall = r->params.jump_speed + r->params.gravity * SC_DT;
    const float most =
        vec_length(before->velocity) + speed + fall + vec_length(r->drive.external_velocity);
    return 2 * most * SC_DT + 0.021f;
}

/* It may be stopped, but not while it still claims to be moving. */
static void check_progress(const rig *r, roaming *walk, float moved) {
    const float due = vec_xz_length(r->mover.velocity) * SC_DT;
    const bool stalled = !r->drive.weightless && due > 0.01f && moved < due / 10;
    walk->stalled_ticks = stalled ? walk->stalled_ticks + 1 : 0;
    assert_between(walk->stalled_ticks, 0, 5);
}

void roam(rig *r, roaming *walk, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        const sc_mover before = r->mover;
        change_input(&r->drive, walk);
        rig_run(r, 1);
        const float moved = vec_xz_distance(r->mover.foot, before.foot);
        walk->walked += moved;
        check_numbers(r);
        check_progress(r, walk, moved);
        for (uint32_t j = 0; j < r->log.reason_count; j++) {
            check_reason(&r->log.reasons[j]);
        }
        assert_between(rig_overlap(r), 0, MOST_OVERLAP);
        assert_between(moved, 0, farthest_move(r, &before, walk->speed));
        assert_false(rig_has_reason(r, SC_PUSHED_OUT));
    }
}
