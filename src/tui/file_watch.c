/* Folders are watched rather than files, since many editors save by renaming a new file. So is
 * each folder above them, since a checkout or an export may replace a whole one. */
#include "tui/file_watch.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

#define SETTLE_SECONDS 0.08 /* a save may come in several steps */

/* A name in a watched folder. "" is any file: a broken level may lack one that it never read. */
typedef struct watched_name {
    int folder;
    char name[NAME_MAX + 1];
} watched_name_t;

static uint64_t stamp_of(const level_t *level) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < level->file_count; i++) {
        struct stat file = {0};
        stat(level->files[i], &file);
        stamp = sc_mix64(stamp + file.st_ino) + (uint64_t)file.st_size;
        stamp = sc_mix64(stamp) + (uint64_t)file.st_ctim.tv_sec;
        stamp = sc_mix64(stamp) + (uint64_t)file.st_ctim.tv_nsec;
    }
    return stamp;
}

static bool is_watched(const file_watch_t *watch, int folder, const char *name) {
    const watched_name_t *names = watch->names.items;
    for (size_t i = 0; i < watch->names.count; i++) {
        if (names[i].folder == folder && strcmp(names[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void watch_name(file_watch_t *watch, const char *folder, const char *name, size_t length) {
    const uint32_t events = IN_MASK_ADD | IN_MOVED_TO | (length > 0 ? IN_CREATE : IN_CLOSE_WRITE);
    watched_name_t added = {.folder = inotify_add_watch(watch->descriptor, folder, events)};
    snprintf(added.name, sizeof added.name, "%.*s", (int)length, name);
    if (added.folder >= 0 && !is_watched(watch, added.folder, added.name)) {
        sc_array_add(&watch->names, &added, sizeof added);
    }
}

static void watch_path(file_watch_t *watch, const char *path) {
    char folder[PATH_MAX];
    for (const char *step = path; step;) {
        const char *slash = strchr(step, '/');
        snprintf(folder, sizeof folder, "%.*s.", (int)(step - path), path);
        if (slash != step) {
            watch_name(watch, folder, step, slash ? (size_t)(slash - step) : 0);
        }
        step = slash ? slash + 1 : NULL;
    }
}

/* A watch stays with a folder that is moved away, so they are set afresh for each look. */
static void watch_all(file_watch_t *watch, const level_t *level) {
    char path[PATH_MAX];
    char real[PATH_MAX];
    sc_array_clear(&watch->names);
    for (uint32_t i = 0; i < level->file_count; i++) {
        const char *file = level->files[i];
        const char *base = file[0] != '/' && watch->working_folder ? watch->working_folder : ".";
        snprintf(path, sizeof path, "%s/%s", file[0] == '/' ? "" : base, file);
        watch_path(watch, path);
        if (realpath(path, real)) {
            watch_path(watch, real);
        }
    }
}

void file_watch_start(file_watch_t *watch, const level_t *level) {
    if (watch->descriptor < 0 && level->file_count > 0) {
        watch->descriptor = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
        free(watch->working_folder);
        watch->working_folder = getcwd(NULL, 0);
    }
    file_watch_changed(watch, level);
}

void file_watch_stop(file_watch_t *watch) {
    if (watch->descriptor >= 0) {
        close(watch->descriptor);
    }
    free(watch->working_folder);
    sc_array_release(&watch->names);
    *watch = (file_watch_t){.descriptor = -1, .due = (double)INFINITY};
}

static bool matters(const file_watch_t *watch, const struct inotify_event *event) {
    const bool is_saved = event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO);
    return (event->mask & IN_Q_OVERFLOW) || (is_saved && is_watched(watch, event->wd, "")) ||
           (event->len > 0 && is_watched(watch, event->wd, event->name));
}

void file_watch_notify(file_watch_t *watch, double now) {
    _Alignas(struct inotify_event) char events[4096];
    for (ssize_t size = 0; (size = read(watch->descriptor, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            if (matters(watch, event)) {
                watch->due = fmin(watch->due, now + SETTLE_SECONDS);
            }
            at += sizeof *event + event->len;
        }
    }
}

bool file_watch_changed(file_watch_t *watch, const level_t *level) {
    const uint64_t before = watch->stamp;
    watch_all(watch, level);
    if (watch->working_folder && chdir(watch->working_folder) != 0 && errno == ENOENT) {
        watch->due = (double)INFINITY; /* half replaced: its return will ring */
        return false;
    }
    watch->stamp = stamp_of(level);
    watch->due = (double)INFINITY;
    return watch->stamp != before;
}
