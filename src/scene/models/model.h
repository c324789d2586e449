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
} joint_name_t;

typedef enum part_count {
    ONE,
    PAIR /* also mirrored to the right, on the right joint if there is one */
} part_count_t;

typedef struct model_part {
    joint_name_t joint;
    part_count_t count;
    primitive_t shape;
    sc_vec3 at, half_size, degrees;
    uint32_t colour;
    material_name_t material;
} model_part_t;

/* Where a character's joints are, in metres, at MODEL_HEIGHT. */
typedef struct proportions {
    sc_vec3 hip;      /* the left one, from the ground */
    sc_vec3 shoulder; /* the left one, from the pelvis */
    sc_vec3 neck;     /* from the pelvis */
    float thigh, arm, forearm;
    float stoop; /* degrees */
} proportions_t;

#define MODEL_HEIGHT 1.25f

typedef struct model {
    const model_part_t *parts;
    size_t part_count;
    proportions_t body;
} model_t;

/* A part of this colour takes that of its wearer. */
enum {
    TEAM_COLOUR = 0x1000000
};

/* Laid over a model's own colours. Zero leaves them alone. */
typedef struct tint {
    rgba_t colour; /* by its alpha */

    uint32_t team_colour;
} tint_t;

draw_material_t tint_material(tint_t tint, uint32_t colour, uint8_t material_index);

void model_draw(draw_list_t *draw_list, const model_t *figure, const sc_transform *joints,
                tint_t tint);
void model_place(draw_list_t *draw_list, const model_t *prop, sc_transform transform);

#endif
