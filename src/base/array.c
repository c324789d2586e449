#include "base/array.h"

#include <stdlib.h>
#include <string.h>

void sc_array_add(sc_array *array, const void *item, size_t size) {
    if (array->count == array->capacity) {
        const uint32_t capacity = array->capacity + array->capacity / 2 + 64;
        void *items = array->failed ? NULL : realloc(array->items, capacity * size);
        if (!items) {
            array->failed = true;
            return;
        }
        array->items = items;
        array->capacity = capacity;
    }
    memcpy((char *)array->items + array->count++ * size, item, size);
}

void sc_array_clear(sc_array *array) {
    array->count = 0;
    array->failed = false;
}

void sc_array_release(sc_array *array) {
    free(array->items);
    *array = (sc_array){0};
}
