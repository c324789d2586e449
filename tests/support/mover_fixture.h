/* One mover in a built scene, with default parameters and a log:
 *
 *     mover_fixture_t *fixture = *state;  (from MOVER_FIXTURE_TEST)
 *     scene_floor(&fixture->scene);
 *     mover_fixture_start(fixture, vec3(0, 0, 0));
 *     fixture->input.wish = vec3(4.2f, 0, 0);
 *     mover_fixture_run(fixture, 60); */
#ifndef TESTS_SUPPORT_MOVER_FIXTURE_H
#define TESTS_SUPPORT_MOVER_FIXTURE_H

#include "game/mover/mover.h"
#include "support/scene_builder.h"
#include "support/testing.h"

#define MOVER_FIXTURE_TEST(test)                                                                   \
    cmocka_unit_test_setup_teardown(test, mover_fixture_create, mover_fixture_destroy)
#define MOVER_FIXTURE_SPEED 4.2f
#define MOVER_FIXTURE_MAX_SOLIDS 1024

typedef struct mover_fixture {
    scene_builder_t scene;
    sc_mover_params params;
    sc_mover mover;
    sc_mover_input input;
    uint32_t solids_off[MOVER_FIXTURE_MAX_SOLIDS / 32]; /* a bit for each */
    sc_log log;
    sc_mover_context context;
    /* All since mover_fixture_start: */
    int32_t tick;
    int32_t events[SC_EVENT_KINDS];
    int32_t ticks_in_air;
    uint32_t touched; /* contact classes */
    float highest;    /* of the foot */
} mover_fixture_t;

int mover_fixture_create(void **state);
int mover_fixture_destroy(void **state);

/* Empties the scene and restores the parameters, for the next row of a table. */
void mover_fixture_reset(mover_fixture_t *fixture);

/* Finishes the scene, if that is still to do, and places the mover with no input. */
void mover_fixture_start(mover_fixture_t *fixture, sc_vec3 foot);
void mover_fixture_run(mover_fixture_t *fixture, int32_t ticks);

/* One tick with jump held. */
void mover_fixture_press(mover_fixture_t *fixture);

/* Runs up to and including the tick with this event, which must come within ten seconds. */
const sc_event *mover_fixture_until(mover_fixture_t *fixture, sc_event_kind kind);

/* The last tick's reason, which must be there. */
const sc_reason *mover_fixture_reason(const mover_fixture_t *fixture, sc_reason_code code);
bool mover_fixture_has_reason(const mover_fixture_t *fixture, sc_reason_code code);

/* A horizontal velocity, turned from +x toward +z. */
sc_vec3 mover_fixture_heading(float degrees, float speed);

/* The stick, all the way over in such a direction. */
void mover_fixture_steer(mover_fixture_t *fixture, float degrees);

/* How far the capsule is inside the level, by the independent check; 0 if it is clear. */
double mover_fixture_overlap(const mover_fixture_t *fixture);

#endif
