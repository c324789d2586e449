/* What is drawn, at every size, and what the mouse does to it. */
#include <string.h>

#include "support/fake_terminal.h"
#include "tui/actions/actions.h"
#include "tui/panels/panels.h"
#include "tui/prompt/commands.h"
#include "tui/scenes.h"
#include "tui/term/fallback.h"
#include "view/palette.h"

static void click(fake_terminal_t *terminal, input_kind_t kind, int32_t x, int32_t y) {
    fake_terminal_send(terminal, (input_event_t){.kind = kind, .x = x, .y = y});
}

static void the_smallest_full_screen_has_its_map_and_the_whole_tree(void **state) {
    static const char *const NODES[] = {"selector", "can attack", "· attack",  "spotted",
                                        "chase",    "remembers",  "suspect",   "off route",
                                        "return",   "▶ patrol",   "tick 1 / ", "? help"};
    ((fake_terminal_t *)*state)->tty.height = 23;
    fake_terminal_t *terminal = fake_terminal_open(state, PILLARED);
    fake_terminal_type(terminal, ".");
    for (size_t i = 0; i < COUNT_OF(NODES); i++) {
        assert_shows(terminal, NODES[i]);
    }
    assert_true(fake_terminal_find(terminal, "┬").x >= 48);
    assert_true(fake_terminal_find(terminal, " Why ").y -
                    fake_terminal_find(terminal, "top view").y - 1 >=
                14);
}

static void a_large_screen_shows_more_panels_and_a_small_one_the_map_alone(void **state) {
    static const char *const TITLES[] = {" Tree ", " Hero ", " Sliders ",
                                         " Side ", " Why ",  " Plot "};
    fake_terminal_t *terminal = fake_terminal_open(state, PILLARED);
    fake_terminal_resize(terminal, 160, 50);
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        assert_shows(terminal, TITLES[i]);
    }
    fake_terminal_resize(terminal, 50, 14);
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        assert_hides(terminal, TITLES[i]);
    }
    assert_shows(terminal, "@");
    fake_terminal_type(terminal, "4");
    assert_shows(terminal, "selector");
}

static void tab_reaches_every_panel(void **state) {
    static const char *const SIGNS[] = {"capsule.radius", "▶ chase", "battery ",
                                        "weight",         "19 ! ",   "hero.speed",
                                        "no notes",       ":versus", "No \"attack\", since"};
    bool seen[COUNT_OF(SIGNS)] = {false};
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    fake_terminal_type(terminal, "}}");
    for (int turn = 0; turn < PANEL_KINDS; turn++) {
        fake_terminal_type(terminal, "\t");
        for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
            seen[i] = seen[i] || strstr(terminal->text, SIGNS[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (!seen[i]) {
            fail_msg("no panel showed \"%s\"", SIGNS[i]);
        }
    }
}

static void the_help_lists_every_key_on_one_page_and_every_command(void **state) {
    ((fake_terminal_t *)*state)->tty.height = 23;
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "?");
    for (size_t i = 0; i < ACTION_COUNT; i++) {
        assert_shows(terminal, ACTIONS[i].help ? ACTIONS[i].help : "");
    }
    fake_terminal_type(terminal, "\t");
    assert_shows(terminal, "sconce check");
    fake_terminal_type(terminal, "\t");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        assert_shows(terminal, short_string_of(":%s ", COMMANDS[i].name).text);
    }
}

static void drawing_never_changes_a_hash(void **state) {
    static const char *const LOOKS[] = {"v", "\t", "8", "b", "+", "g", "B", "J", "7", "-", "C"};
    replay_t *unseen = replay_of_file("guard");
    ((fake_terminal_t *)*state)->options.paused = false;
    ((fake_terminal_t *)*state)->options.fps = 4;
    fake_terminal_t *terminal = fake_terminal_open(state, "guard");
    for (size_t i = 0; i < 4 * COUNT_OF(LOOKS); i++) {
        fake_terminal_type(terminal, LOOKS[i % COUNT_OF(LOOKS)]);
        replay_seek(unseen, (int32_t)(i + 1) * 15);
        assert_int_equal(fake_terminal_hash(terminal), hash_now(unseen));
    }
    replay_destroy(unseen);
}

