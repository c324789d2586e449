/* Errors are returned, with a message that says what is wrong and what to do. */
#ifndef SC_BASE_ERROR_H
#define SC_BASE_ERROR_H

#include "base/translate.h"
#include "sconce.h"

/* Fills `error`, which may be NULL, from the translation of `format`. An argument may point into
 * its old message. */
void sc_set_error(sc_error *error, sc_result code, const char *format, ...) SC_PRINTF(3, 4);

/* Sets an error and gives its code: `return SC_FAIL(error, SC_BAD_ARGUMENT, "...")`. */
#define SC_FAIL(error, code, ...) (sc_set_error(error, code, __VA_ARGS__), (sc_result)(code))
#define SC_NO_MEMORY(error) SC_FAIL(error, SC_OUT_OF_MEMORY, "out of memory")

#endif
