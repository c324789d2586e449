/* Gathers a level's solids, from whichever reader, and makes its world. */
#ifndef LEVEL_WORLD_BUILDER_H
#define LEVEL_WORLD_BUILDER_H

#include "level/parser.h"
#include "level/triangle_soup.h"

/* A solid on its way into the world. */
typedef struct world_solid {
    sc_solid_desc desc;
    solid_looks_t looks;
    source_pos_t at;
    triangle_soup_t soup;
    daabb_t bounds;
    sc_point pivot;
} world_solid_t;

typedef struct world_builder {
    parser_t *parser;
    const char *scale_advice; /* for a mesh that is too wide */
    sc_array *solids;         /* of world_solid_t */
    uint32_t movable_count;
    size_t triangle_count;
    daabb_t bounds;
} world_builder_t;

world_builder_t world_builder_create(parser_t *parser, const char *scale_advice);

/* Gives the next solid its soup, bounds and pivot, unless it would pass a limit. Triangles that
 * keep their centre are a game's or a recording's floats, and keep their bits; there may be none.
 */
void world_shape_solid(world_builder_t *builder, world_solid_t *solid, const dtriangle_t *triangles,
                       size_t count, const placement_t *placement, bool keeps_centre);

/* It must be the one that was shaped last. */
void world_add_solid(world_builder_t *builder, const world_solid_t *solid);

/* Fills in the level's world, solids, looks and pit. `origin` may be NULL. More solids can be added
 * afterwards, and the world made again. */
void world_finish(const world_builder_t *builder, const sc_point *origin, level_t *out);

#endif
