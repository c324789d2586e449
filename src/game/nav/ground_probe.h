/* Where a guard will set foot: never over a drop that it could not climb, or on what is deadly. */
#ifndef SC_GAME_NAV_GROUND_PROBE_H
#define SC_GAME_NAV_GROUND_PROBE_H

#include "game/mover/mover.h"

/* Places further apart in height than this are on different floors. */
#define SC_SAME_FLOOR 0.6f

/* Metres. Paths prefer this gap to every wall. They are proved with a body a shade larger than a
 * guard's, so that a guard on nearly the same line is sure to fit. */
#define SC_WALL_GAP 0.1f
#define SC_WALK_SLACK 0.005f
#define SC_SPARE_HEADROOM 0.02f

/* The last line of defence, tested on every step that a guard takes. */
bool sc_has_footing(const sc_mover *mover, const sc_mover_context *context);

/* The stricter test that paths pass: there is ground ahead, to the left and to the right. */
bool sc_has_margin(sc_vec3 foot, sc_vec3 heading, const sc_mover_context *context);

/* The height of harmless ground within a waist's height above or below a place, or NAN. */
float sc_level_at(sc_vec3 place, const sc_mover_context *context);

/* The change in level that does not make a way narrow. */
float sc_easy_rise(const sc_mover_params *body);

/* Whether the ground to the left and to the right is in line with the level under the foot. */
bool sc_is_even_across(sc_vec3 foot, float level, sc_vec3 heading, const sc_mover_context *context);

/* What paths prefer: even ground, and a gap to every wall. */
bool sc_has_room(sc_vec3 foot, float level, sc_vec3 heading, const sc_mover_context *context);

/* Where something dropped at a place would stand; with nothing under it, the place itself. */
sc_vec3 sc_ground_under(const sc_query_world *query_world, sc_vec3 place);

/* The distance over the ground, plus any difference in height beyond one floor's. */
static inline float walking_gap(sc_vec3 a, sc_vec3 b) {
    return vec_xz_distance(a, b) + maxf(fabsf(a.y - b.y) - SC_SAME_FLOOR, 0);
}

/* A horizontal vector, turned a quarter of a circle toward higher yaw. */
static inline sc_vec3 sideways(sc_vec3 v) {
    return vec3(v.z, 0, -v.x);
}

/* A horizontal vector, turned an eighth of a circle toward higher yaw (side 1) or lower (-1). */
static inline sc_vec3 veer(sc_vec3 v, float side) {
    return vec_scale(vec3(v.x + side * v.z, 0, v.z - side * v.x), 0.70710678f);
}

#endif
