#include "game/pose.h"

#include "base/scalar.h"
#include "base/trig.h"

typedef struct gait_shape {
    float hip, knee, knee_lift, shoulder, elbow, elbow_pump, lean, bob, bob_dip, squash;
} gait_shape_t;

static const gait_shape_t GAITS[] = {
    [SC_MOTION_WALK] = {0.5f, 0.05f, 0.7f, 0.45f, -0.35f, 0.15f, 0.06f, 1, 2.5f, 0.015f},
    [SC_MOTION_RUN] = {0.95f, 0.2f, 1.5f, 1, -1.3f, 0.25f, 0.22f, 2, 5, 0.04f},
};

typedef struct pose_key {
    float time;
    sc_pose pose;
} pose_key_t;

// clang-format off
/*            hips           knees          shoulders      elbows          lean    bob  squash */
static const pose_key_t JUMP[] = { /* stretch, tuck, reach for the ground */
    {0,     {{ 0.1f,  0.35f, 0.15f, 0.3f,  -1.9f, -1.6f,  -0.3f, -0.3f,    0.05f,   2,  1.14f}}},
    {0.2f,  {{-0.3f,  0.3f,  0.5f,  0.5f,  -2.1f, -1.8f,  -0.4f, -0.4f,    0.08f,   2,  1.1f}}},
    {0.5f,  {{-1.15f,-0.6f,  1.7f,  1.5f,  -1,    -0.6f,  -0.9f, -0.9f,    0.25f,   4,  0.93f}}},
    {1,     {{-0.4f,  0.1f,  0.35f, 0.4f,  -1.3f, -1.1f,  -0.35f,-0.35f,   0.02f,   0,  1.05f}}},
};
static const pose_key_t FLY[] = {
    {0,     {{ 0.1f,  0.3f,  0.25f, 0.6f,   0.5f, -2.2f,  -0.3f, -0.2f,    0.95f,   0,  1.04f}}},
    {0.5f,  {{ 0.3f,  0.1f,  0.6f,  0.25f,  0.6f, -2.3f,  -0.3f, -0.15f,   1,       2,  1.04f}}},
    {1,     {{ 0.1f,  0.3f,  0.25f, 0.6f,   0.5f, -2.2f,  -0.3f, -0.2f,    0.95f,   0,  1.04f}}},
};
static const pose_key_t SLASH[] = { /* it starts raised, since the fade in does the raising */
    {0,     {{-0.2f,  0.2f,  0.3f,  0.2f,  -0.6f, -2.5f,  -1.1f, -0.7f,   -0.1f,    0,  1.03f}}},
    {0.35f, {{-0.2f,  0.2f,  0.3f,  0.2f,  -0.6f, -2.8f,  -1.1f, -0.7f,   -0.1f,    0,  1.03f}}},
    {0.75f, {{-0.7f,  0.3f,  0.6f,  0.2f,   0.3f, -0.7f,  -1,    -0.1f,    0.3f,   -4,  0.96f}}},
    {1,     {{-0.5f,  0.2f,  0.5f,  0.2f,   0.1f, -0.6f,  -0.9f, -0.3f,    0.2f,   -2,  1}}},
};
static const pose_key_t SMASH[] = { /* it ends as it starts, since a guard swings again at once */
    {0,     {{-0.15f, 0.15f, 0.25f, 0.2f,  -0.2f, -0.8f,  -0.6f, -0.6f,    0.1f,    0,  1}}},
    {0.36f, {{-0.1f,  0.35f, 0.15f, 0.2f,  -0.9f, -3,     -0.7f, -0.8f,   -0.22f,   2,  1.07f}}},
    {0.55f, {{-0.8f,  0.1f,  0.7f,  0.3f,   0.5f, -1,     -0.5f, -0.1f,    0.42f,  -5,  0.9f}}},
    {1,     {{-0.15f, 0.15f, 0.25f, 0.2f,  -0.2f, -0.8f,  -0.6f, -0.6f,    0.1f,    0,  1}}},
};
static const pose_key_t DEAD[] = {
    {0,     {{-0.3f,  0,     0.6f,  0.4f,  -1.4f, -1.1f,  -0.5f, -0.5f,   -0.5f,    0,  1}}},
    {0.6f,  {{-0.5f, -0.2f,  0.6f,  0.2f,  -2.2f, -1.6f,  -0.4f, -0.3f,   -1.5f,  -28,  0.96f}}},
    {1,     {{-0.3f, -0.05f, 0.6f,  0.1f,  -2.7f, -0.3f,  -0.2f, -0.2f,   -1.5f,  -28,  1}}},
};
static const pose_key_t DASH_KEYS[] = {
    {0,     {{-0.9f,  0.7f,  1.1f,  0.5f,   1.1f,  1.2f,  -0.3f, -0.2f,    0.85f,  -5,  0.92f}}},
    {1,     {{-0.7f,  0.8f,  1.2f,  0.7f,   1.2f,  1.3f,  -0.2f, -0.2f,    0.85f,  -5,  0.92f}}},
};
static const pose_key_t THROW_KEYS[] = { /* the stone has left already: this is the follow-through */
    {0,     {{-0.5f,  0.3f,  0.4f,  0.2f,  -2.3f,  0.5f,  -0.2f, -0.5f,    0.15f,   0,  1.04f}}},
    {0.4f,  {{-0.6f,  0.3f,  0.5f,  0.2f,  -1.8f,  0.6f,  -0.1f, -0.5f,    0.25f,  -2,  1}}},
    {1,     {{-0.3f,  0.2f,  0.3f,  0.2f,  -0.8f,  0.2f,  -0.3f, -0.4f,    0.1f,    0,  1}}},
};
static const sc_pose CROUCHED =
            {{-1.7f, -1.5f,  1.9f,  1.9f,  -0.7f, -0.5f,  -0.9f, -0.9f,    0.6f,  -14,  0.7f}};
