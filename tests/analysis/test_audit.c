/* What the audit can do, each in the least passage that needs it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/audit_job.h"
#include "support/audit_fixture.h"

/* Three walls of a passage 1 m wide, which goes east from the hero. */
#define PASSAGE(settings)                                                                          \
    "sconce: 1\nset: {" settings "}\nhero: {at: [0.5, 0, 0]}\nsolids:\n"                           \
    "  - box: [[-1, -4, -1], [0, 9, 1]]\n"                                                         \
    "  - box: [[0, -4, -1], [40, 9, -0.5]]\n  - box: [[0, -4, 0.5], [40, 9, 1]]\n"
#define ON_FOOT PASSAGE("battery.max: 0")
#define FLOOR(from, to, top) "  - box: [[" #from ", -4, -0.5], [" #to ", " #top ", 0.5]]\n"
#define GOAL(x, y) "  - {at: [" #x ", " #y ", 0], goal: on}\n"
#define TO_THE_GOAL "audit: [possible: event == goal]\n"
#define DOOR(x, condition)                                                                         \
    "  - {box: [[" #x ", 0, -0.5], [" #x ".2, 9, 0.5]], while: " condition "}\n"

static ability_set_t abilities_to_goal(const char *text) {
    audit_fixture_t fixture = audit_of_text(text, NULL);
    assert_true(fixture.report.checks[0].found);
    const ability_set_t abilities = fixture.report.checks[0].run.route.abilities;
    audit_fixture_release(&fixture);
    return abilities;
}

static void assert_needs(const char *text, ability_t ability) {
    assert_true(abilities_to_goal(text) & ABILITY_BIT(ability));
}

static uint32_t count_traps(const char *text) {
    audit_fixture_t fixture = audit_of_text(text, NULL);
    const uint32_t count = fixture.report.trap_count;
    assert_true(audit_is_decided(&fixture.report.checks[fixture.report.check_count - 1]));
    audit_fixture_release(&fixture);
    return count;
}

/* ---- Abilities ------------------------------------------------------------------------------- */

// clang-format off
static void it_uses_each_ability_that_the_level_allows(void **state) {
    (void)state;
    assert_needs(PASSAGE("battery.max: 0, jump.air_jumps: 1") FLOOR(0, 2, 0) FLOOR(2, 4, 2.4)
                 "triggers:\n" GOAL(3.5, 2.4) TO_THE_GOAL, ABILITY_AIR_JUMP);
    assert_needs(PASSAGE("battery.max: 0, dash.speed: 12") FLOOR(0, 3, 0) FLOOR(8.5, 11, 0)
                 "triggers:\n" GOAL(10.5, 0) TO_THE_GOAL, ABILITY_DASH);
    assert_needs(ON_FOOT FLOOR(0, 5, 0) "  - box: [[2, 0.8, -0.5], [3.5, 9, 0.5]]\n"
                 "triggers:\n" GOAL(4.7, 0) TO_THE_GOAL, ABILITY_CROUCH);
    assert_needs(ON_FOOT FLOOR(0, 2, 0) "  - {box: [[2, 0, -0.5], [4, 5, 0.5]], ladder: on}\n"
                 "triggers:\n" GOAL(3.5, 5) TO_THE_GOAL, ABILITY_CLIMB);
    assert_needs(PASSAGE("") FLOOR(0, 3, 0) "triggers:\n" GOAL(2, 7) TO_THE_GOAL, ABILITY_FLIGHT);
    assert_needs(ON_FOOT FLOOR(0, 3, 0) "triggers: [{at: [2, 1, 0], use: on, goal: on}]\n"
                 TO_THE_GOAL, ABILITY_USE);
    assert_needs(ON_FOOT FLOOR(0, 3, 0) "triggers: [{at: [2, 2.4, 0], attack: on, goal: on}]\n"
                 TO_THE_GOAL, ABILITY_ATTACK);
}

