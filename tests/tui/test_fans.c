/* The terminal's vision cones lie where a guard would see the hero, and the hero has its present
 * size. */
#include "support/fake_terminal.h"
#include "tui/term/braille.h"
#include "view/palette.h"

#define GROUND "sconce: 1\nsolids:\n- box: [[-8, -1, -6], [8, 0, 6]]\n"
#define FAR_SIGHTED "yaw: 90, set: {guard.range: 12}, tree: {do: stand}}]\n"

#define TOWER                                                                                      \
    GROUND "- box: [[-7, 0, -1], [-5, 2, 1]]\n- box: [[-3, 0, -6], [-2.5, 3, 6]]\n"                \
           "guards: [{at: [-6, 2, 0], " FAR_SIGHTED
#define DAIS                                                                                       \
    GROUND "- box: [[-3, 0, -6], [-2.5, 1.5, 6]]\n- box: [[-1, 0, -1], [2, 1.5, 1]]\n"             \
           "guards: [{at: [-6, 0, 0], " FAR_SIGHTED

static fake_terminal_t *open_view(void **state, const char *text, const char *keys) {
    fake_terminal_t *terminal = fake_terminal_open(state, text);
    fake_terminal_type(terminal, keys);
    return terminal;
}

/* Cells of a patrolling guard's vision cone, in a stretch of one row. */
static int32_t count_vision_cone(const fake_terminal_t *terminal, int32_t left, int32_t right,
                                 int32_t row) {
    const rgba_t patrol = rgb(PALETTE_GUARD_MODES[SC_GUARD_PATROL]);
    int32_t count = 0;
    for (int32_t x = left; x <= right; x++) {
        const cell_t *here = pane_at(&terminal->screen, x, row);
        count += is_braille(here->glyph) && here->style.fore.r == patrol.r &&
                 here->style.fore.g == patrol.g && here->style.fore.b == patrol.b;
    }
    return count;
}

static void from_a_tower_it_stops_at_a_wall_and_reaches_the_floor_before_it(void **state) {
    const fake_terminal_t *terminal =
        open_view(state, TOWER "hero: {at: [1, 0, 0], yaw: 90}\n", ".");
    const cell_rect_t hero = fake_terminal_find(terminal, "@");
    const cell_rect_t guard = fake_terminal_find(terminal, "G");
    const int32_t middle = (guard.x + hero.x) / 2;
    assert_near(fake_terminal_field(terminal, "guard1.sees"), 0, 0);
    assert_true(count_vision_cone(terminal, guard.x, middle, hero.y) > 0);
    assert_int_equal(count_vision_cone(terminal, middle + 1, hero.x + 6, hero.y), 0);
}

static void from_below_it_lies_on_a_dais_and_not_on_the_floor_around(void **state) {
    const fake_terminal_t *terminal =
        open_view(state, DAIS "hero: {at: [0, 1.5, 0], yaw: 90}\n", ".");
    const cell_rect_t hero = fake_terminal_find(terminal, "@");
    const int32_t metre = (hero.x - fake_terminal_find(terminal, "G").x + 3) / 6;
    assert_near(fake_terminal_field(terminal, "guard1.sees"), 1, 0);
    assert_true(count_vision_cone(terminal, hero.x + 1, hero.x + 2 * metre, hero.y) > 0);
    assert_int_equal(count_vision_cone(terminal, hero.x + 3 * metre, hero.x + 5 * metre, hero.y),
                     0);
}

static void a_guard_on_another_storey_still_casts_it(void **state) {
    const fake_terminal_t *terminal =
        open_view(state,
                  GROUND "- box: [[-6.4, 0, -1], [-5.6, 4, 1]]\nhero: {at: [1, 0, 0], yaw: 90}\n"
                         "guards: [{at: [-6, 4, 0], " FAR_SIGHTED,
                  ".");
    const cell_rect_t hero = fake_terminal_find(terminal, "@");
    assert_true(count_vision_cone(terminal, hero.x + 1, hero.x + 6, hero.y) > 0);
}

static int32_t vision_cone_in_side_view(void **state, const char *text) {
    const fake_terminal_t *terminal = open_view(state, text, ".:view side\r");
    const cell_rect_t ground = fake_terminal_find(terminal, "█↑█");
    return count_vision_cone(terminal, ground.x + 7, ground.x + 14, ground.y - 1);
}

static void the_side_view_marks_a_watched_floor(void **state) {
    assert_int_equal(vision_cone_in_side_view(state, DAIS "hero: {at: [0, 1.5, 0], yaw: 90}\n"), 8);
}

static void the_side_view_leaves_a_hidden_floor_bare(void **state) {
    assert_int_equal(vision_cone_in_side_view(state, TOWER "hero: {at: [1, 0, 0], yaw: 90}\n"), 0);
}

static void a_capsule_with_no_room_to_grow_is_drawn_under_the_roof(void **state) {
    fake_terminal_t *terminal =
        open_view(state,
                  GROUND "- box: [[-8, 0.8, -6], [8, 3, 6]]\nhero: {at: [0, 0, 0]}\n"
                         "set: {capsule.height: 0.7}\n"
                         "input: [{tick: 2, set: {capsule.height: 1.25}}]\n",
                  ":view side\r:goto 5\r");
    const cell_rect_t ground = fake_terminal_find(terminal, "█↑█");
    int32_t highest = ground.y;
    for (int32_t i = 0; i < ground.y * 40; i++) {
        highest = is_braille(pane_at(&terminal->screen, i % 40, i / 40)->glyph)
                      ? mini(highest, i / 40)
                      : highest;
    }
    assert_in_range(highest, 1, ground.y - 2);
    assert_false(is_block(pane_at(&terminal->screen, 1, highest + 1)->glyph));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(from_a_tower_it_stops_at_a_wall_and_reaches_the_floor_before_it),
        fake_terminal_test(from_below_it_lies_on_a_dais_and_not_on_the_floor_around),
        fake_terminal_test(a_guard_on_another_storey_still_casts_it),
        fake_terminal_test(the_side_view_marks_a_watched_floor),
        fake_terminal_test(the_side_view_leaves_a_hidden_floor_bare),
        fake_terminal_test(a_capsule_with_no_room_to_grow_is_drawn_under_the_roof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
