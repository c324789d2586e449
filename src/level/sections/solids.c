/* `solids`, `grid`, `origin` and `pit`: everything that becomes the world. */
#include "level/sections/solids.h"

#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "level/mesh/art_recording.h"
#include "level/mesh/mesh.h"
#include "level/quake/quake.h"
#include "level/sections/drive.h"
#include "level/sections/sections.h"
#include "level/sections/surface.h"

/* ---- Boxes, ramps and stairs ----------------------------------------------------------------- */

typedef struct block_shape {
    parser_t *parser;
    sc_array *triangles;
    daabb_t box;
    sc_vec3 up;
} block_shape_t;

/* A point of the side view, as fractions of the length and of the height. */
typedef struct profile_point {
    double along, high;
} profile_point_t;

/* Exact at both ends, so that flush solids meet without a crack. */
static double between(double low, double high, double fraction) {
    return fraction == 1 ? high : low + (high - low) * fraction;
}

static sc_point corner_at(const block_shape_t *solid, profile_point_t at, double across) {
    const daabb_t box = solid->box;
    const double along = solid->up.x + solid->up.z > 0 ? at.along : 1 - at.along;
    return (sc_point){between(box.low.x, box.high.x, solid->up.x != 0 ? along : across),
                      between(box.low.y, box.high.y, at.high),
                      between(box.low.z, box.high.z, solid->up.x != 0 ? across : along)};
}

/* The face across the whole width, on one edge of the side view, taken clockwise. */
static void add_band(const block_shape_t *solid, profile_point_t from, profile_point_t to) {
    const sc_point corners[] = {corner_at(solid, from, 0), corner_at(solid, to, 0),
                                corner_at(solid, to, 1), corner_at(solid, from, 1)};
    const sc_vec3 outward = vec_add_y(vec_scale(solid->up, (float)(from.high - to.high)),
                                      (float)(to.along - from.along));
    dtriangles_add_face(solid->parser, solid->triangles, corners, 4, dvec3_of(outward),
                        DEFAULT_SURFACE);
}

static void add_sides(const block_shape_t *solid, const profile_point_t *outline, size_t count) {
    for (int32_t side = 0; side < 2; side++) {
        const double sign = side ? 1 : -1;
        const sc_point outward = {solid->up.x != 0 ? 0 : sign, 0, solid->up.x != 0 ? sign : 0};
        sc_point corners[4];
        for (size_t i = 0; i < count; i++) {
            corners[i] = corner_at(solid, outline[i], side);
        }
        dtriangles_add_face(solid->parser, solid->triangles, corners, count, outward,
                            DEFAULT_SURFACE);
    }
}

static void add_back_and_bottom(const block_shape_t *solid) {
    add_band(solid, (profile_point_t){1, 1}, (profile_point_t){1, 0});
    add_band(solid, (profile_point_t){1, 0}, (profile_point_t){0, 0});
}

/* `up` is the way that it rises: a unit vector along x or z. A box is stairs of one step. */
static void add_stairs(parser_t *parser, sc_array *triangles, daabb_t box, sc_vec3 up,
                       uint32_t steps) {
    const block_shape_t solid = {parser, triangles, box, up};
    for (uint32_t i = 0; i < steps; i++) {
        const double near = (double)i / steps;
        const double far = (double)(i + 1) / steps;
        add_band(&solid, (profile_point_t){near, far}, (profile_point_t){far, far});
        add_band(&solid, (profile_point_t){near, near}, (profile_point_t){near, far});
        add_sides(&solid, (const profile_point_t[]){{near, 0}, {near, far}, {far, far}, {far, 0}},
                  4);
    }
    add_back_and_bottom(&solid);
}

static void add_ramp(parser_t *parser, sc_array *triangles, daabb_t box, sc_vec3 up) {
    const block_shape_t solid = {parser, triangles, box, up};
    add_band(&solid, (profile_point_t){0, 0}, (profile_point_t){1, 1});
    add_sides(&solid, (const profile_point_t[]){{0, 0}, {1, 1}, {1, 0}}, 3);
    add_back_and_bottom(&solid);
}

void add_box(world_builder_t *builder, daabb_t box) {
    parser_t *parser = builder->parser;
    sc_array *triangles = parser_array(parser, &parser->scratch);
    world_solid_t solid = {
        .desc = {.kind = SC_SOLID_BOX, .low = box.low, .high = box.high, .colour = SC_STONE}};
    add_stairs(parser, triangles, box, vec3(1, 0, 0), 1);
    world_shape_solid(builder, &solid, triangles->items, triangles->count, &IN_PLACE, false);
    world_add_solid(builder, &solid);
}

