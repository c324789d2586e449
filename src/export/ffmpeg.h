/* Pictures as an MP4, by way of the ffmpeg program. */
#ifndef EXPORT_FFMPEG_H
#define EXPORT_FFMPEG_H

#include <stdio.h>
#include <sys/types.h>

#include "export/request.h"

typedef struct ffmpeg {
    pid_t process;
    FILE *frames; /* its input */
    FILE *log;    /* its complaints */
} ffmpeg_t;

/* It overwrites `path`. The calling threads must block SIGPIPE. Call ffmpeg_end even on failure. */
sc_result ffmpeg_begin(ffmpeg_t *ffmpeg, const job_request_t *request, const char *path,
                       sc_error *error);

/* Returns false once ffmpeg has given up; ffmpeg_end then says why. */
bool ffmpeg_add(const ffmpeg_t *ffmpeg, const image_t *frame);

/* Waits for the file to be whole, unless it is `abandoned`. */
sc_result ffmpeg_end(ffmpeg_t *ffmpeg, bool abandoned, sc_error *error);

#endif
