/* The public calls, as a game makes them. */
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

#include "library/allocations.h"
#include "support/scene_builder.h"

#define game_test(name) cmocka_unit_test_setup_teardown(name, start_game, end_game)

enum {
    MOVER,
    CAMERA,
    GUARDS,
    ANIMATOR,
    SYSTEMS
};

/* All four systems, joined by the hero's figure, in a room far from the origin. */
typedef struct game {
    scene_builder_t scene;
    sc_system *systems[SYSTEMS];
    sc_figure hero;
    sc_shot shot;
    sc_guard_report guard;
    sc_stance stance;
    uint32_t hits;
    char file[8192];
    size_t room;
} game_t;

static const sc_point START = {9000, 0, -3};

static int start_game(void **state) {
    game_t *g = calloc(1, sizeof *g);
    g->scene.at = (sc_point){9000, 0, 0};
    scene_box(&g->scene, vec3(-7, -1, -7), vec3(7, 0, 7));
    scene_box(&g->scene, vec3(-2, 0, 0), vec3(2, 3, 1));
    const sc_world *world = scene_finish(&g->scene)->world;
    const sc_guard_def guard = {.post = {9000, 0, 3}};
    *state = g;
    return sc_mover_create(world, &(sc_mover_def){.at = START}, &g->systems[MOVER], NULL) ||
           sc_camera_create(world, &g->systems[CAMERA], NULL) ||
           sc_guards_create(world, &guard, 1, &g->systems[GUARDS], NULL) ||
           sc_animator_create(&g->systems[ANIMATOR], NULL);
}

static int end_game(void **state) {
    game_t *g = *state;
    for (size_t i = 0; i < SYSTEMS; i++) {
        sc_destroy(g->systems[i]);
    }
    scene_release(&g->scene);
    free(g);
    return 0;
}

/* Runs to and fro behind the wall, then stands to be found. Gives a hash of every system. */
static uint64_t play(game_t *g, int32_t first, int32_t last) {
    for (int32_t tick = first; tick <= last; tick++) {
        const float sway = tick / 40 % 2 ? -1 : 1;
        const sc_command command = {tick < 200 ? sway : 0, tick < 200, .jump = tick == 90};
        assert_int_equal(sc_mover_step(g->systems[MOVER], &command, &g->hero, NULL), SC_OK);
        assert_int_equal(sc_camera_step(g->systems[CAMERA], &g->hero, NULL, &g->shot, NULL), SC_OK);
        assert_int_equal(sc_guards_step(g->systems[GUARDS], &g->hero, &g->guard, NULL), SC_OK);
        assert_int_equal(sc_animator_step(g->systems[ANIMATOR], &g->hero, &g->stance, NULL), SC_OK);
        if (g->guard.hit) {
            g->hits++;
            sc_mover_push(g->systems[MOVER], g->guard.push, g->guard.push_ticks, NULL);
        }
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < SYSTEMS; i++) {
        hash = hash * 31 + sc_state_hash(g->systems[i]);
    }
    return hash;
}

static void a_tick_allocates_nothing(void **state) {
    game_t *g = *state;
    assert_true(allocations > 0);
    allocations = 0;
    play(g, 1, 900);
    assert_true(g->hits > 0); /* so it heard, found its way round the wall, and attacked */
    assert_int_equal(allocations, 0);
}

static void a_restored_state_plays_the_same_future(void **state) {
    game_t *g = *state;
    static char saved[SYSTEMS][16384];
    const uint64_t then = play(g, 1, 100);
    for (size_t i = 0; i < SYSTEMS; i++) {
        assert_int_equal(sc_save(g->systems[i], saved[i], sizeof saved[i], NULL), SC_OK);
    }
    const uint64_t later = play(g, 101, 600);
    assert_true(later != then);

    game_t *other = NULL;
    assert_int_equal(start_game((void **)&other), 0);
    for (size_t i = 0; i < SYSTEMS; i++) {
        assert_int_equal(sc_restore(g->systems[i], saved[i], sizeof saved[i], NULL), SC_OK);
        assert_int_equal(sc_restore(other->systems[i], saved[i], sizeof saved[i], NULL), SC_OK);
    }
    assert_true(play(g, 101, 600) == later);
    assert_true(play(other, 101, 600) == later);
    end_game((void **)&other);
}

