/* Assimp is C++, which must not be jumped over, so nothing here calls `refuse`. */
#include "level/mesh/opener.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "base/scalar.h"
#include "level/file.h"
#include "level/source.h"

typedef struct opened {
    struct aiFile file;
    char *bytes;
    size_t size, offset;
} opened;

static size_t read_items(struct aiFile *file, char *into, size_t size, size_t count) {
    opened *own = (opened *)file;
    const size_t left = size > 0 ? (own->size - own->offset) / size : 0;
    count = count < left ? count : left;
    memcpy(into, own->bytes + own->offset, count * size);
    own->offset += count * size;
    return count;
}

static size_t tell_offset(struct aiFile *file) {
    return ((opened *)file)->offset;
}

static size_t tell_size(struct aiFile *file) {
    return ((opened *)file)->size;
}

static aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    opened *own = (opened *)file;
    const size_t origins[] = {
        [aiOrigin_SET] = 0, [aiOrigin_CUR] = own->offset, [aiOrigin_END] = own->size};
    if (origins[origin] + offset > own->size) {
        return aiReturn_FAILURE;
    }
    own->offset = origins[origin] + offset;
    return aiReturn_SUCCESS;
}

static bool make_utf8(opened *own) {
    const source text = source_open(own->bytes, own->size);
    if (!text.wide) {
        own->size -= text.offset;
        memmove(own->bytes, own->bytes + text.offset, own->size);
        return true;
    }
    char *from = own->bytes;
    size_t left = own->size;
    size_t room = 2 * own->size;
    char *narrow = malloc(room);
    char *to = narrow;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool converted = narrow && iconv(converter, &from, &left, &to, &room) == 0;
    iconv_close(converter);
    free(own->bytes);
    own->bytes = narrow;
    own->size = (size_t)(to - narrow);
    return converted;
}

static void unindent(opened *own) {
    size_t kept = 0;
    for (size_t i = 0; i < own->size; i++) {
        const bool starts_line = kept == 0 || own->bytes[kept - 1] == '\n';
        if (!starts_line || (own->bytes[i] != ' ' && own->bytes[i] != '\t')) {
            own->bytes[kept++] = own->bytes[i];
        }
    }
    own->size = kept;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(((opened *)file)->bytes);
    free(file);
}

static struct aiFile *open_file(struct aiFileIO *system, const char *path, const char *mode) {
    static const char *const TEXT[] = {".obj", ".mtl", ".gltf", ".off", ".ply"};
    (void)mode;
    opened *own = calloc(1, sizeof *own);
    if (!own) {
        return NULL;
    }
    own->file = (struct aiFile){.ReadProc = read_items,
                                .TellProc = tell_offset,
                                .FileSizeProc = tell_size,
                                .SeekProc = seek};
    const bool is_text = sc_find_name(file_extension(path), TEXT, COUNT_OF(TEXT)) >= 0;
    if (file_read(path, &own->bytes, &own->size, NULL) != SC_OK || (is_text && !make_utf8(own))) {
        close_file(system, &own->file);
        return NULL;
    }
    if (sc_same_name(file_extension(path), ".obj")) {
        unindent(own);
    }
    return &own->file;
}

struct aiFileIO opener_create(void) {
    return (struct aiFileIO){open_file, close_file, NULL};
}
