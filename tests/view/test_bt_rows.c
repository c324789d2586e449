/* How a tree is folded into the rows of its panel. */
#include "support/replay_fixture.h"
#include "support/testing.h"
#include "view/bt_rows.h"
#include "view/explain.h"

/* The rows at tick 1, with the hero out of sight: "-" where a branch starts, ">" before an action.
 */
static short_string_t fold(const char *tree, int32_t max) {
    replay_t *replay = replay_of_text(
        short_string_of(PLAIN "guards: [{at: [50, 0, 0], tree: own}]\ntrees: {own: %s}\n", tree)
            .text);
    replay_step(replay);
    const sc_game_state *game = replay_current(replay)->game;
    const bt_rows_t lines = bt_rows_of(sc_guard_defs_tree(game->level->guard_defs, 0),
                                       sc_game_state_reports(game, 0), max);
    short_string_t text = {""};
    for (int32_t i = 0; i < lines.count; i++) {
        const bt_row_t row = lines.rows[i];
        short_string_add(&text, "%*s%s", row.depth, "", row.branch != NO_NODE ? "-" : "");
        if (row.node != NO_NODE) {
            const sc_node *named = sc_bt_node_at(lines.tree, (uint32_t)row.node + row.negation);
            short_string_add(&text, "%s%s", row.negation ? "!" : "", node_label(named).text);
        }
        if (row.action != NO_NODE) {
            short_string_add(&text, ">%s", sc_bt_node_at(lines.tree, (uint32_t)row.action)->text);
        }
        short_string_add(&text, "\n");
    }
    replay_destroy(replay);
    return text;
}

#define CHASE "{sequence: [{if: spotted}, {do: chase}]}"

static void a_condition_and_its_action_share_a_row(void **state) {
    (void)state;
    assert_string_equal(fold("{selector: [" CHASE ", {do: patrol}]}", 9).text,
                        "selector\n -spotted>chase\n ->patrol\n");
    assert_string_equal(fold("{do: patrol}", 9).text, ">patrol\n");
}

static void a_condition_under_a_selector_leads_to_no_action(void **state) {
    (void)state;
    assert_string_equal(fold("{selector: [{if: spotted}, {do: patrol}]}", 9).text,
                        "selector\n -spotted\n ->patrol\n");
    assert_string_equal(fold("{selector: [{sequence: [{if: spotted}]}, {do: patrol}]}", 9).text,
                        "selector\n -spotted\n ->patrol\n");
}

static void the_steps_of_a_long_branch_stand_one_below_the_other(void **state) {
    (void)state;
    assert_string_equal(fold("{selector: [{sequence: [{not: {if: remembers}}, {wait: 2}, "
                             "{do: chase}]}, {cooldown: 6, do: patrol}]}",
                             9)
                            .text,
                        "selector\n -!remembers\n wait 2 s>chase\n -cooldown 6 s>patrol\n");
}

static void deeper_nodes_keep_their_own_rows(void **state) {
    (void)state;
    assert_string_equal(
        fold("{sequence: [{not: " CHASE "}, {selector: [" CHASE "]}]}", 9).text,
        "sequence\n -not\n  -sequence\n   -spotted>chase\n -selector\n  -spotted>chase\n");
}

static void with_little_room_the_running_row_stays(void **state) {
    (void)state;
    const char *tree = "{selector: [" CHASE ", {do: patrol}, " CHASE "]}";
    assert_string_equal(fold(tree, 3).text, "selector\n -spotted>chase\n ->patrol\n");
    assert_string_equal(fold(tree, 1).text, " ->patrol\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_condition_and_its_action_share_a_row),
        cmocka_unit_test(a_condition_under_a_selector_leads_to_no_action),
        cmocka_unit_test(the_steps_of_a_long_branch_stand_one_below_the_other),
        cmocka_unit_test(deeper_nodes_keep_their_own_rows),
        cmocka_unit_test(with_little_room_the_running_row_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
