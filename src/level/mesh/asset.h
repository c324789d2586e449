/* What a mesh looks like, and how it moves. One asset serves every place where the mesh is used.
 * Its arrays hold indices and no pointers, so they cross a pipe or go into a recording as they are:
 * a change to one of these structs is a change to the file format. */
#ifndef LEVEL_MESH_ASSET_H
#define LEVEL_MESH_ASSET_H

#include "base/transform.h"

enum {
    ASSET_MAX_NODES = 1024,
    ASSET_MAX_JOINTS = 2048,
    ASSET_MAX_CLIPS = 1024,
    ASSET_MAX_KEYS = 4000000,
    ASSET_WEIGHTS = 4, /* joints to a vertex */
    ASSET_NONE = -1
};

typedef struct asset_vertex {
    sc_vec3 place;
    sc_vec3 normal;    /* zero on a flat face */
    float u, v;        /* from the texture's top left corner */
    uint8_t colour[4]; /* sRGB and alpha, which multiply the texture */
} asset_vertex_t;

typedef struct asset_weights {
    uint16_t joints[ASSET_WEIGHTS];
    float weights[ASSET_WEIGHTS]; /* they add up to 1 */
} asset_weights_t;

typedef struct asset_triangle {
    uint32_t vertices[3];
    uint32_t colour; /* its mean, as 0xRRGGBB, for pictures with no textures */
} asset_triangle_t;

/* The triangles of one object that have one material. A part that collides and has no look of its
 * own is dressed as the solid's triangles, and has none here; an unseen one has neither kind. */
typedef struct asset_part {
    uint32_t first, count;             /* of the asset's triangles */
    uint32_t solid_first, solid_count; /* of the solid's */
    uint32_t material;
    uint32_t names; /* as in import_part_t */
    int32_t holder; /* the node that a rigid part of a character hangs on, or ASSET_NONE */
} asset_part_t;

typedef enum asset_wrap {
    ASSET_REPEAT,
    ASSET_CLAMP,
    ASSET_MIRROR
} asset_wrap_t;

typedef enum asset_alpha {
    ASSET_OPAQUE,
    ASSET_CUT_OUT,
    ASSET_BLENDED
} asset_alpha_t;

typedef struct asset_material {
    int32_t colour_image, glow_image; /* among the level's images, or ASSET_NONE */
    uint32_t glow;                    /* 0xRRGGBB */
    uint8_t wrap_u, wrap_v;           /* asset_wrap_t */
    uint8_t alpha, cutoff;            /* asset_alpha_t */
    uint8_t nearest, unlit;
    uint8_t has_look; /* zero if the file says nothing of its colour */
    uint8_t unused;
} asset_material_t;

typedef enum asset_channel {
    ASSET_MOVE,
    ASSET_TURN, /* a quaternion, with w last */
    ASSET_SCALE,
    ASSET_CHANNELS
} asset_channel_t;

/* A node's transform, within its parent's. */
typedef struct asset_pose {
    float channels[ASSET_CHANNELS][4];
} asset_pose_t;

typedef struct asset_node {
    int32_t parent; /* an earlier node, or ASSET_NONE */
    uint32_t name;
    asset_pose_t rest;
} asset_node_t;

typedef struct asset_joint {
    uint32_t node;
    sc_transform inverse_bind;
} asset_joint_t;

typedef struct asset_key {
    float seconds;
    float value[4];
} asset_key_t;

typedef struct asset_track {
    uint32_t node, channel;
    uint32_t first, count; /* of the keys */
} asset_track_t;

typedef struct asset_clip {
    uint32_t name;
    uint32_t first, count; /* of the tracks */
    float seconds;
} asset_clip_t;

/* A name is an offset into `names`. Only a character with clips has weights, and what follows. */
typedef struct asset {
    uint32_t number; /* among the level's assets */
    sc_point origin; /* that the vertices are measured from */
    const char *names;
    const asset_vertex_t *vertices;
    const asset_triangle_t *triangles;
    const asset_part_t *parts;
    const asset_material_t *materials;
    const asset_weights_t *weights;
    const asset_node_t *nodes;
    const asset_joint_t *joints;
    const asset_clip_t *clips;
    const asset_track_t *tracks;
    const asset_key_t *keys;
    uint32_t names_size, vertex_count, triangle_count, part_count, material_count;
    uint32_t weight_count, node_count, joint_count, clip_count, track_count, key_count;
} asset_t;

/* For code that treats all of an asset's arrays alike. */
typedef struct asset_array {
    const char *key;
    size_t item_size, items_at, count_at;
} asset_array_t;

enum {
    ASSET_ARRAY_COUNT = 11
};

extern const asset_array_t ASSET_ARRAYS[ASSET_ARRAY_COUNT];

const void *asset_items(const asset_t *asset, const asset_array_t *array);
size_t asset_bytes(const asset_t *asset, const asset_array_t *array);
void asset_set_array(asset_t *asset, const asset_array_t *array, const void *items, size_t bytes);

/* The key of an array that has an index out of range or a number that is not finite; else NULL. */
const char *asset_flaw(const asset_t *asset, uint32_t image_count);

#endif
