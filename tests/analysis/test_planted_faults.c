/* A seeded family of passages, each turned to any angle, with one fault planted or else mended. The
 * audit must find every fault, and report nothing of its twin. SEEDS=N tries more of the family.
 *
 * The sizes follow from the usual hero, who is 0.64 m wide, gets onto a ledge of 1.32 m, and
 * crosses a gap of 3.63 m, or 3.98 m with a late jump. */
#include <stdio.h>
#include <stdlib.h>

#include "base/trig.h"
#include "support/audit_fixture.h"

static const float WALL = 6; /* metres high, and deep */

/* It runs along its own x from 0, and is as wide either side of its own z = 0. */
typedef struct passage {
    uint64_t seed;
    float yaw, half_width;
    sc_vec3 shift;
    char *text;
    size_t size;
    FILE *out;
} passage_t;

static float vary(passage_t *passage, float low, float high) {
    return random_between(&passage->seed, low, high);
}

static sc_vec3 turned(const passage_t *passage, float x, float y, float z) {
    const sc_vec3 along = sc_yaw_direction(passage->yaw);
    return vec_add(passage->shift, vec3(x * along.x - z * along.z, y, x * along.z + z * along.x));
}

static void put_place(const passage_t *passage, float x, float y, float z) {
    const sc_vec3 at = turned(passage, x, y, z);
    fprintf(passage->out, "[%.4f, %.4f, %.4f]", (double)at.x, (double)at.y, (double)at.z);
}

