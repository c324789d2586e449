#include "level/mesh/skeleton.h"

#include <string.h>

static const double USUAL_TICKS_A_SECOND = 25; /* Assimp's, where a file gives none */
static const float STILL = 1e-5f;              /* a track that changes less is one key */

static sc_transform transform_of(dmatrix_t matrix) {
    sc_vec3 columns[4];
    for (size_t i = 0; i < 4; i++) {
        columns[i] =
            vec3((float)matrix.rows[0][i], (float)matrix.rows[1][i], (float)matrix.rows[2][i]);
    }
    return (sc_transform){columns[3], columns[0], columns[1], columns[2]};
}

/* ---- Nodes ----------------------------------------------------------------------------------- */

/* Each row is the quaternion times one of its parts, and the largest loses least. */
static void find_turn(sc_vec3 x, sc_vec3 y, sc_vec3 z, float turn[4]) {
    const float rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                              {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                              {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                              {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    for (size_t i = 0; i < 4; i++) {
        turn[i] = rows[best][i] / (2 * sqrtf(rows[best][best]));
    }
}

static asset_pose_t pose_of(sc_transform own) {
    const float sign = vec_dot(own.x, vec_cross(own.y, own.z)) < 0 ? -1 : 1;
    asset_pose_t pose = {
        {[ASSET_MOVE] = {own.at.x, own.at.y, own.at.z},
         [ASSET_SCALE] = {sign * vec_length(own.x), vec_length(own.y), vec_length(own.z)}}};
    find_turn(vec_scale(vec_normalize(own.x), sign), vec_normalize(own.y), vec_normalize(own.z),
              pose.channels[ASSET_TURN]);
    return pose;
}

static uint32_t add_name(asset_builder_t *builder, const struct aiString *name) {
    return asset_add_name(builder, name->data, strcspn(name->data, NAME_SEPARATOR));
}

static void add_node(skeleton_t *skeleton, const struct aiNode *node, int32_t parent,
                     dmatrix_t rest) {
    asset_builder_t *builder = skeleton->builder;
    const int32_t index = (int32_t)builder->nodes->count;
    if (index == ASSET_MAX_NODES) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "it has over the limit of %d joints and objects; export only the bones that "
                   "deform it",
                   ASSET_MAX_NODES);
    }
    const asset_node_t added = {parent, add_name(builder, &node->mName),
                                pose_of(transform_of(rest))};
    PARSER_ADD(builder->parser, builder->nodes, &added);
    skeleton->nodes[index] = node;
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        add_node(skeleton, child, index, dmatrix_of(&child->mTransformation));
    }
}

int32_t skeleton_index(const skeleton_t *skeleton, const struct aiNode *node) {
    int32_t index = (int32_t)skeleton->builder->nodes->count - 1;
    while (index >= 0 && skeleton->nodes[index] != node) {
        index--;
    }
    return index;
}

static int32_t node_named(const skeleton_t *skeleton, const struct aiString *name) {
    for (int32_t i = 0; i < (int32_t)skeleton->builder->nodes->count; i++) {
        const struct aiString *own = &skeleton->nodes[i]->mName;
        if (own->length == name->length && strcmp(own->data, name->data) == 0) {
            return i;
        }
    }
    return ASSET_NONE;
}

/* ---- Clips ----------------------------------------------------------------------------------- */

static uint32_t key_count(const struct aiNodeAnim *channels, asset_channel_t channel) {
    return channel == ASSET_MOVE   ? channels->mNumPositionKeys
           : channel == ASSET_TURN ? channels->mNumRotationKeys
                                   : channels->mNumScalingKeys;
}

static asset_key_t key_of(const struct aiNodeAnim *channels, asset_channel_t channel,
                          uint32_t index, double ticks_a_second) {
    if (channel == ASSET_TURN) {
        const struct aiQuatKey *key = &channels->mRotationKeys[index];
        return (asset_key_t){(float)(key->mTime / ticks_a_second),
                             {key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}};
    }
    const struct aiVectorKey *key =
        channel == ASSET_MOVE ? &channels->mPositionKeys[index] : &channels->mScalingKeys[index];
    return (asset_key_t){(float)(key->mTime / ticks_a_second),
                         {key->mValue.x, key->mValue.y, key->mValue.z}};
}

