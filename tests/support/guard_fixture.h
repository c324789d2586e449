/* Plays guards and a hero in a built scene. Build the scene, post the guards, then start:
 *
 *     guard_fixture_t *fixture = *state;
 *     guard_fixture_add_floor(fixture);
 *     guard_fixture_post(fixture, vec3(0, 0, 0), 90);
 *     guard_fixture_start(fixture, vec3(4, 0, 0));
 *     guard_fixture_run(fixture, 60); */
#ifndef TESTS_SUPPORT_GUARD_FIXTURE_H
#define TESTS_SUPPORT_GUARD_FIXTURE_H

#include "game/operation.h"
#include "game/solids.h"
#include "support/scene_builder.h"
#include "support/testing.h"

enum {
    GUARD_FIXTURE_GUARDS = 16,
    GUARD_FIXTURE_PATROL_POINTS = 8,
    GUARD_FIXTURE_NODES = 64
};

typedef struct guard_fixture {
    scene_builder_t scene;
    sc_params params; /* read at the start; afterwards change the frame's */
    sc_level_desc desc;
    sc_guard_desc descs[GUARD_FIXTURE_GUARDS];
    sc_vec3 patrols[GUARD_FIXTURE_GUARDS][GUARD_FIXTURE_PATROL_POINTS];
    sc_node nodes[GUARD_FIXTURE_NODES];
    sc_leaf leaves[GUARD_FIXTURE_NODES];
    sc_baked_level *baked;
    sc_game *running;
    sc_game_state *game; /* its state */
    sc_command command;  /* the hero's, on every tick */
} guard_fixture_t;

/* A cmocka test whose state is an empty yard. */
#define guard_fixture_test(name)                                                                   \
    cmocka_unit_test_setup_teardown(name, guard_fixture_set_up, guard_fixture_tear_down)
int guard_fixture_set_up(void **state);
int guard_fixture_tear_down(void **state);

/* Empties it, for a test that tries several scenes. */
guard_fixture_t *guard_fixture_renew(void **state);

/* Out of every guard's sight and hearing, on an island that the start adds. */
#define GUARD_FIXTURE_FAR_AWAY vec3(90, 0, 90)

/* 60 m square, with its top at y = 0. */
void guard_fixture_add_floor(guard_fixture_t *fixture);

sc_guard_desc *guard_fixture_post(guard_fixture_t *fixture, sc_vec3 post, float yaw);

/* These apply to the guard that was posted last. */
void guard_fixture_add_patrol_point(guard_fixture_t *fixture, sc_vec3 point);
void guard_fixture_set_tree(guard_fixture_t *fixture, const sc_bt_def *def);

/* A guard that walks from one point to the other and back. */
sc_guard_desc *guard_fixture_post_patrol(guard_fixture_t *fixture, sc_vec3 from, sc_vec3 to);

void guard_fixture_start(guard_fixture_t *fixture, sc_vec3 hero);
void guard_fixture_tick(guard_fixture_t *fixture);
void guard_fixture_run(guard_fixture_t *fixture, int32_t ticks);
void guard_fixture_put_hero(guard_fixture_t *fixture, sc_vec3 foot);

/* Each runs until it is so of the first guard, gives the ticks taken, and fails after `max`. */
int32_t guard_fixture_await_mode(guard_fixture_t *fixture, sc_guard_mode mode, int32_t max);
int32_t guard_fixture_await_reason(guard_fixture_t *fixture, sc_reason_code code, int32_t max);
int32_t guard_fixture_await_place(guard_fixture_t *fixture, sc_vec3 place, float within,
                                  int32_t max);

/* Lets every guard hear the hero at a place for one tick, then takes the hero far away. */
void guard_fixture_make_noise(guard_fixture_t *fixture, sc_vec3 place);

static inline sc_guard *guard_fixture_guard(const guard_fixture_t *fixture, uint32_t index) {
    return &fixture->game->guards[index];
}

static inline sc_vec3 guard_fixture_foot(const guard_fixture_t *fixture, uint32_t index) {
    return guard_fixture_guard(fixture, index)->mover.foot;
}

static inline sc_vec3 guard_fixture_hero(const guard_fixture_t *fixture) {
    return fixture->game->heroes[0].mover.foot;
}

/* The first guard's reason of this kind in the last tick. The test fails if there is none. */
sc_reason guard_fixture_reason(const guard_fixture_t *fixture, sc_reason_code code);

#endif
