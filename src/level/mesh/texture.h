/* A scene's textures, whether embedded in it or in files beside it. */
#ifndef LEVEL_MESH_TEXTURE_H
#define LEVEL_MESH_TEXTURE_H

#include "level/mesh/assimp_load.h"

/* Red, green and blue bytes, from the top row down. */
typedef struct texture {
    const uint8_t *pixels; /* NULL if it could not be read */
    int width, height;
} texture;

typedef struct textures {
    reader *in;
    const mesh_scene *source;
    pile *known; /* many materials often share one */
} textures;

textures textures_create(reader *in, const mesh_scene *source);

/* `name` is as a material gives it. */
texture texture_find(textures *all, const char *name);

/* The texture repeats, and v runs upward. */
const uint8_t *texture_pixel(const texture *image, float u, float v);

#endif
