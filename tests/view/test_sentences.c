#include "support/testing.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "support/replay_fixture.h"
#include "view/explain.h"
#include "view/language.h"

static int start_run(void **state) {
    *state =
        replay_of_text(PLAIN "  - {box: [[40, 0, 0], [41, 1, 1]], while: tick > 9,\n"
                             "     move: {path: [[0, 1, 0]], while: tick > 9}}\n"
                             "guards: [{name: grik, at: [0, 0, 9]}]\n"
                             "triggers: [&far {at: [50, 0, 0], if: hero.hp < 1}, *far, *far]\n");
    return setlocale(LC_CTYPE, "C.UTF-8") == NULL;
}

static int end_run(void **state) {
    replay_destroy(*state);
    return 0;
}

static void assert_filled(short_string_t sentence) {
    assert_true(strlen(sentence.text) > 0);
    assert_null(strpbrk(sentence.text, "{}"));
}

static void every_reason_and_event_has_a_sentence_in_each_language(void **state) {
    const tick_view_t *tick_view = replay_current(*state);
    for (int32_t chosen = LANGUAGE_KOREAN; chosen >= LANGUAGE_ENGLISH; chosen--) {
        language_use((language_t)chosen);
        for (int32_t code = 0; code < SC_REASON_CODES; code++) {
            assert_filled(explain_reason(
                tick_view, &(sc_reason){(sc_reason_code)code, .solid = 1, .value = 2}));
        }
        for (int32_t kind = 0; kind < SC_EVENT_KINDS; kind++) {
            assert_filled(explain_event(tick_view, &(sc_event){(sc_event_kind)kind, .value = 2}));
        }
    }
}

static void numbers_that_were_compared_never_read_the_same(void **state) {
    const sc_reason reason = {SC_STEP_TOO_HIGH, SC_HERO, 0, .value = 0.302f, .limit = 0.3f};
    assert_string_equal(
        explain_reason(replay_current(*state), &reason).text,
        "No step: the top of the box at line 4 is 0.302 m above the feet; the limit is 0.300 m.");
}

static void a_calm_guard_far_away_is_watched_only_if_chosen(void **state) {
    assert_int_equal(tick_view_watched(replay_current(*state), SC_NO_GUARD), 0);
    replay_t *replay = replay_of_text(PLAIN "guards: [{at: [0, 0, 86]}]\n");
    play_for(replay, (sc_command){0}, 2);
    assert_int_equal(tick_view_watched(replay_current(replay), SC_NO_GUARD), SC_NO_GUARD);
    assert_int_equal(tick_view_watched(replay_current(replay), 0), 0);
    replay_destroy(replay);
}

static void collect(void *context, severity_t severity, const char *sentence) {
    if (severity == SEVERITY_DECISIVE) {
        short_string_add(context, "%s", sentence);
    }
}

static short_string_t refusals_now(const replay_t *replay) {
    short_string_t said = {""};
    explain_tick(replay_current(replay), SC_NO_GUARD, collect, &said);
    return said;
}

static void a_door_that_draws_away_is_met_once_and_is_no_step(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN
        "  - {name: door, box: [[1, 0, -4], [2, 6, 4]], move: {path: [[20, 0, 0]], speed: 1.5}}\n"
        "set: {stat.speed: 10}\n");
    int32_t bumps = 0;
    for (int32_t tick = 1; tick <= 180; tick++) {
        play_for(replay, (sc_command){.move_x = 1}, 1);
        const sc_log *log = &replay_current(replay)->game->log;
        bumps += sc_log_has(log, SC_EVENT_BUMP);
        assert_false(sc_log_has(log, SC_EVENT_STEP_REFUSED));
        if (tick > 60) {
            assert_string_equal(refusals_now(replay).text,
                                "In the way: \"door\" (line 5) is still moving.");
        }
    }
    assert_int_equal(bumps, 1);
    replay_destroy(replay);
}

