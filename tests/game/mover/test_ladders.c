/* Ladders: getting on and off at each end, and those that move. */
#include "support/game_fixture.h"
#include "support/mover_fixture.h"

/* A block from x = 2, with a ladder on its face. */
static void build(mover_fixture_t *fixture, float ledge, float top, float thickness) {
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(2, 0, -4), vec3(40, ledge, 4));
    fixture->scene.surface = SC_LADDER;
    scene_box(&fixture->scene, vec3(2 - thickness, 0, -0.5f), vec3(2.01f, top, 0.5f));
    fixture->scene.surface = 0;
}

static void run_until_climbing(mover_fixture_t *fixture, bool climbing) {
    while (fixture->mover.climbing != climbing) {
        assert_true(fixture->tick < 1200);
        mover_fixture_run(fixture, 1);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
    }
}

static const float THICKNESSES[] = {0, 0.03f, 0.1f, 0.4f};
static const float SPEEDS[] = {0.5f, 2, 5};

static void the_top_does_not_throw_the_climber(void **state) {
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(THICKNESSES) * COUNT_OF(SPEEDS); i++) {
        mover_fixture_reset(fixture);
        fixture->params.climb_speed = SPEEDS[i % COUNT_OF(SPEEDS)];
        build(fixture, 3, i < 12 ? 3 : 2.8f, THICKNESSES[i % COUNT_OF(THICKNESSES)]);
        mover_fixture_start(fixture, vec3(0, 0, 0));
        mover_fixture_steer(fixture, 0);
        run_until_climbing(fixture, true);
        mover_fixture_run(fixture, 10);
        assert_near(fixture->mover.velocity.y, fixture->params.climb_speed, 0.001);
        run_until_climbing(fixture, false);
        mover_fixture_run(fixture, 40);
        assert_true(fixture->mover.grounded && fixture->mover.foot.x > 2.5f);
        assert_near(fixture->mover.foot.y, 3, 0.002);
        assert_between(fixture->highest, 3, 3.05);
        assert_int_equal(fixture->events[SC_EVENT_STEP_REFUSED], 0);
        assert_int_equal(fixture->events[SC_EVENT_LAND], 0);
    }
}

static void walking_off_the_ledge_goes_down_it_and_lets_go_on_the_floor(void **state) {
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(THICKNESSES) * COUNT_OF(SPEEDS); i++) {
        mover_fixture_reset(fixture);
        const float speed = fixture->params.climb_speed = SPEEDS[i % COUNT_OF(SPEEDS)];
        build(fixture, 3, i < 12 ? 3 : 2.8f, THICKNESSES[i % COUNT_OF(THICKNESSES)]);
        mover_fixture_start(fixture, vec3(4 + 0.013f * (float)i, 3, 0));
        mover_fixture_steer(fixture, 180);
        run_until_climbing(fixture, true);
        while (fixture->mover.climbing) {
            const float before = fixture->mover.foot.y;
            assert_true(fixture->tick < 1200);
            mover_fixture_run(fixture, 1);
            const float down = (before - fixture->mover.foot.y) * SC_TICK_RATE;
            assert_between(down, before < 2.4f && before > 0.1f ? speed - 0.01f : -0.1f,
                           speed + 0.01f);
        }
        assert_true(fixture->mover.grounded);
        assert_near(fixture->mover.foot.y, 0, 0.002);
        assert_near(mover_fixture_reason(fixture, SC_CLIMB_ENDED)->value, SC_CLIMB_AT_BOTTOM, 0);
        mover_fixture_run(fixture, 30);
        assert_true(fixture->mover.foot.x < 0.5f);
    }
}

static void it_hangs_with_no_stick_and_a_jump_lets_go(void **state) {
    mover_fixture_t *fixture = *state;
    build(fixture, 6, 6, 0.1f);
    mover_fixture_start(fixture, vec3(1, 0, 0));
    mover_fixture_steer(fixture, 0);
    run_until_climbing(fixture, true);
    mover_fixture_run(fixture, 60);
    fixture->input = (sc_mover_input){0};
    mover_fixture_run(fixture, 60);
    assert_near(fixture->mover.foot.y, 2, 0.002);
    mover_fixture_press(fixture);
    assert_false(fixture->mover.climbing);
    mover_fixture_until(fixture, SC_EVENT_LAND);
    assert_true(fixture->mover.foot.x < 1.3f);
}

static void it_says_why_it_does_not_climb(void **state) {
    mover_fixture_t *fixture = *state;
    build(fixture, 6, 6, 0.1f);
    scene_box(&fixture->scene, vec3(0, 3, -1), vec3(2, 3.2f, 1));
    mover_fixture_start(fixture, vec3(1.579f, 0, -0.3f));
    mover_fixture_steer(fixture, 70);
    mover_fixture_run(fixture, 3);
    assert_near(mover_fixture_reason(fixture, SC_CLIMB_NOT_FACING)->value, 70, 0.01);
    fixture->params.climb_speed = 0;
    mover_fixture_steer(fixture, 0);
    mover_fixture_run(fixture, 1);
    assert_true(mover_fixture_has_reason(fixture, SC_CLIMB_OFF));
    fixture->params.climb_speed = 2;
    mover_fixture_run(fixture, 90);
    assert_true(mover_fixture_has_reason(fixture, SC_CLIMB_BLOCKED));
    assert_near(fixture->mover.foot.y, 3 - 1.25, 0.002);
}

