/* sc_game, as a game calls it. The yard is far from the origin, to show whose coordinates come out.
 */
#include "support/game_fixture.h"

#include <stdlib.h>

#include "library/allocations.h"

#define YARD                                                                                       \
    "sconce: 1\nhero: {at: [9000, 0, 0], yaw: 90}\nflags: {open: 0}\nsolids:\n"                    \
    "  - box: [[8970, -1, -30], [9030, 0, 30]]\n"                                                  \
    "  - {name: wall, box: [[9005, 0, -2], [9007, 3, 2]]}\n"                                       \
    "  - {name: slope, ramp: [[8990, 0, 10], [8994, 2, 14]], up: +x}\n"                            \
    "  - {name: crate, box: [[8999, 0, -11], [9001, 1, -9]], movable: on}\n"                       \
    "guards: [{name: grik, at: [9000, 0, 20], tree: {do: stand}}]\n"

#define game_test(name) cmocka_unit_test_setup_teardown(name, open_yard, close_yard)

enum {
    FLOOR,
    WALL,
    SLOPE,
    CRATE
};

static const sc_command STILL = {.move_x = 0}, EAST = {.move_x = 1};

static int open_yard(void **state) {
    sc_game_options options = sc_default_game_options();
    options.heroes = 2;
    options.spawned_guards = 2;
    options.added_solids = 2;
    *state = game_of_text(YARD, &options);
    return 0;
}

static int close_yard(void **state) {
    sc_game_destroy(*state);
    return 0;
}

static sc_actor_report report_of(const sc_game *game, int32_t actor) {
    sc_actor_report report;
    assert_ok(sc_game_actor(game, actor, &report, &error));
    return report;
}

static sc_game_hit cast(const sc_game *game, sc_probe probe, sc_point to) {
    sc_game_hit hit;
    assert_ok(sc_game_cast(game, &probe, to, &hit, &error));
    return hit;
}

static void casts_stop_a_radius_short_of_a_wall(void **state) {
    assert_ok(sc_game_tag_solid(*state, WALL, 77, &error));
    const sc_probe probes[] = {
        {.at = {9002, 1, 0}}, {{9002, 1, 0}, .radius = 0.5f}, {{9002, 1, 0}, 0.25f, .length = 1}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const sc_game_hit hit = cast(*state, probes[i], (sc_point){9010, 1, 0});
        assert_near(hit.distance, 3 - probes[i].radius, 0.002);
        assert_near(hit.point.x, 9005, 0.001);
        assert_near(hit.normal.x, -1, 1e-4);
        assert_true(hit.solid == WALL && hit.tag == 77 && hit.kind == SC_CONTACT_WALL);
    }
    const sc_game_hit over =
        cast(*state, (sc_probe){.at = {9002, 3.1, 0}}, (sc_point){9010, 3.1, 0});
    assert_true(over.solid == SC_NO_SOLID && over.actor == SC_NO_ACTOR);
}

static void a_cast_meets_actors_only_if_it_asks(void **state) {
    const sc_point beyond = {9000, 0.6, 25};
    sc_probe probe = {.at = {9000, 0.6, -3}};
    assert_int_equal(cast(*state, probe, beyond).actor, SC_NO_ACTOR);
    probe.actors = true;
    probe.but = SC_NO_ACTOR;
    assert_int_equal(cast(*state, probe, beyond).actor, SC_HERO);
    assert_near(cast(*state, probe, beyond).distance, 3 - 0.32, 0.002);
    probe.but = SC_HERO;
    assert_int_equal(cast(*state, probe, beyond).actor, 0);
    assert_near(cast(*state, probe, beyond).distance, 23 - 0.35, 0.002);
}

static void an_overlap_lists_each_solid_once_with_its_depth(void **state) {
    sc_game_hit hits[4];
    uint32_t count = 0;
    assert_ok(sc_game_overlap(*state, &(sc_probe){{9004.8, 0.4, 0}, .radius = 0.5f}, hits, 4,
                              &count, &error));
    assert_int_equal(count, 2);
    assert_int_equal(hits[0].solid + hits[1].solid, FLOOR + WALL);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(hits[i].distance, hits[i].solid == WALL ? 0.3 : 0.1, 0.001);
    }
}

