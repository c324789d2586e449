/* Turns presses into jumps, and says why when it does not. */
#include "base/timestep.h"
#include "base/trig.h"
#include "game/mover/mover_internal.h"

enum {
    NEARLY_IN_TIME = 12 /* ticks past the buffer for which a landing still blames an early press */
};

static void log_jump(const sc_move *move, sc_event_kind kind, sc_reason reason) {
    reason.at = move->mover->foot;
    sc_log_event(move->log, (sc_event){.kind = kind, .value = reason.value, .at = reason.at});
    sc_log_reason(move->log, reason);
}

static bool can_push_off(const sc_mover *mover) {
    return sc_mover_is_supported(mover) || mover->wedged;
}

static void report_take_off(const sc_move *move, float speed, bool from_the_air) {
    const sc_mover *mover = move->mover;
    const sc_mover_params *params = move->params;
    const int32_t age = mover->jump_request.ticks - 1;
    sc_log_event(move->log, (sc_event){.kind = SC_EVENT_JUMP, .value = speed, .at = mover->foot});
    if (from_the_air) {
        log_jump(move, SC_EVENT_AIR_JUMP,
                 (sc_reason){.code = SC_JUMP_IN_AIR,
                             .value = (float)mover->air_jumps,
                             .limit = params->air_jumps,
                             .more = {speed}});
    } else if (!can_push_off(mover)) {
        log_jump(move, SC_EVENT_COYOTE,
                 (sc_reason){.code = SC_JUMP_COYOTE,
                             .value = (float)mover->air_ticks,
                             .limit = (float)to_ticks(params->coyote)});
    }
    if (age > 0) {
        log_jump(move, SC_EVENT_BUFFERED,
                 (sc_reason){.code = SC_JUMP_BUFFERED,
                             .value = (float)age,
                             .limit = (float)to_ticks(params->buffer)});
    }
    if (can_push_off(mover) && !mover->climbing && age == 0) {
        sc_log_reason(move->log,
                      (sc_reason){.code = SC_JUMP_FROM_GROUND,
                                  .value = speed,
                                  .more = {vec_xz_length(mover->velocity), mover->wedged},
                                  .at = mover->foot});
    }
}

static void take_off(sc_move *move, bool from_the_air) {
    sc_mover *mover = move->mover;
    const float speed = sc_jump_arc_of(move->params).speed;
    mover->air_jumps = (uint8_t)(mover->air_jumps + from_the_air);
    report_take_off(move, speed, from_the_air);
    if (mover->climbing) {
        sc_move_let_go(move, SC_CLIMB_LET_GO);
        mover->velocity =
            vec_scale(sc_yaw_direction(mover->ladder_yaw), -move->params->climb_speed);
    }
    if (sc_mover_is_dashing(mover)) {
        sc_move_end_dash(move);
    }
    /* An air jump must not slow a launch. */
    if (!from_the_air || mover->velocity.y < speed) {
        mover->velocity.y = speed;
        mover->jump_phase = SC_JUMP_UNCUT;
    }
    mover->jump_request = (sc_jump_request){0};
    mover->buffer_left = 0;
    sc_move_leave_ground(move, SC_JUMPED);
}

static int32_t solid_slid_on(const sc_move *move) {
    const sc_mover *mover = move->mover;
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        if (mover->contacts[i].kind == SC_CONTACT_STEEP) {
            return move_solid(move, mover->contacts[i].triangle);
        }
    }
    return SC_NO_SOLID;
}

static sc_jump_request refuse_jump(const sc_move *move) {
    const sc_mover *mover = move->mover;
    const sc_mover_params *params = move->params;
    if (mover->slope > 0 || mover->air.cause == SC_PLACED_IN_AIR) {
        return (sc_jump_request){1, SC_JUMP_NO_FOOTING, mover->slope, params->slope_limit,
                                 solid_slid_on(move)};
    }
    if (mover->air.cause == SC_JUMPED) {
        return (sc_jump_request){1, SC_JUMP_SPENT, (float)mover->air.ticks,
                                 (float)to_ticks(params->buffer), SC_NO_SOLID};
    }
    return (sc_jump_request){1, SC_JUMP_TOO_LATE, (float)mover->air_ticks,
                             (float)to_ticks(params->coyote), SC_NO_SOLID};
}

static void log_refusal(const sc_move *move, bool forgotten) {
    const sc_jump_request *request = &move->mover->jump_request;
    const float age = (float)(request->ticks - 1);
    const sc_vec3 at = move->mover->foot;
    if (forgotten) {
        sc_log_event(move->log, (sc_event){.kind = SC_EVENT_JUMP_MISSED, .value = age, .at = at});
    }
    sc_log_reason_about(move->log, request->solid,
                        (sc_reason){.code = request->refusal,
                                    .value = request->value,
                                    .limit = request->limit,
                                    .more = {age, move->mover->air_jumps},
                                    .at = at});
}

static void age_press(sc_mover *mover, int32_t buffer) {
    if (mover->buffer_left == 0 && mover->jump_request.ticks > buffer + NEARLY_IN_TIME) {
        mover->jump_request = (sc_jump_request){0};
    }
    mover->jump_request.ticks += mover->jump_request.ticks > 0;
}

static void cut_short(sc_move *move) {
    sc_mover *mover = move->mover;
    const float speed = mover->velocity.y;
    mover->jump_phase = SC_JUMP_CUT;
    if (speed > 0 && move->params->jump_cut != 1) {
        mover->velocity.y *= move->params->jump_cut;
        sc_log_reason(move->log, (sc_reason){SC_JUMP_RELEASED, .value = speed,
                                             .more = {mover->velocity.y, (float)mover->air.ticks},
                                             .at = mover->foot});
    }
}

void sc_move_jump(sc_move *move) {
    sc_mover *mover = move->mover;
    const int32_t buffer = to_ticks(move->params->buffer);
    const bool pressed = move->input->jump && !mover->jump_held;
    const bool wanted = pressed || mover->buffer_left > 0;
    const bool has_footing = can_push_off(mover) || mover->coyote_left > 0;
    const bool allowed =
        has_footing || (pressed && (float)(mover->air_jumps + 1) <= move->params->air_jumps);
    mover->jump_held = move->input->jump;
    mover->coyote_left = maxi(mover->coyote_left - 1, 0);
    age_press(mover, buffer);
    if (pressed) {
        mover->jump_request = allowed ? (sc_jump_request){.ticks = 1} : refuse_jump(move);
    }
    if (wanted && allowed) {
        take_off(move, !has_footing);
    } else if (wanted) {
        mover->buffer_left = pressed ? buffer : mover->buffer_left - 1;
        if (pressed || mover->buffer_left == 0) {
            log_refusal(move, mover->buffer_left == 0);
        }
    }
    if (mover->jump_phase == SC_JUMP_UNCUT && !move->input->jump) {
        cut_short(move);
    }
}

/* A press that was late for one ledge and early for the next is blamed on the nearer miss. */
void sc_move_report_early_press(const sc_move *move) {
    const sc_mover *mover = move->mover;
    const sc_jump_request *request = &mover->jump_request;
    const float age = (float)request->ticks;
    const float buffer = (float)to_ticks(move->params->buffer);
    const bool was_late =
        request->refusal == SC_JUMP_TOO_LATE && request->value - request->limit < age - buffer;
    if (request->ticks > 0 && mover->buffer_left == 0 && !was_late) {
        sc_log_reason(move->log, (sc_reason){.code = SC_JUMP_TOO_EARLY,
                                             .value = age,
                                             .limit = buffer,
                                             .at = mover->foot});
    }
}
