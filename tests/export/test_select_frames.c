/* Which tick views a contact sheet shows when it is left to choose. */
#include "base/scalar.h"
#include "export/select_frames.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

typedef struct choice {
    sheet_pick_t picks[SHEET_FRAMES];
    int32_t count;
} choice_t;

/* The size tells which guards are in the picture. */
static job_request_t request_for(const replay_t *replay) {
    job_request_t request = job_request_for(replay);
    request.width = 640;
    request.height = 360;
    return request;
}

static choice_t choose_from(replay_t *replay, const job_request_t *request) {
    frame_candidates_t list = {.request = request};
    choice_t chosen = {0};
    for (int32_t tick = request->first; tick <= request->last; tick++) {
        replay_seek(replay, tick);
        highlights_note(&list, replay_current(replay), NULL);
    }
    chosen.count = highlights_choose(&list, chosen.picks);
    return chosen;
}

static int32_t picks_between(const choice_t *chosen, int32_t first, int32_t last) {
    int32_t count = 0;
    for (int32_t i = 0; i < chosen->count; i++) {
        count += chosen->picks[i].tick >= first && chosen->picks[i].tick <= last;
    }
    return count;
}

static bool shows_reason(replay_t *replay, const choice_t *chosen, sc_reason_code code) {
    bool shown = false;
    for (int32_t i = 0; i < SHEET_FRAMES; i++) {
        replay_seek(replay, chosen->picks[i].tick);
        shown = shown || sc_log_find(&replay_current(replay)->game->log, code, SC_HERO);
    }
    return shown;
}

static void what_has_no_event_is_shown_too(void **state) {
    (void)state;
    replay_t *replay = replay_of_file("controller");
    const job_request_t request = request_for(replay);
    const choice_t chosen = choose_from(replay, &request);
    assert_true(shows_reason(replay, &chosen, SC_CEILING));
    assert_true(shows_reason(replay, &chosen, SC_SLIDING));
    replay_destroy(replay);
}

static void a_guard_is_shown_in_every_mode_of_its_story(void **state) {
    (void)state;
    replay_t *replay = replay_of_file("guard");
    const job_request_t request = request_for(replay);
    const choice_t chosen = choose_from(replay, &request);
    int32_t frames[SC_GUARD_MODES] = {0};
    for (int32_t i = 0; i < SHEET_FRAMES; i++) {
        replay_seek(replay, chosen.picks[i].tick);
        frames[replay_current(replay)->game->guards[0].mode]++;
    }
    for (int32_t mode = 0; mode < SC_GUARD_MODES; mode++) {
        assert_between(frames[mode], mode != SC_GUARD_FLEE, SHEET_FRAMES / 3.0);
    }
    replay_destroy(replay);
}

static void any_range_gives_twelve_ticks_of_it_with_no_quarter_left_out(void **state) {
    (void)state;
    static const int32_t SPANS[] = {12, 13, 17, 23, 40, 101, 1500};
    replay_t *replay = replay_of_file("dungeon");
    job_request_t request = request_for(replay);
    for (size_t i = 0; i < 3 * COUNT_OF(SPANS); i++) {
        const int32_t span = SPANS[i / 3];
        request.first = 300 * (int32_t)(i % 3);
        request.last = request.first + span - 1;
        const choice_t chosen = choose_from(replay, &request);
        assert_int_equal(picks_between(&chosen, request.first, request.last), SHEET_FRAMES);
        for (int32_t frame = 0; frame < SHEET_FRAMES; frame++) {
            const int32_t tick = chosen.picks[frame].tick;
            const int32_t quarter = frame % 4;
            assert_int_equal(picks_between(&chosen, tick, tick), 1);
            assert_true(picks_between(&chosen, request.first + quarter * span / 4,
                                      request.first + (quarter + 1) * span / 4) > 0);
        }
    }
    replay_destroy(replay);
}

/* A noise is heard, and a guard turns to it, within a few ticks. */
static void one_moment_of_a_long_run_is_shown_once(void **state) {
    (void)state;
    replay_t *replay = replay_of_file("castle");
    const job_request_t request = request_for(replay);
    const choice_t chosen = choose_from(replay, &request);
    assert_int_equal(chosen.count, SHEET_FRAMES);
    for (int32_t i = 0; i < chosen.count; i++) {
        const int32_t tick = chosen.picks[i].tick;
        assert_int_equal(picks_between(&chosen, tick, tick + SC_TICK_RATE / 2), 1);
    }
    replay_destroy(replay);
}

/* The jump starts at tick 401 and lands 44 ticks later. Nothing else moves. */
static void standing_still_is_shown_once_however_long_it_lasts(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN "ticks: 1199\ninput: [{tick: 401, jump: true}, {tick: 402, jump: false}]\n");
    job_request_t request = request_for(replay);
    const choice_t chosen = choose_from(replay, &request);
    assert_int_equal(chosen.count, SHEET_FRAMES);
    assert_int_equal(picks_between(&chosen, 0, 400) + picks_between(&chosen, 480, 1199), 1);
    assert_int_equal(picks_between(&chosen, 421, 421), 1);
    request.last = 400;
    assert_int_equal(choose_from(replay, &request).count, 1);
    replay_destroy(replay);
}

/* The hero stands still while a solid this far to the east rises 2 m. */
static int32_t frames_of_a_lift(float east) {
    replay_t *replay = replay_of_text(PLAIN "ticks: 100\n");
    const job_request_t request = request_for(replay);
    frame_candidates_t list = {.request = &request};
    for (int32_t tick = 0; tick <= request.last; tick++) {
        replay_seek(replay, tick);
        const sc_vec3 at = {east, 0.02f * (float)tick, 0};
        sc_body lift = {.bounds = {at, at}, .position = at, .on = 1};
        tick_view_t tick_view = *replay_current(replay);
        sc_game_state game = *tick_view.game;
        sc_state_header header = *game.header;
        header.body_count = 1;
        game.header = &header;
        game.bodies = &lift;
        tick_view.game = &game;
        highlights_note(&list, &tick_view, NULL);
    }
    replay_destroy(replay);
    return highlights_choose(&list, (sheet_pick_t[SHEET_FRAMES]){{0}});
}

static void a_moving_solid_counts_only_where_it_can_be_seen(void **state) {
    (void)state;
    assert_int_equal(frames_of_a_lift(2), SHEET_FRAMES);
    assert_int_equal(frames_of_a_lift(80), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_has_no_event_is_shown_too),
        cmocka_unit_test(a_guard_is_shown_in_every_mode_of_its_story),
        cmocka_unit_test(one_moment_of_a_long_run_is_shown_once),
        cmocka_unit_test(standing_still_is_shown_once_however_long_it_lasts),
        cmocka_unit_test(a_moving_solid_counts_only_where_it_can_be_seen),
        cmocka_unit_test(any_range_gives_twelve_ticks_of_it_with_no_quarter_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