/* Under the sanitizers this is what finds a cell drawn out of bounds. */
static void random_keys_at_random_sizes_leave_a_whole_screen(void **state) {
    static const char KEYS[] =
        "wasdxzf etijklcop,.<>[]{}()murbBvVg-+IJKLC1234567890\t\t\t?\033\033";
    fake_terminal_t *terminal = fake_terminal_open(state, "guard");
    uint64_t seed = 7;
    for (int i = 0; i < 900; i++) {
        if (i % 6 == 0) {
            const float size = random_between(&seed, 0, 1);
            fake_terminal_resize(terminal, 1 + (int32_t)(size * random_between(&seed, 60, 170)),
                                 1 + (int32_t)(size * random_between(&seed, 10, 56)));
        }
        const char key[] = {KEYS[(size_t)random_between(&seed, 0, sizeof KEYS - 1)], '\0'};
        fake_terminal_type(terminal, i % 50 == 0 ? ":set \t\t" : key);
        click(terminal, i % 3 ? INPUT_DRAG : INPUT_CLICK, (int32_t)random_between(&seed, 0, 170),
              (int32_t)random_between(&seed, 0, 56));
        fake_terminal_wait(terminal, 0.3);
        assert_int_equal(terminal->screen.width, terminal->tty.width);
        assert_int_equal(terminal->screen.height, terminal->tty.height);
    }
}

static void a_title_stays_text(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN "title: \"a\\e[2Jb%n\"\n");
    assert_shows(terminal, "a\uFFFD[2Jb%n");
}

static void every_leaf_of_a_longer_tree_keeps_its_row_or_shares_one(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, PLAIN
        "guards: [{at: [9, 0, 0], tree: slow}]\ntrees:\n  slow:\n    selector:\n"
        "      - sequence: [{if: can_attack}, {do: attack}]\n"
        "      - sequence: [{if: spotted}, {wait: 1}, {do: chase}]\n"
        "      - sequence: [{if: remembers}, {wait: 2}, {do: suspect}]\n      - do: patrol\n");
    assert_int_equal(fake_terminal_find(terminal, "can attack").y,
                     fake_terminal_find(terminal, "· attack").y);
    assert_int_equal(fake_terminal_find(terminal, "wait 1 s").y,
                     fake_terminal_find(terminal, "spotted").y + 1);
    assert_int_equal(fake_terminal_find(terminal, "wait 2 s").y,
                     fake_terminal_find(terminal, "suspect").y);
    assert_shows(terminal, " Side ");
}

static void the_map_follows_zooms_and_pans(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    const int32_t apart = fake_terminal_find(terminal, "G").x - fake_terminal_find(terminal, "@").x;
    fake_terminal_type(terminal, "+++");
    assert_true(fake_terminal_find(terminal, "G").x - fake_terminal_find(terminal, "@").x > apart);
    const cell_rect_t hero = fake_terminal_find(terminal, "@");
    fake_terminal_type(terminal, "L");
    assert_int_equal(fake_terminal_find(terminal, "@").x, hero.x - 8);
    fake_terminal_type(terminal, "Ca:goto 400\r");
    assert_true(fake_terminal_field(terminal, "hero.x") < -25);
    assert_shows(terminal, "@");
}

static void the_map_shows_the_storey_that_the_hero_is_on(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, PLAIN "  - {box: [[-20, 4, -20], [20, 4.3, 20]], zone: forest}\n");
    assert_hides(terminal, "♣");
    fake_terminal_type(terminal, ":place 0,4.3,0\r");
    assert_shows(terminal, "♣");
}

static void an_upper_storey_is_plain_floor_and_a_block_is_not(void **state) {
    fake_terminal_t *terminal =
        fake_terminal_open(state, PLAIN "  - box: [[-30, 4, -30], [30, 4.3, 30]]\n"
                                        "  - box: [[2, 0, -1], [4, 1.5, 1]]\n");
    assert_shows(terminal, "▒");
    fake_terminal_type(terminal, ":place 0,4.3,0\r");
    assert_hides(terminal, "▒");
}

static void the_stairs_of_a_public_dungeon_are_marked(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, short_string_of("sconce: 1\nhero: {at: [19, 11.3, -57]}\nsolids: [mesh: '%s']\n",
                               public_file("dungeon.obj"))
                   .text);
    assert_shows(terminal, "█≡≡≡≡≡");
}

