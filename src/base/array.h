/* A dynamic array that remembers running out of memory, so that only its last user has to ask. */
#ifndef SC_BASE_ARRAY_H
#define SC_BASE_ARRAY_H

#include "sconce.h"

/* Zero is an empty one. Its items must all be of one type. */
typedef struct sc_array {
    void *items;
    uint32_t count, capacity;
    bool failed;
} sc_array;

/* These return false if memory ran out, and then leave the items as they were. */
bool sc_array_reserve(sc_array *array, size_t more, size_t size);
bool sc_array_append(sc_array *array, const void *items, size_t count, size_t size);

static inline void sc_array_add(sc_array *array, const void *item, size_t size) {
    sc_array_append(array, item, 1, size);
}

/* Sets the count, and gives the items; those it adds are not initialised. NULL if memory ran out.
 */
static inline void *sc_array_resize(sc_array *array, size_t count, size_t size) {
    if (count >= array->capacity && !sc_array_reserve(array, count - array->count + 1, size)) {
        return NULL;
    }
    array->count = (uint32_t)count;
    return array->items;
}

/* Keeps the memory for the next use. */
void sc_array_clear(sc_array *array);
void sc_array_release(sc_array *array);

#endif
