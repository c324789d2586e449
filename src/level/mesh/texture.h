/* A scene's textures, whether embedded in it or in files beside it. */
#ifndef LEVEL_MESH_TEXTURE_H
#define LEVEL_MESH_TEXTURE_H

#include "level/mesh/assimp_load.h"

/* Red, green and blue bytes, from the top row down. */
typedef struct texture {
    const uint8_t *pixels; /* NULL if it could not be read */
    int width, height;
} texture_t;

typedef struct texture_cache {
    parser_t *parser;
    const mesh_scene_t *source;
    arena_array_t *known; /* many materials often share one */
} texture_cache_t;

texture_cache_t textures_create(parser_t *parser, const mesh_scene_t *source);

/* `name` is as a material gives it. */
texture_t texture_find(texture_cache_t *cache, const char *name);

/* The texture repeats, and v runs upward. */
const uint8_t *texture_pixel(const texture_t *image, float u, float v);

#endif
