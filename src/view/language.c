#include "view/language.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "base/scalar.h"

/* Offsets in a .mo file. Its header locates two tables of strings, sorted by id. */
enum {
    MO_COUNT = 8,
    MO_IDS = 12,
    MO_TRANSLATIONS = 16,
    MO_ROW_SIZE = 8,
    MO_ROW_STRING = 4
};

static const unsigned char KOREAN[] = {
#include "po/ko.mo.inc"
};

static const unsigned char *const CATALOGUES[] = {
    [LANGUAGE_ENGLISH] = NULL, [LANGUAGE_KOREAN] = KOREAN};

static language_t process_language;
static _Thread_local bool thread_overrides;
static _Thread_local language_t thread_language;

sc_result language_parse(const char *name, language_t *chosen, sc_error *error) {
    static const char *const NAMES[] = {[LANGUAGE_ENGLISH] = "en", [LANGUAGE_KOREAN] = "ko"};
    const int32_t index = sc_find_name(name, NAMES, COUNT_OF(NAMES));
    if (index < 0) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "unknown language \"%.80s\"; use en or ko", name);
    }
    *chosen = (language_t)index;
    return SC_OK;
}

/* setlocale would answer "C" wherever the Korean locale is not installed. */
language_t language_from_environment(void) {
    static const char *const VARIABLES[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) {
        const char *locale = getenv(VARIABLES[i]);
        if (locale && *locale) {
            const bool korean = strcspn(locale, "_.@") == 2 && sc_after_prefix(locale, "ko");
            return korean ? LANGUAGE_KOREAN : LANGUAGE_ENGLISH;
        }
    }
    return LANGUAGE_ENGLISH;
}

void language_use(language_t chosen) {
    process_language = chosen;
}

void language_use_on_thread(language_t chosen) {
    thread_overrides = true;
    thread_language = chosen;
}

language_t language_in_use(void) {
    return thread_overrides ? thread_language : process_language;
}

static uint32_t mo_word(const unsigned char *mo, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, mo + offset, sizeof word);
    return le32toh(word);
}

static const char *mo_string(const unsigned char *mo, size_t table, size_t index) {
    const size_t row = mo_word(mo, table) + index * MO_ROW_SIZE;
    return (const char *)mo + mo_word(mo, row + MO_ROW_STRING);
}

const char *sc_translate(const char *english) {
    const unsigned char *mo = CATALOGUES[language_in_use()];
    size_t low = 1; /* the first row is the header, under the id "" */
    for (size_t high = mo ? mo_word(mo, MO_COUNT) : 0; low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = strcmp(english, mo_string(mo, MO_IDS, middle));
        if (order == 0) {
            return mo_string(mo, MO_TRANSLATIONS, middle);
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return english;
}
