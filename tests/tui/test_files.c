/* A level that is saved while it plays, and the run that is kept for next time. */
#include <string.h>

#include "support/puppet.h"
#include "tui/scenes.h"
#include "view/text.h"

#define WALL_AT_3 "  - box: [[3, 0, -4], [4, 3, 4]]\n"

static void save_and_wait(puppet *hand, const char *text) {
    puppet_save_level(hand, text);
    puppet_wait(hand, 0.5);
}

static void a_save_replays_the_same_input_to_the_same_tick_with_the_sliders(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":set capsule.radius=0.5\rd>>>>>>>>");
    assert_true(puppet_field(hand, "hero.x") > 7);
    save_and_wait(hand, PLAIN WALL_AT_3);
    assert_shows(hand, "Reloaded");
    assert_int_equal(puppet_tick(hand), 120);
    assert_near(puppet_field(hand, "hero.x"), 3 - 0.5, 0.01);
    assert_shows(hand, "█");
}

static void a_broken_save_shows_its_error_until_it_is_mended(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "d>>>>>>>>");
    const uint64_t good = puppet_hash(hand);
    save_and_wait(hand, PLAIN "  - boxx: 1\n");
    assert_int_equal(puppet_hash(hand), good);
    puppet_type(hand, "p");
    puppet_wait(hand, 20);
    assert_shows(hand, "level.yaml:5:5");
    save_and_wait(hand, PLAIN WALL_AT_3);
    assert_hides(hand, "level.yaml");
    assert_near(puppet_field(hand, "hero.x"), 3 - 0.32, 0.01);
}

static void a_save_may_take_away_the_guard_on_show(void **state) {
    puppet *hand = puppet_open(state, WATCHED);
    puppet_type(hand, ":guard grik\r:plot grik.distance\r:versus guard.range=2\r>>8");
    save_and_wait(hand, PLAIN);
    assert_hides(hand, "grik");
    assert_int_equal(puppet_tick(hand), 30);
}

static void other_files_in_the_folder_cause_no_reload(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, short_string_of("d>:save %s/other.yaml\r", hand->folder).text);
    puppet_wait(hand, 0.5);
    assert_hides(hand, "Reloaded");
}

static void the_last_run_is_offered_and_opens_as_it_ended(void **state) {
    puppet *hand = puppet_open(state, WATCHED);
    assert_hides(hand, ":last");
    puppet_type(hand, "w>> >>");
    const uint64_t played = puppet_hash(hand);
    puppet_type(hand, "q");
    assert_contains(hand->farewell, "sconce/last.yaml");

    puppet_open(state, HOPS);
    puppet_type(hand, ">>q"); /* only watched, so it replaces nothing */
    puppet_open(state, HOPS);
    assert_shows(hand, ":last");
    assert_shows(hand, "top view");
    puppet_type(hand, ":last\r");
    assert_int_equal(puppet_hash(hand), played);
}

static void opening_the_last_run_keeps_the_one_that_it_replaces(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "w>q");
    puppet_open(state, PLAIN);
    puppet_type(hand, "d>>:last\r");
    assert_int_equal(puppet_tick(hand), 15);
    puppet_type(hand, ":last\r");
    assert_int_equal(puppet_tick(hand), 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        puppet_test(a_save_replays_the_same_input_to_the_same_tick_with_the_sliders),
        puppet_test(a_broken_save_shows_its_error_until_it_is_mended),
        puppet_test(a_save_may_take_away_the_guard_on_show),
        puppet_test(other_files_in_the_folder_cause_no_reload),
        puppet_test(the_last_run_is_offered_and_opens_as_it_ended),
        puppet_test(opening_the_last_run_keeps_the_one_that_it_replaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
