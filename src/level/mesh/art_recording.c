#include "level/mesh/art_recording.h"

#include "level/yaml/base64.h"

enum {
    MAX_ASSETS = SC_MAX_SOLIDS + SC_MAX_GUARDS + 1
};

/* ---- Reading --------------------------------------------------------------------------------- */

_Noreturn static void fail_damaged(parser_t *parser, source_pos_t at, const char *key) {
    parse_fail(parser, at,
               "`%s` has an impossible value; the recording is damaged, so save it again", key);
}

static void read_asset(art_loader_t *art, const doc_node_t *node) {
    parser_t *parser = art->parser;
    const char *keys[ASSET_ARRAY_COUNT + 2] = {"origin"};
    for (size_t i = 0; i < ASSET_ARRAY_COUNT; i++) {
        keys[i + 1] = ASSET_ARRAYS[i].key;
    }
    doc_check_keys(parser, node, keys);
    asset_t asset = {.origin =
                         doc_point(parser, doc_need(parser, node, "origin", "origin: [0, 0, 0]"))};
    for (const asset_array_t *array = ASSET_ARRAYS; array < ASSET_ARRAYS + ASSET_ARRAY_COUNT;
         array++) {
        const doc_node_t *given = doc_get(node, array->key);
        size_t size = 0;
        const void *bytes = given ? doc_bytes(parser, given, &size) : NULL;
        if (size % array->item_size != 0) {
            fail_damaged(parser, node->at, array->key);
        }
        asset_set_array(&asset, array, bytes, size);
    }
    const char *flaw = asset_flaw(&asset, (uint32_t)art->images->count);
    if (flaw) {
        fail_damaged(parser, node->at, flaw);
    }
    art_import_asset(art, node->at, &asset, NULL);
}

void read_art(art_loader_t *art, const doc_node_t *node) {
    parser_t *parser = art->parser;
    if (!node) {
        return;
    }
    doc_check_keys(parser, node, NAMES("images", "assets"));
    for (const doc_node_t *item = doc_items(parser, doc_get(node, "images"), ART_MAX_IMAGES); item;
         item = item->next) {
        size_t size = 0;
        const void *bytes = doc_bytes(parser, item, &size);
        art_add_image(art, item->at, bytes, size);
    }
    for (const doc_node_t *item = doc_items(parser, doc_get(node, "assets"), MAX_ASSETS); item;
         item = item->next) {
        read_asset(art, item);
    }
}

const asset_t *read_asset_number(const art_loader_t *art, const doc_node_t *number) {
    if (art->assets->count == 0) {
        fail_damaged(art->parser, number->at, number->key);
    }
    const asset_t *const *assets = art->assets->items;
    return assets[doc_whole(art->parser, number, 0, (int32_t)art->assets->count - 1)];
}

static sc_vec3 read_axis(parser_t *parser, const doc_node_t *node) {
    const doc_node_t *x = doc_tuple(parser, node, 3, "[x, y, z]");
    return vec3(doc_float(parser, x), doc_float(parser, x->next), doc_float(parser, x->next->next));
}

static const uint32_t *read_paints(parser_t *parser, const doc_node_t *node, const asset_t *asset) {
    uint32_t *paints = PARSER_NEW(parser, parser->kept, uint32_t, asset->part_count);
    const doc_node_t *paint = doc_tuple(parser, node, asset->part_count, "one for each part");
    for (uint32_t i = 0; i < asset->part_count; i++, paint = paint->next) {
        paints[i] = paint->kind == DOC_NOTHING ? SC_STONE : doc_colour(parser, paint);
    }
    return paints;
}

