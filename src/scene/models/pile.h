/* A growing array that remembers running out of memory, so that only its last user has to ask. */
#ifndef SCENE_MODELS_PILE_H
#define SCENE_MODELS_PILE_H

#include "sconce.h"

/* Zero is an empty one. Its items must all be of one type. */
typedef struct pile {
    void *items;
    uint32_t count, capacity;
    bool failed;
} pile;

void pile_add(pile *heap, const void *item, size_t size);

/* Keeps the memory for the next use. */
void pile_empty(pile *heap);
void pile_release(pile *heap);

#endif
