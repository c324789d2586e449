/* How Assimp opens files. Left to itself it skips an OBJ's line that is indented or follows a byte
 * order mark, and all of one in UTF-16; so text formats are tidied before it sees them. */
#ifndef LEVEL_MESH_OPENER_H
#define LEVEL_MESH_OPENER_H

#include <assimp/cfileio.h>

struct aiFileIO opener_create(void);

#endif
