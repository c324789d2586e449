/* Each mistake gets one line, with its place, its cause and what to do. */
#include <stdio.h>
#include <string.h>

#include "support/loading.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

/* PLAIN has four lines and ends inside `solids`, so what follows it starts on line 5. */
typedef struct mistake {
    const char *text, *place, *says;
} mistake_t;

static void check(const mistake_t *rows, size_t count) {
    for (const mistake_t *row = rows; row < rows + count; row++) {
        const char *message = refusal_of(row->text);
        char start[32];
        snprintf(start, sizeof start, "bad.yaml:%s: ", row->place);
        if (strncmp(message, start, strlen(start)) != 0 || !strstr(message, row->says) ||
            !strstr(message, "; ") || strchr(message, '\n')) {
            fail_msg("wanted %s and \"%s\", but got\n%s", row->place, row->says, message);
        }
    }
}

#define CHECK(...)                                                                                 \
    const mistake_t rows[] = {__VA_ARGS__};                                                        \
    (void)state;                                                                                   \
    check(rows, COUNT_OF(rows))

static void another_encoding_is_found_where_it_is(void **state) {
    CHECK({PLAIN "title: \xc1\xf6\xc7\xcf\n", "5:8", "save the file as UTF-8"},
          {PLAIN "title: caf\xe9 noir\n", "5:11", "save the file as UTF-8"},
          {PLAIN "title: 지하 \xb0\xa8\n", "5:11", "save the file as UTF-8"},
          {PLAIN "title: caf\xe9", "5:11", "save the file as UTF-8"},
          {PLAIN "title: a\x1b[2J\n", "5:9", "control character U+001B"});
}

#define CUBE PLAIN "  - box: [[0, 0, 2], [1, 1, 3]]\n"

static void a_bad_way_to_move_is_named(void **state) {
    CHECK({CUBE "    move: {path: [0, 3, 0]}\n", "6:19", "a list of offsets"},
          {CUBE "    move: {path: []}\n", "6:18", "goes nowhere"},
          {CUBE "    move: {path: [[0, 0, 0]]}\n", "6:18", "goes nowhere"},
          {CUBE "    move: {path: [[0, 3]]}\n", "6:19", "[x, y, z]"},
          {CUBE "    move: {path: [[0, 5000, 0]]}\n", "6:23", "4000"},
          {CUBE "    move: {speed: 2}\n", "6:11", "give it a `path` or a `turn`"},
          {CUBE "    move: {turn: 9, speed: 0}\n", "6:28", "0.001"},
          {CUBE "    move: {turn: 9, hold: 1}\n", "6:21", "`hold` needs a `while`"},
          {CUBE "    move: {turn: 9, wiat: 1}\n", "6:21", "wait"},
          {CUBE "    spin: 9999\n", "6:11", "3600"},
          {CUBE "    pivot: [0, 0, 2]\n", "6:5", "for a solid that moves"},
          {CUBE "    spin: 9\n    blocked: crash\n", "7:14", "crush"},
          {CUBE "    while: event == jump\n", "6:12", "cannot see an event"});
}

static void an_unknown_flag_is_named_wherever_it_is(void **state) {
    CHECK({CUBE "    while: flag.kye == 1\nflags: {key: 0}\n", "6:12", "did you mean \"key\""},
          {CUBE "    move: {turn: 9, while: flag.key == 1}\n", "6:28", "list it under `flags`"},
          {PLAIN "triggers: [{if: flag.kye == 1}]\nflags: {key: 0}\n", "5:17",
           "did you mean \"key\""},
          {PLAIN "triggers: [{at: [0, 0, 0], add: {kye: 1}}]\nflags: {key: 0}\n", "5:34", "key"},
          {PLAIN "triggers: [{at: [0, 0, 0], flags: {key: 1}}]\n", "5:36", "flag"},
          {PLAIN "flags: {key: 0.5}\n", "5:14", "whole"},
          {PLAIN "flags: {a key: 0}\n", "5:9", "cannot name a flag"});
}

