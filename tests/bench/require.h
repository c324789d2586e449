/* Ends a benchmark that cannot go on, or whose figure would mean nothing. */
#ifndef TESTS_BENCH_REQUIRE_H
#define TESTS_BENCH_REQUIRE_H

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, complaint);
        exit(EXIT_FAILURE);
    }
}

#endif
