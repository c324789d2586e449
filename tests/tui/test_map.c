/* The top view stays readable, and shows all that is there and nothing else. */
#include <string.h>

#include "support/fake_terminal.h"
#include "support/game_fixture.h"
#include "tui/term/braille.h"
#include "view/signs.h"
#include "view/text.h"

#define GROUND "sconce: 1\nsolids:\n- box: [[-8, -1, -4], [8, 0, 4]]\n"

/* Four guards round a pillar, who all come for the hero. */
#define YARD                                                                                       \
    GROUND "- box: [[-1, 0, -1], [0, 3, 1]]\n- box: [[3, 0, -4], [4, 3, -0.5]]\n"                  \
           "- box: [[3, 0, 0.5], [4, 3, 4]]\nhero: {at: [2, 0, 0]}\nset: {guard.damage: 0}\n"      \
           "guards: [{at: [6, 0, 0], yaw: -90}, {at: [2, 0, 3], yaw: 180}, {at: [2, 0, -3]},\n"    \
           "  {at: [-3, 0, 3], yaw: 120}]\n"

enum {
    MAP_TOP = 2,
    MAP_WIDTH = 48,
    MAP_CELLS = MAP_WIDTH * 14
};

static const cell_t *map_cell(const fake_terminal_t *terminal, int32_t index) {
    return pane_at(&terminal->screen, index % MAP_WIDTH, MAP_TOP + index / MAP_WIDTH);
}

static int32_t count_glyph(const fake_terminal_t *terminal, uint32_t glyph) {
    int32_t count = 0;
    for (int32_t i = 0; i < MAP_CELLS; i++) {
        count += map_cell(terminal, i)->glyph == glyph;
    }
    return count;
}

static int32_t count_dots(const fake_terminal_t *terminal) {
    int32_t count = 0;
    for (int32_t i = 0; i < MAP_CELLS; i++) {
        count += is_braille(map_cell(terminal, i)->glyph);
    }
    return count;
}

static int32_t first_of(const fake_terminal_t *terminal, uint32_t glyph) {
    for (int32_t i = 0; i < MAP_CELLS; i++) {
        if (map_cell(terminal, i)->glyph == glyph) {
            return i;
        }
    }
    fail_msg("the map has no U+%04X:\n%s", glyph, terminal->text);
    return 0;
}

static void a_recording_shows_every_hero_and_no_guard_that_is_gone(void **state) {
    sc_game *game =
        game_of_text(GROUND "hero: {at: [0, 0, 0]}\nguards: [{at: [-6, 0, 0], yaw: -90}]\n",
                     &(sc_game_options){.heroes = 2, .added_solids = 1});
    const sc_solid cube = cube_at((sc_point){0, 1, -2.5}, 1);
    sc_array file = {0};
    assert_ok(sc_game_record(game, append_bytes, &file, &error));
    assert_ok(sc_game_add_hero(game, (sc_point){4, 0, 0}, 0, NULL, &error));
    game_run(game, (sc_command){0}, 5);
    assert_ok(sc_game_remove_actor(game, 0, &error));
    assert_ok(sc_game_add_solid(game, &cube, NULL, &error));
    game_run(game, (sc_command){0}, 5);
    assert_ok(sc_game_end_recording(game, &error));
    assert_true(sc_array_append(&file, "", 1, 1));

    fake_terminal_t *terminal = fake_terminal_open(state, file.items);
    fake_terminal_type(terminal, ":goto 3\r");
    assert_int_equal(count_glyph(terminal, 'G'), 1);
    assert_int_equal(count_glyph(terminal, U'▓'), 0);
    assert_true(first_of(terminal, '2') > first_of(terminal, '@'));
    fake_terminal_type(terminal, ":goto 9\r@");
    assert_int_equal(count_glyph(terminal, 'G'), 0);
    assert_true(count_glyph(terminal, U'▓') > 0);
    assert_true(first_of(terminal, '1') < first_of(terminal, '@'));
    assert_shows(terminal, "4.00, 0.00, 0.00");
    fake_terminal_type(terminal, ":view side\r:view quarter\r:view follow\r:view sprite\r45678");
    assert_shows(terminal, "tick 9");
    sc_array_release(&file);
    sc_game_destroy(game);
}

