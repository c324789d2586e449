/* A clip ends with a hash of all its other bytes, in a place that players skip. So it needs no
 * manifest beside it to show that a render wrote it, and that nobody has edited it since. */
#ifndef EXPORT_CLIP_STAMP_H
#define EXPORT_CLIP_STAMP_H

#include "export/plan.h"
#include "platform/file.h"

/* Refuses a path that holds anything but a clip as a render left it. */
sc_result clip_stamp_check(const char *path, clip_format_t format, sc_error *error);

/* Stamps a whole clip that is not yet committed. */
sc_result clip_stamp_add(const file_writer_t *writer, clip_format_t format, sc_error *error);

#endif
