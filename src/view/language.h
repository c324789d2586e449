/* The language that people read. The source is written in English, and tr() looks each text up in
 * the chosen language's table. */
#ifndef VIEW_LANGUAGE_H
#define VIEW_LANGUAGE_H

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

/* A translation may reorder a format's arguments, so translate whole sentences, not pieces. */
const char *tr(const char *english) __attribute__((format_arg(1)));

/* Marks a text in a table, which is given to tr() when it is shown. */
#define TR_LATER(english) english

#endif
