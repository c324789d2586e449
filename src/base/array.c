#include "base/array.h"

#include <stdlib.h>
#include <string.h>

void tray_add(tray *list, const void *item, size_t size) {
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

void tray_empty(tray *list) {
    list->count = 0;
    list->failed = false;
}

void tray_release(tray *list) {
    free(list->items);
    *list = (tray){0};
}
