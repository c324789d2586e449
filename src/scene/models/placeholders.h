/* PLACEHOLDER ART. Every character and prop is drawn from this one table. To use a mesh for a
 * character instead, give the hero or a guard `model: FILE` in the level. */
#ifndef SCENE_MODELS_PLACEHOLDERS_H
#define SCENE_MODELS_PLACEHOLDERS_H

#include "scene/models/model.h"

typedef enum model_name {
    MODEL_KNIGHT,
    MODEL_GOBLIN,
    MODEL_LANTERN,
    MODEL_SCONCE,  /* about its flame, with the wall SCONCE_REACH behind */
    MODEL_BRAZIER, /* about its flame */
    MODEL_STAND,   /* a brazier's: 1 high, and stretched to fit */
    MODEL_PAD,
    MODEL_LEVER, /* this, the checkpoint and the bell have a part that moves, on TORSO */
    MODEL_KEY,
    MODEL_CHECKPOINT,
    MODEL_SPRING,
    MODEL_SPIKES,
    MODEL_PODIUM,
    MODEL_CUP,
    MODEL_BELL,
    MODEL_PLATE,  /* 2 wide, and stretched to fit */
    MODEL_BANNER, /* about its rod */
    MODEL_GRATE,
    MODEL_RUG,
    MODEL_TUFT,
    MODEL_DAISY,
    MODEL_POPPY,
    MODEL_FERN,
    MODEL_TOADSTOOLS,
    MODEL_PEBBLES,
    MODEL_CACTUS,
    MODEL_BONES,
    MODEL_CRYSTALS,
    MODEL_STALAGMITES,
    MODEL_WEED,
    MODEL_NAMES
} model_name_t;

#define SCONCE_REACH 0.24f

extern const model_t PLACEHOLDERS[MODEL_NAMES];

#endif
