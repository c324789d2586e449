/* What is drawn, at every size, and what the mouse does to it. */
#include <string.h>

#include "support/puppet.h"
#include "tui/actions/actions.h"
#include "tui/panels/panels.h"
#include "tui/prompt/commands.h"
#include "tui/scenes.h"
#include "tui/term/fallback.h"

static void click(puppet *hand, input_kind_t kind, int32_t x, int32_t y) {
    puppet_send(hand, (input_event_t){.kind = kind, .x = x, .y = y});
}

static void the_smallest_full_screen_has_its_map_and_the_whole_tree(void **state) {
    static const char *const NODES[] = {"selector", "can attack", "· attack",  "spotted",
                                        "chase",    "remembers",  "suspect",   "off route",
                                        "return",   "▶ patrol",   "tick 1 / ", "? help"};
    ((puppet *)*state)->tty.height = 23;
    puppet *hand = puppet_open(state, PILLARED);
    puppet_type(hand, ".");
    for (size_t i = 0; i < COUNT_OF(NODES); i++) {
        assert_shows(hand, NODES[i]);
    }
    assert_true(puppet_find(hand, "┬").x >= 48);
    assert_true(puppet_find(hand, " Why ").y - puppet_find(hand, "top view").y - 1 >= 14);
}

static void a_large_screen_shows_more_panels_and_a_small_one_the_map_alone(void **state) {
    static const char *const TITLES[] = {" Tree ", " Hero ", " Sliders ",
                                         " Side ", " Why ",  " Plot "};
    puppet *hand = puppet_open(state, PILLARED);
    puppet_resize(hand, 160, 50);
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        assert_shows(hand, TITLES[i]);
    }
    puppet_resize(hand, 50, 14);
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        assert_hides(hand, TITLES[i]);
    }
    assert_shows(hand, "@");
    puppet_type(hand, "4");
    assert_shows(hand, "selector");
}

static void tab_reaches_every_panel(void **state) {
    static const char *const SIGNS[] = {"capsule.radius", "▶ chase", "battery ",
                                        "weight",         "19 ! ",   "hero.speed",
                                        "no notes",       ":versus", "No \"attack\", since"};
    bool seen[COUNT_OF(SIGNS)] = {false};
    puppet *hand = puppet_open(state, WATCHED);
    puppet_type(hand, "}}");
    for (int turn = 0; turn < PANEL_KINDS; turn++) {
        puppet_type(hand, "\t");
        for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
            seen[i] = seen[i] || strstr(hand->text, SIGNS[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (!seen[i]) {
            fail_msg("no panel showed \"%s\"", SIGNS[i]);
        }
    }
}

static void the_help_lists_every_key_on_one_page_and_every_command(void **state) {
    ((puppet *)*state)->tty.height = 23;
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "?");
    for (size_t i = 0; i < ACTION_COUNT; i++) {
        assert_shows(hand, ACTIONS[i].help ? ACTIONS[i].help : "");
    }
    puppet_type(hand, "\t");
    assert_shows(hand, "sconce check");
    puppet_type(hand, "\t");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        assert_shows(hand, short_string_of(":%s ", COMMANDS[i].name).text);
    }
}

static void drawing_never_changes_a_hash(void **state) {
    static const char *const LOOKS[] = {"v", "\t", "8", "b", "+", "g", "B", "J", "7", "-", "C"};
    replay_t *unseen = run_of_file("guard");
    ((puppet *)*state)->options.paused = false;
    ((puppet *)*state)->options.fps = 4;
    puppet *hand = puppet_open(state, "guard");
    for (size_t i = 0; i < 4 * COUNT_OF(LOOKS); i++) {
        puppet_type(hand, LOOKS[i % COUNT_OF(LOOKS)]);
        replay_seek(unseen, (int32_t)(i + 1) * 15);
        assert_int_equal(puppet_hash(hand), hash_now(unseen));
    }
    replay_destroy(unseen);
}

