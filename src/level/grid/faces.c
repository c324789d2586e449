/* A grid's surface: a slab of floor, and walls that stand on it. Like tiles merge into rectangles,
 * and their exposed sides into strips, so a 512 x 512 maze takes a few thousand triangles. */
#include <string.h>

#include "level/grid/tiles.h"

static const double FLOOR_THICKNESS = 1; /* metres */
static const sc_colour LAVA = 0xd8481c;

/* What a tile is made of in one layer, as a letter; 0 where the layer has nothing. */
typedef char tile_material_fn(char tile);

typedef struct tile_layer {
    parser_t *parser;
    const tile_grid_t *grid;
    sc_array *triangles;
    tile_material_fn *rule;
} tile_layer_t;

static char floor_material(char tile) {
    if (tile == '_') {
        return 0;
    }
    return (char)(strchr("xhmfdc", tile) ? tile : '.');
}

static char slab_material(char tile) {
    return tile == '_' ? 0 : '.';
}

static char wall_material(char tile) {
    return is_wall(tile) ? '#' : 0;
}

static surface_t surface_of(char material) {
    static const char ZONES[] = "hmfdc"; /* in the order of sc_zone */
    const char *zone = strchr(ZONES, material);
    if (zone) {
        return (surface_t){SC_STONE, (uint8_t)(SC_ZONE_HOUSE + (zone - ZONES))};
    }
    return material == 'x' ? (surface_t){LAVA, SC_DEADLY} : DEFAULT_SURFACE;
}

static char material_at(const tile_layer_t *layer, int32_t column, int32_t row) {
    return layer->rule(tile_at(layer->grid, column, row));
}

static bool is_stood_on(char tile) {
    return tile == '@' || tile == 'g';
}

/* The commonest of the floors on a tile's four sides, past anyone else who stands there. Plain
 * floor wins a tie. */
static char floor_round(const tile_grid_t *grid, int32_t column, int32_t row) {
    static const char FLOORS[] = ".hmfdc";
    static const int32_t STEPS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int32_t votes[sizeof FLOORS] = {0};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        char tile = '@';
        for (int32_t far = 1; is_stood_on(tile); far++) {
            tile = tile_at(grid, column + STEPS[i][0] * far, row + STEPS[i][1] * far);
        }
        votes[strchrnul(FLOORS, tile) - FLOORS]++;
    }
    size_t best = 0;
    for (size_t i = 1; FLOORS[i]; i++) {
        best = votes[i] > votes[best] ? i : best;
    }
    return FLOORS[best];
}

tile_grid_t tiles_bare(parser_t *parser, const tile_grid_t *grid) {
    const int32_t count = grid->columns * grid->rows;
    tile_grid_t bare = *grid;
    bare.letters = PARSER_NEW(parser, parser->kept, char, (size_t)count + 1);
    for (int32_t i = 0; i < count; i++) {
        bare.letters[i] = (char)(is_wall(grid->letters[i]) ? '#' : grid->letters[i]);
        if (is_stood_on(grid->letters[i])) {
            bare.letters[i] = floor_round(grid, i % grid->columns, i / grid->columns);
        }
    }
    return bare;
}

/* ---- Level faces ----------------------------------------------------------------------------- */

static bool is_run_of(const char *materials, char material, int32_t length) {
    for (int32_t i = 0; i < length; i++) {
        if (materials[i] != material) {
            return false;
        }
    }
    return true;
}

/* Takes the widest, then deepest, rectangle that starts at a tile out of those that are left. */
static void add_rectangle(const tile_layer_t *layer, char *left, int32_t first, double height,
                          double facing) {
    const tile_grid_t *grid = layer->grid;
    const int32_t column = first % grid->columns;
    const int32_t row = first / grid->columns;
    const char material = left[first];
    int32_t width = 1;
    while (column + width < grid->columns && left[first + width] == material) {
        width++;
    }
    int32_t end = row;
    for (char *run = left + first; end < grid->rows; end++) {
        if (!is_run_of(run + (ptrdiff_t)(end - row) * grid->columns, material, width)) {
            break;
        }
        memset(run + (ptrdiff_t)(end - row) * grid->columns, 0, (size_t)width);
    }
    const sc_point corners[] = {
        tiles_point(grid, column, height, row), tiles_point(grid, column + width, height, row),
        tiles_point(grid, column + width, height, end), tiles_point(grid, column, height, end)};
    dtriangles_add_face(layer->parser, layer->triangles, corners, 4, (sc_point){0, facing, 0},
                        surface_of(material));
}

static void add_sheet(const tile_layer_t *layer, double height, double facing) {
    const int32_t count = layer->grid->columns * layer->grid->rows;
    char *left = PARSER_NEW(layer->parser, &layer->parser->scratch, char, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        left[i] = layer->rule(layer->grid->letters[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        if (left[i]) {
            add_rectangle(layer, left, i, height, facing);
        }
    }
}

/* ---- Upright faces --------------------------------------------------------------------------- */

typedef struct tile_side {
    int32_t columns, rows; /* the step to the neighbour that it faces */
    double bottom, top;
} tile_side_t;

static bool is_exposed(const tile_layer_t *layer, const tile_side_t *face, int32_t column,
                       int32_t row) {
    return material_at(layer, column, row) &&
           !material_at(layer, column + face->columns, row + face->rows);
}

/* Adds the strip that starts at this tile, if one does. */
static void add_strip(const tile_layer_t *layer, const tile_side_t *face, int32_t column,
                      int32_t row) {
    const int32_t across = face->rows != 0;
    const int32_t down = face->columns != 0;
    if (!is_exposed(layer, face, column, row) ||
        is_exposed(layer, face, column - across, row - down)) {
        return;
    }
    int32_t length = 1;
    while (is_exposed(layer, face, column + across * length, row + down * length)) {
        length++;
    }
    const int32_t x = column + (face->columns > 0);
    const int32_t z = row + (face->rows > 0);
    const sc_point corners[] = {
        tiles_point(layer->grid, x, face->bottom, z), tiles_point(layer->grid, x, face->top, z),
        tiles_point(layer->grid, x + across * length, face->top, z + down * length),
        tiles_point(layer->grid, x + across * length, face->bottom, z + down * length)};
    dtriangles_add_face(layer->parser, layer->triangles, corners, 4,
                        (sc_point){face->columns, 0, face->rows}, DEFAULT_SURFACE);
}

static void add_sides(const tile_layer_t *layer, double bottom, double top) {
    const tile_side_t faces[] = {
        {1, 0, bottom, top}, {-1, 0, bottom, top}, {0, 1, bottom, top}, {0, -1, bottom, top}};
    for (int32_t row = 0; row < layer->grid->rows && layer->triangles->count <= SC_MAX_TRIANGLES;
         row++) {
        for (int32_t column = 0; column < layer->grid->columns; column++) {
            for (size_t i = 0; i < COUNT_OF(faces); i++) {
                add_strip(layer, &faces[i], column, row);
            }
        }
    }
}

void tiles_add_faces(parser_t *parser, const tile_grid_t *grid, sc_array *triangles) {
    const tile_layer_t floors = {parser, grid, triangles, floor_material};
    const tile_layer_t slab = {parser, grid, triangles, slab_material};
    const tile_layer_t walls = {parser, grid, triangles, wall_material};
    add_sheet(&floors, 0, 1);
    add_sheet(&walls, grid->height, 1);
    add_sides(&walls, 0, grid->height);
    add_sides(&slab, -FLOOR_THICKNESS, 0);
    add_sheet(&slab, -FLOOR_THICKNESS, -1);
}
