/* Rays, spheres and capsules, against brute force. */
#include "collision/capsule.h"
#include "collision/cast.h"
#include "support/distance.h"
#include "support/scene_builder.h"
#include "support/testing.h"

enum {
    TRIALS = 1500
};

static const float CLOSE = 2e-4f;

static sc_vec3 random_point(uint64_t *seed, float reach) {
    const float x = random_between(seed, -reach, reach);
    const float y = random_between(seed, -reach, reach);
    return vec3(x, y, random_between(seed, -reach, reach));
}

/* Small and 200 m triangles, slivers, duplicates and some with no area. */
static int make_soup(void **state) {
    static scene_builder_t scene;
    uint64_t seed = 1;
    for (int32_t i = 0; i < 300; i++) {
        const sc_vec3 a = random_point(&seed, 8);
        const sc_vec3 b = vec_add(a, random_point(&seed, i % 60 == 0 ? 120 : 1.5f));
        const sc_vec3 c = vec_add(a, random_point(&seed, i % 120 == 0 ? 120 : 1.5f));
        scene_triangle(&scene, a, b, i % 7 == 1 ? vec_lerp(a, b, 0.3f) : c);
        if (i % 10 == 0) {
            scene_triangle(&scene, a, b, c);
            scene_triangle(&scene, a, a, c);
        }
    }
    scene_box(&scene, vec3(-2, -2, -2), vec3(1, 0, 3));
    scene_finish(&scene);
    *state = &scene;
    return 0;
}

static int free_soup(void **state) {
    scene_release(*state);
    return 0;
}

static void a_ray_stops_at_the_first_triangle(void **state) {
    const scene_builder_t *scene = *state;
    uint64_t seed = 2;
    int32_t hits = 0;
    for (int32_t i = 0; i < TRIALS; i++) {
        const sc_vec3 from = random_point(&seed, 8);
        const sc_vec3 to = random_point(&seed, 8);
        sc_hit hit;
        if (sc_cast_ray(&scene->query_world, from, to, &hit)) {
            const sc_triangle *triangle = &sc_world_triangles(scene->world)[hit.triangle];
            assert_near(distance_to_triangle(hit.point, triangle), 0, CLOSE);
            assert_true(vec_dot(hit.normal, vec_sub(to, from)) < 0);
            hits++;
        }
        const sc_vec3 short_of = vec_lerp(from, to, hit.fraction * 0.98f);
        assert_true(distance_to_world(scene->world, from, short_of, 0.1f) > 5e-6);
    }
    assert_between(hits, 0.1 * TRIALS, 0.9 * TRIALS);
}

static void a_sphere_stops_where_it_first_touches(void **state) {
    const scene_builder_t *scene = *state;
    uint64_t seed = 3;
    int32_t hits = 0;
    for (int32_t i = 0; i < TRIALS; i++) {
        const sc_vec3 from = random_point(&seed, 8);
        const sc_vec3 to = random_point(&seed, 8);
        const float radius = random_between(&seed, 0.02f, 0.6f);
        if (distance_to_world(scene->world, from, from, 1) < radius) {
            continue;
        }
        sc_hit hit;
        const bool stopped = sc_cast_sphere(&scene->query_world, from, to, radius, &hit);
        const sc_vec3 end = vec_lerp(from, to, hit.fraction);
        assert_true(distance_to_world(scene->world, from, end, 1) > radius - CLOSE);
        if (stopped) {
            assert_near(distance_to_world(scene->world, end, end, 1), radius, CLOSE);
            assert_near(vec_distance(vec_mul_add(hit.point, hit.normal, radius), end), 0, CLOSE);
            hits++;
        }
    }
    assert_true(hits > TRIALS / 10);
}

static void the_nearest_point_is_the_nearest(void **state) {
    const scene_builder_t *scene = *state;
    uint64_t seed = 4;
    for (int32_t i = 0; i < TRIALS; i++) {
        const sc_vec3 from = random_point(&seed, 8);
        sc_hit hit;
        sc_find_nearest(&scene->query_world, from, 1.5f, &hit);
        assert_near(hit.fraction * 1.5f, distance_to_world(scene->world, from, from, 1.5f), CLOSE);
    }
}

