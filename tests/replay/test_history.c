/* Getting back to any tick: the same tick view, soon, in little memory. */
#include <stdlib.h>
#include <string.h>

#include "replay/timeline.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

enum {
    AN_HOUR = 3600 * SC_TICK_RATE,
    MAX_RERUN_TICKS = 300,
    MAX_HISTORY_BYTES = 64 << 20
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
    replay_t *replay = replay_of_file("dungeon");
    forward[0] = hash_now(replay);
    for (int32_t tick = 1; tick <= TICKS; tick++) {
        if (tick < TICKS / 2) {
            replay_step(replay);
        } else {
            play_at_random(replay, &seed, 1);
        }
        forward[tick] = hash_now(replay);
    }
    for (int32_t tick = TICKS; tick >= 0; tick--) {
        replay_seek(replay, tick);
        assert_int_equal(hash_now(replay), forward[tick]);
    }
    replay_destroy(replay);
}

static void assert_same_tick_view(const tick_view_t *a, const tick_view_t *b) {
    assert_int_equal(sc_game_state_checksum(a->game), sc_game_state_checksum(b->game));
    assert_memory_equal(a->game->cameras, b->game->cameras, sizeof(sc_camera));
    assert_memory_equal(a->game->hero_anims, b->game->hero_anims, sizeof(sc_anim));
    assert_int_equal(a->game->log.kinds, b->game->log.kinds);
    assert_int_equal(a->game->log.reason_count, b->game->log.reason_count);
    assert_memory_equal(a->game->reports, b->game->reports,
                        a->game->level->guard_slots[a->game->header->guard_count].first_report *
                            sizeof(sc_node_report));
    assert_memory_equal(&tick_view_hero_effects(a, 0)->focus, &tick_view_hero_effects(b, 0)->focus,
                        sizeof(sc_vec3));
    assert_int_equal(a->effects->toast_count, b->effects->toast_count);
    assert_int_equal(tick_view_hero_effects(a, 0)->trail_count,
                     tick_view_hero_effects(b, 0)->trail_count);
    assert_int_equal(a->piloted, b->piloted);
}

static void a_tick_looks_the_same_however_it_was_reached(void **state) {
    (void)state;
    uint64_t seed = 2;
    replay_t *wandering = replay_of_file("dungeon");
    replay_t *straight = replay_of_file("dungeon");
    for (int32_t tick = 0; tick < 2000; tick += 1 + any_tick(&seed, 40)) {
        replay_seek(wandering, any_tick(&seed, 2000));
        replay_seek(wandering, tick);
        replay_seek(straight, tick);
        assert_same_tick_view(replay_current(wandering), replay_current(straight));
    }
    replay_destroy(wandering);
    replay_destroy(straight);
}

/* The autopilot turns back on the tick after a footstep, which it knows of only as an event. */
static void a_restored_tick_remembers_its_events(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "route:\n"
                                            "  - {to: [50, 0, 0], until: event == footstep}\n"
                                            "  - {to: [-50, 0, 0]}\n");
    const int32_t footstep = step_until(replay, "event == footstep", 200);
    replay_step(replay);
    assert_true(replay_current(replay)->commands[0].move_x < 0);
    replay_seek(replay, footstep + 2);
    assert_int_equal(replay_current(replay)->game->log.kinds, 0);
    replay_seek(replay, footstep + 1);
    assert_true(replay_current(replay)->commands[0].move_x < 0);
    replay_destroy(replay);
}

/* A new command on every tick is the most that input can weigh. */
static void an_hour_with_three_guards_is_near_and_small(void **state) {
    (void)state;
    uint64_t seed = 3;
    replay_t *replay = replay_of_file("dungeon");
    assert_int_equal(replay_level(replay)->desc.guard_count, 3);
    play_at_random(replay, &seed, 1);
    const uint64_t first_hash = hash_now(replay);
    play_at_random(replay, &seed, 600);
    while (replay_tick(replay) < AN_HOUR) {
        play_for(replay, (sc_command){.yaw = (float)(replay_tick(replay) % 180), .steer_yaw = true},
                 1);
    }
    const uint64_t last_hash = hash_now(replay);
    for (int i = 0; i < 100; i++) {
        const uint64_t before = replay_ticks_simulated(replay);
        replay_seek(replay, any_tick(&seed, i % 2 ? AN_HOUR : AN_HOUR / 100));
        assert_between(replay_ticks_simulated(replay) - before, 0, MAX_RERUN_TICKS);
    }
    assert_between(replay_history_size(replay), 1, MAX_HISTORY_BYTES);
    replay_seek(replay, 1);
    assert_int_equal(hash_now(replay), first_hash);
    replay_seek(replay, AN_HOUR);
    assert_int_equal(hash_now(replay), last_hash);
    replay_destroy(replay);
}

