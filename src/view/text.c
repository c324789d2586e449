#include "view/text.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum {
    REPLACEMENT = 0xFFFD
};

short_string_t short_string_of(const char *format, ...) {
    short_string_t line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    return line;
}

void short_string_add(short_string_t *line, const char *format, ...) {
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

short_string_t short_string_around(const char *pattern, const char *inside) {
    const char *blank = strstr(pattern, "%s");
    return short_string_of("%.*s%s%s", (int)(blank - pattern), pattern, inside, blank + 2);
}

/* These reorder the text around them, and so can disguise it. */
static bool overrides_direction(wchar_t letter) {
    return (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

uint32_t text_next(const char **text) {
    wchar_t letter = 0;
    mbstate_t state = {0};
    const size_t length = mbrtowc(&letter, *text, MB_LEN_MAX, &state);
    if (length > MB_LEN_MAX) {
        ++*text;
        return REPLACEMENT;
    }
    *text += length;
    if (letter == L'\n' || letter == L'\r' || letter == L'\t') {
        return ' ';
    }
    const bool shown = !letter || (iswprint((wint_t)letter) && !overrides_direction(letter));
    return shown ? (uint32_t)letter : REPLACEMENT;
}

int text_columns(const char *text) {
    int columns = 0;
    while (*text) {
        columns += wcwidth((wchar_t)text_next(&text));
    }
    return columns;
}

static void put_escaped(FILE *out, const char *text, const char *special,
                        void (*escape)(FILE *out, char letter)) {
    while (*text) {
        const uint32_t letter = text_next(&text);
        if (letter < 128 && strchr(special, (int)letter)) {
            escape(out, (char)letter);
        } else {
            fprintf(out, "%lc", (wint_t)letter);
        }
    }
}

static void escape_for_markup(FILE *out, char letter) {
    fprintf(out, "&#%d;", letter);
}

static void escape_for_json(FILE *out, char letter) {
    fprintf(out, "\\u%04x", (unsigned)letter);
}

static void escape_for_csv(FILE *out, char letter) {
    fprintf(out, "%c%c", letter, letter);
}

static void escape_for_shell(FILE *out, char letter) {
    fprintf(out, "'\\%c'", letter);
}

void text_put_plain(FILE *out, const char *text) {
    while (*text) {
        fprintf(out, "%lc", (wint_t)text_next(&text));
    }
}

void text_put_markup(FILE *out, const char *text) {
    put_escaped(out, text, "<>&\"'", escape_for_markup);
}

void text_put_json(FILE *out, const char *text) {
    fputc('"', out);
    put_escaped(out, text, "<>&\"\\", escape_for_json);
    fputc('"', out);
}

void text_put_csv(FILE *out, const char *text) {
    const bool is_formula = text[strspn(text, "-.0123456789")] && strchr("=+-@", *text);
    const char *quote = is_formula || strpbrk(text, ",\"") ? "\"" : "";
    fputs(quote, out);
    fputs(is_formula ? "'" : "", out);
    put_escaped(out, text, "\"", escape_for_csv);
    fputs(quote, out);
}

void text_put_shell(FILE *out, const char *text) {
    static const char BARE[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    const char *quote = *text && !text[strspn(text, BARE)] ? "" : "'";
    fputs(quote, out);
    put_escaped(out, text, "'", escape_for_shell);
    fputs(quote, out);
}
