/* `model`: which parts of a character show, and how it is fitted to its capsule. */
#include <string.h>

#include "base/name_lookup.h"
#include "level/mesh/art_recording.h"
#include "level/mesh/clips.h"
#include "level/mesh/mesh.h"

static const float MAX_MODEL_WIDTH = 100; /* times its height */
static const float CROUCH_HEIGHT = 0.62f; /* the same */

enum {
    MAX_HIDE_NAMES = 1024
};

/* ---- Hidden parts ---------------------------------------------------------------------------- */

static bool is_held(const asset_t *asset, const asset_part_t *part) {
    if (part->holder == ASSET_NONE) {
        return false;
    }
    const char *holder = asset->names + asset->nodes[part->holder].name;
    return strcasestr(holder, "slot") || strcasestr(holder, "socket");
}

/* An object's parts differ only in their first name, the material's. */
static bool is_same_object(const asset_t *asset, const asset_part_t *a, const asset_part_t *b) {
    return strcmp(strchrnul(asset->names + a->names, '\n'),
                  strchrnul(asset->names + b->names, '\n')) == 0;
}

static bool is_offhand(const asset_t *asset, const asset_part_t *part) {
    return strcasestr(asset->names + part->names, "offhand") != NULL;
}

/* A pack hangs all its weapons on a character at once, for the game to choose from. */
static void hide_spare_items(const asset_t *asset, bool *is_hidden) {
    const asset_part_t *shown[ASSET_MAX_NODES] = {NULL};
    for (const asset_part_t *part = asset->parts; part < asset->parts + asset->part_count; part++) {
        if (is_held(asset, part)) {
            const asset_part_t **best = &shown[part->holder];
            *best = !*best || is_offhand(asset, *best) > is_offhand(asset, part) ? part : *best;
        }
    }
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const asset_part_t *part = &asset->parts[i];
        is_hidden[i] = is_held(asset, part) && !is_same_object(asset, part, shown[part->holder]);
    }
}

static const char *hide_named(parser_t *parser, const asset_t *asset, const doc_node_t *name,
                              bool *is_hidden) {
    const char *pattern = doc_text(parser, name);
    bool found = false;
    for (uint32_t i = 0; i < asset->part_count; i++) {
        if (names_match(asset->names + asset->parts[i].names, pattern)) {
            is_hidden[i] = found = true;
        }
    }
    if (!found) {
        fail_part_name(parser, name->at, asset, pattern);
    }
    return parser_printf(parser, parser->kept, "%s", pattern);
}

static void read_hide(parser_t *parser, const doc_node_t *node, level_model_t *model) {
    bool *is_hidden = PARSER_NEW(parser, parser->kept, bool, model->asset->part_count);
    model->is_hidden = is_hidden;
    if (!node) {
        hide_spare_items(model->asset, is_hidden);
        return;
    }
    if (node->kind == DOC_TEXT) {
        const char **names = PARSER_NEW(parser, parser->kept, const char *, 2);
        names[0] = hide_named(parser, model->asset, node, is_hidden);
        model->hide = names;
        return;
    }
    const doc_node_t *name = doc_items(parser, node, MAX_HIDE_NAMES);
    const char **names = PARSER_NEW(parser, parser->kept, const char *, doc_count(node) + 1);
    model->hide = names;
    for (; name; name = name->next) {
        *names++ = hide_named(parser, model->asset, name, is_hidden);
    }
}

/* ---- Fitting --------------------------------------------------------------------------------- */

/* What it holds does not count: a long staff would shrink it. */
static sc_aabb bounds_in(const level_model_t *model, clip_sample_t sample) {
    const asset_t *asset = model->asset;
    skin_pose_t pose;
    skin_pose(asset, &sample, 1, model->fit, &pose);
    sc_aabb box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const asset_part_t *part = &asset->parts[i];
        for (uint32_t k = 0; k < 3 * part->count && !model->is_hidden[i] && !is_held(asset, part);
             k++) {
            const uint32_t vertex = asset->triangles[part->first + k / 3].vertices[k % 3];
            box = aabb_union(box, aabb_around(skin_place(asset, &pose, vertex), 0));
        }
    }
    return box;
}

