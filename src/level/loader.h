/* A level while it is being read, and what it keeps afterwards. */
#ifndef LEVEL_LOADER_H
#define LEVEL_LOADER_H

#include "level/triangle_soup.h"
#include "level/yaml/values.h"

/* A recording is the document again, with these in place of what was read from other files. */
typedef struct level_store {
    pool pool;
    const doc_node *root;
    const soup *soups; /* by solid; empty but for meshes */
    const struct tiles *tiles;
    sc_point hero;
    const doc_node **patrols; /* by guard; NULL for one with none */
} level_store;

typedef struct draft {
    reader *in;
    level *out;
    const doc_node *root;
    source text;
    level_options options;
    bool bare; /* a mesh or map opened directly, whose document was made up */
    pile *files;
    pile *imports; /* each mesh file is read once */
    size_t model_triangles;
} draft;

/* The path of a file that a node names, which is then listed among the level's files. */
const char *draft_find_file(draft *load, const doc_node *name);

/* [x, y, z], relative to the world's origin. */
sc_vec3 draft_place(const draft *load, const doc_node *node);

#endif
