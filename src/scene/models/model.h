/* A model is a list of shapes, each fixed to a joint. A prop has only the one joint. */
#ifndef SCENE_MODELS_MODEL_H
#define SCENE_MODELS_MODEL_H

#include "scene/models/materials.h"
#include "scene/models/primitives.h"

/* Each right joint follows its left one. */
typedef enum joint_name {
    ROOT,
    TORSO,
    HEAD,
    CREST, /* trails behind the head: a plume */
    THIGH_L,
    THIGH_R,
    SHIN_L,
    SHIN_R,
    ARM_L,
    ARM_R,
    FOREARM_L,
    FOREARM_R,
    WEAPON,
    JOINT_NAMES
} joint_name;

typedef enum part_count {
    ONE,
    PAIR /* also mirrored to the right, on the right joint if there is one */
} part_count;

typedef struct part {
    joint_name joint;
    part_count count;
    shape_name shape;
    sc_vec3 at, half_size, degrees;
    uint32_t colour;
    material_name material;
} part;

/* Where a character's joints are, in metres, at MODEL_HEIGHT. */
typedef struct build {
    sc_vec3 hip;      /* the left one, from the ground */
    sc_vec3 shoulder; /* the left one, from the pelvis */
    sc_vec3 neck;     /* from the pelvis */
    float thigh, arm, forearm;
    float stoop; /* degrees */
} build;

#define MODEL_HEIGHT 1.25f

typedef struct model {
    const part *parts;
    size_t part_count;
    build body;
} model;

/* A part of this colour takes that of its wearer. */
enum {
    LIVERY = 0x1000000
};

/* Laid over a model's own colours. Zero leaves them alone. */
typedef struct wash {
    rgba colour; /* by its alpha */

    uint32_t livery;
} wash;

paint wash_paint(wash over, uint32_t colour, uint8_t material_index);

void model_draw(sketch *out, const model *figure, const stance *joints, wash over);
void model_place(sketch *out, const model *prop, stance where);

#endif
