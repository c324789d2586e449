#include "view/language.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "base/scalar.h"
#include "view/translations.h"

const translation_t *const KOREAN[] = {KOREAN_CORE, KOREAN_PARAMS, KOREAN_PICTURES, KOREAN_TERMINAL,
                                       NULL};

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

const char *tr(const char *english) {
    if (language_in_use() == LANGUAGE_ENGLISH) {
        return english;
    }
    for (const translation_t *const *table = KOREAN; *table; table++) {
        for (const translation_t *row = *table; row->english; row++) {
            if (strcmp(row->english, english) == 0) {
                return row->translated;
            }
        }
    }
    return english;
}
