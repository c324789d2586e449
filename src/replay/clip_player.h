/* Plays a model's own clips as the animation's state machine says. It is display-only state. */
#ifndef REPLAY_CLIP_PLAYER_H
#define REPLAY_CLIP_PLAYER_H

#include "level/mesh/model.h"

enum {
    CLIP_LAYERS = 6
};

typedef struct clip_layer {
    sc_motion motion;
    float seconds; /* into its clip, unless that is a walk or a run */
    float weight;
} clip_layer_t;

/* Zero is a character that has just begun to idle. */
typedef struct clip_player {
    clip_layer_t layers[CLIP_LAYERS]; /* the current state, and then those that are fading */
    float phase; /* in cycles, shared by walk and run so that the feet never swap */
    float rate;  /* cycles a second */
} clip_player_t;

/* Called once a tick, after the animation's. `speed` is in the character's heights a second. */
void clip_player_advance(clip_player_t *player, const level_model_t *model, const sc_anim *anim,
                         float speed);

/* What a character's current state plays, and how far round it is. */
typedef struct motion_cycle {
    const char *clip; /* NULL for a built-in pose */
    float phase;      /* 0 to 1 */
    float rate;       /* cycles a second */
} motion_cycle_t;

/* That of `anim` itself, for a model with no clips. */
motion_cycle_t clip_player_cycle(const clip_player_t *player, const level_model_t *model,
                                 const sc_anim *anim);

/* `feet` is where the character stands, scaled to its height. */
void clip_player_pose(const clip_player_t *player, const level_model_t *model, sc_transform feet,
                      skin_pose_t *pose);

#endif
