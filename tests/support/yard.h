/* Plays guards and a hero in an arena. Build the scene, post the guards, then start:
 *
 *     yard *y = *state;
 *     yard_lay_floor(y);
 *     yard_post(y, vec3(0, 0, 0), 90);
 *     yard_start(y, vec3(4, 0, 0));
 *     yard_run(y, 60); */
#ifndef TESTS_SUPPORT_YARD_H
#define TESTS_SUPPORT_YARD_H

#include "game/tick.h"
#include "support/arena.h"
#include "support/testing.h"

enum {
    YARD_GUARDS = 16,
    YARD_PATROL_POINTS = 8
};

typedef struct yard {
    arena scene;
    sc_params params; /* read at the start; afterwards change the frame's */
    sc_spawns layout;
    sc_guard_desc plans[YARD_GUARDS];
    sc_vec3 patrols[YARD_GUARDS][YARD_PATROL_POINTS];
    sc_bt *tree;
    sc_game_def *stage;
    sc_scratch *sim;
    sc_game_state frame;
    sc_command command; /* the hero's, on every tick */
} yard;

/* A cmocka test whose state is an empty yard. */
#define yard_test(name) cmocka_unit_test_setup_teardown(name, yard_set_up, yard_tear_down)
int yard_set_up(void **state);
int yard_tear_down(void **state);

/* Empties it, for a test that tries several scenes. */
yard *yard_renew(void **state);

/* Out of every guard's sight and hearing, on an island that the start adds. */
#define YARD_FAR_AWAY vec3(90, 0, 90)

/* 60 m square, with its top at y = 0. */
void yard_lay_floor(yard *y);

sc_guard_desc *yard_post(yard *y, sc_vec3 post, float yaw);

/* These apply to the guard that was posted last. */
void yard_add_patrol_point(yard *y, sc_vec3 point);
void yard_plant_tree(yard *y, const sc_bt_def *def);

/* A guard that walks from one point to the other and back. */
sc_guard_desc *yard_post_patrol(yard *y, sc_vec3 from, sc_vec3 to);

void yard_start(yard *y, sc_vec3 hero);
void yard_tick(yard *y);
void yard_run(yard *y, int32_t ticks);
void yard_put_hero(yard *y, sc_vec3 foot);

/* Each runs until it is so of the first guard, gives the ticks taken, and fails after `most`. */
int32_t yard_await_mode(yard *y, sc_guard_mode mode, int32_t most);
int32_t yard_await_reason(yard *y, sc_reason_code code, int32_t most);
int32_t yard_await_place(yard *y, sc_vec3 place, float within, int32_t most);

/* Lets every guard hear the hero at a place for one tick, then takes the hero far away. */
void yard_make_noise(yard *y, sc_vec3 place);

static inline sc_guard *yard_guard(const yard *y, uint32_t index) {
    return &y->frame.state->guards[index].guard;
}

static inline sc_vec3 yard_foot(const yard *y, uint32_t index) {
    return yard_guard(y, index)->mover.foot;
}

static inline sc_vec3 yard_hero(const yard *y) {
    return y->frame.state->hero.mover.foot;
}

/* The first guard's reason of this kind in the last tick. The test fails if there is none. */
sc_reason yard_reason(const yard *y, sc_reason_code code);

#endif
