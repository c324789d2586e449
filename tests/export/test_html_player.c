/* index.html, opened from the disk in headless Chromium and worked by keys and clicks. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/file.h"
#include "replay/expect.h"
#include "replay/record.h"
#include "support/browser.h"
#include "support/job_fixture.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

#define TITLE "<b>지하</b> %3C & </title></script><!--"

/* It jumps at tick 20, and so lands at tick 64. */
#define JUMP                                                                                       \
    PLAIN "title: '" TITLE "'\nview: sprite\nticks: 100\n"                                         \
          "input: [{tick: 20, jump: true}, {tick: 21, jump: false}]\n"                             \
          "expect: [{eventually: event == land}, {never: event == jump}]\n"

/* The second press comes in the air, and is forgotten long before the landing. */
#define TWO_PRESSES                                                                                \
    PLAIN "view: sprite\nticks: 100\ninput: [{tick: 20, jump: on}, {tick: 21, jump: off}, "        \
          "{tick: 30, jump: on}, {tick: 31, jump: off}]\n"

#define FRAME "document.querySelector('#frame')"

static bool has_browser;
static replay_t *play;

static int set_up(void **state) {
    if (job_fixture_set_up(state) != 0) {
        return 1;
    }
    play = replay_of_text(JUMP);
    job_fixture_run(play, "all", "--size 64x36");
    has_browser = browser_start(job_fixture_path("profile").text);
    return 0;
}

static int tear_down(void **state) {
    browser_stop();
    replay_destroy(play);
    return job_fixture_tear_down(state);
}

static void open_page(const char *name) {
    if (!has_browser) {
        skip();
    }
    browser_open(job_fixture_path(name).text);
}

static void await_frame(int32_t tick) {
    browser_await(
        short_string_of(FRAME ".src.endsWith('/%06d.png') && " FRAME ".naturalWidth == 64", tick)
            .text);
    assert_contains(browser_ask("document.querySelector('#clock').value").text,
                    short_string_of("tick %d ", tick).text);
}

static void press_for(const char *key, int32_t tick) {
    browser_press(key);
    await_frame(tick);
}

static void click_for(const char *selector, int32_t tick) {
    browser_click(selector);
    await_frame(tick);
}

static void keys_and_buttons_step_and_stop_at_the_ends(void **state) {
    (void)state;
    open_page("all/index.html");
    await_frame(0);
    press_for("ArrowLeft", 0);
    press_for("ArrowRight", 1);
    press_for(".", 2);
    click_for("#on", 3);
    click_for("#back", 2);
    press_for(",", 1);
    press_for("End", 100);
    press_for(".", 100);
    click_for("#scrub", 50);
    press_for("ArrowRight", 51);
}

static void it_plays_until_it_is_paused(void **state) {
    (void)state;
    open_page("all/index.html");
    browser_click("#play");
    browser_await(FRAME ".src.slice(-10) > '000005.png'");
    browser_press(" ");
    const short_string_t paused_at = browser_ask(FRAME ".src");
    browser_ask("setTimeout(() => window.later = true, 200)");
    browser_await("window.later");
    assert_string_equal(browser_ask(FRAME ".src").text, paused_at.text);
}

static void events_are_marked_and_lead_to_their_frames(void **state) {
    (void)state;
    open_page("all/index.html");
    assert_string_equal(
        browser_ask("document.querySelector('#marks [data-kind=jump]').style.left").text, "20%");
    press_for("]", 20);
    click_for("#events [data-kind=land]", 64);
    assert_contains(browser_ask("document.querySelector('.latest').textContent").text, "landed");
    press_for("[", 20);
    click_for("#marks [data-kind=land]", 64);
}

static short_string_t text_of(const char *selector) {
    return browser_ask(short_string_of("document.querySelector('%s').textContent", selector).text);
}

static void an_event_comes_with_its_reason(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(TWO_PRESSES);
    job_fixture_run(replay, "refused", "--size 64x36 --every 10");
    replay_destroy(replay);
    open_page("refused/index.html");
    assert_contains(text_of("#events [data-kind=jump_missed] small").text, "No jump");
    assert_string_equal(browser_ask("document.querySelector('#checks').hidden").text, "true");
}

static void expectations_show_their_results_and_lead_to_their_ticks(void **state) {
    (void)state;
    open_page("all/index.html");
    assert_string_equal(text_of("#verdicts .row").text,
                        "failednever event == jumptrue at tick 20: event = jump");
    click_for("#verdicts [data-kind=failed]", 20);
    assert_contains(text_of("#verdicts [data-kind=passed]").text, "eventually event == land");
    click_for("#verdicts [data-kind=passed]", 64);
}

