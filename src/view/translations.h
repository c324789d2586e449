/* Each language but English, in tables that end with a row of NULLs. A format that reorders its
 * arguments numbers them all: %2$s, %1$d. */
#ifndef VIEW_TRANSLATIONS_H
#define VIEW_TRANSLATIONS_H

#include <stddef.h>

typedef struct translation {
    const char *english, *translated;
} translation_t;

/* A Korean particle depends on the word before it, so a name is followed only by a colon or by a
 * particle with one form. */
extern const translation_t KOREAN_CORE[], KOREAN_PARAMS[], KOREAN_PICTURES[], KOREAN_TERMINAL[];

/* Those tables, then NULL. */
extern const translation_t *const KOREAN[];

/* For tr_error. A * stands for any text, which {0}, {1} and so on put back. The first match wins.
 */
extern const translation_t KOREAN_ERRORS[];

#endif
