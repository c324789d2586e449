/* :find and :audit. */
#include <string.h>
#include <unistd.h>

#include "replay/edit.h"
#include "support/fake_terminal.h"
#include "support/replay_fixture.h"

#define ESCAPE "\033[27u"

/* A walled yard with a shelf at its east end, which the default jump of 1.23 m cannot get on. */
#define YARD                                                                                       \
    "sconce: 1\nhero: {at: [0, 0, 0]}\nset: {battery.max: 0}\nticks: 60\n"                         \
    "input: [{tick: 1, move: [-1, 0]}]\nsolids:\n"                                                 \
    "  - box: [[-2, -1, -1.5], [5, 0, 1.5]]\n  - box: [[3, 0, -1], [5, 1.8, 1]]\n"                 \
    "  - box: [[-2, 0, -1.5], [5, 9, -1]]\n  - box: [[-2, 0, 1], [5, 9, 1.5]]\n"                   \
    "  - box: [[-2.5, 0, -1], [-2, 9, 1]]\n  - box: [[5, 0, -1], [5.5, 9, 1]]\n"

/* The search has a real thread, and the terminal a fake clock. */
static void wait_for(fake_terminal_t *terminal, const char *text) {
    for (int i = 0; i < 20000 && !strstr(terminal->text, text); i++) {
        usleep(3000);
        fake_terminal_wait(terminal, 0.25);
    }
    assert_shows(terminal, text);
}

static void find_plays_a_branch_that_one_undo_takes_back(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, YARD);
    fake_terminal_type(terminal, ":goto 60\r");
    const uint64_t old_end = fake_terminal_hash(terminal);
    fake_terminal_type(terminal, ":goto 20\r");
    const uint64_t fork = fake_terminal_hash(terminal);
    fake_terminal_type(terminal, ":find hero.x > 2\r");
    wait_for(terminal, "It holds at tick");
    assert_between(fake_terminal_field(terminal, "hero.x"), 2, 2.1);
    assert_int_equal(replay_undo_count(tui_run(terminal->workbench)), 1);

    fake_terminal_type(terminal, "u");
    assert_int_equal(fake_terminal_hash(terminal), fork);
    fake_terminal_type(terminal, ":goto 60\r");
    assert_int_equal(fake_terminal_hash(terminal), old_end);
}

static void find_says_what_it_did_not_find_and_heeds_a_slider(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, YARD);
    fake_terminal_type(terminal, ":find hero.x > 4\r");
    wait_for(terminal, "no cell was left to try");
    assert_false(replay_is_edited(tui_run(terminal->workbench)));
    fake_terminal_type(terminal, ":set jump.speed=9\r:find hero.x > 4\r");
    wait_for(terminal, "It holds at tick");
    assert_between(fake_terminal_field(terminal, "hero.y"), 1.79, 4.1);
}

/* What was found waits while the prompt is open. */
static void a_way_from_a_past_that_has_changed_is_dropped(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, YARD);
    fake_terminal_type(terminal, ":goto 20\r");
    fake_terminal_type(terminal, ":find hero.x > 2\r:set! stat.speed=2\r");
    wait_for(terminal, "the run has changed");
    assert_int_equal(fake_terminal_tick(terminal), 20);
    assert_false(replay_is_played(tui_run(terminal->workbench)));
}

static void keys_stay_live_and_a_search_can_be_stopped(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":find hero.hp < 0\r");
    fake_terminal_type(terminal, "..");
    assert_int_equal(fake_terminal_tick(terminal), 2);
    fake_terminal_type(terminal, ":audit\r");
    assert_shows(terminal, "A search is under way");
    fake_terminal_type(terminal, ESCAPE);
    wait_for(terminal, "The search was stopped");
    fake_terminal_type(terminal, ":audit\r"); /* which closing must end */
}

static void an_audit_is_a_layer_until_the_level_changes(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, YARD "triggers: [{name: prize, at: [4.6, 2.3, 0], radius: 0.2}]\n");
    fake_terminal_type(terminal, ":audit\r");
    wait_for(terminal, "1 of 2 checks pass");
    assert_shows(terminal, "prize");
    fake_terminal_type(terminal, ".");
    assert_shows(terminal, "; reach");
    assert_shows(terminal, "- not reached");
    fake_terminal_type(terminal, ";");
    assert_shows(terminal, "; no layers");
    fake_terminal_type(terminal, ";;;;;;");
    assert_shows(terminal, "; reach");
    fake_terminal_type(terminal, ":reload\r");
    assert_hides(terminal, "; reach");
}

/* The hero leaves the ground with its foot beyond the floor's edge. */
static void an_audit_marks_a_gap_in_a_wall_and_counts_it(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, "sconce: 1\nhero: {at: [2, 0, 0]}\nset: {battery.max: 0}\nsolids:\n"
               "  - box: [[0, -1, -1], [3, 0, 1]]\n  - box: [[3, 0, -1], [3.5, 9, 1]]\n"
               "  - box: [[0, 0, -1.5], [3, 9, -1]]\n  - box: [[0, 0, 1], [3, 9, 1.5]]\n"
               "  - box: [[-0.5, 0, -1], [0, 9, -0.5]]\n  - box: [[-0.5, 0, 0.5], [0, 9, 1]]\n");
    fake_terminal_type(terminal, ":audit\r");
    wait_for(terminal, "fall out over: 1.");
    fake_terminal_type(terminal, ".");
    assert_shows(terminal, "!!");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(find_plays_a_branch_that_one_undo_takes_back),
        fake_terminal_test(find_says_what_it_did_not_find_and_heeds_a_slider),
        fake_terminal_test(a_way_from_a_past_that_has_changed_is_dropped),
        fake_terminal_test(keys_stay_live_and_a_search_can_be_stopped),
        fake_terminal_test(an_audit_is_a_layer_until_the_level_changes),
        fake_terminal_test(an_audit_marks_a_gap_in_a_wall_and_counts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
