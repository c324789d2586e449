/* An arena allocator, with cleanups: memory and other resources that are all freed at once. */
#ifndef SC_BASE_ARENA_H
#define SC_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* Start from zero. A copy of an arena marks how full it was, for sc_arena_rewind. */
typedef struct sc_arena {
    struct sc_arena_block *block;
    size_t used;
    struct sc_arena_cleanup *cleanups;
} sc_arena;

/* Zeroed, or NULL if there is no memory. */
void *sc_arena_alloc(sc_arena *from, size_t count, size_t size);

/* Has `release` called when the arena is emptied. On failure it is called at once. */
bool sc_arena_defer(sc_arena *owner, void *thing, void (*release)(void *));

/* Frees all that was allocated or deferred since the mark, the latest first. */
void sc_arena_rewind(sc_arena *owner, sc_arena mark);
void sc_arena_release(sc_arena *owner);

#endif
