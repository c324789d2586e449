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
    FOLIAGE, /* too fine for an outline */
    IVY,
    MASONRY,
    COBBLES,
    TEXTURED, /* these four are for the level's own art */
    PAINTED,
    UNLIT,
    COSTUME,
    PANELS, /* loose triangles' own colour, ruled faintly to show scale and speed */
    HEDGE,
    BARK,
    MORTAR,
    DRESSED_STONE,
    PLANKS,
    TURF,
    LEAF_LITTER,
    SAND,
    ROCK,
    LAVA,
    DISTANT_ROCK,
    CLOUD,
    MATERIAL_NAMES
} material_name_t;

/* Add this to a name for the same material seen from both sides. */
enum {
    TWO_SIDED = MATERIAL_NAMES,
    MATERIAL_COUNT = 2 * MATERIAL_NAMES
};

#define FLAG_SIZE 1.0f /* of the squares that masonry is paved in */
#define DECAL_LIFT                                                                                 \
    0.002f /* a flat mark lies this far above the ground: too little to be outlined */

void materials_list(material_t list[MATERIAL_COUNT]);

/* For what moves, over which a pattern would slide. Lava flows anyway. */
uint8_t material_without_pattern(uint8_t material);

#endif
