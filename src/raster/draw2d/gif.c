/* cgif encodes it, keeping of each frame only what has changed. */
#include "raster/draw2d/gif.h"

#include <cgif.h>
#include <stdlib.h>

#include "base/error.h"

static int put_bytes(void *out, const uint8_t *bytes, const size_t size) {
    fwrite(bytes, 1, size, out);
    return 0;
}

sc_result gif_begin(gif_writer_t *gif, FILE *out, int32_t width, int32_t height,
                    quantizer_t *quantizer, sc_error *error) {
    CGIF_Config config = {.pGlobalPalette = quantizer->palette[0],
                          .numGlobalPaletteEntries = (uint16_t)quantizer->count,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .width = (uint16_t)width,
                          .height = (uint16_t)height,
                          .pWriteFn = put_bytes,
                          .pContext = out};
    *gif = (gif_writer_t){.encoder = cgif_newgif(&config),
                          .quantizer = quantizer,
                          .indices = malloc((size_t)width * (size_t)height)};
    return gif->encoder && gif->indices ? SC_OK : SC_NO_MEMORY(error);
}

sc_result gif_add(gif_writer_t *gif, const image_t *frame, int32_t centiseconds, int32_t tolerance,
                  sc_error *error) {
    quantizer_map(gif->quantizer, frame, tolerance, gif->frames++ ? gif->indices : NULL,
                  gif->indices);
    CGIF_FrameConfig config = {.pImageData = gif->indices,
                               .genFlags =
                                   CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                               .delay = (uint16_t)centiseconds};
    return cgif_addframe(gif->encoder, &config) == CGIF_OK ? SC_OK : SC_NO_MEMORY(error);
}

sc_result gif_end(gif_writer_t *gif, sc_error *error) {
    const bool closed = !gif->encoder || cgif_close(gif->encoder) == CGIF_OK || gif->frames == 0;
    free(gif->indices);
    *gif = (gif_writer_t){0};
    return closed ? SC_OK : SC_NO_MEMORY(error);
}
