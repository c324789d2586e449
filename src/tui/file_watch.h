/* Noticing that one of a level's files has been saved or replaced, with no polling. */
#ifndef TUI_FILE_WATCH_H
#define TUI_FILE_WATCH_H

#include "base/array.h"
#include "level/level.h"

typedef struct file_watch {
    int descriptor; /* readable when something in their folders has been written; or -1 */
    uint64_t stamp; /* of the files as they were */
    double due;     /* when to look at them; INFINITY if there is no need */
    char *working_folder;
    sc_array names; /* the steps of the files' paths */
} file_watch_t;

/* Takes the files as they are now. Start from zero, with a descriptor of -1. */
void file_watch_start(file_watch_t *watch, const level_t *level);
void file_watch_stop(file_watch_t *watch);

/* Call it when the descriptor is readable. */
void file_watch_notify(file_watch_t *watch, double now);

/* Whether any has changed since the last look. If the working folder has been replaced, the
 * program moves into the new one. */
bool file_watch_changed(file_watch_t *watch, const level_t *level);

#endif
