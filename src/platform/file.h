/* Whole files, with atomic writes. One is written under a temporary name, checked and renamed, so a
 * failure leaves neither half a file nor a damaged old one. Threads may write different files at
 * once. */
#ifndef PLATFORM_FILE_H
#define PLATFORM_FILE_H

#include <stdio.h>

#include "sconce.h"

enum {
    FILE_MAX_BYTES = 256 << 20
};

/* Flags; 0 replaces a file of that name and needs its folder to exist. */
enum {
    FILE_KEEP_EXISTING = 1 << 0, /* fail, with SC_BAD_ARGUMENT, rather than replace a file */
    FILE_MAKE_FOLDERS = 1 << 1,
    FILE_DURABLE = 1 << 2 /* wait for the disk: for what cannot be made again */
};

typedef struct file_writer {
    FILE *stream; /* write here; errors are found by file_commit */
    const char *path;
    char *target, *temporary;
    unsigned flags;
} file_writer_t;

/* After success, end with file_commit or file_abandon; `path` must last until then. A device or a
 * pipe, such as /dev/stdout, is written in place. */
sc_result file_begin(const char *path, unsigned flags, file_writer_t *writer, sc_error *error);
sc_result file_commit(file_writer_t *writer, sc_error *error);
void file_abandon(file_writer_t *writer);

sc_result file_write(const char *path, unsigned flags, const void *bytes, size_t size,
                     sc_error *error);

/* Like mkdir -p. */
sc_result file_make_folders(const char *path, sc_error *error);

/* Up to FILE_MAX_BYTES, with a zero added after them. Free `bytes`. */
sc_result file_read(const char *path, char **bytes, size_t *size, sc_error *error);

/* As strerror, but the common causes are translated whatever locales are installed. */
const char *errno_text(int cause);

/* Parts of a path: "crypt.yaml", and ".yaml" or "". */
const char *file_name(const char *path);
const char *file_extension(const char *path);

#endif
