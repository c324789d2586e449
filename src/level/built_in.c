#include "level/built_in.h"

#include "base/name_lookup.h"
#include "level/level.h"

static const struct built_in {
    const char *name;
    const unsigned char *text;
} BUILT_IN[] = {
#include "levels.inc"
};

const char *level_built_in_name(size_t index) {
    return index < COUNT_OF(BUILT_IN) ? BUILT_IN[index].name : NULL;
}

const char *built_in_text(const char *name) {
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++) {
        if (sc_same_name(name, BUILT_IN[i].name)) {
            return (const char *)BUILT_IN[i].text;
        }
    }
    return NULL;
}
