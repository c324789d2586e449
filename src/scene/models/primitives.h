/* The solids that every model is put together from. Each is turned on a lathe about y, and fills
 * the cube from -1 to 1. */
#ifndef SCENE_MODELS_PRIMITIVES_H
#define SCENE_MODELS_PRIMITIVES_H

#include "base/transform.h"
#include "scene/models/draw_list.h"

typedef enum shape_name {
    /* Smooth. */
    BALL,
    DOME,
    DRUM,
    BELL, /* a drum that is wider below */
    CONE,
    PEAR,  /* thick end up */
    QUILL, /* a feather, pointed end up */
    /* Faceted. */
    BLOCK,
    SLAB, /* a block with chamfered top edges and no underside */
    BLADE,
    SPIKE,
    LEAF,
    CRYSTAL,
    BOULDER,
    COLUMN,
    CRAG,
    BOWL,
    DAIS,
    BUSH,
    BILLOW,
    /* Flat, at the top of the cube. */
    DISC,
    SQUARE,
    SHAPE_NAMES
} shape_name;

typedef struct paint {
    rgba colour;
    uint8_t material;
} paint;

/* Smooth shapes get as many sides as their size in the picture calls for. */
void shape_place(sketch *out, shape_name name, stance centre, sc_vec3 half_size, paint coat);

/* One triangle, whose own colour and material are replaced by the coat. */
void shape_facet(sketch *out, raster_triangle *triangle, paint coat);

#endif
