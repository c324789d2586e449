/* Triangulates a polygon by ear clipping. Assimp's own cuts can cover ground that a concave face
 * does not. */
#ifndef LEVEL_MESH_TRIANGULATE_H
#define LEVEL_MESH_TRIANGULATE_H

#include "level/parser.h"

typedef struct ear_clipper {
    sc_array *corners;
    sc_point normal;
    size_t cursor; /* where the search for an ear goes on */
} ear_clipper_t;

ear_clipper_t polygon_create(parser_t *parser);
void polygon_clear(ear_clipper_t *clipper);
void polygon_add(parser_t *parser, ear_clipper_t *clipper, sc_point place, uint32_t vertex);

/* Takes off one triangle, wound as the face is. Returns false when there is none left. */
bool polygon_clip(ear_clipper_t *clipper, uint32_t vertices[3]);

#endif
