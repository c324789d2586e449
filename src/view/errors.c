#include "view/errors.h"

#include <string.h>

#include "view/language.h"
#include "view/translations.h"

enum {
    MAX_PARTS = 10 /* one for each digit */
};

typedef struct pattern_match {
    const char *start;
    int length;
} pattern_match_t;

/* Notes in `parts` the least that each * of the pattern can stand for. */
static bool matches(const char *pattern, const char *text, pattern_match_t *parts) {
    const size_t fixed = strcspn(pattern, "*");
    if (strncmp(pattern, text, fixed) != 0) {
        return false;
    }
    text += fixed;
    if (!pattern[fixed]) {
        return !*text;
    }
    *parts = (pattern_match_t){text, 0};
    while (!matches(pattern + fixed + 1, text + parts->length, parts + 1)) {
        if (!text[parts->length++]) {
            return false;
        }
    }
    return true;
}

static short_string_t fill_in(const char *rest, const pattern_match_t *parts) {
    short_string_t line = {""};
    for (const char *blank = strchr(rest, '{'); blank; blank = strchr(rest, '{')) {
        const pattern_match_t own = parts[blank[1] - '0'];
        short_string_add(&line, "%.*s%.*s", (int)(blank - rest), rest, own.length, own.start);
        rest = strchr(blank, '}') + 1;
    }
    short_string_add(&line, "%s", rest);
    return line;
}

short_string_t tr_error(const char *message) {
    pattern_match_t parts[MAX_PARTS] = {{0}};
    for (const translation_t *row = KOREAN_ERRORS; row->english; row++) {
        if (language_in_use() == LANGUAGE_KOREAN && matches(row->english, message, parts)) {
            return fill_in(row->translated, parts);
        }
    }
    return short_string_of("%s", message);
}
