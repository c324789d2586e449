/* Takes the route's steps in turn: when each ends, and which comes next. */
#include "replay/autopilot/autopilot.h"

#include "replay/autopilot/route_actions.h"

enum {
    PATIENCE_TICKS = 4 * SC_TICK_RATE /* without getting nearer, before a step is given up */
};

static void begin_step(autopilot_t *self, uint32_t step) {
    self->step = step;
    self->progress = (step_progress_t){0};
}

/* An `until` takes the place of the step's own end, and a `timeout` that of its patience. */
static bool has_ended(const step_context_t *turn, bool job_done) {
    const level_step_t *step = turn->step;
    const step_progress_t *progress = turn->progress;
    if (step->timeout_ticks > 0 && progress->ticks >= step->timeout_ticks) {
        return true;
    }
    if (step->has_until) {
        return tick_view_meets(turn->now, &step->until);
    }
    const bool on_pad = turn->hero->mode == SC_MODE_TELEPORT;
    return job_done || on_pad || (step->timeout_ticks == 0 && progress->stalled >= PATIENCE_TICKS);
}

/* Returns false, with no command, once the step and its wait are over. */
static bool run_step(autopilot_t *self, const tick_view_t *now, sc_command *command) {
    const level_t *place = now->level;
    step_progress_t *progress = &self->progress;
    step_context_t turn = {
        .step = &place->route[self->step],
        .next = &place->route[(self->step + 1) % place->route_count],
        .now = now,
        .hero = &now->frame.state->hero,
        .progress = progress,
        .aim = &self->aim,
        .command = self->aim,
    };
    if (!progress->done) {
        const bool job_done = step_act(&turn);
        progress->done = has_ended(&turn, job_done);
        progress->ticks++;
    }
    *command = progress->done ? self->aim : turn.command;
    step_aim(turn.step, command);
    if (!progress->done || turn.hero->mode == SC_MODE_TELEPORT) {
        return true;
    }
    return progress->waited++ < turn.step->wait_ticks;
}

sc_command autopilot_steer(autopilot_t *self, const tick_view_t *now) {
    const level_t *place = now->level;
    if (sc_log_has(&now->frame.log, SC_EVENT_RESPAWN)) {
        const level_step_t *step = &place->route[self->step];
        const bool was_meant = step->has_until && tick_view_meets(now, &step->until);
        if (!was_meant) {
            *self = (autopilot_t){0};
        }
    }

    /* A step that is over takes no time, but a route of only such steps must not spin. */
    sc_command command;
    for (uint32_t i = 0; !run_step(self, now, &command) && i < place->route_count; i++) {
        begin_step(self, (self->step + 1) % place->route_count);
    }
    return command;
}