static void a_ladder_that_moves_and_turns_takes_its_climber_along(void **state) {
    (void)state;
    sc_game *game =
        game_of_text("sconce: 1\n"
                     "flags: {go: 0}\n"
                     "solids:\n"
                     "  - box: [[-20, -1, -20], [20, 0, 20]]\n"
                     "  - {box: [[1, 0, -1], [3, 4, 1]], ladder: on, name: tower,\n"
                     "     move: {path: [[6, 0, 0]], turn: 90, speed: 3, while: flag.go == 1}}\n"
                     "hero: {at: [0, 0, 0]}\n",
                     NULL);
    game_run(game, (sc_command){.move_x = 1}, 60);
    const double height = game_field(game, "hero.y");
    assert_between(height, 1, 2);
    assert_ok(sc_game_set_flag(game, "go", 1, &error));
    game_run(game, (sc_command){0}, 150);
    assert_int_equal(game_field(game, "hero.mode"), SC_MODE_CLIMB);
    assert_near(game_field(game, "hero.x"), 8, 0.005);
    assert_near(game_field(game, "hero.y"), height, 0.001);
    assert_near(game_field(game, "hero.z"), 1.32, 0.005);
    game_run(game, (sc_command){.move_z = -1}, 100);
    assert_near(game_field(game, "hero.y"), 4, 0.002);
    assert_int_equal(game_field(game, "hero.mode"), SC_MODE_GROUND);
    sc_game_destroy(game);
}

static void a_recording_that_starts_on_a_ladder_climbs_on(void **state) {
    (void)state;
    sc_game *game = game_of_text(PLAIN "  - {box: [[1, 0, -1], [9, 4, 1]], ladder: on}\n", NULL);
    sc_array text = {0};
    game_run(game, (sc_command){.move_x = 1}, 60);
    assert_ok(sc_game_record(game, append_bytes, &text, &error));
    game_run(game, (sc_command){.move_x = 1}, 120);
    assert_ok(sc_game_end_recording(game, &error));
    append_bytes(&text, "", 1);
    replay_t *replay = replay_of_text(text.items);
    replay_seek(replay, replay_end(replay));
    assert_near(value_of(replay_current(replay), "hero.y"), 4, 0.002);
    assert_near(value_of(replay_current(replay), "hero.x"), game_field(game, "hero.x"), 0);
    replay_destroy(replay);
    sc_array_release(&text);
    sc_game_destroy(game);
}

static void the_mover_alone_climbs_crouches_and_dashes(void **state) {
    mover_fixture_t *fixture = *state;
    build(fixture, 3, 3, 0.1f);
    const sc_value values[] = {{"dash.speed", 12}, {"move.strafe", 1}};
    sc_system *mover = NULL;
    assert_ok(sc_mover_create(scene_finish(&fixture->scene)->world,
                              &(sc_mover_def){.value_count = 2, .values = values}, &mover, &error));
    const struct {
        sc_command command;
        int32_t ticks;
        sc_motion action;
    } legs[] = {
        {{.move_x = 1}, 60, SC_MOTION_CLIMB},
        {{.move_x = 1}, 90, SC_MOTION_IDLE},
        {{.move_x = 1, .dash = true}, 5, SC_MOTION_DASH},
        {{.move_x = 1, .crouch = true, .steer_yaw = true, .yaw = -30}, 90, SC_MOTION_CROUCH}};
    sc_figure figure;
    for (size_t i = 0; i < COUNT_OF(legs); i++) {
        for (int32_t tick = 0; tick < legs[i].ticks; tick++) {
            assert_ok(sc_mover_step(mover, &legs[i].command, &figure, &error));
        }
        assert_int_equal(figure.action, legs[i].action);
    }
    assert_near(figure.foot.y, 3, 0.002);
    assert_near(figure.height, 0.7, 1e-6);
    assert_near(figure.yaw, -30, 0.01);
    sc_destroy(mover);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(the_top_does_not_throw_the_climber),
        MOVER_FIXTURE_TEST(walking_off_the_ledge_goes_down_it_and_lets_go_on_the_floor),
        MOVER_FIXTURE_TEST(it_hangs_with_no_stick_and_a_jump_lets_go),
        MOVER_FIXTURE_TEST(it_says_why_it_does_not_climb),
        cmocka_unit_test(a_ladder_that_moves_and_turns_takes_its_climber_along),
        cmocka_unit_test(a_recording_that_starts_on_a_ladder_climbs_on),
        MOVER_FIXTURE_TEST(the_mover_alone_climbs_crouches_and_dashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
