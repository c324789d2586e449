/* The language that people read. tr() looks each text up in its catalogue, which is compiled in,
 * so that no locale need be installed. */
#ifndef VIEW_LANGUAGE_H
#define VIEW_LANGUAGE_H

#include "base/translate.h"
#include "sconce.h"

typedef enum language {
    LANGUAGE_ENGLISH,
    LANGUAGE_KOREAN
} language_t;

/* "en" or "ko". */
sc_result language_parse(const char *name, language_t *chosen, sc_error *error);
language_t language_from_environment(void);

/* Chosen once for the process, like its locale. */
void language_use(language_t chosen);
language_t language_in_use(void);

/* Overrides that on this thread alone: pictures keep to English when no font has Hangul. */
void language_use_on_thread(language_t chosen);

#endif
