#include "export/clip_stamp.h"

#include <errno.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "platform/file.h"
#include "raster/draw2d/gif.h"

enum {
    STAMP_BYTES = 40,
    BLOCK_BYTES = 1 << 16
};

typedef struct stamp {
    char bytes[STAMP_BYTES + 1];
} stamp_t;

/* For the first `size` bytes of a file. In a GIF it is a comment and the trailer, and in an MP4 a
 * `free` box. Each gives its own length. */
static stamp_t stamp_of(FILE *in, off_t size, clip_format_t format) {
    uint32_t hash = 0;
    char block[BLOCK_BYTES];
    for (size_t got = 1; size > 0 && got > 0; size -= (off_t)got) {
        got = fread(block, 1, size < BLOCK_BYTES ? (size_t)size : BLOCK_BYTES, in);
        hash = libdeflate_crc32(hash, block, got);
    }
    stamp_t stamp;
    if (format == CLIP_GIF) {
        snprintf(stamp.bytes, sizeof stamp.bytes, "!\xfe%c%-19s%016" PRIx32 "%c%c", STAMP_BYTES - 5,
                 "sconce render", hash, 0, GIF_TRAILER);
    } else {
        snprintf(stamp.bytes, sizeof stamp.bytes, "%c%c%c%cfree%-16s%016" PRIx32, 0, 0, 0,
                 STAMP_BYTES, "sconce render", hash);
    }
    return stamp;
}

static bool is_stamped(const char *path, off_t size, clip_format_t format) {
    FILE *in = fopen(path, "rbe");
    if (!in) {
        return false;
    }
    const stamp_t expected = stamp_of(in, size - STAMP_BYTES, format);
    stamp_t found;
    const bool same = fread(found.bytes, STAMP_BYTES, 1, in) == 1 &&
                      memcmp(found.bytes, expected.bytes, STAMP_BYTES) == 0;
    fclose(in);
    return same;
}

sc_result clip_stamp_check(const char *path, clip_format_t format, sc_error *error) {
    struct stat status;
    if (lstat(path, &status) != 0 ||
        (S_ISREG(status.st_mode) && is_stamped(path, status.st_size, format))) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   "%.300s is in the way, and is not a clip as a render left it; move it, or give "
                   "-o another name",
                   path);
}

sc_result clip_stamp_add(const file_writer_t *writer, clip_format_t format, sc_error *error) {
    const off_t replaced = format == CLIP_GIF ? 1 : 0; /* the trailer */
    const bool is_placed =
        !ferror(writer->stream) && fseeko(writer->stream, -replaced, SEEK_END) == 0;
    FILE *in = is_placed ? fopen(writer->temporary, "rbe") : NULL;
    if (!in) {
        return SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot write: %s", writer->path,
                       errno_text(errno));
    }
    fwrite(stamp_of(in, ftello(writer->stream), format).bytes, STAMP_BYTES, 1, writer->stream);
    fclose(in);
    return SC_OK;
}
