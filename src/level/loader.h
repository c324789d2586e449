/* A level while it is being read, and what it keeps afterwards. */
#ifndef LEVEL_LOADER_H
#define LEVEL_LOADER_H

#include "level/mesh/art_loader.h"
#include "level/yaml/values.h"

typedef struct level_store {
    sc_arena arena;
    const doc_node_t *root;
    const struct tile_grid *tiles;
    const doc_node_t **patrols; /* by guard; NULL for one with none */
} level_store_t;

typedef struct loader {
    parser_t *parser;
    level_t *out;
    const doc_node_t *root;
    text_cursor_t cursor;
    level_options_t options;
    bool bare;      /* a mesh or map opened directly, whose document is empty */
    bool has_start; /* in the description already, unless the file or the options move it */
    sc_array *files;
    sc_array *imports;            /* each mesh file is read once */
    sc_guard_desc *guards;        /* the description's, whose trees come later */
    struct quake_entities *quake; /* of its Quake maps; NULL with none */
    art_loader_t art;
    size_t model_triangles;
} loader_t;

/* Lists a path among the level's files, and gives the level's copy of it. */
const char *loader_list_file(const loader_t *loader, const char *path);

/* The path of a file that a node names, which is then listed among the level's files. */
const char *loader_find_file(loader_t *loader, const doc_node_t *name);
const char *loader_find_folder(const loader_t *loader, const doc_node_t *name);

/* A copy, in the kept arena, of what a map has put in the description, with room for `more`. */
void *loader_extend(const loader_t *loader, const void *items, size_t count, size_t more,
                    size_t size);

/* [x, y, z], relative to the world's origin. */
sc_vec3 loader_position(const loader_t *loader, const doc_node_t *node);

#endif
