/* A state machine that picks a motion from how a body moves, and cross-fades its pose. */
#ifndef SC_SIM_ANIM_H
#define SC_SIM_ANIM_H

#include "base/plain.h"
#include "sim/log.h"
#include "sim/params.h"

enum {
    SC_MOTIONS = SC_MOTION_DEAD + 1,
    SC_CHANNELS = SC_SQUASH + 1
};

extern const char *const SC_MOTION_NAMES[SC_MOTIONS];

SC_PLAIN_BEGIN
typedef struct sc_pose {
    float channels[SC_CHANNELS];
} sc_pose;

typedef struct sc_anim {
    sc_pose pose;
    sc_pose from_pose; /* as it was at the change, used when that was in mid-blend */
    sc_motion state, from;
    float weight; /* of `state`; `from` has the rest */
    float phase;  /* 0 to 1, shared by every state so that the feet never swap */
    float rate;   /* cycles a second, blended */
    float from_rate;
    int32_t ticks;      /* since the change */
    int32_t from_ticks; /* how long `from` had run by then; -1 if it was itself a blend */
} sc_anim;
SC_PLAIN_END

/* What the body is doing. */
typedef struct sc_anim_cue {
    float speed;
    bool grounded;
    sc_motion action;  /* played whatever the speed; SC_MOTION_IDLE for none */
    float action_time; /* how long a swing lasts, in seconds */
} sc_anim_cue;

void sc_anim_start(sc_anim *anim, const sc_anim_params *params);
void sc_anim_tick(sc_anim *anim, const sc_anim_cue *cue, const sc_anim_params *params, sc_log *log);

#endif