static void it_walks_where_walking_will_do(void **state) {
    (void)state;
    audit_fixture_t fixture = audit_of_text(PLAIN "triggers: [{at: [6, 0, 2.5], goal: on}]\n"
                                            TO_THE_GOAL, NULL);
    const route_t *route = &fixture.report.checks[0].run.route;
    uint32_t changes = 0;
    for (uint32_t i = 1; i < route->ticks.count; i++) {
        changes += !sc_command_same(&route_at(route, i - 1)->command, &route_at(route, i)->command);
    }
    assert_int_equal(route->abilities, 0);
    assert_between(changes, 0, 2);
    /* 6.5 m less the trigger's reach of 0.75, at 4.2 m/s, and 6 ticks to get going. */
    assert_between(route->ticks.count, 86, 92);
    audit_fixture_release(&fixture);
}

static void it_hops_along_narrow_pillars(void **state) {
    (void)state;
    assert_needs(ON_FOOT FLOOR(0, 1, 0) FLOOR(2.2, 2.5, 0.8) FLOOR(4, 4.3, 1.6) FLOOR(5.4, 5.7, 2.4)
                 FLOOR(7.6, 7.9, 3.2) FLOOR(10.5, 12, 3.2) "triggers:\n" GOAL(11.7, 3.2)
                 TO_THE_GOAL, ABILITY_JUMP);
}

/* ---- Flags and time -------------------------------------------------------------------------- */

static void it_fetches_a_key_from_beyond_a_late_jump_and_comes_back(void **state) {
    (void)state;
    assert_needs(ON_FOOT FLOOR(0, 4, 0) FLOOR(7.8, 11, 0) "flags: {key: 0}\n"
                 "triggers:\n  - {at: [10.5, 0, 0], flags: {key: 1}}\n"
                 "  - {at: [1, 0, 0], if: flag.key == 1, goal: on}\n"
                 "audit: [{possible: event == goal, without: event == fell}]", ABILITY_LATE_JUMP);
}

static void it_finds_the_one_setting_of_three_levers(void **state) {
    (void)state;
    assert_needs(ON_FOOT FLOOR(0, 10, 0) DOOR(6, "flag.a == 0") DOOR(7, "flag.b == 1")
                 DOOR(8, "flag.c == 0") "flags: {a: 0, b: 0, c: 0}\ntriggers:\n"
                 "  - {at: [1, 1, 0], use: on, flags: {a: 1}}\n"
                 "  - {at: [3, 1, 0], use: on, flags: {b: 1}}\n"
                 "  - {at: [5, 1, 0], use: on, flags: {c: 1}}\n" GOAL(9.7, 0) TO_THE_GOAL,
                 ABILITY_USE);
}

static void it_waits_for_a_fuse_and_runs_for_a_closing_door(void **state) {
    (void)state;
    abilities_to_goal(ON_FOOT FLOOR(0, 14, 0) DOOR(12, "flag.open == 0") "flags: {open: 0}\n"
                      "triggers:\n  - {at: [1, 1, 0], use: on, delay: 20, flags: {open: 1}}\n"
                      GOAL(13.7, 0) TO_THE_GOAL);
    abilities_to_goal(ON_FOOT FLOOR(0, 14, 0) DOOR(12, "flag.open == 0") "flags: {open: 0}\n"
                      "triggers:\n  - {at: [1, 1, 0], use: on, flags: {open: 1}}\n"
                      "  - {if: flag.open == 1, delay: 2.9, flags: {open: 0}}\n"
                      GOAL(13.7, 0) TO_THE_GOAL);
}

static void it_keeps_its_health_for_a_fire_that_cannot_be_jumped(void **state) {
    (void)state;
    assert_needs(ON_FOOT FLOOR(0, 10, 0) "triggers:\n"
                 "  - {box: [[2, 0, -1], [2.5, 0.1, 1]], hurt: 60}\n"
                 "  - {box: [[7, 0, -1], [7.5, 9, 1]], hurt: 60}\n" GOAL(9.7, 0) TO_THE_GOAL,
                 ABILITY_JUMP);
}

