/* The stream is one dynamic block of RFC 1951, in the wrapping of RFC 1950. */
#include "raster/draw2d/huffman.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdbool.h>
#include <string.h>

#include "base/scalar.h"

enum {
    BYTE_VALUES = 256,
    END_OF_BLOCK = 256,
    SYMBOLS = 285, /* up to that of the longest run */
    MAX_CODE_BITS = 13,
    MAX_HELD_BITS = 7 + 4 * MAX_CODE_BITS, /* which leaves the bottom five for a count */
    WORD = 8,                              /* bytes are taken this many at a time */
    MAX_RUN = 256,
    SAMPLE_STRIDE = 101 * WORD, /* the code is fitted to one word in this many bytes */
    MAX_HEADER_BYTES = 256
};

/* ---- Runs ------------------------------------------------------------------------------------ */

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

/* How many bytes, in whole words, are zero and follow a zero. `at` is not the first byte. */
static uint32_t run_at(const uint8_t *at, const uint8_t *end) {
    uint32_t run = 0;
    while (run < MAX_RUN && end - at >= run + WORD && (word_at(at + run) | at[-1]) == 0) {
        run += WORD;
    }
    return run;
}

/* The extra bits that follow a run's symbol. */
static uint32_t extra_bits(uint32_t run) {
    return (uint32_t)maxi(29 - __builtin_clz(run - 3), 0);
}

static uint32_t run_symbol(uint32_t run) {
    return END_OF_BLOCK + 1 + 4 * extra_bits(run) + ((run - 3) >> extra_bits(run));
}

/* ---- The code -------------------------------------------------------------------------------- */

/* Its first bit is the lowest. */
typedef struct code {
    uint32_t bits, length;
} code_t;

/* A run counts once, and not for each of its words that might be sampled. */
static void count_sample(const uint8_t *bytes, size_t size, uint64_t counts[SYMBOLS]) {
    for (size_t at = WORD; at + WORD <= size; at += SAMPLE_STRIDE) {
        const uint32_t run = run_at(bytes + at, bytes + size);
        if (run > 0) {
            counts[run_symbol(run)] +=
                run < MAX_RUN ? word_at(bytes + at - WORD) != 0 : at % MAX_RUN == 0;
            continue;
        }
        for (size_t i = 0; i < WORD; i++) {
            counts[bytes[at + i]]++;
        }
    }
}

/* Huffman's tree for weights of at least `least`, which flattens it. False if it is too deep. */
static bool find_lengths(const uint64_t counts[SYMBOLS], uint64_t least, code_t codes[SYMBOLS]) {
    uint64_t roots[SYMBOLS]; /* a tree's weight, above its node's index */
    uint16_t parents[2 * SYMBOLS - 1];
    for (size_t i = 0; i < SYMBOLS; i++) {
        roots[i] = (counts[i] > least ? counts[i] : least) << 16 | i;
    }
    for (size_t count = SYMBOLS, node = SYMBOLS; count > 1; node++) {
        uint64_t weight = 0;
        for (int32_t child = 0; child < 2; child++) {
            size_t lightest = 0;
            for (size_t i = 1; i < count; i++) {
                lightest = roots[i] < roots[lightest] ? i : lightest;
            }
            parents[(uint16_t)roots[lightest]] = (uint16_t)node;
            weight += roots[lightest] >> 16;
            roots[lightest] = roots[--count];
        }
        roots[count++] = weight << 16 | node;
    }
    bool fits = true;
    for (size_t i = 0; i < SYMBOLS; i++) {
        codes[i].length = 0;
        for (size_t node = i; node + 1 < COUNT_OF(parents); node = parents[node]) {
            codes[i].length++;
        }
        fits &= codes[i].length <= MAX_CODE_BITS;
    }
    return fits;
}

static uint32_t reversed(uint32_t bits, uint32_t length) {
    uint32_t turned = 0;
    for (uint32_t i = 0; i < length; i++) {
        turned = turned << 1 | (bits >> i & 1);
    }
    return turned;
}

/* Every symbol gets a code, since the sample may have missed it. */
static void make_codes(const uint8_t *bytes, size_t size, code_t codes[SYMBOLS]) {
    uint64_t counts[SYMBOLS] = {0};
    count_sample(bytes, size, counts);
    uint64_t least = 1 + (size / SAMPLE_STRIDE * WORD >> MAX_CODE_BITS);
    while (!find_lengths(counts, least, codes)) {
        least *= 2;
    }
    uint32_t next = 0;
    for (uint32_t length = 1; length <= MAX_CODE_BITS; length++, next <<= 1) {
        for (code_t *code = codes; code < codes + SYMBOLS; code++) {
            code->bits = code->length == length ? reversed(next++, length) : code->bits;
        }
    }
}

/* ---- Writing --------------------------------------------------------------------------------- */

typedef struct bit_writer {
    uint8_t *next;
    uint64_t bits;  /* the latest are the highest */
    uint32_t count; /* of those that are not yet written: up to MAX_HELD_BITS */
} bit_writer_t;

/* `top` has the bits at its top. */
static inline void hold_bits(bit_writer_t *writer, uint64_t top, uint32_t count) {
    writer->bits = writer->bits >> count | top;
    writer->count += count;
}

