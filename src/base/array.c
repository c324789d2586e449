#include "base/array.h"

#include <stdlib.h>
#include <string.h>

void sc_array_add(sc_array *list, const void *item, size_t size) {
    if (list->count == list->capacity) {
        const uint32_t capacity = list->capacity + list->capacity / 2 + 64;
        void *items = list->failed ? NULL : realloc(list->items, capacity * size);
        if (!items) {
            list->failed = true;
            return;
        }
        list->items = items;
        list->capacity = capacity;
    }
    memcpy((char *)list->items + list->count++ * size, item, size);
}

void sc_array_clear(sc_array *list) {
    list->count = 0;
    list->failed = false;
}

void sc_array_release(sc_array *list) {
    free(list->items);
    *list = (sc_array){0};
}
