/* Listens in on what the scene hands to the rasterizer, through the linker's --wrap. */
#ifndef TESTS_BENCH_CAPTURE_H
#define TESTS_BENCH_CAPTURE_H

#include "raster/raster.h"

enum {
    CAPTURE_MAX_FRAMES = 64
};

/* Copies that last until the program ends. A frame's torches are among its lamps. */
typedef struct capture {
    raster_geometry_t geometry; /* its faces alone */
    raster_scene_t frames[CAPTURE_MAX_FRAMES];
    uint32_t frame_count;
} capture_t;

/* Keeps the first mesh made and the frames drawn, by one thread, until it is called with NULL. */
void capture_into(capture_t *copy);

/* When the first frame since the last call began, on the monotonic clock. */
double capture_first_frame_seconds(void);

#endif
