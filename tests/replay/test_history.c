/* Getting back to any tick: the same moment, soon, in little memory. */
#include <stdlib.h>
#include <string.h>

#include "replay/timeline.h"
#include "support/runs.h"
#include "support/testing.h"

enum {
    AN_HOUR = 3600 * SC_TICK_RATE,
    MOST_RERUN_TICKS = 300,
    MOST_HISTORY_BYTES = 64 << 20
};

static int32_t any_tick(uint64_t *seed, int32_t last) {
    return (int32_t)random_between(seed, 0, (float)last);
}

static void stepping_back_gives_the_forward_hash(void **state) {
    (void)state;
    enum {
        TICKS = 1500
    };
    static uint64_t forward[TICKS + 1];
    uint64_t seed = 1;
    replay_t *play = run_of_file("dungeon");
    forward[0] = hash_now(play);
    for (int32_t tick = 1; tick <= TICKS; tick++) {
        if (tick < TICKS / 2) {
            replay_step(play);
        } else {
            play_at_random(play, &seed, 1);
        }
        forward[tick] = hash_now(play);
    }
    for (int32_t tick = TICKS; tick >= 0; tick--) {
        replay_seek(play, tick);
        assert_int_equal(hash_now(play), forward[tick]);
    }
    replay_destroy(play);
}

static void assert_same_moment(const tick_view_t *a, const tick_view_t *b) {
    assert_int_equal(sc_game_state_hash(&a->game), sc_game_state_hash(&b->game));
    assert_int_equal(a->game.log.kinds, b->game.log.kinds);
    assert_int_equal(a->game.log.reason_count, b->game.log.reason_count);
    assert_memory_equal(a->game.reports, b->game.reports,
                        a->game.def->report_count * sizeof(sc_node_report));
    assert_memory_equal(&a->effects->focus, &b->effects->focus, sizeof(sc_vec3));
    assert_int_equal(a->effects->toast_count, b->effects->toast_count);
    assert_int_equal(a->effects->trail_count, b->effects->trail_count);
    assert_int_equal(a->piloted, b->piloted);
}

static void a_tick_looks_the_same_however_it_was_reached(void **state) {
    (void)state;
    uint64_t seed = 2;
    replay_t *wandering = run_of_file("dungeon");
    replay_t *straight = run_of_file("dungeon");
    for (int32_t tick = 0; tick < 2000; tick += 1 + any_tick(&seed, 40)) {
        replay_seek(wandering, any_tick(&seed, 2000));
        replay_seek(wandering, tick);
        replay_seek(straight, tick);
        assert_same_moment(replay_current(wandering), replay_current(straight));
    }
    replay_destroy(wandering);
    replay_destroy(straight);
}

/* The autopilot turns back on the tick after a footstep, which it knows of only as an event. */
static void a_restored_tick_remembers_its_events(void **state) {
    (void)state;
    replay_t *play = run_of_text(PLAIN "route:\n"
                                       "  - {to: [50, 0, 0], until: event == footstep}\n"
                                       "  - {to: [-50, 0, 0]}\n");
    const int32_t footstep = step_until(play, "event == footstep", 200);
    replay_step(play);
    assert_true(replay_current(play)->command.move_x < 0);
    replay_seek(play, footstep + 2);
    assert_int_equal(replay_current(play)->game.log.kinds, 0);
    replay_seek(play, footstep + 1);
    assert_true(replay_current(play)->command.move_x < 0);
    replay_destroy(play);
}

/* A new command on every tick is the most that input can weigh. */
static void an_hour_with_three_guards_is_near_and_small(void **state) {
    (void)state;
    uint64_t seed = 3;
    replay_t *play = run_of_file("dungeon");
    assert_int_equal(replay_level(play)->spawns.guard_count, 3);
    play_at_random(play, &seed, 1);
    const uint64_t first_hash = hash_now(play);
    play_at_random(play, &seed, 600);
    while (replay_tick(play) < AN_HOUR) {
        play_for(play, (sc_command){.yaw = (float)(replay_tick(play) % 180), .steer_yaw = true}, 1);
    }
    const uint64_t last_hash = hash_now(play);
    for (int i = 0; i < 100; i++) {
        const uint64_t before = replay_ticks_simulated(play);
        replay_seek(play, any_tick(&seed, i % 2 ? AN_HOUR : AN_HOUR / 100));
        assert_between(replay_ticks_simulated(play) - before, 0, MOST_RERUN_TICKS);
    }
    assert_between(replay_history_size(play), 1, MOST_HISTORY_BYTES);
    replay_seek(play, 1);
    assert_int_equal(hash_now(play), first_hash);
    replay_seek(play, AN_HOUR);
    assert_int_equal(hash_now(play), last_hash);
    replay_destroy(play);
}

static void a_thinned_history_still_gives_every_tick(void **state) {
    (void)state;
    enum {
        SAMPLES = 10
    };
    const int32_t spacing = AN_HOUR / 2;
    uint64_t forward[SAMPLES];
    uint64_t longest = 0;
    replay_t *play = run_of_text(PLAIN);
    for (int32_t i = 0; i < SAMPLES; i++) {
        replay_seek(play, (i + 1) * spacing);
        forward[i] = hash_now(play);
    }
    for (int32_t i = SAMPLES - 1; i >= 0; i--) {
        const uint64_t before = replay_ticks_simulated(play);
        replay_seek(play, (i + 1) * spacing);
        assert_int_equal(hash_now(play), forward[i]);
        const uint64_t rerun = replay_ticks_simulated(play) - before;
        longest = rerun > longest ? rerun : longest;
    }
    assert_between(longest, MOST_RERUN_TICKS, 10 * MOST_RERUN_TICKS);
    assert_between(replay_history_size(play), 1, MOST_HISTORY_BYTES);
    replay_destroy(play);
}

