/* A mesh file's triangles and looks, through Assimp. */
#ifndef LEVEL_MESH_IMPORT_H
#define LEVEL_MESH_IMPORT_H

#include "level/mesh/asset.h"
#include "level/mesh/image_file.h"
#include "level/mesh/subprocess.h"
#include "level/triangle_soup.h"

/* The triangles with one material, in one object, that collide. There may be none. */
typedef struct import_part {
    uint32_t first, count;
    bool has_material; /* false if it has no name, and so is not among these */
    const char *names; /* the material, the mesh, the object and its parents, each ending in '\n' */
} import_part_t;

typedef struct mesh_import {
    const dtriangle_t *triangles; /* none without area, and no two the same */
    size_t count;
    const import_part_t *parts;
    size_t part_count;
    asset_t asset;        /* with the same parts; its materials count among `images` */
    image_file_t *images; /* not decoded */
    size_t image_count;
    bool is_plain;             /* all of it is drawn and solid, with no look of its own */
    const asset_t *kept_asset; /* the level's copy, once it has one */
    const char *lost_mtl;      /* one that is missing, or "" */
    const char *lost_texture;  /* one that could not be read, or "" */
    const char *paths;         /* the other files that it looked for, each ending with a zero */
    size_t paths_size;
    bool is_scaled, is_turned; /* by the unit and the axes that the file declares */
} mesh_import_t;

typedef enum mesh_use {
    MESH_SOLID,
    MESH_SCENERY,  /* nothing collides */
    MESH_CHARACTER /* nor here, and its skeleton and clips are kept */
} mesh_use_t;

typedef struct import_request {
    const char *path;
    bool ignores_unit, ignores_axes; /* that the file declares */
    mesh_use_t use;
} import_request_t;

/* Whether Assimp reads files that end like this: ".obj". */
bool import_knows(const char *extension);

/* `mesh` points into `output`, which is the caller's to release. */
sc_result import_file(const import_request_t *request, subprocess_output_t *output,
                      mesh_import_t *mesh, sc_error *error);

#endif
