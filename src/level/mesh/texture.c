#include "level/mesh/texture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "platform/file.h"

#define STB_IMAGE_STATIC
#define STBI_NO_HDR
#define STBI_NO_LINEAR
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

enum {
    CHANNELS = 3
};

typedef struct known_texture {
    const char *name;
    texture_t image;
} known_texture_t;

texture_cache_t textures_create(parser_t *parser, const mesh_scene_t *source) {
    return (texture_cache_t){parser, source,
                             arena_array_create(parser, parser->kept, sizeof(known_texture_t))};
}

/* Assimp calls an embedded one "*N", or by the file that it once was. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(scene->mTextures[i]->mFilename.data, name) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

static texture_t read_embedded(parser_t *parser, const struct aiTexture *embedded) {
    texture_t image = {NULL, (int)embedded->mWidth, (int)embedded->mHeight};
    if (embedded->mHeight == 0) { /* a whole image file, mWidth bytes long */
        image.pixels = stbi_load_from_memory((const stbi_uc *)embedded->pcData, image.width,
                                             &image.width, &image.height, NULL, CHANNELS);
        return image;
    }
    const size_t count = (size_t)embedded->mWidth * embedded->mHeight;
    uint8_t *pixels = PARSER_NEW(parser, parser->kept, uint8_t, CHANNELS * count);
    for (size_t i = 0; i < count; i++) {
        const struct aiTexel texel = embedded->pcData[i];
        memcpy(pixels + CHANNELS * i, (const uint8_t[]){texel.r, texel.g, texel.b}, CHANNELS);
    }
    image.pixels = count > 0 ? pixels : NULL;
    return image;
}

/* Exporters often write the path on the artist's machine, so its tails are tried too. */
static texture_t read_beside(const texture_cache_t *cache, const char *name) {
    parser_t *parser = cache->parser;
    const char *mesh = cache->source->path;
    char *given = parser_printf(parser, parser->kept, "%s", name);
    uri_to_path(given);
    texture_t image = {0};
    for (const char *tail = given; !image.pixels && *tail;) {
        const int folder = tail[0] == '/' ? 0 : (int)(file_name(mesh) - mesh);
        const char *path = parser_printf(parser, parser->kept, "%.*s%s", folder, mesh, tail);
        assimp_io_note_path(cache->source->io, path);
        image.pixels = stbi_load(path, &image.width, &image.height, NULL, CHANNELS);
        tail += strcspn(tail, "/");
        tail += *tail == '/';
    }
    return image;
}

texture_t texture_find(texture_cache_t *cache, const char *name) {
    const known_texture_t *known = cache->known->items;
    for (size_t i = 0; i < cache->known->count; i++) {
        if (strcmp(known[i].name, name) == 0) {
            return known[i].image;
        }
    }
    const struct aiTexture *embedded = find_embedded(cache->source->scene, name);
    const known_texture_t added = {parser_printf(cache->parser, cache->parser->kept, "%s", name),
                                   embedded ? read_embedded(cache->parser, embedded)
                                            : read_beside(cache, name)};
    arena_array_add(cache->parser, cache->known, &added);
    return added.image;
}

static size_t wrapped(float fraction, int size) {
    const float within = isfinite(fraction) ? fraction - floorf(fraction) : 0;
    return (size_t)mini((int32_t)(within * (float)size), size - 1);
}

const uint8_t *texture_pixel(const texture_t *image, float u, float v) {
    const size_t row = wrapped(-v, image->height);
    return image->pixels + CHANNELS * (row * (size_t)image->width + wrapped(u, image->width));
}
