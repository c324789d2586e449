/* Screen-space ambient occlusion, at one texel to 2 x 2 pixels. It is made before the picture, in
 * three steps: distances from the picture's own binned triangles, occlusion, and a blur. */
#ifndef RASTER_PIPELINE_OCCLUSION_MAP_H
#define RASTER_PIPELINE_OCCLUSION_MAP_H

#include "base/array.h"
#include "raster/pipeline/viewport.h"

enum {
    OCCLUSION_TAPS = 12,
    OCCLUSION_PATTERNS = 4, /* rows take turns at these, and the blur joins them */
    OCCLUSION_BAND_ROWS = 16
};

/* Where a texel looks for what hides the sky from it. */
typedef struct occlusion_tap {
    int32_t offset; /* in the map */
    float x, y;     /* in pixels, over the viewport's zoom */
} occlusion_tap_t;

/* Each array points at its first texel, and has a margin all round that no tap passes. */
typedef struct occlusion_map {
    int32_t width, height, stride;
    float radius; /* of the taps: in pixels, over the viewport's zoom */
    occlusion_tap_t taps[OCCLUSION_PATTERNS][OCCLUSION_TAPS];
    float *distances;
    float *noisy;     /* the part of the light that is hidden */
    uint32_t *texels; /* the distance, with the blurred occlusion in place of its lowest byte */
} occlusion_map_t;

/* Lays the map out in `memory`, unless it already suits the viewport. False if memory ran out. */
bool occlusion_map_prepare(occlusion_map_t *map, sc_array *memory, const viewport_t *viewport);

#endif