static void a_state_that_is_short_damaged_or_foreign_is_refused(void **state) {
    game_t *g = *state;
    sc_system *mover = g->systems[MOVER];
    static char saved[16384];
    assert_int_equal(sc_save(mover, saved, sc_state_size(mover) - 1, NULL), SC_BAD_ARGUMENT);
    assert_int_equal(sc_save(mover, saved, sizeof saved, NULL), SC_OK);
    assert_int_equal(sc_restore(g->systems[CAMERA], saved, sizeof saved, NULL), SC_BAD_ARGUMENT);
    saved[40] ^= 1;
    assert_int_equal(sc_restore(mover, saved, sizeof saved, NULL), SC_BAD_ARGUMENT);
}

static void bad_arguments_are_errors_and_change_nothing(void **state) {
    game_t *g = *state;
    sc_system *mover = g->systems[MOVER];
    sc_system *made = NULL;
    const sc_world *world = g->scene.world;
    const sc_figure lost = {.foot = {NAN, 0, 0}};
    const sc_node orphan = {.kind = SC_NODE_SELECTOR, .child_count = 3};
    const uint64_t before = play(g, 1, 10);
    const sc_result results[] = {
        sc_mover_create(NULL, &(sc_mover_def){0}, &made, NULL),
        sc_mover_create(world, &(sc_mover_def){.value_count = 1}, &made, NULL),
        sc_mover_create(world, &(sc_mover_def){.reserved = {1}}, &made, NULL),
        sc_guards_create(world, &(sc_guard_def){0}, 0, &made, NULL),
        sc_guards_create(world, &(sc_guard_def){.nodes = &orphan, .node_count = 1}, 1, &made, NULL),
        sc_mover_step(NULL, &(sc_command){0}, &g->hero, NULL),
        sc_mover_step(mover, NULL, &g->hero, NULL),
        sc_mover_step(mover, &(sc_command){0}, NULL, NULL),
        sc_mover_step(mover, &(sc_command){.move_x = INFINITY}, &g->hero, NULL),
        sc_mover_step(g->systems[CAMERA], &(sc_command){0}, &g->hero, NULL),
        sc_mover_put(mover, lost.foot, NULL),
        sc_mover_push(mover, vec3(NAN, 0, 0), 1, NULL),
        sc_camera_step(g->systems[CAMERA], &lost, NULL, &g->shot, NULL),
        sc_guards_step(g->systems[GUARDS], &lost, &g->guard, NULL),
        sc_guards_stun(g->systems[GUARDS], 1, 60, vec3(0, 0, 0), NULL),
        sc_animator_step(g->systems[ANIMATOR], &(sc_figure){.action = 99}, &g->stance, NULL),
        sc_switch_solid(mover, 2, false, NULL),
        sc_switch_solid(g->systems[ANIMATOR], 0, false, NULL),
        sc_set(mover, NULL, 1, NULL),
        sc_set(mover, "move.snap", 0.5, NULL),
        sc_mover_end_recording(mover, NULL),
        sc_set(mover, "jump.speed", NAN, NULL),
        sc_set(g->systems[GUARDS], "guard.radius", 0.5, NULL),
        sc_get(mover, "jump.speed", NULL, NULL),
        sc_save(NULL, g->file, sizeof g->file, NULL),
        sc_restore(mover, NULL, sizeof g->file, NULL)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (results[i] == SC_OK) {
            fail_msg("call %zu was accepted", i);
        }
    }
    assert_null(made);
    assert_true(play(g, 1, 0) == before);
}

