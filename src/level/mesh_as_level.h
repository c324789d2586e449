/* A mesh or map that is opened directly gets the document that someone would write round it. */
#ifndef LEVEL_MESH_AS_LEVEL_H
#define LEVEL_MESH_AS_LEVEL_H

#include "level/loader.h"

/* Makes up the document, with a place for the hero, and reads its world. */
void read_mesh_as_level(loader_t *loader);

#endif
