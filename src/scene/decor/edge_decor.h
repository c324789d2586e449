/* How each kind of ground ends: in coping, a beam, boulders, or turf that spills over. */
#ifndef SCENE_DECOR_EDGE_DECOR_H
#define SCENE_DECOR_EDGE_DECOR_H

#include "scene/models/primitives.h"

/* A piece of an edge, about a stone long. */
typedef struct edge_span {
    sc_transform middle; /* on the edge, facing out */
    float length, depth, overhang;
    draw_material_t ground;
} edge_span_t;

/* Where the ground drops away. */
void decorate_rim(draw_list_t *draw_list, const edge_span_t *span);

#endif
