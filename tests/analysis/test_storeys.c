/* Storeys and reach, from cells laid out by hand. */
#include "analysis/storeys.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

typedef struct survey {
    level_t *level;
    sc_array cells;
    cell_columns_t columns;
    storey_t storeys[MAX_STOREYS];
} survey_t;

static sc_vec3 local(const survey_t *survey, double x, double y, double z) {
    return sc_world_local(survey->level->desc.world, (sc_point){x, y, z});
}

/* Cells of 0.5 m, from `left` to `right` and 10 m deep. */
static void add_floor(survey_t *survey, double left, double right, double y, float heat) {
    for (int32_t x = 0; left + x * 0.5 < right; x++) {
        for (int32_t z = 0; z < 20; z++) {
            const audit_cell_t cell = {local(survey, left + x * 0.5, y, z * 0.5), .heat = heat};
            sc_array_add(&survey->cells, &cell, sizeof cell);
        }
    }
}

static uint32_t find_storeys(survey_t *survey) {
    const audit_report_t report = {0.5f, .cells = survey->cells.items,
                                   .cell_count = survey->cells.count};
    assert_int_equal(cell_columns_init(&survey->columns, &report, NULL), SC_OK);
    return storeys_find(&survey->columns, survey->level->desc.world, survey->storeys);
}

static void release(survey_t *survey) {
    cell_columns_release(&survey->columns);
    sc_array_release(&survey->cells);
    level_destroy(survey->level);
}

static void each_floor_over_another_is_a_storey(void **state) {
    (void)state;
    survey_t survey = {.level = level_of_text(PLAIN "  - box: [[-1, 2.8, -1], [11, 3, 11]]\n"
                                                    "  - box: [[-1, 6.8, -1], [5, 7, 11]]\n")};
    const double heights[] = {0, 3, 7};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        add_floor(&survey, 0, i == 2 ? 4 : 10, heights[i], 0);
    }
    assert_int_equal(find_storeys(&survey), 3);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        assert_true(storey_holds(survey.storeys[i], local(&survey, 0, heights[i], 0).y));
        assert_true(storey_holds(survey.storeys[i], local(&survey, 0, heights[i] - 0.2, 0).y));
    }
    release(&survey);
}

static void a_terrace_is_no_storey_though_feet_hang_over_its_edge(void **state) {
    (void)state;
    survey_t survey = {.level = level_of_text(PLAIN "  - box: [[5, 0, -1], [11, 3, 11]]\n")};
    add_floor(&survey, 0, 4.6, 0, 0);
    add_floor(&survey, 4.75, 10, 3, 0);
    assert_int_equal(find_storeys(&survey), 1);
    release(&survey);
}

static void a_point_is_reached_only_near_a_cell_on_its_own_floor(void **state) {
    (void)state;
    survey_t survey = {.level = level_of_text(PLAIN "  - box: [[3.85, 0, 7], [3.9, 2, 11]]\n")};
    add_floor(&survey, 0, 2, 0, 0.2f);
    add_floor(&survey, 2, 4, 0, 0.6f);
    find_storeys(&survey);
    reach_query_t query = {local(&survey, 1.75, 0, 5), .radius = 0.3f, survey.level->desc.world};
    assert_near(reach_sample(&survey.columns, &query).heat, 0.4, 1e-4);
    query.at = local(&survey, 4.2, 0, 5);
    assert_near(reach_sample(&survey.columns, &query).distance, 0.7, 1e-4);
    query.at = local(&survey, 4.4, 0, 5);
    assert_null(reach_sample(&survey.columns, &query).nearest);
    query.at = local(&survey, 4, 0, 9); /* behind the wall */
    assert_null(reach_sample(&survey.columns, &query).nearest);
    query.at = local(&survey, 4, 0.6, 5);
    assert_null(reach_sample(&survey.columns, &query).nearest);
    query.gradient = 1;
    assert_non_null(reach_sample(&survey.columns, &query).nearest);
    release(&survey);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_floor_over_another_is_a_storey),
        cmocka_unit_test(a_terrace_is_no_storey_though_feet_hang_over_its_edge),
        cmocka_unit_test(a_point_is_reached_only_near_a_cell_on_its_own_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