static bool is_same_value(const float a[4], const float b[4]) {
    return maxf(maxf(fabsf(a[0] - b[0]), fabsf(a[1] - b[1])),
                maxf(fabsf(a[2] - b[2]), fabsf(a[3] - b[3]))) < STILL;
}

/* The first and last seconds of a clip. */
typedef struct clip_span {
    float start, end;
} clip_span_t;

static void add_track(asset_builder_t *builder, const struct aiNodeAnim *channels,
                      asset_track_t track, double ticks_a_second, clip_span_t *span) {
    const uint32_t count = key_count(channels, track.channel);
    const asset_key_t first = key_of(channels, track.channel, 0, ticks_a_second);
    /* Newer Assimps give a spline's key between its two tangents, all at one time. */
    const bool has_tangents =
        count % 3 == 0 &&
        key_of(channels, track.channel, 2, ticks_a_second).seconds == first.seconds;
    bool moves = false;
    track.first = (uint32_t)builder->keys->count;
    for (uint32_t i = has_tangents; i < count; i += has_tangents ? 3 : 1) {
        const asset_key_t key = key_of(channels, track.channel, i, ticks_a_second);
        PARSER_ADD(builder->parser, builder->keys, &key);
        moves |=
            !is_same_value(key.value, ((asset_key_t *)builder->keys->items)[track.first].value);
        if (count > 1) {
            *span = (clip_span_t){minf(span->start, key.seconds), maxf(span->end, key.seconds)};
        }
    }
    const asset_node_t *node = (const asset_node_t *)builder->nodes->items + track.node;
    const asset_key_t *keys = (const asset_key_t *)builder->keys->items + track.first;
    track.count = moves ? (uint32_t)builder->keys->count - track.first
                        : !is_same_value(keys->value, node->rest.channels[track.channel]);
    builder->keys->count = track.first + track.count;
    if (track.count > 0) {
        PARSER_ADD(builder->parser, builder->tracks, &track);
    }
    if (builder->keys->count > ASSET_MAX_KEYS) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "its clips have over the limit of %d keys; export only those that you need",
                   ASSET_MAX_KEYS);
    }
}

static void add_clip(const skeleton_t *skeleton, const struct aiAnimation *animation) {
    asset_builder_t *builder = skeleton->builder;
    const double ticks_a_second =
        animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_TICKS_A_SECOND;
    const size_t first_key = builder->keys->count;
    asset_clip_t clip = {add_name(builder, &animation->mName), (uint32_t)builder->tracks->count, 0,
                         0};
    clip_span_t span = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channels = animation->mChannels[i];
        const int32_t node = node_named(skeleton, &channels->mNodeName);
        for (asset_channel_t channel = 0; node >= 0 && channel < ASSET_CHANNELS; channel++) {
            if (key_count(channels, channel) > 0) {
                add_track(builder, channels, (asset_track_t){(uint32_t)node, channel, 0, 0},
                          ticks_a_second, &span);
            }
        }
    }
    clip.count = (uint32_t)builder->tracks->count - clip.first;
    clip.seconds = maxf(span.end - span.start, 0);
    for (size_t i = first_key; i < builder->keys->count && clip.seconds > 0; i++) {
        ((asset_key_t *)builder->keys->items)[i].seconds -= span.start;
    }
    PARSER_ADD(builder->parser, builder->clips, &clip);
}

skeleton_t *skeleton_read(asset_builder_t *builder, const mesh_scene_t *source) {
    const struct aiScene *scene = source->scene;
    bool moves = false;
    for (uint32_t i = 0; i < scene->mNumAnimations; i++) {
        moves |= scene->mAnimations[i]->mNumChannels > 0;
    }
    if (!moves) {
        return NULL;
    }
    if (scene->mNumAnimations > ASSET_MAX_CLIPS) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "it has over the limit of %d clips; export only those that you need",
                   ASSET_MAX_CLIPS);
    }
    skeleton_t *skeleton = PARSER_NEW(builder->parser, builder->parser->kept, skeleton_t, 1);
    skeleton->builder = builder;
    add_node(skeleton, scene->mRootNode, ASSET_NONE, source->root);
    for (uint32_t i = 0; i < scene->mNumAnimations; i++) {
        add_clip(skeleton, scene->mAnimations[i]);
    }
    return skeleton;
}