/* ---- The list of solids ---------------------------------------------------------------------- */

#define SOLID_KEYS SURFACE_KEYS, "name", "at", DRIVE_KEYS, "visible", "collides", "looks"

enum {
    MAX_STEPS = 10000
};

static const double DEFAULT_RISE = 0.2; /* metres a step, where `steps` is not given */

static const char *const *const KEYS_OF_KIND[] = {
    [SC_SOLID_BOX] = NAMES("box", SOLID_KEYS),
    [SC_SOLID_RAMP] = NAMES("ramp", "up", SOLID_KEYS),
    [SC_SOLID_STAIRS] = NAMES("stairs", "up", "steps", SOLID_KEYS),
    [SC_SOLID_TRIANGLES] = NAMES("triangles", SOLID_KEYS),
    [SC_SOLID_MESH] = NAMES("mesh", "yaw", "scale", "up", "surfaces", SOLID_KEYS),
};

typedef struct solid_reader {
    loader_t *loader;
    world_builder_t builder;
    sc_array *triangles; /* of the shape in hand */
} solid_reader_t;

static void pack_triangle(parser_t *parser, const doc_node_t *item, sc_array *packed) {
    if (packed->count == SC_MAX_TRIANGLES) {
        parse_fail(parser, item->at, "there are over %d triangles; use fewer", SC_MAX_TRIANGLES);
    }
    dtriangle_t face = {.surface = DEFAULT_SURFACE};
    const doc_node_t *corner =
        doc_tuple(parser, item, 3, tr("three corners a triangle, each [x, y, z]"));
    for (size_t i = 0; i < 3; i++, corner = corner->next) {
        face.corners[i] = doc_point(parser, corner);
    }
    PARSER_ADD(parser, packed, &face);
}

const doc_packer_t TRIANGLE_PACKER = {"triangles", pack_triangle};

/* ---- Each kind ------------------------------------------------------------------------------- */

static sc_vec3 read_rise(parser_t *parser, const doc_node_t *node) {
    static const char *const WAYS[] = {"+x", "+z", "x", "z", "-x", "-z"};
    const doc_node_t *up = doc_need(parser, node, "up", "up: -z");
    const int32_t way = sc_find_name(doc_text(parser, up), WAYS, COUNT_OF(WAYS));
    if (way < 0) {
        parse_fail(parser, up->at,
                   "`up` cannot be \"%.80s\"; give the way it rises: +x, -x, +z or -z", up->text);
    }
    const float sign = WAYS[way][0] == '-' ? -1 : 1;
    return way % 2 == 0 ? vec3(sign, 0, 0) : vec3(0, 0, sign);
}

static void build_shape(parser_t *parser, const doc_node_t *node, sc_solid_desc *solid,
                        sc_array *triangles) {
    const doc_node_t *first = doc_tuple(parser, doc_get(node, SC_SOLID_NAMES[solid->kind]), 2,
                                        tr("two opposite corners, each [x, y, z]"));
    const sc_point a = doc_point(parser, first);
    const sc_point b = doc_point(parser, first->next);
    const daabb_t box = {dvec3_min(a, b), dvec3_max(a, b)};
    solid->low = box.low;
    solid->high = box.high;
    triangles->count = 0;
    if (solid->kind == SC_SOLID_BOX) {
        add_stairs(parser, triangles, box, vec3(1, 0, 0), 1);
        return;
    }
    solid->up = read_rise(parser, node);
    if (solid->kind == SC_SOLID_RAMP) {
        add_ramp(parser, triangles, box, solid->up);
        return;
    }
    const doc_node_t *steps = doc_get(node, "steps");
    const int32_t usual = (int32_t)round((box.high.y - box.low.y) / DEFAULT_RISE);
    solid->steps =
        (uint32_t)(steps ? doc_whole(parser, steps, 1, MAX_STEPS) : clampi(usual, 1, MAX_STEPS));
    add_stairs(parser, triangles, box, solid->up, solid->steps);
}

static bool names_a_map(const doc_node_t *solid) {
    const doc_node_t *mesh = doc_get(solid, "mesh");
    return mesh && mesh->kind == DOC_TEXT && level_is_map(mesh->text);
}

