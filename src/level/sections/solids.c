/* `solids`, `grid`, `origin` and `pit`: everything that becomes the world. */
#include <string.h>

#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "level/grid/tiles.h"
#include "level/mesh/art_recording.h"
#include "level/mesh/mesh.h"
#include "level/sections/drive.h"
#include "level/sections/sections.h"
#include "level/sections/surface.h"
#include "level/triangle_soup.h"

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

/* The solids so far. */
typedef struct solid_builder {
    loader_t *loader;
    sc_solid_desc *solids;
    solid_looks_t *looks;
    triangle_soup_t *soups;
    daabb_t *bounds;
    sc_point *pivots;
    uint32_t count, movable_count;
    size_t triangle_count;
    daabb_t whole;
    sc_array *triangles; /* of the shape in hand */
} solid_builder_t;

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

/* ---- Limits ---------------------------------------------------------------------------------- */

static void check_limits(const solid_builder_t *builder, source_pos_t at, sc_solid_kind kind) {
    parser_t *parser = builder->loader->parser;
    const double widest = daabb_longest_side(builder->whole);
    const double farthest = daabb_longest_side((daabb_t){
        {0, 0, 0}, dvec3_max(builder->whole.high, dvec3_sub((sc_point){0}, builder->whole.low))});
    if (builder->triangle_count > SC_MAX_TRIANGLES) {
        parse_fail(parser, at,
                   "this takes the level past the limit of %d triangles; make it simpler",
                   SC_MAX_TRIANGLES);
    }
    if (!(widest <= SC_MAX_WORLD_WIDTH)) {
        parse_fail(parser, at, "this makes the level %.6g m across, over the limit of %d m; %s",
                   ceil(widest), SC_MAX_WORLD_WIDTH,
                   kind == SC_SOLID_MESH ? mesh_scale_advice(builder->loader)
                                         : tr("make it smaller or nearer"));
    }
    if (!(farthest <= SC_MAX_WORLD_DISTANCE)) {
        parse_fail(parser, at, "this lies past the limit of %d km from the origin; move it nearer",
                   SC_MAX_WORLD_DISTANCE / 1000);
    }
}

/* Makes the triangle soup of the solid in hand, unless it would pass a limit. */
static triangle_soup_t *add_solid(solid_builder_t *builder, source_pos_t at,
                                  const dtriangle_t *triangles, size_t count,
                                  const placement_t *placement, bool keeps_centre) {
    parser_t *parser = builder->loader->parser;
    sc_solid_desc *solid = &builder->solids[builder->count];
    /* A game's solid may be empty, and still has its number. */
    if (count == 0 && !keeps_centre) {
        parse_fail(parser, at, "this solid has no surface; give it a size, or remove it");
    }
    const daabb_t box = count > 0 ? dtriangles_bounds(triangles, count, placement)
                                  : (daabb_t){{0, 0, 0}, {0, 0, 0}};
    builder->bounds[builder->count] =
        (daabb_t){dvec3_add(box.low, placement->at), dvec3_add(box.high, placement->at)};
    builder->whole =
        count > 0 ? daabb_union(builder->whole, builder->bounds[builder->count]) : builder->whole;
    solid->line = at.line;
    solid->first_triangle = (uint32_t)builder->triangle_count;
    solid->triangle_count = (uint32_t)count;
    builder->triangle_count += count;
    if (count > 0) {
        check_limits(builder, at, solid->kind);
    }

    triangle_soup_t *soup = &builder->soups[builder->count++];
    *soup = soup_make(parser, &parser->scratch, triangles, count, placement,
                      keeps_centre ? (sc_point){0} : soup_centre(box));
    return soup;
}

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

static sc_solid_kind read_kind(parser_t *parser, const doc_node_t *node) {
    if (node->kind != DOC_MAP) {
        parse_fail(parser, node->at,
                   "this is not a solid; write one like {box: [[0, 0, 0], [1, 1, 1]]}");
    }
    doc_check_keys(parser, node,
                   NAMES("box", "ramp", "stairs", "triangles", "mesh", "up", "steps", "yaw",
                         "scale", "surfaces", SOLID_KEYS));
    const uint32_t kind = doc_one_of(parser, node, SC_SOLID_NAMES, SC_SOLID_GRID, tr("a solid"));
    doc_allow_keys(parser, node, KEYS_OF_KIND[kind], SC_SOLID_NAMES[kind]);
    return (sc_solid_kind)kind;
}

static bool is_on(parser_t *parser, const doc_node_t *node, const char *key) {
    return !doc_get(node, key) || doc_switch(parser, doc_get(node, key));
}

