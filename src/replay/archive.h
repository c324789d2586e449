/* The runs that were played most recently: a file each in $XDG_STATE_HOME/sconce/runs, with
 * last.yaml beside that folder as the newest. Any number of programs may share it. */
#ifndef REPLAY_ARCHIVE_H
#define REPLAY_ARCHIVE_H

#include <limits.h>

#include "replay/replay.h"

enum {
    MAX_ARCHIVED_RUNS = 10
};

/* A run's file, without its folder. */
typedef struct archive_name {
    char text[48];
} archive_name_t;

/* One that no other run has. */
archive_name_t archive_new_name(void);

/* Adds the run or replaces its earlier version, makes it last.yaml, and drops the oldest. */
sc_result archive_save(const replay_t *replay, const archive_name_t *name, sc_error *error);

/* Newest first. Returns how many there are. */
size_t archive_list(archive_name_t names[MAX_ARCHIVED_RUNS]);

/* Each is false if there is no home directory. The file may not exist. */
bool archive_path(const archive_name_t *name, char path[PATH_MAX]);
bool archive_last_path(char path[PATH_MAX]);

/* Whether a file is one of the archive's, which play may replace at any time. */
bool archive_holds(const char *path);

#endif
