/* The results of `sconce check`, as TAP and as JUnit XML. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdio.h>

#include "sconce.h"

typedef enum finding_status {
    FINDING_PASSED,
    FINDING_FAILED,
    FINDING_SKIPPED
} finding_status;

typedef struct finding {
    const char *file; /* findings of one file stand together, and share this pointer */
    uint32_t line;    /* 0 for none */
    finding_status status;
    char *name;    /* of one that is skipped, the reason */
    char *details; /* lines of safe text, or NULL; a failure's first is a summary */
} finding;

typedef struct report {
    finding *findings;
    size_t count;
} report;

/* Copies the name and the details. */
sc_result report_add(report *all, const finding *found, sc_error *error);
void report_release(report *all);

size_t report_count(const report *all, finding_status status);
void report_put_tap(FILE *out, const report *all);
void report_put_junit(FILE *out, const report *all);

/* Whether a file starts as report_put_junit starts one. */
bool report_is_junit(const char *path);

#endif
