/* Cuts a face of any outline into triangles, an ear at a time. Assimp's own cuts can cover
 * ground that a concave face does not. */
#ifndef LEVEL_MESH_TRIANGULATE_H
#define LEVEL_MESH_TRIANGULATE_H

#include "level/parser.h"

typedef struct polygon {
    pile *corners;
    sc_point normal;
    size_t cursor; /* where the search for an ear goes on */
} polygon;

polygon polygon_create(reader *in);
void polygon_clear(polygon *outline);
void polygon_add(reader *in, polygon *outline, sc_point place, uint32_t vertex);

/* Takes off one triangle, wound as the face is. Returns false when there is none left. */
bool polygon_clip(polygon *outline, uint32_t vertices[3]);

#endif