static sc_solid_kind read_kind(parser_t *parser, const doc_node_t *node) {
    if (node->kind != DOC_MAP) {
        parse_fail(parser, node->at,
                   "this is not a solid; write one like {box: [[0, 0, 0], [1, 1, 1]]}");
    }
    doc_check_keys(parser, node,
                   NAMES("box", "ramp", "stairs", "triangles", "mesh", "up", "steps", "yaw",
                         "scale", "surfaces", "textures", SOLID_KEYS));
    const uint32_t kind = doc_one_of(parser, node, SC_SOLID_NAMES, SC_SOLID_GRID, tr("a solid"));
    if (names_a_map(node)) {
        doc_allow_keys(
            parser, node,
            NAMES("mesh", "name", "at", "yaw", "scale", "surfaces", "textures", SURFACE_KEYS),
            doc_get(node, "mesh")->text);
    } else {
        doc_allow_keys(parser, node, KEYS_OF_KIND[kind], SC_SOLID_NAMES[kind]);
    }
    return (sc_solid_kind)kind;
}

static bool is_on(parser_t *parser, const doc_node_t *node, const char *key) {
    return !doc_get(node, key) || doc_switch(parser, doc_get(node, key));
}

/* Triangles given from an `at` are a game's or a recording's floats, which must keep their bits. */
static void read_mesh_solid(solid_reader_t *reader, const doc_node_t *node,
                            const placement_t *placement, world_solid_t *solid) {
    loader_t *loader = reader->loader;
    const doc_node_t *origin = doc_get(node, "mesh");
    const mesh_import_t *mesh = read_mesh(
        loader, origin, node, is_on(loader->parser, node, "collides") ? MESH_SOLID : MESH_SCENERY);
    const mesh_site_t site = {.keys = node,
                              .placement = *placement,
                              .has_scale = doc_get(node, "scale") != NULL,
                              .has_up = doc_get(node, "up") != NULL,
                              .keeps_centre = origin->kind == DOC_MAP && doc_get(node, "at")};
    shape_mesh_solid(loader, &reader->builder, solid, mesh, &site);
}

/* A shape that is only drawn is an empty solid with looks. */
static void shape_scenery(solid_reader_t *reader, const sc_array *triangles,
                          const placement_t *placement, world_solid_t *solid) {
    art_loader_t *art = &reader->loader->art;
    const asset_t *asset =
        art_add_triangles(art, triangles->items, triangles->count, solid->desc.colour);
    solid->looks.instance = art_place(art, solid->at, asset, placement);
    solid->desc.kind = SC_SOLID_TRIANGLES;
    world_shape_solid(&reader->builder, solid, NULL, 0, placement, true);
}

static void read_geometry(solid_reader_t *reader, const doc_node_t *node, world_solid_t *solid) {
    parser_t *parser = reader->loader->parser;
    sc_solid_desc *desc = &solid->desc;
    const doc_node_t *at = doc_get(node, "at");
    const surface_override_t override = read_surface_override(parser, node);
    desc->name = doc_text_or(parser, doc_get(node, "name"), NULL);
    desc->surface = override.surface.surface;
    desc->colour = override.surface.colour;

    placement_t placement =
        desc->kind == SC_SOLID_MESH ? read_mesh_placement(parser, node) : IN_PLACE;
    placement.at = at ? doc_point(parser, at) : (sc_point){0};
    desc->at = placement.at;
    if (desc->kind == SC_SOLID_MESH) {
        read_mesh_solid(reader, node, &placement, solid);
        return;
    }
    const sc_array *triangles = reader->triangles;
    if (desc->kind == SC_SOLID_TRIANGLES) {
        triangles = doc_packed(parser, doc_get(node, "triangles"), &TRIANGLE_PACKER);
    } else {
        build_shape(parser, node, desc, reader->triangles);
    }
    if (!is_on(parser, node, "collides")) {
        shape_scenery(reader, triangles, &placement, solid);
        return;
    }
    world_shape_solid(&reader->builder, solid, triangles->items, triangles->count, &placement,
                      desc->kind == SC_SOLID_TRIANGLES && at);
    apply_surface_override(override, &solid->soup, 0, solid->soup.count);
}

static void read_visibility(loader_t *loader, const doc_node_t *node, world_solid_t *solid) {
    if (!is_on(loader->parser, node, "visible")) {
        solid->looks = (solid_looks_t){.is_invisible = true};
    } else if (doc_get(node, "looks")) {
        solid->looks.instance =
            read_looks(&loader->art, doc_get(node, "looks"), solid->desc.triangle_count);
    }
}