static void parameters_go_by_name(void **state) {
    game_t *g = *state;
    sc_error error;
    double value = 0;
    assert_int_equal(sc_set(g->systems[MOVER], "jump.sped", 9, &error), SC_UNKNOWN_NAME);
    assert_contains(error.message, "jump.speed");
    assert_int_equal(sc_set(g->systems[MOVER], "jump.speed", 9, NULL), SC_OK);
    assert_int_equal(sc_get(g->systems[MOVER], "jump.speed", &value, NULL), SC_OK);
    assert_near(value, 9, 0);

    sc_mover_step(g->systems[MOVER], &(sc_command){.jump = true}, &g->hero, NULL);
    uint32_t count = 0;
    const sc_event *events = sc_events(g->systems[MOVER], &count);
    assert_int_equal(count, 1);
    assert_string_equal(sc_event_name(events[0].kind), "jump");
    assert_near(events[0].value, 9, 0);
    assert_near(events[0].at.x + sc_world_origin(g->scene.world).x, START.x, 1e-3);
    assert_int_equal(sc_reasons(g->systems[MOVER], &count)[0].code, SC_JUMP_FROM_GROUND);
}

static void the_camera_cuts_to_a_mover_that_was_put(void **state) {
    game_t *g = *state;
    play(g, 300, 310);
    sc_mover_put(g->systems[MOVER], (sc_point){9000, 0, 2}, NULL);
    play(g, 311, 311);
    assert_true(g->hero.placed);
    assert_near(g->shot.lens.z, 1 + 0.28, 0.01);
}

static bool keep(void *user, const char *bytes, size_t size) {
    game_t *g = user;
    if (size > g->room) {
        return false;
    }
    g->room -= size;
    strncat(g->file, bytes, size);
    return true;
}

static void a_recording_goes_on_through_a_switched_solid(void **state) {
    game_t *g = *state;
    g->room = sizeof g->file - 1;
    assert_int_equal(sc_mover_record(g->systems[MOVER], keep, g, NULL), SC_OK);
    assert_int_equal(sc_mover_record(g->systems[MOVER], keep, g, NULL), SC_BAD_ARGUMENT);
    play(g, 1, 7);
    sc_switch_solid(g->systems[MOVER], 1, false, NULL);
    play(g, 8, 50);
    assert_int_equal(sc_mover_end_recording(g->systems[MOVER], NULL), SC_OK);
    assert_contains(g->file, "{tick: 8, switch_solid: {solid: 1, to: off}}");
    assert_contains(g->file, "\nticks: 50\n");
}

static sc_figure idle_for(game_t *g, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_int_equal(sc_mover_step(g->systems[MOVER], &(sc_command){0}, &g->hero, NULL), SC_OK);
    }
    return g->hero;
}

static void pushes_add_up(void **state) {
    game_t *g = *state;
    sc_mover_push(g->systems[MOVER], (sc_vec3){3, 0, 0}, 20, NULL);
    sc_mover_push(g->systems[MOVER], (sc_vec3){0, 0, -6}, 10, NULL);
    const sc_figure after = idle_for(g, 60);
    assert_near(after.foot.x - START.x, 1, 0.001);
    assert_near(after.foot.z - START.z, -1, 0.001);
}

static void an_upward_push_ends_with_no_more_than_gravity(void **state) {
    game_t *g = *state;
    idle_for(g, 1);
    sc_mover_push(g->systems[MOVER], (sc_vec3){0, 12, 0}, 30, NULL);
    sc_figure before = idle_for(g, 1);
    int32_t ticks = 0;
    for (sc_figure now = idle_for(g, 1); !now.grounded;
         before = now, now = idle_for(g, 1), ticks++) {
        assert_near(now.velocity.y, before.velocity.y, 18.0 / 60 + 0.001);
    }
    assert_true(ticks > 30);
}

static void a_stunned_guard_looks_where_the_push_came_from(void **state) {
    game_t *g = *state;
    const sc_figure hidden = {.foot = START, .grounded = true};
    for (int32_t with_hero = 0; with_hero < 2; with_hero++) {
        const double x = g->guard.figure.foot.x ? g->guard.figure.foot.x : 9000;
        assert_int_equal(sc_guards_stun(g->systems[GUARDS], 0, 20, (sc_vec3){-2, 0, 0}, NULL),
                         SC_OK);
        for (int32_t tick = 0; tick < 90; tick++) {
            sc_guards_step(g->systems[GUARDS], with_hero ? &hidden : NULL, &g->guard, NULL);
        }
        assert_int_equal(g->guard.mode, SC_GUARD_SUSPECT);
        assert_between(g->guard.figure.foot.x - x, 0.3, 1.2);
        assert_near(g->guard.figure.foot.z, 3, 0.05);
    }
}

