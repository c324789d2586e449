/* The builds of the kernel, and which of them this processor can run. */
#include "raster/pipeline/dispatch.h"

#include <string.h>

#ifdef __x86_64__
static const char *const NAMES[] = {"avx512", "avx2", "sse2"};
static const raster_kernel_t *const KERNELS[] = {&raster_kernel_avx512, &raster_kernel_avx2,
                                                 &raster_kernel_baseline};

static size_t fastest(void) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
        return 0;
    }
    return __builtin_cpu_supports("avx2") ? 1 : 2;
}
#else
static const char *const NAMES[] = {"neon"};
static const raster_kernel_t *const KERNELS[] = {&raster_kernel_baseline};

static size_t fastest(void) {
    return 0;
}
#endif

const char *raster_instruction_set(uint32_t index) {
    return fastest() + index < COUNT_OF(NAMES) ? NAMES[fastest() + index] : NULL;
}

const raster_kernel_t *kernel_named(const char *instruction_set) {
    for (size_t i = fastest(); i < COUNT_OF(NAMES); i++) {
        if (strcmp(NAMES[i], instruction_set) == 0) {
            return KERNELS[i];
        }
    }
    return NULL;
}
