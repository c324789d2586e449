/* What the autopilot does for each kind of step. */
#ifndef REPLAY_AUTOPILOT_ROUTE_ACTIONS_H
#define REPLAY_AUTOPILOT_ROUTE_ACTIONS_H

#include "replay/autopilot/autopilot.h"

/* One tick of one step. */
typedef struct step_turn {
    const level_step *step, *next;
    const moment *now;
    const sc_hero *hero;
    step_progress *progress;
    sc_command *aim; /* outlasts the step */
    sc_command command;
} step_turn;

/* Fills in the turn's command, and returns whether the step has already done its job. */
bool step_act(step_turn *turn);

/* Lays the step's own `yaw` and `pitch` over a command's. */
void step_aim(const level_step *step, sc_command *command);

#endif
