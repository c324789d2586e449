/* Kinds of solid that a bare mesh or map is made of too. */
#ifndef LEVEL_SECTIONS_SOLIDS_H
#define LEVEL_SECTIONS_SOLIDS_H

#include "level/grid/tiles.h"
#include "level/world_builder.h"

void add_box(world_builder_t *builder, daabb_t box);

/* It must be the last solid. */
void add_grid(loader_t *loader, world_builder_t *builder, source_pos_t at, const tile_grid_t *grid);

#endif