/* Under the sanitizers this is what finds a cell drawn out of bounds. */
static void random_keys_at_random_sizes_leave_a_whole_screen(void **state) {
    static const char KEYS[] =
        "wasdxzf etijklcop,.<>[]{}()murbBvVg-+IJKLC1234567890\t\t\t?\033\033";
    puppet *hand = puppet_open(state, "guard");
    uint64_t seed = 7;
    for (int i = 0; i < 900; i++) {
        if (i % 6 == 0) {
            const float size = random_between(&seed, 0, 1);
            puppet_resize(hand, 1 + (int32_t)(size * random_between(&seed, 60, 170)),
                          1 + (int32_t)(size * random_between(&seed, 10, 56)));
        }
        const char key[] = {KEYS[(size_t)random_between(&seed, 0, sizeof KEYS - 1)], '\0'};
        puppet_type(hand, i % 50 == 0 ? ":set \t\t" : key);
        click(hand, i % 3 ? INPUT_DRAG : INPUT_CLICK, (int32_t)random_between(&seed, 0, 170),
              (int32_t)random_between(&seed, 0, 56));
        puppet_wait(hand, 0.3);
        assert_int_equal(hand->screen.width, hand->tty.width);
        assert_int_equal(hand->screen.height, hand->tty.height);
    }
}

static void a_title_stays_text(void **state) {
    puppet *hand = puppet_open(state, PLAIN "title: \"a\\e[2Jb%n\"\n");
    assert_shows(hand, "a\uFFFD[2Jb%n");
}

static void every_leaf_of_a_longer_tree_keeps_its_row_or_shares_one(void **state) {
    puppet *hand = puppet_open(
        state, PLAIN
        "guards: [{at: [9, 0, 0], tree: slow}]\ntrees:\n  slow:\n    selector:\n"
        "      - sequence: [{if: can_attack}, {do: attack}]\n"
        "      - sequence: [{if: spotted}, {wait: 1}, {do: chase}]\n"
        "      - sequence: [{if: remembers}, {wait: 2}, {do: suspect}]\n      - do: patrol\n");
    assert_int_equal(puppet_find(hand, "can attack").y, puppet_find(hand, "· attack").y);
    assert_int_equal(puppet_find(hand, "wait 1 s").y, puppet_find(hand, "spotted").y + 1);
    assert_int_equal(puppet_find(hand, "wait 2 s").y, puppet_find(hand, "suspect").y);
    assert_shows(hand, " Side ");
}

static void the_map_follows_zooms_and_pans(void **state) {
    puppet *hand = puppet_open(state, WATCHED);
    const int32_t apart = puppet_find(hand, "G").x - puppet_find(hand, "@").x;
    puppet_type(hand, "+++");
    assert_true(puppet_find(hand, "G").x - puppet_find(hand, "@").x > apart);
    const cell_rect_t hero = puppet_find(hand, "@");
    puppet_type(hand, "L");
    assert_int_equal(puppet_find(hand, "@").x, hero.x - 8);
    puppet_type(hand, "Ca:goto 400\r");
    assert_true(puppet_field(hand, "hero.x") < -25);
    assert_shows(hand, "@");
}

static void the_map_shows_the_storey_that_the_hero_is_on(void **state) {
    puppet *hand =
        puppet_open(state, PLAIN "  - {box: [[-20, 4, -20], [20, 4.3, 20]], zone: forest}\n");
    assert_hides(hand, "♣");
    puppet_type(hand, ":place 0,4.3,0\r");
    assert_shows(hand, "♣");
}

static void an_upper_storey_is_plain_floor_and_a_block_is_not(void **state) {
    puppet *hand = puppet_open(state, PLAIN "  - box: [[-30, 4, -30], [30, 4.3, 30]]\n"
                                            "  - box: [[2, 0, -1], [4, 1.5, 1]]\n");
    assert_shows(hand, "▒");
    puppet_type(hand, ":place 0,4.3,0\r");
    assert_hides(hand, "▒");
}

static void the_stairs_of_a_public_dungeon_are_marked(void **state) {
    puppet *hand = puppet_open(
        state, short_string_of("sconce: 1\nhero: {at: [19, 11.3, -57]}\nsolids: [mesh: '%s']\n",
                               public_file("dungeon.obj"))
                   .text);
    assert_shows(hand, "█≡≡≡≡≡");
}

