/* Making a world from a caller's solids, and finding its triangles again. */
#include "support/scene_builder.h"
#include "support/testing.h"

static const float CORNERS[] = {0, 0, 0, 0, 0, 1, 1, 0, 0};

static void assert_refused(sc_solid bad, sc_result code, const char *cause) {
    const sc_solid solids[] = {{.vertices = CORNERS, .triangle_count = 1}, bad};
    sc_world *world = NULL;
    sc_error error;
    assert_int_equal(sc_world_create(solids, 2, &world, &error), code);
    assert_null(world);
    assert_contains(error.message, cause);
}

static void a_bad_solid_is_refused_with_its_cause(void **state) {
    (void)state;
    static const uint32_t INDICES[] = {0, 1, 3};
    const sc_solid good = {.vertices = CORNERS, .vertex_count = 3, .triangle_count = 1};
    sc_solid bad = good;
    bad.indices = INDICES;
    assert_refused(bad, SC_BAD_ARGUMENT, "solid 1, triangle 0: it uses vertex 3");
    bad = good;
    bad.vertices = NULL;
    assert_refused(bad, SC_BAD_ARGUMENT, "no vertices");
    bad = good;
    bad.surface = SC_ZONE_CAVE + 1;
    assert_refused(bad, SC_BAD_ARGUMENT, "not a zone");
    bad = good;
    bad.triangle_count = SC_MAX_TRIANGLES;
    assert_refused(bad, SC_OUT_OF_RANGE, "over 2000000 triangles");
    bad = good;
    bad.at.y = NAN;
    assert_refused(bad, SC_BAD_ARGUMENT, "not a finite number");
    bad.at.y = 100001;
    assert_refused(bad, SC_OUT_OF_RANGE, "100 km");
    bad.at.y = 4001;
    assert_refused(bad, SC_OUT_OF_RANGE, "4001 m across");
}

static void a_far_world_keeps_a_tenth_of_a_millimetre(void **state) {
    (void)state;
    scene_builder_t scene = {.at = {-99000.0001, 5000.0001, 99000.0001}};
    scene_box(&scene, vec3(0, 0, 0), vec3(1, 1, 1));
    scene_finish(&scene);
    const sc_point low = sc_world_point(scene.world, sc_world_bounds(scene.world).low);
    assert_near(low.x, scene.at.x, 1e-5);
    assert_near(low.y, scene.at.y, 1e-5);
    assert_near(low.z, scene.at.z, 1e-5);
    scene_release(&scene);
}

static bool count_visit(void *context, uint32_t index, const sc_triangle *triangle) {
    (void)index;
    (void)triangle;
    ++*(int32_t *)context;
    return true;
}

static int32_t triangles_in(const sc_query_world *query_world, sc_aabb box) {
    int32_t count = 0;
    sc_visit_box(query_world, box, count_visit, &count);
    return count;
}

static float level_ground(float x, float z) {
    return 0 * x * z;
}

static void a_box_finds_each_triangle_in_it_once(void **state) {
    (void)state;
    scene_builder_t scene = {0};
    scene_terrain(&scene, 100, 1, level_ground);
    for (int32_t i = 0; i < 1000; i++) {
        scene_triangle(&scene, vec3(0, 5, 0), vec3(1, 5, 0), vec3(0, 5, (float)(i % 2)));
    }
    const sc_query_world *query_world = scene_finish(&scene);
    assert_int_equal(triangles_in(query_world, (sc_aabb){{-2.5f, -1, 0.5f}, {6.5f, 1, 3.5f}}),
                     2 * 10 * 4);
    assert_int_equal(triangles_in(query_world, aabb_around(vec3(0, 5, 0), 1)), 500);
    assert_int_equal(triangles_in(query_world, aabb_around(vec3(0, 0, 0), INFINITY)), 20500);
    assert_int_equal(triangles_in(query_world, aabb_around(vec3(60, 0, 0), 1)), 0);
    scene_release(&scene);
}

static void an_empty_world_holds_nothing(void **state) {
    (void)state;
    scene_builder_t scene = {0};
    assert_int_equal(triangles_in(scene_finish(&scene), aabb_around(vec3(0, 0, 0), 9)), 0);
    scene_release(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_solid_is_refused_with_its_cause),
        cmocka_unit_test(a_far_world_keeps_a_tenth_of_a_millimetre),
        cmocka_unit_test(a_box_finds_each_triangle_in_it_once),
        cmocka_unit_test(an_empty_world_holds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
