/* Assimp is C++, which must not be jumped over, so its callbacks never call `refuse`. */
#include "level/mesh/assimp_io.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "base/scalar.h"
#include "level/mesh/prepare.h"
#include "level/text_cursor.h"
#include "platform/file.h"

typedef struct memory_file {
    struct aiFile file;
    const char *bytes;
    char *owned; /* the same, unless they are a substitute's */
    size_t size, offset;
} memory_file_t;

static size_t read_items(struct aiFile *file, char *into, size_t size, size_t count) {
    memory_file_t *memory = (memory_file_t *)file;
    const size_t left = size > 0 ? (memory->size - memory->offset) / size : 0;
    count = count < left ? count : left;
    memcpy(into, memory->bytes + memory->offset, count * size);
    memory->offset += count * size;
    return count;
}

static size_t tell_offset(struct aiFile *file) {
    return ((memory_file_t *)file)->offset;
}

static size_t tell_size(struct aiFile *file) {
    return ((memory_file_t *)file)->size;
}

static aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    memory_file_t *memory = (memory_file_t *)file;
    const size_t origins[] = {
        [aiOrigin_SET] = 0, [aiOrigin_CUR] = memory->offset, [aiOrigin_END] = memory->size};
    if (origins[origin] + offset > memory->size) {
        return aiReturn_FAILURE;
    }
    memory->offset = origins[origin] + offset;
    return aiReturn_SUCCESS;
}

static bool make_utf8(mesh_file_t *file) {
    const text_cursor_t cursor = cursor_open(file->bytes, file->size);
    if (!cursor.wide) {
        file->size -= cursor.offset;
        memmove(file->bytes, file->bytes + cursor.offset, file->size + 1);
        return true;
    }
    char *from = file->bytes;
    size_t left = file->size;
    size_t room = 2 * file->size;
    char *narrow = calloc(room + 1, 1);
    char *to = narrow;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool converted = narrow && iconv(converter, &from, &left, &to, &room) == 0;
    iconv_close(converter);
    free(file->bytes);
    file->bytes = narrow;
    file->size = (size_t)(to - narrow);
    return converted;
}

sc_result assimp_io_read(mesh_file_t *file, sc_error *error) {
    static const char *const TEXT[] = {".obj", ".mtl", ".gltf", ".off", ".ply", ".dae"};
    const sc_result result = file_read(file->path, &file->bytes, &file->size, error);
    const bool is_text = sc_find_name(file_extension(file->path), TEXT, COUNT_OF(TEXT)) >= 0;
    if (result == SC_OK && is_text && !make_utf8(file)) {
        free(file->bytes);
        return SC_FAIL(error, SC_BAD_ARGUMENT, "its UTF-16 text is damaged; export it again");
    }
    return result;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(((memory_file_t *)file)->owned);
    free(file);
}

const mesh_file_t *assimp_io_find_substitute(const assimp_io_t *io, const char *path) {
    const mesh_file_t *all = io->substitutes->items;
    for (size_t i = 0; i < io->substitutes->count; i++) {
        if (strcmp(all[i].path, path) == 0) {
            return &all[i];
        }
    }
    return NULL;
}

/* Assimp tries a missing .mtl in other folders, and then under the mesh's own name. */
static bool read_for_assimp(assimp_io_t *io, mesh_file_t *file) {
    const bool is_read = assimp_io_read(file, NULL) == SC_OK;
    if (!sc_same_name(file_extension(file->path), ".mtl")) {
        return is_read;
    }
    if (is_read) {
        snprintf(io->mtl_path, sizeof io->mtl_path, "%s", file->path);
        io->lost_mtl[0] = '\0';
    } else if (!io->lost_mtl[0]) {
        snprintf(io->lost_mtl, sizeof io->lost_mtl, "%s", file_name(file->path));
    }
    return is_read && prepare_mtl(file);
}

static struct aiFile *open_file(struct aiFileIO *system, const char *path, const char *mode) {
    (void)mode;
    assimp_io_t *io = (assimp_io_t *)system;
    const mesh_file_t *substitute = assimp_io_find_substitute(io, path);
    mesh_file_t file = substitute ? *substitute : (mesh_file_t){.path = path};
    if (!substitute) {
        assimp_io_note_path(io, path);
    }
    memory_file_t *memory = malloc(sizeof *memory);
    if (!memory || (!substitute && !read_for_assimp(io, &file))) {
        free(memory);
        return NULL;
    }
    *memory = (memory_file_t){.file = {.ReadProc = read_items,
                                       .TellProc = tell_offset,
                                       .FileSizeProc = tell_size,
                                       .SeekProc = seek},
                              .bytes = file.bytes,
                              .owned = substitute ? NULL : file.bytes,
                              .size = file.size};
    return &memory->file;
}

assimp_io_t *assimp_io_create(parser_t *parser, FILE *paths) {
    assimp_io_t *io = PARSER_NEW(parser, parser->kept, assimp_io_t, 1);
    *io = (assimp_io_t){.io = {open_file, close_file, NULL},
                        .substitutes = parser_array(parser, parser->kept),
                        .paths = paths};
    return io;
}

void assimp_io_substitute(parser_t *parser, assimp_io_t *io, mesh_file_t file) {
    PARSER_ADD(parser, io->substitutes, &file);
}

void assimp_io_note_path(const assimp_io_t *io, const char *path) {
    fwrite(path, 1, strlen(path) + 1, io->paths);
}

FILE *memory_open(parser_t *parser, char **bytes, size_t *size) {
    FILE *stream = open_memstream(bytes, size);
    if (!stream) {
        parse_fail_memory(parser);
    }
    return stream;
}

void memory_close(parser_t *parser, FILE *stream) {
    const bool has_failed = ferror(stream);
    if (fclose(stream) != 0 || has_failed) {
        parse_fail_memory(parser);
    }
}

void uri_to_path(char *uri) {
    const char *from = uri;
    for (; *from; from++, uri++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            *uri = (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *uri = (char)(*from == '\\' ? '/' : *from);
        }
    }
    *uri = '\0';
}