static void it_keeps_a_key_that_it_snatches_as_it_falls(void **state) {
    (void)state;
    abilities_to_goal(ON_FOOT FLOOR(0, 3, 0) "flags: {key: 0}\ntriggers:\n"
                      "  - {at: [7.5, -3, 0], flags: {key: 1}}\n"
                      "  - {at: [1, 0, 0], if: flag.key == 1, goal: on}\n" TO_THE_GOAL);
}

static void a_condition_may_be_about_time_health_or_the_camera(void **state) {
    (void)state;
    audit_fixture_t fixture = audit_of_text(
        ON_FOOT FLOOR(0, 2, 0) FLOOR(3, 4, 9) "  - {box: [[2, -1, -0.5], [3, 0, 0.5]], zone: desert}\n"
        "audit: [possible: tick > 5000 and hero.x > 2, possible: hero.hp < 50,\n"
        "        possible: anim.state == jump, possible: event == attack]\n", NULL);
    for (uint32_t i = 0; i < 4; i++) {
        assert_true(audit_passes(&fixture.report.checks[i]));
    }
    audit_fixture_release(&fixture);
}

static int32_t tick_of_find(const char *text) {
    audit_fixture_t fixture = audit_of_text(text, NULL);
    assert_true(fixture.report.checks[0].found);
    const int32_t tick = (int32_t)fixture.report.checks[0].run.route.ticks.count;
    audit_fixture_release(&fixture);
    return tick;
}

static void it_waits_for_any_tick_that_a_condition_names(void **state) {
    (void)state;
    assert_int_equal(tick_of_find(ON_FOOT FLOOR(0, 2, 0) "audit: [possible: tick > 70000]"), 70001);
    assert_int_equal(tick_of_find(ON_FOOT FLOOR(0, 3, 0)
                                  "audit: [possible: tick == 900 and hero.x > 2]"), 900);
    /* Beside a lift, whose phases repeat long before. */
    assert_int_equal(tick_of_find(ON_FOOT FLOOR(0, 2, 0) FLOOR(2, 2.2, 9)
                                  "  - {box: [[2.3, 0, -0.5], [3, 1, 0.5]], move: {path: [[0, 2, 0]]}}\n"
                                  "audit: [possible: tick > 20000]"), 20001);
}

/* ---- Traps ----------------------------------------------------------------------------------- */

static void a_one_way_drop_is_a_trap_only_where_there_is_no_goal_beyond(void **state) {
    (void)state;
    assert_int_equal(count_traps(ON_FOOT FLOOR(0, 1, 0) FLOOR(1, 3, -2) FLOOR(3, 4, 9)), 1);
    assert_int_equal(count_traps(ON_FOOT FLOOR(0, 1, 0) FLOOR(1, 3, -2) FLOOR(3, 4, 9)
                                 "triggers:\n" GOAL(2.8, -2)), 0);
}

static void falling_is_a_way_out_and_dying_is_not(void **state) {
    (void)state;
    assert_int_equal(count_traps(ON_FOOT FLOOR(0, 1, 0) FLOOR(1, 2, -2)), 0);
    assert_int_equal(count_traps(ON_FOOT FLOOR(0, 1, 0) FLOOR(1, 2, -2) FLOOR(3, 4, 9)
                                 "  - {box: [[2, -4, -0.5], [3, -2, 0.5]], deadly: on}\n"), 1);
}

static void the_end_of_the_level_is_no_trap(void **state) {
    (void)state;
    assert_int_equal(count_traps(ON_FOOT FLOOR(0, 3, 0) FLOOR(3, 5, -2) FLOOR(5, 6, 9)
                                 "triggers: [{box: [[2, 0, -1], [2.5, 9, 1]], goal: on}]\n"), 0);
}

static void a_lever_that_shuts_the_way_for_good_is_a_trap(void **state) {
    (void)state;
    assert_int_equal(count_traps(ON_FOOT FLOOR(0, 4, 0) FLOOR(4, 5, 9) DOOR(2, "flag.shut == 1")
                                 "flags: {shut: 0}\ntriggers:\n"
                                 "  - {at: [0.5, 1, 0], use: on, flags: {shut: 1}}\n"
                                 GOAL(3.8, 0)), 1);
}

