#include "level/mesh/texture.h"

#include <stdlib.h>
#include <string.h>

#include "platform/file.h"

typedef struct known_texture {
    const char *name;
    int32_t image;
} known_texture_t;

texture_cache_t textures_create(parser_t *parser, const mesh_scene_t *source) {
    return (texture_cache_t){.parser = parser,
                             .source = source,
                             .known = parser_array(parser, parser->kept),
                             .images = parser_array(parser, parser->kept),
                             .lost = ""};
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

/* It is a whole file if it has no height. Bare texels lack only a header to be a TGA. */
static image_file_t read_embedded(parser_t *parser, const struct aiTexture *embedded) {
    const uint32_t width = embedded->mWidth;
    const uint32_t height = embedded->mHeight;
    if (height == 0) {
        return (image_file_t){.bytes = embedded->pcData, .size = width};
    }
    const uint8_t header[] = {[2] = 2,
                              [12] = (uint8_t)width,
                              (uint8_t)(width >> 8),
                              (uint8_t)height,
                              (uint8_t)(height >> 8),
                              32,
                              0x28};
    const size_t size = (size_t)width * height * sizeof *embedded->pcData;
    uint8_t *bytes = PARSER_NEW(parser, parser->kept, uint8_t, sizeof header + size);
    memcpy(bytes, header, sizeof header);
    memcpy(bytes + sizeof header, embedded->pcData, size);
    return (image_file_t){.bytes = bytes, .size = sizeof header + size};
}

/* Exporters often write the path on the artist's machine, so its tails are tried too. */
static image_file_t read_beside(const texture_cache_t *cache, const char *file, const char *name) {
    parser_t *parser = cache->parser;
    char *given = parser_printf(parser, parser->kept, "%s", name);
    uri_to_path(given);
    char *bytes = NULL;
    size_t size = 0;
    for (const char *tail = given; *tail;) {
        const int folder = tail[0] == '/' ? 0 : (int)(file_name(file) - file);
        const char *path = parser_printf(parser, parser->kept, "%.*s%s", folder, file, tail);
        assimp_io_note_path(cache->source->io, path);
        if (file_read(path, &bytes, &size, NULL) == SC_OK) {
            return (image_file_t){.bytes = bytes, .size = size};
        }
        tail += strcspn(tail, "/");
        tail += *tail == '/';
    }
    return (image_file_t){0};
}

static void check_size(texture_cache_t *cache, const char *name, const image_file_t *image) {
    if (maxi(image->width, image->height) > IMAGE_FILE_MAX_SIDE) {
        parse_fail(cache->parser, WHOLE_FILE,
                   "its texture %.120s is %d by %d pixels, over the limit of %d a side; shrink it",
                   name, image->width, image->height, IMAGE_FILE_MAX_SIDE);
    }
    cache->pixel_count += (size_t)image->width * (size_t)image->height;
    if (cache->pixel_count > IMAGE_FILE_MAX_PIXELS) {
        parse_fail(cache->parser, WHOLE_FILE,
                   "the textures have over the limit of %d pixels in all; shrink them",
                   IMAGE_FILE_MAX_PIXELS);
    }
}

static int32_t read_texture(texture_cache_t *cache, const char *name) {
    const mesh_scene_t *source = cache->source;
    const struct aiTexture *embedded = find_embedded(source->scene, name);
    image_file_t image = embedded ? read_embedded(cache->parser, embedded) : (image_file_t){0};
    if (!image.bytes && source->io->mtl_path[0]) {
        image = read_beside(cache, source->io->mtl_path, name);
    }
    if (!image.bytes) {
        image = read_beside(cache, source->path, name);
    }
    name = embedded && embedded->mFilename.length > 0 ? embedded->mFilename.data : name;
    if (image.bytes && image_file_measure(&image)) {
        check_size(cache, name, &image);
        if (image_file_decode(&image)) {
            PARSER_ADD(cache->parser, cache->images, &image);
            return (int32_t)cache->images->count - 1;
        }
    }
    cache->lost = name;
    return ASSET_NONE;
}

int32_t texture_find(texture_cache_t *cache, const char *name) {
    const known_texture_t *known = cache->known->items;
    for (size_t i = 0; i < cache->known->count; i++) {
        if (strcmp(known[i].name, name) == 0) {
            return known[i].image;
        }
    }
    const char *kept = parser_printf(cache->parser, cache->parser->kept, "%s", name);
    const known_texture_t added = {kept, read_texture(cache, kept)};
    PARSER_ADD(cache->parser, cache->known, &added);
    return added.image;
}
