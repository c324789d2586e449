/* What must hold of any text that is given as a level. */
#ifndef TESTS_FUZZ_EXERCISE_H
#define TESTS_FUZZ_EXERCISE_H

#include "level/level.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* It is refused in one line that names the file, or it loads; and then its recording loads too, to
 * the same triangles and input. Anything else aborts. */
void try_level(const char *text, size_t size);

void require(bool holds, const char *complaint);

/* The same for a file of any kind. Nothing may be beside its path. */
void try_file(const char *path, const char *text, size_t size);

#endif
