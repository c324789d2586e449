/* `guards`, and the guards of a grid's g tiles. */
#include "base/name_lookup.h"
#include "level/grid/tiles.h"
#include "level/mesh/mesh.h"
#include "level/sections/sections.h"
#include "level/spawn_check.h"

typedef struct guard_builder {
    loader_t *loader;
    sc_guard_desc *descs;
    level_guard_t *guards;
    const char **names;
    const tile_spawn_t *next_tile; /* the g tiles that no guard has taken */
    size_t tiles_left;
} guard_builder_t;

/* A listed guard with no `at` takes a g tile, and each tile left over is a guard of its own. */
static uint32_t count_guards(const guard_builder_t *builder, const doc_node_t *list) {
    parser_t *parser = builder->loader->parser;
    size_t unlisted = builder->tiles_left;
    for (const doc_node_t *item = doc_items(parser, list, SC_MAX_GUARDS); item; item = item->next) {
        doc_check_keys(parser, item,
                       NAMES("name", "at", "yaw", "patrol", "tree", "set", "model", "doors"));
        unlisted -= unlisted > 0 && !doc_get(item, "at");
    }
    const size_t count = doc_count(list) + unlisted;
    if (count > SC_MAX_GUARDS) {
        parse_fail(parser, doc_get(builder->loader->root, "grid")->key_at,
                   "there are %zu guards, over the limit of %d; remove some", count, SC_MAX_GUARDS);
    }
    return (uint32_t)count;
}

static void name_guards(const guard_builder_t *builder, const doc_node_t *item, uint32_t count) {
    parser_t *parser = builder->loader->parser;
    for (uint32_t i = 0; i < count; i++, item = item ? item->next : NULL) {
        const doc_node_t *name = doc_get(item, "name");
        builder->names[i] =
            doc_text_or(parser, name, parser_printf(parser, parser->kept, "guard%u", i + 1));
        const doc_node_t *culprit = name ? name : item;
        const source_pos_t at =
            culprit ? culprit->at : doc_get(builder->loader->root, "grid")->key_at;
        parse_check(parser, at, sc_check_guard_name(builder->names[i], &parser->error));
        if (sc_find_name(builder->names[i], builder->names, i) >= 0) {
            parse_fail(parser, at, "two guards are named \"%s\"; give each its own `name`",
                       builder->names[i]);
        }
    }
}

static void read_doors(const loader_t *loader, const doc_node_t *list, sc_guard_desc *desc) {
    parser_t *parser = loader->parser;
    uint32_t *doors = PARSER_NEW(parser, parser->kept, uint32_t, doc_count(list));
    desc->doors = doors;
    for (const doc_node_t *item = doc_items(parser, list, MAX_LISTED); item; item = item->next) {
        doors[desc->door_count++] =
            (uint32_t)doc_whole(parser, item, 0, (int32_t)loader->out->desc.solid_count - 1);
    }
}

static void read_patrol(const loader_t *loader, const doc_node_t *list, sc_guard_desc *desc) {
    parser_t *parser = loader->parser;
    const doc_node_t *item = place_items(parser, list);
    sc_vec3 *points = PARSER_NEW(parser, parser->kept, sc_vec3, doc_count(list));
    sc_patrol_stop *stops = PARSER_NEW(parser, parser->kept, sc_patrol_stop, doc_count(list));
    for (uint32_t i = 0; item; item = item->next, i++) {
        const doc_node_t *at = item;
        if (item->kind == DOC_MAP) {
            doc_check_keys(parser, item, NAMES("at", "wait", "yaw"));
            at = doc_need(parser, item, "at", "at: [0, 0, 0]");
            stops[i] =
                (sc_patrol_stop){(float)doc_number_or(parser, item, "wait", 0, SC_MAX_WAIT, 0),
                                 read_yaw(parser, item), .faces = doc_get(item, "yaw") != NULL};
            desc->stop_count = doc_count(list);
        }
        points[i] = loader_position(loader, at);
    }
    desc->patrol = points;
    desc->patrol_count = doc_count(list);
    desc->stops = stops;
}

/* Returns where in the file the post was given. */
static source_pos_t read_post(guard_builder_t *builder, const doc_node_t *item,
                              sc_guard_desc *desc) {
    parser_t *parser = builder->loader->parser;
    if (item && !doc_get(item, "at") && builder->tiles_left == 0 &&
        builder->loader->out->store->tiles) {
        parse_fail(parser, item->at,
                   "the map has no g left for this guard; draw one, or give it an `at`");
    }
    if (item && (doc_get(item, "at") || builder->tiles_left == 0)) {
        desc->post =
            loader_position(builder->loader, doc_need(parser, item, "at", "at: [0, 0, 0]"));
        desc->yaw = read_yaw(parser, item);
        return item->at;
    }
    const tile_spawn_t *tile = builder->next_tile++;
    builder->tiles_left--;
    desc->post = sc_world_local(builder->loader->out->desc.world, tile->place);
    desc->yaw = doc_get(item, "yaw") ? read_yaw(parser, item) : tile->yaw;
    return item ? item->at : tile->at;
}

/* `item` is NULL for a guard that is only a tile. */
static void read_guard(guard_builder_t *builder, const doc_node_t *item, uint32_t index) {
    loader_t *loader = builder->loader;
    parser_t *parser = loader->parser;
    sc_guard_desc *desc = &builder->descs[index];
    const doc_node_t *patrol = doc_get(item, "patrol");
    const source_pos_t at = read_post(builder, item, desc);
    desc->name = builder->names[index];
    read_patrol(loader, patrol, desc);
    desc->settings = read_settings(parser, doc_get(item, "set"), &desc->setting_count);
    read_doors(loader, doc_get(item, "doors"), desc);
    builder->guards[index] =
        (level_guard_t){read_model(loader, doc_get(item, "model")), at.line, at.column};
    loader->out->store->patrols[index] = patrol;

    const sc_params run = level_params(loader->out);
    const sc_guard_params own = sc_guard_params_for(desc, &run).guard;
    check_spawn(loader, at, desc->name, desc->post, (capsule_size_t){own.radius, own.height});
}

void read_guards(loader_t *loader) {
    parser_t *parser = loader->parser;
    level_t *out = loader->out;
    const doc_node_t *list = doc_get(loader->root, "guards");
    guard_builder_t builder = {.loader = loader};
    const sc_array *tiled =
        out->store->tiles ? out->store->tiles->guards : parser_array(parser, &parser->scratch);
    builder.next_tile = tiled->items;
    builder.tiles_left = tiled->count;
    const uint32_t count = count_guards(&builder, list);
    out->desc.guards = builder.descs = PARSER_NEW(parser, parser->kept, sc_guard_desc, count);
    out->desc.guard_count = count;
    out->guards = builder.guards = PARSER_NEW(parser, parser->kept, level_guard_t, count);
    out->store->patrols = PARSER_NEW(parser, parser->kept, const doc_node_t *, count);
    builder.names = PARSER_NEW(parser, parser->kept, const char *, count);
    loader->guards = builder.descs;

    const doc_node_t *item = doc_items(parser, list, SC_MAX_GUARDS);
    name_guards(&builder, item, count);
    for (uint32_t i = 0; i < count; i++, item = item ? item->next : NULL) {
        read_guard(&builder, item, i);
    }
}
