/* The `zone`, `deadly` and `colour` of a solid, or of a part of a mesh. */
#ifndef LEVEL_SECTIONS_SURFACE_H
#define LEVEL_SECTIONS_SURFACE_H

#include "level/loader.h"

#define FINISH_KEYS "zone", "deadly", "colour"

typedef struct finish {
    paint paint;   /* stone, with no zone, where nothing is given */
    uint8_t given; /* the bits of a surface that it decides */
} finish;

finish read_finish(reader *in, const doc_node *map);
void apply_finish(finish coat, soup *onto, size_t first, size_t count);

#endif
