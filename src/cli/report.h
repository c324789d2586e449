/* The results of `sconce check`, as TAP and as JUnit XML. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdio.h>

#include "sconce.h"

typedef struct finding {
    const char *file; /* findings of one file stand together, and share this pointer */
    uint32_t line;    /* 0 for none */
    char *name;
    char *failure; /* lines of safe text, the first a summary; NULL if it passed */
    bool skipped;
} finding;

typedef struct report {
    finding *findings;
    size_t count;
} report;

/* Copies the name and the failure. */
sc_result report_add(report *all, const finding *found, sc_error *error);
void report_release(report *all);

size_t report_failures(const report *all);
void report_put_tap(FILE *out, const report *all);
void report_put_junit(FILE *out, const report *all);

#endif
