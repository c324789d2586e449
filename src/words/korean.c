/* Korean. A format that reorders its arguments numbers them all: %2$s, %1$d. */
#include "words/translations.h"

#include "base/scalar.h"

const translation KOREAN[] = {
    {"patrol", "순찰"}, {"suspect", "의심"},     {"chase", "추격"},         {"attack", "공격"},
    {"return", "귀환"}, {"Spotted!", "들켰다!"}, {"Lost them…", "놓쳤다…"},
};

const size_t KOREAN_COUNT = COUNT_OF(KOREAN);