/* Triangles given from an `at` are a game's or a recording's floats, which must keep their bits. */
static void read_mesh_solid(solid_builder_t *builder, const doc_node_t *node,
                            const placement_t *placement) {
    loader_t *loader = builder->loader;
    const doc_node_t *origin = doc_get(node, "mesh");
    const mesh_import_t *mesh = read_mesh(
        loader, origin, node, is_on(loader->parser, node, "collides") ? MESH_SOLID : MESH_SCENERY);
    builder->looks[builder->count].instance = place_mesh(loader, mesh, node, placement);
    const bool keeps_centre = mesh->count == 0 || (origin->kind == DOC_MAP && doc_get(node, "at"));
    apply_mesh_surfaces(
        loader->parser, mesh, node,
        add_solid(builder, node->at, mesh->triangles, mesh->count, placement, keeps_centre));
    guess_units(loader, mesh, node, placement);
}

/* A shape that is only drawn is an empty solid with looks. */
static void add_scenery(solid_builder_t *builder, const doc_node_t *node, const sc_array *triangles,
                        const placement_t *placement) {
    art_loader_t *art = &builder->loader->art;
    sc_solid_desc *solid = &builder->solids[builder->count];
    const asset_t *asset =
        art_add_triangles(art, triangles->items, triangles->count, solid->colour);
    builder->looks[builder->count].instance = art_place(art, node->at, asset, placement);
    solid->kind = SC_SOLID_TRIANGLES;
    add_solid(builder, node->at, NULL, 0, placement, true);
}

static void read_geometry(solid_builder_t *builder, const doc_node_t *node) {
    parser_t *parser = builder->loader->parser;
    sc_solid_desc *solid = &builder->solids[builder->count];
    solid->kind = read_kind(parser, node);
    const doc_node_t *name = doc_get(node, "name");
    const doc_node_t *at = doc_get(node, "at");
    const surface_override_t override = read_surface_override(parser, node);
    solid->name = doc_text_or(parser, name, NULL);
    solid->surface = override.surface.surface;
    solid->colour = override.surface.colour;

    placement_t placement =
        solid->kind == SC_SOLID_MESH ? read_mesh_placement(parser, node) : IN_PLACE;
    placement.at = at ? doc_point(parser, at) : (sc_point){0};
    solid->at = placement.at;
    if (solid->kind == SC_SOLID_MESH) {
        read_mesh_solid(builder, node, &placement);
        return;
    }
    const sc_array *triangles = builder->triangles;
    if (solid->kind == SC_SOLID_TRIANGLES) {
        triangles = doc_packed(parser, doc_get(node, "triangles"), &TRIANGLE_PACKER);
    } else {
        build_shape(parser, node, solid, builder->triangles);
    }
    if (!is_on(parser, node, "collides")) {
        add_scenery(builder, node, triangles, &placement);
        return;
    }
    const bool keeps_centre = solid->kind == SC_SOLID_TRIANGLES && at;
    triangle_soup_t *soup =
        add_solid(builder, node->at, triangles->items, triangles->count, &placement, keeps_centre);
    apply_surface_override(override, soup, 0, soup->count);
}

static void read_motion(solid_builder_t *builder, const doc_node_t *node, uint32_t index) {
    parser_t *parser = builder->loader->parser;
    sc_solid_desc *solid = &builder->solids[index];
    const doc_node_t *pivot = doc_get(node, "pivot");
    const daabb_t box = builder->bounds[index];
    read_drive(parser, node, solid);
    builder->pivots[index] =
        pivot ? doc_point(parser, pivot)
              : (sc_point){between(box.low.x, box.high.x, 0.5), between(box.low.y, box.high.y, 0.5),
                           between(box.low.z, box.high.z, 0.5)};
    builder->movable_count += solid->movable;
    if (builder->movable_count > SC_MAX_MOVABLE_SOLIDS) {
        parse_fail(parser, node->at, "over %d solids can move; use fewer", SC_MAX_MOVABLE_SOLIDS);
    }
    if (solid->movable &&
        (solid->triangle_count == 0 || solid->triangle_count > SC_MAX_SHAPE_TRIANGLES)) {
        parse_fail(parser, node->at, "a solid that can move has from 1 to %d triangles",
                   SC_MAX_SHAPE_TRIANGLES);
    }
}

static void read_visibility(solid_builder_t *builder, const doc_node_t *node, uint32_t index) {
    loader_t *loader = builder->loader;
    if (!is_on(loader->parser, node, "visible")) {
        builder->looks[index] = (solid_looks_t){.is_invisible = true};
    } else if (doc_get(node, "looks")) {
        builder->looks[index].instance =
            read_looks(&loader->art, doc_get(node, "looks"), builder->solids[index].triangle_count);
    }
}

static void read_grid(solid_builder_t *builder, const doc_node_t *node) {
    const tile_grid_t *grid = read_tiles(builder->loader, node);
    parser_t *parser = builder->loader->parser;
    const char *letters =
        parser_printf(parser, parser->kept, "%.*s", grid->columns * grid->rows, grid->letters);
    builder->loader->out->store->tiles = grid;
    builder->loader->out->desc.grid =
        (sc_grid_desc){letters, grid->columns, grid->rows, grid->at, grid->cell, grid->height};
    builder->solids[builder->count] = (sc_solid_desc){.kind = SC_SOLID_GRID, .colour = SC_STONE};
    builder->triangles->count = 0;
    tiles_add_faces(builder->loader->parser, grid, builder->triangles);
    add_solid(builder, node->key_at, builder->triangles->items, builder->triangles->count,
              &IN_PLACE, false);
}

