#include "support/testing.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.7g, outside %.7g to %.7g\n", name, value, low, high);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(nothing)");
        _fail(file, line);
    }
}

const char *public_file(const char *name) {
    static char path[PATH_MAX];
    const char *folder = getenv("FILES");
    if (!folder || !*folder) {
        skip();
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

float random_between(uint64_t *seed, float low, float high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*seed >> 40) / (float)(1 << 24);
}