// clang-format on

static const pose_key_t *const KEYS[] = {
    [SC_MOTION_JUMP] = JUMP,       [SC_MOTION_FLY] = FLY,   [SC_MOTION_SLASH] = SLASH,
    [SC_MOTION_SMASH] = SMASH,     [SC_MOTION_DEAD] = DEAD, [SC_MOTION_DASH] = DASH_KEYS,
    [SC_MOTION_THROW] = THROW_KEYS};

void sc_pose_add(sc_pose *sum, const sc_pose *pose, float fraction) {
    for (int32_t i = 0; i < SC_CHANNELS; i++) {
        sum->channels[i] += pose->channels[i] * fraction;
    }
}

static sc_pose standing(float s) {
    return (sc_pose){{[SC_HIP_L] = 0.06f,
                      [SC_HIP_R] = -0.06f,
                      [SC_KNEE_L] = 0.05f,
                      [SC_KNEE_R] = 0.05f,
                      [SC_SHOULDER_L] = 0.12f + 0.04f * s,
                      [SC_SHOULDER_R] = -0.12f - 0.04f * s,
                      [SC_ELBOW_L] = -0.25f,
                      [SC_ELBOW_R] = -0.25f,
                      [SC_BOB] = 1.2f * s,
                      [SC_SQUASH] = 1 + 0.01f * s}};
}

/* The right side is half a cycle behind the left, which negates the sine and the cosine. */
static sc_pose striding(const gait_shape_t *gait, float s, float c) {
    return (sc_pose){{[SC_HIP_L] = gait->hip * s,
                      [SC_HIP_R] = gait->hip * -s,
                      [SC_KNEE_L] = gait->knee + gait->knee_lift * maxf(0, -c),
                      [SC_KNEE_R] = gait->knee + gait->knee_lift * maxf(0, c),
                      [SC_SHOULDER_L] = gait->shoulder * -s,
                      [SC_SHOULDER_R] = gait->shoulder * s,
                      [SC_ELBOW_L] = gait->elbow - gait->elbow_pump * s,
                      [SC_ELBOW_R] = gait->elbow + gait->elbow_pump * s,
                      [SC_LEAN] = gait->lean,
                      [SC_BOB] = gait->bob - gait->bob_dip * maxf(s, -s),
                      [SC_SQUASH] = 1 + gait->squash * (c * c - s * s)}};
}

/* `stride` is 0 to squat where it is, and 1 to shuffle along. */
static sc_pose crouching(float stride, float s, float c) {
    const sc_pose sway = {{[SC_HIP_L] = stride * (0.4f * s + 0.1f),
                           [SC_HIP_R] = stride * (0.4f * -s - 0.1f),
                           [SC_KNEE_L] = stride * 0.35f * maxf(0, -c),
                           [SC_KNEE_R] = stride * 0.35f * maxf(0, c),
                           [SC_SHOULDER_L] = stride * 0.25f * -s,
                           [SC_SHOULDER_R] = stride * 0.25f * s,
                           [SC_BOB] = lerpf(0.8f * s, 1.5f * c * c, stride)}};
    sc_pose pose = CROUCHED;
    sc_pose_add(&pose, &sway, 1);
    return pose;
}

sc_pose sc_pose_crouched(sc_pose pose) {
    sc_pose low = CROUCHED;
    for (int32_t channel = SC_SHOULDER_L; channel <= SC_ELBOW_R; channel++) {
        low.channels[channel] = pose.channels[channel];
    }
    return low;
}

/* A hand reaches up as the opposite foot does. */
static sc_pose climbing(float s) {
    return (sc_pose){{[SC_HIP_L] = -0.75f + 0.5f * s,
                      [SC_HIP_R] = -0.75f - 0.5f * s,
                      [SC_KNEE_L] = 0.95f - 0.55f * s,
                      [SC_KNEE_R] = 0.95f + 0.55f * s,
                      [SC_SHOULDER_L] = -1.9f - 0.5f * s,
                      [SC_SHOULDER_R] = -1.9f + 0.5f * s,
                      [SC_ELBOW_L] = -0.6f + 0.35f * s,
                      [SC_ELBOW_R] = -0.6f - 0.35f * s,
                      [SC_LEAN] = 0.04f,
                      [SC_SQUASH] = 1}};
}

static sc_pose between_keys(const pose_key_t *keys, float time) {
    while (keys[1].time < time) {
        keys++;
    }
    const float fraction = smoothstep((time - keys[0].time) / (keys[1].time - keys[0].time));
    sc_pose pose = {{0}};
    sc_pose_add(&pose, &keys[0].pose, 1 - fraction);
    sc_pose_add(&pose, &keys[1].pose, fraction);
    return pose;
}

sc_pose sc_pose_of(sc_motion motion, float time) {
    if (!sc_is_cycle(motion)) {
        return between_keys(KEYS[motion], minf(time, 1));
    }
    const float s = sc_sin_degrees(360 * time);
    switch (motion) {
    case SC_MOTION_IDLE:
        return standing(s);
    case SC_MOTION_CROUCH:
        return crouching(0, s, 0);
    case SC_MOTION_SNEAK:
        return crouching(1, s, sc_cos_degrees(360 * time));
    case SC_MOTION_CLIMB:
        return climbing(s);
    default:
        return striding(&GAITS[motion], s, sc_cos_degrees(360 * time));
    }
}
