/* An array that keeps its memory from frame to frame. */
#ifndef RASTER_PIPELINE_SCRATCH_BUFFER_H
#define RASTER_PIPELINE_SCRATCH_BUFFER_H

#include <stdlib.h>

typedef struct scratch_buffer {
    void *bytes;
    size_t size;
} scratch_buffer_t;

/* Room for `count` items, with the old ones kept; or NULL if memory has run out. */
static inline void *scratch_reserve(scratch_buffer_t *buffer, size_t count, size_t item_size) {
    const size_t needed = count * item_size;
    if (needed >= buffer->size) {
        const size_t size = needed + needed / 2 + item_size;
        void *bytes = realloc(buffer->bytes, size);
        if (bytes == NULL) {
            return NULL;
        }
        *buffer = (scratch_buffer_t){bytes, size};
    }
    return buffer->bytes;
}

#endif
