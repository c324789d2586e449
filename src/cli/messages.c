/* Errors and warnings, one line each, on standard error. */
#include <stdarg.h>
#include <string.h>

#include "cli/cli.h"
#include "export/figure.h"

void cli_note(const char *line) {
    text_put_plain(stderr, line);
    fputc('\n', stderr);
}

void cli_warn(const char *format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, tr(format), arguments);
    va_end(arguments);
    fputs("sconce: ", stderr);
    cli_note(line);
}

/* Whether it starts "file:line:", which editors look for at the very start of a line. */
static bool names_a_line(const char *message) {
    const char *end = strstr(message, ": ");
    const char *digits = end;
    while (digits && digits > message && strchr("0123456789", digits[-1])) {
        digits--;
    }
    return digits != end && digits > message && digits[-1] == ':';
}

int cli_fail(const sc_error *error) {
    if (names_a_line(error->message)) {
        cli_note(error->message);
    } else {
        cli_warn("%s", error->message);
    }
    return STATUS_TROUBLE;
}

sc_result cli_finish_plot(figure_t *figure, sc_result drawn, const char *path, sc_error *error) {
    const sc_result result = drawn == SC_OK ? figure_write(figure, path, error) : drawn;
    figure_release(figure);
    if (result == SC_OK && figure->warning) {
        cli_warn("%s", figure->warning);
    }
    return result;
}
