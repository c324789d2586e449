/* The faces of boxes, ramps and stairs. */
#ifndef LEVEL_SECTIONS_SHAPES_H
#define LEVEL_SECTIONS_SHAPES_H

#include "level/triangle_soup.h"

/* `up` is the way that it rises: a unit vector along x or z. A box is stairs of one step. */
void add_stairs(parser_t *parser, arena_array_t *triangles, daabb_t box, sc_vec3 up,
                uint32_t steps);
void add_ramp(parser_t *parser, arena_array_t *triangles, daabb_t box, sc_vec3 up);

#endif
