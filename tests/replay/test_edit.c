/* Branches, undo, sliders, a second run, and a level reloaded under the same input. */
#include <stdlib.h>

#include "replay/compare.h"
#include "replay/timeline.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

/* With instant speed the hero goes 0.1 m a tick. */
#define BRISK "set: {move.instant: on, stat.speed: 6}\n"
#define EASTWARD "input: [{tick: 1, move: [1, 0]}]\n"
#define WALL_AT_3 "  - box: [[3, 0, -5], [4, 2, 5]]\n"

static const sc_command EAST = {.move_x = 1};
static const sc_command SOUTH = {.move_z = 1};

static void assert_hero_at(const replay_t *replay, double x, double z) {
    assert_near(value_of(replay_current(replay), "hero.x"), x, 0.01);
    assert_near(value_of(replay_current(replay), "hero.z"), z, 0.01);
}

static void undo(replay_t *replay) {
    assert_int_equal(replay_undo(replay, NULL), SC_OK);
    finish_work(replay);
}

static void reload(replay_t *replay, const char *text) {
    assert_int_equal(replay_reload(replay, level_of_text(text), NULL), SC_OK);
    finish_work(replay);
}

static void compare_with(replay_t *replay, const char *text) {
    const sc_setting setting = setting_of(text);
    assert_int_equal(replay_set_versus(replay, (setting_list_t){&setting, 1}, NULL), SC_OK);
    finish_work(replay);
}

static void playing_from_the_past_branches_and_undo_brings_the_future_back(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    replay_seek(replay, 100);
    replay_seek(replay, 20);
    play_for(replay, SOUTH, 30);
    assert_hero_at(replay, 2, 3);
    assert_int_equal(replay_end(replay), 50);
    assert_int_equal(replay_undo_count(replay), 1);

    undo(replay);
    assert_int_equal(replay_tick(replay), 20);
    assert_int_equal(replay_end(replay), LEVEL_DEFAULT_TICKS);
    replay_seek(replay, 100);
    assert_hero_at(replay, 10, 0);
    assert_false(replay_is_edited(replay));
    assert_int_not_equal(replay_undo(replay, NULL), SC_OK);
    replay_destroy(replay);
}

static void edit_somehow(replay_t *replay, uint64_t *seed, int kind) {
    static const char *const SLIDES[] = {"stat.speed=6", "jump.speed=8", "guard.radius=0.3"};
    const char *setting = SLIDES[(int)random_between(seed, 0, 3)];
    switch (kind) {
    case 0:
        play_at_random(replay, seed, 200);
        break;
    case 1:
        slide(replay, setting, FROM_HERE_ON);
        break;
    case 2:
        slide(replay, setting, WHOLE_RUN);
        break;
    case 3:
        assert_int_equal(replay_amend(replay, &(sc_command){.jump = true}, NULL), SC_OK);
        break;
    case 4:
        assert_int_equal(replay_place(replay, (sc_point){0, 0, -1}, NULL), SC_OK);
        break;
    case 5:
        assert_int_equal(replay_resume_autopilot(replay, NULL), SC_OK);
        break;
    default:
        assert_int_equal(replay_restart(replay, NULL), SC_OK);
    }
    replay_seek(replay, replay_seek_target(replay) + 100);
}

static void every_kind_of_edit_is_undone_in_turn(void **state) {
    (void)state;
    enum {
        EDITS = 14,
        KINDS = 7
    };
    uint64_t seed = 5;
    uint64_t *hashes[EDITS];
    int32_t ends[EDITS];
    replay_t *replay = replay_of_file("guard");
    play_at_random(replay, &seed, 400);
    for (int i = 0; i < EDITS; i++) {
        hashes[i] = hashes_of(replay);
        ends[i] = replay_end(replay);
        assert_hashes(replay, hashes[i], ends[i]);
        replay_seek(replay, (int32_t)random_between(&seed, 0, (float)mini(ends[i], 400) - 1));
        edit_somehow(replay, &seed, i % KINDS);
    }
    for (int i = EDITS - 1; i >= 0; i--) {
        undo(replay);
        assert_int_equal(replay_end(replay), ends[i]);
        assert_hashes(replay, hashes[i], ends[i]);
        free(hashes[i]);
    }
    replay_destroy(replay);
}

static void a_slider_acts_from_the_next_tick_and_keeps_the_input(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    replay_seek(replay, 20);
    slide(replay, "stat.speed=12", FROM_HERE_ON);
    assert_hero_at(replay, 2, 0);
    assert_near(replay_next_params(replay).vitals.speed, 12, 0);
    replay_seek(replay, 30);
    assert_hero_at(replay, 4, 0);
    replay_seek(replay, 10);
    assert_near(replay_next_params(replay).vitals.speed, 6, 0);
    replay_destroy(replay);
}

static void a_whole_run_slider_redraws_the_trail(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    replay_seek(replay, 10);
    slide(replay, "stat.speed=1", FROM_HERE_ON);
    replay_seek(replay, 20);
    slide(replay, "stat.speed=12", WHOLE_RUN);
    finish_work(replay);
    assert_int_equal(replay_tick(replay), 20);
    assert_hero_at(replay, 4, 0);
    const timeline_t line = replay_timeline(replay, REPLAY_A);
    assert_near(line.ticks[100].foot.x - line.ticks[0].foot.x, 20, 0.01);
    replay_destroy(replay);
}

