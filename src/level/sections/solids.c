/* `solids`, `grid` and `pit`: everything that becomes the world. */
#include <string.h>

#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "level/grid/tiles.h"
#include "level/mesh/mesh.h"
#include "level/sections/sections.h"
#include "level/sections/shapes.h"
#include "level/sections/surface.h"

#define SOLID_KEYS SURFACE_KEYS, "name", "at"

enum {
    MAX_STEPS = 10000
};

static const double DEFAULT_RISE = 0.2; /* metres a step, where `steps` is not given */
static const float PIT_DEPTH = 2;       /* metres below the lowest solid */

const char *const LEVEL_SOLID_NAMES[LEVEL_SOLID_KINDS] = {"box",       "ramp", "stairs",
                                                          "triangles", "mesh", "grid"};

static const char *const *const KEYS_OF_KIND[] = {
    [LEVEL_BOX] = NAMES("box", SOLID_KEYS),
    [LEVEL_RAMP] = NAMES("ramp", "up", SOLID_KEYS),
    [LEVEL_STAIRS] = NAMES("stairs", "up", "steps", SOLID_KEYS),
    [LEVEL_TRIANGLES] = NAMES("triangles", SOLID_KEYS),
    [LEVEL_MESH] = NAMES("mesh", "yaw", "scale", "up", "surfaces", SOLID_KEYS),
};

/* The solids so far. */
typedef struct solid_builder {
    loader_t *load;
    level_solid_t *solids;
    triangle_soup_t *soups;
    daabb_t *extents;
    uint32_t count;
    size_t triangle_count;
    daabb_t whole;
    arena_array_t *facets; /* of the shape in hand */
} solid_builder_t;

static void pack_triangle(parser_t *in, const doc_node_t *item, arena_array_t *packed) {
    if (packed->count == SC_MAX_TRIANGLES) {
        parse_fail(in, item->at, "there are over %d triangles; use fewer", SC_MAX_TRIANGLES);
    }
    dtriangle_t face = {.paint = DEFAULT_SURFACE};
    const doc_node_t *corner = doc_tuple(in, item, 3, "three corners a triangle, each [x, y, z]");
    for (size_t i = 0; i < 3; i++, corner = corner->next) {
        face.corners[i] = doc_point(in, corner);
    }
    arena_array_add(in, packed, &face);
}

const doc_packer_t TRIANGLE_PACKER = {"triangles", sizeof(dtriangle_t), pack_triangle};

/* ---- Limits ---------------------------------------------------------------------------------- */

static void check_limits(const solid_builder_t *all, source_pos_t at, level_solid_kind_t kind) {
    parser_t *in = all->load->in;
    const double widest = daabb_longest_side(all->whole);
    const double farthest = daabb_longest_side(
        (daabb_t){{0, 0, 0}, dvec3_max(all->whole.high, dvec3_sub((sc_point){0}, all->whole.low))});
    if (all->triangle_count > SC_MAX_TRIANGLES) {
        parse_fail(in, at, "this takes the level past the limit of %d triangles; make it simpler",
                   SC_MAX_TRIANGLES);
    }
    if (!(widest <= SC_MAX_WORLD_WIDTH)) {
        parse_fail(in, at, "this makes the level %.6g m across, over the limit of %d m; %s",
                   ceil(widest), SC_MAX_WORLD_WIDTH,
                   kind == LEVEL_MESH ? mesh_scale_advice(all->load) : "make it smaller or nearer");
    }
    if (!(farthest <= SC_MAX_WORLD_DISTANCE)) {
        parse_fail(in, at, "this lies past the limit of %d km from the origin; move it nearer",
                   SC_MAX_WORLD_DISTANCE / 1000);
    }
}

/* Makes the soup of the solid in hand, unless it would pass a limit. */
static triangle_soup_t *add_solid(solid_builder_t *all, source_pos_t at, const dtriangle_t *facets,
                                  size_t count, const placement_t *how, bool keeps_centre) {
    parser_t *in = all->load->in;
    level_solid_t *solid = &all->solids[all->count];
    if (count == 0) {
        parse_fail(in, at, "this solid has no surface; give it a size, or remove it");
    }
    const daabb_t box = dtriangles_bounds(facets, count, how);
    all->extents[all->count] = (daabb_t){dvec3_add(box.low, how->at), dvec3_add(box.high, how->at)};
    all->whole = daabb_union(all->whole, all->extents[all->count]);
    solid->line = at.line;
    solid->first_triangle = (uint32_t)all->triangle_count;
    solid->triangle_count = (uint32_t)count;
    all->triangle_count += count;
    check_limits(all, at, solid->kind);

    triangle_soup_t *poured = &all->soups[all->count++];
    *poured = soup_make(in, solid->kind == LEVEL_MESH ? in->kept : &in->scratch, facets, count, how,
                        keeps_centre ? (sc_point){0} : soup_centre(box));
    return poured;
}