/* A character's own arrows and the camera's signs are all that may stand on a wall. */
static void fans_and_labels_leave_every_wall_and_character(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, YARD);
    for (int32_t tick = 0; tick < 120; tick += 7) {
        uint32_t bare[MAP_CELLS];
        fake_terminal_type(terminal, short_string_of(":goto %d\r;;;;;", tick).text);
        for (int32_t i = 0; i < MAP_CELLS; i++) {
            bare[i] = map_cell(terminal, i)->glyph;
        }
        for (int32_t layer = 0; layer < 6; layer++) {
            fake_terminal_type(terminal, ";");
            assert_int_equal(count_glyph(terminal, 'G'), 4);
            assert_int_equal(count_glyph(terminal, '@'), 1);
            for (int32_t i = 0; i < MAP_CELLS; i++) {
                const uint32_t glyph = map_cell(terminal, i)->glyph;
                assert_true(!is_block(bare[i]) || glyph == bare[i] || glyph == 'C' ||
                            glyph == U'□');
            }
        }
        fake_terminal_type(terminal, ";");
    }
}

static void one_key_shows_each_layer_alone(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, YARD);
    fake_terminal_type(terminal, ";");
    assert_shows(terminal, "; fans");
    assert_true(count_dots(terminal) > 40);
    assert_int_equal(count_glyph(terminal, 'C'), 0);
    fake_terminal_type(terminal, ";;");
    assert_int_equal(count_glyph(terminal, 'C'), 1);
    fake_terminal_type(terminal, ";");
    assert_shows(terminal, "guard4 · on watch");
    assert_int_equal(count_dots(terminal), 0);
}

/* The hero is 0.64 m wide, and a sample here is 1 m. */
static int32_t count_open_cells(void **state, const char *gap_end) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, short_string_of(GROUND "- box: [[-8, 0, 1], [0.6, 3, 3]]\n"
                                      "- box: [[%s, 0, 1], [8, 3, 3]]\nhero: {at: [-4, 0, -2]}\n",
                               gap_end)
                   .text);
    fake_terminal_type(terminal, ";;;;;-----");
    const int32_t left = first_of(terminal, U'▄');
    int32_t open = 0;
    for (int32_t i = left; i < left + 16; i++) {
        open += !is_block(map_cell(terminal, i)->glyph);
    }
    return open;
}

static void a_gap_between_two_samples_is_open_if_the_hero_fits(void **state) {
    assert_in_range(count_open_cells(state, "1.4"), 1, 2);
}

static void a_crack_is_not(void **state) {
    assert_int_equal(count_open_cells(state, "1.1"), 0);
}

static void a_door_is_where_it_has_slid_to_and_a_taken_key_is_gone(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, GROUND
        "- {box: [[3, 0, -3], [3.1, 2, -1]], move: {path: [[0, 0, 4]], speed: 8, while: flag.key "
        "== "
        "1}}\n- {box: [[-6, 0, -3], [-4, 0.2, -1]], move: {path: [[0, 3, 0]]}}\n"
        "- {box: [[-7, 0, 2], [-6.9, 3, 3]], ladder: on}\n- box: [[5, 0.8, 1], [7, 3, 3]]\n"
        "flags: {key: 0}\nhero: {at: [-2, 0, 0]}\ninput: [{tick: 1, move: [1, 0]}]\n"
        "triggers: [{at: [0, 0, 0], once: on, flags: {key: 1}}, {at: [6, 0, -2], goal: on},\n"
        "  {at: [-4, 0, 3], use: on, flags: {key: 0}}]\n");
    static const uint32_t THERE[] = {'k', 'D', U'↕', U'┼', 'H', U'∩', U'★', '/'};
    fake_terminal_type(terminal, ";;;;;");
    for (size_t i = 0; i < COUNT_OF(THERE); i++) {
        first_of(terminal, THERE[i]);
    }
    const int32_t shut = first_of(terminal, 'D');
    fake_terminal_type(terminal, ":goto 60\r");
    assert_int_equal(count_glyph(terminal, 'k'), 0);
    assert_int_equal(count_glyph(terminal, 'D'), 0);
    assert_int_equal(map_cell(terminal, shut + 6 * MAP_WIDTH)->glyph, U'▓'); /* rows of 2/3 m */
}