static void one_drag_of_a_slider_is_one_undo(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    replay_seek(replay, 20);
    slide(replay, "stat.speed=7", FROM_HERE_ON);
    slide(replay, "stat.speed=8", FROM_HERE_ON);
    undo(replay);
    assert_near(replay_next_params(replay).vitals.speed, 6, 0);
    replay_destroy(replay);
}

static void an_amended_tick_keeps_the_input_after_it(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    replay_seek(replay, 20);
    assert_int_equal(replay_amend(replay, &(sc_command){.move_x = 1, .jump = true}, NULL), SC_OK);
    assert_int_equal(replay_tick(replay), 21);
    assert_true(sc_log_has(&replay_current(replay)->game->log, SC_EVENT_JUMP));
    replay_seek(replay, 100);
    assert_hero_at(replay, 10, 0);
    replay_destroy(replay);
}

static void a_restart_keeps_the_sliders_and_drops_live_play(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    play_for(replay, SOUTH, 20);
    slide(replay, "stat.speed=12", FROM_HERE_ON);
    assert_int_equal(replay_restart(replay, NULL), SC_OK);
    assert_int_equal(replay_tick(replay), 0);
    replay_seek(replay, 10);
    assert_hero_at(replay, 2, 0);
    replay_destroy(replay);
}

static void a_place_far_from_the_level_is_refused(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN);
    assert_int_equal(replay_place(replay, (sc_point){1e9, 0, 0}, NULL), SC_OUT_OF_RANGE);
    assert_int_equal(replay_place(replay, (sc_point){NAN, 0, 0}, NULL), SC_OUT_OF_RANGE);
    assert_false(replay_is_edited(replay));
    assert_int_equal(replay_place(replay, (sc_point){7, 0, -3}, NULL), SC_OK);
    assert_hero_at(replay, 7, -3);
    replay_destroy(replay);
}

static void b_gets_the_same_input_and_keeps_its_own_value(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK);
    play_for(replay, EAST, 10);
    compare_with(replay, "stat.speed=3");
    slide(replay, "stat.speed=12", FROM_HERE_ON);
    play_for(replay, EAST, 10);
    assert_hero_at(replay, 3, 0);
    assert_near(value_of(replay_current_b(replay), "hero.x"), 1, 0.01);
    assert_int_equal(replay_set_versus(replay, (setting_list_t){0}, NULL), SC_OK);
    assert_null(replay_current_b(replay));
    replay_destroy(replay);
}

static void the_first_difference_is_where_the_value_first_matters(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "input: [{tick: 40, jump: true}, {tick: 41, jump: false}]\n");
    compare_with(replay, "jump.speed=5");
    assert_int_equal(replay_first_difference(replay), 40);
    compare_with(replay, "jump.coyote=0");
    assert_int_equal(replay_first_difference(replay), NO_TICK);
    replay_destroy(replay);
}

static void a_reload_replays_live_input_to_the_same_tick(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK);
    play_for(replay, EAST, 60);
    reload(replay, PLAIN WALL_AT_3 BRISK);
    assert_int_equal(replay_tick(replay), 60);
    assert_hero_at(replay, 3 - 0.32, 0);
    replay_destroy(replay);
}

static void a_reload_keeps_sliders_and_takes_the_new_files_other_values(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    slide(replay, "jump.speed=9", WHOLE_RUN);
    replay_seek(replay, 10);
    slide(replay, "stat.speed=12", FROM_HERE_ON);
    replay_seek(replay, 20);
    reload(replay, PLAIN "set: {move.instant: on, stat.speed: 3, jump.speed: 4}\n"
                         "input: [{tick: 1, move: [0, 1]}]\n");
    assert_hero_at(replay, 0, 0.5 + 2);
    assert_near(replay_next_params(replay).mover.jump_speed, 9, 0);
    replay_destroy(replay);
}

static void a_reload_may_change_the_guards_under_both_runs(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN BRISK EASTWARD);
    compare_with(replay, "stat.speed=3");
    replay_seek(replay, 20);
    reload(replay, PLAIN BRISK EASTWARD "guards: [{name: grik, at: [0, 0, 30]}]\n");
    assert_near(value_of(replay_current_b(replay), "grik.z"), 30, 0.01);
    assert_near(value_of(replay_current_b(replay), "hero.x"), 1, 0.01);
    replay_destroy(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playing_from_the_past_branches_and_undo_brings_the_future_back),
        cmocka_unit_test(every_kind_of_edit_is_undone_in_turn),
        cmocka_unit_test(a_slider_acts_from_the_next_tick_and_keeps_the_input),
        cmocka_unit_test(a_whole_run_slider_redraws_the_trail),
        cmocka_unit_test(one_drag_of_a_slider_is_one_undo),
        cmocka_unit_test(an_amended_tick_keeps_the_input_after_it),
        cmocka_unit_test(a_restart_keeps_the_sliders_and_drops_live_play),
        cmocka_unit_test(a_place_far_from_the_level_is_refused),
        cmocka_unit_test(b_gets_the_same_input_and_keeps_its_own_value),
        cmocka_unit_test(the_first_difference_is_where_the_value_first_matters),
        cmocka_unit_test(a_reload_replays_live_input_to_the_same_tick),
        cmocka_unit_test(a_reload_keeps_sliders_and_takes_the_new_files_other_values),
        cmocka_unit_test(a_reload_may_change_the_guards_under_both_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
