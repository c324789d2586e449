/* Mesa's llvmpipe as a peer: it draws a frame's triangles and translucent triangles under the same
 * lights, in perspective. It is spared the distance fog, patterns, shadows, outline and cutaway.
 * Any failure ends the program. */
#ifndef TESTS_BENCH_LLVMPIPE_H
#define TESTS_BENCH_LLVMPIPE_H

#include "raster/raster.h"

typedef struct llvmpipe llvmpipe_t;

/* Call it first. Each peer then works only in the thread that asks it to draw. */
void llvmpipe_use_callers_threads(void);

llvmpipe_t *llvmpipe_create(int32_t width, int32_t height, const raster_face_t *faces,
                            uint32_t face_count);
void llvmpipe_destroy(llvmpipe_t *peer);
const char *llvmpipe_version(const llvmpipe_t *peer);

/* The faces stand in for the frame's mesh. Torches must be given among its lamps. */
void llvmpipe_draw(llvmpipe_t *peer, const raster_scene_t *frame, const image_t *target);

/* Writes two pictures of one size as one PNG, and returns how far their bytes differ on average. */
double write_side_by_side(const char *path, const image_t *left, const image_t *right);

#endif
