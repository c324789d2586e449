/* One mover in an arena, with default parameters and a log:
 *
 *     rig *r = *state;                  (from RIG_TEST)
 *     arena_floor(&r->scene);
 *     rig_start(r, vec3(0, 0, 0));
 *     r->drive.wish = vec3(4.2f, 0, 0);
 *     rig_run(r, 60); */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "game/mover/mover.h"
#include "support/arena.h"
#include "support/testing.h"

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_create, rig_destroy)
#define RIG_SPEED 4.2f
#define RIG_MOST_SOLIDS 1024

typedef struct rig {
    arena scene;
    sc_mover_params params;
    sc_mover mover;
    sc_mover_input drive;
    uint32_t solids_off[RIG_MOST_SOLIDS / 32]; /* a bit for each */
    sc_log log;
    sc_mover_context context;
    /* All since rig_start: */
    int32_t tick;
    int32_t events[SC_EVENT_KINDS];
    int32_t ticks_in_air;
    uint32_t touched; /* contact classes */
    float highest;    /* of the foot */
} rig;

int rig_create(void **state);
int rig_destroy(void **state);

/* Empties the scene and restores the parameters, for the next row of a table. */
void rig_reset(rig *r);

/* Finishes the scene, if that is still to do, and places the mover with no drive. */
void rig_start(rig *r, sc_vec3 foot);
void rig_run(rig *r, int32_t ticks);

/* One tick with jump held. */
void rig_press(rig *r);

/* Runs up to and including the tick with this event, which must come within ten seconds. */
const sc_event *rig_until(rig *r, sc_event_kind kind);

/* The last tick's reason, which must be there. */
const sc_reason *rig_reason(const rig *r, sc_reason_code code);
bool rig_has_reason(const rig *r, sc_reason_code code);

/* A horizontal velocity, turned from +x toward +z. */
sc_vec3 rig_heading(float degrees, float speed);

/* How far the capsule is inside the level, by the independent check; 0 if it is clear. */
double rig_overlap(const rig *r);

#endif
