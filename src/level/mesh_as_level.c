#include "level/mesh_as_level.h"

#include "base/name_lookup.h"
#include "level/auto_spawn/auto_spawn.h"
#include "level/mesh/mesh.h"
#include "level/sections/sections.h"
#include "platform/file.h"

static const double GROUND_MARGIN = 8; /* metres round a mesh that has no floor of its own */

static void add_number(parser_t *in, doc_node_t *parent, const char *key, double value) {
    doc_add(in, parent, key, DOC_TEXT)->text =
        parser_printf(in, in->kept, "%s", sc_format_double(value).text);
}

static void add_point(parser_t *in, doc_node_t *parent, const char *key, sc_point point) {
    doc_node_t *list = doc_add(in, parent, key, DOC_LIST);
    add_number(in, list, key, point.x);
    add_number(in, list, key, point.y);
    add_number(in, list, key, point.z);
}

/* Returns the list of solids, or the root for a map. */
static doc_node_t *make_up_document(loader_t *load, doc_node_t *root, bool is_map) {
    parser_t *in = load->in;
    doc_node_t *parent = is_map ? root : doc_add(in, root, "solids", DOC_LIST);
    doc_node_t *solid = doc_add(in, parent, is_map ? "grid" : "solids", DOC_MAP);
    doc_add(in, solid, is_map ? "file" : "mesh", DOC_TEXT)->text = load->out->path;
    if (load->options.scale != 0) {
        add_number(in, solid, is_map ? "cell" : "scale", load->options.scale);
    }
    if (load->options.z_up && is_map) {
        parse_fail(in, WHOLE_FILE, "a map always lies flat; leave out --up");
    }
    if (!is_map && (load->options.z_up || load->options.y_up)) {
        doc_add(in, solid, "up", DOC_TEXT)->text = load->options.z_up ? "z" : "y";
    }
    load->root = root;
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

static bool find_spawns(const loader_t *load, level_auto_spawns_t *spots) {
    const sc_result result = level_find_spawns(load->out, spots, NULL);
    if (result == SC_OUT_OF_MEMORY) {
        parse_fail_memory(load->in);
    }
    return result == SC_OK;
}

static void add_ground(loader_t *load, doc_node_t *solids) {
    parser_t *in = load->in;
    const sc_world *world = load->out->world;
    const sc_aabb mesh = sc_world_bounds(world);
    const sc_point low = sc_world_point(world, mesh.low);
    const sc_point high = sc_world_point(world, mesh.high);
    doc_node_t *box = doc_add(in, doc_add(in, solids, "solids", DOC_MAP), "box", DOC_LIST);
    add_point(in, box, "box",
              (sc_point){floor(low.x - GROUND_MARGIN), low.y - 1, floor(low.z - GROUND_MARGIN)});
    add_point(in, box, "box",
              (sc_point){ceil(high.x + GROUND_MARGIN), low.y, ceil(high.z + GROUND_MARGIN)});
    read_world(load);
    parse_warn(in, WHOLE_FILE,
               "it has no floor with room for the hero, so it stands on a plain one");
}

void read_mesh_as_level(loader_t *load) {
    parser_t *in = load->in;
    doc_node_t *root = doc_add(in, NULL, "", DOC_MAP);
    doc_node_t *solids = make_up_document(load, root, is_map(in->path));
    read_world(load);
    if (!is_map(in->path)) {
        list_mesh_names(in, read_mesh(load, doc_get(solids->first, "mesh"), solids->first),
                        &load->out->bare_mesh);
    }
    if (load->options.has_hero) {
        return;
    }
    level_auto_spawns_t spots;
    bool found = find_spawns(load, &spots);
    if (!found && !is_map(in->path)) {
        add_ground(load, solids);
        found = find_spawns(load, &spots);
    }
    if (!found) {
        parse_fail(
            in, WHOLE_FILE,
            "it has no floor with room for the hero; try another --scale, or give --hero X,Y,Z");
    }
    doc_node_t *hero = doc_add(in, root, "hero", DOC_MAP);
    add_point(in, hero, "at", spots.hero);
    add_number(in, hero, "yaw", (double)spots.hero_yaw);
}
