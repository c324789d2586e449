/* Any bytes as a level file. */
#include "fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_level(size > 0 ? (const char *)data : "", size);
    return 0;
}
