/* What the autopilot does for each kind of step. */
#ifndef REPLAY_AUTOPILOT_ROUTE_ACTIONS_H
#define REPLAY_AUTOPILOT_ROUTE_ACTIONS_H

#include "replay/autopilot/autopilot.h"

/* One tick of one step. */
typedef struct step_context {
    const level_step_t *step, *next;
    const tick_view_t *tick_view;
    const sc_hero *hero;
    step_progress_t *progress;
    sc_command *aim; /* outlasts the step */
    sc_command command;
} step_context_t;

/* Fills in the context's command, and returns whether the step has already done its job. */
bool step_act(step_context_t *context);

/* Lays the step's own `yaw` and `pitch` over a command's. */
void step_aim(const level_step_t *step, sc_command *command);

#endif
