#include "level/mesh/skin.h"

#include <string.h>

static float dot4(const float a[4], const float b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* A quaternion and its negative are one turn, so the nearer is taken. Sums are normalised later. */
static void add_value(float sum[4], const float value[4], float weight, asset_channel_t channel) {
    const float factor = channel == ASSET_TURN && dot4(sum, value) < 0 ? -weight : weight;
    for (size_t i = 0; i < 4; i++) {
        sum[i] += value[i] * factor;
    }
}

static void sample_track(const asset_t *asset, const asset_track_t *track, float seconds,
                         float value[4]) {
    const asset_key_t *before = &asset->keys[track->first];
    const asset_key_t *after = before + track->count - 1;
    while (after - before > 1) {
        const asset_key_t *middle = before + (after - before) / 2;
        *(middle->seconds <= seconds ? &before : &after) = middle;
    }
    const float gap = after->seconds - before->seconds;
    const float fraction = gap > 0 ? clampf((seconds - before->seconds) / gap, 0, 1) : 0;
    memset(value, 0, 4 * sizeof *value);
    add_value(value, before->value, 1 - fraction, track->channel);
    add_value(value, after->value, fraction, track->channel);
}

static void add_sample(const asset_t *asset, clip_sample_t sample, asset_pose_t *sums) {
    asset_pose_t poses[ASSET_MAX_NODES];
    for (uint32_t i = 0; i < asset->node_count; i++) {
        poses[i] = asset->nodes[i].rest;
    }
    for (uint32_t i = 0; sample.clip != ASSET_NONE && i < asset->clips[sample.clip].count; i++) {
        const asset_track_t *track = &asset->tracks[asset->clips[sample.clip].first + i];
        sample_track(asset, track, sample.seconds, poses[track->node].channels[track->channel]);
    }
    for (uint32_t i = 0; i < asset->node_count; i++) {
        for (asset_channel_t channel = 0; channel < ASSET_CHANNELS; channel++) {
            add_value(sums[i].channels[channel], poses[i].channels[channel], sample.weight,
                      channel);
        }
    }
}

static sc_transform transform_of(const asset_pose_t *pose) {
    const float *move = pose->channels[ASSET_MOVE];
    const float *turn = pose->channels[ASSET_TURN];
    const float *scale = pose->channels[ASSET_SCALE];
    const float two = 2 / maxf(dot4(turn, turn), 1e-12f);
    const float x = turn[0];
    const float y = turn[1];
    const float z = turn[2];
    const float w = turn[3];
    const sc_transform turned = {
        {move[0], move[1], move[2]},
        {1 - two * (y * y + z * z), two * (x * y + w * z), two * (x * z - w * y)},
        {two * (x * y - w * z), 1 - two * (x * x + z * z), two * (y * z + w * x)},
        {two * (x * z + w * y), two * (y * z - w * x), 1 - two * (x * x + y * y)}};
    return transform_stretch(turned, vec3(scale[0], scale[1], scale[2]));
}

void skin_pose(const asset_t *asset, const clip_sample_t *samples, size_t count, sc_transform root,
               skin_pose_t *pose) {
    asset_pose_t sums[ASSET_MAX_NODES];
    sc_transform nodes[ASSET_MAX_NODES];
    memset(sums, 0, asset->node_count * sizeof *sums);
    for (size_t i = 0; i < count; i++) {
        add_sample(asset, samples[i], sums);
    }
    for (uint32_t i = 0; i < asset->node_count; i++) {
        const int32_t parent = asset->nodes[i].parent;
        const sc_transform own = transform_of(&sums[i]);
        nodes[i] = transform_within(parent == ASSET_NONE ? &root : &nodes[parent], &own);
    }
    pose->root = root;
    for (uint32_t i = 0; i < asset->joint_count; i++) {
        const asset_joint_t *joint = &asset->joints[i];
        pose->joints[i] = transform_within(&nodes[joint->node], &joint->inverse_bind);
    }
}

sc_transform skin_transform(const asset_t *asset, const skin_pose_t *pose, uint32_t vertex) {
    if (asset->weight_count == 0) {
        return pose->root;
    }
    sc_transform sum = {0};
    for (size_t i = 0; i < ASSET_WEIGHTS; i++) {
        const sc_transform *joint = &pose->joints[asset->weights[vertex].joints[i]];
        const float weight = asset->weights[vertex].weights[i];
        if (weight > 0) {
            sum = (sc_transform){
                vec_mul_add(sum.at, joint->at, weight), vec_mul_add(sum.x, joint->x, weight),
                vec_mul_add(sum.y, joint->y, weight), vec_mul_add(sum.z, joint->z, weight)};
        }
    }
    return sum;
}
