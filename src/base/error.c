#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void sc_set_error(sc_error *error, sc_result code, const char *format, ...) {
    if (!error) {
        return;
    }
    sc_error described = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(described.message, sizeof described.message, tr(format), arguments);
    va_end(arguments);
    *error = described;
}
