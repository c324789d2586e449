/* In seeded rooms full of blocks, ramps and stairs, the audit reaches all that a flood fill and
 * random play do. SEEDS=N tries more rooms. */
#include <stdio.h>
#include <stdlib.h>

#include "base/trig.h"
#include "support/audit_fixture.h"
#include "support/distance.h"
#include "support/reachable_points.h"

enum {
    OBSTACLES = 9,
    RANDOM_TICKS = 200000,
    LIFE_TICKS = 4000 /* after which random play starts again, in case it is trapped */
};

static const float ROOM = 7; /* metres square */

static audit_fixture_t audit_room(uint64_t seed) {
    static const char *const KINDS[] = {"box", "box", "ramp", "stairs"};
    static const char *const MORE[] = {"", "", ", up: +x", ", up: -z, steps: 5"};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs("sconce: 1\nset: {battery.max: 0}\nhero: {at: [0.5, 0, 0.5]}\nsolids:\n"
          "  - box: [[0, -1, 0], [7, 0, 7]]\n"
          "  - box: [[-1, 0, -1], [0, 9, 8]]\n  - box: [[7, 0, -1], [8, 9, 8]]\n"
          "  - box: [[0, 0, -1], [7, 9, 0]]\n  - box: [[0, 0, 7], [7, 9, 8]]\n",
          out);
    for (size_t i = 0; i < OBSTACLES; i++) {
        const double x = (double)random_between(&seed, 1.2f, ROOM - 1);
        const double z = (double)random_between(&seed, 0, ROOM - 1);
        const double bottom = i % 8 == 1 ? (double)random_between(&seed, 0.8f, 2) : 0;
        const double width = (double)random_between(&seed, 0.4f, 2);
        const double height = (double)random_between(&seed, 0.2f, 2.2f);
        const double depth = (double)random_between(&seed, 0.4f, 2);
        fprintf(out, "  - {%s: [[%.2f, %.2f, %.2f], [%.2f, %.2f, %.2f]]%s}\n", KINDS[i % 4], x,
                bottom, z, x + width, bottom + height, z + depth, MORE[i % 4]);
    }
    fclose(out);
    audit_fixture_t fixture = audit_of_text(text, NULL);
    free(text);
    assert_int_equal(fixture.report.end, AUDIT_EXHAUSTED);
    return fixture;
}

/* Within the diagonal of a cell. */
static void assert_reached(const audit_fixture_t *fixture, sc_vec3 foot, const char *by) {
    const sc_point at = sc_world_point(replay_level(fixture->replay)->desc.world, foot);
    const audit_cell_t *cell = cell_nearest(fixture, at);
    if (!cell || vec_distance(cell->foot, foot) > sqrtf(3) * fixture->report.cell) {
        fail_msg("%s reached [%.2f, %.2f, %.2f], and the audit did not", by, at.x, at.y, at.z);
    }
}

static void compare_with_flood_fill(const audit_fixture_t *fixture) {
    const sc_level_desc *desc = &replay_level(fixture->replay)->desc;
    const reachable_points_t points = reachable_points_find(desc->world, desc->start, 2 * ROOM);
    assert_true(points.count > 10);
    for (uint32_t i = 0; i < points.count; i++) {
        assert_reached(fixture, points.places[i], "the flood fill");
    }
    free(points.places);
}

static void compare_with_random_play(const audit_fixture_t *fixture, uint64_t seed) {
    const sc_baked_level *level = replay_current(fixture->replay)->game->level;
    sc_game *game = NULL;
    assert_ok(sc_game_open(level, SC_GAMEPLAY, &game, &error));
    sc_command command = {.move_x = 0};
    for (int32_t tick = 0; tick < RANDOM_TICKS; tick++) {
        const sc_mover *mover = &game->state.heroes[0].mover;
        if (tick % LIFE_TICKS == 0) {
            sc_game_restart(game, &level->params);
        }
        if (random_between(&seed, 0, 20) < 1) {
            const sc_vec3 stick = sc_yaw_direction(random_between(&seed, 0, 360));
            command = (sc_command){stick.x, stick.z, .crouch = random_between(&seed, 0, 8) < 1};
        }
        command.jump = random_between(&seed, 0, 40) < 1;
        sc_game_tick(game, &command, 1);
        if (mover->grounded && tick % 8 == 0) {
            assert_reached(fixture, mover->foot, "random play");
        }
    }
    sc_game_close(game);
}

/* Even a crouching hero is clear of the level in every cell. */
static void assert_no_overlap(const audit_fixture_t *fixture) {
    const sc_world *world = replay_level(fixture->replay)->desc.world;
    const float radius = sc_params_default().mover.radius;
    for (uint32_t i = 0; i < fixture->report.cell_count; i++) {
        const sc_vec3 centre = vec_add_y(fixture->report.cells[i].foot, radius);
        assert_between(distance_to_world(world, centre, centre, 1), radius - 0.001f,
                       radius + 0.05f);
    }
}

static void it_reaches_all_that_flood_fill_and_random_play_do(void **state) {
    (void)state;
    const char *seeds = getenv("SEEDS");
    const uint64_t count = seeds ? strtoull(seeds, NULL, 10) : 1;
    for (uint64_t seed = 1; seed <= count; seed++) {
        audit_fixture_t fixture = audit_room(seed);
        compare_with_flood_fill(&fixture);
        compare_with_random_play(&fixture, seed);
        assert_no_overlap(&fixture);
        audit_fixture_release(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reaches_all_that_flood_fill_and_random_play_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
