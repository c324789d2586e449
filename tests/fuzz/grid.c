/* Any bytes as the rows of a grid. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fputs("sconce: 1\nhero: {at: [0.5, 0, 0.5]}\ngrid:\n  map: |\n    ", out);
    for (size_t i = 0; i < size; i++) {
        fputc(data[i], out);
        fputs(data[i] == '\n' ? "    " : "", out);
    }
    fclose(out);
    try_level(text, length);
    free(text);
    return 0;
}
