/* CPU dispatch: picks a build of the kernel. */
#ifndef RASTER_PIPELINE_DISPATCH_H
#define RASTER_PIPELINE_DISPATCH_H

#include "raster/pipeline/pass.h"

/* NULL if there is none of that name that this processor can run. */
const raster_kernel_t *kernel_named(const char *instruction_set);

#endif