static void a_fall_into_a_pit_leaves_the_map_as_it_was(void **state) {
    puppet *hand = puppet_open(
        state,
        "sconce: 1\nhero: {at: [0, 0, 0]}\npit: -1\nsolids:\n"
        "  - {box: [[-6, -3, -4], [1, 0, 4]], zone: forest}\n  - box: [[1, -4, -4], [6, -3, 4]]\n");
    puppet_type(hand, "d:until hero.y < -2.9\r");
    assert_shows(hand, "♣");
}

static void the_cameras_arm_is_green_up_to_the_wall_and_red_beyond(void **state) {
    puppet *hand = puppet_open(state, WALLED);
    puppet_type(hand, "a:place 1,0,0\rjjjjjjjjjjjjj"); /* a yaw of 97.5 degrees */
    puppet_type(hand, ":place 5.5,0,0\r");
    puppet_type(hand, "jjjjjjjjjjjj>");
    const cell_rect_t wanted = puppet_find(hand, "□");
    const cell_rect_t lens = puppet_find(hand, "C");
    assert_true(wanted.x < lens.x && lens.x < puppet_find(hand, "@").x);
    assert_int_equal(pane_at(&hand->screen, lens.x, lens.y)->style.fore.g, 0xe0);
    assert_int_equal(pane_at(&hand->screen, wanted.x, wanted.y)->style.fore.r, 0xff);
}

static void the_pictures_are_live_in_half_blocks(void **state) {
    static const char *const VIEWS[] = {":view quarter\r", ":view follow\r", ":view sprite\r"};
    puppet *hand = puppet_open(state, WALLED);
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        cell_t before[14][80];
        int32_t blocks = 0;
        int32_t changed = 0;
        puppet_type(hand, "\033[H");
        puppet_type(hand, VIEWS[i]);
        for (int32_t y = 0; y < 14; y++) {
            memcpy(before[y], pane_at(&hand->screen, 0, y + 2), sizeof before[y]);
        }
        puppet_type(hand, ">>>");
        for (int32_t n = 0; n < 14 * 80; n++) {
            const cell_t *here = pane_at(&hand->screen, n % 80, n / 80 + 2);
            blocks += here->glyph == U'▀';
            changed += !cell_equal(here, &before[n / 80][n % 80]);
        }
        assert_between(blocks, 21, 14 * 80);
        assert_between(changed, 21, 14 * 80);
    }
}

static void the_side_view_names_the_way_that_is_right(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":view side\r");
    assert_shows(hand, "→ -z");
    puppet_type(hand, "d>>>>");
    assert_true(puppet_field(hand, "hero.z") < -1);
    puppet_type(hand, ":view top\rx>d>>>>:view side\r");
    assert_shows(hand, "→ +x");
}

/* Its guards have no fan, so that only their bodies count. */
static void the_small_quarter_view_shows_a_guard_four_metres_away(void **state) {
    static const char *const PLACES[] = {"4, 0, 0",  "-4, 0, 0",   "0, 0, 4",
                                         "0, 0, -4", "2, 0, 3.46", "-2, 0, -3.46"};
    enum {
        ROWS = 18,
        COLUMNS = 80
    };
    puppet *hand = puppet_open(state, PLAIN);
    puppet_resize(hand, COLUMNS, 23);
    puppet_type(hand, ":view quarter\r");
    cell_t empty[ROWS][COLUMNS];
    for (int32_t y = 0; y < ROWS; y++) {
        memcpy(empty[y], pane_at(&hand->screen, 0, y + 2), sizeof empty[y]);
    }
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        puppet_open(
            state,
            short_string_of(PLAIN "guards: [{at: [%s], set: {guard.range: 0}}]\n", PLACES[i]).text);
        puppet_resize(hand, COLUMNS, 23);
        puppet_type(hand, ":view quarter\r");
        int32_t changed = 0;
        for (int32_t n = 0; n < ROWS * COLUMNS; n++) {
            changed += !cell_equal(pane_at(&hand->screen, n % COLUMNS, n / COLUMNS + 2),
                                   &empty[n / COLUMNS][n % COLUMNS]);
        }
        assert_between(changed, 3, 200);
    }
}