static void a_tick_in_view_is_one_step_away(void **state) {
    (void)state;
    replay_t *play = run_of_file("guard");
    replay_seek(play, 1000);
    const uint64_t before = replay_ticks_simulated(play);
    for (int32_t tick = 999; tick >= 900; tick--) {
        replay_seek(play, tick);
    }
    assert_int_equal(replay_ticks_simulated(play) - before, 100);
    replay_destroy(play);
}

static void a_long_seek_goes_in_slices_and_can_be_stopped(void **state) {
    (void)state;
    replay_t *play = run_of_text(PLAIN);
    replay_seek_begin(play, 5000);
    assert_true(replay_seek_step(play, 100));
    assert_true(replay_is_seeking(play));
    assert_int_equal(replay_ticks_simulated(play), 100);
    replay_seek_cancel(play);
    assert_false(replay_is_seeking(play));
    assert_int_equal(replay_tick(play), 100);
    replay_destroy(play);
}

static const char TWO_JUMPS[] = PLAIN "input:\n"
                                      "  - {tick: 10, jump: true}\n"
                                      "  - {tick: 11, jump: false}\n"
                                      "  - {tick: 300, jump: true}\n"
                                      "  - {tick: 301, jump: false}\n";

static void until_stops_at_the_next_match_or_at_its_limit(void **state) {
    (void)state;
    replay_t *play = run_of_text(TWO_JUMPS);
    sc_condition jump;
    assert_int_equal(
        sc_condition_parse("event == jump", &replay_level(play)->actor_names, &jump, NULL), SC_OK);
    const int32_t stops[] = {10, 300, 500};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        replay_seek_until(play, &jump, 500);
        finish_work(play);
        assert_int_equal(replay_tick(play), stops[i]);
    }
    replay_destroy(play);
}

static void the_timeline_fills_in_ahead_and_finds_events(void **state) {
    (void)state;
    const uint32_t jumps = 1U << SC_EVENT_JUMP;
    replay_t *play = run_of_text(TWO_JUMPS);
    finish_work(play);
    const timeline_t line = replay_timeline(play, REPLAY_A);
    assert_int_equal(replay_tick(play), 0);
    assert_int_equal(line.count, LEVEL_DEFAULT_TICKS + 1);
    assert_int_equal(timeline_next(line, 0, NOTABLE_EVENTS), 10);
    assert_int_equal(timeline_next(line, 10, jumps), 300);
    assert_int_equal(timeline_next(line, 300, jumps), NO_TICK);
    assert_int_equal(timeline_previous(line, 300, jumps), 10);
    assert_int_equal(timeline_previous(line, 10, jumps), NO_TICK);
    assert_true(timeline_span(line, 290, 310).events & jumps);
    assert_false(timeline_span(line, 100, 290).events & jumps);
    replay_destroy(play);
}

static void a_plot_reads_other_ticks_without_moving_the_run(void **state) {
    (void)state;
    replay_t *play = run_of_text(TWO_JUMPS);
    sc_field height;
    assert_int_equal(sc_field_find("hero.y", &replay_level(play)->actor_names, &height, NULL),
                     SC_OK);
    replay_seek(play, 200);
    double values[60];
    replay_values(play, REPLAY_A, height, 0, COUNT_OF(values), values);
    assert_near(values[31], 1.228, 0.01);
    assert_int_equal(replay_tick(play), 200);

    const uint64_t before = replay_ticks_simulated(play);
    replay_values(play, REPLAY_A, height, 0, COUNT_OF(values), values);
    assert_int_equal(replay_ticks_simulated(play), before);

    slide(play, "jump.speed=0", WHOLE_RUN);
    replay_values(play, REPLAY_A, height, 0, COUNT_OF(values), values);
    assert_near(values[31], 0, 0.01);
    replay_destroy(play);
}

static void a_copy_outlives_its_original(void **state) {
    (void)state;
    uint64_t seed = 4;
    replay_t *play = run_of_file("guard");
    play_at_random(play, &seed, 300);
    const uint64_t hash = hash_now(play);
    replay_t *copy = NULL;
    assert_int_equal(replay_copy(play, &copy, NULL), SC_OK);
    slide(play, "guard.radius=0.5", WHOLE_RUN);
    replay_destroy(play);
    replay_seek(copy, 300);
    assert_int_equal(hash_now(copy), hash);
    replay_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stepping_back_gives_the_forward_hash),
        cmocka_unit_test(a_tick_looks_the_same_however_it_was_reached),
        cmocka_unit_test(a_restored_tick_remembers_its_events),
        cmocka_unit_test(an_hour_with_three_guards_is_near_and_small),
        cmocka_unit_test(a_thinned_history_still_gives_every_tick),
        cmocka_unit_test(a_tick_in_view_is_one_step_away),
        cmocka_unit_test(a_long_seek_goes_in_slices_and_can_be_stopped),
        cmocka_unit_test(until_stops_at_the_next_match_or_at_its_limit),
        cmocka_unit_test(the_timeline_fills_in_ahead_and_finds_events),
        cmocka_unit_test(a_plot_reads_other_ticks_without_moving_the_run),
        cmocka_unit_test(a_copy_outlives_its_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
