/* A mesh or map that is opened directly gets the level that someone would write round it. */
#ifndef LEVEL_MESH_AS_LEVEL_H
#define LEVEL_MESH_AS_LEVEL_H

#include "level/loader.h"

/* Makes its world, and finds a place for the hero. A map's text is at the loader's cursor. */
void read_mesh_as_level(loader_t *loader);

#endif
