/* The primitives that every model is put together from. Each is turned on a lathe about y, and
 * fills the cube from -1 to 1. */
#ifndef SCENE_MODELS_PRIMITIVES_H
#define SCENE_MODELS_PRIMITIVES_H

#include "base/transform.h"
#include "scene/models/draw_list.h"

typedef enum primitive {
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
    PRIMITIVE_COUNT
} primitive_t;

typedef struct draw_material {
    rgba_t colour;
    uint8_t material;
} draw_material_t;

/* Smooth shapes get as many sides as their size in the picture calls for. */
void primitive_draw(draw_list_t *draw_list, primitive_t name, sc_transform centre,
                    sc_vec3 half_size, draw_material_t material);

/* One triangle, whose own colour and material are replaced. */
void primitive_triangle(draw_list_t *draw_list, raster_triangle_t *triangle,
                        draw_material_t material);

#endif
