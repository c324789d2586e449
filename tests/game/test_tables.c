/* The tables of parameters and fields, and conditions on fields. */
#include "support/guard_fixture.h"

#include <stdio.h>

#include "game/condition.h"

static void every_parameter_has_its_own_member_and_sane_ranges(void **state) {
    (void)state;
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_param *row = &SC_PARAMS[i];
        assert_between(row->initial, row->slider.low, row->slider.high);
        assert_between(row->slider.low, row->limits.low, row->slider.high);
        assert_between(row->slider.high, row->slider.low, row->limits.high);

        sc_params params = sc_params_default();
        sc_params_apply(&params, &(sc_setting){i, row->initial == 0 ? 1 : 0}, 1);
        for (uint32_t other = 0; other < SC_PARAM_COUNT; other++) {
            assert_int_equal(sc_params_get(&params, other) != SC_PARAMS[other].initial, other == i);
        }
    }
}

static void a_setting_is_read_as_people_type_it(void **state) {
    (void)state;
    sc_setting setting;
    assert_int_equal(sc_setting_parse(" Move.Snap = NO ", &setting, NULL), SC_OK);
    assert_string_equal(SC_PARAMS[setting.param].name, "move.snap");
    assert_string_equal(sc_setting_text(setting).text, "off");
    assert_int_equal(sc_setting_parse("camera.radius=0.15", &setting, NULL), SC_OK);

    sc_error error;
    assert_int_equal(sc_setting_parse("guard.range=101", &setting, &error), SC_OUT_OF_RANGE);
    assert_contains(error.message, "from 0 to 100");
    assert_int_equal(sc_setting_parse("guard.range", &setting, &error), SC_BAD_ARGUMENT);
    assert_int_equal(sc_setting_parse("gaurd.range=1", &setting, &error), SC_UNKNOWN_NAME);
    assert_contains(error.message, "\"guard.range\"");
}

static guard_fixture_t *jumping_before_a_guard(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->scene.at = (sc_point){5120, 256, 0};
    scene_floor(&fixture->scene);
    guard_fixture_post(fixture, vec3(0, 0, 4), 180);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    guard_fixture_run(fixture, 60);
    fixture->command.jump = true;
    guard_fixture_tick(fixture);
    return fixture;
}

static void conditions_hold_or_fail_by_their_fields(void **state) {
    static const struct {
        const char *text;
        bool holds;
    } CASES[] = {{"tick == 61", true},
                 {"tick>61", false},
                 {"hero.x == 5120 and hero.y > 256 and hero.y < 256.2", true},
                 {"event == jump", true},
                 {"event != jump", false},
                 {"event == land", false},
                 {"HERO.Mode == Air AND hero.grounded == no", true},
                 {"grik.state != patrol and grik.sees == 1", true},
                 {"hero.sp == 4.2 and hero.sp <= 4.2 and hero.sp >= 4.2", true},
                 {"hero.sp < 4.2 or hero.sp > 4.2", false},
                 {"tick == 61 or tick == 1 and tick == 2", true},
                 {"tick == 1 and tick == 61 or tick == 2", false},
                 {"tick == 1 and tick == 2 or tick == 61", true}};
    const guard_fixture_t *fixture = jumping_before_a_guard(state);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        sc_condition condition;
        assert_int_equal(
            sc_condition_parse(CASES[i].text, &fixture->baked->scope, &condition, NULL), SC_OK);
        if (sc_condition_test(&condition, (sc_eval_context){fixture->game, .self = 0}).holds !=
            CASES[i].holds) {
            fail_msg("%s", CASES[i].text);
        }
    }
}

static void a_bad_condition_is_told_what_is_wrong(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"", "starts with a field"},           {"(tick > 1)", "no brackets"},
        {"hero.hpp > 1", "\"hero.hp\""},       {"hero.hp = 1", "write hero.hp == 1"},
        {"hero.hp", "follow it with =="},      {"hero.hp >", "has no value"},
        {"hero.mode > air", "not a number"},   {"event == jmup", "\"jump\""},
        {"self.sees == 1", "inside its tree"}, {"tick > 1 && tick < 3", "\"and\""}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        sc_condition condition;
        sc_error error;
        assert_int_not_equal(
            sc_condition_parse(CASES[i][0], &(sc_field_scope){0}, &condition, &error), SC_OK);
        assert_contains(error.message, CASES[i][1]);
    }
}

static void every_field_equals_what_a_trace_prints_of_it(void **state) {
    const guard_fixture_t *fixture = jumping_before_a_guard(state);
    const sc_field_scope *scope = &fixture->baked->scope;
    for (uint32_t i = 0; i < sc_field_count(scope); i++) {
        const sc_field_text value = sc_field_format(sc_field_at(scope, i), fixture->game);
        if (sc_field_describe(sc_field_at(scope, i))->kind != SC_FIELD_SET) {
            char text[800];
            sc_condition condition;
            snprintf(text, sizeof text, "%s == %s",
                     sc_field_name(sc_field_at(scope, i), scope).text, value.text);
            assert_int_equal(sc_condition_parse(text, scope, &condition, NULL), SC_OK);
            assert_true(
                sc_condition_test(&condition, (sc_eval_context){fixture->game, .self = 0}).holds);
        }
    }
}

/* Each parameter in turn at each of its limits, with every system at work. */
static void no_parameter_at_its_limit_gives_a_field_that_is_not_finite(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(-3, 0, -2), vec3(3, 3, -1));
    guard_fixture_post_patrol(fixture, vec3(0, 0, 2), vec3(0, 0, 1));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    for (uint32_t trial = 0; trial < 2 * SC_PARAM_COUNT; trial++) {
        const sc_param *row = &SC_PARAMS[trial / 2];
        const sc_setting setting = {trial / 2, trial % 2 ? row->limits.high : row->limits.low};
        sc_params params = sc_params_default();
        sc_params_apply(&params, &setting, !row->fixed);
        sc_game_restart(fixture->running, &params);
        for (int32_t tick = 0; tick < 200; tick++) {
            fixture->command =
                (sc_command){.move_x = tick > 100, .jump = tick > 120, .attack = tick == 70};
            guard_fixture_tick(fixture);
            for (uint32_t i = 0; i < sc_field_count(&fixture->baked->scope); i++) {
                if (!isfinite(
                        sc_field_value(sc_field_at(&fixture->baked->scope, i), fixture->game))) {
                    fail_msg("%s=%g", row->name, setting.value);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_parameter_has_its_own_member_and_sane_ranges),
        cmocka_unit_test(a_setting_is_read_as_people_type_it),
        guard_fixture_test(conditions_hold_or_fail_by_their_fields),
        cmocka_unit_test(a_bad_condition_is_told_what_is_wrong),
        guard_fixture_test(every_field_equals_what_a_trace_prints_of_it),
        guard_fixture_test(no_parameter_at_its_limit_gives_a_field_that_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
