/* Any bytes as a Quake map, through to a recording of it that reads back. */
#include "fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_file("/dev/null/a.map", (const char *)data, size);
    return 0;
}