/* ---- The world ------------------------------------------------------------------------------- */

static void make_world(solid_builder_t *builder) {
    parser_t *parser = builder->loader->parser;
    level_t *out = builder->loader->out;
    sc_solid *solids = PARSER_NEW(parser, &parser->scratch, sc_solid, builder->count);
    sc_colour *colours = PARSER_NEW(parser, parser->kept, sc_colour, builder->triangle_count);
    for (uint32_t i = 0; i < builder->count; i++) {
        const triangle_soup_t *soup = &builder->soups[i];
        solids[i] = (sc_solid){.vertices = &soup->corners->x,
                               .surfaces = soup->surfaces,
                               .triangle_count = soup->count,
                               .at = soup->at};
        memcpy(colours + builder->solids[i].first_triangle, soup->colours,
               soup->count * sizeof *colours);
    }
    sc_world *world = NULL;
    const doc_node_t *given = doc_get(builder->loader->root, "origin");
    const sc_point origin = given ? doc_point(parser, given) : (sc_point){0};
    if (given && builder->triangle_count > 0 &&
        daabb_longest_side(daabb_union(builder->whole, (daabb_t){origin, origin})) >
            2.0 * SC_MAX_WORLD_WIDTH) {
        parse_fail(parser, given->at,
                   "`origin` is far from the solids, which would lose precision; remove it");
    }
    parse_check(parser, WHOLE_FILE,
                sc_world_create_about(solids, builder->count, given ? &origin : NULL, &world,
                                      &parser->error));
    parser_defer(parser, parser->kept, world, sc_world_release);
    for (uint32_t i = 0; i < builder->count; i++) {
        builder->solids[i].box = (sc_aabb){sc_world_local(world, builder->bounds[i].low),
                                           sc_world_local(world, builder->bounds[i].high)};
        if (builder->solids[i].movable) {
            builder->solids[i].pivot = sc_world_local(world, builder->pivots[i]);
        }
    }
    out->desc.world = world;
    out->desc.solids = builder->solids;
    out->desc.solid_count = builder->count;
    out->desc.colours = colours;
    out->art.solids = builder->looks;
}

/* A lift may go lower than anything is drawn. */
static float lowest_point(const sc_level_desc *desc) {
    float lowest = sc_world_bounds(desc->world).low.y;
    for (const sc_solid_desc *solid = desc->solids; solid < desc->solids + desc->solid_count;
         solid++) {
        for (uint32_t i = 0; i < solid->drive.path_count; i++) {
            lowest = minf(lowest, solid->box.low.y + solid->drive.path[i].y);
        }
    }
    return lowest;
}

static float read_pit(const loader_t *loader) {
    const sc_world *world = loader->out->desc.world;
    const doc_node_t *pit = doc_get(loader->root, "pit");
    if (!pit) {
        return lowest_point(&loader->out->desc) - SC_PIT_DEPTH;
    }
    const double height =
        doc_number(loader->parser, pit, -SC_MAX_WORLD_DISTANCE, SC_MAX_WORLD_DISTANCE);
    return sc_world_local(world, (sc_point){0, height, 0}).y;
}

void read_world(loader_t *loader) {
    parser_t *parser = loader->parser;
    const doc_node_t *list = doc_get(loader->root, "solids");
    const doc_node_t *grid = doc_get(loader->root, "grid");
    const size_t max = (size_t)doc_count(list) + 1;
    solid_builder_t builder = {.loader = loader, .whole = EMPTY_DAABB};
    builder.solids = PARSER_NEW(parser, parser->kept, sc_solid_desc, max);
    builder.looks = PARSER_NEW(parser, parser->kept, solid_looks_t, max);
    builder.soups = PARSER_NEW(parser, &parser->scratch, triangle_soup_t, max);
    builder.pivots = PARSER_NEW(parser, &parser->scratch, sc_point, max);
    builder.bounds = PARSER_NEW(parser, &parser->scratch, daabb_t, max);
    builder.triangles = parser_array(parser, &parser->scratch);
    for (const doc_node_t *node = doc_items(parser, list, MAX_LISTED); node; node = node->next) {
        read_geometry(&builder, node);
        read_visibility(&builder, node, builder.count - 1);
        read_motion(&builder, node, builder.count - 1);
    }
    if (grid) {
        read_grid(&builder, grid);
    }
    if (builder.count == 0) {
        parse_fail(
            parser, list ? list->key_at : loader->root->at,
            "there is nothing to stand on; add `solids: [{box: [[-5, -1, -5], [5, 0, 5]]}]` or "
            "a `grid`");
    }
    make_world(&builder);
    loader->out->desc.pit = read_pit(loader);
}
