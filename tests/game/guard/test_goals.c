/* Wherever the walk graph says that a guard can go, it really gets there and back: between random
 * places, on random heaps of solids and on levels made by others. */
#include <stdlib.h>

#include "base/trig.h"
#include "support/arena.h"
#include "support/haunts.h"
#include "support/testing.h"
#include "support/troop.h"

static const float EARSHOT = 15; /* metres: a search during a tick is local */

/* Each guard patrols between two places, then is called to a third and finds its way back. */
static void run_errands(const sc_world *world, sc_vec3 start, int32_t guards) {
    uint64_t seed = 11;
    troop t = {.space.world = world};
    const haunts all = haunts_find(world, start, 40);
    for (int32_t i = 0; i < guards; i++) {
        const sc_vec3 from = haunts_pick(&all, &seed);
        troop_enlist(&t, from, haunts_pick(&all, &seed));
    }
    troop_muster(&t);
    for (uint32_t i = 0; i < t.count; i++) {
        troop_call_up(&t, i);
        troop_walk_to(&t, t.ends[i][1], 0.21f, 30);
        troop_walk_to(&t, t.ends[i][0], 0.21f, 30);
        sc_vec3 noise = haunts_pick(&all, &seed);
        while (vec_distance(noise, t.ends[i][0]) > EARSHOT) {
            noise = haunts_pick(&all, &seed);
        }
        troop_hear(&t, noise);
        troop_walk_to(&t, noise, 0.36f, 60);
        troop_walk_to(&t, t.ends[i][1], 0.21f, 156 + 60);
    }
    troop_dismiss(&t);
    free(all.places);
}

static float bumps(float x, float z) {
    return 0.5f * sc_sin(x * 0.7f) * sc_sin(z * 0.9f);
}

static void add_random_solid(arena *scene, uint64_t *seed) {
    const float x = random_between(seed, -9, 7);
    const float z = random_between(seed, -9, 7);
    const float width = random_between(seed, 0.2f, 4);
    const float depth = random_between(seed, 0.2f, 4);
    const sc_vec3 low = vec3(x, 0, z);
    const sc_vec3 high = vec3(x + width, random_between(seed, 0.1f, 1.6f), z + depth);
    const arena_side up = (arena_side)random_between(seed, 0, 4);
    switch ((int32_t)random_between(seed, 0, 6)) {
    case 0:
    case 1:
        arena_ramp(scene, low, high, up);
        break;
    case 2:
        arena_stairs(scene, low, high, up, 1 + (int32_t)(high.y / 0.22f));
        break;
    case 3:
        arena_box(scene, vec_add_y(low, high.y), vec_add_y(high, 0.1f));
        break;
    case 4:
        arena_triangle(scene, low, high, vec3(x, random_between(seed, 0, 2), high.z));
        break;
    default:
        arena_box(scene, low, high);
    }
}

static void guards_find_their_way_among_random_solids(void **state) {
    (void)state;
    for (uint64_t heap = 0; heap < 8; heap++) {
        uint64_t seed = heap;
        arena scene = {0};
        arena_box(&scene, vec3(-12, -1, -12), vec3(12, 0, 12));
        if (heap % 2 == 1) {
            arena_terrain(&scene, 24, 0.75f, bumps);
        }
        for (int32_t i = 0; i < 30; i++) {
            add_random_solid(&scene, &seed);
        }
        run_errands(arena_finish(&scene)->world, vec3(-11, 0, -11), 8);
        arena_release(&scene);
    }
}

static void run_errands_in(const char *name, const level_options_t *options) {
    level_t *place = open_public_level(name, options);
    run_errands(place->world, place->spawns.start, 16);
    level_destroy(place);
}

static void run_errands_from(const char *name, sc_point start) {
    run_errands_in(name, &(level_options_t){.has_hero = true, .hero = start});
}

static void guards_find_their_way_in_the_dungeon(void **state) {
    (void)state;
    run_errands_from("dungeon.obj", (sc_point){0, 9.998, -20});
}

static void guards_find_their_way_in_nav_test(void **state) {
    (void)state;
    run_errands_from("nav_test.obj", (sc_point){-19, -2.368, 3});
}

static void guards_find_their_way_in_level_mesh(void **state) {
    (void)state;
    run_errands_from("level_mesh.obj", (sc_point){5.3, 1.034, 2.55});
}

static void guards_find_their_way_in_the_playground(void **state) {
    (void)state;
    run_errands_from("playground.glb", (sc_point){-4, 7.765, -26});
}

static void guards_find_their_way_through_doors_one_tile_wide(void **state) {
    (void)state;
    run_errands_in("room-64-64-8.map", NULL);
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