static void the_help_explains_every_sign_and_zone(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, YARD);
    fake_terminal_type(terminal, "?\t\t\t");
    for (size_t i = 0; i < SIGN_KINDS; i++) {
        assert_shows(terminal, SIGNS[i].meaning);
    }
    for (int32_t zone = SC_ZONE_NONE + 1; zone < SC_ZONES; zone++) {
        assert_shows(terminal, SC_ZONE_NAMES[zone]);
    }
}

static void a_thrown_stone_shows_with_its_arc_and_a_hidden_hero_says_so(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, GROUND "hero: {at: [-6, 0, 0], yaw: 90}\ninput: [{tick: 1, throw: on}]\n"
                      "guards: [{at: [-7, 0, -3], yaw: -90, set: {guard.dark_range: 0.3}}]\n");
    fake_terminal_type(terminal, ";;");
    assert_shows(terminal, "in shadow");
    assert_int_equal(count_glyph(terminal, 'o'), 0);
    fake_terminal_type(terminal, ":goto 25\r");
    const int32_t stone = first_of(terminal, 'o');
    assert_in_range(stone - first_of(terminal, '@'), 6, 20);
    assert_true(is_braille(map_cell(terminal, stone - 2)->glyph) ||
                is_braille(map_cell(terminal, stone - 3)->glyph));
}

static void the_sliders_are_grouped_and_filtered_and_measure_the_jump(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, YARD);
    fake_terminal_type(terminal, "1");
    assert_int_equal(fake_terminal_find(terminal, "capsule ").y + 1,
                     fake_terminal_find(terminal, "capsule.radius").y);
    assert_hides(terminal, "air time");
    fake_terminal_type(terminal, ":set jump.height=2\r/jump.hx");
    assert_shows(terminal, "No parameter matches.");
    fake_terminal_type(terminal, "\x7f\r");
    assert_hides(terminal, "jump.coyote");
    assert_int_equal(fake_terminal_find(terminal, "apex    ").y + 1,
                     fake_terminal_find(terminal, "2.00 m").y);
    fake_terminal_type(terminal, "/jump.sp\r");
    assert_shows(terminal, "Unused while jump.height");
    fake_terminal_type(terminal, ":set camera.distance=4\r");
    assert_shows(terminal, "▸camera.distance");
}

static void a_guard_stops_saying_that_it_heard_once_it_sees(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state,
        GROUND "hero: {at: [0, 0, 0]}\ninput: [{tick: 1, move: [1, 0]}, {tick: 30, move: [0, 0]}]\n"
               "guards: [{at: [4, 0, 0], yaw: 90}]\n");
    fake_terminal_type(terminal, ":until guard1.state == suspect\r");
    assert_shows(terminal, "Heard something!");
    fake_terminal_type(terminal, ":until guard1.sees == 1\r");
    assert_shows(terminal, "Huh?");
}

static void a_deep_drop_does_not_look_like_floor(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, GROUND "- box: [[-8, 0, -1], [-6, 9, 1]]\nhero: {at: [-7, 9, 0]}\n");
    assert_true(count_glyph(terminal, 'v') > 50);
    assert_true(count_glyph(terminal, U'·') < count_glyph(terminal, 'v') / 5); /* the tower's top */
    assert_shows(terminal, "9.0 m down");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(a_recording_shows_every_hero_and_no_guard_that_is_gone),
        fake_terminal_test(fans_and_labels_leave_every_wall_and_character),
        fake_terminal_test(one_key_shows_each_layer_alone),
        fake_terminal_test(a_gap_between_two_samples_is_open_if_the_hero_fits),
        fake_terminal_test(a_crack_is_not),
        fake_terminal_test(a_deep_drop_does_not_look_like_floor),
        fake_terminal_test(a_guard_stops_saying_that_it_heard_once_it_sees),
        fake_terminal_test(a_door_is_where_it_has_slid_to_and_a_taken_key_is_gone),
        fake_terminal_test(the_help_explains_every_sign_and_zone),
        fake_terminal_test(a_thrown_stone_shows_with_its_arc_and_a_hidden_hero_says_so),
        fake_terminal_test(the_sliders_are_grouped_and_filtered_and_measure_the_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
