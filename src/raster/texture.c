/* Builds a texture's mip levels. */
#include "raster/texture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"

/* Light is averaged as squares, so that a fine pattern keeps its brightness from afar, and by
 * alpha, so that what lies in a cut-out's holes does not tinge its edge. */
static rgba_t average(const rgba_t *texels, int32_t stride, int32_t across, int32_t down) {
    uint32_t red = 0;
    uint32_t green = 0;
    uint32_t blue = 0;
    uint32_t weights = 0;
    for (int32_t y = 0; y < down; y++) {
        for (int32_t x = 0; x < across; x++) {
            const rgba_t texel = texels[y * stride + x];
            const uint32_t weight = texel.a + 1U;
            red += weight * texel.r * texel.r;
            green += weight * texel.g * texel.g;
            blue += weight * texel.b * texel.b;
            weights += weight;
        }
    }
    const float each = 1 / (float)weights;
    return (rgba_t){(uint8_t)(sqrtf((float)red * each) + 0.5f),
                    (uint8_t)(sqrtf((float)green * each) + 0.5f),
                    (uint8_t)(sqrtf((float)blue * each) + 0.5f),
                    (uint8_t)((float)weights / (float)(across * down) - 0.5f)};
}

/* The last texel of an odd side takes in three. */
static void shrink(raster_texture_t *texture, int32_t level) {
    const int32_t from_width = texture->levels[level - 1].width;
    const int32_t from_height = texture->levels[level - 1].height;
    const rgba_t *from = texture->texels + texture->levels[level - 1].start;
    rgba_t *to = texture->texels + texture->levels[level].start;
    for (int32_t y = 0; y < texture->levels[level].height; y++) {
        const int32_t down = y + 1 < texture->levels[level].height ? 2 : from_height - 2 * y;
        for (int32_t x = 0; x < texture->levels[level].width; x++) {
            const int32_t across = x + 1 < texture->levels[level].width ? 2 : from_width - 2 * x;
            const int32_t first = 2 * (y * from_width + x);
            *to++ = average(from + first, from_width, across, down);
        }
    }
}

sc_result raster_texture_init(raster_texture_t *texture, const rgba_t *pixels, int32_t width,
                              int32_t height, sc_error *error) {
    *texture = (raster_texture_t){0};
    if (mini(width, height) < 1 || maxi(width, height) > IMAGE_MAX_SIDE) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a texture's sides are 1 to %d pixels, not %d by %d",
                       IMAGE_MAX_SIDE, width, height);
    }
    int32_t count = 0;
    do {
        const int32_t level = texture->level_count++;
        texture->levels[level].start = count;
        texture->levels[level].width = maxi(width >> level, 1);
        texture->levels[level].height = maxi(height >> level, 1);
        count += texture->levels[level].width * texture->levels[level].height;
    } while (maxi(width, height) >> texture->level_count > 0);
    texture->texels = calloc((size_t)count + 2, sizeof *pixels); /* four are read at once */
    if (texture->texels == NULL) {
        return SC_NO_MEMORY(error);
    }
    memcpy(texture->texels, pixels, (size_t)width * (size_t)height * sizeof *pixels);
    for (int32_t level = 1; level < texture->level_count; level++) {
        shrink(texture, level);
    }
    return SC_OK;
}

void raster_texture_release(raster_texture_t *texture) {
    free(texture->texels);
    *texture = (raster_texture_t){0};
}