/* `keys` come first, and end in a comma. */
static void put_box(const passage_t *passage, const char *keys, sc_vec3 low, sc_vec3 high) {
    static const uint8_t FACES[][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                       {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const uint8_t HALVES[] = {0, 1, 2, 0, 2, 3};
    fprintf(passage->out, "  - {%s triangles: [", keys);
    for (size_t i = 0; i < COUNT_OF(FACES) * COUNT_OF(HALVES); i++) {
        const uint8_t corner = FACES[i / COUNT_OF(HALVES)][HALVES[i % COUNT_OF(HALVES)]];
        fputs(i % 3 == 0 ? "[" : "", passage->out);
        put_place(passage, corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                  corner & 4 ? high.z : low.z);
        fputs(i % 3 == 2 ? "], " : ", ", passage->out);
    }
    fputs("]}\n", passage->out);
}

/* From wall to wall. */
static void put_slab(const passage_t *passage, const char *keys, float from, float to, float bottom,
                     float top) {
    put_box(passage, keys, vec3(from, bottom, -passage->half_width),
            vec3(to, top, passage->half_width));
}

static void put_floor(const passage_t *passage, float from, float to, float top) {
    put_slab(passage, "", from, to, -2, top);
}

/* One side has a slot, if that is given a width. */
static void put_walls(const passage_t *passage, float length, float slot_at, float slot_width) {
    const float side = passage->half_width;
    put_slab(passage, "", -1, 0, -2, WALL);
    put_slab(passage, "", length, length + 1, -2, WALL);
    put_box(passage, "", vec3(-1, -2, -side - 0.3f), vec3(length + 1, WALL, -side));
    put_box(passage, "", vec3(-1, -2, side), vec3(slot_at, WALL, side + 0.3f));
    put_box(passage, "", vec3(slot_at + slot_width, -2, side), vec3(length + 1, WALL, side + 0.3f));
}

static void put_trigger(const passage_t *passage, const char *keys, float x, float y) {
    fprintf(passage->out, "  - {%s, at: ", keys);
    put_place(passage, x, y, 0);
    fputs("}\n", passage->out);
}

static void begin(passage_t *passage, uint64_t seed) {
    *passage = (passage_t){.seed = seed};
    passage->yaw = vary(passage, 0, 360);
    passage->half_width = vary(passage, 0.8f, 1.1f);
    passage->shift.x = vary(passage, -5, 5);
    passage->shift.y = vary(passage, -5, 5);
    passage->shift.z = vary(passage, -5, 5);
    passage->out = open_memstream(&passage->text, &passage->size);
    fputs("sconce: 1\nset: {battery.max: 0}\nflags: {lever: 0}\nhero: {at: ", passage->out);
    put_place(passage, 0.5f, 0, 0);
    fputs("}\nsolids:\n", passage->out);
}

static audit_fixture_t finish(passage_t *passage, float goal_x, float goal_y, const char *rest) {
    put_trigger(passage, "goal: on", goal_x, goal_y);
    fputs(rest, passage->out);
    fclose(passage->out);
    audit_fixture_t fixture = audit_of_text(passage->text, NULL);
    free(passage->text);
    return fixture;
}

static void assert_all_pass(const audit_report_t *report) {
    for (uint32_t i = 0; i < report->check_count; i++) {
        assert_true(audit_passes(&report->checks[i]));
    }
    assert_int_equal(report->trap_count, 0);
}

static sc_vec3 in_file(const audit_fixture_t *fixture, sc_vec3 place) {
    const sc_point at = sc_world_point(replay_level(fixture->replay)->desc.world, place);
    return vec3((float)at.x, (float)at.y, (float)at.z);
}

/* ---- The faults ------------------------------------------------------------------------------ */

typedef void fault_fn(passage_t *passage, bool is_planted);

static void late_jump(passage_t *passage, bool is_planted) {
    const float edge = vary(passage, 2.5f, 3.5f);
    const float far = edge + (is_planted ? vary(passage, 3.7f, 3.9f) : vary(passage, 4.1f, 4.3f));
    put_floor(passage, 0, edge, 0);
    put_floor(passage, far, far + 3, 0);
    put_walls(passage, far + 3, 1, 0);
    fputs("triggers:\n", passage->out);
    audit_fixture_t fixture = finish(passage, far + 2.5f, 0, "audit: [impossible: event == goal]");
    const audit_check_t *check = fixture.report.checks;
    assert_int_equal(check->found, is_planted);
    assert_int_equal(audit_passes(check), !is_planted);
    assert_int_equal((check->run.route.abilities & ABILITY_BIT(ABILITY_LATE_JUMP)) != 0,
                     is_planted);
    audit_fixture_release(&fixture);
}

/* The gate is 2.2 m high, so the crate must be 0.88 m. */
static void crate_beats_gate(passage_t *passage, bool is_planted) {
    const float crate = vary(passage, 2, 2.8f);
    const float height = is_planted ? vary(passage, 0.95f, 1.25f) : vary(passage, 0.5f, 0.8f);
    put_floor(passage, 0, 6, 0);
    put_walls(passage, 6, 1, 0);
    put_box(passage, "", vec3(crate, 0, 0.2f), vec3(crate + 0.6f, height, passage->half_width));
    put_slab(passage, "move: {path: [[0, -2.3, 0]], speed: 8, while: flag.lever == 1},", 4, 4.2f, 0,
             2.2f);
    fputs("triggers:\n", passage->out);
    put_trigger(passage, "use: on, flags: {lever: 1}", 0.3f, 1);
    audit_fixture_t fixture = finish(passage, 5.7f, 0,
                                     "audit:\n  - possible: event == goal\n"
                                     "  - {impossible: event == goal, without: flag.lever == 1}\n");
    assert_true(audit_passes(&fixture.report.checks[0]));
    assert_int_equal(fixture.report.checks[1].found, is_planted);
    assert_int_equal(audit_passes(&fixture.report.checks[1]), !is_planted);
    audit_fixture_release(&fixture);
}

static void hole_too_deep(passage_t *passage, bool is_planted) {
    const float near = vary(passage, 1.2f, 2);
    const float far = near + vary(passage, 1, 1.8f);
    const float depth = is_planted ? 1.37f : 1.27f;
    put_floor(passage, 0, near, 0);
    put_floor(passage, near, far, -depth);
    put_floor(passage, far, far + 2, 0);
    put_walls(passage, far + 2, 1, 0);
    fputs("triggers:\n", passage->out);
    audit_fixture_t fixture = finish(passage, far + 1.8f, 0, "");
    const audit_report_t *report = &fixture.report;
    if (is_planted) {
        assert_int_equal(report->trap_count, 1);
        assert_false(audit_passes(&report->checks[report->check_count - 1]));
        assert_near(in_file(&fixture, report->traps->at).y, passage->shift.y - depth, 0.01);
        assert_true(report->traps->run.exists);
    } else {
        assert_all_pass(report);
    }
    assert_int_equal(report->fall_count, 0);
    audit_fixture_release(&fixture);
}

/* It starts level with the ledge, and comes down within reach, or else stops short of that. */
static void lift_to_wait_for(passage_t *passage, bool is_planted) {
    const float speed = vary(passage, 0.3f, 0.6f);
    char keys[80];
    snprintf(keys, sizeof keys, "move: {path: [[0, %.2f, 0]], speed: %.2f, wait: 2},",
             is_planted ? -2.5 : -1.5, (double)speed);
    put_floor(passage, 0, 3.2f, 0);
    put_floor(passage, 3.2f, 5, 3);
    put_walls(passage, 5, 1, 0);
    put_slab(passage, keys, 2, 3.2f, -1.5f, 3);
    fputs("triggers:\n", passage->out);
    audit_fixture_t fixture = finish(passage, 4.7f, 3, "audit: [impossible: event == goal]");
    const audit_check_t *check = fixture.report.checks;
    assert_int_equal(check->found, is_planted);
    assert_int_equal(audit_passes(check), !is_planted);
    if (is_planted) {
        assert_true((float)check->run.route.ticks.count > (3 - 1.33f) / speed * SC_TICK_RATE);
    }
    audit_fixture_release(&fixture);
}

static void slot_in_outer_wall(passage_t *passage, bool is_planted) {
    const float slot = vary(passage, 1, 2.5f);
    put_floor(passage, 0, 5, 0);
    put_walls(passage, 5, slot, is_planted ? 1 : 0.6f);
    fputs("triggers:\n", passage->out);
    audit_fixture_t fixture = finish(passage, 4.8f, 0, "");
    assert_all_pass(&fixture.report);
    assert_int_equal(fixture.report.fall_count, is_planted);
    if (is_planted) {
        const sc_vec3 middle = turned(passage, slot + 0.5f, 0, passage->half_width);
        assert_between(vec_distance(in_file(&fixture, fixture.report.falls->at), middle), 0, 0.5);
        assert_true(fixture.report.falls->run.exists);
    }
    audit_fixture_release(&fixture);
}

static void try_family(fault_fn *fault, uint64_t family) {
    const char *seeds = getenv("SEEDS");
    const uint64_t count = seeds ? strtoull(seeds, NULL, 10) : 2;
    for (uint64_t seed = 0; seed < 2 * count; seed++) {
        passage_t passage;
        begin(&passage, family << 32 | seed / 2);
        fault(&passage, seed % 2 == 0);
    }
}

static void a_gap_that_only_a_late_jump_crosses(void **state) {
    (void)state;
    try_family(late_jump, 1);
}

static void a_crate_that_beats_a_gate(void **state) {
    (void)state;
    try_family(crate_beats_gate, 2);
}

static void a_hole_5_cm_too_deep(void **state) {
    (void)state;
    try_family(hole_too_deep, 3);
}

static void a_lift_that_must_be_waited_for(void **state) {
    (void)state;
    try_family(lift_to_wait_for, 4);
}

static void a_slot_in_an_outer_wall(void **state) {
    (void)state;
    try_family(slot_in_outer_wall, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_that_only_a_late_jump_crosses),
        cmocka_unit_test(a_crate_that_beats_a_gate),
        cmocka_unit_test(a_hole_5_cm_too_deep),
        cmocka_unit_test(a_lift_that_must_be_waited_for),
        cmocka_unit_test(a_slot_in_an_outer_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
