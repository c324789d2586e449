/* Work done in a forked subprocess, so that its crash, hang or use of memory is only an error. */
#ifndef LEVEL_MESH_SUBPROCESS_H
#define LEVEL_MESH_SUBPROCESS_H

#include <stdio.h>

#include "level/parser.h"

/* It may call parse_fail, with a parser of its own. What it leaves in memory is never freed. */
typedef void subprocess_fn(parser_t *parser, const void *context, FILE *out);

typedef struct subprocess_output {
    void *bytes;
    size_t size;
} subprocess_output_t;

sc_result subprocess_run(subprocess_fn *work, const void *context, unsigned seconds,
                         subprocess_output_t *output, sc_error *error);
void subprocess_output_release(subprocess_output_t *output);

#endif
