#include "level/mesh_as_level.h"

#include "base/name_lookup.h"
#include "level/auto_spawn/auto_spawn.h"
#include "level/mesh/mesh.h"
#include "level/quake/quake.h"
#include "level/sections/solids.h"
#include "platform/file.h"

static const double GROUND_MARGIN = 8; /* metres round a mesh that has no floor of its own */

bool level_is_map(const char *path) {
    return sc_same_name(file_extension(path), ".map");
}

bool level_is_bare(const char *path) {
    static const char *const LEVEL_FILES[] = {"", ".yaml", ".yml", ".json"};
    const char *extension = file_extension(path);
    return level_is_map(path) || (sc_find_name(extension, LEVEL_FILES, COUNT_OF(LEVEL_FILES)) < 0 &&
                                  import_knows(extension));
}

static double scale_or(const loader_t *loader, double low, double high, double usual) {
    const double scale = loader->options.scale;
    if (scale != 0 && (scale < low || scale > high)) {
        parse_fail(loader->parser, WHOLE_FILE, "--scale cannot be %g here; give from %g to %g",
                   scale, low, high);
    }
    return scale != 0 ? scale : usual;
}

static void add_bare_mesh(loader_t *loader, world_builder_t *builder) {
    const level_options_t *options = &loader->options;
    const mesh_site_t site = {
        .placement = {options->z_up, .scale = scale_or(loader, MESH_MIN_SCALE, MESH_MAX_SCALE, 1)},
        .has_scale = options->scale != 0,
        .has_up = options->z_up || options->y_up};
    const mesh_import_t *mesh = import_mesh(
        loader, NULL,
        &(import_request_t){loader->out->path, site.has_scale, site.has_up, MESH_SOLID});
    world_solid_t solid = {.desc = {.kind = SC_SOLID_MESH, .colour = SC_STONE}};
    shape_mesh_solid(loader, builder, &solid, mesh, &site);
    world_add_solid(builder, &solid);
    list_mesh_names(loader->parser, mesh, &loader->out->bare_mesh);
}

static void add_bare_grid(loader_t *loader, world_builder_t *builder) {
    parser_t *parser = loader->parser;
    if (loader->options.z_up) {
        parse_fail(parser, WHOLE_FILE, "a map always lies flat; leave out --up");
    }
    tile_grid_t *grid = tiles_create(parser);
    grid->cell = scale_or(loader, TILE_MIN_SIZE, SC_MAX_WORLD_WIDTH, grid->cell);
    read_moving_ai(parser, loader->cursor, grid);
    add_grid(loader, builder, WHOLE_FILE, grid);
}

static void add_bare_quake_map(loader_t *loader, world_builder_t *builder) {
    const level_options_t *options = &loader->options;
    sc_level_desc *desc = &loader->out->desc;
    const double scale = scale_or(loader, MESH_MIN_SCALE, MESH_MAX_SCALE, QUAKE_SCALE);
    if (options->y_up) {
        parse_fail(loader->parser, WHOLE_FILE, "z is always up in a Quake map; leave out --up");
    }
    quake_add_map(loader, builder,
                  &(quake_source_t){loader->out->path, NULL, loader->cursor, options->textures,
                                    .site.placement = {.z_up = true, .scale = scale}});
    desc->settings = quake_settings(loader->parser, scale, &desc->setting_count);
}

static bool find_start(loader_t *loader) {
    sc_level_desc *desc = &loader->out->desc;
    level_auto_spawns_t spawns;
    const sc_result result = level_find_spawns(loader->out, &spawns, NULL);
    if (result == SC_OUT_OF_MEMORY) {
        parse_fail_memory(loader->parser);
    }
    loader->has_start = result == SC_OK;
    if (loader->has_start) {
        desc->start = sc_world_local(desc->world, spawns.hero);
        desc->start_yaw = spawns.hero_yaw;
    }
    return loader->has_start;
}

static void add_ground(const loader_t *loader, world_builder_t *builder) {
    const sc_world *world = loader->out->desc.world;
    const sc_aabb mesh = sc_world_bounds(world);
    const sc_point low = sc_world_point(world, mesh.low);
    const sc_point high = sc_world_point(world, mesh.high);
    add_box(builder,
            (daabb_t){{floor(low.x - GROUND_MARGIN), low.y - 1, floor(low.z - GROUND_MARGIN)},
                      {ceil(high.x + GROUND_MARGIN), low.y, ceil(high.z + GROUND_MARGIN)}});
    world_finish(builder, NULL, loader->out);
    parse_warn(loader->parser, WHOLE_FILE,
               "it has no floor with room for the hero, so it stands on a plain one");
}

void read_mesh_as_level(loader_t *loader) {
    static const doc_node_t NO_KEYS = {.kind = DOC_MAP, .key = ""};
    parser_t *parser = loader->parser;
    const bool is_quake = level_is_map(parser->path) && is_quake_map(loader->cursor);
    const bool is_grid = level_is_map(parser->path) && !is_quake;
    if (loader->options.textures && !is_quake) {
        parse_fail(parser, WHOLE_FILE, "--textures is for a Quake map; leave it out");
    }
    world_builder_t builder = world_builder_create(parser, mesh_scale_advice(loader));
    loader->root = &NO_KEYS;
    loader->out->bare_mesh.is_quake_map = is_quake;
    (is_quake ? add_bare_quake_map : is_grid ? add_bare_grid : add_bare_mesh)(loader, &builder);
    world_finish(&builder, NULL, loader->out);
    quake_add_entities(loader);
    loader->out->bare_mesh.has_start = loader->has_start;
    if (loader->options.has_hero || loader->has_start || find_start(loader)) {
        return;
    }
    if (!level_is_map(parser->path)) {
        add_ground(loader, &builder);
    }
    if (level_is_map(parser->path) || !find_start(loader)) {
        parse_fail(
            parser, WHOLE_FILE,
            "it has no floor with room for the hero; try another --scale, or give --hero X,Y,Z");
    }
}
