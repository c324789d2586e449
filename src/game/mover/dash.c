/* The dash: a fixed speed and heading for a fixed time, with no gravity. */
#include "base/timestep.h"
#include "base/trig.h"
#include "game/mover/mover_internal.h"

static bool is_refused(const sc_move *move, sc_reason *reason) {
    const sc_dash *dash = &move->mover->dash;
    const sc_mover_params *params = move->params;
    const int32_t wait = maxi(to_ticks(params->dash_cooldown), to_ticks(params->dash_time));
    if (params->dash_speed == 0) {
        reason->code = SC_DASH_OFF;
    } else if (dash->wait_left > 0) {
        reason->code = SC_DASH_TOO_SOON;
        reason->value = (float)maxi(wait - dash->wait_left, 0);
        reason->limit = (float)wait;
    } else if (move->mover->dash_spent || move->input->weightless) {
        reason->code = SC_DASH_SPENT;
        reason->value = move->input->weightless;
    }
    return reason->code != SC_DASHED;
}

static void try_to_start(sc_move *move) {
    sc_mover *mover = move->mover;
    const sc_mover_params *params = move->params;
    sc_reason reason = {SC_DASHED, .at = mover->foot};
    if (is_refused(move, &reason)) {
        sc_log_reason(move->log, reason);
        return;
    }
    if (mover->climbing) {
        sc_move_let_go(move, SC_CLIMB_LET_GO);
    }
    const bool steered = vec_xz_length(move->input->stick) > 0;
    const int32_t ticks = maxi(to_ticks(params->dash_time), 1);
    mover->dash = (sc_dash){steered ? sc_direction_yaw(move->input->stick) : mover->yaw, ticks,
                            maxi(to_ticks(params->dash_cooldown), ticks)};
    mover->dash_spent = !mover->grounded;
    mover->jump_phase = SC_BALLISTIC;
    reason.value = params->dash_speed;
    reason.limit = (float)ticks;
    reason.more[0] = steered;
    sc_log_event(move->log,
                 (sc_event){SC_EVENT_DASH, .value = params->dash_speed, .at = mover->foot});
    sc_log_reason(move->log, reason);
}

/* Keeping the dash's speed would make its length depend on the friction, and on being in the air.
 */
void sc_move_end_dash(sc_move *move) {
    sc_mover *mover = move->mover;
    const float speed = vec_xz_length(mover->velocity);
    const float allowed = vec_xz_length(move->input->wish);
    mover->dash.ticks_left = 0;
    mover->velocity = vec_scale(vec_xz(mover->velocity), speed > allowed ? allowed / speed : 1);
}

void sc_move_dash(sc_move *move) {
    sc_mover *mover = move->mover;
    mover->dash.wait_left = maxi(mover->dash.wait_left - 1, 0);
    if (mover->dash.ticks_left == 1) {
        sc_move_end_dash(move);
    }
    mover->dash.ticks_left = maxi(mover->dash.ticks_left - 1, 0);
    if (move->input->dash) {
        try_to_start(move);
    }
    if (sc_mover_is_dashing(mover)) {
        mover->velocity = vec_scale(sc_yaw_direction(mover->dash.yaw), move->params->dash_speed);
    }
}
