/* Guards really walk the Moving AI Lab's scenarios, in little more than the shortest length. */
#include <stdio.h>
#include <stdlib.h>

#include "support/path_fixture.h"
#include "support/testing.h"

static const double MAX_EXCESS = 1.05;

static sc_vec3 tile_centre(const path_fixture_t *fixture, double column, double row) {
    return sc_world_local(fixture->query_world.world, (sc_point){column + 0.5, 0, row + 0.5});
}

/* A row is a bucket, the map's name and size, the start, the goal and the shortest length. */
static bool read_scenario(FILE *file, double numbers[5]) {
    char line[256];
    if (fgets(line, sizeof line, file) == NULL) {
        return false;
    }
    char *rest = line;
    for (int32_t tabs = 0; tabs < 4 && *rest != '\0'; rest++) {
        tabs += *rest == '\t';
    }
    for (int32_t i = 0; i < 5; i++) {
        numbers[i] = strtod(rest, &rest);
    }
    return true;
}

static void walk_batch(path_fixture_t *fixture, const double *published) {
    path_fixture_bake(fixture);
    for (uint32_t i = 0; i < fixture->count; i++) {
        path_fixture_spawn(fixture, i);
        assert_between(path_fixture_walk_to(fixture, fixture->ends[i][1], 0.21f, 30),
                       vec_distance(fixture->ends[i][0], fixture->ends[i][1]) - 0.01f,
                       MAX_EXCESS * published[i]);
    }
    path_fixture_release(fixture);
}

/* Walks every nth row, and gives how many that was. */
static int32_t walk_scenarios(const char *map, const char *scenarios, int32_t every) {
    level_t *level = open_public_level(map, NULL);
    path_fixture_t fixture = {.query_world.world = level->desc.world};
    FILE *file = fopen(public_file(scenarios), "r");
    assert_non_null(file);
    double published[SC_MAX_GUARDS] = {0};
    double row[5];
    int32_t walks = 0;
    for (int32_t line = 0; read_scenario(file, row); line++) {
        if (line > 0 && line % every == 0) {
            published[fixture.count] = row[4];
            path_fixture_add(&fixture, tile_centre(&fixture, row[0], row[1]),
                             tile_centre(&fixture, row[2], row[3]));
            walks++;
        }
        if (fixture.count == SC_MAX_GUARDS) {
            walk_batch(&fixture, published);
        }
    }
    walk_batch(&fixture, published);
    fclose(file);
    level_destroy(level);
    return walks;
}

static void every_published_path_among_random_blocks_is_walked(void **state) {
    (void)state;
    assert_int_equal(walk_scenarios("random-32-32-10.map", "random-32-32-10-random-1.scen", 1),
                     461);
}

/* The rows go from the shortest path to the longest, which is over 3 km. */
static void a_sample_of_the_published_paths_in_a_maze_is_walked(void **state) {
    (void)state;
    assert_int_equal(walk_scenarios("maze512-32-9.map", "maze512-32-9.map.scen", 1335), 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_published_path_among_random_blocks_is_walked),
        cmocka_unit_test(a_sample_of_the_published_paths_in_a_maze_is_walked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
