/* The results of `sconce check`, as TAP and as JUnit XML. */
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
    sc_array findings; /* of finding_t */
} check_report_t;

/* Copies the name and the details. */
sc_result report_add(check_report_t *report, const finding_t *found, sc_error *error);
void report_release(check_report_t *report);

size_t report_count(const check_report_t *report, finding_status_t status);
void report_put_tap(FILE *out, const check_report_t *report);
void report_put_junit(FILE *out, const check_report_t *report);

/* Whether a file starts as report_put_junit starts one. */
bool report_is_junit(const char *path);

#endif
