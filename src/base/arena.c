#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 32 << 10,
    ALIGNMENT = _Alignof(max_align_t)
};

typedef struct sc_arena_block {
    struct sc_arena_block *older;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
} sc_arena_block;

typedef struct sc_arena_cleanup {
    struct sc_arena_cleanup *older;
    void *thing;
    void (*release)(void *);
} sc_arena_cleanup;

void *sc_arena_alloc(sc_arena *from, size_t count, size_t size) {
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    const size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!from->block || bytes > from->block->size - from->used) {
        const size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        sc_arena_block *block = malloc(sizeof *block + room);
        if (!block) {
            return NULL;
        }
        *block = (sc_arena_block){from->block, room};
        from->block = block;
        from->used = 0;
    }
    char *taken = from->block->bytes + from->used;
    from->used += bytes;
    return memset(taken, 0, bytes);
}

bool sc_arena_defer(sc_arena *owner, void *thing, void (*release)(void *)) {
    sc_arena_cleanup *cleanup = sc_arena_alloc(owner, 1, sizeof *cleanup);
    if (!cleanup) {
        release(thing);
        return false;
    }
    *cleanup = (sc_arena_cleanup){owner->cleanups, thing, release};
    owner->cleanups = cleanup;
    return true;
}

void sc_arena_rewind(sc_arena *owner, sc_arena mark) {
    for (; owner->cleanups != mark.cleanups; owner->cleanups = owner->cleanups->older) {
        owner->cleanups->release(owner->cleanups->thing);
    }
    while (owner->block != mark.block) {
        sc_arena_block *older = owner->block->older;
        free(owner->block);
        owner->block = older;
    }
    owner->used = mark.used;
}

void sc_arena_release(sc_arena *owner) {
    sc_arena_rewind(owner, (sc_arena){0});
}