static void a_bad_trigger_is_named(void **state) {
    CHECK({PLAIN "triggers: [{goal: on}]\n", "5:12", "at"},
          {PLAIN "triggers: [{if: tick > 1, use: on}]\n", "5:27", "needs a place"},
          {PLAIN "triggers: [{name: hero, at: [0, 0, 0]}]\n", "5:19", "another name"},
          {PLAIN "triggers: [{at: [0, 0, 0], delay: -1}]\n", "5:35", "86400"},
          {PLAIN "triggers: [{if: hero.ground == lift}]\n", "5:17", "lift"});
}

/* `start`, and then `count` lines that each take their own number. */
static const char *listing(sc_array *text, const char *start, const char *line, int32_t count) {
    text->count = 0;
    sc_array_append(text, start, strlen(start), 1);
    for (int32_t i = 0; i < count; i++) {
        char item[80];
        sc_array_append(text, item, (size_t)snprintf(item, sizeof item, line, i), 1);
    }
    assert_true(sc_array_append(text, "", 1, 1));
    return text->items;
}

static void one_too_many_is_refused_where_it_is(void **state) {
    static const struct {
        const char *start, *line;
        int32_t limit;
        const char *place, *says;
    } LISTS[] = {
        {PLAIN, "  - {name: s%d, box: [[0, 0, 2], [1, 1, 3]], spin: 9}\n", 4096, "4101:5", "4096"},
        {PLAIN "triggers:\n", "  - {at: [%d, 0, 0]}\n", 4096, "6:3", "4096"},
        {PLAIN "flags:\n", "  f%d: 0\n", 4096, "4102:3", "4096"},
        {CUBE "    move:\n      path:\n", "      - [%d, 1, 0]\n", 1024, "8:7", "1024"}};
    sc_array text = {0};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        level_destroy(level_of_text(listing(&text, LISTS[i].start, LISTS[i].line, LISTS[i].limit)));
        check(&(mistake_t){listing(&text, LISTS[i].start, LISTS[i].line, LISTS[i].limit + 1),
                           LISTS[i].place, LISTS[i].says},
              1);
    }
    sc_array_release(&text);
}

static void a_tab_is_called_a_tab(void **state) {
    CHECK({"sconce: 1\nsolids:\n\t- box: []\n", "3:1", "a tab"},
          {"sconce: 1\nhero:\n  yaw: 0\n\tat: [0, 0, 0]\n", "4:1", "a tab"},
          {PLAIN "grid:\n  map: |\n\t###\n", "7:1", "a tab"},
          {PLAIN "grid:\n  map: |\n    #\t#\n", "7:6", "a tab"});
}

static void signs_that_yaml_takes_for_its_own_are_explained(void **state) {
    CHECK(
        {PLAIN "    colour: #c03020\n", "5:5", "quote the colour"},
        {PLAIN "  - {box: [[0, 0, 0], [1, 1, 1]], colour: #c03020}\n  - box: []\n", "5:35",
         "quote the colour"},
        {PLAIN "  - {box: [[0, 0, 0], [1, 1, 1]], colour: #c03020}\n", "5:35", "quote the colour"},
        {PLAIN "  - {colour: #c03020}\nticks: 5\n", "5:6", "quote the colour"},
        {PLAIN "  - {name: \"a: #1\", color: #fff, zone: cave}\r\n\n# b\npit: 0\n", "5:21",
         "quote the colour"},
        {PLAIN "  - {zone: cave,\n     colour: #fff}\n\n\n@\n", "6:6", "quote the colour"},
        {"solids: [{colour: #fff},\n  {zone: cave}]\n", "1:11", "quote the colour"},
        {PLAIN "ko: {title: a, # notes: #1\n  notes: b\npit: 0\n", "7:4", "missing comma"},
        {PLAIN "trees:\n  a:\n    not:\n      - {if: !spotted}\npit: 0\n", "8:14", "use `not`"},
        {PLAIN "trees: {a: {not: [{if: !spotted}, {do: look}]}}\n", "5:24", "use `not`"},
        {PLAIN "trees:\n  a:\n    if: !spotted\n", "7:9", "use `not`"},
        {PLAIN "trees: {a: {if: !spotted}}\n", "5:17", "use `not`"},
        {PLAIN "trees: {a: {if: ! spotted}}\n", "5:17", "use `not`"},
        {PLAIN "set: {jump.speed:7}\n", "5:7", "space after the colon"},
        {PLAIN "set: {jump.speed=7}\n", "5:7", "key: value"},
        {PLAIN "title: Crypt: part two\n", "5:13", "quote any text that holds a colon"},
        {PLAIN "torches: [[0, 0, 0]\nticks: 5\n", "6:1", "line 5"});
}

