/* All that the library asks of a compiler. Each extension has a plain C11 stand-in, which
 * SC_PLAIN_C11 selects on any compiler. */
#ifndef SC_BASE_COMPILER_H
#define SC_BASE_COMPILER_H

#include <float.h>
#include <stdint.h>

/* ---- Arithmetic as written, so that every build gives the same hashes ------------------------ */

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__ + 0
#error "fast maths would change libsconce's results: give its files -fno-fast-math, or /fp:precise"
#endif

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD == -1
#error "x87 arithmetic would change libsconce's results: give its files -msse2 -mfpmath=sse"
#endif

/* No multiply may be fused with an add. The Makefile and CMakeLists.txt say so in flags. */
#if defined(SC_HAS_EXACT_FLAGS)
#elif defined(__clang__)
#pragma float_control(precise, on)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize", "no-tree-slp-vectorize")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

/* ---- Extensions ------------------------------------------------------------------------------ */

#if defined(__GNUC__) && !defined(SC_PLAIN_C11)

#define SC_GNU_C
#define SC_ALWAYS_INLINE inline __attribute__((always_inline))
#define SC_GCC_PRAGMA(text) _Pragma(#text)
#define SC_FORMAT_ARGUMENT(at) __attribute__((format_arg(at)))
#if defined(__MINGW32__) && !defined(__clang__)
#define SC_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define SC_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

/* Each gives the index of a bit that is set, and needs there to be one. */
static inline int32_t lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int32_t highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

#else

#define SC_ALWAYS_INLINE inline
#define SC_GCC_PRAGMA(text)
#define SC_FORMAT_ARGUMENT(at)
#define SC_PRINTF(format_at, first_at)

static inline int32_t highest_bit(uint64_t bits) {
    int32_t index = 0;
    while (bits >>= 1) {
        index++;
    }
    return index;
}

static inline int32_t lowest_bit(uint64_t bits) {
    return highest_bit(bits & ~(bits - 1));
}

#endif

#endif
