/* `torches`, `lanterns` and `teleports`. */
#include "level/grid/tiles.h"
#include "level/sections/sections.h"

const doc_node_t *place_items(parser_t *parser, const doc_node_t *list) {
    const doc_node_t *item = doc_items(parser, list, MAX_LISTED);
    if (item && item->kind == DOC_TEXT) {
        parse_fail(parser, list->at, "`%s` is a list of places; give even one as [[x, y, z]]",
                   list->key);
    }
    return item;
}

/* With room for `spare` more. */
static sc_vec3 *read_positions(const loader_t *loader, const doc_node_t *list, size_t spare) {
    parser_t *parser = loader->parser;
    const doc_node_t *item = place_items(parser, list);
    sc_vec3 *places = PARSER_NEW(parser, parser->kept, sc_vec3, doc_count(list) + spare);
    for (sc_vec3 *place = places; item; item = item->next) {
        *place++ = loader_position(loader, item);
    }
    return places;
}

static void read_torches(loader_t *loader) {
    level_t *out = loader->out;
    const doc_node_t *list = doc_get(loader->root, "torches");
    const sc_array *tiled = out->store->tiles ? out->store->tiles->torches : &(const sc_array){0};
    sc_vec3 *torches = read_positions(loader, list, tiled->count + out->desc.torch_count);
    for (uint32_t i = 0; i < out->desc.torch_count; i++) { /* a Quake map's */
        torches[doc_count(list) + i] = out->desc.torches[i];
    }
    out->desc.torches = torches;
    out->desc.torch_count += doc_count(list);
    for (size_t i = 0; i < tiled->count; i++) {
        torches[out->desc.torch_count++] =
            sc_world_local(out->desc.world, ((sc_point *)tiled->items)[i]);
    }
}

static void read_teleports(loader_t *loader) {
    parser_t *parser = loader->parser;
    const doc_node_t *list = doc_get(loader->root, "teleports");
    const doc_node_t *item = doc_items(parser, list, MAX_LISTED);
    sc_teleport_desc *pad = PARSER_NEW(parser, parser->kept, sc_teleport_desc, doc_count(list));
    loader->out->desc.teleports = pad;
    loader->out->desc.teleport_count = doc_count(list);
    for (; item; item = item->next, pad++) {
        doc_check_keys(parser, item, NAMES("from", "to"));
        pad->from = loader_position(loader, doc_need(parser, item, "from", "from: [0, 0, 0]"));
        pad->to = loader_position(loader, doc_need(parser, item, "to", "to: [5, 0, 0]"));
    }
}

void read_props(loader_t *loader) {
    const doc_node_t *lanterns = doc_get(loader->root, "lanterns");
    loader->out->desc.lanterns = read_positions(loader, lanterns, 0);
    loader->out->desc.lantern_count = doc_count(lanterns);
    read_torches(loader);
    read_teleports(loader);
}