static void what_comes_of_pasting_is_named(void **state) {
    CHECK({"```yaml\n" PLAIN "```\n", "1:1", "backtick"},
          {PLAIN "guards:\n  - name: a\n    {at: [3, 0, 0], yaw: 9}\npit: 0\n", "7:5",
           "drop the braces"},
          {"sconce:\u00a01\ntitle: a\n", "1:8", "U+00A0 only looks like a space"},
          {PLAIN "ko:\n\u00a0\u00a0title: a\n", "6:1", "U+00A0"},
          {PLAIN "ko: {title: 지하,\u3000notes: a}\n", "5:16", "U+3000"});
}

static void a_decimal_comma_is_never_misread(void **state) {
    CHECK({PLAIN "set: {jump.coyote: 0,25}\n", "5:22", "decimal point"},
          {PLAIN "pit: -1,5\n", "5:6", "decimal point"},
          {PLAIN "set:\n  jump.coyote: 0,25\n", "6:16", "decimal point"},
          {PLAIN "torches: [[0,5, 1, 2]]\n", "5:11", "decimal point"},
          {PLAIN "input: [{tick: 1, move: [0,5, 0]}]\n", "5:25", "decimal point"});
}

static void a_map_that_yaml_would_mangle_is_refused(void **state) {
    CHECK({PLAIN "grid:\n  map:\n    ###\n    #.#\n", "6:3", "map: |"},
          {PLAIN "grid:\n  map:\n    ...\n    ...\n", "6:3", "map: |"},
          {PLAIN "grid:\n  map:\n    ###\n    ..#\n", "6:3", "map: |"},
          {PLAIN "grid:\n  map:\n    ###\n    @..\n", "8:5", "map: |"},
          {PLAIN "grid:\n  map: >\n    ###\n    #.#\n", "6:3", "map: |"},
          {PLAIN "grid:\n  map: \"###\n    #.#\"\n", "6:3", "map: |"},
          {PLAIN "grid:\n  map: |\n      ##\n    ###.\n", "8:5", "_ for a hole"},
          {PLAIN "grid:\n  map: |\n      ..\n    ....\n", "8:5", "_ for a hole"},
          {PLAIN "grid:\n  map: |\n    ###\n   #.#\n    #.#\n    @..\n", "8:4", "map: |"},
          {PLAIN "grid:\n  map: |\n    ###\n    #.?\n", "8:7", "unknown tile \"?\""},
          {PLAIN "grid:\n  map: |\n    #■#\n", "7:6", "unknown tile \"■\""},
          {PLAIN "grid:\n  map: |\n    @.\n    .@\n", "8:6", "second @"});
}

static void an_unknown_name_gets_the_nearest(void **state) {
    CHECK({PLAIN "gaurds: []\n", "5:1", "\"guards\""},
          {PLAIN "    color: \"#fff\"\n", "5:5", "\"colour\""},
          {PLAIN "    zone: caev\n", "5:11", "\"cave\""},
          {PLAIN "view: folow\n", "5:7", "\"follow\""},
          {PLAIN "set: {jump.sped: 7}\n", "5:7", "\"jump.speed\""},
          {PLAIN "input: [{tick: 1, jupm: on}]\n", "5:19", "\"jump\""},
          {PLAIN "expect: [{always: hero.hpp > 0}]\n", "5:19", "\"hero.hp\""},
          {PLAIN "trees: {a: {sequence: [{do: patrol}, {do: chse}]}}\n", "5:43", "\"chase\""},
          {PLAIN "trees: {sentry: {do: stand}}\nguards: [{at: [3, 0, 0], tree: sentyr}]\n", "6:32",
           "\"sentry\""},
          {PLAIN "guards: [{at: [3, 0, 0], name: grik}]\nroute: [{attack: grk}]\n", "6:18",
           "\"grik\""});
}

