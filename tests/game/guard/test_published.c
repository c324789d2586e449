/* Guards really walk the Moving AI Lab's scenarios, in little more than the shortest length. */
#include <stdio.h>
#include <stdlib.h>

#include "support/testing.h"
#include "support/troop.h"

static const double MOST_EXCESS = 1.05;

static sc_vec3 tile_centre(const troop *t, double column, double row) {
    return sc_world_local(t->space.world, (sc_point){column + 0.5, 0, row + 0.5});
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

static void walk_batch(troop *t, const double *published) {
    troop_muster(t);
    for (uint32_t i = 0; i < t->count; i++) {
        troop_call_up(t, i);
        assert_between(troop_walk_to(t, t->ends[i][1], 0.21f, 30),
                       vec_distance(t->ends[i][0], t->ends[i][1]) - 0.01f,
                       MOST_EXCESS * published[i]);
    }
    troop_dismiss(t);
}

/* Walks every nth row, and gives how many that was. */
static int32_t walk_scenarios(const char *map, const char *scenarios, int32_t every) {
    level_t *place = open_public_level(map, NULL);
    troop t = {.space.world = place->world};
    FILE *file = fopen(public_file(scenarios), "r");
    assert_non_null(file);
    double published[SC_MAX_GUARDS] = {0};
    double row[5];
    int32_t walks = 0;
    for (int32_t line = 0; read_scenario(file, row); line++) {
        if (line > 0 && line % every == 0) {
            published[t.count] = row[4];
            troop_enlist(&t, tile_centre(&t, row[0], row[1]), tile_centre(&t, row[2], row[3]));
            walks++;
        }
        if (t.count == SC_MAX_GUARDS) {
            walk_batch(&t, published);
        }
    }
    walk_batch(&t, published);
    fclose(file);
    level_destroy(place);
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