/* ---- What is not found ----------------------------------------------------------------------- */

static void the_nearest_approach_says_how_far_below_the_lip(void **state) {
    (void)state;
    audit_fixture_t fixture = audit_of_text(ON_FOOT FLOOR(0, 4, 0) FLOOR(4, 8, 1.5) "triggers:\n"
                                            GOAL(7, 1.5), NULL);
    const audit_check_t *goal = &fixture.report.checks[0];
    assert_false(audit_passes(goal));
    assert_true(goal->run.exists && goal->approach.has_reason);
    assert_int_equal(goal->approach.reason.code, SC_JUMP_SHORT);
    assert_near(goal->approach.reason.value, 1.5 - 1.228, 0.1);
    const audit_check_t *traps = &fixture.report.checks[fixture.report.check_count - 1];
    assert_false(audit_is_decided(traps));
    audit_fixture_release(&fixture);
}

static void the_nearest_approach_names_a_shut_door(void **state) {
    (void)state;
    audit_fixture_t fixture = audit_of_text(
        ON_FOOT FLOOR(0, 5, 0) "  - {box: [[2, 0, -0.5], [2.2, 9, 0.5]],\n"
        "     move: {path: [[0, 2, 0]], while: flag.key == 1}}\n"
        "flags: {key: 0}\ntriggers:\n" GOAL(4, 0) TO_THE_GOAL, NULL);
    assert_int_equal(fixture.report.checks[0].approach.reason.code, SC_SOLID_SHUT);
    audit_fixture_release(&fixture);
}
// clang-format on

static void flags_add_to_the_work_and_do_not_multiply_it(void **state) {
    (void)state;
    enum {
        COINS = 10
    };
    char text[2048] = ON_FOOT FLOOR(0, 6, 0)
        FLOOR(6, 7, 9) "flags: {coins: 0}\n"
                       "audit: [possible: flag.coins == 10, impossible: flag.coins > 10]\n"
                       "triggers:\n";
    for (int32_t i = 0; i < COINS; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "  - {at: [%.1f, 1, 0], radius: 0.1, use: on, once: on, add: {coins: 1}}\n",
                 1 + 0.5 * i);
    }
    audit_fixture_t fixture = audit_of_text(text, NULL);
    assert_true(audit_passes(&fixture.report.checks[0]));
    assert_true(audit_passes(&fixture.report.checks[1]));
    /* Each set of coins would take over 100 ticks in each cell. */
    assert_true(fixture.report.ticks < (100U << COINS) * fixture.report.cell_count / 4);
    audit_fixture_release(&fixture);
}

static void assert_undecided(const audit_options_t *options, audit_end_t end) {
    audit_fixture_t fixture = audit_of_text(
        PLAIN "audit: [impossible: hero.y > 500, impossible: trapped, possible: hero.y > 500]",
        options);
    for (uint32_t i = 0; i < fixture.report.check_count; i++) {
        assert_int_equal(fixture.report.checks[i].end, end);
        assert_false(audit_passes(&fixture.report.checks[i]));
    }
    assert_between(fixture.report.ticks, 0, options->budget + 2000);
    audit_fixture_release(&fixture);
}

static void a_search_that_is_cut_short_passes_nothing(void **state) {
    (void)state;
    audit_options_t options = test_audit_options();
    options.budget = 20000;
    assert_undecided(&options, AUDIT_OUT_OF_TICKS);
    options.memory = 20000;
    assert_undecided(&options, AUDIT_OUT_OF_MEMORY);
    options.progress = &(audit_progress_t){.cancelled = true};
    assert_undecided(&options, AUDIT_CANCELLED);
}

/* ---- Guards ---------------------------------------------------------------------------------- */

