/* The one rule for what a guard can see. Its perception, its club and the drawn vision cones all
 * ask here. */
#ifndef SC_GAME_GUARD_SIGHT_H
#define SC_GAME_GUARD_SIGHT_H

#include "game/mover/mover.h"

/* A guard's end of the line. */
typedef struct sc_viewer {
    const sc_guard_params *params; /* its own */
    const sc_query_world *query_world;
    sc_vec3 foot, eye;
    float yaw;
} sc_viewer;

/* An eye that is above the guard's own head stays under the ceiling. */
sc_viewer sc_viewer_of(const sc_mover *guard, const sc_guard_params *params,
                       const sc_query_world *query_world);

typedef struct sc_line {
    int32_t solid; /* in the way, or SC_NO_SOLID */
    sc_vec3 end;   /* the head or chest that it reaches, or else where the solid stops it */
} sc_line;

/* To a body's head or chest: either will do. */
sc_line sc_line_to_body(const sc_query_world *query_world, sc_vec3 from,
                        const sc_character_capsule *body);

typedef struct sc_sight {
    sc_reason_code code; /* one of SC_SIGHT_*: the first test that failed, if any did */
    float distance;      /* from foot to foot */
    float angle;         /* off the facing, 0 to 180 */
    float pitch;         /* of the more level line, up being positive; 0 if not reached */
    sc_line line;        /* if it was not reached, it ends at the body's foot */
} sc_sight;

float sc_sight_range(const sc_guard_params *params, bool hero_lit, bool in_shadow);
float sc_angle_off(sc_vec3 foot, float yaw, sc_vec3 place);

/* Tests the distance, the angle, the pitch and the line, in that order. */
sc_sight sc_test_sight(const sc_viewer *viewer, const sc_character_capsule *body, float range);

static inline bool sc_sight_sees(sc_reason_code code) {
    return code == SC_SIGHT_CLEAR || code == SC_SIGHT_X_RAY;
}

/* What a guard's sight found in this tick, or NULL at tick 0. */
const sc_reason *sc_sight_reason(const sc_log *log, int32_t guard);

#endif