const art_instance_t *read_looks(art_loader_t *art, const doc_node_t *node,
                                 size_t solid_triangles) {
    parser_t *parser = art->parser;
    doc_check_keys(parser, node, NAMES("asset", "at", "axes", "paints"));
    const asset_t *asset = read_asset_number(art, doc_need(parser, node, "asset", "asset: 0"));
    size_t next = 0;
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const asset_part_t *part = &asset->parts[i];
        if (part->solid_count > 0 &&
            (part->solid_first < next ||
             (size_t)part->solid_first + part->solid_count > solid_triangles)) {
            fail_damaged(parser, node->at, "parts");
        }
        next += part->solid_count;
    }
    art_instance_t *instance = art_place(art, node->at, asset, &IN_PLACE);
    instance->at = doc_point(parser, doc_need(parser, node, "at", "at: [0, 0, 0]"));
    const doc_node_t *axis =
        doc_tuple(parser, doc_need(parser, node, "axes", "axes: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]"),
                  3, "three axes, each [x, y, z]");
    instance->x = read_axis(parser, axis);
    instance->y = read_axis(parser, axis->next);
    instance->z = read_axis(parser, axis->next->next);
    if (doc_get(node, "paints")) {
        instance->paints = read_paints(parser, doc_get(node, "paints"), asset);
    }
    return instance;
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void write_bytes(sc_yaml_out *out, int indent, const void *bytes, size_t size) {
    sc_put_base64(out, indent, bytes, 1, size, size);
}

static void write_asset(sc_yaml_out *out, const asset_t *asset) {
    sc_put_point(out, "    - origin: ", asset->origin);
    sc_put(out, "\n");
    for (const asset_array_t *array = ASSET_ARRAYS; array < ASSET_ARRAYS + ASSET_ARRAY_COUNT;
         array++) {
        if (asset_bytes(asset, array) > 0) {
            sc_put(out, "      %s: ", array->key);
            write_bytes(out, 8, asset_items(asset, array), asset_bytes(asset, array));
        }
    }
}

void write_art(sc_yaml_out *out, const level_art_t *art) {
    if (art->asset_count == 0) {
        return;
    }
    sc_put(out, "art:\n");
    for (uint32_t i = 0; i < art->image_count; i++) {
        sc_put(out, "%s    - ", i == 0 ? "  images:\n" : "");
        write_bytes(out, 6, art->images[i].bytes, art->images[i].size);
    }
    sc_put(out, "  assets:\n");
    for (uint32_t i = 0; i < art->asset_count; i++) {
        write_asset(out, art->assets[i]);
    }
}

static void write_paints(sc_yaml_out *out, const art_instance_t *instance) {
    for (uint32_t i = 0; i < instance->asset->part_count; i++) {
        sc_put(out, "%s", i == 0 ? ", paints: [" : ", ");
        if (instance->paints[i] == SC_STONE) {
            sc_put(out, "null");
        } else {
            sc_put(out, "\"#%06x\"", instance->paints[i]);
        }
    }
    sc_put(out, "]");
}

void write_solid_looks(sc_yaml_out *out, const solid_looks_t *looks, const char *after) {
    const art_instance_t *instance = looks->instance;
    if (looks->is_invisible) {
        sc_put(out, "visible: off%s", after);
    }
    if (!instance) {
        return;
    }
    sc_put(out, "looks: {asset: %u", instance->asset->number);
    sc_put_point(out, ", at: ", instance->at);
    sc_put_vector(out, ", axes: [", instance->x);
    sc_put_vector(out, ", ", instance->y);
    sc_put_vector(out, ", ", instance->z);
    sc_put(out, "]");
    if (instance->paints) {
        write_paints(out, instance);
    }
    sc_put(out, "}%s", after);
}

void write_model(sc_yaml_out *out, int indent, const level_model_t *model) {
    if (!model->asset) {
        return;
    }
    sc_put(out, "%*smodel: {asset: %u, up: %s", indent, "", model->asset->number,
           model->z_up ? "z" : "y");
    sc_put_float(out, ", yaw: ", model->yaw);
    sc_put(out, ", clips: {");
    const char *comma = "";
    for (int32_t motion = 0; motion < SC_MOTIONS; motion++) {
        if (model->clips[motion].given) {
            sc_put(out, "%s%s: ", comma, SC_MOTION_NAMES[motion]);
            sc_put_text(out, model->clips[motion].given);
            comma = ", ";
        }
    }
    sc_put(out, "}%s", model->hide ? ", hide: [" : "");
    for (const char *const *name = model->hide; name && *name; name++) {
        sc_put_text(out, *name);
        sc_put(out, "%s", name[1] ? ", " : "");
    }
    sc_put(out, "%s}\n", model->hide ? "]" : "");
}