/* ---- Each kind ------------------------------------------------------------------------------- */

static sc_vec3 read_rise(parser_t *in, const doc_node_t *node) {
    static const char *const WAYS[] = {"+x", "+z", "x", "z", "-x", "-z"};
    const doc_node_t *up = doc_need(in, node, "up", "up: -z");
    const int32_t way = sc_find_name(doc_text(in, up), WAYS, COUNT_OF(WAYS));
    if (way < 0) {
        parse_fail(in, up->at, "`up` cannot be \"%.80s\"; give the way it rises: +x, -x, +z or -z",
                   up->text);
    }
    const float sign = WAYS[way][0] == '-' ? -1 : 1;
    return way % 2 == 0 ? vec3(sign, 0, 0) : vec3(0, 0, sign);
}

static void build_shape(parser_t *in, const doc_node_t *node, level_solid_t *solid,
                        arena_array_t *facets) {
    const doc_node_t *first = doc_tuple(in, doc_get(node, LEVEL_SOLID_NAMES[solid->kind]), 2,
                                        "two opposite corners, each [x, y, z]");
    const sc_point a = doc_point(in, first);
    const sc_point b = doc_point(in, first->next);
    const daabb_t box = {dvec3_min(a, b), dvec3_max(a, b)};
    facets->count = 0;
    if (solid->kind == LEVEL_BOX) {
        add_stairs(in, facets, box, vec3(1, 0, 0), 1);
        return;
    }
    solid->up = read_rise(in, node);
    if (solid->kind == LEVEL_RAMP) {
        add_ramp(in, facets, box, solid->up);
        return;
    }
    const doc_node_t *steps = doc_get(node, "steps");
    const int32_t usual = (int32_t)round((box.high.y - box.low.y) / DEFAULT_RISE);
    solid->steps =
        (uint32_t)(steps ? doc_whole(in, steps, 1, MAX_STEPS) : clampi(usual, 1, MAX_STEPS));
    add_stairs(in, facets, box, solid->up, solid->steps);
}

static level_solid_kind_t read_kind(parser_t *in, const doc_node_t *node) {
    if (node->kind != DOC_MAP) {
        parse_fail(in, node->at,
                   "this is not a solid; write one like {box: [[0, 0, 0], [1, 1, 1]]}");
    }
    doc_check_keys(in, node,
                   NAMES("box", "ramp", "stairs", "triangles", "mesh", "up", "steps", "yaw",
                         "scale", "surfaces", SOLID_KEYS));
    const uint32_t kind = doc_one_of(in, node, LEVEL_SOLID_NAMES, LEVEL_GRID, "a solid");
    doc_allow_keys(in, node, KEYS_OF_KIND[kind], LEVEL_SOLID_NAMES[kind]);
    return (level_solid_kind_t)kind;
}

static void read_solid(solid_builder_t *all, const doc_node_t *node) {
    parser_t *in = all->load->in;
    level_solid_t *solid = &all->solids[all->count];
    solid->kind = read_kind(in, node);
    const doc_node_t *name = doc_get(node, "name");
    const doc_node_t *at = doc_get(node, "at");
    const surface_override_t coat = read_surface_override(in, node);
    solid->name = doc_text_or(in, name, NULL);
    solid->surface = coat.paint.surface;
    solid->colour = coat.paint.colour;

    placement_t how = solid->kind == LEVEL_MESH ? read_mesh_placement(in, node) : IN_PLACE;
    how.at = at ? doc_point(in, at) : (sc_point){0};
    if (solid->kind == LEVEL_MESH) {
        const mesh_import_t *mesh = read_mesh(all->load, doc_get(node, "mesh"), node);
        apply_mesh_surfaces(in, mesh, node,
                            add_solid(all, node->at, mesh->facets, mesh->count, &how, false));
        guess_units(all->load, mesh, node, &how);
        return;
    }
    const arena_array_t *facets = all->facets;
    if (solid->kind == LEVEL_TRIANGLES) {
        facets = doc_packed(in, doc_get(node, "triangles"), &TRIANGLE_PACKER);
    } else {
        build_shape(in, node, solid, all->facets);
    }
    /* Triangles given from an `at` are a game's own floats, which must keep their bits. */
    const bool keeps_centre = solid->kind == LEVEL_TRIANGLES && at;
    triangle_soup_t *poured =
        add_solid(all, node->at, facets->items, facets->count, &how, keeps_centre);
    apply_surface_override(coat, poured, 0, poured->count);
}

