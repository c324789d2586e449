/* What a level file's text comes to: shapes, defaults, and the conveniences of YAML. */

#include "support/loading.h"
#include "support/replay_fixture.h"
#include "support/testing.h"
#include "view/text.h"

static level_t *level_of_solid(const char *solid) {
    return level_of_text(
        short_string_of("sconce: 1\nhero: {at: [0, 0, 0]}\nsolids: [%s]", solid).text);
}

static void a_box_takes_its_corners_in_any_order(void **state) {
    (void)state;
    level_t *a = level_of_solid("{box: [[1, 2, 3], [3, 5, 7]]}");
    level_t *b = level_of_solid("{box: [[3, 2, 7], [1, 5, 3]]}");
    assert_int_equal(sc_world_triangle_count(a->desc.world), 12);
    assert_near(volume_of(a), 2 * 3 * 4, 1e-6);
    assert_memory_equal(sc_world_triangles(a->desc.world), sc_world_triangles(b->desc.world),
                        12 * sizeof(sc_triangle));
    level_destroy(a);
    level_destroy(b);
}

static void ramps_and_stairs_rise_the_way_they_are_told(void **state) {
    (void)state;
    static const struct {
        const char *up;
        double share; /* of the way up, at (1.5, 2.75) in a square from (1, 1) to (3, 3) */
        double step;
    } WAYS[] = {
        {"+x", 0.25, 2}, {"-x", 0.75, 4}, {"+z", 0.875, 5}, {"-Z", 0.125, 1}, {"x", 0.25, 2}};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        level_t *ramp = level_of_solid(
            short_string_of("{ramp: [[1, 1, 1], [3, 2, 3]], up: %s}", WAYS[i].up).text);
        level_t *stairs = level_of_solid(
            short_string_of("{stairs: [[1, 1, 1], [3, 2, 3]], up: %s, steps: 5}", WAYS[i].up).text);
        assert_near(top_at(ramp, 1.5, 2.75), 1 + WAYS[i].share, 1e-5);
        assert_near(volume_of(ramp), 2, 1e-5);
        assert_near(top_at(stairs, 1.5, 2.75), 1 + WAYS[i].step / 5, 1e-5);
        assert_near(volume_of(stairs), 4 * (1 + 2 + 3 + 4 + 5) / 25.0, 1e-5);
        level_destroy(ramp);
        level_destroy(stairs);
    }
}

static void a_level_far_from_the_origin_keeps_its_millimetres(void **state) {
    (void)state;
    level_t *far = level_of_solid("{box: [[99000, 90000, 0], [99001.001, 90000.001, 1]]}, "
                                  "{triangles: [[[99002, 90000.003, 0], [99003, 90000.003, 0], "
                                  "[99002, 90000.003, 1]]]}");
    assert_near(top_at(far, 99001.0009, 0.5), 90000.001, 2e-5);
    assert_true(isnan(top_at(far, 99001.0011, 0.5)));
    assert_near(top_at(far, 99002.1, 0.1), 90000.003, 2e-5);
    level_destroy(far);
}

static void what_is_left_out_has_its_default(void **state) {
    (void)state;
    level_t *plain = level_of_text(PLAIN "guards: [{at: [3, 0, 0]}, {at: [5, 0, 0]}]\n"
                                         "set:\ninput:\nroute: []\nview: null\n");
    assert_int_equal(plain->scenario.ticks, 600);
    assert_near(plain->desc.pit, -3, 0);
    assert_string_equal(plain->english.title, plain->name);
    assert_string_equal(plain->korean.title, plain->name);
    assert_int_equal(plain->view, LEVEL_VIEW_QUARTER);
    assert_false(plain->framing.fixed);
    assert_near(plain->framing.fov, 30, 0);
    assert_place(plain, plain->framing.offset, 5.6, 10.8, 9.6);
    assert_string_equal(plain->scope.guards[1], "guard2");
    assert_int_equal(plain->desc.colours[0], SC_STONE);
    level_destroy(plain);
}

static void input_holds_until_it_is_given_again(void **state) {
    (void)state;
    level_t *level = level_of_text(PLAIN "input:\n"
                                         "  - {tick: 0, move: [3, -4], yaw: 720.5, pitch: 89}\n"
                                         "  - {tick: 7, set: {stat.speed: 6, move.snap: no}}\n"
                                         "  - {tick: 7, jump: YES}\n"
                                         "  - {tick: 7, yaw: auto}\n"
                                         "ticks: 0\npit: -100000\n");
    const sc_operation *input = level->scenario.inputs;
    assert_int_equal(level->scenario.input_count, 5);
    assert_int_equal(input[2].kind, SC_OP_SET);
    assert_true(input[3].command.jump && input[3].command.steer_yaw);
    assert_near(input[3].command.yaw, 720.5, 0);
    assert_true(input[4].command.jump && !input[4].command.steer_yaw);
    assert_near(input[4].command.move_z, -4, 0);
    assert_near(input[4].command.pitch, 89, 0);
    assert_int_equal(level->scenario.ticks, 0);
    level_destroy(level);
}

