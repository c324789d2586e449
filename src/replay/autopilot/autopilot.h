/* The autopilot: it follows the level's route, round and round, with a player's commands. */
#ifndef REPLAY_AUTOPILOT_AUTOPILOT_H
#define REPLAY_AUTOPILOT_AUTOPILOT_H

#include "level/level.h"
#include "replay/autopilot/route_path.h"
#include "replay/tick_view.h"

/* How far it has got with one step. It starts from zero. */
typedef struct step_progress {
    int32_t ticks;   /* since it began */
    int32_t flown;   /* ticks */
    int32_t waited;  /* ticks, since it was done */
    int32_t stalled; /* ticks since it last got any nearer */
    float nearest;   /* to where it is going */
    int32_t held;    /* ticks, since jump was pressed */
    route_path_t path;
    bool arrived, pressed, took_off, has_path, done;
} step_progress_t;

/* Plain old data, kept in every snapshot. Zero is the start of the route. */
typedef struct autopilot {
    uint32_t step;
    step_progress_t progress;
    sc_command aim;    /* as the last `aim` step left it */
    int32_t ticks_off; /* for which someone else has been driving */
} autopilot_t;

/* The command for the tick after `tick_view`. The level must have a route. `gave_up` is written
 * only if a step is given up. */
sc_command autopilot_steer(autopilot_t *autopilot, const tick_view_t *tick_view,
                           sc_reason *gave_up);

/* Counts a tick that someone else drove; `placed` if the hero was moved in it. */
void autopilot_skip_tick(autopilot_t *autopilot, bool placed);

/* Picks the route up again after a takeover, at the nearest place that it can walk straight to.
 * If there is none it starts over, and returns false: put the hero back at the start. */
bool autopilot_rejoin(autopilot_t *autopilot, const tick_view_t *tick_view);

#endif