static void a_report_gives_the_ground_and_the_contacts(void **state) {
    game_run(*state, EAST, 120);
    const sc_actor_report blocked = report_of(*state, SC_HERO);
    bool touches_wall = false;
    for (uint32_t i = 0; i < blocked.contact_count; i++) {
        touches_wall |=
            blocked.contacts[i].solid == WALL && fabs(blocked.contacts[i].point.x - 9005) < 0.01;
    }
    assert_true(touches_wall && blocked.ground.solid == FLOOR);
    assert_ok(sc_game_place(*state, SC_HERO, (sc_point){8992, 1.1, 12}, &error));
    game_run(*state, STILL, 20);
    assert_int_equal(report_of(*state, SC_HERO).ground.solid, SLOPE);
    assert_near(report_of(*state, SC_HERO).ground.normal.x, -1 / sqrt(5), 1e-3);
}

static void events_and_reasons_are_in_the_games_own_coordinates(void **state) {
    game_run(*state, STILL, 2);
    game_run(*state, (sc_command){.jump = true}, 1);
    uint32_t count = 0;
    const sc_event *event = sc_game_events(*state, &count);
    assert_true(count > 0 && event->kind == SC_EVENT_JUMP && event->actor == SC_HERO);
    assert_near(event->at.x, 9000, 0.01);
    assert_near(sc_game_reasons(*state, &count)->at.x, 9000, 0.01);
}

static void impulses_add_and_are_ballistic(void **state) {
    game_run(*state, STILL, 2);
    assert_ok(sc_game_add_impulse(*state, SC_HERO, (sc_vec3){-1, 6, 0}, &error));
    assert_ok(sc_game_add_impulse(*state, SC_HERO, (sc_vec3){-2, 6, 0}, &error));
    double apex = 0;
    for (int32_t tick = 0; tick < 60; tick++) {
        game_run(*state, STILL, 1);
        apex = fmax(apex, game_field(*state, "hero.y"));
    }
    assert_near(apex, 3.90, 0.01);
    assert_near(game_field(*state, "hero.x"), 8997, 0.01);
    assert_ok(sc_game_set_velocity(*state, SC_HERO, (sc_vec3){0, 2, 0}, &error));
    game_run(*state, STILL, 1);
    assert_near(report_of(*state, SC_HERO).figure.velocity.x, 0, 0);
    assert_near(report_of(*state, SC_HERO).figure.velocity.y, 2 - 18.0 / 60, 1e-4);
}

static void a_full_pool_is_an_error_and_an_old_id_is_refused(void **state) {
    sc_game *game = *state;
    const sc_guard_def def = {.post = {9010, 0, 10}};
    const sc_solid cube = cube_at((sc_point){9020, 1, 20}, 1);
    int32_t hero = 0;
    int32_t guard = 0;
    int32_t solid = 0;
    sc_error full;
    assert_ok(sc_game_add_hero(game, (sc_point){9000, 0, 5}, 0, &hero, &error));
    for (int32_t i = 0; i < 2; i++) {
        assert_ok(sc_game_spawn_guard(game, &def, &guard, &error));
        assert_ok(sc_game_add_solid(game, &cube, &solid, &error));
    }
    const uint64_t hash = sc_game_hash(game);
    assert_int_equal(sc_game_add_hero(game, def.post, 0, NULL, &full), SC_OUT_OF_RANGE);
    assert_int_equal(sc_game_spawn_guard(game, &def, NULL, &full), SC_OUT_OF_RANGE);
    assert_int_equal(sc_game_add_solid(game, &cube, NULL, &full), SC_OUT_OF_RANGE);
    assert_contains(full.message, "room for 2 added solids");
    assert_int_equal(sc_game_hash(game), hash);

    int32_t again[3];
    assert_ok(sc_game_remove_actor(game, hero, &error));
    assert_ok(sc_game_remove_actor(game, guard, &error));
    assert_ok(sc_game_remove_solid(game, solid, &error));
    assert_ok(sc_game_add_hero(game, (sc_point){9000, 0, 5}, 0, &again[0], &error));
    assert_ok(sc_game_spawn_guard(game, &def, &again[1], &error));
    assert_ok(sc_game_add_solid(game, &cube, &again[2], &error));
    assert_true(again[0] != hero && again[1] != guard && again[2] != solid);
    assert_int_not_equal(sc_game_place(game, hero, def.post, NULL), SC_OK);
    assert_int_not_equal(sc_game_place(game, guard, def.post, NULL), SC_OK);
    assert_int_not_equal(sc_game_switch_solid(game, solid, false, NULL), SC_OK);
    assert_ok(sc_game_place(game, again[1], def.post, &error));
}