static void an_expectation_added_by_hand_is_judged_too(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(TWO_PRESSES);
    parsed_expectation_t read;
    assert_int_equal(replay_expect(replay, "never event == land", NO_TICK, NO_TICK, &read, NULL),
                     SC_OK);
    job_fixture_run(replay, "added", "--size 64x36 --ticks 0:1");
    replay_destroy(replay);
    open_page("added/index.html");
    assert_contains(text_of("#verdicts [data-kind=failed]").text, "true at tick 64");
}

static void the_download_is_the_saved_run_under_the_name_in_the_command(void **state) {
    (void)state;
    open_page("all/index.html#42");
    await_frame(42);
    char name[32] = "";
    const short_string_t command = text_of("#command");
    assert_int_equal(sscanf(command.text, "sconce play %31s", name), 1);
    assert_string_equal(strstr(command.text, ".yaml"), ".yaml --tick 42");
    browser_download("#download", job_fixture_path("").text);
    for (int32_t i = 0; i < 6000 && access(job_fixture_path(name).text, F_OK) != 0; i++) {
        usleep(10000);
    }
    assert_int_equal(replay_save(play, job_fixture_path("saved.yaml").text, 0, NULL, NULL), SC_OK);
    char *texts[2] = {NULL};
    size_t size = 0;
    assert_int_equal(file_read(job_fixture_path(name).text, &texts[0], &size, NULL), SC_OK);
    assert_int_equal(file_read(job_fixture_path("saved.yaml").text, &texts[1], &size, NULL), SC_OK);
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}

static void a_very_long_run_is_cut_short_and_says_so(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "view: sprite\nticks: 9000000\n"
                             "expect: [{eventually: hero.y > 5}, {always: hero.y > 5}]\n");
    job_fixture_run(replay, "long", "--size 64x36 --ticks 0:1");
    replay_destroy(replay);
    open_page("long/index.html");
    assert_contains(text_of("#caveat").text, "results stop at tick");
    assert_contains(text_of("#caveat").text, "left out: 1.");
    assert_contains(text_of("#verdicts").text, "failedalways hero.y > 5");
    assert_null(strstr(text_of("#verdicts").text, "eventually"));
}

static void the_address_names_a_tick(void **state) {
    (void)state;
    open_page("all/index.html#42");
    await_frame(42);
    press_for(".", 43);
    assert_string_equal(browser_ask("location.hash").text, "#43");
}

static void a_title_stays_text(void **state) {
    (void)state;
    open_page("all/index.html");
    assert_string_equal(browser_ask("document.querySelector('h1').textContent == '" TITLE "'").text,
                        "true");
    assert_string_equal(browser_ask("document.querySelector('b')").text, "null");
}

static void it_needs_nothing_from_the_network(void **state) {
    (void)state;
    open_page("all/index.html");
    assert_string_equal(
        browser_ask("/(https?:)?\\/\\/\\w/.test(document.documentElement.outerHTML)").text,
        "false");
}

static void frames_copied_in_from_other_machines_join_on(void **state) {
    (void)state;
    job_fixture_run(play, "joined", "--size 64x36 --ticks 40:60 --every 10");
    job_fixture_run(play, "elsewhere", "--size 64x36 --every 10");
    for (int32_t tick = 10; tick <= 90; tick += 10) {
        assert_int_equal(
            rename(job_fixture_path(short_string_of("elsewhere/%06d.png", tick).text).text,
                   job_fixture_path(short_string_of("joined/%06d.png", tick).text).text),
            0);
    }
    open_page("joined/index.html");
    await_frame(10);
    press_for("]", 20);
    press_for("End", 90);
}

static void a_lost_frame_is_reported(void **state) {
    (void)state;
    job_fixture_run(play, "holed", "--size 64x36 --ticks 0:2");
    assert_int_equal(remove(job_fixture_path("holed/000001.png").text), 0);
    open_page("holed/index.html#1");
    browser_await("!document.querySelector('#missing').hidden");
    press_for(".", 2);
    browser_await("document.querySelector('#missing').hidden");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_buttons_step_and_stop_at_the_ends),
        cmocka_unit_test(it_plays_until_it_is_paused),
        cmocka_unit_test(events_are_marked_and_lead_to_their_frames),
        cmocka_unit_test(an_event_comes_with_its_reason),
        cmocka_unit_test(expectations_show_their_results_and_lead_to_their_ticks),
        cmocka_unit_test(an_expectation_added_by_hand_is_judged_too),
        cmocka_unit_test(the_download_is_the_saved_run_under_the_name_in_the_command),
        cmocka_unit_test(a_very_long_run_is_cut_short_and_says_so),
        cmocka_unit_test(the_address_names_a_tick),
        cmocka_unit_test(a_title_stays_text),
        cmocka_unit_test(it_needs_nothing_from_the_network),
        cmocka_unit_test(frames_copied_in_from_other_machines_join_on),
        cmocka_unit_test(a_lost_frame_is_reported),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
