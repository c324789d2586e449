/* Mip-mapped textures, and how one is laid on a triangle. */
#ifndef RASTER_TEXTURE_H
#define RASTER_TEXTURE_H

#include "raster/image.h"

enum {
    TEXTURE_MAX_LEVELS = 14 /* from IMAGE_MAX_SIDE down to 1 */
};

typedef struct raster_mip_level {
    int32_t start; /* in the texture's texels */
    int32_t width, height;
    int32_t unused; /* four words are read at once */
} raster_mip_level_t;

/* Each level has half the sides of the one before, rounded down, but at least 1. */
typedef struct raster_texture {
    rgba_t *texels;
    int32_t level_count;
    raster_mip_level_t levels[TEXTURE_MAX_LEVELS];
} raster_texture_t;

/* Copies the pixels, whose rows run from the top and have no gap between them. */
sc_result raster_texture_init(raster_texture_t *texture, const rgba_t *pixels, int32_t width,
                              int32_t height, sc_error *error);
void raster_texture_release(raster_texture_t *texture);

/* (0, 0) is a texture's top left corner, and (1, 1) its bottom right. */
typedef struct raster_uv {
    float u, v;
} raster_uv_t;

typedef enum raster_wrap {
    RASTER_REPEAT,
    RASTER_CLAMP,
    RASTER_MIRROR
} raster_wrap_t;

typedef enum raster_alpha {
    RASTER_OPAQUE,
    RASTER_CUT_OUT, /* there is a hole, in its shadow too, where alpha is below the cutoff */
    RASTER_COVERAGE /* it covers as many of a pixel's samples as its alpha says */
} raster_alpha_t;

/* Either texture may be NULL, which counts as white. */
typedef struct raster_texturing {
    const raster_texture_t *colour_map; /* multiplies the corners' colours */
    const raster_texture_t *glow_map;   /* multiplies `glow` */
    rgba_t glow;                        /* given off whatever the light */
    raster_wrap_t wrap_u, wrap_v;
    bool nearest; /* magnified texels are sharp squares */
    raster_alpha_t alpha;
    uint8_t cutoff;
} raster_texturing_t;

#endif