static void read_grid(solid_builder_t *all, const doc_node_t *node) {
    const tile_grid_t *grid = read_tiles(all->load, node);
    all->load->out->store->tiles = grid;
    all->solids[all->count] = (level_solid_t){.kind = LEVEL_GRID, .colour = LEVEL_STONE};
    all->facets->count = 0;
    tiles_add_faces(all->load->in, grid, all->facets);
    add_solid(all, node->key_at, all->facets->items, all->facets->count, &IN_PLACE, false);
}

/* ---- The world ------------------------------------------------------------------------------- */

static void release_world(void *world) {
    sc_world_destroy(world);
}

static void make_world(solid_builder_t *all) {
    parser_t *in = all->load->in;
    level_t *out = all->load->out;
    sc_solid *solids = PARSER_NEW(in, &in->scratch, sc_solid, all->count);
    level_colour_t *colours = PARSER_NEW(in, in->kept, level_colour_t, all->triangle_count);
    for (uint32_t i = 0; i < all->count; i++) {
        const triangle_soup_t *poured = &all->soups[i];
        solids[i] = (sc_solid){.vertices = &poured->corners->x,
                               .surfaces = poured->surfaces,
                               .triangle_count = poured->count,
                               .at = poured->at};
        memcpy(colours + all->solids[i].first_triangle, poured->colours,
               poured->count * sizeof *colours);
    }
    sc_world *world = NULL;
    parse_check(in, WHOLE_FILE, sc_world_create(solids, all->count, &world, &in->error));
    parser_defer(in, in->kept, world, release_world);
    for (uint32_t i = 0; i < all->count; i++) {
        all->solids[i].box = (sc_aabb){sc_world_local(world, all->extents[i].low),
                                       sc_world_local(world, all->extents[i].high)};
        all->soups[i] = all->solids[i].kind == LEVEL_MESH ? all->soups[i] : (triangle_soup_t){0};
    }
    out->world = out->layout.world = world;
    out->solids = all->solids;
    out->solid_count = all->count;
    out->colours = colours;
    out->store->soups = all->soups;
}

static float read_pit(const loader_t *load) {
    const sc_world *world = load->out->world;
    const doc_node_t *pit = doc_get(load->root, "pit");
    if (!pit) {
        return sc_world_bounds(world).low.y - PIT_DEPTH;
    }
    const double height = doc_number(load->in, pit, -SC_MAX_WORLD_DISTANCE, SC_MAX_WORLD_DISTANCE);
    return sc_world_local(world, (sc_point){0, height, 0}).y;
}

void read_world(loader_t *load) {
    parser_t *in = load->in;
    const doc_node_t *list = doc_get(load->root, "solids");
    const doc_node_t *grid = doc_get(load->root, "grid");
    const size_t most = (size_t)doc_count(list) + 1;
    solid_builder_t all = {.load = load, .whole = EMPTY_DAABB};
    all.solids = PARSER_NEW(in, in->kept, level_solid_t, most);
    all.soups = PARSER_NEW(in, in->kept, triangle_soup_t, most);
    all.extents = PARSER_NEW(in, &in->scratch, daabb_t, most);
    all.facets = arena_array_create(in, &in->scratch, sizeof(dtriangle_t));
    for (const doc_node_t *node = doc_items(in, list, MAX_LISTED); node; node = node->next) {
        read_solid(&all, node);
    }
    if (grid) {
        read_grid(&all, grid);
    }
    if (all.count == 0) {
        parse_fail(
            in, list ? list->key_at : load->root->at,
            "there is nothing to stand on; add `solids: [{box: [[-5, -1, -5], [5, 0, 5]]}]` or "
            "a `grid`");
    }
    make_world(&all);
    load->out->layout.pit = read_pit(load);
}
