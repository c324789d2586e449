/* The program itself on a pseudo-terminal, seen through a terminal emulator. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "replay/archive.h"
#include "replay/record.h"
#include "support/emulator.h"
#include "support/fake_terminal.h"
#include "tui/scenes.h"
#include "view/text.h"

#define see(tty, part)                                                                             \
    do {                                                                                           \
        emulator_wait_frame(tty, part);                                                            \
        assert_contains((tty)->text, part);                                                        \
    } while (0)

enum {
    MAP_COLUMNS = 48,
    MAP_TOP = 2,
    MAP_ROWS = 14
};

/* The fake terminal only lends its scratch folder. `text` is saved there as $LEVEL. */
static emulator_t *start(void **state, const char *text, int height, const char *line) {
    fake_terminal_t *terminal = *state;
    snprintf(terminal->path, sizeof terminal->path, "%s/level.yaml", terminal->folder);
    fake_terminal_save_level(terminal, text);
    setenv("LEVEL", terminal->path, 1);
    setenv("SCONCE", "out/sconce", 0);
    emulator_t *tty = emulator_start(80, height, line);
    assert_non_null(tty);
    return tty;
}

static void quit(emulator_t *tty) {
    emulator_type(tty, "q");
    assert_true(emulator_wait_end(tty));
    assert_int_equal(emulator_close(tty), 0);
}

static uint32_t glyph_at(const emulator_t *tty, int x, int y) {
    return emulator_cell(tty, x, y).chars[0];
}

static VTermPos find_glyph(const emulator_t *tty, uint32_t glyph, cell_rect_t box) {
    for (int i = 0; i < box.width * box.height; i++) {
        const VTermPos at = {.row = box.y + i / box.width, .col = box.x + i % box.width};
        if (glyph_at(tty, at.col, at.row) == glyph) {
            return at;
        }
    }
    fail_msg("U+%04X is not there:\n%s", glyph, tty->text);
    return (VTermPos){0};
}

static VTermColor colour_at(const emulator_t *tty, VTermPos at) {
    VTermColor colour = emulator_cell(tty, at.col, at.row).fg;
    vterm_screen_convert_color_to_rgb(vterm_obtain_screen(tty->term), &colour);
    return colour;
}

static void wait_for_tick(emulator_t *tty, int32_t tick) {
    const double deadline = emulator_clock() + 60;
    while (emulator_tick(tty) < tick && !tty->ended && emulator_clock() < deadline) {
        emulator_pump(tty, 1);
    }
    assert_true(emulator_tick(tty) >= tick);
}

static void the_first_screen_shows_the_demo_playing(void **state) {
    emulator_t *tty = start(state, "", 23, "exec \"$SCONCE\"");
    see(tty, "autopilot");
    assert_contains(tty->text, "@");
    assert_contains(tty->text, "Tree");
    wait_for_tick(tty, emulator_tick(tty) + 10);
    quit(tty);
}

static void a_wall_and_the_ground_are_both_shown_as_contacts(void **state) {
    emulator_t *tty = start(state, WALLED, 24, "exec \"$SCONCE\" \"$LEVEL\" --tick 120 --paused");
    see(tty, "tick 120 /");
    assert_contains(tty->text, "ground wall");
    assert_contains(tty->text, "Touching a wall");
    const VTermPos hero = find_glyph(tty, '@', (cell_rect_t){0, MAP_TOP, MAP_COLUMNS, MAP_ROWS});
    find_glyph(tty, U'←', (cell_rect_t){hero.col + 1, hero.row, 2, 1});

    const cell_rect_t side = {MAP_COLUMNS + 1, 10, 31, 11};
    const VTermPos up = find_glyph(tty, U'↑', side);
    const VTermPos back = find_glyph(tty, U'←', side);
    assert_true(back.col > up.col && back.row < up.row);
    const VTermColor ground = colour_at(tty, up);
    const VTermColor wall = colour_at(tty, back);
    assert_true(ground.rgb.green > ground.rgb.red && ground.rgb.green > ground.rgb.blue);
    assert_true(wall.rgb.blue > wall.rgb.green && wall.rgb.green > wall.rgb.red);
    quit(tty);
}

static int count_dots(const emulator_t *tty, int from, int to, int y) {
    int count = 0;
    for (int x = from; x < to; x++) {
        count += glyph_at(tty, x, y) >> 8 == 0x28;
    }
    return count;
}

