/* The mover on levels that others made, with their seams, slivers and 197 m edges. */
#include <stdlib.h>

#include "level/level.h"
#include "support/roam.h"

static level_t *open_mesh(rig *r, const char *name, sc_point floor) {
    level_t *mesh = NULL;
    sc_error error;
    if (level_load(public_file(name), &(level_options_t){.has_hero = true, .hero = floor}, &mesh,
                   &error) != SC_OK) {
        fail_msg("%s", error.message);
        abort();
    }
    rig_reset(r);
    r->scene.space = (sc_query_world){mesh->world, NULL};
    rig_start(r, sc_world_local(mesh->world, floor));
    assert_true(r->mover.grounded);
    return mesh;
}

/* It must take no longer than it would on level ground. */
static void walk_to(rig *r, sc_point goal) {
    const sc_vec3 way = vec_xz(vec_sub(sc_world_local(r->scene.space.world, goal), r->mover.foot));
    r->params.instant = true;
    r->drive.wish = vec_scale(vec_normalize(way), RIG_SPEED);
    for (int32_t left = (int32_t)(60 * vec_length(way) / RIG_SPEED); left > 0; left--) {
        rig_run(r, 1);
        assert_near(rig_overlap(r), 0, 0);
    }
    const sc_point end = sc_world_point(r->scene.space.world, r->mover.foot);
    assert_near(hypot(end.x - goal.x, end.z - goal.z), 0, 0.08);
}

static void climb_and_come_back(rig *r, const sc_point *way, size_t count) {
    level_t *mesh = open_mesh(r, "dungeon.obj", way[0]);
    for (size_t i = 1; i < count; i++) {
        walk_to(r, way[i]);
    }
    assert_near(sc_world_point(mesh->world, r->mover.foot).y, way[count - 1].y, 0.02);
    for (size_t i = count - 1; i-- > 0;) {
        walk_to(r, way[i]);
    }
    assert_near(sc_world_point(mesh->world, r->mover.foot).y, way[0].y, 0.02);
    assert_int_equal(r->ticks_in_air, 0);
    assert_int_equal(r->touched, 1 << SC_CONTACT_GROUND);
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
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(MESHES); i++) {
        level_t *mesh = open_mesh(r, MESHES[i].name, MESHES[i].floor);
        const sc_vec3 start = r->mover.foot;
        roaming walk = {.seed = i};
        for (int32_t leg = 0; leg < 10; leg++) {
            walk.speed = leg % 2 ? 30 : RIG_SPEED;
            rig_start(r, start);
            roam(r, &walk, 1000);
        }
        assert_true(walk.walked > 300);
        level_destroy(mesh);
    }
}

static void it_comes_out_of_a_wall_and_a_slab_of_the_playground(void **state) {
    rig *r = *state;
    level_t *mesh = open_mesh(r, "playground.glb", (sc_point){-28.97, 7.46, 25.51});
    assert_near(rig_overlap(r), 0, 0);
    assert_near(sc_world_point(mesh->world, r->mover.foot).y, 7.765, 0.002);
    level_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_dungeons_stairs_are_walked_both_ways),
        RIG_TEST(random_walks_never_overlap_them),
        RIG_TEST(it_comes_out_of_a_wall_and_a_slab_of_the_playground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