static void the_small_quarter_view_shows_a_guards_fan(void **state) {
    puppet *hand = puppet_open(state, PLAIN "guards: [{at: [-2, 0, -2], yaw: 90}]\n");
    puppet_resize(hand, 80, 23);
    puppet_type(hand, ":view quarter\r");
    int32_t green = 0;
    for (int32_t n = 0; n < 18 * 80; n++) {
        const rgba_t back = pane_at(&hand->screen, n % 80, n / 80 + 2)->style.back;
        green += back.g > back.r + 30;
    }
    assert_between(green, 60, 400);
}

static void the_mouse_scrubs_the_timeline(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    const cell_rect_t start = puppet_find(hand, "┃");
    click(hand, INPUT_CLICK, 78, start.y);
    assert_int_equal(puppet_tick(hand), 600);
    click(hand, INPUT_DRAG, 40, 3);
    assert_near(puppet_tick(hand), 600 * 39.0 / 77, 0.5);
    assert_int_equal(puppet_find(hand, "┃").x, 40);
}

static void the_mouse_drags_a_slider(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":set guard.range\r");
    const cell_rect_t knob = puppet_find(hand, "━●");
    click(hand, INPUT_CLICK, knob.x, knob.y);
    click(hand, INPUT_DRAG, 0, knob.y);
    assert_near(replay_next_params(tui_run(hand->bench)).guard.range, 3, 0);
    click(hand, INPUT_DRAG, 79, knob.y);
    assert_near(replay_next_params(tui_run(hand->bench)).guard.range, 10, 0);
}

static void a_steep_face_beside_the_ground_shows_its_own_slope(void **state) {
    puppet *hand = puppet_open(state, PLAIN "  - {ramp: [[1, 0, -4], [2, 2, 4]], up: +x}\n"
                                            "input: [{tick: 1, move: [1, 0]}]\n");
    puppet_type(hand, ":goto 60\r5");
    assert_shows(hand, "ground steep 63°");
}

static void no_two_events_look_alike_in_ascii_without_colour(void **state) {
    (void)state;
    bool taken[128] = {false};
    for (int32_t kind = 0; kind < SC_EVENT_KINDS; kind++) {
        const uint32_t glyph = nearest_ascii(sign_of_events(UINT32_C(1) << kind).glyph);
        assert_false(taken[glyph]);
        taken[glyph] = glyph != ' ';
    }
    assert_true(taken['!']);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_events_look_alike_in_ascii_without_colour),
        puppet_test(the_smallest_full_screen_has_its_map_and_the_whole_tree),
        puppet_test(a_large_screen_shows_more_panels_and_a_small_one_the_map_alone),
        puppet_test(tab_reaches_every_panel),
        puppet_test(the_help_lists_every_key_on_one_page_and_every_command),
        puppet_test(drawing_never_changes_a_hash),
        puppet_test(random_keys_at_random_sizes_leave_a_whole_screen),
        puppet_test(a_title_stays_text),
        puppet_test(every_leaf_of_a_longer_tree_keeps_its_row_or_shares_one),
        puppet_test(the_map_follows_zooms_and_pans),
        puppet_test(the_map_shows_the_storey_that_the_hero_is_on),
        puppet_test(an_upper_storey_is_plain_floor_and_a_block_is_not),
        puppet_test(the_stairs_of_a_public_dungeon_are_marked),
        puppet_test(a_fall_into_a_pit_leaves_the_map_as_it_was),
        puppet_test(the_cameras_arm_is_green_up_to_the_wall_and_red_beyond),
        puppet_test(the_pictures_are_live_in_half_blocks),
        puppet_test(the_side_view_names_the_way_that_is_right),
        puppet_test(the_small_quarter_view_shows_a_guard_four_metres_away),
        puppet_test(the_small_quarter_view_shows_a_guards_fan),
        puppet_test(the_mouse_scrubs_the_timeline),
        puppet_test(the_mouse_drags_a_slider),
        puppet_test(a_steep_face_beside_the_ground_shows_its_own_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
