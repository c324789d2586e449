#include "level/mesh_as_level.h"

#include "base/name_lookup.h"
#include "level/auto_spawn/auto_spawn.h"
#include "level/mesh/mesh.h"
#include "level/sections/sections.h"
#include "platform/file.h"

static const double GROUND_MARGIN = 8; /* metres round a mesh that has no floor of its own */

static void add_number(parser_t *parser, doc_node_t *parent, const char *key, double value) {
    doc_add(parser, parent, key, DOC_TEXT)->text =
        parser_printf(parser, parser->kept, "%s", sc_format_double(value).text);
}

static void add_point(parser_t *parser, doc_node_t *parent, const char *key, sc_point point) {
    doc_node_t *list = doc_add(parser, parent, key, DOC_LIST);
    add_number(parser, list, key, point.x);
    add_number(parser, list, key, point.y);
    add_number(parser, list, key, point.z);
}

/* Returns the list of solids, or the root for a map. */
static doc_node_t *make_up_document(loader_t *loader, doc_node_t *root, bool is_map) {
    parser_t *parser = loader->parser;
    doc_node_t *parent = is_map ? root : doc_add(parser, root, "solids", DOC_LIST);
    doc_node_t *solid = doc_add(parser, parent, is_map ? "grid" : "solids", DOC_MAP);
    doc_add(parser, solid, is_map ? "file" : "mesh", DOC_TEXT)->text = loader->out->path;
    if (loader->options.scale != 0) {
        add_number(parser, solid, is_map ? "cell" : "scale", loader->options.scale);
    }
    if (loader->options.z_up && is_map) {
        parse_fail(parser, WHOLE_FILE, "a map always lies flat; leave out --up");
    }
    if (!is_map && (loader->options.z_up || loader->options.y_up)) {
        doc_add(parser, solid, "up", DOC_TEXT)->text = loader->options.z_up ? "z" : "y";
    }
    loader->root = root;
    return parent;
}

static bool is_map(const char *path) {
    return sc_same_name(file_extension(path), ".map");
}

bool level_is_bare(const char *path) {
    static const char *const LEVEL_FILES[] = {"", ".yaml", ".yml", ".json"};
    const char *extension = file_extension(path);
    return is_map(path) || (sc_find_name(extension, LEVEL_FILES, COUNT_OF(LEVEL_FILES)) < 0 &&
                            import_knows(extension));
}

static bool find_spawns(const loader_t *loader, level_auto_spawns_t *spawns) {
    const sc_result result = level_find_spawns(loader->out, spawns, NULL);
    if (result == SC_OUT_OF_MEMORY) {
        parse_fail_memory(loader->parser);
    }
    return result == SC_OK;
}

static void add_ground(loader_t *loader, doc_node_t *solids) {
    parser_t *parser = loader->parser;
    const sc_world *world = loader->out->desc.world;
    const sc_aabb mesh = sc_world_bounds(world);
    const sc_point low = sc_world_point(world, mesh.low);
    const sc_point high = sc_world_point(world, mesh.high);
    doc_node_t *box = doc_add(parser, doc_add(parser, solids, "solids", DOC_MAP), "box", DOC_LIST);
    add_point(parser, box, "box",
              (sc_point){floor(low.x - GROUND_MARGIN), low.y - 1, floor(low.z - GROUND_MARGIN)});
    add_point(parser, box, "box",
              (sc_point){ceil(high.x + GROUND_MARGIN), low.y, ceil(high.z + GROUND_MARGIN)});
    read_world(loader);
    parse_warn(parser, WHOLE_FILE,
               "it has no floor with room for the hero, so it stands on a plain one");
}

void read_mesh_as_level(loader_t *loader) {
    parser_t *parser = loader->parser;
    doc_node_t *root = doc_add(parser, NULL, "", DOC_MAP);
    doc_node_t *solids = make_up_document(loader, root, is_map(parser->path));
    read_world(loader);
    if (!is_map(parser->path)) {
        list_mesh_names(
            parser, read_mesh(loader, doc_get(solids->first, "mesh"), solids->first, MESH_SOLID),
            &loader->out->bare_mesh);
    }
    if (loader->options.has_hero) {
        return;
    }
    level_auto_spawns_t spawns;
    bool found = find_spawns(loader, &spawns);
    if (!found && !is_map(parser->path)) {
        add_ground(loader, solids);
        found = find_spawns(loader, &spawns);
    }
    if (!found) {
        parse_fail(
            parser, WHOLE_FILE,
            "it has no floor with room for the hero; try another --scale, or give --hero X,Y,Z");
    }
    doc_node_t *hero = doc_add(parser, root, "hero", DOC_MAP);
    add_point(parser, hero, "at", spawns.hero);
    add_number(parser, hero, "yaw", (double)spawns.hero_yaw);
}
