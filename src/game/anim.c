#include "game/anim.h"

#include <math.h>

#include "base/timestep.h"
#include "base/vec.h"

const char *const SC_MOTION_NAMES[SC_MOTIONS] = {"idle",  "walk",  "run",  "jump",   "fly",
                                                 "slash", "smash", "dead", "crouch", "sneak",
                                                 "dash",  "climb", "throw"};

/* A fraction that would never show, dropped before repeated changes shrink it to a denormal. */
static const float MIN_WEIGHT = 1e-6f;

static const float CLIMB_STRIDE = 1.3f; /* metres of ladder in a cycle */
static const float MAX_CLIMB_RATE = 2;  /* cycles a second */
static const float DASH_FADE = 0.75f;   /* of the blend time, or the dash would be over first */

/* The speed that a gait starts at. Once in it, the body stays in it down to a little less. */
static float threshold(sc_motion gait, sc_motion current, const sc_anim_params *params) {
    const float speed = gait == SC_MOTION_RUN ? params->run_speed : params->walk_speed;
    return sc_is_gait(current) && current >= gait ? speed * (1 - params->hysteresis) : speed;
}

static sc_motion choose(sc_motion current, const sc_anim_input *input,
                        const sc_anim_params *params) {
    const float speed = vec_xz_length(input->velocity);
    if (input->action == SC_MOTION_CROUCH && input->grounded) {
        const sc_motion gait = current == SC_MOTION_SNEAK ? SC_MOTION_WALK : SC_MOTION_IDLE;
        return speed > threshold(SC_MOTION_WALK, gait, params) ? SC_MOTION_SNEAK : SC_MOTION_CROUCH;
    }
    if (input->action != SC_MOTION_IDLE) {
        return input->action;
    }
    if (!input->grounded) {
        return SC_MOTION_JUMP;
    }
    if (speed > threshold(SC_MOTION_RUN, current, params)) {
        return SC_MOTION_RUN;
    }
    return speed > threshold(SC_MOTION_WALK, current, params) ? SC_MOTION_WALK : SC_MOTION_IDLE;
}

static float faded(float value, float fraction) {
    return fabsf(value * fraction) < MIN_WEIGHT ? 0 : value * fraction;
}

static sc_pose pose_of_state(const sc_anim *anim) {
    if (sc_is_cycle(anim->state)) {
        return sc_pose_of(anim->state, anim->phase);
    }
    const sc_pose pose = sc_pose_of(anim->state, anim->clock);
    return anim->low ? sc_pose_crouched(pose) : pose;
}

/* Starts from the pose that is showing, not from the last state, so a change in mid-fade is smooth.
 */
static void change_to(sc_anim *anim, sc_motion next) {
    sc_anim_blend *blend = &anim->fading;
    for (int32_t i = 0; i < SC_GAITS; i++) {
        blend->gaits[i] = faded(blend->gaits[i], 1 - anim->weight);
    }
    for (int32_t i = 0; i < SC_CHANNELS; i++) {
        blend->held.channels[i] = faded(blend->held.channels[i], 1 - anim->weight);
    }
    if (sc_is_gait(anim->state)) {
        blend->gaits[anim->state] += anim->weight;
    } else {
        const sc_pose showing = pose_of_state(anim);
        sc_pose_add(&blend->held, &showing, anim->weight);
    }
    blend->rate = anim->rate;
    anim->from = anim->state;
    anim->state = next;
    anim->weight = 0;
    anim->ticks = 0;
}

static void log_change(const sc_anim *anim, float speed, const sc_anim_params *params,
                       sc_log *log) {
    const bool by_speed = sc_is_gait(anim->from) && sc_is_gait(anim->state);
    const sc_motion crossed = anim->state > anim->from ? anim->state : anim->state + 1;
    sc_log_reason(log, (sc_reason){SC_ANIM_CHANGED, .value = speed,
                                   .limit = by_speed ? threshold(crossed, anim->from, params) : 0,
                                   .more = {(float)anim->state, (float)anim->from,
                                            params->blend ? params->blend_time : 0}});
}

static float cycle_rate(const sc_anim *anim, const sc_anim_input *input,
                        const sc_anim_params *params) {
    switch (anim->state) {
    case SC_MOTION_IDLE:
    case SC_MOTION_CROUCH:
        return params->idle_rate;
    case SC_MOTION_WALK:
    case SC_MOTION_SNEAK:
        return params->walk_rate;
    case SC_MOTION_RUN:
        return params->run_rate;
    case SC_MOTION_CLIMB: /* backward on the way down */
        return clampf((input->velocity.y + vec_xz_length(input->velocity)) / CLIMB_STRIDE,
                      -MAX_CLIMB_RATE, MAX_CLIMB_RATE);
    default:
        return anim->fading.rate;
    }
}

static float clock_of(const sc_anim *anim, const sc_anim_input *input,
                      const sc_anim_params *params) {
    const bool swing = anim->state == SC_MOTION_SLASH || anim->state == SC_MOTION_SMASH;
    const int32_t length = maxi(to_ticks(swing ? input->action_time : params->jump_time), 1);
    const bool loops = anim->state == SC_MOTION_SMASH || anim->state == SC_MOTION_FLY;
    return (float)(loops ? anim->ticks % length : mini(anim->ticks, length)) / (float)length;
}

static sc_pose blended_pose(const sc_anim *anim) {
    const sc_pose arriving = pose_of_state(anim);
    if (anim->weight == 1) {
        return arriving;
    }
    sc_pose leaving = anim->fading.held;
    for (int32_t i = 0; i < SC_GAITS; i++) {
        const sc_pose gait = sc_pose_of((sc_motion)i, anim->phase);
        sc_pose_add(&leaving, &gait, anim->fading.gaits[i]);
    }
    sc_pose pose = {{0}};
    sc_pose_add(&pose, &leaving, 1 - anim->weight);
    sc_pose_add(&pose, &arriving, anim->weight);
    return pose;
}

void sc_anim_start(sc_anim *anim, const sc_anim_params *params) {
    *anim =
        (sc_anim){.pose = sc_pose_of(SC_MOTION_IDLE, 0), .weight = 1, .rate = params->idle_rate};
}

void sc_anim_tick(sc_anim *anim, const sc_anim_input *input, const sc_anim_params *params,
                  sc_log *log) {
    const sc_motion next = choose(anim->state, input, params);
    if (next != anim->state) {
        change_to(anim, next);
        anim->low = input->crouched && next != SC_MOTION_DEAD;
        log_change(anim, vec_xz_length(input->velocity), params, log);
    } else if (anim->ticks < INT32_MAX) {
        anim->ticks++;
    }

    const float haste = anim->state == SC_MOTION_DASH ? DASH_FADE : 1;
    const int32_t fade = params->blend ? to_ticks(params->blend_time * haste) : 0;
    const float weight = anim->ticks < fade ? smoothstep((float)anim->ticks / (float)fade) : 1;
    anim->weight = maxf(anim->weight, weight); /* a longer blend time must not undo a fade */
    anim->rate = lerpf(anim->fading.rate, cycle_rate(anim, input, params), anim->weight);
    anim->phase += anim->rate * SC_DT;
    anim->phase -= floorf(anim->phase);
    anim->clock = clock_of(anim, input, params);
    anim->pose = blended_pose(anim);
}
