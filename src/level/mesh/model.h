/* A character's own mesh, and the clip that it plays in each state. */
#ifndef LEVEL_MESH_MODEL_H
#define LEVEL_MESH_MODEL_H

#include "game/anim.h"
#include "level/mesh/skin.h"

typedef struct model_clip {
    int32_t index;     /* in the asset; ASSET_NONE for the rest pose */
    sc_motion motion;  /* that it was chosen for: the nearest, if this one has no clip */
    const char *given; /* the name in `clips`, or NULL */
    float squash;      /* the share of its height that it loses, to fit a crouch */

    /* For a walk, a run or a sneak. Lengths are in the model's heights. */
    uint32_t cycles; /* of both feet, in the clip; 0 for any other clip */
    float start;     /* how far through a cycle the left foot is foremost */
    float stride;    /* the ground that a cycle covers; 0 if that cannot be told */
    sc_vec3 drift; /* how far the clip carries the body, which is taken out; a dash's and a climb's
                      too */
} model_clip_t;

typedef struct level_model {
    const asset_t *asset;      /* NULL: draw the built-in character */
    sc_transform fit;          /* makes it 1 high, standing on its origin and facing +z */
    float reach;               /* then, from its axis to its nose or its tail */
    const bool *is_hidden;     /* by part */
    const model_clip_t *clips; /* by motion */

    /* As the file gives them. */
    bool z_up;
    float yaw;
    const char *const *hide; /* ends with NULL; itself NULL if the key is left out */
} level_model_t;

/* The name of the clip that is played in a state, or NULL. */
static inline const char *model_clip_name(const level_model_t *model, sc_motion motion) {
    const int32_t index = model->asset ? model->clips[motion].index : ASSET_NONE;
    return index == ASSET_NONE ? NULL : model->asset->names + model->asset->clips[index].name;
}

#endif
