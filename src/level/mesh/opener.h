/* How Assimp opens files. Left to itself it loses the first line of an OBJ that has a byte order
 * mark, and all of one in UTF-16; so text formats are handed to it as plain UTF-8. */
#ifndef LEVEL_MESH_OPENER_H
#define LEVEL_MESH_OPENER_H

#include <assimp/cfileio.h>

struct aiFileIO opener_create(void);

#endif
