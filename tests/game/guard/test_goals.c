/* Wherever the nav graph says that a guard can go, it really gets there and back: between random
 * places, on random heaps of solids and on levels made by others. */
#include <stdlib.h>

#include "base/trig.h"
#include "support/path_fixture.h"
#include "support/reachable_points.h"
#include "support/scene_builder.h"
#include "support/testing.h"

static const float EARSHOT = 15; /* metres: a search during a tick is local */

/* Each guard patrols between two places, then is called to a third and finds its way back. */
static void run_goals(const sc_world *world, sc_vec3 start, int32_t guards) {
    uint64_t seed = 11;
    path_fixture_t fixture = {.query_world.world = world};
    const reachable_points_t points = reachable_points_find(world, start, 40);
    for (int32_t i = 0; i < guards; i++) {
        const sc_vec3 from = reachable_points_pick(&points, &seed);
        path_fixture_add(&fixture, from, reachable_points_pick(&points, &seed));
    }
    path_fixture_bake(&fixture);
    for (uint32_t i = 0; i < fixture.count; i++) {
        path_fixture_spawn(&fixture, i);
        path_fixture_walk_to(&fixture, fixture.ends[i][1], 0.21f, 30);
        path_fixture_walk_to(&fixture, fixture.ends[i][0], 0.21f, 30);
        sc_vec3 noise = reachable_points_pick(&points, &seed);
        while (vec_distance(noise, fixture.ends[i][0]) > EARSHOT) {
            noise = reachable_points_pick(&points, &seed);
        }
        path_fixture_hear(&fixture, noise);
        path_fixture_walk_to(&fixture, noise, 0.36f, 60);
        path_fixture_walk_to(&fixture, fixture.ends[i][1], 0.21f, 156 + 60);
    }
    path_fixture_release(&fixture);
    free(points.places);
}

static float bumps(float x, float z) {
    return 0.5f * sc_sin(x * 0.7f) * sc_sin(z * 0.9f);
}

static void add_random_solid(scene_builder_t *scene, uint64_t *seed) {
    const float x = random_between(seed, -9, 7);
    const float z = random_between(seed, -9, 7);
    const float width = random_between(seed, 0.2f, 4);
    const float depth = random_between(seed, 0.2f, 4);
    const sc_vec3 low = vec3(x, 0, z);
    const sc_vec3 high = vec3(x + width, random_between(seed, 0.1f, 1.6f), z + depth);
    const ramp_side_t up = (ramp_side_t)random_between(seed, 0, 4);
    switch ((int32_t)random_between(seed, 0, 6)) {
    case 0:
    case 1:
        scene_ramp(scene, low, high, up);
        break;
    case 2:
        scene_stairs(scene, low, high, up, 1 + (int32_t)(high.y / 0.22f));
        break;
    case 3:
        scene_box(scene, vec_add_y(low, high.y), vec_add_y(high, 0.1f));
        break;
    case 4:
        scene_triangle(scene, low, high, vec3(x, random_between(seed, 0, 2), high.z));
        break;
    default:
        scene_box(scene, low, high);
    }
}

static void guards_find_their_way_among_random_solids(void **state) {
    (void)state;
    for (uint64_t heap = 0; heap < 8; heap++) {
        uint64_t seed = heap;
        scene_builder_t scene = {0};
        scene_box(&scene, vec3(-12, -1, -12), vec3(12, 0, 12));
        if (heap % 2 == 1) {
            scene_terrain(&scene, 24, 0.75f, bumps);
        }
        for (int32_t i = 0; i < 30; i++) {
            add_random_solid(&scene, &seed);
        }
        run_goals(scene_finish(&scene)->world, vec3(-11, 0, -11), 8);
        scene_release(&scene);
    }
}

static void run_goals_in(const char *name, const level_options_t *options) {
    level_t *level = open_public_level(name, options);
    run_goals(level->desc.world, level->desc.start, 16);
    level_destroy(level);
}

static void run_goals_from(const char *name, sc_point start) {
    run_goals_in(name, &(level_options_t){.has_hero = true, .hero = start});
}

static void guards_find_their_way_in_the_dungeon(void **state) {
    (void)state;
    run_goals_from("dungeon.obj", (sc_point){0, 9.998, -20});
}

static void guards_find_their_way_in_nav_test(void **state) {
    (void)state;
    run_goals_from("nav_test.obj", (sc_point){-19, -2.368, 3});
}

static void guards_find_their_way_in_level_mesh(void **state) {
    (void)state;
    run_goals_from("level_mesh.obj", (sc_point){5.3, 1.034, 2.55});
}

static void guards_find_their_way_in_the_playground(void **state) {
    (void)state;
    run_goals_from("playground.glb", (sc_point){-4, 7.765, -26});
}

static void guards_find_their_way_through_doors_one_tile_wide(void **state) {
    (void)state;
    run_goals_in("room-64-64-8.map", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guards_find_their_way_among_random_solids),
        cmocka_unit_test(guards_find_their_way_in_the_dungeon),
        cmocka_unit_test(guards_find_their_way_in_nav_test),
        cmocka_unit_test(guards_find_their_way_in_level_mesh),
        cmocka_unit_test(guards_find_their_way_in_the_playground),
        cmocka_unit_test(guards_find_their_way_through_doors_one_tile_wide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