static void input_acts_in_order_of_tick_and_then_of_the_file(void **state) {
    (void)state;
    level_t *level = level_of_text(PLAIN "input:\n"
                                         "  - {tick: 9, jump: on}\n"
                                         "  - {tick: 20, move: [0, 1], light: on}\n"
                                         "  - {tick: 9, jump: off}\n"
                                         "  - {tick: 2, move: [1, 0]}\n");
    const sc_operation *input = level->scenario.inputs;
    assert_int_equal(level->scenario.input_count, 4);
    assert_true(input[0].tick == 2 && !input[0].command.jump && !input[0].command.light);
    assert_true(input[1].tick == 9 && input[1].command.jump);
    assert_true(input[2].tick == 9 && !input[2].command.jump && !input[2].command.light);
    assert_near(input[2].command.move_x, 1, 0);
    assert_true(input[3].tick == 20 && input[3].command.light);
    level_destroy(level);
}

static void guard_actor_is_the_usual_tree_unless_the_file_has_its_own(void **state) {
    (void)state;
    level_t *usual = level_of_text(PLAIN "guards: [{at: [3, 0, 0], tree: sentry}]\n");
    assert_int_equal(usual->desc.guards[0].node_count, 0);
    level_destroy(usual);
    level_t *own = level_of_text(PLAIN "guards: [{at: [3, 0, 0], tree: sentry}]\n"
                                       "trees: {Sentry: {do: stand}}\n");
    assert_int_equal(own->desc.guards[0].node_count, 1);
    level_destroy(own);
}

static void own_keys_win_over_merged_ones(void **state) {
    (void)state;
    level_t *level =
        level_of_text(PLAIN "guards:\n"
                            "  - &one {at: [3, 0, 0], yaw: 10}\n"
                            "  - &two {at: [5, 0, 0], yaw: 20, set: {guard.range: 3}}\n"
                            "  - {at: [7, 0, 0], <<: [*one, *two]}\n---\n");
    const sc_guard_desc *third = &level->desc.guards[2];
    assert_place(level, third->post, 7, 0, 0);
    assert_near(third->yaw, 10, 0);
    assert_int_equal(third->setting_count, 1);
    level_destroy(level);
}

/* PyYAML writes a corner that two triangles share like this. */
static void aliases_reach_into_and_out_of_the_long_lists(void **state) {
    (void)state;
    level_t *level = level_of_solid("{triangles: &all [[&a [0, 0, 0], [0, 0, 2], &b [2, 0, 2]], "
                                    "[[9, 0, 0], [9, 0, 1], [10, 0, 0]], [*a, *b, [2, 0, 0]]]}, "
                                    "{triangles: *all, at: *b}");
    assert_near(area_of(level), 2 * 4.5, 1e-6);
    assert_near(top_at(level, 3.9, 2.1), 0, 0);
    level_destroy(level);
}

static void every_built_in_level_loads_by_name_without_a_warning(void **state) {
    (void)state;
    static const char *const NAMES[] = {"dungeon", "controller", "camera",    "Guard",
                                        "flight",  "sprite",     "platforms", "castle"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        level_t *level = level_of_file(NAMES[i], NULL);
        assert_true(level->built_in);
        assert_int_equal(level->warning_count, 0);
        level_destroy(level);
    }
    write_text("guard", PLAIN);
    level_t *own = level_of_file("guard", NULL);
    assert_false(own->built_in);
    level_destroy(own);
}

static void a_replay_finds_its_guards_again_by_name(void **state) {
    (void)state;
    write_text("run.yaml",
               PLAIN "guards: [{name: grik, at: [3, 0, 0]}]\nticks: 9\n"
                     "input: [{tick: 2, jump: on}]\nexpect: [{never: grik.sees == 1}]\n");
    write_text("new.yaml", PLAIN "guards: [{at: [5, 0, 0]}, {name: grik, at: [3, 0, 0]}]\n"
                                 "hashes: [{tick: 0, hash: 0123456789abcdef}]\n");
    write_text("bare.yaml", PLAIN);
    level_t *recording = level_of_file("run.yaml", NULL);
    level_t *edited = level_of_file("new.yaml", &(level_options_t){.replay = recording});
    level_t *refused = NULL;
    sc_error error;
    level_load("bare.yaml", &(level_options_t){.replay = recording}, &refused, &error);
    level_destroy(recording);
    assert_contains(error.message, "run.yaml:8:18: ");
    assert_int_equal(edited->scenario.ticks, 9);
    assert_int_equal(edited->scenario.hash_count, 0);
    assert_true(edited->scenario.inputs[0].command.jump);
    assert_string_equal(edited->scenario.expectations[0].text, "grik.sees == 1");
    assert_int_equal(edited->scenario.expectations[0].condition.clauses[0].field.index, 1);
    level_destroy(edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_takes_its_corners_in_any_order),
        cmocka_unit_test(ramps_and_stairs_rise_the_way_they_are_told),
        cmocka_unit_test(a_level_far_from_the_origin_keeps_its_millimetres),
        cmocka_unit_test(what_is_left_out_has_its_default),
        cmocka_unit_test(input_holds_until_it_is_given_again),
        cmocka_unit_test(own_keys_win_over_merged_ones),
        cmocka_unit_test(aliases_reach_into_and_out_of_the_long_lists),
        cmocka_unit_test(every_built_in_level_loads_by_name_without_a_warning),
        cmocka_unit_test(a_replay_finds_its_guards_again_by_name),
        cmocka_unit_test(input_acts_in_order_of_tick_and_then_of_the_file),
        cmocka_unit_test(guard_actor_is_the_usual_tree_unless_the_file_has_its_own),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
