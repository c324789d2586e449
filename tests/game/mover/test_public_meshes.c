/* The mover on levels that others made, with their seams, slivers and 197 m edges. */
#include <stdlib.h>

#include "level/level.h"
#include "support/random_walk.h"

static level_t *open_mesh(mover_fixture_t *fixture, const char *name, sc_point floor) {
    level_t *mesh = NULL;
    sc_error error;
    if (level_load(public_file(name), &(level_options_t){.has_hero = true, .hero = floor}, &mesh,
                   &error) != SC_OK) {
        fail_msg("%s", error.message);
        abort();
    }
    mover_fixture_reset(fixture);
    fixture->scene.query_world = (sc_query_world){.world = mesh->desc.world};
    mover_fixture_start(fixture, sc_world_local(mesh->desc.world, floor));
    assert_true(fixture->mover.grounded);
    return mesh;
}

/* It must take no longer than it would on level ground. */
static void walk_to(mover_fixture_t *fixture, sc_point goal) {
    const sc_vec3 way = vec_xz(
        vec_sub(sc_world_local(fixture->scene.query_world.world, goal), fixture->mover.foot));
    fixture->params.instant = true;
    fixture->input.wish = vec_scale(vec_normalize(way), MOVER_FIXTURE_SPEED);
    for (int32_t left = (int32_t)(60 * vec_length(way) / MOVER_FIXTURE_SPEED); left > 0; left--) {
        mover_fixture_run(fixture, 1);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
    }
    const sc_point end = sc_world_point(fixture->scene.query_world.world, fixture->mover.foot);
    assert_near(hypot(end.x - goal.x, end.z - goal.z), 0, 0.08);
}

static void climb_and_come_back(mover_fixture_t *fixture, const sc_point *way, size_t count) {
    level_t *mesh = open_mesh(fixture, "dungeon.obj", way[0]);
    for (size_t i = 1; i < count; i++) {
        walk_to(fixture, way[i]);
    }
    assert_near(sc_world_point(mesh->desc.world, fixture->mover.foot).y, way[count - 1].y, 0.02);
    for (size_t i = count - 1; i-- > 0;) {
        walk_to(fixture, way[i]);
    }
    assert_near(sc_world_point(mesh->desc.world, fixture->mover.foot).y, way[0].y, 0.02);
    assert_int_equal(fixture->ticks_in_air, 0);
    assert_int_equal(fixture->touched, 1 << SC_CONTACT_GROUND);
    level_destroy(mesh);
}

/* The mesh lays a ramp over each flight, which touches the noses of its steps. */
static void the_dungeons_stairs_are_walked_both_ways(void **state) {
    static const sc_point STRAIGHT[] = {{18, 10, -53}, {22, 15, -67}};
    static const sc_point SPIRAL[] = {
        {-11, 0, 0}, {-17, 2, -2.5}, {-20, 5, -9.5}, {-17, 8, -17}, {-11, 10, -19.5}};
    climb_and_come_back(*state, STRAIGHT, COUNT_OF(STRAIGHT));
    climb_and_come_back(*state, SPIRAL, COUNT_OF(SPIRAL));
}

static void random_walks_never_overlap_them(void **state) {
    static const struct {
        const char *name;
        sc_point floor;
    } MESHES[] = {{"dungeon.obj", {0, 9.998, -20}},
                  {"nav_test.obj", {-19, -2.368, 3}},
                  {"level_mesh.obj", {5.3, 1.034, 2.55}},
                  {"playground.glb", {-4, 7.765, -26}}};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(MESHES); i++) {
        level_t *mesh = open_mesh(fixture, MESHES[i].name, MESHES[i].floor);
        const sc_vec3 start = fixture->mover.foot;
        random_walk_t walk = {.seed = i};
        for (int32_t leg = 0; leg < 10; leg++) {
            walk.speed = leg % 2 ? 30 : MOVER_FIXTURE_SPEED;
            mover_fixture_start(fixture, start);
            random_walk(fixture, &walk, 1000);
        }
        assert_true(walk.walked > 300);
        level_destroy(mesh);
    }
}

static void it_comes_out_of_a_wall_and_a_slab_of_the_playground(void **state) {
    mover_fixture_t *fixture = *state;
    level_t *mesh = open_mesh(fixture, "playground.glb", (sc_point){-28.97, 7.46, 25.51});
    assert_near(mover_fixture_overlap(fixture), 0, 0);
    assert_near(sc_world_point(mesh->desc.world, fixture->mover.foot).y, 7.765, 0.002);
    level_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(the_dungeons_stairs_are_walked_both_ways),
        MOVER_FIXTURE_TEST(random_walks_never_overlap_them),
        MOVER_FIXTURE_TEST(it_comes_out_of_a_wall_and_a_slab_of_the_playground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
