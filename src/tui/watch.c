/* Folders are watched rather than files, since many editors save by renaming a new file. */
#include "tui/watch.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

#define SETTLE_SECONDS 0.08 /* a save may come in several steps */

static uint64_t stamp_of(const level *place) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < place->file_count; i++) {
        struct stat file = {0};
        stat(place->files[i], &file);
        stamp = sc_scramble(stamp + file.st_ino) + (uint64_t)file.st_size;
        stamp = sc_scramble(stamp) + (uint64_t)file.st_ctim.tv_sec;
        stamp = sc_scramble(stamp) + (uint64_t)file.st_ctim.tv_nsec;
    }
    return stamp;
}

static void watch_folder_of(const watch *files, char *path) {
    inotify_add_watch(files->descriptor, dirname(path), IN_CLOSE_WRITE | IN_MOVED_TO);
}

void watch_start(watch *files, const level *place) {
    if (files->descriptor < 0 && place->file_count > 0) {
        files->descriptor = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    }
    for (uint32_t i = 0; i < place->file_count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s", place->files[i]);
        watch_folder_of(files, path);
        if (realpath(place->files[i], path)) {
            watch_folder_of(files, path);
        }
    }
    files->stamp = stamp_of(place);
    files->due = (double)INFINITY;
}

void watch_stop(watch *files) {
    if (files->descriptor >= 0) {
        close(files->descriptor);
    }
    *files = (watch){.descriptor = -1, .due = (double)INFINITY};
}

void watch_ring(watch *files, double now) {
    char events[4096];
    while (read(files->descriptor, events, sizeof events) > 0) {
        files->due = fmin(files->due, now + SETTLE_SECONDS);
    }
}

bool watch_look(watch *files, const level *place) {
    const uint64_t before = files->stamp;
    files->stamp = stamp_of(place);
    files->due = (double)INFINITY;
    return files->stamp != before;
}