static void the_vision_cone_ends_at_a_pillar_and_passes_beside_it(void **state) {
    emulator_t *tty = start(state, PILLARED, 24, "exec \"$SCONCE\" \"$LEVEL\" --tick 5 --paused");
    see(tty, "tick 5 /");
    const VTermPos guard = find_glyph(tty, 'G', (cell_rect_t){0, MAP_TOP, MAP_COLUMNS, MAP_ROWS});
    const VTermPos pillar = find_glyph(tty, U'█', (cell_rect_t){guard.col, guard.row, 20, 1});
    const int metre = (pillar.col - guard.col + 1) / 3; /* in columns; a row is two */
    assert_true(count_dots(tty, guard.col + 2, pillar.col, guard.row) >= 2 * metre);
    assert_int_equal(count_dots(tty, pillar.col, MAP_COLUMNS, guard.row), 0);
    /* 2.4 m to the side and 4.5 m ahead is 28 degrees off, and the pillar hides only 18. */
    assert_true(count_dots(tty, pillar.col + metre, MAP_COLUMNS, guard.row - metre * 6 / 5) > 0);
    quit(tty);
}

static void korean_keeps_the_panels_aligned_with_no_korean_locale(void **state) {
    emulator_t *tty = start(
        state, WATCHED "title: 고블린 경비병\n", 24,
        "LANG=ko_KR.UTF-8 LOCPATH=/nonexistent exec \"$SCONCE\" \"$LEVEL\" --tick 20 --paused");
    see(tty, "들켰다!");
    assert_contains(tty->text, "고블린 경비병");
    assert_contains(tty->text, "추격");
    for (int y = 1; y <= 20; y++) {
        const uint32_t glyph = glyph_at(tty, MAP_COLUMNS, y);
        assert_true(glyph == U'│' || glyph == U'┬' || glyph == U'├' || glyph == U'┤' ||
                    glyph == U'┼');
    }
    quit(tty);
}

static void ascii_sends_nothing_else_on_any_page(void **state) {
    static const char *const STEPS[][2] = {
        {"1", "Sliders"},    {"5", "coyote"},        {"6", "weight"},
        {"8", "hero.speed"}, {"v", "side view"},     {"v", "quarter view"},
        {"?", "restart"},    {"\t\t\t", "timeline"}, {"?", "quarter view"}};
    emulator_t *tty =
        start(state, WATCHED, 24, "exec \"$SCONCE\" \"$LEVEL\" --ascii --tick 20 --paused");
    see(tty, "tick 20 /");
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        emulator_type(tty, STEPS[i][0]);
        see(tty, STEPS[i][1]);
    }
    for (size_t i = 0; i < tty->received_size; i++) {
        assert_in_range((uint8_t)tty->received[i], 1, 127);
    }
    quit(tty);
}

/* The highest palette entry on the screen, or -1 if all is in the default colours. */
static int highest_colour(void **state, const char *environment) {
    emulator_t *tty = start(
        state, WATCHED, 24,
        short_string_of("%s exec \"$SCONCE\" \"$LEVEL\" --tick 20 --paused", environment).text);
    see(tty, "▶ chase");
    assert_contains(tty->text, "@");
    int highest = -1;
    for (int i = 0; i < 80 * 24; i++) {
        const VTermScreenCell here = emulator_cell(tty, i % 80, i / 80);
        highest = VTERM_COLOR_IS_INDEXED(&here.fg) ? maxi(highest, here.fg.indexed.idx) : highest;
        highest = VTERM_COLOR_IS_INDEXED(&here.bg) ? maxi(highest, here.bg.indexed.idx) : highest;
    }
    quit(tty);
    return highest;
}

static void it_makes_do_with_the_colours_and_the_locale_that_there_are(void **state) {
    assert_int_equal(highest_colour(state, "NO_COLOR=1"), -1);
    assert_int_equal(highest_colour(state, "TERM=vt100"), -1);
    assert_int_equal(highest_colour(state, "TERM=xterm"), 7);
    assert_between(highest_colour(state, "TERM=xterm-unheard-of"), 16, 255);
    assert_between(highest_colour(state, "LANG=xx_XX.UTF-8"), 16, 255);
}

static void it_follows_a_resize_down_to_one_cell_and_back(void **state) {
    emulator_t *tty = start(state, WATCHED, 24, "exec \"$SCONCE\" \"$LEVEL\" --paused");
    see(tty, "Tree");
    emulator_resize(tty, 160, 50);
    see(tty, "Sliders");
    emulator_resize(tty, 2, 2);
    emulator_type(tty, ".");
    emulator_resize(tty, 44, 12);
    see(tty, "tick 1 /");
    assert_true(emulator_wait_gone(tty, "Tree"));
    see(tty, "@");
    quit(tty);
}

