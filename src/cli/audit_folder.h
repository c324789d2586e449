/* The folder that an audit writes to. A manifest lists what audits have left there, and nothing
 * else is ever replaced or deleted. */
#ifndef CLI_AUDIT_FOLDER_H
#define CLI_AUDIT_FOLDER_H

#include <limits.h>

#include "analysis/audit.h"

/* What was audited, and what came of it. */
typedef struct audit_result {
    const level_t *level;
    const sc_game_state *game;
    audit_report_t report;
    char folder[PATH_MAX]; /* where its files go, once they are being written */
} audit_result_t;

/* Makes it, and fails now rather than after the search if it cannot be written. */
sc_result audit_folder_prepare(const char *folder, const level_t *level, sc_error *error);

/* In place of the last audit's files. A recording whose name is taken is given another. An
 * audit that was cut short leaves a whole one's alone, and writes to a folder inside this one. */
sc_result audit_folder_write(const char *folder, audit_result_t *result, sc_error *error);

#endif
