/* Assimp knows a binary STL only by its exact size, and a text one only by a "solid" in lower case
 * on its first line. */
#include <ctype.h>
#include <string.h>

#include "level/mesh/prepare.h"

enum {
    COUNT_OFFSET = 80,
    HEADER_BYTES = 84,
    TRIANGLE_BYTES = 50
};

static void prepare_binary(parser_t *parser, mesh_file_t *file) {
    uint32_t promised = 0;
    memcpy(&promised, file->bytes + COUNT_OFFSET, sizeof promised);
    const size_t held = (file->size - HEADER_BYTES) / TRIANGLE_BYTES;
    if (promised != held) {
        parse_fail(parser, WHOLE_FILE,
                   "its header promises %u triangles, and it holds %zu; copy or export it again",
                   promised, held);
    }
    file->size = HEADER_BYTES + held * TRIANGLE_BYTES;
}

void prepare_stl(parser_t *parser, mesh_file_t *file) {
    if (file->size >= HEADER_BYTES && memchr(file->bytes, '\0', HEADER_BYTES)) {
        prepare_binary(parser, file);
        return;
    }
    const size_t blank = strspn(file->bytes, " \t\r\n");
    file->bytes += blank;
    file->size -= blank;
    if (strstr(file->bytes, "VERTEX")) {
        for (char *letter = file->bytes; *letter; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
    }
}