static void a_fall_into_a_pit_leaves_the_map_as_it_was(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state,
        "sconce: 1\nhero: {at: [0, 0, 0]}\npit: -1\nsolids:\n"
        "  - {box: [[-6, -3, -4], [1, 0, 4]], zone: forest}\n  - box: [[1, -4, -4], [6, -3, 4]]\n");
    fake_terminal_type(terminal, "d:until hero.y < -2.9\r");
    assert_shows(terminal, "♣");
}

static void the_cameras_arm_is_green_up_to_the_wall_and_red_beyond(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, WALLED);
    fake_terminal_type(terminal, "a:place 1,0,0\rjjjjjjjjjjjjj"); /* a yaw of 97.5 degrees */
    fake_terminal_type(terminal, ":place 5.5,0,0\r");
    fake_terminal_type(terminal, "jjjjjjjjjjjj>");
    const cell_rect_t wanted = fake_terminal_find(terminal, "□");
    const cell_rect_t camera = fake_terminal_find(terminal, "C");
    assert_true(wanted.x < camera.x && camera.x < fake_terminal_find(terminal, "@").x);
    assert_int_equal(pane_at(&terminal->screen, camera.x, camera.y)->style.fore.g,
                     rgb(PALETTE_ARM_FREE).g);
    assert_int_equal(pane_at(&terminal->screen, wanted.x, wanted.y)->style.fore.r, 0xff);
}

static void the_pictures_are_live_in_half_blocks(void **state) {
    static const char *const VIEWS[] = {":view quarter\r", ":view follow\r", ":view sprite\r"};
    fake_terminal_t *terminal = fake_terminal_open(state, WALLED);
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        cell_t before[14][80];
        int32_t blocks = 0;
        int32_t changed = 0;
        fake_terminal_type(terminal, "\033[H");
        fake_terminal_type(terminal, VIEWS[i]);
        for (int32_t y = 0; y < 14; y++) {
            memcpy(before[y], pane_at(&terminal->screen, 0, y + 2), sizeof before[y]);
        }
        fake_terminal_type(terminal, ">>>");
        for (int32_t n = 0; n < 14 * 80; n++) {
            const cell_t *here = pane_at(&terminal->screen, n % 80, n / 80 + 2);
            blocks += here->glyph == U'▀';
            changed += !cell_equal(here, &before[n / 80][n % 80]);
        }
        assert_between(blocks, 21, 14 * 80);
        assert_between(changed, 21, 14 * 80);
    }
}

static void the_side_view_names_the_way_that_is_right(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":view side\r");
    assert_shows(terminal, "→ -z");
    fake_terminal_type(terminal, "d>>>>");
    assert_true(fake_terminal_field(terminal, "hero.z") < -1);
    fake_terminal_type(terminal, ":view top\rx>d>>>>:view side\r");
    assert_shows(terminal, "→ +x");
}

/* Its guards have no vision cone, so that only their bodies count. */
static void the_small_quarter_view_shows_a_guard_four_metres_away(void **state) {
    static const char *const PLACES[] = {"4, 0, 0",  "-4, 0, 0",   "0, 0, 4",
                                         "0, 0, -4", "2, 0, 3.46", "-2, 0, -3.46"};
    enum {
        ROWS = 18,
        COLUMNS = 80
    };
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_resize(terminal, COLUMNS, 23);
    fake_terminal_type(terminal, ":view quarter\r");
    cell_t empty[ROWS][COLUMNS];
    for (int32_t y = 0; y < ROWS; y++) {
        memcpy(empty[y], pane_at(&terminal->screen, 0, y + 2), sizeof empty[y]);
    }
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        fake_terminal_open(
            state,
            short_string_of(PLAIN "guards: [{at: [%s], set: {guard.range: 0}}]\n", PLACES[i]).text);
        fake_terminal_resize(terminal, COLUMNS, 23);
        fake_terminal_type(terminal, ":view quarter\r");
        int32_t changed = 0;
        for (int32_t n = 0; n < ROWS * COLUMNS; n++) {
            changed += !cell_equal(pane_at(&terminal->screen, n % COLUMNS, n / COLUMNS + 2),
                                   &empty[n / COLUMNS][n % COLUMNS]);
        }
        assert_between(changed, 3, 200);
    }
}

