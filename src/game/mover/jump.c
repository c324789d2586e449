/* Turns presses into jumps, and says why when it does not. */
#include "base/timestep.h"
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
    return mover->grounded || mover->wedged;
}

static void take_off(sc_move *move) {
    sc_mover *mover = move->mover;
    const sc_mover_params *params = move->params;
    const int32_t age = mover->jump_request.ticks - 1;
    sc_log_event(move->log,
                 (sc_event){.kind = SC_EVENT_JUMP, .value = params->jump_speed, .at = mover->foot});
    if (!can_push_off(mover)) {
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
    if (can_push_off(mover) && age == 0) {
        sc_log_reason(move->log,
                      (sc_reason){.code = SC_JUMP_FROM_GROUND,
                                  .value = params->jump_speed,
                                  .more = {vec_xz_length(mover->velocity), mover->wedged},
                                  .at = mover->foot});
    }
    mover->velocity.y = params->jump_speed;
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
                                    .more = {age},
                                    .at = at});
}

static void age_press(sc_mover *mover, int32_t buffer) {
    if (mover->buffer_left == 0 && mover->jump_request.ticks > buffer + NEARLY_IN_TIME) {
        mover->jump_request = (sc_jump_request){0};
    }
    mover->jump_request.ticks += mover->jump_request.ticks > 0;
}

void sc_move_jump(sc_move *move) {
    sc_mover *mover = move->mover;
    const int32_t buffer = to_ticks(move->params->buffer);
    const bool pressed = move->input->jump && !mover->jump_held;
    const bool wanted = pressed || mover->buffer_left > 0;
    const bool allowed = can_push_off(mover) || mover->coyote_left > 0;
    mover->jump_held = move->input->jump;
    mover->coyote_left = maxi(mover->coyote_left - 1, 0);
    age_press(mover, buffer);
    if (pressed) {
        mover->jump_request = allowed ? (sc_jump_request){.ticks = 1} : refuse_jump(move);
    }
    if (wanted && allowed) {
        take_off(move);
    } else if (wanted) {
        mover->buffer_left = pressed ? buffer : mover->buffer_left - 1;
        if (pressed || mover->buffer_left == 0) {
            log_refusal(move, mover->buffer_left == 0);
        }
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
