/* Work done in a process of its own, so that its crash, hang or greed is only an error. */
#ifndef LEVEL_MESH_SUBPROCESS_H
#define LEVEL_MESH_SUBPROCESS_H

#include <stdio.h>

#include "level/parser.h"

/* It may refuse, with a reader of its own. What it leaves in memory is never freed. */
typedef void child_work(reader *in, const void *context, FILE *out);

typedef struct child_output {
    void *bytes;
    size_t size;
} child_output;

sc_result child_run(child_work *work, const void *context, unsigned seconds, child_output *output,
                    sc_error *error);
void child_output_release(child_output *output);

#endif
