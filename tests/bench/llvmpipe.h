/* Mesa's llvmpipe as a peer: it draws a frame's triangles and translucent triangles under the same
 * lights, in perspective. It is spared the distance fog, patterns, shadows, outline and cutaway.
 * Any failure ends the program. */
#ifndef TESTS_BENCH_LLVMPIPE_H
#define TESTS_BENCH_LLVMPIPE_H

#include "raster/draw2d/png.h"
#include "raster/raster.h"

enum {
    PEER_SAMPLES = 4
};

typedef struct llvmpipe llvmpipe_t;

/* Call it first. Each peer then works only in the thread that asks it to draw. */
void llvmpipe_use_callers_threads(void);

/* `samples` is 4, or 0 for no multisampling. The geometry is faces alone, or else triangles that
 * share one repeating texture and have their face's colour at each corner. */
llvmpipe_t *llvmpipe_create(int32_t width, int32_t height, int32_t samples,
                            const raster_geometry_t *geometry);
void llvmpipe_destroy(llvmpipe_t *peer);
const char *llvmpipe_version(const llvmpipe_t *peer);

/* The geometry stands in for the frame's mesh. Torches must be given among its lamps. */
void llvmpipe_draw(llvmpipe_t *peer, const raster_scene_t *frame, const image_t *target);

void write_png(const char *path, const image_t *picture, png_options_t options);

/* Two pictures of one size, as one PNG. */
void write_side_by_side(const char *path, const image_t *left, const image_t *right);

#endif