#define ASKING(condition) PLAIN "trees: {a: {if: " condition "}}\n", "5:17"

static void habits_from_other_languages_are_put_right(void **state) {
    CHECK({ASKING("not sees"), "{not: {if: sees}}"}, {ASKING("'!spotted'"), "a `not` node"},
          {ASKING("hero.hp > 0 and NOT hears"), "a `not` node"},
          {ASKING("sees and self.distance < 3"), "`self.sees == 1`"},
          {ASKING("hero.hp != 0 or distance<3"), "`self.distance`"},
          {ASKING("spotted or hears"), "an `if` of its own"},
          {ASKING("self.distance < 3 and hears"), "an `if` of its own"},
          {PLAIN "expect: [{always: not hero.grounded}]\n", "5:19", "turn the comparison round"},
          {PLAIN "set:\n  jump:\n    speed: 3\n", "6:3", "`jump.speed: 3`"},
          {PLAIN "versus: {jump: {sped: 3}}\n", "5:17", "\"jump.speed\""},
          {PLAIN "input: [{tick: 1, set: {move: {snap: off}}}]\n", "5:25", "`move.snap: off`"});
}

static void a_value_of_the_wrong_kind_is_refused(void **state) {
    CHECK({PLAIN "pit: .nan\n", "5:6", "not a finite number"},
          {PLAIN "pit: 1e999\n", "5:6", "not a finite number"},
          {PLAIN "pit:\n", "5:5", "has no value"}, {PLAIN "ticks: 1.5\n", "5:8", "whole number"},
          {PLAIN "set: {guard.range: 101}\n", "5:20", "0 to 100"},
          {PLAIN "input: [{tick: 1, move: [1e39, 0]}]\n", "5:26", "smaller"},
          {PLAIN "hashes: [{tick: 5, hash: 0123456789abcdef}, {tick: 4}]\n", "5:45", "in order"},
          {PLAIN "input: [{jump: on}]\n", "5:9", "`tick` is missing"},
          {PLAIN "input: [5]\n", "5:9", "keys with values"},
          {PLAIN "torches: [0, 1, 2]\n", "5:10", "[[x, y, z]]"},
          {PLAIN "expect: [hero.hp > 0]\n", "5:10", "always:"},
          {PLAIN "expect: [{always: tick > 0, ticks: [9, 1]}]\n", "5:36", "backward"},
          {PLAIN "trees:\nsentry:\n  selector: [{do: stand}]\n", "6:1", "under `trees:`"},
          {PLAIN "grid: {map: .g}\nguards: [{name: a}, {name: b}]\n", "6:21", "no g left"},
          {PLAIN "route: [{pace: 1}]\n", "5:9", "does nothing"},
          {PLAIN "route: [{jump: now, fly: 1}]\n", "5:21", "does not go with"},
          {PLAIN "    colour: red\n", "5:13", "#c03020"},
          {PLAIN "    steps: 3\n", "5:5", "does not go with `box`"},
          {PLAIN "    ramp: [[0, 0, 0], [1, 1, 1]]\n", "5:5", "both"},
          {PLAIN "  - ramp: [[0, 0, 0], [1, 1, 1]]\n", "5:5", "`up` is missing"},
          {PLAIN "  - box: [[1, 1, 1], [1, 1, 1]]\n", "5:5", "no surface"},
          {PLAIN "guards: [{name: a, at: [3, 0, 0]}, {name: A, at: [5, 0, 0]}]\n", "5:43",
           "two guards"},
          {PLAIN "  - mesh: nowhere.glb\n", "5:11", "nowhere.glb"});
}

