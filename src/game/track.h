/* How the level drives a solid: the track that it runs on, and how far along that it is. Nothing
 * here knows who is in the way. */
#ifndef SC_GAME_TRACK_H
#define SC_GAME_TRACK_H

#include "base/arena.h"
#include "base/pod.h"
#include "collision/body.h"
#include "game/condition.h"

typedef struct sc_track {
    const sc_drive_desc *desc;
    const sc_condition *moves_while, *present_while; /* NULL for none */
    const sc_world *shape;
    const sc_vec3 *points;   /* the start, the path's own, and for a loop the start again */
    const double *distances; /* from the start to each */
    double length;           /* of a trip: in metres, or in degrees if it only turns */
    double step;             /* in one tick */
    double spin_step;        /* likewise, in degrees */
    uint32_t leg_count;
    int32_t wait_ticks, hold_ticks;
    sc_aabb range; /* round everywhere that the solid can be */
    bool
        stays_near; /* so its range can stand for it in the broad phase, which then never changes */
    bool runs_alone; /* it stays near, and has no conditions */
    bool turns;
    bool shuttles; /* along one line, with no turn: the commonest kind, which has a short cut */
} sc_track;

SC_POD_BEGIN
typedef struct sc_track_state {
    double travelled;
    double turned;                  /* degrees, by spinning and by whole laps */
    int32_t rest_ticks, hold_ticks; /* left */
    uint32_t is_wanted;             /* at the end, rather than at the start; 0 or 1 */
    uint32_t unused;
} sc_track_state;
SC_POD_END

/* Fills in all but the conditions. False if memory ran out. */
bool sc_track_init(sc_track *track, const sc_solid_desc *solid, const sc_world *shape,
                   sc_arena *arena);

static inline bool sc_track_moves(const sc_track *track) {
    return track->length > 0 || track->spin_step != 0;
}

sc_track_state sc_track_start(const sc_track *track);

/* Tells it whether its `while` holds in this tick. */
void sc_track_steer(const sc_track *track, sc_track_state *state, bool holds);

/* One tick on. False if that leaves the solid where it was. */
bool sc_track_advance(const sc_track *track, sc_track_state *state);

/* From where the solid is drawn. */
sc_vec3 sc_track_offset(const sc_track *track, const sc_track_state *state);
float sc_track_yaw(const sc_track *track, const sc_track_state *state);

/* Takes a tick for the bodies from `first` on, for as long as each runs alone and is out of reach
 * of a box round the characters. Gives the first that it left. */
uint32_t sc_run_clear_tracks(sc_game_state *state, uint32_t first, sc_aabb characters);

#endif
