/* Poses an asset's skeleton from its clips, and its vertices from that. */
#ifndef LEVEL_MESH_SKIN_H
#define LEVEL_MESH_SKIN_H

#include "level/mesh/asset.h"

/* A moment of a clip, and its share of the pose. */
typedef struct clip_sample {
    int32_t clip; /* ASSET_NONE for the rest pose */
    float seconds, weight;
} clip_sample_t;

typedef struct skin_pose {
    sc_transform root;
    sc_transform joints[ASSET_MAX_JOINTS]; /* each takes a vertex to the world */
} skin_pose_t;

/* The weights add up to 1. An asset with no clips just stands at `root`. */
void skin_pose(const asset_t *asset, const clip_sample_t *samples, size_t count, sc_transform root,
               skin_pose_t *pose);

/* What takes one vertex to the world. */
sc_transform skin_transform(const asset_t *asset, const skin_pose_t *pose, uint32_t vertex);

static inline sc_vec3 skin_place(const asset_t *asset, const skin_pose_t *pose, uint32_t vertex) {
    const sc_transform transform = skin_transform(asset, pose, vertex);
    return transform_point(&transform, asset->vertices[vertex].place);
}

static inline sc_transform transform_within(const sc_transform *parent, const sc_transform *child) {
    return (sc_transform){transform_point(parent, child->at), transform_vector(parent, child->x),
                          transform_vector(parent, child->y), transform_vector(parent, child->z)};
}

#endif
