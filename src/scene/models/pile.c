#include "scene/models/pile.h"

#include <stdlib.h>
#include <string.h>

void pile_add(pile *heap, const void *item, size_t size) {
    if (heap->count == heap->capacity) {
        const uint32_t capacity = heap->capacity + heap->capacity / 2 + 64;
        void *items = heap->failed ? NULL : reallocarray(heap->items, capacity, size);
        if (!items) {
            heap->failed = true;
            return;
        }
        heap->items = items;
        heap->capacity = capacity;
    }
    memcpy((char *)heap->items + heap->count++ * size, item, size);
}

void pile_empty(pile *heap) {
    heap->count = 0;
    heap->failed = false;
}

void pile_release(pile *heap) {
    free(heap->items);
    *heap = (pile){0};
}
