/* With a Korean layout on, `wasd` arrives as ㅈㅁㄴㅇ. This finds the keys that were pressed. */
#include "tui/term/input.h"

#include "base/scalar.h"

enum {
    FIRST_LETTER = 0x3131,
    FIRST_SYLLABLE = 0xac00,
    CONSONANT_COUNT = 30,
    VOWEL_COUNT = 21
};

/* The standard two-set layout, in Unicode's order: the consonants from ㄱ, then the vowels. */
static const char LETTERS[CONSONANT_COUNT + VOWEL_COUNT][3] = {
    "r",  "R",  "rt", "s", "sw", "sg", "e",  "E",  "f", "fr", "fa", "fq", "ft",
    "fx", "fv", "fg", "a", "q",  "Q",  "qt", "t",  "T", "d",  "w",  "W",  "c",
    "z",  "x",  "v",  "g", "k",  "o",  "i",  "O",  "j", "p",  "u",  "P",  "h",
    "hk", "ho", "hl", "y", "n",  "nj", "np", "nl", "b", "m",  "ml", "l"};

/* An input method joins letters into syllables: a consonant, a vowel and perhaps an ending. */
static const char OPENINGS[] = "rRseEfaqQtTdwWczxvg";
static const char ENDINGS[][3] = {"",   "r",  "R",  "rt", "s",  "sw", "sg", "e", "f",  "fr",
                                  "fa", "fq", "ft", "fx", "fv", "fg", "a",  "q", "qt", "t",
                                  "T",  "d",  "w",  "c",  "z",  "x",  "v",  "g"};

static size_t append(uint32_t *latin_keys, size_t count, const char *keys) {
    for (; *keys; keys++) {
        latin_keys[count++] = (uint8_t)*keys;
    }
    return count;
}

size_t input_latin_keys(uint32_t key, uint32_t latin_keys[MAX_LATIN_KEYS]) {
    if (key >= FIRST_LETTER && key < FIRST_LETTER + COUNT_OF(LETTERS)) {
        return append(latin_keys, 0, LETTERS[key - FIRST_LETTER]);
    }
    const size_t per_opening = VOWEL_COUNT * COUNT_OF(ENDINGS);
    if (key < FIRST_SYLLABLE || key >= FIRST_SYLLABLE + (sizeof OPENINGS - 1) * per_opening) {
        latin_keys[0] = key;
        return 1;
    }
    const size_t syllable = key - FIRST_SYLLABLE;
    const size_t vowel = syllable % per_opening / COUNT_OF(ENDINGS);
    latin_keys[0] = (uint8_t)OPENINGS[syllable / per_opening];
    const size_t count = append(latin_keys, 1, LETTERS[CONSONANT_COUNT + vowel]);
    return append(latin_keys, count, ENDINGS[syllable % COUNT_OF(ENDINGS)]);
}
