/* Takes the route's steps in turn: when each ends, and which comes next. */
#include "replay/autopilot/autopilot.h"

#include "replay/autopilot/route_actions.h"

enum {
    PATIENCE_TICKS = 4 * SC_TICK_RATE /* without getting nearer, before a step is given up */
};

static void begin_step(autopilot_t *autopilot, uint32_t step) {
    autopilot->step = step;
    autopilot->progress = (step_progress_t){0};
}

/* An `until` takes the place of the step's own end, and a `timeout` that of its patience. */
static bool has_ended(const step_context_t *context, bool job_done) {
    const level_step_t *step = context->step;
    const step_progress_t *progress = context->progress;
    if (step->timeout_ticks > 0 && progress->ticks >= step->timeout_ticks) {
        return true;
    }
    if (step->has_until) {
        return tick_view_meets(context->tick_view, &step->until);
    }
    const bool on_pad = context->hero->mode == SC_MODE_TELEPORT;
    return job_done || on_pad || (step->timeout_ticks == 0 && progress->stalled >= PATIENCE_TICKS);
}

/* Returns false, with no command, once the step and its wait are over. */
static bool run_step(autopilot_t *autopilot, const tick_view_t *tick_view, sc_command *command) {
    const level_t *level = tick_view->level;
    step_progress_t *progress = &autopilot->progress;
    step_context_t context = {
        .step = &level->route[autopilot->step],
        .next = &level->route[(autopilot->step + 1) % level->route_count],
        .tick_view = tick_view,
        .hero = &tick_view->game.state->hero,
        .progress = progress,
        .aim = &autopilot->aim,
        .command = autopilot->aim,
    };
    if (!progress->done) {
        const bool job_done = step_act(&context);
        progress->done = has_ended(&context, job_done);
        progress->ticks++;
    }
    *command = progress->done ? autopilot->aim : context.command;
    step_aim(context.step, command);
    if (!progress->done || context.hero->mode == SC_MODE_TELEPORT) {
        return true;
    }
    return progress->waited++ < context.step->wait_ticks;
}

sc_command autopilot_steer(autopilot_t *autopilot, const tick_view_t *tick_view) {
    const level_t *level = tick_view->level;
    if (sc_log_has(&tick_view->game.log, SC_EVENT_RESPAWN)) {
        const level_step_t *step = &level->route[autopilot->step];
        const bool was_meant = step->has_until && tick_view_meets(tick_view, &step->until);
        if (!was_meant) {
            *autopilot = (autopilot_t){0};
        }
    }

    /* A step that is over takes no time, but a route of only such steps must not spin. */
    sc_command command;
    for (uint32_t i = 0; !run_step(autopilot, tick_view, &command) && i < level->route_count; i++) {
        begin_step(autopilot, (autopilot->step + 1) % level->route_count);
    }
    return command;
}
