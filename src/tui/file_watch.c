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

static uint64_t stamp_of(const level_t *place) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < place->file_count; i++) {
        struct stat file = {0};
        stat(place->files[i], &file);
        stamp = sc_mix64(stamp + file.st_ino) + (uint64_t)file.st_size;
        stamp = sc_mix64(stamp) + (uint64_t)file.st_ctim.tv_sec;
        stamp = sc_mix64(stamp) + (uint64_t)file.st_ctim.tv_nsec;
    }
    return stamp;
}

static bool is_watched(const file_watch_t *files, int folder, const char *name) {
    for (size_t i = 0; i < files->name_count; i++) {
        if (files->names[i].folder == folder && strcmp(files->names[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void watch_name(file_watch_t *files, const char *folder, const char *name, size_t length) {
    const uint32_t events = IN_MASK_ADD | IN_MOVED_TO | (length > 0 ? IN_CREATE : IN_CLOSE_WRITE);
    watched_name_t added = {.folder = inotify_add_watch(files->descriptor, folder, events)};
    snprintf(added.name, sizeof added.name, "%.*s", (int)length, name);
    if (added.folder < 0 || is_watched(files, added.folder, added.name)) {
        return;
    }
    watched_name_t *grown = reallocarray(files->names, files->name_count + 1, sizeof *grown);
    if (grown) {
        files->names = grown;
        files->names[files->name_count++] = added;
    }
}

static void watch_path(file_watch_t *files, const char *path) {
    char folder[PATH_MAX];
    for (const char *step = path; step;) {
        const char *slash = strchr(step, '/');
        snprintf(folder, sizeof folder, "%.*s.", (int)(step - path), path);
        if (slash != step) {
            watch_name(files, folder, step, slash ? (size_t)(slash - step) : 0);
        }
        step = slash ? slash + 1 : NULL;
    }
}

/* A watch stays with a folder that is moved away, so they are set afresh for each look. */
static void watch_all(file_watch_t *files, const level_t *place) {
    char path[PATH_MAX];
    char real[PATH_MAX];
    files->name_count = 0;
    for (uint32_t i = 0; i < place->file_count; i++) {
        const char *file = place->files[i];
        const char *base = file[0] != '/' && files->working_folder ? files->working_folder : ".";
        snprintf(path, sizeof path, "%s/%s", file[0] == '/' ? "" : base, file);
        watch_path(files, path);
        if (realpath(path, real)) {
            watch_path(files, real);
        }
    }
}

void file_watch_start(file_watch_t *files, const level_t *place) {
    if (files->descriptor < 0 && place->file_count > 0) {
        files->descriptor = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
        free(files->working_folder);
        files->working_folder = getcwd(NULL, 0);
    }
    file_watch_changed(files, place);
}

void file_watch_stop(file_watch_t *files) {
    if (files->descriptor >= 0) {
        close(files->descriptor);
    }
    free(files->working_folder);
    free(files->names);
    *files = (file_watch_t){.descriptor = -1, .due = (double)INFINITY};
}

static bool matters(const file_watch_t *files, const struct inotify_event *event) {
    const bool is_saved = event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO);
    return (event->mask & IN_Q_OVERFLOW) || (is_saved && is_watched(files, event->wd, "")) ||
           (event->len > 0 && is_watched(files, event->wd, event->name));
}

void file_watch_notify(file_watch_t *files, double now) {
    _Alignas(struct inotify_event) char events[4096];
    for (ssize_t size = 0; (size = read(files->descriptor, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            if (matters(files, event)) {
                files->due = fmin(files->due, now + SETTLE_SECONDS);
            }
            at += sizeof *event + event->len;
        }
    }
}

bool file_watch_changed(file_watch_t *files, const level_t *place) {
    const uint64_t before = files->stamp;
    watch_all(files, place);
    if (files->working_folder && chdir(files->working_folder) != 0 && errno == ENOENT) {
        files->due = (double)INFINITY; /* half replaced: its return will ring */
        return false;
    }
    files->stamp = stamp_of(place);
    files->due = (double)INFINITY;
    return files->stamp != before;
}
