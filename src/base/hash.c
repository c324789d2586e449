#include "base/hash.h"

#include <string.h>

uint64_t sc_hash(uint64_t seed, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t hash = sc_mix64(seed + size + 1);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = sc_mix64(hash ^ word);
    }
    if (size > 0) {
        word = 0;
        memcpy(&word, next, size);
        hash = sc_mix64(hash ^ word);
    }
    return hash;
}