static void expect_kept_run(int32_t ticks) {
    char path[PATH_MAX];
    assert_true(archive_last_path(path));
    replay_t *kept = replay_of_file(path);
    replay_seek(kept, replay_end(kept));
    assert_true(replay_tick(kept) >= ticks);
    assert_true(value_of(replay_current(kept), "hero.x") > 0.5);
    assert_true(replay_has_hashes(kept));
    assert_int_equal(replay_first_desync(kept), NO_TICK);
    replay_destroy(kept);
}

static emulator_t *start_running_east(void **state, const char *line) {
    emulator_t *tty = start(state, PLAIN, 24, line);
    see(tty, "paused");
    emulator_type(tty, "dp");
    wait_for_tick(tty, 20);
    return tty;
}

#define PLAY_PAUSED "\"$SCONCE\" \"$LEVEL\" --paused"

static void a_terminal_killed_in_mid_play_leaves_the_run(void **state) {
    emulator_t *tty = start_running_east(state, "exec " PLAY_PAUSED);
    const int32_t seen = emulator_tick(tty);
    assert_int_equal(emulator_close(tty), 0);
    expect_kept_run(seen);
}

static int32_t kept_ticks(void) {
    char path[PATH_MAX];
    if (!archive_last_path(path) || access(path, F_OK) != 0) {
        return 0;
    }
    replay_t *kept = replay_of_file(path);
    const int32_t ticks = replay_end(kept);
    replay_destroy(kept);
    return ticks;
}

static void a_run_is_saved_as_it_is_played_and_outlives_sigkill(void **state) {
    emulator_t *tty = start_running_east(state, "exec " PLAY_PAUSED);
    const double deadline = emulator_clock() + 60;
    while (kept_ticks() < 20 && emulator_clock() < deadline) {
        emulator_pump(tty, 1);
    }
    kill(tty->child, SIGKILL);
    emulator_close(tty);
    expect_kept_run(20);
}

static bool brackets_pastes(const emulator_t *tty) {
    static const char MODE[] = "\033[?2004";
    bool is_on = false;
    for (const char *at = strstr(tty->received, MODE); at; at = strstr(at + 1, MODE)) {
        is_on = at[strlen(MODE)] == 'h';
    }
    return is_on;
}

static void expect_sane(const emulator_t *tty) {
    struct termios modes;
    assert_int_equal(tcgetattr(tty->master, &modes), 0);
    assert_true((modes.c_lflag & ECHO) && (modes.c_lflag & ICANON));
    assert_null(strstr(tty->text, "top view"));
    assert_null(strstr(tty->text, "^[")); /* no answer was left to be echoed */
    assert_contains(tty->received, "\033[?1002l");
    assert_false(brackets_pastes(tty));
}

static void sigterm_keeps_the_run_and_restores_the_terminal(void **state) {
    emulator_t *tty = start_running_east(state, "exec " PLAY_PAUSED);
    kill(tty->child, SIGTERM);
    assert_true(emulator_wait_for(tty, "last.yaml"));
    expect_sane(tty);
    assert_true(emulator_wait_end(tty));
    assert_int_equal(emulator_close(tty), 0);
    expect_kept_run(20);
}

static void control_z_and_control_c_leave_the_terminal_sane(void **state) {
    emulator_t *tty = start_running_east(
        state, "set -m; " PLAY_PAUSED "; echo stopped; read line; fg; echo ended $?; read line");
    emulator_type(tty, "\032");
    assert_true(emulator_wait_for(tty, "stopped"));
    expect_sane(tty);
    emulator_type(tty, "\n");
    see(tty, "top view");
    assert_true(brackets_pastes(tty));
    emulator_type(tty, "\003");
    assert_true(emulator_wait_for(tty, "ended 0"));
    expect_sane(tty);
    emulator_close(tty);
    expect_kept_run(20);
}

static void a_crash_leaves_the_terminal_sane(void **state) {
    emulator_t *tty =
        start(state, PLAIN, 24, "ulimit -c 0; set -m; " PLAY_PAUSED "; echo ended $?; read line");
    see(tty, "paused");
    assert_true(brackets_pastes(tty));
    kill(-tcgetpgrp(tty->master), SIGABRT);
    assert_true(emulator_wait_for(tty, "ended 134"));
    assert_contains(tty->received, "\033[?2004l");
    struct termios modes;
    assert_int_equal(tcgetattr(tty->master, &modes), 0);
    assert_true((modes.c_lflag & ECHO) && (modes.c_lflag & ICANON));
    assert_null(strstr(tty->text, "top view"));
    emulator_close(tty);
}

