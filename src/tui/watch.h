/* Noticing that one of a level's files has been saved, with no polling. */
#ifndef TUI_WATCH_H
#define TUI_WATCH_H

#include "level/level.h"

typedef struct watch {
    int descriptor; /* readable when something in their folders has been written; or -1 */
    uint64_t stamp; /* of the files as they were */
    double due;     /* when to look at them; INFINITY if there is no need */
} watch;

/* Takes the files as they are now. Start from a descriptor of -1. */
void watch_start(watch *files, const level *place);
void watch_stop(watch *files);

/* Call it when the descriptor is readable. */
void watch_ring(watch *files, double now);

/* Whether any has changed since the last look. */
bool watch_look(watch *files, const level *place);

#endif
