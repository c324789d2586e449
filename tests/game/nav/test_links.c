/* Most links are made without a walk test. These hold them to what one would have found. */
#include "base/trig.h"
#include "game/nav/nav_build.h"
#include "game/params.h"
#include "support/scene_builder.h"
#include "support/testing.h"

enum {
    TRIES = 25
};

static const float HALF_YARD = 5; /* metres */

typedef struct yard {
    scene_builder_t scene;
    sc_mover_params body;
    sc_nav_graph graph;
    sc_nav_builder builder;
} yard_t;

static void yard_begin(yard_t *yard) {
    *yard = (yard_t){.body = sc_params_default().mover};
    yard->body.radius = 0.35f;
    yard->body.height = 1.25f;
    yard->body.instant = true;
}

static void add_floor(yard_t *yard) {
    scene_box(&yard->scene, vec3(-HALF_YARD, -1, -HALF_YARD), vec3(HALF_YARD, 0, HALF_YARD));
}

static void spread_from(yard_t *yard, sc_vec3 place) {
    yard->builder = (sc_nav_builder){
        .graph = &yard->graph,
        .walker = {&yard->body, scene_finish(&yard->scene), sc_query_cache_create()},
        .work_left = INT32_MAX};
    sc_nav_build_seed(&yard->builder, place);
    sc_nav_build_spread(&yard->builder, SC_MAX_NODES);
}

static void yard_end(yard_t *yard) {
    sc_query_cache_destroy(yard->builder.walker.cache);
    sc_nav_graph_release(&yard->graph);
    scene_release(&yard->scene);
}

/* A box with no bottom, along a heading and across it. */
static void add_block(yard_t *yard, sc_vec3 corner, sc_vec3 along, sc_vec3 size) {
    const sc_vec3 far = vec_mul_add(corner, along, size.x);
    const sc_vec3 across = vec_scale(sideways(along), size.z);
    const sc_vec3 low[] = {corner, far, vec_add(far, across), vec_add(corner, across), corner};
    sc_vec3 high[COUNT_OF(low)];
    for (size_t i = 0; i < COUNT_OF(low); i++) {
        high[i] = vec_add_y(low[i], size.y);
    }
    for (size_t i = 0; i < 4; i++) {
        scene_quad(&yard->scene, low[i], low[i + 1], high[i + 1], high[i]);
    }
    scene_quad(&yard->scene, high[0], high[1], high[2], high[3]);
}

static void add_flight(yard_t *yard, sc_vec3 corner, sc_vec3 along, float riser, float tread,
                       int32_t steps) {
    for (int32_t i = 0; i < steps; i++) {
        add_block(yard, vec_add_y(vec_mul_add(corner, along, (float)i * tread), (float)i * riser),
                  along, vec3(1.5f + (float)(steps - i) * tread, riser, 2.5f));
    }
}

static void add_anything(yard_t *yard, uint64_t *seed) {
    const sc_vec3 at = {random_between(seed, -3, 4), 0, random_between(seed, -3, 4)};
    const sc_vec3 along = sc_yaw_direction(random_between(seed, 0, 360));
    const float a = random_between(seed, 0, 1);
    const float b = random_between(seed, 0, 1);
    const sc_vec3 top = vec_add_y(vec_mul_add(at, along, 0.1f + 2 * a * a), 1.5f * b * b);
    const sc_vec3 across = vec_scale(sideways(along), 2);
    const int32_t kind = (int32_t)random_between(seed, 0, 7);
    switch (kind) {
    case 0:
        add_flight(yard, at, along, 0.08f + 0.26f * a, 0.05f + b * b,
                   (int32_t)random_between(seed, 2, 7));
        break;
    case 1: /* a slope */
        scene_quad(&yard->scene, at, top, vec_add(top, across), vec_add(at, across));
        add_block(yard, vec_xz(top), along, vec3(1.5f, top.y, 2));
        break;
    case 2: /* a rail or a post */
        add_block(yard, at, along, vec3(0.03f, 0.6f * a, 0.03f + 3 * b * b));
        break;
    case 3: /* a roof */
        add_block(yard, vec_add_y(at, 0.8f + a), along, vec3(2 * b, 0.2f, 2));
        break;
    case 4:
        yard->scene.surface = SC_DEADLY;
        add_block(yard, at, along, vec3(0.02f + a * a, 0.01f, 2 * b));
        yard->scene.surface = 0;
        break;
    default:
        add_block(yard, at, along, vec3(0.3f + 2 * a, b * b, 2));
        break;
    }
}