static void a_paste_longer_than_one_read_is_no_keys(void **state) {
    emulator_t *tty = start(state, PLAIN, 24, "exec " PLAY_PAUSED);
    see(tty, "paused");
    emulator_type(tty, "\033[200~");
    for (int i = 0; i < 200; i++) {
        emulator_type(tty, "the quick fox.\r");
    }
    emulator_type(tty, "\033[201~.");
    see(tty, "tick 1 /");
    quit(tty);
}

static void a_tick_opens_paused(void **state) {
    emulator_t *tty = start(state, PLAIN, 24, "exec \"$SCONCE\" play \"$LEVEL\" --tick 40");
    see(tty, "top view");
    assert_contains(tty->text, "paused");
    see(tty, "tick 40 /");
    quit(tty);
}

static void kitty_mode_is_used_where_it_answers_and_left_at_the_end(void **state) {
    emulator_t *tty = start(state, PLAIN, 24, "exec " PLAY_PAUSED);
    see(tty, "paused");
    assert_null(strstr(tty->received, "\033[>31u"));
    emulator_type(tty, "\033[?0u\033[46;1:1;46u\033[46;1:3u");
    see(tty, "tick 1 /");
    assert_contains(tty->received, "\033[>31u");
    emulator_type(tty, "\033[99;5u");
    assert_true(emulator_wait_end(tty));
    assert_contains(tty->received, "\033[<u");
    assert_contains(strstr(tty->received, "\033[<u"), "\033[6n"); /* to catch a late release */
    assert_int_equal(emulator_close(tty), 0);
}

static void a_paused_level_reloads_when_it_is_saved(void **state) {
    emulator_t *tty = start(state, PLAIN "title: Before\n", 24, "exec " PLAY_PAUSED " --tick 9");
    see(tty, "Before");
    fake_terminal_save_level(*state, PLAIN "title: Afterwards\n");
    see(tty, "Afterwards");
    see(tty, "tick 9 /");
    quit(tty);
}

static void a_key_gives_up_a_long_seek(void **state) {
    emulator_t *tty = start(state, WATCHED, 24, "exec " PLAY_PAUSED);
    see(tty, "paused");
    emulator_type(tty, ":goto 10000000\r");
    see(tty, "seeking");
    emulator_type(tty, "x");
    see(tty, "Stopped at tick");
    assert_between(emulator_tick(tty), 1, 9999999);
    kill(tty->child, SIGKILL); /* rather than wait for all those ticks to be kept */
    emulator_close(tty);
}

static void without_a_terminal_it_says_so(void **state) {
    emulator_t *tty = start(state, PLAIN, 24, "exec " PLAY_PAUSED " </dev/null");
    assert_true(emulator_wait_end(tty));
    assert_contains(tty->text, "play needs a terminal");
    const int status = emulator_close(tty);
    assert_int_equal(WEXITSTATUS(status), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(the_first_screen_shows_the_demo_playing),
        fake_terminal_test(a_wall_and_the_ground_are_both_shown_as_contacts),
        fake_terminal_test(the_vision_cone_ends_at_a_pillar_and_passes_beside_it),
        fake_terminal_test(korean_keeps_the_panels_aligned_with_no_korean_locale),
        fake_terminal_test(ascii_sends_nothing_else_on_any_page),
        fake_terminal_test(it_makes_do_with_the_colours_and_the_locale_that_there_are),
        fake_terminal_test(it_follows_a_resize_down_to_one_cell_and_back),
        fake_terminal_test(a_terminal_killed_in_mid_play_leaves_the_run),
        fake_terminal_test(a_run_is_saved_as_it_is_played_and_outlives_sigkill),
        fake_terminal_test(sigterm_keeps_the_run_and_restores_the_terminal),
        fake_terminal_test(control_z_and_control_c_leave_the_terminal_sane),
        fake_terminal_test(a_crash_leaves_the_terminal_sane),
        fake_terminal_test(a_paste_longer_than_one_read_is_no_keys),
        fake_terminal_test(a_tick_opens_paused),
        fake_terminal_test(kitty_mode_is_used_where_it_answers_and_left_at_the_end),
        fake_terminal_test(a_paused_level_reloads_when_it_is_saved),
        fake_terminal_test(a_key_gives_up_a_long_seek),
        fake_terminal_test(without_a_terminal_it_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
