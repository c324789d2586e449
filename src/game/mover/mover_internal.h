/* One tick of the mover, as its parts share it:
 *
 *   mover.c        steering, and the order of the rest
 *   jump.c         presses, the buffer, coyote time, air jumps and the cut
 *   dash.c         the dash
 *   climb.c        ladders
 *   resize.c       to the size that is asked for, crouched or not, where that fits
 *   depenetrate.c  out of whatever it starts in
 *   ground_move.c  along the ground and up steps
 *   step_up.c      is that a step?
 *   stairs.c       is the flight too steep?
 *   ground_snap.c  back down onto the ground
 *   air_move.c     through the air
 *   sweep.c        straight on, until something is in the way
 *   diagnostics.c  events, reasons, and the measurements that they quote */
#ifndef SC_GAME_MOVER_MOVER_INTERNAL_H
#define SC_GAME_MOVER_MOVER_INTERNAL_H

#include "collision/bvh.h"
#include "collision/capsule.h"
#include "collision/cast.h"
#include "game/mover/clip_velocity.h"
#include "game/mover/gravity.h"
#include "game/mover/mover.h"

/* It rests SC_SKIN off a surface, but is stopped only by one that it would come within SC_CLEARANCE
 * of. The difference is what lets it glide over seams and along walls, whatever the rounding. */
#define SC_SKIN 0.0008f
#define SC_CLEARANCE 0.0002f

/* Heights that differ by less than this are one level. */
#define SC_SAME_LEVEL 0.02f

/* The cosine above which two normals are one. */
#define SC_SAME_NORMAL 0.999f

/* What stopped a move: a triangle, or another body. */
typedef struct sc_obstacle {
    sc_contact contact;
    bool is_body;
} sc_obstacle;

/* The top of something in the way. */
typedef struct sc_ledge {
    sc_reason_code result; /* SC_STEPPED, or one of the three refusals */
    sc_vec3 point, normal;
    uint32_t triangle;
    float base;   /* the height of the ground that it is measured from */
    sc_vec3 roof; /* what leaves too little room above it, if anything does */
    uint32_t roof_triangle;
    float stair_slope; /* of the flight that it is part of, where that is too steep */
} sc_ledge;

/* The hardest contact of one kind in this tick. */
typedef struct sc_impact {
    bool happened;
    sc_contact contact;
    float speed_lost;
} sc_impact;

/* What diagnostics.c has to log. What has not happened is not filled in, but for the wall. */
typedef struct sc_move_events {
    sc_impact wall, slope, ceiling, body, refusal;
    sc_ledge refused, climbed;
    bool stepped;
    float snapped; /* the deepest drop of any substep */
} sc_move_events;

/* What a tick needs to remember of the mover as it found it. */
typedef struct sc_move_start {
    sc_vec3 foot;
    float body_y;
    uint32_t touching, contact_count;
    sc_vec3 normals[SC_MAX_CONTACTS];
    uint8_t bump_debounce_ticks, refusal_debounce_ticks;
    bool grounded, fell_short;
} sc_move_start;

typedef struct sc_move {
    sc_mover *mover;
    const sc_mover_input *input;
    const sc_mover_params *params;
    const sc_query_world *query_world;
    sc_query_cache *cache;
    sc_log *log;
    float ground_cosine;       /* the least y of a walkable normal */
    sc_vec3 external_velocity; /* what is left of the input's */
    bool landed;
    bool is_clear;    /* of the level, as its last sweep found */
    bool one_surface; /* and all that it passed had the same zone and deadliness */
    sc_move_events events;
} sc_move;

static inline sc_vec3 move_face(const sc_move *move, uint32_t triangle) {
    const sc_world *world = move->query_world->world;
    const sc_vec3 normal = triangle < world->triangle_count
                               ? world->triangles[triangle].normal
                               : sc_query_triangle(move->query_world, triangle).normal;
    return normal.y < 0 ? vec_scale(normal, -1) : normal;
}

static inline int32_t move_solid(const sc_move *move, uint32_t triangle) {
    return sc_query_solid(move->query_world, triangle);
}

static inline bool move_ray(const sc_move *move, sc_vec3 from, sc_vec3 to, sc_hit *hit) {
    return sc_cast_ray_near(move->query_world, move->cache, from, to, hit);
}

static inline sc_capsule move_capsule(const sc_move *move, sc_vec3 foot, float padding) {
    const float radius = move->mover->radius;
    return (sc_capsule){vec_add_y(foot, radius), move->mover->height - 2 * radius,
                        radius + padding};
}

static inline sc_vec3 mover_middle(const sc_mover *mover) {
    return vec_add_y(mover->foot, mover->height / 2);
}

static inline float snap_reach(const sc_mover_params *params) {
    return params->step_height + params->snap_margin;
}

/* As opposed to on one of the triangle's edges. */
static inline bool is_on_face(const sc_move *move, const sc_contact *contact) {
    return vec_dot(contact->normal, move_face(move, contact->triangle)) > SC_SAME_NORMAL;
}

/* Horizontally, from the capsule into what it touches. */
static inline sc_vec3 contact_inward(const sc_contact *contact) {
    return vec_scale(vec_normalize(vec_xz(contact->normal)), -1);
}

/* ---- sweep.c ---- */