/* At a guard's own pace, and with none of a walk test's caution. */
static bool can_walk(const yard_t *yard, sc_vec3 from, sc_vec3 to, float stretch) {
    sc_mover_params body = yard->body;
    body.step_height += stretch;
    const sc_mover_context walker = {&body, .query_world = &yard->scene.query_world};
    sc_mover mover;
    sc_mover_place(&mover, from, 0, &walker);
    for (int32_t tick = 0; tick < 90 && !mover.touched_deadly; tick++) {
        if (mover.grounded && walking_gap(mover.foot, to) < SC_AT_POINT) {
            return true;
        }
        const sc_vec3 heading = vec_normalize(vec_xz(vec_sub(to, mover.foot)));
        sc_mover_tick(&mover, &(sc_mover_input){.wish = vec_scale(heading, 3)}, &walker);
    }
    return false;
}

/* A guard that is stopped on a link stretches, and gets up 8 cm more. */
static void count_links(const yard_t *yard, int32_t *links, int32_t *false_links) {
    for (int32_t i = 0; i < nav_node_count(&yard->graph) * SC_HEADINGS; i++) {
        const sc_nav_node *node = nav_node(&yard->graph, i / SC_HEADINGS);
        if (node->links[i % SC_HEADINGS] != SC_NO_NODE) {
            const sc_vec3 to = nav_node(&yard->graph, node->links[i % SC_HEADINGS])->at;
            ++*links;
            *false_links +=
                !can_walk(yard, node->at, to, 0) && !can_walk(yard, node->at, to, 0.08f);
        }
    }
}

/* A few that only graze a corner may go either way, as they may in a walk test. */
static void the_mover_walks_all_but_one_link_in_ten_thousand(void **state) {
    (void)state;
    int32_t links = 0;
    int32_t false_links = 0;
    for (uint64_t scene = 1; scene <= 40; scene++) {
        uint64_t seed = scene;
        yard_t yard;
        yard_begin(&yard);
        if (scene % 2 == 1) {
            yard.body.radius = random_between(&seed, 0.15f, 0.6f);
            yard.body.step_height = random_between(&seed, 0.05f, 0.5f);
            yard.body.slope_limit = random_between(&seed, 20, 70);
        }
        add_floor(&yard);
        for (int32_t i = 0; i < 8; i++) {
            add_anything(&yard, &seed);
        }
        spread_from(&yard, vec3(-4.5f, 0, -4.5f));
        count_links(&yard, &links, &false_links);
        yard_end(&yard);
    }
    assert_in_range(links, 50000, 40 * 500 * SC_HEADINGS);
    assert_in_range(false_links, 0, links / 10000);
}

static bool reaches(const yard_t *yard, sc_vec3 place) {
    for (int32_t i = 0; i < nav_node_count(&yard->graph); i++) {
        const sc_vec3 at = nav_node(&yard->graph, i)->at;
        if (vec_xz_distance(at, place) < SC_COLUMN_WIDTH && fabsf(at.y - place.y) < 0.05f) {
            return true;
        }
    }
    return false;
}

/* Each builds something that starts at a corner, and gives the place at its far end. */
typedef sc_vec3 build_fn(yard_t *yard, sc_vec3 corner, sc_vec3 along, const float *sizes);

static int32_t percent_passed(build_fn *build, const float *sizes) {
    int32_t passed = 0;
    uint64_t seed = 1;
    for (int32_t i = 0; i < TRIES; i++) {
        const sc_vec3 along = sc_yaw_direction(random_between(&seed, 0, 360));
        const sc_vec3 corner = {random_between(&seed, 0, 1), 0, random_between(&seed, 0, 1)};
        yard_t yard;
        yard_begin(&yard);
        const sc_vec3 end = build(&yard, corner, along, sizes);
        spread_from(&yard, vec_mul_add(corner, along, -1.5f));
        passed += reaches(&yard, end);
        yard_end(&yard);
    }
    return 100 * passed / TRIES;
}