static void too_long_a_stun_is_named_as_that(void **state) {
    game_t *g = *state;
    sc_error error;
    assert_int_equal(sc_guards_stun(g->systems[GUARDS], 0, UINT32_MAX, (sc_vec3){0}, &error),
                     SC_OUT_OF_RANGE);
    assert_contains(error.message, "4294967295 ticks are too many");
}

static void a_state_is_refused_in_a_world_with_another_origin(void **state) {
    game_t *g = *state;
    scene_builder_t moved = {.at = {9256, 0, 0}};
    scene_box(&moved, vec3(-7, -1, -7), vec3(7, 0, 7));
    scene_box(&moved, vec3(-2, 0, 0), vec3(2, 3, 1));
    const sc_world *world = scene_finish(&moved)->world;
    sc_system *others[] = {NULL, NULL, NULL};
    sc_mover_create(world, &(sc_mover_def){.at = {9256, 0, -3}}, &others[MOVER], NULL);
    sc_camera_create(world, &others[CAMERA], NULL);
    sc_guards_create(world, &(sc_guard_def){.post = {9256, 0, 3}}, 1, &others[GUARDS], NULL);
    for (size_t i = MOVER; i <= GUARDS; i++) {
        const size_t size = sc_state_size(g->systems[i]);
        assert_int_equal(sc_state_size(others[i]), size);
        assert_int_equal(sc_save(g->systems[i], g->file, sizeof g->file, NULL), SC_OK);
        assert_int_equal(sc_restore(others[i], g->file, size, NULL), SC_BAD_ARGUMENT);
        sc_destroy(others[i]);
    }
    scene_release(&moved);
}

static void a_failed_write_is_reported(void **state) {
    game_t *g = *state;
    g->room = sizeof g->file - 1;
    assert_int_equal(sc_mover_record(g->systems[MOVER], keep, g, NULL), SC_OK);
    g->room = 0;
    play(g, 1, 7);
    assert_int_equal(sc_mover_end_recording(g->systems[MOVER], NULL), SC_IO_FAILED);
}

/* A program built against one release runs with every later library only while these hold. */
static void public_structs_keep_their_sizes(void **state) {
    (void)state;
    const size_t sizes[][2] = {
        {sizeof(sc_error), 512},     {sizeof(sc_solid), 88},      {sizeof(sc_command), 32},
        {sizeof(sc_event), 48},      {sizeof(sc_reason), 56},     {sizeof(sc_node), 32},
        {sizeof(sc_leaf_call), 144}, {sizeof(sc_leaf), 48},       {sizeof(sc_value), 16},
        {sizeof(sc_figure), 96},     {sizeof(sc_mover_def), 72},  {sizeof(sc_shot), 112},
        {sizeof(sc_stance), 112},    {sizeof(sc_guard_def), 120}, {sizeof(sc_guard_report), 160}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(sizes[i][0], sizes[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_tick_allocates_nothing),
        game_test(a_restored_state_plays_the_same_future),
        game_test(a_state_that_is_short_damaged_or_foreign_is_refused),
        game_test(bad_arguments_are_errors_and_change_nothing),
        game_test(parameters_go_by_name),
        game_test(the_camera_cuts_to_a_mover_that_was_put),
        game_test(a_recording_goes_on_through_a_switched_solid),
        game_test(pushes_add_up),
        game_test(an_upward_push_ends_with_no_more_than_gravity),
        game_test(a_stunned_guard_looks_where_the_push_came_from),
        game_test(too_long_a_stun_is_named_as_that),
        game_test(a_state_is_refused_in_a_world_with_another_origin),
        game_test(a_failed_write_is_reported),
        cmocka_unit_test(public_structs_keep_their_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
