/* The results of `sconce check` and `sconce audit`, as TAP and as JUnit XML. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdio.h>

#include "base/array.h"

typedef enum finding_status {
    FINDING_PASSED,
    FINDING_FAILED,
    FINDING_SKIPPED,
    FINDING_ERROR /* the file could not be run */
} finding_status_t;

typedef struct finding {
    const char *file; /* findings of one file stand together, and share this pointer */
    uint32_t line;    /* 0 for none */
    finding_status_t status;
    char *name;    /* of one that is skipped, the reason */
    char *details; /* lines of safe text, or NULL; a failure's or error's first is a summary */
} finding_t;

typedef struct check_report {
    sc_array findings;   /* of finding_t */
    const char *command; /* "check" */
} check_report_t;

/* Copies the name and the details. */
sc_result report_add(check_report_t *report, const finding_t *found, sc_error *error);

/* The same, once it has closed the memory stream that was writing the details. It frees them. */
sc_result report_add_and_close(check_report_t *report, finding_t *found, FILE *details,
                               sc_error *error);

/* For a file that could not be run. */
sc_result report_add_trouble(check_report_t *report, const char *file, const sc_error *trouble,
                             sc_error *error);
void report_release(check_report_t *report);

size_t report_count(const check_report_t *report, finding_status_t status);
void report_put_tap(FILE *out, const check_report_t *report);

/* For --junit, whose path may be NULL. The first fails if that names a file that is no report. */
sc_result report_check_junit_path(const char *path, const check_report_t *report, sc_error *error);
sc_result report_save_junit(const char *path, const check_report_t *report, sc_error *error);

#endif
