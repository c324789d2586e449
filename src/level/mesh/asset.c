#include "level/mesh/asset.h"

#include <stddef.h>
#include <string.h>

#include "base/translate.h"

#define ARRAY(member, count)                                                                       \
    {                                                                                              \
#member, sizeof *((asset_t *)NULL)->member, offsetof(asset_t, member),                     \
            offsetof(asset_t, count)                                                               \
    }

const asset_array_t ASSET_ARRAYS[ASSET_ARRAY_COUNT] = {
    ARRAY(vertices, vertex_count),    ARRAY(triangles, triangle_count), ARRAY(parts, part_count),
    ARRAY(materials, material_count), ARRAY(weights, weight_count),     ARRAY(nodes, node_count),
    ARRAY(joints, joint_count),       ARRAY(clips, clip_count),         ARRAY(tracks, track_count),
    ARRAY(keys, key_count),           ARRAY(names, names_size)};

const void *asset_items(const asset_t *asset, const asset_array_t *array) {
    const void *items = NULL;
    memcpy(&items, (const char *)asset + array->items_at, sizeof items);
    return items;
}

size_t asset_bytes(const asset_t *asset, const asset_array_t *array) {
    uint32_t count = 0;
    memcpy(&count, (const char *)asset + array->count_at, sizeof count);
    return count * array->item_size;
}

void asset_set_array(asset_t *asset, const asset_array_t *array, const void *items, size_t bytes) {
    const uint32_t count = (uint32_t)(bytes / array->item_size);
    memcpy((char *)asset + array->items_at, &items, sizeof items);
    memcpy((char *)asset + array->count_at, &count, sizeof count);
}

/* ---- Flaws ----------------------------------------------------------------------------------- */

static bool is_within(uint32_t first, uint32_t count, uint32_t total) {
    return first <= total && count <= total - first;
}

static bool is_none_or_below(int32_t index, uint32_t total) {
    return index == ASSET_NONE || (uint32_t)index < total;
}

static bool are_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(numbers[i]) != 0;
    }
    return finite;
}

static const char *looks_flaw(const asset_t *asset, uint32_t image_count) {
    for (uint32_t i = 0; i < asset->vertex_count; i++) {
        if (!vec_is_finite(asset->vertices[i].place)) {
            return tr("vertices");
        }
    }
    for (uint32_t i = 0; i < 3 * asset->triangle_count; i++) {
        if (asset->triangles[i / 3].vertices[i % 3] >= asset->vertex_count) {
            return tr("triangles");
        }
    }
    uint64_t drawn = 0;
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const asset_part_t *part = &asset->parts[i];
        drawn += part->count;
        if (!is_within(part->first, part->count, asset->triangle_count) ||
            drawn > asset->triangle_count || part->material >= asset->material_count ||
            part->names >= asset->names_size ||
            !is_none_or_below(part->holder, asset->node_count)) {
            return tr("parts");
        }
    }
    for (uint32_t i = 0; i < asset->material_count; i++) {
        const asset_material_t *material = &asset->materials[i];
        if (!is_none_or_below(material->colour_image, image_count) ||
            !is_none_or_below(material->glow_image, image_count) ||
            maxi(material->wrap_u, material->wrap_v) > ASSET_MIRROR ||
            material->alpha > ASSET_BLENDED) {
            return tr("materials");
        }
    }
    return NULL;
}

static const char *skeleton_flaw(const asset_t *asset) {
    if (asset->weight_count != (asset->clip_count > 0 ? asset->vertex_count : 0)) {
        return tr("weights");
    }
    for (size_t i = 0; i < ASSET_WEIGHTS * (size_t)asset->weight_count; i++) {
        if (asset->weights[i / ASSET_WEIGHTS].joints[i % ASSET_WEIGHTS] >= asset->joint_count) {
            return tr("weights");
        }
    }
    for (uint32_t i = 0; i < asset->node_count; i++) {
        if (i == ASSET_MAX_NODES || !is_none_or_below(asset->nodes[i].parent, i) ||
            asset->nodes[i].name >= asset->names_size) {
            return tr("nodes");
        }
    }
    for (uint32_t i = 0; i < asset->joint_count; i++) {
        if (i == ASSET_MAX_JOINTS || asset->joints[i].node >= asset->node_count) {
            return tr("joints");
        }
    }
    return NULL;
}

static const char *clips_flaw(const asset_t *asset) {
    for (uint32_t i = 0; i < asset->clip_count; i++) {
        const asset_clip_t *clip = &asset->clips[i];
        if (i == ASSET_MAX_CLIPS || clip->name >= asset->names_size ||
            !is_within(clip->first, clip->count, asset->track_count) ||
            clip->count > ASSET_CHANNELS * ASSET_MAX_NODES ||
            !(isfinite(clip->seconds) && clip->seconds >= 0)) {
            return tr("clips");
        }
    }
    for (uint32_t i = 0; i < asset->track_count; i++) {
        const asset_track_t *track = &asset->tracks[i];
        if (track->node >= asset->node_count || track->channel >= ASSET_CHANNELS ||
            track->count == 0 || !is_within(track->first, track->count, asset->key_count)) {
            return tr("tracks");
        }
    }
    for (uint32_t i = 0; i < asset->key_count; i++) {
        if (!isfinite(asset->keys[i].seconds) || !are_finite(asset->keys[i].value, 4)) {
            return tr("keys");
        }
    }
    return NULL;
}

const char *asset_flaw(const asset_t *asset, uint32_t image_count) {
    if (asset->names_size == 0 || asset->names[asset->names_size - 1] != '\0') {
        return tr("names");
    }
    const char *flaw = looks_flaw(asset, image_count);
    flaw = flaw ? flaw : skeleton_flaw(asset);
    return flaw ? flaw : clips_flaw(asset);
}