static void what_a_level_must_have_is_asked_for(void **state) {
    CHECK({"", "1:1", "`sconce: 1`"}, {"# nothing\n", "1:1", "`sconce: 1`"},
          {"[1, 2]", "1:1", "`sconce: 1`"}, {"sconce: 1\n", "1:1", "nothing to stand on"},
          {"sconce: 1\nsolids: [{box: [[0, 4, 0], [4.5, 5, 4.5]]}]\n", "1:1", "[2.25, 5, 2.25]"},
          {"sconce: 2\ninput: [{wings: on}]\n", "1:9", "newer"},
          {"wings: on\nsconce: 2\n", "2:9", "newer"});
}

static void what_libyaml_leaves_to_its_caller_is_checked(void **state) {
    CHECK({PLAIN "Hero: {at: [1, 0, 0]}\n", "5:1", "duplicate key \"Hero\", first given on line 2"},
          {PLAIN "input: [{tick: 1, tick: 2}]\n", "5:19", "duplicate"},
          {PLAIN "torches: *spots\n", "5:10", "no anchor"},
          {PLAIN "torches: &a [*a]\n", "5:14", "its own anchor"},
          {PLAIN "set: {<<: 5}\n", "5:11", "merges"},
          {PLAIN "---\nsconce: 1\n", "5:1", "second document"},
          {PLAIN "title: \"a\\0b\"\n", "5:8", "zero byte"},
          {PLAIN "set: {{a: 1}}\n", "5:7", "a key must be a word"},
          {PLAIN "  - triangles: &t [[[0, 0, 0], [1, 0, 0], [0, 0, 1]]]\ninput: *t\n", "5:16",
           "list"});
}

static void a_long_path_leaves_room_for_the_cause(void **state) {
    (void)state;
    char path[1024] = "";
    memset(path, 'a', sizeof path - 1);
    level_t *level = NULL;
    sc_error error;
    level_load_text(path, "sconce: 2", strlen("sconce: 2"), NULL, &level, &error);
    assert_contains(error.message, "aaa:1:9: the file is in format 2");
}

static void assert_warns(const char *text, const char *warning) {
    level_t *level = level_of_text(text);
    assert_int_equal(level->warning_count, warning != NULL);
    if (warning) {
        assert_contains(level->warnings[0], warning);
    }
    level_destroy(level);
}

#define FLOOR                                                                                      \
    "sconce: 1\nsolids:\n  - box: [[-9, -1, -9], [9, 0, 9]]\n  - box: [[2, 0, 2], [6, 4, 6]]\n"

static void a_doubtful_start_gets_a_warning(void **state) {
    (void)state;
    assert_warns(FLOOR "hero: {at: [0, 3, 0]}", ":5:12: warning: the hero starts in mid-air");
    assert_warns(FLOOR "hero: {at: [4, 9, 4]}", "the floor below is at y = 4");
    assert_warns(FLOOR "hero: {at: [20, 0, 0]}", "nothing below");
    assert_warns(FLOOR "hero: {at: [0, -5, 0]}", "the floor above is at y = 0");
    assert_warns(FLOOR "hero: {at: [4, 0, 4]}", "deep inside a solid, the box on line 4");
    assert_warns(FLOOR "hero: {at: [0, -0.6, 0]}", "the box on line 3");
    assert_warns(FLOOR "hero: {at: [0, 0, 0]}\npit: 1", "below `pit`");
    assert_warns(PLAIN "guards: [{at: [3, 5, 0]}]", ":5:10: warning: guard1 starts in mid-air");
    assert_warns(FLOOR "hero: {at: [0, 0.2, 0]}", NULL);
    assert_warns(FLOOR "hero: {at: [0, -0.2, 0]}", NULL);
    assert_warns(FLOOR "hero: {at: [1.8, 0, 4]}", NULL);
    assert_warns(FLOOR "hero: {at: [4, 4, 4]}", NULL);
}

