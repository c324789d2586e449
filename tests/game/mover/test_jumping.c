/* Jumps, their timing, what they meet, and the reasons for those that fail. */
#include "base/trig.h"
#include "support/mover_fixture.h"

/* Runs off a cliff whose edge is at x = 3, up to the first tick in the air. */
static void run_off_a_cliff(mover_fixture_t *fixture) {
    scene_box(&fixture->scene, vec3(-9, -20, -9), vec3(3, 0, 9));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_until(fixture, SC_EVENT_LEAVE);
    assert_int_equal(fixture->ticks_in_air, 1);
}

/* Jumps at tick 1, so as to land at tick 45, and presses again. */
static void jump_and_press_at(mover_fixture_t *fixture, int32_t tick) {
    mover_fixture_reset(fixture);
    scene_floor(&fixture->scene);
    mover_fixture_start(fixture, vec3(0, 0, 0));
    mover_fixture_press(fixture);
    mover_fixture_run(fixture, tick - 2);
    mover_fixture_press(fixture);
}

/* Runs at full speed and jumps from `take_off`, across a gap from x = 0 to a ledge. */
static int32_t jump_a_gap(mover_fixture_t *fixture, float take_off, float width, float height) {
    mover_fixture_reset(fixture);
    fixture->params.instant = true;
    scene_box(&fixture->scene, vec3(-9, -9, -9), vec3(0, 0, 9));
    const int32_t ledge = scene_box(&fixture->scene, vec3(width, -9, -9), vec3(19, height, 9));
    mover_fixture_start(fixture, vec3(take_off - 20 * MOVER_FIXTURE_SPEED / 60, 0, 0));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 20);
    mover_fixture_press(fixture);
    return ledge;
}

static void a_jump_tops_out_and_lands_on_time(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input.jump = true;
    mover_fixture_run(fixture, 1);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_FROM_GROUND)->value, 6.8, 1e-6);
    mover_fixture_run(fixture, 21);
    const float top = fixture->mover.foot.y;
    assert_near(top, 1.228, 0.002);
    assert_near(mover_fixture_until(fixture, SC_EVENT_LAND)->value, 45 * 0.3 - 6.8, 0.001);
    assert_int_equal(fixture->tick, 45);
    assert_near(fixture->highest, top, 0);
    assert_near(mover_fixture_reason(fixture, SC_LANDED)->more[0], 45, 0);
    assert_near(mover_fixture_reason(fixture, SC_LANDED)->more[1], 1.228, 0.002);
    mover_fixture_run(fixture, 60);
    assert_int_equal(fixture->events[SC_EVENT_JUMP], 1);
    assert_int_equal(fixture->events[SC_EVENT_LEAVE], 0);
}

static void a_fall_stops_gaining_speed(void **state) {
    mover_fixture_t *fixture = *state;
    run_off_a_cliff(fixture);
    mover_fixture_run(fixture, 120);
    assert_near(fixture->mover.velocity.y, -16, 0);
}

static void coyote_time_allows_seven_ticks(void **state) {
    mover_fixture_t *fixture = *state;
    for (int32_t late = 1; late <= 8; late++) {
        mover_fixture_reset(fixture);
        run_off_a_cliff(fixture);
        mover_fixture_run(fixture, late - 1);
        mover_fixture_press(fixture);
        const sc_reason *reason =
            mover_fixture_reason(fixture, late <= 7 ? SC_JUMP_COYOTE : SC_JUMP_TOO_LATE);
        assert_near(reason->value, late, 0);
        assert_near(reason->limit, 7, 0);
        assert_int_equal(fixture->mover.velocity.y > 0, late <= 7);
        assert_int_equal(fixture->events[SC_EVENT_COYOTE], late <= 7);
    }
}

static void a_late_press_is_explained_when_made_and_when_missed(void **state) {
    mover_fixture_t *fixture = *state;
    run_off_a_cliff(fixture);
    mover_fixture_run(fixture, 8);
    mover_fixture_press(fixture);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_TOO_LATE)->value, 9, 0);
    mover_fixture_until(fixture, SC_EVENT_JUMP_MISSED);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_TOO_LATE)->value, 9, 0);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_TOO_LATE)->limit, 7, 0);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_TOO_LATE)->more[0], 9, 0);
    mover_fixture_run(fixture, 60);
    assert_int_equal(fixture->events[SC_EVENT_JUMP_MISSED], 1);
}