static void a_gap_as_wide_as_the_capsule_lacks_room_for_its_skin(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "  - box: [[2, 0, -4], [4, 3, -0.5]]\n"
                                            "  - box: [[2, 0, 0.5], [4, 3, 4]]\n"
                                            "set: {capsule.radius: 0.5}\n");
    play_for(replay, (sc_command){.move_x = 1}, 90);
    assert_non_null(strstr(refusals_now(replay).text, "1.000 m wide; the capsule needs 1.002 m"));
    replay_destroy(replay);
}

static void a_forgotten_press_is_named_by_its_tick(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "ticks: 60\ninput: [{tick: 5, jump: on}, {tick: 8, jump: off},"
                             " {tick: 10, jump: on}, {tick: 11, jump: off}]\n");
    step_until(replay, "event == jump_missed", 60);
    assert_non_null(strstr(refusals_now(replay).text, "The press was at tick 10."));
    replay_destroy(replay);
}

static void a_guard_speaks_on_a_change_but_not_between_chase_and_attack(void **state) {
    (void)state;
    assert_string_equal(bubble_text(SC_GUARD_PATROL, SC_GUARD_SUSPECT, true), "Huh?");
    assert_string_equal(bubble_text(SC_GUARD_RETURN, SC_GUARD_SUSPECT, false), "Heard something!");
    assert_string_equal(bubble_text(SC_GUARD_SUSPECT, SC_GUARD_CHASE, true), "Spotted!");
    assert_string_equal(bubble_text(SC_GUARD_CHASE, SC_GUARD_SUSPECT, false), "Lost them…");
    assert_null(bubble_text(SC_GUARD_CHASE, SC_GUARD_SUSPECT, true));
    assert_string_equal(bubble_text(SC_GUARD_CHASE, SC_GUARD_FLEE, true), "Yikes!");
    assert_null(bubble_text(SC_GUARD_FLEE, SC_GUARD_SUSPECT, false));
    assert_null(bubble_text(SC_GUARD_CHASE, SC_GUARD_ATTACK, true));
    assert_null(bubble_text(SC_GUARD_ATTACK, SC_GUARD_CHASE, true));
}

static void toasts_give_the_numbers(void **state) {
    (void)state;
    assert_string_equal(toast_text(NULL, &(sc_event){SC_EVENT_COYOTE, .value = 4}).text,
                        "Coyote jump, 0.07 s late");
    assert_string_equal(toast_text(NULL, &(sc_event){SC_EVENT_STEP, .value = 0.25f}).text,
                        "Step +0.25");
    assert_string_equal(toast_text(NULL, &(sc_event){SC_EVENT_STEP_REFUSED, .value = 2}).text, "");
}

static void assert_puts(void (*put)(FILE *, const char *), const char *text, const char *expected) {
    char written[256] = "";
    FILE *out = fmemopen(written, sizeof written, "w");
    put(out, text);
    assert_int_equal(fclose(out), 0);
    assert_string_equal(written, expected);
}

static void text_stays_text_wherever_it_goes(void **state) {
    (void)state;
    assert_puts(text_put_plain, "던전\033[2J\xc2\x9b\xff\n", "던전�[2J�� ");
    assert_puts(text_put_markup, "<a b='&'>", "&#60;a b=&#39;&#38;&#39;&#62;");
    assert_puts(text_put_json, "\"</script>\\", "\"\\u0022\\u003c/script\\u003e\\u005c\"");
    assert_puts(text_put_shell, "it's $x", "'it'\\''s $x'");
    assert_puts(text_put_shell, "a/b.yaml", "a/b.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reason_and_event_has_a_sentence_in_each_language),
        cmocka_unit_test(numbers_that_were_compared_never_read_the_same),
        cmocka_unit_test(a_guard_speaks_on_a_change_but_not_between_chase_and_attack),
        cmocka_unit_test(a_calm_guard_far_away_is_watched_only_if_chosen),
        cmocka_unit_test(a_door_that_draws_away_is_met_once_and_is_no_step),
        cmocka_unit_test(a_gap_as_wide_as_the_capsule_lacks_room_for_its_skin),
        cmocka_unit_test(a_forgotten_press_is_named_by_its_tick),
        cmocka_unit_test(toasts_give_the_numbers),
        cmocka_unit_test(text_stays_text_wherever_it_goes),
    };
    return cmocka_run_group_tests(tests, start_run, end_run);
}