static void the_small_quarter_view_shows_a_guards_vision_cone(void **state) {
    fake_terminal_t *terminal =
        fake_terminal_open(state, PLAIN "guards: [{at: [-2, 0, -2], yaw: 90}]\n");
    fake_terminal_resize(terminal, 80, 23);
    fake_terminal_type(terminal, ":view quarter\r");
    int32_t green = 0;
    for (int32_t n = 0; n < 18 * 80; n++) {
        const rgba_t back = pane_at(&terminal->screen, n % 80, n / 80 + 2)->style.back;
        green += back.g > back.r + 30;
    }
    assert_between(green, 60, 400);
}

static void the_mouse_scrubs_the_timeline(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    const cell_rect_t start = fake_terminal_find(terminal, "┃");
    click(terminal, INPUT_CLICK, 78, start.y);
    assert_int_equal(fake_terminal_tick(terminal), 600);
    click(terminal, INPUT_DRAG, 40, 3);
    assert_near(fake_terminal_tick(terminal), 600 * 39.0 / 77, 0.5);
    assert_int_equal(fake_terminal_find(terminal, "┃").x, 40);
}

static void the_mouse_drags_a_slider(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":set guard.range\r");
    const cell_rect_t knob = fake_terminal_find(terminal, "━●");
    click(terminal, INPUT_CLICK, knob.x, knob.y);
    click(terminal, INPUT_DRAG, 0, knob.y);
    assert_near(replay_next_params(tui_run(terminal->workbench)).guard.range, 3, 0);
    click(terminal, INPUT_DRAG, 79, knob.y);
    assert_near(replay_next_params(tui_run(terminal->workbench)).guard.range, 10, 0);
}

static void a_steep_face_beside_the_ground_shows_its_own_slope(void **state) {
    fake_terminal_t *terminal =
        fake_terminal_open(state, PLAIN "  - {ramp: [[1, 0, -4], [2, 2, 4]], up: +x}\n"
                                        "input: [{tick: 1, move: [1, 0]}]\n");
    fake_terminal_type(terminal, ":goto 60\r5");
    assert_shows(terminal, "ground steep 63°");
}

static void no_two_events_look_alike_in_ascii_without_colour(void **state) {
    (void)state;
    bool taken[128] = {false};
    for (int32_t kind = 0; kind < SC_EVENT_KINDS; kind++) {
        const uint32_t glyph = nearest_ascii(sign_of_events(SC_EVENT_BIT(kind)).glyph);
        assert_false(taken[glyph]);
        taken[glyph] = glyph != ' ';
    }
    assert_true(taken['!']);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_events_look_alike_in_ascii_without_colour),
        fake_terminal_test(the_smallest_full_screen_has_its_map_and_the_whole_tree),
        fake_terminal_test(a_large_screen_shows_more_panels_and_a_small_one_the_map_alone),
        fake_terminal_test(tab_reaches_every_panel),
        fake_terminal_test(the_help_lists_every_key_on_one_page_and_every_command),
        fake_terminal_test(drawing_never_changes_a_hash),
        fake_terminal_test(random_keys_at_random_sizes_leave_a_whole_screen),
        fake_terminal_test(a_title_stays_text),
        fake_terminal_test(every_leaf_of_a_longer_tree_keeps_its_row_or_shares_one),
        fake_terminal_test(the_map_follows_zooms_and_pans),
        fake_terminal_test(the_map_shows_the_storey_that_the_hero_is_on),
        fake_terminal_test(an_upper_storey_is_plain_floor_and_a_block_is_not),
        fake_terminal_test(the_stairs_of_a_public_dungeon_are_marked),
        fake_terminal_test(a_fall_into_a_pit_leaves_the_map_as_it_was),
        fake_terminal_test(the_cameras_arm_is_green_up_to_the_wall_and_red_beyond),
        fake_terminal_test(the_pictures_are_live_in_half_blocks),
        fake_terminal_test(the_side_view_names_the_way_that_is_right),
        fake_terminal_test(the_small_quarter_view_shows_a_guard_four_metres_away),
        fake_terminal_test(the_small_quarter_view_shows_a_guards_vision_cone),
        fake_terminal_test(the_mouse_scrubs_the_timeline),
        fake_terminal_test(the_mouse_drags_a_slider),
        fake_terminal_test(a_steep_face_beside_the_ground_shows_its_own_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
