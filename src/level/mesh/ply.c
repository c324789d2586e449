/* Assimp keeps one triangle of a strip, loses its place after an element that it does not know, and
 * makes up whatever is missing. So the data is measured against the header. */
#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "base/scalar.h"
#include "level/mesh/prepare.h"

enum {
    GUARD_BYTES = 4096
};

typedef struct ply_element {
    char name[32];
    bool is_kept; /* the rest never reach Assimp */
    size_t count;
    size_t values, bytes; /* the fewest that one of them takes */
    size_t first_list;    /* which value is its length, counted from 1; or 0 */
} ply_element_t;

static size_t size_of_type(const char *type) {
    static const char *const TYPES[] = {"char",   "uchar", "int8",   "uint8",  "short",
                                        "ushort", "int16", "uint16", "double", "float64"};
    const int32_t found = sc_find_name(type, TYPES, COUNT_OF(TYPES));
    return found < 0 ? 4 : found < 4 ? 1 : found < 8 ? 2 : 8;
}

static void add_property(ply_element_t *owner, const char *line) {
    char type[16] = "";
    char item[16] = "";
    const bool is_list = sscanf(line, " property list %15s %15s", type, item) == 2;
    if (!is_list && sscanf(line, " property %15s", type) != 1) {
        return;
    }
    owner->values++;
    owner->bytes += size_of_type(type);
    if (is_list && !owner->first_list) {
        owner->first_list = owner->values;
        owner->bytes += strstr(line, "vertex_ind") ? 3 * size_of_type(item) : 0;
    }
}

static void add_element(parser_t *parser, sc_array *elements, ply_element_t added) {
    static const char *const KEPT[] = {"vertex", "face", "material"};
    if (sc_same_name(added.name, "tristrips") && added.count > 0) {
        parse_fail(
            parser, WHOLE_FILE,
            "it has triangle strips (`element tristrips`), which cannot be read; export it with "
            "faces");
    }
    added.is_kept = sc_find_name(added.name, KEPT, COUNT_OF(KEPT)) >= 0;
    PARSER_ADD(parser, elements, &added);
}

/* Assimp may skip line ends that start binary data, so a byte goes first, as an edge: it knows
 * those, and ignores them. */
static const sc_array *write_header(parser_t *parser, FILE *out, char *header, bool is_text) {
    sc_array *elements = parser_array(parser, parser->kept);
    ply_element_t *last = NULL;
    char *rest = NULL;
    for (char *line = strtok_r(header, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        ply_element_t added = {0};
        char count[32];
        if (sscanf(line, " element %31s %31s", added.name, count) == 2) {
            fputs(is_text || last ? "" : "element edge 1\nproperty uchar spare\n", out);
            added.count = strtoul(count, NULL, 10);
            add_element(parser, elements, added);
            last = (ply_element_t *)elements->items + elements->count - 1;
        } else if (last) {
            add_property(last, line);
        }
        if (!last || last->is_kept) {
            fprintf(out, "%s\n", line);
        }
    }
    fputs(is_text ? "end_header\n" : "end_header\n.", out);
    return elements;
}

_Noreturn static void fail_short(parser_t *parser, const ply_element_t *kind) {
    parse_fail(parser, WHOLE_FILE,
               "its `%s` data is shorter than its header promises; copy or export it again",
               kind->name);
}

static bool is_whole(const char *line, const ply_element_t *kind) {
    size_t wanted = kind->values;
    size_t found = 0;
    for (line += strspn(line, " \t"); *line; line += strspn(line, " \t")) {
        wanted += ++found == kind->first_list ? strtoul(line, NULL, 10) : 0;
        line += strcspn(line, " \t");
    }
    return found >= wanted;
}

/* Assimp takes each line for an element, even a blank one. */
static void write_text(parser_t *parser, FILE *out, char *body, const sc_array *elements) {
    const ply_element_t *kinds = elements->items;
    for (size_t kind = 0; kind < elements->count; kind++) {
        for (size_t i = 0; i < kinds[kind].count && kinds[kind].values > 0; i++) {
            body += strspn(body, " \t\r\n");
            const char *line = strtok_r(NULL, "\r\n", &body);
            if (!line || !is_whole(line, &kinds[kind])) {
                fail_short(parser, &kinds[kind]);
            }
            if (kinds[kind].is_kept) {
                fprintf(out, "%s\n", line);
            }
        }
    }
}

/* An element can be left out only until the first list, which hides where the next one starts. A
 * face that is cut short all the same runs into the guard, and so uses no real vertex. */
static void write_binary(parser_t *parser, FILE *out, const char *body, size_t size,
                         const sc_array *elements) {
    const ply_element_t *kinds = elements->items;
    const ply_element_t *obstacle = NULL;
    bool has_lists = false;
    size_t offset = 0;
    for (const ply_element_t *kind = kinds; kind < kinds + elements->count; kind++) {
        if (kind->bytes > 0 && kind->count > (size - offset) / kind->bytes) {
            fail_short(parser, kind);
        }
        const size_t length = kind->count * kind->bytes;
        if (length > 0 && kind->is_kept && obstacle) {
            parse_fail(parser, WHOLE_FILE,
                       "its `%s` data cannot be read after its `%s` data; export it as text",
                       kind->name, obstacle->name);
        }
        has_lists |= length > 0 && kind->first_list;
        obstacle = length > 0 && has_lists && !kind->is_kept ? kind : obstacle;
        fwrite(body + offset, 1, has_lists || kind->is_kept ? length : 0, out);
        offset += length;
    }
    fwrite(body + offset, 1, size - offset, out);
    for (size_t i = 0; i < GUARD_BYTES; i++) {
        fputc(0xff, out);
    }
}

void prepare_ply(parser_t *parser, mesh_file_t *file) {
    char *header = file->bytes;
    char *end = strstr(header, "\nend_header");
    char *body = end ? strchr(end + 1, '\n') : NULL;
    if (!body) {
        parse_fail(parser, WHOLE_FILE, "its header has no `end_header` line; export it again");
    }
    *end = '\0';
    body++;
    const size_t body_size = file->size - (size_t)(body - header);
    const bool is_text = !strstr(header, "format binary");
    FILE *out = memory_open(parser, &file->bytes, &file->size);
    const sc_array *elements = write_header(parser, out, header, is_text);
    if (is_text) {
        write_text(parser, out, body, elements);
    } else {
        write_binary(parser, out, body, body_size, elements);
    }
    memory_close(parser, out);
    free(header);
}
