#include "base/hash.h"

#include <string.h>

enum {
    LANES = 4
};

static uint64_t stir(uint64_t lane, const unsigned char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    word = (lane ^ word) * 0x9e3779b97f4a7c15U;
    return word << 29 | word >> 35;
}

/* Four words at a time, with one multiply each, since a game hashes its whole state to save it. */
uint64_t sc_hash(uint64_t seed, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t hash = sc_mix64(seed + size + 1);
    uint64_t lanes[LANES] = {hash, hash + 1, hash + 2, hash + 3};
    for (; size >= sizeof lanes; size -= sizeof lanes, next += sizeof lanes) {
        lanes[0] = stir(lanes[0], next);
        lanes[1] = stir(lanes[1], next + 8);
        lanes[2] = stir(lanes[2], next + 16);
        lanes[3] = stir(lanes[3], next + 24);
    }
    uint64_t rest[LANES] = {0};
    if (size > 0) {
        memcpy(rest, next, size);
    }
    for (size_t i = 0; i < LANES; i++) {
        hash = sc_mix64(sc_mix64(hash ^ lanes[i]) ^ rest[i]);
    }
    return hash;
}
