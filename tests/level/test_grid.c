/* Grids and Moving AI maps. */
#include <stdio.h>
#include <string.h>

#include "support/loading.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

static void each_tile_of_the_legend_is_where_it_is_drawn(void **state) {
    (void)state;
    level_t *level = level_of_text("sconce: 1\ngrid:\n  at: [10, 5, 20]\n  cell: 2\n  height: 3\n"
                                   "  map: |\n"
                                   "    #t####\n"
                                   "    @.g_ x\n"
                                   "    hMfdc\n");
    assert_near(top_at(level, 11, 21), 8, 1e-5);
    assert_near(top_at(level, 13, 21), 8, 1e-5);
    assert_near(top_at(level, 13, 23), 5, 1e-5);
    assert_true(isnan(top_at(level, 17, 23)) && isnan(top_at(level, 19, 23)));
    assert_true(isnan(top_at(level, 21, 25)));
    assert_int_equal(surface_at(level, 21, 23), SC_DEADLY);
    static const sc_zone ZONES[] = {SC_ZONE_HOUSE, SC_ZONE_MEADOW, SC_ZONE_FOREST, SC_ZONE_DESERT,
                                    SC_ZONE_CAVE};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(surface_at(level, 11 + 2 * i, 25), ZONES[i]);
    }
    assert_place(level, level->desc.start, 11, 5, 23);
    assert_place(level, level->desc.guards[0].post, 15, 5, 23);
    assert_near(level->desc.guards[0].yaw, -90, 0);
    assert_int_equal(level->desc.torch_count, 1);
    assert_place(level, level->desc.torches[0], 13, 7, 22.12);
    assert_int_equal(level->warning_count, 0);
    level_destroy(level);
}

static void a_guard_with_no_place_takes_the_next_tile(void **state) {
    (void)state;
    level_t *level = level_of_text("sconce: 1\ngrid: {map: ['@.g.g.']}\n"
                                   "guards: [{at: [5.5, 0, 0.5]}, {name: grik}]\n");
    assert_int_equal(level->desc.guard_count, 3);
    assert_string_equal(level->scope.guards[1], "grik");
    assert_place(level, level->desc.guards[1].post, 2.5, 0, 0.5);
    assert_string_equal(level->scope.guards[2], "guard3");
    assert_place(level, level->desc.guards[2].post, 4.5, 0, 0.5);
    level_destroy(level);
}

static void people_stand_on_the_floor_that_is_round_them(void **state) {
    (void)state;
    level_t *level = level_of_text("sconce: 1\ngrid:\n  map: |\n"
                                   "    #h######x#\n"
                                   "    h@.#cgg#gx\n"
                                   "    ####.gm###\n");
    assert_int_equal(surface_at(level, 1.5, 1.5), SC_ZONE_HOUSE);
    assert_int_equal(surface_at(level, 5.5, 1.5), SC_ZONE_CAVE);
    assert_int_equal(surface_at(level, 5.5, 2.5), SC_ZONE_NONE);
    assert_int_equal(surface_at(level, 8.5, 1.5), SC_ZONE_NONE);
    level_destroy(level);
}

static void a_comment_after_the_map_is_not_a_lost_row(void **state) {
    (void)state;
    level_destroy(level_of_text("sconce: 1\ngrid:\n  map: |\n    @..\n   # the end\n  ####\n"));
}