static void a_patrol_point_out_of_reach_gets_a_warning(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(FLOOR "hero: {at: [0, 0, 0]}\nguards:\n"
                             "  - {at: [-5, 0, 0], patrol: [[-5, 0, 5], [4, 4, 4]]}\n"
                             "  - {at: [-7, 0, 0], patrol: [[8, 0, 8]]}\n");
    const tick_view_t *tick_view = replay_current(replay);
    sc_error warning;
    assert_true(level_patrol_warning(tick_view->level, tick_view->game->level, 0, &warning));
    assert_contains(warning.message, ":7:43: warning: guard1 cannot reach patrol point 2");
    assert_false(level_patrol_warning(tick_view->level, tick_view->game->level, 1, &warning));
    replay_destroy(replay);
}

static void a_patrol_warning_says_why(void **state) {
    (void)state;
    static const char *const POINTS[][2] = {
        {"4, 4, 4", "on a floor, but there is no way to it"},
        {"4, 0, 4", "inside a solid, and the nearest floor is at y = 4;"},
        {"4, 6, 4", "the nearest is below it, at y = 4;"},
        {"0, -3, 5", "the nearest is above it, at y = 0;"},
        {"20, 0, 0", "no floor at it, above it or below it"},
        {"11, 0, 0", "deadly"},
    };
    for (size_t i = 0; i < COUNT_OF(POINTS); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 FLOOR "  - {box: [[9, -1, -9], [13, 0, 9]], deadly: on}\nhero: {at: [0, 0, 0]}\n"
                       "guards: [{at: [-5, 0, 0], patrol: [[%s]]}]\n",
                 POINTS[i][0]);
        replay_t *replay = replay_of_text(text);
        sc_error warning;
        assert_true(level_patrol_warning(replay_current(replay)->level,
                                         replay_current(replay)->game->level, 0, &warning));
        assert_contains(warning.message, POINTS[i][1]);
        replay_destroy(replay);
    }
}

static void a_row_out_of_line_gets_a_warning(void **state) {
    (void)state;
    assert_warns(PLAIN "grid:\n  at: [5, 0, 5]\n  map: |\n   ###\n    #.#\n    ###\n",
                 ":8:4: warning: this row");
    assert_warns(PLAIN "grid:\n  at: [5, 0, 5]\n  map: |\n    ###\n     #.#\n    ###\n",
                 ":9:5: warning: this row");
    assert_warns(PLAIN "grid:\n  at: [5, 0, 5]\n  map: |\n    ###\n    _#.#\n    ###\n", NULL);
    assert_warns(PLAIN "grid:\n  at: [5, 0, 5]\n  map: |\n    ###\n     .#\n    ###\n", NULL);
    assert_warns(PLAIN "grid:\n  at: [5, 0, 5]\n  map: |\n    ..\n     ..\n      ..\n", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_encoding_is_found_where_it_is),
        cmocka_unit_test(a_bad_way_to_move_is_named),
        cmocka_unit_test(an_unknown_flag_is_named_wherever_it_is),
        cmocka_unit_test(a_bad_trigger_is_named),
        cmocka_unit_test(one_too_many_is_refused_where_it_is),
        cmocka_unit_test(a_tab_is_called_a_tab),
        cmocka_unit_test(signs_that_yaml_takes_for_its_own_are_explained),
        cmocka_unit_test(what_comes_of_pasting_is_named),
        cmocka_unit_test(a_decimal_comma_is_never_misread),
        cmocka_unit_test(a_map_that_yaml_would_mangle_is_refused),
        cmocka_unit_test(an_unknown_name_gets_the_nearest),
        cmocka_unit_test(habits_from_other_languages_are_put_right),
        cmocka_unit_test(a_value_of_the_wrong_kind_is_refused),
        cmocka_unit_test(what_a_level_must_have_is_asked_for),
        cmocka_unit_test(what_libyaml_leaves_to_its_caller_is_checked),
        cmocka_unit_test(a_long_path_leaves_room_for_the_cause),
        cmocka_unit_test(a_doubtful_start_gets_a_warning),
        cmocka_unit_test(a_patrol_point_out_of_reach_gets_a_warning),
        cmocka_unit_test(a_patrol_warning_says_why),
        cmocka_unit_test(a_row_out_of_line_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
