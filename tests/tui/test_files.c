/* A level that is saved while it plays, and the run that is kept for next time. */
#include <string.h>

#include "support/fake_terminal.h"
#include "support/loading.h"
#include "support/map_text.h"
#include "tui/scenes.h"
#include "view/text.h"

#define WALL_AT_3 "  - box: [[3, 0, -4], [4, 3, 4]]\n"

static void save_and_wait(fake_terminal_t *terminal, const char *text) {
    fake_terminal_save_level(terminal, text);
    fake_terminal_wait(terminal, 0.5);
}

static void a_save_replays_the_same_input_to_the_same_tick_with_the_sliders(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":set capsule.radius=0.5\rd>>>>>>>>");
    assert_true(fake_terminal_field(terminal, "hero.x") > 7);
    save_and_wait(terminal, PLAIN WALL_AT_3);
    assert_shows(terminal, "Reloaded");
    assert_int_equal(fake_terminal_tick(terminal), 120);
    assert_near(fake_terminal_field(terminal, "hero.x"), 3 - 0.5, 0.01);
    assert_shows(terminal, "█");
}

static void a_broken_save_shows_its_error_until_it_is_mended(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>>>>>>>>");
    const uint64_t good = fake_terminal_hash(terminal);
    save_and_wait(terminal, PLAIN "  - boxx: 1\n");
    assert_int_equal(fake_terminal_hash(terminal), good);
    fake_terminal_type(terminal, "p");
    fake_terminal_wait(terminal, 20);
    assert_shows(terminal, "level.yaml:5:5");
    save_and_wait(terminal, PLAIN WALL_AT_3);
    assert_hides(terminal, "level.yaml");
    assert_near(fake_terminal_field(terminal, "hero.x"), 3 - 0.32, 0.01);
}

static void a_quake_map_is_reloaded_when_the_editor_saves_it(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    const short_string_t path = short_string_of("%s/yard.map", terminal->folder);
    map_begin();
    write_text(path.text, map_end());
    save_and_wait(terminal, "sconce: 1\nsolids: [{mesh: yard.map}]\n");
    fake_terminal_type(terminal, "d>>>>>>>>");
    assert_true(fake_terminal_field(terminal, "hero.x") > 7);
    map_begin();
    map_box("96 -64 0 128 64 96", "brick");
    write_text(path.text, map_end());
    fake_terminal_wait(terminal, 0.5);
    assert_near(fake_terminal_field(terminal, "hero.x"), 3 - 0.32, 0.01);
}

static void a_save_may_take_away_the_guard_on_show(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    fake_terminal_type(terminal, ":guard grik\r:plot grik.distance\r:versus guard.range=2\r>>8");
    save_and_wait(terminal, PLAIN);
    assert_hides(terminal, "grik");
    assert_int_equal(fake_terminal_tick(terminal), 30);
}

static void other_files_in_the_folder_cause_no_reload(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, short_string_of("d>:save %s/other.yaml\r", terminal->folder).text);
    fake_terminal_wait(terminal, 0.5);
    assert_hides(terminal, "Reloaded");
}

static void the_last_run_is_offered_and_opens_as_it_ended(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    assert_hides(terminal, ":last");
    fake_terminal_type(terminal, "w>> >>");
    const uint64_t played = fake_terminal_hash(terminal);
    fake_terminal_type(terminal, "q");
    assert_contains(terminal->exit_log, "sconce/last.yaml");

    fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ">>q"); /* only watched, so it replaces nothing */
    fake_terminal_open(state, HOPS);
    assert_shows(terminal, ":last");
    assert_shows(terminal, "top view");
    fake_terminal_type(terminal, ":last\r");
    assert_int_equal(fake_terminal_hash(terminal), played);
}

static void opening_the_last_run_keeps_the_one_that_it_replaces(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "w>q");
    fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>>:last\r");
    assert_int_equal(fake_terminal_tick(terminal), 15);
    fake_terminal_type(terminal, ":last\r");
    assert_int_equal(fake_terminal_tick(terminal), 30);
}

static void a_departure_from_the_hashes_names_another_simulation_as_its_cause(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, PLAIN "simulation: 1\nhashes: [{tick: 0, hash: \"0123456789abcdef\"}]\n");
    fake_terminal_wait(terminal, 0.1);
    assert_shows(terminal, "departs from its recorded hashes at tick 0");
    assert_shows(terminal, "simulation 1,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(a_save_replays_the_same_input_to_the_same_tick_with_the_sliders),
        fake_terminal_test(a_broken_save_shows_its_error_until_it_is_mended),
        fake_terminal_test(a_quake_map_is_reloaded_when_the_editor_saves_it),
        fake_terminal_test(a_save_may_take_away_the_guard_on_show),
        fake_terminal_test(a_departure_from_the_hashes_names_another_simulation_as_its_cause),
        fake_terminal_test(other_files_in_the_folder_cause_no_reload),
        fake_terminal_test(the_last_run_is_offered_and_opens_as_it_ended),
        fake_terminal_test(opening_the_last_run_keeps_the_one_that_it_replaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