static void a_press_just_too_late_is_not_also_called_early(void **state) {
    mover_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(3, -20, -9), vec3(19, -1.5f, 9));
    run_off_a_cliff(fixture);
    mover_fixture_run(fixture, 7);
    mover_fixture_press(fixture);
    mover_fixture_until(fixture, SC_EVENT_LAND);
    assert_int_equal(fixture->events[SC_EVENT_JUMP_MISSED], 1);
    assert_false(mover_fixture_has_reason(fixture, SC_JUMP_TOO_EARLY));
}

static void with_no_grace_a_press_is_missed_at_once(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->params.coyote = 0;
    fixture->params.buffer = 0;
    run_off_a_cliff(fixture);
    mover_fixture_press(fixture);
    assert_int_equal(fixture->events[SC_EVENT_JUMP_MISSED], 1);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_TOO_LATE)->limit, 0, 0);
    mover_fixture_start(fixture, vec3(0, 0, 0));
    mover_fixture_press(fixture);
    assert_int_equal(fixture->events[SC_EVENT_JUMP], 1);
}

static void the_buffer_keeps_a_press_from_eight_ticks_before_landing(void **state) {
    mover_fixture_t *fixture = *state;
    for (int32_t early = 0; early <= 8; early++) {
        jump_and_press_at(fixture, 45 - early);
        mover_fixture_until(fixture, SC_EVENT_BUFFERED);
        assert_int_equal(fixture->tick, 46);
        assert_near(mover_fixture_reason(fixture, SC_JUMP_BUFFERED)->value, early + 1, 0);
        assert_int_equal(fixture->events[SC_EVENT_JUMP], 2);
        assert_int_equal(fixture->events[SC_EVENT_JUMP_MISSED], 0);
    }
}

static void an_earlier_press_is_blamed_on_landing(void **state) {
    mover_fixture_t *fixture = *state;
    for (int32_t early = 9; early <= 20; early++) {
        jump_and_press_at(fixture, 45 - early);
        assert_near(mover_fixture_reason(fixture, SC_JUMP_SPENT)->value, 44 - early, 0);
        mover_fixture_until(fixture, SC_EVENT_LAND);
        assert_near(mover_fixture_reason(fixture, SC_JUMP_TOO_EARLY)->value, early + 1, 0);
        assert_near(mover_fixture_reason(fixture, SC_JUMP_TOO_EARLY)->limit, 9, 0);
        mover_fixture_run(fixture, 30);
        assert_int_equal(fixture->events[SC_EVENT_JUMP], 1);
        assert_int_equal(fixture->events[SC_EVENT_JUMP_MISSED], 1);
    }
}

static void a_jump_gives_no_coyote_time(void **state) {
    mover_fixture_t *fixture = *state;
    jump_and_press_at(fixture, 3);
    mover_fixture_until(fixture, SC_EVENT_LAND);
    assert_int_equal(fixture->tick, 45);
    assert_int_equal(fixture->events[SC_EVENT_JUMP], 1);
}

static void a_steep_slope_is_not_climbed_by_jumping(void **state) {
    static const float SLOPES[] = {46, 51, 60, 80};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        const float rise = 9 * sc_sin_degrees(SLOPES[i]) / sc_cos_degrees(SLOPES[i]);
        mover_fixture_reset(fixture);
        scene_floor(&fixture->scene);
        scene_ramp(&fixture->scene, vec3(1, 0, -9), vec3(10, rise, 9), TOWARD_PLUS_X);
        mover_fixture_start(fixture, vec3(0, 0, 0));
        fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
        while (fixture->tick < 600) {
            fixture->input.jump = fixture->tick % 6 == 0;
            mover_fixture_run(fixture, 1);
            assert_true(!fixture->mover.grounded || fixture->mover.foot.y < 0.002f);
        }
        assert_near(fixture->highest, 1.228, 0.002);
        assert_true(fixture->events[SC_EVENT_JUMP] > 5);
    }
}