/* The floor is a slab 1 m thick, and walls stand 2 m over it with no face underneath. */
static void merging_changes_no_tile_of_a_random_grid(void **state) {
    (void)state;
    enum {
        SIDE = 40
    };
    char tiles[SIDE][SIDE];
    char text[SIDE * (SIDE + 5) + 100] = "sconce: 1\nhero: {at: [0, 0, 0]}\ngrid:\n  map: |\n";
    uint64_t seed = 7;
    double volume = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const char tile = "###....._ccx"[(int)random_between(&seed, 0, 12)];
            tiles[row][column] = tile;
            volume += (tile != '_') + 2 * (tile == '#');
        }
        sprintf(text + strlen(text), "    %.*s\n", SIDE, tiles[row]);
    }
    level_t *level = level_of_text(text);
    assert_near(volume_of(level), volume, 1e-6);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const char tile = tiles[row][i % SIDE];
        const double x = i % SIDE + 0.3;
        assert_int_equal(!!isnan(top_at(level, x, row + 0.6)), tile == '_');
        if (tile != '_') {
            assert_near(top_at(level, x, row + 0.6), tile == '#' ? 2 : 0, 1e-6);
            assert_int_equal(surface_at(level, x, row + 0.6),
                             (tile == 'c') * SC_ZONE_CAVE + (tile == 'x') * SC_DEADLY);
        }
    }
    level_destroy(level);
}

static void a_map_opens_with_the_hero_in_its_largest_room(void **state) {
    (void)state;
    write_text("rooms.MAP", "type octile\r\nheight 5\r\nwidth 16\r\nmap\r\n"
                            "@@@@@@@@@@@@@@@@\r\n"
                            "@@@@@@@@@.@...@@\r\n"
                            "@@@@@@@@@.T...@@\r\n"
                            "@@@@@@@@@.@...W@\r\n"
                            "@@@@@@@@@@@@@@@@");
    level_t *level = level_of_file("rooms.MAP", &(level_options_t){.scale = 2});
    assert_near(top_at(level, 21, 5), 2, 0);
    assert_true(isnan(top_at(level, 29, 7)));
    assert_place(level, level->desc.start, 25, 0, 5);
    level_destroy(level);
}

static void a_mistake_in_a_map_is_placed_in_the_map(void **state) {
    (void)state;
    static const char *const MAPS[][2] = {
        {"height 2\nwidth 3\nmap\n...\n..\n", "a.map:5:3: this row has 2 of its 3 tiles"},
        {"height 2\nwidth 3\nmap\n....\n", "a.map:4:4: this row has over 3"},
        {"height 2\nwidth 3\nmap\n...\n", "a.map:5:1: the map ends after 1 of its 2 rows"},
        {"height 1\nwidth 3\nmap\n...\n...\n", "a.map:5:1: the map has over 1 rows"},
        {"height 1\nwidth 3\nmap\n.?.\n", "a.map:4:2: unknown tile"},
        {"height 1025\n", "a.map:1:8: the grid is over the limit of 1024 x 1024"},
        {"height -1\n", "a.map:1:8: \"-1\" is not a count"},
        {"height 1\nmap\n", "a.map:2:1: the width is missing"},
        {"{\n\"classname\"", "bad.yaml:2:14: a.map is a Quake map"},
        {"[1, 2]", "a.map:1:1: \"[1,\" is not expected here; a Moving AI map"},
    };
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        write_text("a.map", MAPS[i][0]);
        assert_contains(refusal_of("sconce: 1\ngrid: {file: a.map}"), MAPS[i][1]);
    }
}

static void the_public_maze_takes_few_triangles(void **state) {
    (void)state;
    level_t *maze = level_of_file(public_file("maze512-32-9.map"), NULL);
    assert_between(sc_world_triangle_count(maze->desc.world), 100, 5000);
    assert_near(sc_world_point(maze->desc.world, maze->desc.start).y, 0, 0);
    level_destroy(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tile_of_the_legend_is_where_it_is_drawn),
        cmocka_unit_test(a_guard_with_no_place_takes_the_next_tile),
        cmocka_unit_test(a_comment_after_the_map_is_not_a_lost_row),
        cmocka_unit_test(merging_changes_no_tile_of_a_random_grid),
        cmocka_unit_test(a_map_opens_with_the_hero_in_its_largest_room),
        cmocka_unit_test(a_mistake_in_a_map_is_placed_in_the_map),
        cmocka_unit_test(the_public_maze_takes_few_triangles),
        cmocka_unit_test(people_stand_on_the_floor_that_is_round_them),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
