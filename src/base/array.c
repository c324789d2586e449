#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool sc_array_reserve(sc_array *array, size_t more, size_t size) {
    if (more <= array->capacity - array->count) {
        return true;
    }
    const uint64_t capacity = (uint64_t)array->count + more + array->count / 2 + 16;
    const bool fits = more <= UINT32_MAX && capacity <= UINT32_MAX && capacity <= SIZE_MAX / size;
    void *items = fits ? realloc(array->items, (size_t)capacity * size) : NULL;
    if (items == NULL) {
        array->failed = true;
        return false;
    }
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

bool sc_array_append(sc_array *array, const void *items, size_t count, size_t size) {
    if (!sc_array_reserve(array, count, size)) {
        return false;
    }
    if (count > 0) {
        memcpy((char *)array->items + array->count * size, items, count * size);
    }
    array->count += (uint32_t)count;
    return true;
}

void sc_array_clear(sc_array *array) {
    array->count = 0;
    array->failed = false;
}

void sc_array_release(sc_array *array) {
    free(array->items);
    *array = (sc_array){0};
}