static void bad_arguments_are_errors_and_change_nothing(void **state) {
    sc_game *game = *state;
    const uint64_t hash = sc_game_hash(game);
    const sc_point nowhere = {(double)NAN, 0, 0};
    const sc_vec3 endless = {INFINITY, 0, 0};
    sc_game_hit hit;
    double value = 0;
    const sc_result results[] = {
        sc_game_step(game, NULL, 1, NULL),
        sc_game_step(game, &(sc_command){.move_x = NAN}, 1, NULL),
        sc_game_step(game, (sc_command[3]){{0}}, 3, NULL),
        sc_game_step(NULL, &STILL, 1, NULL),
        sc_game_field(game, "hero.q", &value, NULL),
        sc_game_field(game, NULL, &value, NULL),
        sc_game_set(game, "jump.speed", -1, NULL),
        sc_game_set_flag(game, "shut", 1, NULL),
        sc_game_place(game, SC_HERO, nowhere, NULL),
        sc_game_place(game, 9, (sc_point){0}, NULL),
        sc_game_place(NULL, SC_HERO, (sc_point){0}, NULL),
        sc_game_push(game, SC_HERO, endless, 1, NULL),
        sc_game_add_impulse(game, SC_NO_ACTOR, (sc_vec3){0}, NULL),
        sc_game_hurt(game, 0, 1, NULL),
        sc_game_stun(game, SC_HERO, 1, (sc_vec3){0}, NULL),
        sc_game_remove_actor(game, SC_HERO, NULL),
        sc_game_add_hero(game, nowhere, 0, NULL, NULL),
        sc_game_spawn_guard(game, &(sc_guard_def){.node_count = 1}, NULL, NULL),
        sc_game_add_solid(game, &(sc_solid){.triangle_count = 1}, NULL, NULL),
        sc_game_move_solid(game, WALL, (sc_vec3){0}, 0, NULL),
        sc_game_move_solid(game, CRATE, endless, 0, NULL),
        sc_game_switch_solid(game, 99, true, NULL),
        sc_game_make_noise(game, (sc_point){0}, -1, NULL),
        sc_game_cast(game, &(sc_probe){.radius = -1}, (sc_point){0}, &hit, NULL),
        sc_game_restore(game, "short", 5, NULL),
        sc_game_end_recording(game, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (results[i] == SC_OK) {
            fail_msg("call %zu was taken", i);
        }
    }
    assert_int_equal(sc_game_hash(game), hash);
    assert_near(game_field(game, "tick"), 0, 0);
}

static void a_solid_is_switched_once_for_everyone(void **state) {
    sc_game *game = *state;
    const sc_guard_def def = {.post = {9009, 0, 0}, .yaw = -90};
    int32_t guard = 0;
    assert_ok(sc_game_place(game, SC_HERO, (sc_point){9004, 0, 0}, &error));
    assert_ok(sc_game_spawn_guard(game, &def, &guard, &error));
    game_run(game, STILL, 2);
    assert_int_equal(report_of(game, guard).sees, SC_NO_ACTOR);
    assert_ok(sc_game_switch_solid(game, WALL, false, &error));
    game_run(game, STILL, 1);
    assert_int_equal(report_of(game, guard).sees, SC_HERO);
    assert_int_equal(cast(game, (sc_probe){.at = {9004, 1, 1}}, (sc_point){9010, 1, 1}).solid,
                     SC_NO_SOLID);
}

static void a_thick_solid_that_comes_on_puts_the_hero_outside(void **state) {
    assert_ok(sc_game_switch_solid(*state, WALL, false, &error));
    assert_ok(sc_game_place(*state, SC_HERO, (sc_point){9005.8, 0, 0}, &error));
    game_run(*state, STILL, 2);
    assert_ok(sc_game_switch_solid(*state, WALL, true, &error));
    game_run(*state, STILL, 2);
    assert_near(game_field(*state, "hero.x"), 9005 - 0.32, 0.02);
}

static void an_added_solid_blocks_and_a_removed_one_does_not(void **state) {
    sc_solid cube = cube_at((sc_point){9003, 1, 0}, 1);
    int32_t solid = 0;
    cube.tag = 5;
    assert_ok(sc_game_add_solid(*state, &cube, &solid, &error));
    game_run(*state, EAST, 90);
    assert_near(game_field(*state, "hero.x"), 9002 - 0.32, 0.01);
    assert_int_equal(cast(*state, (sc_probe){.at = {9003, 9, 0}}, (sc_point){9003, 0, 0}).tag, 5);
    assert_ok(sc_game_remove_solid(*state, solid, &error));
    game_run(*state, EAST, 90);
    assert_near(game_field(*state, "hero.x"), 9005 - 0.32, 0.01);
}

static void a_guard_hits_the_hero_that_it_sees(void **state) {
    sc_game *game = *state;
    int32_t second = 0;
    assert_ok(sc_game_add_hero(game, (sc_point){9020, 0, -17}, 0, &second, &error));
    assert_ok(sc_game_spawn_guard(game, &(sc_guard_def){.post = {9020, 0, -20}}, NULL, &error));
    game_run(game, STILL, 100);
    assert_near(report_of(game, second).health, 80, 0);
    assert_near(game_field(game, "hero2.hp"), 80, 0);
    assert_near(game_field(game, "hero.hp"), 100, 0);
}

static void a_step_a_save_and_a_restore_allocate_nothing(void **state) {
    sc_game *game = *state;
    const size_t size = sc_game_state_size(game);
    void *saved = malloc(size);
    sc_array file = {0};
    assert_true(sc_array_reserve(&file, 1 << 20, 1));
    assert_ok(sc_game_spawn_guard(game, &(sc_guard_def){.post = {9009, 0, 0}}, NULL, &error));
    assert_ok(sc_game_record(game, append_bytes, &file, &error));
    const size_t before = allocations;
    assert_true(before > 0);
    for (int32_t round = 0; round < 30; round++) {
        assert_ok(sc_game_save(game, saved, size, NULL, &error));
        game_run(game, EAST, 20);
        assert_ok(sc_game_restore(game, saved, size, &error));
        assert_ok(sc_game_make_noise(game, (sc_point){9000, 0, 0}, 20, &error));
        game_run(game, (sc_command){.move_z = round % 2 ? 1 : -1}, 20);
    }
    assert_int_equal(allocations, before);
    assert_true(game_field(game, "guard2.x") < 9005);
    sc_array_release(&file);
    free(saved);
}

static void a_restore_brings_back_the_parameters_and_refuses_damage(void **state) {
    sc_game *game = *state;
    char *saved = malloc(sc_game_state_size(game));
    size_t used = 0;
    double speed = 0;
    assert_ok(sc_game_save(game, saved, sc_game_state_size(game), &used, &error));
    assert_ok(sc_game_set(game, "stat.speed", 9, &error));
    for (size_t i = 0; i < used; i++) {
        saved[i] ^= 1;
        assert_int_equal(sc_game_restore(game, saved, used, NULL), SC_BAD_ARGUMENT);
        saved[i] ^= 1;
    }
    assert_ok(sc_game_restore(game, saved, used, &error));
    assert_ok(sc_game_get(game, "stat.speed", &speed, &error));
    assert_near(speed, 4.2, 1e-6);
    free(saved);
}

static void a_game_of_its_own_triangles_has_lanterns_and_teleports(void **state) {
    (void)state;
    const sc_solid floor = cube_at((sc_point){0, -20, 0}, 20);
    const sc_game_def def = {.solid_count = 1,
                             .solids = &floor,
                             .lantern_count = 1,
                             .lanterns = &(sc_point){1, 0.5, 0},
                             .teleport_count = 1,
                             .teleports = &(sc_teleport){{3, 0, 0}, {3, 0, 10}}};
    sc_game *game = NULL;
    assert_ok(sc_game_create(&def, NULL, &game, &error));
    game_run(game, EAST, 100);
    game_run(game, (sc_command){.light = true}, 1);
    assert_near(game_field(game, "hero.z"), 10, 0.001);
    assert_true(report_of(game, SC_HERO).figure.lit);
    sc_game_destroy(game);
}

static void actors_solids_and_triangles_are_listed(void **state) {
    sc_game *game = *state;
    int32_t second = 0;
    int32_t ids[4] = {0};
    assert_int_equal(sc_game_add_hero(game, (sc_point){9002, 0, 5}, 0, &second, NULL), SC_OK);
    assert_int_equal(sc_game_actors(game, ids, 4), 3);
    assert_memory_equal(ids, ((int32_t[]){SC_HERO, second, 0}), 3 * sizeof *ids);
    assert_int_equal(sc_game_remove_solid(game, SLOPE, NULL), SC_OK);
    assert_int_equal(sc_game_solids(game, NULL, 0), 3);
    assert_int_equal(sc_game_solids(game, ids, 4), 3);
    assert_memory_equal(ids, ((int32_t[]){FLOOR, WALL, CRATE}), 3 * sizeof *ids);
    assert_int_equal(sc_game_triangles(game, SLOPE, NULL, 0), 0);

    const double middles[] = {9000, 9006, 9000};
    const double half_widths[] = {30, 1, 1};
    for (size_t i = 0; i < 3; i++) {
        float vertices[12 * 9];
        sc_solid_report report;
        assert_int_equal(sc_game_solid(game, ids[i], &report, NULL), SC_OK);
        assert_int_equal(sc_game_triangles(game, ids[i], vertices, 12), 12);
        for (size_t x = 0; x < COUNT_OF(vertices); x += 3) {
            assert_near(fabs(report.pivot.x + vertices[x] - middles[i]), half_widths[i], 1e-5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(casts_stop_a_radius_short_of_a_wall),
        game_test(a_cast_meets_actors_only_if_it_asks),
        game_test(an_overlap_lists_each_solid_once_with_its_depth),
        game_test(a_report_gives_the_ground_and_the_contacts),
        game_test(events_and_reasons_are_in_the_games_own_coordinates),
        game_test(impulses_add_and_are_ballistic),
        game_test(a_full_pool_is_an_error_and_an_old_id_is_refused),
        game_test(bad_arguments_are_errors_and_change_nothing),
        game_test(a_solid_is_switched_once_for_everyone),
        game_test(a_thick_solid_that_comes_on_puts_the_hero_outside),
        game_test(an_added_solid_blocks_and_a_removed_one_does_not),
        game_test(actors_solids_and_triangles_are_listed),
        game_test(a_guard_hits_the_hero_that_it_sees),
        game_test(a_step_a_save_and_a_restore_allocate_nothing),
        game_test(a_restore_brings_back_the_parameters_and_refuses_damage),
        cmocka_unit_test(a_game_of_its_own_triangles_has_lanterns_and_teleports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
