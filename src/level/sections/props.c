/* `torches`, `lanterns` and `teleports`. */
#include "level/grid/tiles.h"
#include "level/sections/sections.h"

sc_vec3 *read_positions(const loader_t *load, const doc_node_t *list, size_t spare) {
    parser_t *in = load->in;
    const doc_node_t *item = doc_items(in, list, MAX_LISTED);
    sc_vec3 *places = PARSER_NEW(in, in->kept, sc_vec3, doc_count(list) + spare);
    if (item && item->kind == DOC_TEXT) {
        parse_fail(in, list->at, "`%s` is a list of places; give even one as [[x, y, z]]",
                   list->key);
    }
    for (sc_vec3 *place = places; item; item = item->next) {
        *place++ = loader_position(load, item);
    }
    return places;
}

static void read_torches(loader_t *load) {
    level_t *out = load->out;
    const doc_node_t *list = doc_get(load->root, "torches");
    const arena_array_t *tiled =
        out->store->tiles ? out->store->tiles->torches : &(const arena_array_t){0};
    sc_vec3 *torches = read_positions(load, list, tiled->count);
    out->torches = torches;
    out->torch_count = doc_count(list);
    for (size_t i = 0; i < tiled->count; i++) {
        torches[out->torch_count++] = sc_world_local(out->world, ((sc_point *)tiled->items)[i]);
    }
}

static void read_teleports(loader_t *load) {
    parser_t *in = load->in;
    const doc_node_t *list = doc_get(load->root, "teleports");
    const doc_node_t *item = doc_items(in, list, MAX_LISTED);
    sc_teleport *pad = PARSER_NEW(in, in->kept, sc_teleport, doc_count(list));
    load->out->layout.teleports = pad;
    load->out->layout.teleport_count = doc_count(list);
    for (; item; item = item->next, pad++) {
        doc_check_keys(in, item, NAMES("from", "to"));
        pad->from = loader_position(load, doc_need(in, item, "from", "from: [0, 0, 0]"));
        pad->to = loader_position(load, doc_need(in, item, "to", "to: [5, 0, 0]"));
    }
}

void read_props(loader_t *load) {
    const doc_node_t *lanterns = doc_get(load->root, "lanterns");
    load->out->layout.lanterns = read_positions(load, lanterns, 0);
    load->out->layout.lantern_count = doc_count(lanterns);
    read_torches(load);
    read_teleports(load);
}