/* Writes all whole bytes, and scribbles on the word after them. */
static inline void flush_bits(bit_writer_t *writer) {
    const uint64_t word = htole64(writer->bits >> (-writer->count & 63));
    memcpy(writer->next, &word, sizeof word);
    writer->next += writer->count / 8;
    writer->count %= 8;
}

static inline void put_bits(bit_writer_t *writer, uint64_t bits, uint32_t count) {
    hold_bits(writer, bits << 1 << (63 - count), count);
    flush_bits(writer);
}

static inline void put_code(bit_writer_t *writer, code_t code) {
    put_bits(writer, code.bits, code.length);
}

/* Bits at the top of a word, and their count at its bottom, where it does no harm. */
static uint64_t entry_of(code_t code) {
    return (uint64_t)code.bits << (64 - code.length) | code.length;
}

/* The codes of four bytes, apart from any stream, so that two lots can be joined side by side. */
static inline bit_writer_t join_codes(const uint64_t entries[BYTE_VALUES], const uint8_t *bytes) {
    bit_writer_t joined = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < WORD / 2; i++) {
        hold_bits(&joined, entries[bytes[i]], (uint32_t)entries[bytes[i]]);
    }
    return joined;
}

static inline void put_word(bit_writer_t *writer, const uint64_t entries[BYTE_VALUES],
                            const uint8_t *bytes) {
    const bit_writer_t first = join_codes(entries, bytes);
    const bit_writer_t second = join_codes(entries, bytes + WORD / 2);
    hold_bits(writer, first.bits, first.count);
    if (writer->count + second.count > MAX_HELD_BITS) {
        flush_bits(writer);
    }
    hold_bits(writer, second.bits, second.count);
    flush_bits(writer);
}

/* A run copies from one byte back. The code of that distance is a single zero. */
static inline void put_run(bit_writer_t *writer, const code_t codes[SYMBOLS], uint32_t run) {
    put_code(writer, codes[run_symbol(run)]);
    put_bits(writer, (run - 3) & ((1U << extra_bits(run)) - 1), extra_bits(run) + 1);
}

/* The codes' lengths are written in four bits each, with none of the three ways to repeat one. */
static bit_writer_t put_header(bit_writer_t writer, const code_t codes[SYMBOLS]) {
    enum {
        ZLIB_FASTEST = 0x0178,
        LAST_DYNAMIC_BLOCK = 5,
        DISTANCES = 2,
        LENGTH_SYMBOLS = 19,
        REPEAT_SYMBOLS = 3
    };
    put_bits(&writer, ZLIB_FASTEST, 16);
    put_bits(&writer, LAST_DYNAMIC_BLOCK, 3);
    put_bits(&writer, SYMBOLS - 257, 5);
    put_bits(&writer, DISTANCES - 1, 5);
    put_bits(&writer, LENGTH_SYMBOLS - 4, 4);
    for (size_t i = 0; i < LENGTH_SYMBOLS; i++) {
        put_bits(&writer, i < REPEAT_SYMBOLS ? 0 : 4, 3);
    }
    for (size_t i = 0; i < SYMBOLS + DISTANCES; i++) {
        put_bits(&writer, reversed(i < SYMBOLS ? codes[i].length : 1, 4), 4);
    }
    return writer;
}

static inline __attribute__((always_inline)) bit_writer_t
put_bytes(bit_writer_t writer, const code_t codes[SYMBOLS], const uint8_t *bytes, size_t size) {
    uint64_t entries[BYTE_VALUES];
    for (size_t i = 0; i < BYTE_VALUES; i++) {
        entries[i] = entry_of(codes[i]);
    }
    const uint8_t *at = bytes;
    const uint8_t *end = bytes + size;
    while (end - at >= WORD) {
        if (word_at(at) == 0 && at > bytes && at[-1] == 0) {
            const uint32_t run = run_at(at, end);
            put_run(&writer, codes, run);
            at += run;
        } else {
            put_word(&writer, entries, at);
            at += WORD;
        }
    }
    while (at < end) {
        put_code(&writer, codes[*at++]);
    }
    return writer;
}

#ifdef __x86_64__
/* The same, with shifts by any register. */
__attribute__((target("bmi2"))) static bit_writer_t put_bytes_bmi2(bit_writer_t writer,
                                                                   const code_t codes[SYMBOLS],
                                                                   const uint8_t *bytes,
                                                                   size_t size) {
    return put_bytes(writer, codes, bytes, size);
}
#endif

static bit_writer_t put_bytes_quickly(bit_writer_t writer, const code_t codes[SYMBOLS],
                                      const uint8_t *bytes, size_t size) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("bmi2")) {
        return put_bytes_bmi2(writer, codes, bytes, size);
    }
#endif
    return put_bytes(writer, codes, bytes, size);
}

size_t huffman_bound(size_t size) {
    return MAX_HEADER_BYTES + size * MAX_CODE_BITS / 8;
}

size_t huffman_compress(const uint8_t *bytes, size_t size, uint8_t *packed) {
    code_t codes[SYMBOLS] = {{0}};
    make_codes(bytes, size, codes);
    bit_writer_t writer = put_header((bit_writer_t){.next = packed}, codes);
    writer = put_bytes_quickly(writer, codes, bytes, size);
    put_code(&writer, codes[END_OF_BLOCK]);
    put_bits(&writer, 0, (8 - writer.count) % 8);
    put_bits(&writer, __builtin_bswap32(libdeflate_adler32(1, bytes, size)), 32);
    return (size_t)(writer.next - packed);
}
