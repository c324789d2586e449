#include "level/mesh/image_file.h"

#include <webp/decode.h>

#define STB_IMAGE_STATIC
#define STBI_NO_HDR
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

bool image_file_measure(image_file_t *image) {
    return (WebPGetInfo(image->bytes, image->size, &image->width, &image->height) ||
            stbi_info_from_memory(image->bytes, (int)image->size, &image->width, &image->height,
                                  NULL)) &&
           image->width > 0 && image->height > 0;
}

bool image_file_decode(image_file_t *image) {
    int width = 0;
    int height = 0;
    image->pixels = WebPGetInfo(image->bytes, image->size, NULL, NULL)
                        ? WebPDecodeRGBA(image->bytes, image->size, &width, &height)
                        : stbi_load_from_memory(image->bytes, (int)image->size, &width, &height,
                                                NULL, IMAGE_FILE_CHANNELS);
    return image->pixels && width == image->width && height == image->height;
}
