/* A fast 64-bit hash, for telling states apart. It is no defence against a forger. */
#ifndef SC_BASE_HASH_H
#define SC_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Pass 0 as the seed, or an earlier hash to chain on from it. */
uint64_t sc_hash(uint64_t seed, const void *bytes, size_t size);

/* A 64-bit mixer: a stand-in for randomness that depends on nothing else. */
static inline uint64_t sc_mix64(uint64_t word) {
    word = (word ^ (word >> 31)) * 0x9e3779b97f4a7c15U;
    word = (word ^ (word >> 29)) * 0xd6e8feb86659fd93U;
    return word ^ (word >> 32);
}

#endif
