/* Settles whether a guard can walk somewhere by trying it, on the mover that it walks with. */
#ifndef SC_GAME_NAV_WALK_TEST_H
#define SC_GAME_NAV_WALK_TEST_H

#include "game/nav/ground_probe.h"

/* How far to either side a walk test may slide, in metres. */
#define SC_KEEP_LINE 0.04f
#define SC_MAY_SLIDE 0.35f

/* A corner of a path is passed this closely. */
#define SC_AT_POINT 0.05f

/* A goal may be this far from where a capsule fits, beside a wall or an edge. */
#define SC_NEAR_ENOUGH 0.2f

typedef struct sc_walk_result {
    sc_vec3 end;    /* the last place that it stood safely */
    float gap;      /* from there to the goal */
    sc_vec3 bend;   /* where it was farthest above or below the straight line */
    float sag;      /* and by how much */
    float narrow;   /* the distance that it went without room, if that was measured */
    bool scrambled; /* up or down a step, where it was narrow */
    uint32_t strides;
} sc_walk_result;

/* Walks at the goal until it is there, is stopped, strays beyond the leeway or nears a drop. */
sc_walk_result sc_walk_test(sc_vec3 from, sc_vec3 to, float leeway,
                            const sc_mover_context *context);

/* The same, but it also measures how much of the way is narrow, and stops beyond the most. */
sc_walk_result sc_walk_test_clearance(sc_vec3 from, sc_vec3 to, float leeway, float max_narrow,
                                      const sc_mover_context *context);

static inline bool walk_test_arrived(const sc_walk_result *test) {
    return test->gap < SC_KEEP_LINE;
}

#endif