static void a_press_on_a_slide_names_the_slope(void **state) {
    mover_fixture_t *fixture = *state;
    const int32_t ramp = scene_ramp(&fixture->scene, vec3(0, 0, -9), vec3(9, 18, 9), TOWARD_PLUS_X);
    mover_fixture_start(fixture, vec3(8, 16.5f, 0));
    mover_fixture_run(fixture, 20);
    mover_fixture_press(fixture);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_NO_FOOTING)->value, 63.43, 0.01);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_NO_FOOTING)->limit, 45, 0);
    assert_int_equal(mover_fixture_reason(fixture, SC_JUMP_NO_FOOTING)->solid, ramp);
}

static void a_jump_up_a_walkable_slope_leaves_it(void **state) {
    mover_fixture_t *fixture = *state;
    scene_ramp(&fixture->scene, vec3(0, 0, -9), vec3(20, 19, 9), TOWARD_PLUS_X);
    mover_fixture_start(fixture, vec3(1, 0.95f, 0));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    mover_fixture_press(fixture);
    mover_fixture_until(fixture, SC_EVENT_LAND);
    assert_near(fixture->tick - 60, 2 * (6.8 - 0.95 * 4.2) / 0.3 - 1, 1);
    assert_near(fixture->mover.velocity.x, MOVER_FIXTURE_SPEED, 0.001);
}

static void a_ceiling_takes_only_the_upward_speed(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    const int32_t roof = scene_box(&fixture->scene, vec3(-9, 1.75f, -9), vec3(19, 2, 9));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    mover_fixture_press(fixture);
    mover_fixture_until(fixture, SC_EVENT_BUMP);
    assert_near(fixture->mover.foot.y, 0.5, 0.002);
    assert_near(fixture->mover.velocity.y, 0, 0);
    assert_near(mover_fixture_reason(fixture, SC_CEILING)->value, 6.8 - 0.3 * (fixture->tick - 60),
                0.001);
    assert_int_equal(mover_fixture_reason(fixture, SC_CEILING)->solid, roof);
    mover_fixture_run(fixture, 1);
    assert_near(fixture->mover.velocity.y, -0.3, 1e-5);
    mover_fixture_run(fixture, 120 - fixture->tick);
    assert_near(fixture->mover.foot.x, 3.806 + 4.2, 0.002);
}

static void a_jump_on_a_gap_that_is_too_wide_is_measured(void **state) {
    static const float TAKE_OFFS[] = {-0.9f, -0.2f, 0.25f};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(TAKE_OFFS); i++) {
        const int32_t ledge = jump_a_gap(fixture, TAKE_OFFS[i], 4 + TAKE_OFFS[i], 0);
        const float start_y = fixture->mover.air.start.y;
        mover_fixture_until(fixture, SC_EVENT_BUMP);
        const sc_reason *reason = mover_fixture_reason(fixture, SC_JUMP_SHORT);
        assert_int_equal(fixture->tick - 20, 53); /* 3.68 m at 0.07 a tick */
        assert_near(reason->value, -start_y - (6.8 * 53 - 0.3 * 53 * 54 / 2) / 60, 0.002);
        assert_near(reason->more[0], -TAKE_OFFS[i], 0.002);
        assert_near(reason->more[1], 1.228, 0.002);
        assert_near(reason->more[2], 3.68, 0.002);
        assert_int_equal(reason->solid, ledge);
    }
}

static void a_jump_that_never_meets_the_far_side_is_measured_on_its_way_down(void **state) {
    mover_fixture_t *fixture = *state;
    const int32_t ledge = jump_a_gap(fixture, -0.5f, 6, 0);
    mover_fixture_until(fixture, SC_EVENT_JUMP_SHORT);
    const sc_reason *reason = mover_fixture_reason(fixture, SC_JUMP_INTO_GAP);
    assert_int_equal(fixture->tick - 20, 49); /* the first tick that is over 0.5 m down */
    assert_near(reason->value, -(6.8 * 49 - 0.3 * 49 * 50 / 2) / 60, 0.002);
    assert_near(reason->limit, 6.5 - 49 * 0.07 - 0.32, 0.002);
    assert_near(reason->more[0], 0.5, 0.002);
    assert_int_equal(reason->solid, ledge);
}

