#include "export/stamp.h"

#include <errno.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "export/request.h"
#include "raster/draw2d/gif.h"

#define PNG_KEYWORD "tEXtSoftware\0sconce "
#define PNG_END "\0\0\0\0IEND\xae\x42\x60\x82"

enum {
    PNG_TEXT_BYTES = sizeof PNG_KEYWORD - 1 + 8,
    PNG_END_BYTES = sizeof PNG_END - 1,
    PNG_STAMP_BYTES = 4 + PNG_TEXT_BYTES + 4 + PNG_END_BYTES,
    CLIP_STAMP_BYTES = 40,
    BLOCK_BYTES = 1 << 16
};

/* The last bytes of a file. They take the place of its format's end marker, and end with it. */
typedef struct stamp {
    char bytes[64];
    size_t size;
} stamp_t;

static void put_big_endian(char *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (char)(value >> (24 - 8 * i));
    }
}

/* In a PNG it is a text chunk, in a GIF a comment, and in an MP4 a `free` box. */
static stamp_t stamp_of(output_kind_t kind, uint32_t hash) {
    stamp_t stamp = {.size = kind == OUTPUT_PNG ? PNG_STAMP_BYTES : CLIP_STAMP_BYTES};
    if (kind == OUTPUT_PNG) {
        char text[PNG_TEXT_BYTES + 1] = PNG_KEYWORD;
        snprintf(text + sizeof PNG_KEYWORD - 1, 9, "%08" PRIx32, hash);
        put_big_endian(stamp.bytes, PNG_TEXT_BYTES - 4);
        memcpy(stamp.bytes + 4, text, PNG_TEXT_BYTES);
        put_big_endian(stamp.bytes + 4 + PNG_TEXT_BYTES, libdeflate_crc32(0, text, PNG_TEXT_BYTES));
        memcpy(stamp.bytes + PNG_STAMP_BYTES - PNG_END_BYTES, PNG_END, PNG_END_BYTES);
    } else if (kind == OUTPUT_GIF) {
        snprintf(stamp.bytes, sizeof stamp.bytes, "!\xfe%c%-19s%016" PRIx32 "%c%c",
                 CLIP_STAMP_BYTES - 5, "sconce render", hash, 0, GIF_TRAILER);
    } else {
        put_big_endian(stamp.bytes, CLIP_STAMP_BYTES);
        snprintf(stamp.bytes + 4, sizeof stamp.bytes - 4, "free%-16s%016" PRIx32, "sconce render",
                 hash);
    }
    return stamp;
}

/* Of the next `size` bytes. */
static uint32_t hash_of(FILE *in, off_t size) {
    uint32_t hash = 0;
    char block[BLOCK_BYTES];
    for (size_t got = 1; size > 0 && got > 0; size -= (off_t)got) {
        got = fread(block, 1, size < BLOCK_BYTES ? (size_t)size : BLOCK_BYTES, in);
        hash = libdeflate_crc32(hash, block, got);
    }
    return hash;
}

static bool is_stamped(const char *path, off_t size) {
    FILE *in = fopen(path, "rbe");
    if (!in) {
        return false;
    }
    const output_kind_t kind = output_kind_of(path);
    stamp_t found = stamp_of(kind, 0);
    const stamp_t expected = stamp_of(kind, hash_of(in, size - (off_t)found.size));
    const bool same = fread(found.bytes, found.size, 1, in) == 1 &&
                      memcmp(found.bytes, expected.bytes, found.size) == 0;
    fclose(in);
    return same;
}

sc_result stamp_check_path(const char *path, sc_error *error) {
    struct stat status;
    if (lstat(path, &status) != 0 ||
        (S_ISREG(status.st_mode) && (status.st_size == 0 || is_stamped(path, status.st_size)))) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   "%.300s is in the way, and is not as sconce left it; move it, or give -o "
                   "another name",
                   path);
}

sc_result stamp_png(png_file_t *file, sc_error *error) {
    const size_t kept = file->size - PNG_END_BYTES;
    const stamp_t stamp = stamp_of(OUTPUT_PNG, libdeflate_crc32(0, file->bytes, kept));
    uint8_t *bytes = realloc(file->bytes, kept + stamp.size);
    if (!bytes) {
        return SC_NO_MEMORY(error);
    }
    memcpy(bytes + kept, stamp.bytes, stamp.size);
    *file = (png_file_t){bytes, kept + stamp.size};
    return SC_OK;
}

sc_result stamp_write_png(const char *path, png_file_t *file, sc_error *error) {
    sc_result result = stamp_png(file, error);
    result = result == SC_OK ? stamp_check_path(path, error) : result;
    return result == SC_OK ? file_write(path, FILE_MAKE_FOLDERS, file->bytes, file->size, error)
                           : result;
}

sc_result stamp_commit_clip(file_writer_t *writer, uint64_t *size, sc_error *error) {
    const output_kind_t kind = output_kind_of(writer->path);
    const off_t end_bytes = kind == OUTPUT_GIF ? 1 : 0; /* the trailer */
    const bool is_placed =
        !ferror(writer->stream) && fseeko(writer->stream, -end_bytes, SEEK_END) == 0;
    FILE *in = is_placed ? fopen(writer->temporary, "rbe") : NULL;
    if (!in) {
        return SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot write: %s", writer->path,
                       errno_text(errno));
    }
    const off_t kept = ftello(writer->stream);
    const stamp_t stamp = stamp_of(kind, hash_of(in, kept));
    fclose(in);
    fwrite(stamp.bytes, stamp.size, 1, writer->stream);
    *size = (uint64_t)kept + stamp.size;
    const sc_result result = stamp_check_path(writer->path, error);
    return result == SC_OK ? file_commit(writer, error) : result;
}