sc_contact_class sc_move_classify(const sc_move *move, sc_vec3 normal);
sc_contact sc_move_contact(const sc_move *move, const sc_sweep_hit *sweep_hit);

/* Whether it is with a steep face, as opposed to a ledge's edge that happens to push that way. */
bool sc_move_is_slope(const sc_move *move, const sc_contact *contact);

/* Moves the foot as far as it can go. If something stops it, gives that and the fraction covered.
 * `likely` is the distance within which a stop is expected: a hint, for speed. */
bool sc_move_sweep(sc_move *move, sc_vec3 by, float likely, sc_obstacle *obstacle, float *fraction);

/* Adds a contact to this tick's. */
void sc_move_add_contact(sc_move *move, const sc_contact *contact);

/* Takes the velocity that an obstacle has left it, and notes the loss. */
void sc_move_collide(sc_move *move, const sc_obstacle *obstacle, sc_vec3 velocity,
                     sc_vec3 external_velocity);

/* The move that takes it out of the other bodies. */
sc_vec3 sc_move_separation(const sc_move *move);

/* ---- step_up.c ---- */

/* Looks for a walkable top at or just beyond a contact, up to a step above `base`, with room on it
 * for the capsule. */
sc_ledge sc_move_test_step(const sc_move *move, const sc_contact *contact, float base);

/* An edge that would bear it, unless it is in a flight that is too steep. */
sc_ledge sc_move_judge_nose(const sc_move *move, const sc_contact *contact, float base);

/* The surface that a contact from above rests on. */
sc_ledge sc_move_find_footing(const sc_move *move, const sc_contact *contact, float base);

/* ---- stairs.c ---- */

/* The slope of the flight that rises from a ledge, if that is over the stair limit; otherwise 0. */
float sc_move_steep_stairs(const sc_move *move, const sc_contact *contact, const sc_ledge *ledge);

bool sc_move_has_next_step(const sc_move *move, const sc_contact *contact, const sc_ledge *ledge);

/* ---- ground_snap.c ---- */

typedef struct sc_snap_query {
    float lifted;  /* how far this substep has raised it, which it may always come back down */
    float reach;   /* how far below that it may go */
    float likely;  /* the drop that the slope so far predicts */
    float drift;   /* how far it may slide aside on the way */
    float highest; /* the highest ledge whose edge may bear it */
    float lowest;  /* the lowest ground that may */
} sc_snap_query;

typedef enum sc_snap_result {
    SC_SNAP_TO_FACE,
    SC_SNAP_TO_EDGE, /* which pushes too far sideways to be ground for a landing */
    SC_SNAP_NOTHING_BELOW,
    SC_SNAP_NO_FOOTHOLD
} sc_snap_result;

/* With no foothold, `first` is what it would slide down. */
sc_snap_result sc_move_snap_to_ground(sc_move *move, const sc_snap_query *snap, sc_ledge *footing,
                                      sc_obstacle *first);
void sc_move_stand(sc_move *move, sc_contact contact, const sc_ledge *footing);
void sc_move_regain_footing(sc_mover *mover);

/* Both end a time off the ground; only a landing is reported. */
void sc_move_settle(sc_move *move, const sc_contact *contact, const sc_ledge *footing);
void sc_move_land(sc_move *move, const sc_contact *contact, const sc_ledge *footing);
void sc_move_leave_ground(sc_move *move, sc_air_cause cause);

/* ---- ground_move.c, air_move.c: each moves for up to `time`, and gives the time left over ---- */

float sc_ground_move(sc_move *move, float time);
float sc_air_move(sc_move *move, float time);

/* ---- resize.c, depenetrate.c, jump.c ---- */

static inline float full_height(const sc_mover_params *params) {
    return maxf(params->height, 2 * params->radius);
}

static inline float crouched_height(const sc_mover_params *params) {
    return maxf(minf(params->crouch_height, params->height), 2 * params->radius);
}

void sc_move_resize(sc_move *move);

/* The clear place that the surfaces it overlaps push it to, if there is one. `deepest` is with
 * the surface that reaches farthest in, if any does. */
bool sc_move_find_room(const sc_move *move, sc_vec3 *place, sc_contact *deepest);

void sc_move_depenetrate(sc_move *move);

/* Gets out of a solid that it was placed in, or one that has been switched on round it. It may be
 * too far inside to touch any triangle. */
void sc_move_leave_solid_at_start(sc_move *move);
void sc_move_leave_enclosing_solid(sc_move *move);

void sc_move_jump(sc_move *move);
void sc_move_report_early_press(const sc_move *move);

/* ---- dash.c, climb.c ---- */

void sc_move_dash(sc_move *move);
void sc_move_end_dash(sc_move *move);

void sc_move_reach_for_ladder(sc_move *move);
void sc_move_let_go(sc_move *move, sc_climb_end how);

/* The whole of a climber's move. False, having not moved, if it has lost its hold. */
bool sc_move_climb(sc_move *move);

/* ---- diagnostics.c ---- */

void sc_move_report_cannot_stand(const sc_move *move, float height);
void sc_move_report_cannot_widen(const sc_move *move, const sc_contact *in_the_way);
void sc_move_report_leaving(const sc_move *move);
void sc_move_report_landing(const sc_move *move, const sc_contact *contact);

void sc_move_report(sc_move *move, const sc_move_start *before);

#endif