static void read_quake_map(solid_reader_t *reader, const doc_node_t *node) {
    loader_t *loader = reader->loader;
    parser_t *parser = loader->parser;
    const doc_node_t *file = doc_get(node, "mesh");
    const doc_node_t *at = doc_get(node, "at");
    const doc_node_t *textures = doc_get(node, "textures");
    quake_source_t source = {loader_find_file(loader, file),
                             doc_text_or(parser, doc_get(node, "name"), NULL),
                             .textures = textures ? loader_find_folder(loader, textures) : NULL,
                             .site = {node, .placement = read_mesh_placement(parser, node)}};
    placement_t *placement = &source.site.placement;
    placement->z_up = true;
    placement->scale = doc_get(node, "scale") ? placement->scale : QUAKE_SCALE;
    placement->at = at ? doc_point(parser, at) : (sc_point){0};
    size_t size = 0;
    const char *text = parser_read_file(parser, source.path, &size);
    source.text = cursor_open(text, size);
    if (!is_quake_map(source.text)) {
        parse_fail(parser, file->at,
                   "%.120s is not a Quake map; a Moving AI map goes under `grid: {file: ...}`",
                   file->text);
    }
    quake_add_map(loader, &reader->builder, &source);
}

static void read_solid(solid_reader_t *reader, const doc_node_t *node) {
    parser_t *parser = reader->loader->parser;
    world_solid_t solid = {.desc.kind = read_kind(parser, node), .at = node->at};
    if (names_a_map(node)) {
        read_quake_map(reader, node);
        return;
    }
    read_geometry(reader, node, &solid);
    read_visibility(reader->loader, node, &solid);
    read_drive(parser, node, &solid.desc);
    if (doc_get(node, "pivot")) {
        solid.pivot = doc_point(parser, doc_get(node, "pivot"));
    }
    world_add_solid(&reader->builder, &solid);
}

void add_grid(loader_t *loader, world_builder_t *builder, source_pos_t at,
              const tile_grid_t *grid) {
    parser_t *parser = loader->parser;
    const tile_grid_t bare = tiles_bare(parser, grid);
    loader->out->store->tiles = grid;
    loader->out->desc.grid =
        (sc_grid_desc){bare.letters, grid->columns, grid->rows, grid->at, grid->cell, grid->height};
    world_solid_t solid = {.desc = {.kind = SC_SOLID_GRID, .colour = SC_STONE}, .at = at};
    sc_array *triangles = parser_array(parser, &parser->scratch);
    tiles_add_faces(parser, &bare, triangles);
    world_shape_solid(builder, &solid, triangles->items, triangles->count, &IN_PLACE, false);
    world_add_solid(builder, &solid);
}

/* ---- The world ------------------------------------------------------------------------------- */

static void finish_about_origin(const loader_t *loader, const world_builder_t *builder) {
    parser_t *parser = loader->parser;
    const doc_node_t *given = doc_get(loader->root, "origin");
    const sc_point origin = given ? doc_point(parser, given) : (sc_point){0};
    if (given && builder->triangle_count > 0 &&
        daabb_longest_side(daabb_union(builder->bounds, (daabb_t){origin, origin})) >
            2.0 * SC_MAX_WORLD_WIDTH) {
        parse_fail(parser, given->at,
                   "`origin` is far from the solids, which would lose precision; remove it");
    }
    world_finish(builder, given ? &origin : NULL, loader->out);
}

static void read_pit(const loader_t *loader) {
    sc_level_desc *desc = &loader->out->desc;
    const doc_node_t *pit = doc_get(loader->root, "pit");
    if (pit) {
        const double height =
            doc_number(loader->parser, pit, -SC_MAX_WORLD_DISTANCE, SC_MAX_WORLD_DISTANCE);
        desc->pit = sc_world_local(desc->world, (sc_point){0, height, 0}).y;
    }
}

void read_world(loader_t *loader) {
    parser_t *parser = loader->parser;
    const doc_node_t *list = doc_get(loader->root, "solids");
    const doc_node_t *grid = doc_get(loader->root, "grid");
    solid_reader_t reader = {loader, world_builder_create(parser, mesh_scale_advice(loader)),
                             parser_array(parser, &parser->scratch)};
    for (const doc_node_t *node = doc_items(parser, list, MAX_LISTED); node; node = node->next) {
        read_solid(&reader, node);
    }
    if (grid) {
        add_grid(loader, &reader.builder, grid->key_at, read_tiles(loader, grid));
    }
    if (reader.builder.solids->count == 0) {
        parse_fail(
            parser, list ? list->key_at : loader->root->at,
            "there is nothing to stand on; add `solids: [{box: [[-5, -1, -5], [5, 0, 5]]}]` or "
            "a `grid`");
    }
    finish_about_origin(loader, &reader.builder);
    read_pit(loader);
    quake_add_entities(loader);
}
