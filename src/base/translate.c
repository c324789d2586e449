#include "base/translate.h"

const char *sc_translate(const char *english) {
    return english;
}
