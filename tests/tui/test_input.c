/* Pastes and escape sequences, which are never keys, and text from the kitty protocol. */
#include <string.h>

#include "support/fake_terminal.h"
#include "tui/scenes.h"
#include "view/text.h"

#define PASTE(text) "\033[200~" text "\033[201~"

/* Read as keys, each of these would quit, step or steer. */
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const SEQUENCES[] = {
    "\033[M#q.",                      /* X10: a release in column 81 */
    "\033[M#\377q",                   /* in column 223 */
    "\033[M#\303\210q",               /* in column 168, as UTF-8 */
    "\033[<2;81;14M",                 /* SGR */
    "\033[35;81;14M",                 /* urxvt */
    "\033[[A",                        /* the Linux console's F1 */
    "\033[[D",                        /* and F4 */
    "\033[3$",                        /* rxvt's Shift+Delete */
    "\033Oq",                         /* the keypad, in application mode */
    "\033Nq",                         /* SS2 */
    "\033[?2004;1$y",                 /* a mode's state */
    "\033[?62;4;22c",                 /* device attributes */
    "\033]11;rgb:dddd/aaaa/0000\a",   /* OSC */
    "\033]lthe quick 고블린.\033\\",  /* a title */
    "\033P>|tmux 3.3a q\033\\",       /* DCS */
    "\033_Gi=1;ENOENT:q.\033\\",      /* APC */
    "\033^q.\033\\",                  /* PM */
    "\033Xq.\033\\",                  /* SOS */
    "\233?1;2q",                      /* CSI as one byte */
    "\033[113;9u",                    /* kitty: Super+q */
    PASTE("the quick fox.\r:quit\r"), /* pastes */
    PASTE("\003\032\033[A\033[113u\033]0;q"),
    PASTE("q\033[M"),
    PASTE("q\303"),
    PASTE("q\033"),
};
// NOLINTEND(bugprone-suspicious-missing-comma)

/* The step that follows shows that the sequence has ended, and took no key with it. */
static void expect_only_a_step(fake_terminal_t *terminal) {
    assert_non_null(terminal->workbench);
    const int32_t tick = fake_terminal_tick(terminal);
    fake_terminal_type(terminal, ".");
    assert_int_equal(fake_terminal_tick(terminal), tick + 1);
    assert_false(replay_is_edited(tui_run(terminal->workbench)));
    assert_shows(terminal, "paused");
}

static void no_sequence_is_keys_wherever_it_is_split(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    int32_t steps = 0;
    for (size_t i = 0; i < COUNT_OF(SEQUENCES); i++) {
        for (int split = 0; SEQUENCES[i][split]; split++) {
            fake_terminal_type(terminal, short_string_of("%.*s", split, SEQUENCES[i]).text);
            fake_terminal_type(terminal, SEQUENCES[i] + split);
            expect_only_a_step(terminal);
            assert_int_equal(fake_terminal_tick(terminal), ++steps);
        }
    }
}

static void a_reply_of_any_length_is_no_keys(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "\033]52;c;");
    for (int i = 0; i < 200; i++) {
        fake_terminal_type(terminal, "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq");
    }
    fake_terminal_type(terminal, "\033\\");
    expect_only_a_step(terminal);
}

static void a_bracket_after_the_escape_key_is_still_a_key(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, "\033");
    fake_terminal_type(terminal, "]");
    assert_int_equal(fake_terminal_tick(terminal), 30);
}

static void a_key_with_alt_does_nothing(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "\033q\033w\033p\033.\033ㅂ");
    assert_int_equal(fake_terminal_tick(terminal), 0);
    expect_only_a_step(terminal);
    fake_terminal_type(terminal, ":goto\033b\033\177 7\r");
    assert_int_equal(fake_terminal_tick(terminal), 7);
}

static void escape_and_a_colon_in_one_read_start_a_new_command(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":plot\033:goto 7\r");
    assert_int_equal(fake_terminal_tick(terminal), 7);
}

static void typing_does_not_keep_open_what_has_lost_its_end(void **state) {
    static const char *const STARTS[] = {"\033[200~half", "\033Phalf", "\033]11;half"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
        fake_terminal_type(terminal, STARTS[i]);
        for (int second = 0; second < 11; second++) {
            fake_terminal_type(terminal, ",");
            fake_terminal_wait(terminal, 1);
        }
        expect_only_a_step(terminal);
    }
}

static void a_long_paste_over_a_slow_link_is_never_keys(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "\033[200~");
    for (int i = 0; i < 60 * TUI_DEFAULT_FPS; i++) {
        fake_terminal_type(terminal, "qqqqqqqq"); /* 2400 baud */
    }
    fake_terminal_wait(terminal, 5);
    fake_terminal_type(terminal, "q\033[201~");
    expect_only_a_step(terminal);
}

static void every_form_of_mouse_report_clicks(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    const int row = 23; /* the timeline's, from 1 */
    fake_terminal_type(terminal, short_string_of("\033[<0;40;%dM", row).text);
    const int32_t clicked = fake_terminal_tick(terminal);
    assert_true(clicked > 0);
    fake_terminal_type(terminal, ":goto 0\r");
    fake_terminal_type(terminal, short_string_of("\033[32;40;%dM", row).text);
    assert_int_equal(fake_terminal_tick(terminal), clicked);
    fake_terminal_type(terminal, ":goto 0\r");
    fake_terminal_type(terminal, short_string_of("\033[M %c%c", 32 + 40, 32 + row).text);
    assert_int_equal(fake_terminal_tick(terminal), clicked);
}

static void a_paste_at_the_prompt_is_text_and_waits_for_enter(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":" PASTE("set\tjump.speed=8\r\nstat.speed=\177\0035\n"));
    assert_shows(terminal, ":set jump.speed=8 stat.speed=5");
    assert_false(replay_is_edited(tui_run(terminal->workbench)));
    fake_terminal_type(terminal, "\r");
    assert_shows(terminal, "jump.speed=8, stat.speed=5, from tick 1 on.");
}

static void a_paste_elsewhere_says_where_it_belongs(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, PASTE(":goto 5\r"));
    assert_shows(terminal, "press : first");
    assert_int_equal(fake_terminal_tick(terminal), 0);
}

static void kitty_text_arrives_whole_and_in_its_own_layout(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    /* Russian: Shift and the key of the colon */
    fake_terminal_type(terminal, "\033[1078:1046:59;2;1046u");
    fake_terminal_type(terminal,
                       "\033[0;;115:97:118:101:32:54620:44544u\033[1094::119;;1094u\033[57400u");
    assert_shows(terminal, ":save 한글ц1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(no_sequence_is_keys_wherever_it_is_split),
        fake_terminal_test(a_reply_of_any_length_is_no_keys),
        fake_terminal_test(a_bracket_after_the_escape_key_is_still_a_key),
        fake_terminal_test(a_key_with_alt_does_nothing),
        fake_terminal_test(escape_and_a_colon_in_one_read_start_a_new_command),
        fake_terminal_test(typing_does_not_keep_open_what_has_lost_its_end),
        fake_terminal_test(a_long_paste_over_a_slow_link_is_never_keys),
        fake_terminal_test(every_form_of_mouse_report_clicks),
        fake_terminal_test(a_paste_at_the_prompt_is_text_and_waits_for_enter),
        fake_terminal_test(a_paste_elsewhere_says_where_it_belongs),
        fake_terminal_test(kitty_text_arrives_whole_and_in_its_own_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
