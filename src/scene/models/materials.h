/* Every material in a picture. */
#ifndef SCENE_MODELS_MATERIALS_H
#define SCENE_MODELS_MATERIALS_H

#include "raster/material.h"

typedef enum material_name {
    MATTE,
    HIDE, /* a character's skin and clothes */
    METAL,
    GLOWING,
    GEM,
    FITTING, /* casts no shadow: what holds a flame, and what is too small to need one */
    MASONRY,
    DRESSED_STONE,
    PLANKS,
    TURF,
    LEAF_LITTER,
    SAND,
    ROCK,
    LAVA,
    DISTANT_ROCK,
    MATERIAL_NAMES
} material_name;

/* Add this to a name for the same material seen from both sides. */
enum {
    TWO_SIDED = MATERIAL_NAMES,
    MATERIAL_COUNT = 2 * MATERIAL_NAMES
};

void materials_list(material list[MATERIAL_COUNT]);

#endif
