/* A zlib stream of Huffman codes and runs of zeros, with no search for matches. A lit picture's
 * differences hardly repeat, so this packs them as well as libdeflate's quickest level does, in a
 * fraction of the time. */
#ifndef RASTER_DRAW2D_HUFFMAN_H
#define RASTER_DRAW2D_HUFFMAN_H

#include <stddef.h>
#include <stdint.h>

/* The room that huffman_compress needs. */
size_t huffman_bound(size_t size);

/* Returns the size of what it wrote. */
size_t huffman_compress(const uint8_t *bytes, size_t size, uint8_t *packed);

#endif
