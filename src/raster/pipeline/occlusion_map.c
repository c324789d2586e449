#include "raster/pipeline/occlusion_map.h"

#include <string.h>

#include "base/trig.h"

/* The taps reach a part of the picture's height, so the shade looks alike at every size. */
static const float RADIUS_IN_HEIGHTS = 0.07f;
static const float GOLDEN_ANGLE = 137.508f;
static const float MARGIN_METRES = 1e15f; /* too far to hide anything, but its square is finite */

/* One spiral, dense at its middle, is dealt out among the patterns. */
static void place_taps(occlusion_map_t *map, float radius_texels, float zoom) {
    for (int32_t i = 0; i < OCCLUSION_PATTERNS * OCCLUSION_TAPS; i++) {
        const int32_t pattern = i % OCCLUSION_PATTERNS;
        const int32_t tap = i / OCCLUSION_PATTERNS;
        const float along = ((float)i + 0.5f) / (OCCLUSION_PATTERNS * OCCLUSION_TAPS);
        const float reach = 1 + (radius_texels - 1) * along * sqrtf(along);
        const float degrees = (float)tap * GOLDEN_ANGLE + (float)pattern * 360 / OCCLUSION_PATTERNS;
        const float x = floorf(reach * sc_cos_degrees(degrees) + 0.5f);
        const float y = floorf(reach * sc_sin_degrees(degrees) + 0.5f);
        map->taps[pattern][tap] =
            (occlusion_tap_t){(int32_t)y * map->stride + (int32_t)x, 2 * x / zoom, 2 * y / zoom};
    }
    map->radius = 2 * radius_texels / zoom;
}

bool occlusion_map_prepare(occlusion_map_t *map, sc_array *memory, const viewport_t *viewport) {
    const int32_t width = (viewport->width + 1) / 2;
    const int32_t height = (viewport->height + 1) / 2;
    const float radius_texels = maxf((float)height * RADIUS_IN_HEIGHTS, 2);
    if (map->width != width || map->height != height) {
        const int32_t margin = (int32_t)radius_texels + 2;
        const int32_t stride = width + margin + MAX_LANES;
        const size_t count = (size_t)stride * (size_t)(height + 2 * margin + 1);
        const size_t first = (size_t)margin * (size_t)(stride + 1);
        float *floats = sc_array_resize(memory, 3 * count, sizeof *floats);
        if (floats == NULL) {
            return false;
        }
        for (size_t i = 0; i < 2 * count; i++) {
            floats[i] = MARGIN_METRES;
        }
        memcpy(floats + 2 * count, floats, count * sizeof *floats);
        *map = (occlusion_map_t){.width = width,
                                 .height = height,
                                 .stride = stride,
                                 .distances = floats + first,
                                 .noisy = floats + count + first,
                                 .texels = (uint32_t *)memory->items + 2 * count + first};
    }
    place_taps(map, radius_texels, viewport->zoom);
    return true;
}
