/* How each kind of ground ends: in coping, a beam, boulders, or turf that spills over. */
#ifndef SCENE_DECOR_EDGE_DECOR_H
#define SCENE_DECOR_EDGE_DECOR_H

#include "scene/models/primitives.h"

/* A piece of an edge, about a stone long. */
typedef struct rim_span {
    stance middle; /* on the edge, facing out */
    float length, depth, overhang;
    paint ground;
} rim_span;

/* Whether its rim is of slabs, which can span a wall from side to side. */
bool rim_is_laid(paint ground);

/* Where the ground drops away. */
void rim_finish(sketch *out, const rim_span *span);

/* Fills the joint at a span's left end. Left empty, so fine a groove takes its ink in dots. */
void rim_point(sketch *out, const rim_span *span);

/* Where it meets other ground at its own height. */
void rim_spill(sketch *out, const rim_span *span, paint neighbour);

#endif
