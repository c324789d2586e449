/* last.yaml is a hard link to a run's file. One with no second name was put there by something
 * else, so it is given one before it is replaced. */
#include "replay/archive.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "platform/file.h"
#include "replay/record.h"

typedef struct archive_entry {
    archive_name_t name;
    struct timespec saved;
} archive_entry_t;

static bool state_path(const char *folder, const char *name, char path[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    const bool has_state = state && state[0] == '/'; /* a relative one is to be ignored */
    return (has_state || (home && *home)) &&
           snprintf(path, PATH_MAX, "%s%s/sconce/%s%s", has_state ? state : home,
                    has_state ? "" : "/.local/state", folder, name) < PATH_MAX;
}

bool archive_path(const archive_name_t *name, char path[PATH_MAX]) {
    return state_path("runs/", name->text, path);
}

bool archive_last_path(char path[PATH_MAX]) {
    return state_path("", "last.yaml", path);
}

static archive_name_t name_at(struct timespec time) {
    archive_name_t name;
    struct tm local;
    const size_t length =
        strftime(name.text, sizeof name.text, "%Y%m%d-%H%M%S", localtime_r(&time.tv_sec, &local));
    snprintf(name.text + length, sizeof name.text - length, "-%09ld.yaml", time.tv_nsec);
    return name;
}

archive_name_t archive_new_name(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return name_at(now);
}

/* Any other file in the folder is someone else's. */
static int has_run_name(const struct dirent *file) {
    static const char FORM[] = "00000000-000000-000000000.yaml";
    size_t i = 0;
    while (FORM[i] &&
           (FORM[i] == '0' ? isdigit((uint8_t)file->d_name[i]) != 0 : file->d_name[i] == FORM[i])) {
        i++;
    }
    return !FORM[i] && !file->d_name[i];
}

static bool is_newer(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Fills `newest`, which has one place to spare, and returns how many it kept. With `prunes`, the
 * files that fall off its end are deleted. */
static size_t scan(archive_entry_t newest[MAX_ARCHIVED_RUNS + 1], bool prunes) {
    char path[PATH_MAX];
    DIR *folder = state_path("runs", "", path) ? opendir(path) : NULL;
    if (!folder) {
        return 0;
    }
    size_t count = 0;
    for (const struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        struct stat status;
        if (!has_run_name(file) || fstatat(dirfd(folder), file->d_name, &status, 0) != 0) {
            continue;
        }
        size_t at = count;
        for (; at > 0 && is_newer(status.st_mtim, newest[at - 1].saved); at--) {
            newest[at] = newest[at - 1];
        }
        newest[at].saved = status.st_mtim;
        memcpy(newest[at].name.text, file->d_name, strlen(file->d_name) + 1);
        if (count < MAX_ARCHIVED_RUNS) {
            count++;
        } else if (prunes) {
            unlinkat(dirfd(folder), newest[count].name.text, 0);
        }
    }
    closedir(folder);
    return count;
}

static int lock_archive(void) {
    char path[PATH_MAX];
    const int lock =
        state_path("", "lock", path) ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    flock(lock, LOCK_EX);
    return lock;
}

/* Closing is not enough, if a child process has the descriptor too. */
static void unlock_archive(int lock) {
    if (lock >= 0) {
        flock(lock, LOCK_UN);
        close(lock);
    }
}

static bool adopt_last(void) {
    char last[PATH_MAX];
    char path[PATH_MAX];
    struct stat status;
    if (!archive_last_path(last) || lstat(last, &status) != 0 || status.st_nlink > 1) {
        return true;
    }
    const archive_name_t name = name_at(status.st_mtim);
    return state_path("runs", "", path) && file_make_folders(path, NULL) == SC_OK &&
           archive_path(&name, path) && link(last, path) == 0;
}

size_t archive_list(archive_name_t names[MAX_ARCHIVED_RUNS]) {
    archive_entry_t newest[MAX_ARCHIVED_RUNS + 1];
    const int lock = lock_archive();
    adopt_last();
    const size_t count = scan(newest, false);
    unlock_archive(lock);
    for (size_t i = 0; i < count; i++) {
        names[i] = newest[i].name;
    }
    return count;
}

/* A file system's own times are too coarse to order two saves, so the time is set here. */
static sc_result publish(const char *draft, const char *path, const char *last, sc_error *error) {
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &times[1]);
    utimensat(AT_FDCWD, draft, times, 0);
    const bool may_replace_last = adopt_last();
    if (rename(draft, path) != 0) {
        return SC_FAIL(error, SC_IO_FAILED, "%s: cannot write: %s", path, errno_text(errno));
    }
    if (!may_replace_last || link(path, draft) != 0 || rename(draft, last) != 0) {
        return SC_FAIL(error, SC_IO_FAILED, "%s: cannot write: %s", last, errno_text(errno));
    }
    archive_entry_t newest[MAX_ARCHIVED_RUNS + 1];
    scan(newest, true);
    return SC_OK;
}

sc_result archive_save(const replay_t *replay, const archive_name_t *name, sc_error *error) {
    char draft[PATH_MAX];
    char path[PATH_MAX];
    char last[PATH_MAX];
    if (!state_path("runs/.", name->text, draft) || !archive_path(name, path) ||
        !archive_last_path(last)) {
        return SC_FAIL(error, SC_IO_FAILED, "nowhere to keep the run; set HOME or XDG_STATE_HOME");
    }
    sc_result result = replay_save(replay, draft, FILE_MAKE_FOLDERS, NULL, error);
    if (result == SC_OK) {
        const int lock = lock_archive();
        result = publish(draft, path, last, error);
        unlock_archive(lock);
        unlink(draft);
    }
    return result;
}

static bool is_same_file(const char *path, const char *other) {
    char a[PATH_MAX];
    char b[PATH_MAX];
    return realpath(path, a) && realpath(other, b) && strcmp(a, b) == 0;
}

bool archive_holds(const char *path) {
    char own[PATH_MAX];
    return (archive_last_path(own) && is_same_file(path, own)) ||
           (state_path("runs/", file_name(path), own) && is_same_file(path, own));
}
