#include "scene/models/rig.h"

#define SPRITE_UNIT (MODEL_HEIGHT / 100)
#define MIN_PELVIS_HEIGHT 0.24f /* lying on its back */
#define ARM_SPREAD_DEGREES 16.0f

static float degrees_of(const sc_pose *pose, int32_t channel) {
    return to_degrees(pose->channels[channel]);
}

static sc_transform hinge(sc_transform parent, sc_vec3 offset, float degrees) {
    return transform_turn(transform_move(parent, offset), vec3(degrees, 0, 0));
}

/* Side 0 is the left, and 1 the right. */
static void pose_limbs(const proportions_t *body, const sc_pose *pose, int32_t side,
                       sc_transform *joints) {
    const float mirror = side ? -1.0f : 1.0f;
    const sc_transform thigh =
        hinge(joints[ROOT], vec3(mirror * body->hip.x, 0, 0), degrees_of(pose, SC_HIP_L + side));
    joints[THIGH_L + side] = thigh;
    joints[SHIN_L + side] =
        hinge(thigh, vec3(0, -body->thigh, 0), degrees_of(pose, SC_KNEE_L + side));

    const sc_vec3 shoulder = vec3(mirror * body->shoulder.x, body->shoulder.y, 0);
    const sc_transform arm = transform_turn(
        transform_move(joints[TORSO], shoulder),
        vec3(degrees_of(pose, SC_SHOULDER_L + side), 0, mirror * ARM_SPREAD_DEGREES));
    joints[ARM_L + side] = arm;
    joints[FOREARM_L + side] =
        hinge(arm, vec3(0, -body->arm, 0), degrees_of(pose, SC_ELBOW_L + side));
}

/* A weapon is carried upright from a low hand, and reaches out along a raised arm. */
static sc_transform grip(const proportions_t *body, const sc_pose *pose, sc_transform forearm) {
    const float raised = -degrees_of(pose, SC_SHOULDER_R) - degrees_of(pose, SC_ELBOW_R);
    const float wrist = lerpf(48, 135, smoothstep((raised - 35) / 75));
    return transform_turn(transform_move(forearm, vec3(0, -body->forearm, 0)), vec3(wrist, 0, 18));
}

void rig_pose(const proportions_t *body, const sc_pose *pose, sc_transform feet,
              sc_transform joints[JOINT_NAMES]) {
    const float squash = maxf(pose->channels[SC_SQUASH], 0.5f);
    const float bulge = 1 / sqrtf(squash);
    const float lean = degrees_of(pose, SC_LEAN);
    const float bob = pose->channels[SC_BOB] * SPRITE_UNIT;
    const sc_transform squashed = transform_stretch(feet, vec3(bulge, squash, bulge));

    joints[ROOT] = hinge(squashed, vec3(0, maxf(body->hip.y + bob, MIN_PELVIS_HEIGHT), 0), lean);
    const float twist = 0.08f * (degrees_of(pose, SC_SHOULDER_L) - degrees_of(pose, SC_SHOULDER_R));
    joints[TORSO] = transform_turn(joints[ROOT], vec3(body->stoop, twist, 0));

    /* The head looks ahead whatever the body does, and a little up, to show its face. */
    const float nod = -0.7f * maxf(lean, 0) - body->stoop - 11;
    joints[HEAD] = transform_turn(transform_move(joints[TORSO], body->neck), vec3(nod, -twist, 0));
    joints[CREST] =
        transform_turn(transform_move(joints[HEAD], vec3(0, 0.48f, 0)),
                       vec3(clampf(250 * bob, -14, 14) - 0.3f * maxf(lean, 0), 1.5f * twist, 0));

    pose_limbs(body, pose, 0, joints);
    pose_limbs(body, pose, 1, joints);
    joints[WEAPON] = grip(body, pose, joints[FOREARM_R]);
}