static void fit_model(parser_t *parser, const doc_node_t *node, level_model_t *model) {
    const sc_aabb box = bounds_in(model, (clip_sample_t){model->clips[SC_MOTION_IDLE].index, 0, 1});
    const sc_vec3 size = vec_sub(box.high, box.low);
    if (box.low.y > box.high.y) {
        parse_fail(parser, node->at, "nothing of this model is left to draw; hide less of it");
    }
    if (!(vec_is_finite(size) && size.y > 0 && maxf(size.x, size.z) <= size.y * MAX_MODEL_WIDTH)) {
        parse_fail(parser, node->at,
                   "this model lies flat; if z is up in it, give {mesh: FILE, up: z}");
    }
    /* Clips turn a body about its own origin, wherever a tail or a cape puts its middle. */
    const bool keeps_origin = model->asset->clip_count > 0 && box.low.x < 0 && box.high.x > 0 &&
                              box.low.z < 0 && box.high.z > 0;
    const sc_vec3 middle = keeps_origin ? vec3(0, 0, 0) : vec_lerp(box.low, box.high, 0.5f);
    model->reach = maxf(box.high.z - middle.z, middle.z - box.low.z) / size.y;
    model->fit = transform_scale(model->fit, 1 / size.y);
    model->fit.at = vec_scale(vec3(middle.x, box.low.y, middle.z), -1 / size.y);
}

/* A clip that stoops too little, or that is not a crouch at all, would go through a low roof. */
static void fit_crouch(const level_model_t *model, model_clip_t *clip) {
    if (clip->index != ASSET_NONE) {
        const clip_sample_t middle = {clip->index, model->asset->clips[clip->index].seconds / 2, 1};
        clip->squash = 1 - CROUCH_HEIGHT / maxf(bounds_in(model, middle).high.y, CROUCH_HEIGHT);
    }
}

static const asset_t *read_model_asset(loader_t *loader, const doc_node_t *node) {
    parser_t *parser = loader->parser;
    if (node->kind != DOC_MAP) {
        return read_mesh(loader, node, node, MESH_CHARACTER)->kept_asset;
    }
    doc_check_keys(parser, node, NAMES("mesh", "up", "yaw", "clips", "hide", "asset"));
    return doc_get(node, "asset")
               ? read_asset_number(&loader->art, doc_get(node, "asset"))
               : read_mesh(loader, doc_need(parser, node, "mesh", "mesh: knight.glb"), node,
                           MESH_CHARACTER)
                     ->kept_asset;
}

level_model_t read_model(loader_t *loader, const doc_node_t *node) {
    parser_t *parser = loader->parser;
    if (!node) {
        return (level_model_t){0};
    }
    const asset_t *asset = read_model_asset(loader, node);
    const placement_t placement = read_mesh_placement(parser, node);
    loader->model_triangles += asset->triangle_count;
    if (loader->model_triangles > SC_MAX_TRIANGLES) {
        parse_fail(parser, node->at,
                   "the models have over the limit of %d triangles; use simpler ones",
                   SC_MAX_TRIANGLES);
    }
    model_clip_t *clips = choose_clips(parser, asset, doc_get(node, "clips"));
    level_model_t model = {.asset = asset,
                           .fit = placement_axes(&placement),
                           .clips = clips,
                           .z_up = placement.z_up,
                           .yaw = placement.yaw};
    read_hide(parser, doc_get(node, "hide"), &model);
    fit_model(parser, node, &model);
    measure_gaits(&model, clips);
    fit_crouch(&model, &clips[SC_MOTION_CROUCH]);
    fit_crouch(&model, &clips[SC_MOTION_SNEAK]);
    return model;
}
