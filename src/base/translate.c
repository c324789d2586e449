#include "base/translate.h"

__attribute__((weak)) const char *sc_translate(const char *english) {
    return english;
}
