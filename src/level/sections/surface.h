/* The `zone`, `deadly`, `ladder` and `colour` of a solid, or of a part of a mesh. */
#ifndef LEVEL_SECTIONS_SURFACE_H
#define LEVEL_SECTIONS_SURFACE_H

#include "level/loader.h"

#define SURFACE_KEYS "zone", "deadly", "ladder", "colour"

typedef struct surface_override {
    surface_t surface; /* stone, with no zone, where nothing is given */
    uint8_t given;     /* the bits of a surface that it decides */
} surface_override_t;

surface_override_t read_surface_override(parser_t *parser, const doc_node_t *map);
void apply_surface_override(surface_override_t override, triangle_soup_t *onto, size_t first,
                            size_t count);

#endif
