/* A capsule that changes size: it shrinks at once, and grows only where it fits. */
#include "support/mover_fixture.h"

static void it_stays_low_in_a_vent_and_stands_up_beyond_it(void **state) {
    static const float ROOFS[] = {0.71f, 0.8f, 1, 1.24f};
    static const float THICKNESSES[] = {0.02f, 0.2f, 2.2f};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(ROOFS) * COUNT_OF(THICKNESSES); i++) {
        const float roof = ROOFS[i % COUNT_OF(ROOFS)];
        mover_fixture_reset(fixture);
        scene_floor(&fixture->scene);
        scene_box(&fixture->scene, vec3(-2, roof, -2),
                  vec3(2, roof + THICKNESSES[i / COUNT_OF(ROOFS)], 2));
        fixture->params.height = 0.7f;
        mover_fixture_start(fixture, vec3(0, 0, 0));
        fixture->params.height = 1.25f;
        mover_fixture_run(fixture, 30);
        assert_near(vec_length(fixture->mover.foot), 0, 0.002);
        fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
        while (fixture->tick < 90) {
            mover_fixture_run(fixture, 1);
            assert_near(mover_fixture_overlap(fixture), 0, 0);
            assert_true(fixture->mover.foot.x > 2 || fixture->mover.height == 0.7f);
        }
        assert_near(fixture->mover.height, 1.25, 0);
        assert_near(fixture->mover.foot.x, 3.806, 0.002);
        assert_near(fixture->highest, 0, 0.002);
    }
}

static void it_stays_narrow_in_a_slot_but_still_grows_taller(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(-2, 0, 0.4f), vec3(2, 3, 0.45f));
    scene_box(&fixture->scene, vec3(-2, 0, -0.45f), vec3(2, 3, -0.4f));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->params.radius = 0.6f;
    fixture->params.height = 2;
    mover_fixture_run(fixture, 10);
    assert_near(fixture->mover.radius, 0.32, 1e-6);
    assert_near(fixture->mover.height, 2, 0);
    assert_near(vec_length(fixture->mover.foot), 0, 0.002);
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    while (fixture->tick < 70) {
        mover_fixture_run(fixture, 1);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
    }
    assert_near(fixture->mover.radius, 0.6, 1e-6);
}

static void it_widens_away_from_a_corner_and_up_from_a_slope(void **state) {
    mover_fixture_t *fixture = *state;
    scene_ramp(&fixture->scene, vec3(-4, -2, -4), vec3(4, 2, 4), TOWARD_PLUS_X);
    scene_box(&fixture->scene, vec3(0.33f, -3, -4), vec3(1, 5, 4));
    scene_box(&fixture->scene, vec3(-4, -3, 0.33f), vec3(4, 5, 1));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->params.radius = 0.5f;
    mover_fixture_run(fixture, 1);
    assert_near(fixture->mover.radius, 0.5, 0);
    assert_near(vec_xz_distance(fixture->mover.foot, vec3(-0.17f, 0, -0.17f)), 0, 0.003);
    assert_near(mover_fixture_overlap(fixture), 0, 0);
    assert_true(fixture->mover.grounded);
}

static void it_shrinks_at_once_and_keeps_its_footing(void **state) {
    mover_fixture_t *fixture = *state;
    scene_ramp(&fixture->scene, vec3(-4, -2, -4), vec3(4, 2, 4), TOWARD_PLUS_X);
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->params.radius = 0.2f;
    fixture->params.height = 0.3f;
    mover_fixture_run(fixture, 1);
    assert_near(fixture->mover.radius, 0.2, 1e-6);
    assert_near(fixture->mover.height, 0.4, 1e-6);
    assert_int_equal(fixture->ticks_in_air, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(it_stays_low_in_a_vent_and_stands_up_beyond_it),
        MOVER_FIXTURE_TEST(it_stays_narrow_in_a_slot_but_still_grows_taller),
        MOVER_FIXTURE_TEST(it_widens_away_from_a_corner_and_up_from_a_slope),
        MOVER_FIXTURE_TEST(it_shrinks_at_once_and_keeps_its_footing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