static void a_jump_at_a_ledge_that_is_too_high_is_told_once(void **state) {
    mover_fixture_t *fixture = *state;
    jump_a_gap(fixture, -0.5f, 0, 1.6f);
    int32_t told = 0;
    while (!fixture->mover.grounded) {
        mover_fixture_run(fixture, 1);
        if (mover_fixture_has_reason(fixture, SC_JUMP_SHORT)) {
            assert_near(mover_fixture_reason(fixture, SC_JUMP_SHORT)->value, 1.6 - 1.228, 0.003);
            told++;
        }
    }
    assert_int_equal(told, 1);
}

static void a_jump_that_gets_there_is_not_called_short(void **state) {
    mover_fixture_t *fixture = *state;
    for (int32_t i = 0; i < 400; i++) {
        const float height = 0.5f + 0.002f * (float)i + (i % 2 ? 0.1f : 0);
        jump_a_gap(fixture, i % 2 ? -0.5f : -2.2f, 0, height);
        bool called_short = false;
        while (!fixture->mover.grounded) {
            mover_fixture_run(fixture, 1);
            called_short |= mover_fixture_has_reason(fixture, SC_JUMP_SHORT);
        }
        mover_fixture_run(fixture, 30);
        assert_int_equal(called_short, fixture->mover.foot.y < 0.01f);
    }
}

static void a_thin_wall_is_never_crossed(void **state) {
    static const float SPEEDS[] = {MOVER_FIXTURE_SPEED, 20, 60, 300};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(2, 0, -9), vec3(2.02f, 60, 9));
    fixture->params.instant = true;
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        mover_fixture_start(fixture, vec3(0, 50, 0));
        mover_fixture_until(fixture, SC_EVENT_LAND);
        const int32_t free_fall = fixture->tick;
        mover_fixture_start(fixture, vec3(0, 50, 0));
        fixture->input.wish = mover_fixture_heading(0, SPEEDS[i]);
        mover_fixture_until(fixture, SC_EVENT_LAND);
        assert_int_equal(fixture->tick, free_fall);
        mover_fixture_run(fixture, 60);
        assert_near(fixture->mover.foot.x, 1.68, 0.002);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(a_jump_tops_out_and_lands_on_time),
        MOVER_FIXTURE_TEST(a_fall_stops_gaining_speed),
        MOVER_FIXTURE_TEST(coyote_time_allows_seven_ticks),
        MOVER_FIXTURE_TEST(a_late_press_is_explained_when_made_and_when_missed),
        MOVER_FIXTURE_TEST(a_press_just_too_late_is_not_also_called_early),
        MOVER_FIXTURE_TEST(with_no_grace_a_press_is_missed_at_once),
        MOVER_FIXTURE_TEST(the_buffer_keeps_a_press_from_eight_ticks_before_landing),
        MOVER_FIXTURE_TEST(an_earlier_press_is_blamed_on_landing),
        MOVER_FIXTURE_TEST(a_jump_gives_no_coyote_time),
        MOVER_FIXTURE_TEST(a_steep_slope_is_not_climbed_by_jumping),
        MOVER_FIXTURE_TEST(a_press_on_a_slide_names_the_slope),
        MOVER_FIXTURE_TEST(a_jump_up_a_walkable_slope_leaves_it),
        MOVER_FIXTURE_TEST(a_ceiling_takes_only_the_upward_speed),
        MOVER_FIXTURE_TEST(a_jump_on_a_gap_that_is_too_wide_is_measured),
        MOVER_FIXTURE_TEST(a_jump_that_never_meets_the_far_side_is_measured_on_its_way_down),
        MOVER_FIXTURE_TEST(a_jump_at_a_ledge_that_is_too_high_is_told_once),
        MOVER_FIXTURE_TEST(a_jump_that_gets_there_is_not_called_short),
        MOVER_FIXTURE_TEST(a_thin_wall_is_never_crossed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
