/* A state machine that picks a motion from how a body moves, and cross-fades its pose. */
#ifndef SC_GAME_ANIM_H
#define SC_GAME_ANIM_H

#include "base/pod.h"
#include "game/events.h"
#include "game/params.h"
#include "game/pose.h"

enum {
    SC_MOTIONS = SC_MOTION_THROW + 1
};

extern const char *const SC_MOTION_NAMES[SC_MOTIONS];

SC_POD_BEGIN
/* Whatever was showing at a change. Its gaits go on cycling as they fade; the rest holds still. */
typedef struct sc_anim_blend {
    float gaits[SC_GAITS]; /* the fraction of each */
    sc_pose held;          /* already scaled by its share */
    float rate;
} sc_anim_blend;

typedef struct sc_anim {
    sc_pose pose;
    sc_anim_blend fading;
    sc_motion state, from;
    float weight;  /* of `state`; `fading` has the rest */
    float phase;   /* 0 to 1, shared by every gait so that the feet never swap */
    float rate;    /* cycles a second, blended */
    float clock;   /* 0 to 1 through a motion that is not a gait */
    int32_t ticks; /* since the change */
    uint32_t low;  /* 1 if the motion began in a crouch, and so keeps its head down */
} sc_anim;
SC_POD_END

/* What the body is doing. */
typedef struct sc_anim_input {
    sc_vec3 velocity;
    bool grounded;
    sc_motion action;  /* played whatever the speed; SC_MOTION_IDLE for none */
    float action_time; /* how long a swing lasts, in seconds */
    bool crouched;
} sc_anim_input;

void sc_anim_start(sc_anim *anim, const sc_anim_params *params);
void sc_anim_tick(sc_anim *anim, const sc_anim_input *input, const sc_anim_params *params,
                  sc_log *log);

#endif
