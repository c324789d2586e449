/* One table for each language but English. */
#ifndef WORDS_TRANSLATIONS_H
#define WORDS_TRANSLATIONS_H

#include <stddef.h>

typedef struct translation {
    const char *english, *translated;
} translation;

extern const translation KOREAN[];
extern const size_t KOREAN_COUNT;

#endif
