/* A capsule that changes size: it shrinks at once, and grows only where it fits. */
#include "support/rig.h"

static void it_stays_low_in_a_vent_and_stands_up_beyond_it(void **state) {
    static const float ROOFS[] = {0.71f, 0.8f, 1, 1.24f};
    static const float THICKNESSES[] = {0.02f, 0.2f, 2.2f};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(ROOFS) * COUNT_OF(THICKNESSES); i++) {
        const float roof = ROOFS[i % COUNT_OF(ROOFS)];
        rig_reset(r);
        arena_floor(&r->scene);
        arena_box(&r->scene, vec3(-2, roof, -2),
                  vec3(2, roof + THICKNESSES[i / COUNT_OF(ROOFS)], 2));
        r->params.height = 0.7f;
        rig_start(r, vec3(0, 0, 0));
        r->params.height = 1.25f;
        rig_run(r, 30);
        assert_near(vec_length(r->mover.foot), 0, 0.002);
        r->drive.wish = rig_heading(0, RIG_SPEED);
        while (r->tick < 90) {
            rig_run(r, 1);
            assert_near(rig_overlap(r), 0, 0);
            assert_true(r->mover.foot.x > 2 || r->mover.height == 0.7f);
        }
        assert_near(r->mover.height, 1.25, 0);
        assert_near(r->mover.foot.x, 3.806, 0.002);
        assert_near(r->highest, 0, 0.002);
    }
}

static void it_stays_narrow_in_a_slot_but_still_grows_taller(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    arena_box(&r->scene, vec3(-2, 0, 0.4f), vec3(2, 3, 0.45f));
    arena_box(&r->scene, vec3(-2, 0, -0.45f), vec3(2, 3, -0.4f));
    rig_start(r, vec3(0, 0, 0));
    r->params.radius = 0.6f;
    r->params.height = 2;
    rig_run(r, 10);
    assert_near(r->mover.radius, 0.32, 1e-6);
    assert_near(r->mover.height, 2, 0);
    assert_near(vec_length(r->mover.foot), 0, 0.002);
    r->drive.wish = rig_heading(0, RIG_SPEED);
    while (r->tick < 70) {
        rig_run(r, 1);
        assert_near(rig_overlap(r), 0, 0);
    }
    assert_near(r->mover.radius, 0.6, 1e-6);
}

static void it_widens_away_from_a_corner_and_up_from_a_slope(void **state) {
    rig *r = *state;
    arena_ramp(&r->scene, vec3(-4, -2, -4), vec3(4, 2, 4), TOWARD_PLUS_X);
    arena_box(&r->scene, vec3(0.33f, -3, -4), vec3(1, 5, 4));
    arena_box(&r->scene, vec3(-4, -3, 0.33f), vec3(4, 5, 1));
    rig_start(r, vec3(0, 0, 0));
    r->params.radius = 0.5f;
    rig_run(r, 1);
    assert_near(r->mover.radius, 0.5, 0);
    assert_near(vec_xz_distance(r->mover.foot, vec3(-0.17f, 0, -0.17f)), 0, 0.003);
    assert_near(rig_overlap(r), 0, 0);
    assert_true(r->mover.grounded);
}

static void it_shrinks_at_once_and_keeps_its_footing(void **state) {
    rig *r = *state;
    arena_ramp(&r->scene, vec3(-4, -2, -4), vec3(4, 2, 4), TOWARD_PLUS_X);
    rig_start(r, vec3(0, 0, 0));
    r->params.radius = 0.2f;
    r->params.height = 0.3f;
    rig_run(r, 1);
    assert_near(r->mover.radius, 0.2, 1e-6);
    assert_near(r->mover.height, 0.4, 1e-6);
    assert_int_equal(r->ticks_in_air, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_stays_low_in_a_vent_and_stands_up_beyond_it),
        RIG_TEST(it_stays_narrow_in_a_slot_but_still_grows_taller),
        RIG_TEST(it_widens_away_from_a_corner_and_up_from_a_slope),
        RIG_TEST(it_shrinks_at_once_and_keeps_its_footing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
