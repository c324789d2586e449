/* A mesh file's triangles, in its own coordinates, through Assimp. */
#ifndef LEVEL_MESH_IMPORT_H
#define LEVEL_MESH_IMPORT_H

#include "level/mesh/child.h"
#include "level/soup.h"

/* A run of triangles with one material, in one object. */
typedef struct import_part {
    uint32_t first, count;
    bool has_material; /* false if it has no name, and so is not among these */
    char names[503];   /* the material, the mesh, the object and its parents, each ending in '\n' */
} import_part;

typedef struct import {
    const facet *facets; /* none without area, and no two the same */
    size_t count;
    const import_part *parts;
    size_t part_count;
    const char *lost_texture; /* one that could not be read, or "" */
} import;

/* Whether Assimp reads files that end like this: ".obj". */
bool import_knows(const char *extension);

/* `mesh` points into `output`, which is the caller's to release. */
sc_result import_file(const char *path, child_output *output, import *mesh, sc_error *error);

#endif
