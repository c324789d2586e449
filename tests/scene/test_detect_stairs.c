/* Telling stairs and cornices from the rest by shape alone. */
#include "scene/decor/detect_stairs.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

#define STEPS                                                                                      \
    PLAIN "  - box: [[2, 0, -2], [2.4, 0.2, 2]]\n"                                                 \
          "  - box: [[2.4, 0, -2], [2.8, 0.4, 2]]\n"                                               \
          "  - box: [[2.8, 0, -2], [6, 0.6, 2]]\n"
#define RAMP                                                                                       \
    "  - triangles: [[[1.6, 0, -2], [1.6, 0, 2], [2.8, 0.6, 2]],"                                  \
    " [[1.6, 0, -2], [2.8, 0.6, 2], [2.8, 0.6, -2]]]\n"

/* Asks about the highest face below 3 m at an x. */
static bool holds_at(const char *text, double x,
                     bool (*test)(const sc_world *, const sc_triangle *)) {
    replay_t *replay = replay_of_text(text);
    const sc_world *world = replay_level(replay)->desc.world;
    sc_hit top;
    assert_true(probe_down(&(sc_query_world){.world = world},
                           sc_world_local(world, (sc_point){x, 3, 0.3}), 4, &top));
    const bool holds = test(world, &sc_world_triangles(world)[top.triangle]);
    replay_destroy(replay);
    return holds;
}

static void a_tread_is_trodden_but_not_the_floor_or_the_landing(void **state) {
    (void)state;
    assert_true(holds_at(STEPS, 2.2, stairs_is_trodden));
    assert_true(holds_at(STEPS, 2.6, stairs_is_trodden));
    assert_false(holds_at(STEPS, 1, stairs_is_trodden));
    assert_false(holds_at(STEPS, 4, stairs_is_trodden));
}

static void a_ramp_is_trodden_only_over_steps(void **state) {
    (void)state;
    assert_true(holds_at(STEPS RAMP, 2.7, stairs_is_trodden));
    assert_false(holds_at(PLAIN RAMP, 2.7, stairs_is_trodden));
}

static void a_tread_is_trodden_where_it_pokes_through_a_ramp(void **state) {
    (void)state;
#define SUNKEN_RAMP                                                                                \
    "  - triangles: [[[1.8, 0, -2], [1.8, 0, 2], [3, 0.6, 2]],"                                    \
    " [[1.8, 0, -2], [3, 0.6, 2], [3, 0.6, -2]]]\n"
    assert_true(holds_at(STEPS SUNKEN_RAMP, 2.05, stairs_is_trodden));
    assert_true(holds_at(STEPS SUNKEN_RAMP, 2.45, stairs_is_trodden));
    assert_false(holds_at(STEPS SUNKEN_RAMP, 4, stairs_is_trodden));
}

static void a_ledge_is_a_cornice_only_close_under_a_roof(void **state) {
    (void)state;
#define LEDGE PLAIN "  - box: [[2, 2.6, -2], [2.3, 2.8, 2]]\n"
    assert_true(holds_at(LEDGE "  - box: [[-4, 3.5, -4], [4, 4, 4]]\n", 2.1, stairs_is_cornice));
    assert_false(holds_at(LEDGE "  - box: [[-4, 5, -4], [4, 6, 4]]\n", 2.1, stairs_is_cornice));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tread_is_trodden_but_not_the_floor_or_the_landing),
        cmocka_unit_test(a_ramp_is_trodden_only_over_steps),
        cmocka_unit_test(a_tread_is_trodden_where_it_pokes_through_a_ramp),
        cmocka_unit_test(a_ledge_is_a_cornice_only_close_under_a_roof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
