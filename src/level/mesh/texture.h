/* A scene's textures, whether embedded in it or in files beside it. */
#ifndef LEVEL_MESH_TEXTURE_H
#define LEVEL_MESH_TEXTURE_H

#include "level/mesh/assimp_load.h"
#include "level/mesh/image_file.h"

typedef struct texture_cache {
    parser_t *parser;
    const mesh_scene_t *source;
    sc_array *known;  /* many materials often share one */
    sc_array *images; /* of image_file_t, decoded */
    size_t pixel_count;
    const char *lost; /* one that could not be read, or "" */
} texture_cache_t;

texture_cache_t textures_create(parser_t *parser, const mesh_scene_t *source);

/* Its index in `images`, or ASSET_NONE. `name` is as a material gives it. */
int32_t texture_find(texture_cache_t *cache, const char *name);

#endif