/* A sentry looks south across the middle of a hall, which has room to pass behind it. */
#define HALL                                                                                       \
    "sconce: 1\nset: {battery.max: 0, guard.range: 4}\nhero: {at: [-3, 0, 1]}\n"                   \
    "solids: [box: [[-3.5, -1, -2], [3.5, 0, 2]]]\ntriggers: [{at: [3, 0, 1], goal: on}]\n"        \
    "guards: [{name: grik, at: [0, 0, -0.5], yaw: 0}]\n"

static void guards_are_there_only_for_a_condition_about_them(void **state) {
    (void)state;
    audit_options_t options = test_audit_options();
    options.surveys = true;
    audit_fixture_t fixture = audit_of_text(
        HALL "audit: [possible: event == goal, {possible: event == goal, without: grik.sees == 1}]",
        &options);
    const audit_check_t *checks = fixture.report.checks;
    assert_true(checks[0].found && !checks[0].run.has_guards);
    assert_true(checks[1].found && checks[1].run.has_guards);
    assert_true(checks[1].run.route.ticks.count > checks[0].run.route.ticks.count);
    assert_near(cell_nearest(&fixture, (sc_point){0, 0, 1.5})->heat, 1, 0);
    assert_near(cell_nearest(&fixture, (sc_point){0, 0, -1.5})->heat, 0, 0);
    assert_int_equal(fixture.report.fall_count, 4);
    audit_fixture_release(&fixture);
}

/* ---- From the middle of a run ---------------------------------------------------------------- */

static void a_job_finds_a_condition_from_the_present_tick(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(HALL);
    play_for(replay, (sc_command){.move_x = 1, .jump = true}, 20);
    sc_condition condition;
    assert_ok(sc_condition_parse("event == hit", &replay_level(replay)->scope, &condition, &error));
    const audit_options_t options = test_audit_options();
    audit_job_t *job = NULL;
    audit_find_t find;
    assert_ok(audit_job_start(replay, &condition, &options, &job, &error));
    assert_ok(audit_job_finish(job, NULL, &find, &error));
    assert_true(find.found);
    for (uint32_t i = 0; i < find.route.ticks.count; i++) {
        assert_false(replay_meets(replay, &condition));
        play_for(replay, route_at(&find.route, i)->command, 1);
    }
    assert_true(replay_meets(replay, &condition));
    route_release(&find.route);
    replay_destroy(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_uses_each_ability_that_the_level_allows),
        cmocka_unit_test(it_walks_where_walking_will_do),
        cmocka_unit_test(it_hops_along_narrow_pillars),
        cmocka_unit_test(it_fetches_a_key_from_beyond_a_late_jump_and_comes_back),
        cmocka_unit_test(it_finds_the_one_setting_of_three_levers),
        cmocka_unit_test(it_waits_for_a_fuse_and_runs_for_a_closing_door),
        cmocka_unit_test(it_keeps_its_health_for_a_fire_that_cannot_be_jumped),
        cmocka_unit_test(it_keeps_a_key_that_it_snatches_as_it_falls),
        cmocka_unit_test(a_condition_may_be_about_time_health_or_the_camera),
        cmocka_unit_test(it_waits_for_any_tick_that_a_condition_names),
        cmocka_unit_test(a_one_way_drop_is_a_trap_only_where_there_is_no_goal_beyond),
        cmocka_unit_test(falling_is_a_way_out_and_dying_is_not),
        cmocka_unit_test(the_end_of_the_level_is_no_trap),
        cmocka_unit_test(a_lever_that_shuts_the_way_for_good_is_a_trap),
        cmocka_unit_test(the_nearest_approach_says_how_far_below_the_lip),
        cmocka_unit_test(the_nearest_approach_names_a_shut_door),
        cmocka_unit_test(flags_add_to_the_work_and_do_not_multiply_it),
        cmocka_unit_test(a_search_that_is_cut_short_passes_nothing),
        cmocka_unit_test(guards_are_there_only_for_a_condition_about_them),
        cmocka_unit_test(a_job_finds_a_condition_from_the_present_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
