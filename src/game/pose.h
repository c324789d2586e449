/* The poses of each motion. */
#ifndef SC_GAME_POSE_H
#define SC_GAME_POSE_H

#include "sconce.h"

/* The gaits are the motions that cycle: idle, walk and run. */
enum {
    SC_CHANNELS = SC_SQUASH + 1,
    SC_GAITS = SC_MOTION_RUN + 1
};

typedef struct sc_pose {
    float channels[SC_CHANNELS];
} sc_pose;

static inline bool sc_is_gait(sc_motion motion) {
    return motion <= SC_MOTION_RUN;
}

/* These keep to the gaits' phase. */
static inline bool sc_is_cycle(sc_motion motion) {
    return sc_is_gait(motion) || motion == SC_MOTION_CROUCH || motion == SC_MOTION_SNEAK ||
           motion == SC_MOTION_CLIMB;
}

/* `time` runs from 0 to 1: round a cycle, or through any other motion. */
sc_pose sc_pose_of(sc_motion motion, float time);

/* The arms of this pose, on a crouching body. */
sc_pose sc_pose_crouched(sc_pose pose);

/* sum += pose * share */
void sc_pose_add(sc_pose *sum, const sc_pose *pose, float fraction);

#endif