/* A riser, a tread and a number of steps. */
static sc_vec3 build_flight(yard_t *yard, sc_vec3 corner, sc_vec3 along, const float *sizes) {
    add_floor(yard);
    add_flight(yard, corner, along, sizes[0], sizes[1], (int32_t)sizes[2]);
    const sc_vec3 top = vec_mul_add(corner, along, sizes[1] * sizes[2] + 0.75f);
    return vec_add_y(vec_mul_add(top, sideways(along), 1.25f), sizes[0] * sizes[2]);
}

static void flights_are_linked_up_to_the_limits_at_any_angle(void **state) {
    (void)state;
    assert_int_equal(percent_passed(build_flight, (float[]){0.18f, 0.28f, 5}), 100);
    assert_int_equal(percent_passed(build_flight, (float[]){0.25f, 0.6f, 3}), 100);
    assert_int_equal(percent_passed(build_flight, (float[]){0.29f, 0.5f, 1}), 100);
    assert_int_equal(percent_passed(build_flight, (float[]){0.32f, 0.5f, 1}), 0);
    assert_int_equal(percent_passed(build_flight, (float[]){0.25f, 0.1f, 2}), 0);
    assert_int_equal(percent_passed(build_flight, (float[]){0.1f, 0.04f, 6}), 0);
}

static sc_vec3 build_flight_for_low_limit(yard_t *yard, sc_vec3 corner, sc_vec3 along,
                                          const float *sizes) {
    yard->body.stair_limit = 30;
    return build_flight(yard, corner, along, sizes);
}

/* The hero's own limit counts when the autopilot looks for a way. */
static void a_lower_stair_limit_is_kept_to(void **state) {
    (void)state;
    assert_int_equal(percent_passed(build_flight_for_low_limit, (float[]){0.2f, 0.45f, 4}), 100);
    assert_int_equal(percent_passed(build_flight_for_low_limit, (float[]){0.25f, 0.3f, 4}), 0);
}

/* A ledge, and how much higher the thin rim round it is. */
static sc_vec3 build_rimmed_ledge(yard_t *yard, sc_vec3 corner, sc_vec3 along, const float *sizes) {
    const sc_vec3 end = build_flight(yard, corner, along, (float[]){sizes[0], 1, 1});
    for (int32_t side = 0; side < 4; side++) {
        add_block(yard, corner, along, vec3(2.5f, sizes[0] + sizes[1], 0.02f));
        corner = vec_mul_add(corner, along, 2.5f);
        along = sideways(along);
    }
    return end;
}

static void a_rim_counts_toward_the_height_of_its_step(void **state) {
    (void)state;
    assert_int_equal(percent_passed(build_rimmed_ledge, (float[]){0.15f, 0.08f}), 100);
    assert_int_equal(percent_passed(build_rimmed_ledge, (float[]){0.25f, 0.1f}), 0);
}

/* Two islands, and between them a walkway of some width with walls of some height. */
static sc_vec3 build_walkway(yard_t *yard, sc_vec3 corner, sc_vec3 along, const float *sizes) {
    const sc_vec3 across = sideways(along);
    const sc_vec3 start = vec_add_y(corner, -1);
    for (int32_t i = 0; i < 2; i++) {
        const sc_vec3 island = vec_mul_add(start, along, i == 0 ? -3 : 4);
        add_block(yard, vec_mul_add(island, across, -1.5f), along, vec3(3, 1, 3));
        add_block(yard, vec_mul_add(start, across, i == 0 ? -sizes[0] / 2 - 0.2f : sizes[0] / 2),
                  along, vec3(4, sizes[1], 0.2f));
    }
    add_block(yard, vec_mul_add(start, across, -sizes[0] / 2), along, vec3(4, 1, sizes[0]));
    return vec_mul_add(corner, along, 5.5f);
}

static void a_tight_passage_or_a_plank_is_linked_at_any_angle(void **state) {
    (void)state;
    assert_int_equal(percent_passed(build_walkway, (float[]){0.8f, 3}), 100);
    assert_int_equal(percent_passed(build_walkway, (float[]){0.68f, 3}), 0);
    assert_int_equal(percent_passed(build_walkway, (float[]){1, 0.01f}), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mover_walks_all_but_one_link_in_ten_thousand),
        cmocka_unit_test(flights_are_linked_up_to_the_limits_at_any_angle),
        cmocka_unit_test(a_lower_stair_limit_is_kept_to),
        cmocka_unit_test(a_rim_counts_toward_the_height_of_its_step),
        cmocka_unit_test(a_tight_passage_or_a_plank_is_linked_at_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