static void a_thinned_history_still_gives_every_tick(void **state) {
    (void)state;
    enum {
        SAMPLES = 10
    };
    const int32_t spacing = AN_HOUR / 2;
    uint64_t forward[SAMPLES];
    uint64_t longest = 0;
    replay_t *replay = replay_of_text(PLAIN);
    for (int32_t i = 0; i < SAMPLES; i++) {
        replay_seek(replay, (i + 1) * spacing);
        forward[i] = hash_now(replay);
    }
    for (int32_t i = SAMPLES - 1; i >= 0; i--) {
        const uint64_t before = replay_ticks_simulated(replay);
        replay_seek(replay, (i + 1) * spacing);
        assert_int_equal(hash_now(replay), forward[i]);
        const uint64_t rerun = replay_ticks_simulated(replay) - before;
        longest = rerun > longest ? rerun : longest;
    }
    assert_between(longest, MAX_RERUN_TICKS, 10 * MAX_RERUN_TICKS);
    assert_between(replay_history_size(replay), 1, MAX_HISTORY_BYTES);
    replay_destroy(replay);
}

static void a_tick_in_view_is_one_step_away(void **state) {
    (void)state;
    replay_t *replay = replay_of_file("guard");
    replay_seek(replay, 1000);
    const uint64_t before = replay_ticks_simulated(replay);
    for (int32_t tick = 999; tick >= 900; tick--) {
        replay_seek(replay, tick);
    }
    assert_int_equal(replay_ticks_simulated(replay) - before, 100);
    replay_destroy(replay);
}

static void a_long_seek_goes_in_slices_and_can_be_stopped(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN);
    replay_seek_begin(replay, 5000);
    assert_true(replay_seek_step(replay, 100));
    assert_true(replay_is_seeking(replay));
    assert_int_equal(replay_ticks_simulated(replay), 100);
    replay_seek_cancel(replay);
    assert_false(replay_is_seeking(replay));
    assert_int_equal(replay_tick(replay), 100);
    replay_destroy(replay);
}

static const char TWO_JUMPS[] = PLAIN "input:\n"
                                      "  - {tick: 10, jump: true}\n"
                                      "  - {tick: 11, jump: false}\n"
                                      "  - {tick: 300, jump: true}\n"
                                      "  - {tick: 301, jump: false}\n";

static void until_stops_at_the_next_match_or_at_its_limit(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(TWO_JUMPS);
    sc_condition jump;
    assert_int_equal(sc_condition_parse("event == jump", &replay_level(replay)->scope, &jump, NULL),
                     SC_OK);
    const int32_t stops[] = {10, 300, 500};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        replay_seek_until(replay, &jump, 500);
        finish_work(replay);
        assert_int_equal(replay_tick(replay), stops[i]);
    }
    replay_destroy(replay);
}

static void the_timeline_fills_in_ahead_and_finds_events(void **state) {
    (void)state;
    const uint32_t jumps = 1U << SC_EVENT_JUMP;
    replay_t *replay = replay_of_text(TWO_JUMPS);
    finish_work(replay);
    const timeline_t line = replay_timeline(replay, REPLAY_A);
    assert_int_equal(replay_tick(replay), 0);
    assert_int_equal(line.count, LEVEL_DEFAULT_TICKS + 1);
    assert_int_equal(timeline_next(line, 0, NOTABLE_EVENTS), 10);
    assert_int_equal(timeline_next(line, 10, jumps), 300);
    assert_int_equal(timeline_next(line, 300, jumps), NO_TICK);
    assert_int_equal(timeline_previous(line, 300, jumps), 10);
    assert_int_equal(timeline_previous(line, 10, jumps), NO_TICK);
    assert_true(timeline_span(line, 290, 310).events & jumps);
    assert_false(timeline_span(line, 100, 290).events & jumps);
    replay_destroy(replay);
}

static void a_plot_reads_other_ticks_without_moving_the_run(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(TWO_JUMPS);
    sc_field height;
    assert_int_equal(sc_field_find("hero.y", &replay_level(replay)->scope, &height, NULL), SC_OK);
    replay_seek(replay, 200);
    double values[60];
    replay_values(replay, REPLAY_A, height, 0, COUNT_OF(values), values);
    assert_near(values[31], 1.228, 0.01);
    assert_int_equal(replay_tick(replay), 200);

    const uint64_t before = replay_ticks_simulated(replay);
    replay_values(replay, REPLAY_A, height, 0, COUNT_OF(values), values);
    assert_int_equal(replay_ticks_simulated(replay), before);

    slide(replay, "jump.speed=0", WHOLE_RUN);
    replay_values(replay, REPLAY_A, height, 0, COUNT_OF(values), values);
    assert_near(values[31], 0, 0.01);
    replay_destroy(replay);
}

static void a_copy_outlives_its_original(void **state) {
    (void)state;
    uint64_t seed = 4;
    replay_t *replay = replay_of_file("guard");
    play_at_random(replay, &seed, 300);
    const uint64_t hash = hash_now(replay);
    replay_t *copy = NULL;
    assert_int_equal(replay_copy(replay, &copy, NULL), SC_OK);
    slide(replay, "guard.radius=0.5", WHOLE_RUN);
    replay_destroy(replay);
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
