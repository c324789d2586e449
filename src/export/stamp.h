/* A picture or a clip that is written on its own ends with a stamp: a hash of all its other bytes,
 * in a place that viewers skip. So it needs no manifest beside it to show that sconce wrote it, and
 * that nobody has edited it since. Each `path` here ends in .png, .gif or .mp4. */
#ifndef EXPORT_STAMP_H
#define EXPORT_STAMP_H

#include "platform/file.h"
#include "raster/draw2d/png.h"

/* Only an empty file, or one whose stamp is right, may be replaced; a symbolic link never. Check
 * before drawing, to fail early. Writing checks again, since a file may have appeared meanwhile. */
sc_result stamp_check_path(const char *path, sc_error *error);

sc_result stamp_png(png_file_t *file, sc_error *error);
sc_result stamp_write_png(const char *path, png_file_t *file, sc_error *error);

/* Stamps a whole GIF or MP4, commits it and gives its size. After a failure, abandon it. */
sc_result stamp_commit_clip(file_writer_t *writer, uint64_t *size, sc_error *error);

#endif
