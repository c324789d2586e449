/* The audit's map and page, from a report made by hand. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "export/audit_files.h"
#include "export/floor_plan.h"
#include "support/image_util.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

/* A floor 40 m by 10, with a wall across it from x = 20 to 22. */
#define STRIP                                                                                      \
    "sconce: 1\ntitle: \"<b>&</b>\"\nhero: {at: [1, 0, 5]}\nsolids:\n"                             \
    "  - box: [[0, -1, 0], [40, 0, 10]]\n  - box: [[20, 0, 0], [22, 3, 10]]\n"

typedef struct written {
    char *bytes;
    size_t size;
} written_t;

static written_t write_map(const replay_t *replay, const audit_report_t *report) {
    written_t map;
    FILE *out = open_memstream(&map.bytes, &map.size);
    const char *warning = NULL;
    assert_int_equal(audit_map_write(out, replay_level(replay), replay_current(replay)->game,
                                     report, &warning, NULL),
                     SC_OK);
    fclose(out);
    return map;
}

/* The hero has been up to the wall. Guards watch its first 8 m, and the last 4 are a trap. */
static void each_colour_covers_the_area_that_it_stands_for(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(STRIP);
    audit_cell_t cells[40 * 20];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        const size_t column = i / 20;
        const sc_point at = {0.25 + 0.5 * (double)column, 0, 0.25 + 0.5 * (double)(i % 20)};
        cells[i] = (audit_cell_t){sc_world_local(replay_level(replay)->desc.world, at),
                                  .heat = at.x < 8 ? 1 : 0, .is_trap = at.x > 16};
    }
    const written_t map =
        write_map(replay, &(audit_report_t){0.5f, .cells = cells, .cell_count = COUNT_OF(cells)});
    image_t picture = image_decode(map.bytes, map.size);
    const image_t plan = image_part(&picture, 0, 0, picture.width * 7 / 10 + 60, picture.height);
    const double strip = image_count(&plan, rgb(HEAT_BANDS[HEAT_BAND_COUNT - 1].colour)) / 8.0;
    assert_between(strip, 1000, 1e5);
    assert_near(image_count(&plan, rgb(PLAN_WALL)) / strip, 2, 0.2);
    assert_near(image_count(&plan, rgb(PLAN_UNREACHED)) / strip, 18, 0.6);
    assert_near(image_count(&plan, rgb(PALETTE_TRAP)) / strip, 4 * 3.0 / 8, 0.1); /* hatched */
    image_release(&picture);
    free(map.bytes);
    replay_destroy(replay);
}

static void an_audit_that_reached_nothing_has_a_map(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(STRIP);
    const written_t map = write_map(replay, &(audit_report_t){0.5f, .end = AUDIT_CANCELLED});
    image_t picture = image_decode(map.bytes, map.size);
    assert_between(image_count(&picture, rgb(PLAN_UNREACHED)), 1e5, 1e7);
    image_release(&picture);
    free(map.bytes);
    replay_destroy(replay);
}

/* The top of the wall, 2 m of the strip's 40, is a floor if something stands on it. */
static void a_trigger_shows_the_whole_of_the_ledge_under_it(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(STRIP "triggers: [{at: [21, 3.5, 1], goal: on}]\n");
    const written_t map = write_map(replay, &(audit_report_t){0.5f, .end = AUDIT_CANCELLED});
    image_t picture = image_decode(map.bytes, map.size);
    const double floor = image_count(&picture, rgb(PLAN_UNREACHED));
    assert_near(image_count(&picture, rgb(PLAN_WALL)) / floor, 0, 0.005); /* the key's swatch */
    image_release(&picture);
    free(map.bytes);
    replay_destroy(replay);
}

static void the_page_links_each_run_and_keeps_text_as_text(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(STRIP);
    audit_check_t check = {AUDIT_CONDITION, .text = "hero.x < 1", .found = true,
                           .run = {.exists = true, .recording = "check #1.yaml"}};
    audit_trap_t trap = {.run = {.exists = true, .recording = "trap-1.yaml"}};
    const audit_report_t report = {0.5f, .checks = &check, .traps = &trap, .check_count = 1,
                                   .trap_count = 1};
    written_t page;
    FILE *out = open_memstream(&page.bytes, &page.size);
    assert_int_equal(audit_page_write(out, replay_level(replay), replay_current(replay)->game,
                                      &report, "-a<b", NULL),
                     SC_OK);
    fclose(out);
    assert_contains(page.bytes, "class=\"fails\"");
    assert_contains(page.bytes, "impossible: hero.x &#60; 1");
    assert_contains(page.bytes, "href=\"./check%20%231.yaml\"");
    assert_contains(page.bytes, "sconce play &#39;./-a&#60;b/trap-1.yaml&#39;");
    assert_contains(page.bytes, "src=\"map.png\"");
    assert_contains(page.bytes, "href=\"./reach.csv\"");
    assert_null(strstr(page.bytes, "<b>&"));
    free(page.bytes);
    replay_destroy(replay);
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_colour_covers_the_area_that_it_stands_for),
        cmocka_unit_test(an_audit_that_reached_nothing_has_a_map),
        cmocka_unit_test(a_trigger_shows_the_whole_of_the_ledge_under_it),
        cmocka_unit_test(the_page_links_each_run_and_keeps_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
