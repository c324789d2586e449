#include "raster/image.h"

#include <stdlib.h>

#include "base/error.h"

sc_result image_init(image_t *picture, int32_t width, int32_t height, sc_error *error) {
    *picture =
        (image_t){calloc((size_t)width * (size_t)height, sizeof(rgba_t)), width, height, width};
    return picture->pixels ? SC_OK : SC_NO_MEMORY(error);
}

void image_release(image_t *picture) {
    free(picture->pixels);
    *picture = (image_t){0};
}