static void a_capsule_finds_its_deepest_triangle(void **state) {
    const scene_builder_t *scene = *state;
    uint64_t seed = 5;
    for (int32_t i = 0; i < TRIALS; i++) {
        const sc_vec3 bottom = random_point(&seed, 8);
        const sc_capsule capsule = {bottom, random_between(&seed, 0, 2), 1};
        sc_sweep_hit sweep_hit;
        const bool found = sc_overlap_capsule(&scene->query_world, NULL, &capsule, &sweep_hit);
        assert_near(found ? maxf(sweep_hit.distance, 0) : 1,
                    distance_to_world(scene->world, bottom, vec_add_y(bottom, capsule.length), 1),
                    CLOSE);
    }
}

static void no_ray_slips_through_a_seam(void **state) {
    (void)state;
    scene_builder_t scene = {0};
    scene_quad(&scene, vec3(-100, 0, -100), vec3(-100, 3, 100), vec3(100, 7, 100),
               vec3(100, 1, -100));
    const sc_query_world *query_world = scene_finish(&scene);
    uint64_t seed = 6;
    for (int32_t i = 0; i < TRIALS; i++) {
        const float along = random_between(&seed, -99, 99);
        sc_hit hit;
        assert_true(sc_cast_ray(query_world, vec3(along, 9, along), vec3(along, -1, along), &hit));
    }
    scene_release(&scene);
}

static void a_touching_sphere_may_leave_or_slide_but_not_sink(void **state) {
    (void)state;
    scene_builder_t scene = {0};
    scene_floor(&scene);
    const sc_query_world *query_world = scene_finish(&scene);
    static const float HEIGHTS[] = {0.5f, 0.3f};
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        const sc_vec3 from = vec3(5, HEIGHTS[i], 0);
        sc_hit hit;
        assert_false(sc_cast_sphere(query_world, from, vec3(5, 2, 0), 0.5f, &hit));
        assert_false(sc_cast_sphere(query_world, from, vec3(9, from.y, 0), 0.5f, &hit));
        assert_true(sc_cast_sphere(query_world, from, vec3(9, 0, 0), 0.5f, &hit));
        assert_near(hit.fraction, 0, 0);
    }
    scene_release(&scene);
}

static void ties_go_to_the_lowest_solid_that_is_on(void **state) {
    (void)state;
    scene_builder_t scene = {0};
    for (int32_t i = 0; i < 40; i++) {
        scene_box(&scene, vec3(1, -1, -1), vec3(2, 1, 1));
    }
    sc_query_world query_world = *scene_finish(&scene);
    uint32_t off[2] = {0};
    query_world.solids_off = off;
    for (int32_t i = 0; i <= 40; i++) {
        sc_hit hit;
        sc_cast_ray(&query_world, vec3(0, 0, 0), vec3(3, 0, 0), &hit);
        assert_int_equal(hit.solid, i < 40 ? i : SC_NO_SOLID);
        sc_cast_sphere(&query_world, vec3(0, 0, 0), vec3(3, 0, 0), 0.2f, &hit);
        assert_int_equal(hit.solid, i < 40 ? i : SC_NO_SOLID);
        off[i / 32] |= 1U << (i % 32);
    }
    scene_release(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_the_first_triangle),
        cmocka_unit_test(a_sphere_stops_where_it_first_touches),
        cmocka_unit_test(the_nearest_point_is_the_nearest),
        cmocka_unit_test(a_capsule_finds_its_deepest_triangle),
        cmocka_unit_test(no_ray_slips_through_a_seam),
        cmocka_unit_test(a_touching_sphere_may_leave_or_slide_but_not_sink),
        cmocka_unit_test(ties_go_to_the_lowest_solid_that_is_on),
    };
    return cmocka_run_group_tests(tests, make_soup, free_soup);
}
