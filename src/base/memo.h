/* The last value of a function that is slow, and is mostly asked the same. Zeroed, it has none. */
#ifndef SC_BASE_MEMO_H
#define SC_BASE_MEMO_H

#include <stdbool.h>

typedef struct sc_memo {
    float argument, value;
    bool known;
} sc_memo;

static inline float memo_call(sc_memo *memo, float (*function)(float), float argument) {
    if (!memo->known || memo->argument != argument) {
        *memo = (sc_memo){argument, function(argument), true};
    }
    return memo->value;
}

#endif