/* ---- Skins ----------------------------------------------------------------------------------- */

static bool is_same_joint(const asset_joint_t *a, const asset_joint_t *b) {
    const sc_transform *p = &a->inverse_bind;
    const sc_transform *q = &b->inverse_bind;
    return a->node == b->node && vec_distance(p->at, q->at) + vec_distance(p->x, q->x) +
                                         vec_distance(p->y, q->y) + vec_distance(p->z, q->z) ==
                                     0;
}

/* Meshes that share a skin share its joints. */
static uint16_t joint_for(asset_builder_t *builder, asset_joint_t joint) {
    const asset_joint_t *known = builder->joints->items;
    for (size_t i = 0; i < builder->joints->count; i++) {
        if (is_same_joint(&known[i], &joint)) {
            return (uint16_t)i;
        }
    }
    if (builder->joints->count == ASSET_MAX_JOINTS) {
        parse_fail(builder->parser, WHOLE_FILE,
                   "its skins have over the limit of %d joints in all; join them into one",
                   ASSET_MAX_JOINTS);
    }
    PARSER_ADD(builder->parser, builder->joints, &joint);
    return (uint16_t)(builder->joints->count - 1);
}

/* The heaviest are kept. */
static void add_weight(asset_weights_t *vertex, uint16_t joint, float weight) {
    size_t lightest = 0;
    for (size_t i = 1; i < ASSET_WEIGHTS; i++) {
        lightest = vertex->weights[i] < vertex->weights[lightest] ? i : lightest;
    }
    if (weight > vertex->weights[lightest]) {
        vertex->joints[lightest] = joint;
        vertex->weights[lightest] = weight;
    }
}

static void add_bone(skeleton_t *skeleton, const struct aiMesh *mesh, const struct aiBone *bone,
                     asset_weights_t *vertices) {
    parser_t *parser = skeleton->builder->parser;
    const int32_t node = node_named(skeleton, &bone->mName);
    if (node == ASSET_NONE) {
        parse_fail(parser, WHOLE_FILE,
                   "its joint \"%.*s\" is not in its scene; export the armature with the mesh",
                   (int)strcspn(bone->mName.data, NAME_SEPARATOR), bone->mName.data);
    }
    const uint16_t joint =
        joint_for(skeleton->builder,
                  (asset_joint_t){(uint32_t)node, transform_of(dmatrix_of(&bone->mOffsetMatrix))});
    for (uint32_t i = 0; i < bone->mNumWeights; i++) {
        if (bone->mWeights[i].mVertexId >= mesh->mNumVertices) {
            parse_fail(parser, WHOLE_FILE,
                       "a skin has more weights than vertices; export it again");
        }
        add_weight(&vertices[bone->mWeights[i].mVertexId], joint, bone->mWeights[i].mWeight);
    }
}

const asset_weights_t *skeleton_bind(skeleton_t *skeleton, const struct aiNode *node,
                                     const struct aiMesh *mesh) {
    parser_t *parser = skeleton->builder->parser;
    asset_weights_t *vertices =
        PARSER_NEW(parser, &parser->scratch, asset_weights_t, mesh->mNumVertices);
    const uint16_t rigid =
        joint_for(skeleton->builder, (asset_joint_t){(uint32_t)skeleton_index(skeleton, node),
                                                     transform_at(vec3(0, 0, 0))});
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        add_bone(skeleton, mesh, mesh->mBones[i], vertices);
    }
    for (asset_weights_t *vertex = vertices; vertex < vertices + mesh->mNumVertices; vertex++) {
        const float *weights = vertex->weights;
        const float sum = weights[0] + weights[1] + weights[2] + weights[3];
        for (size_t i = 0; i < ASSET_WEIGHTS && sum > 0; i++) {
            vertex->weights[i] /= sum;
        }
        if (!(sum > 0)) {
            *vertex = (asset_weights_t){{rigid}, {1}};
        }
    }
    return vertices;
}
