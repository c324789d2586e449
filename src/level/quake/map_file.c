#include "level/quake/map_file.h"

#include <math.h>
#include <string.h>

#include "base/dvec3.h"
#include "base/name_lookup.h"
#include "base/number.h"
#include "base/trig.h"

enum {
    MAX_NUMBER_LENGTH = 63,
    QUAKE2_EXTRAS = 3, /* numbers at the end of a face: contents, surface and light */
    HEXEN2_EXTRAS = 1
};

static const double MIN_SPAN = 1e-6;          /* square units, between a face's three points */
static const double MIN_TEXTURE_SCALE = 1e-6; /* anything less is taken for 1, as 0 is */

typedef struct map_reader {
    parser_t *parser;
    text_cursor_t cursor;
    sc_array *entities;
    sc_array *keys, *brushes, *faces; /* of the entity and the brush in hand */
    bool is_quake2;
} map_reader_t;

/* ---- Words ----------------------------------------------------------------------------------- */

static bool is_blank(int32_t letter) {
    return letter != CURSOR_END && letter <= ' ';
}

static bool starts_comment(text_cursor_t cursor) {
    return cursor_next(&cursor) == '/' && cursor_peek(&cursor) == '/';
}

static bool is_at_line_end(text_cursor_t cursor) {
    cursor_skip_blanks(&cursor);
    const int32_t letter = cursor_peek(&cursor);
    return letter == '\n' || letter == CURSOR_END || starts_comment(cursor);
}

/* Moves to the next word, and gives its first letter. */
static int32_t peek(text_cursor_t *cursor) {
    for (bool in_comment = false;; cursor_next(cursor)) {
        const int32_t letter = cursor_peek(cursor);
        in_comment = letter != '\n' && (in_comment || (letter == '/' && starts_comment(*cursor)));
        if (letter == CURSOR_END || (!in_comment && !is_blank(letter))) {
            return letter;
        }
    }
}

/* What lies between an earlier cursor and this one. */
static const char *text_since(const map_reader_t *reader, text_cursor_t from) {
    parser_t *parser = reader->parser;
    const size_t size = reader->cursor.offset - from.offset;
    char *text = PARSER_NEW(parser, &parser->scratch, char, size + 1);
    if (!from.wide) {
        return memcpy(text, from.bytes + from.offset, size);
    }
    for (char *next = text; from.offset < reader->cursor.offset; next++) {
        const int32_t letter = cursor_next(&from);
        *next = (char)(letter < 0x7f ? letter : '?');
    }
    return text;
}

static const char *read_word(map_reader_t *reader) {
    const text_cursor_t from = reader->cursor;
    while (cursor_peek(&reader->cursor) > ' ') {
        cursor_next(&reader->cursor);
    }
    return text_since(reader, from);
}

_Noreturn static void fail_expecting(map_reader_t *reader, const char *wanted) {
    const source_pos_t at = reader->cursor.at;
    if (is_at_line_end(reader->cursor)) {
        parse_fail(reader->parser, at, "the line ends too soon; add %s", wanted);
    }
    parse_fail(reader->parser, at, "\"%.40s\" is not expected here; give %s", read_word(reader),
               wanted);
}

/* A quote may be escaped, but a Windows path may end in a backslash too. */
static const char *read_quoted(map_reader_t *reader) {
    text_cursor_t *cursor = &reader->cursor;
    const source_pos_t at = cursor->at;
    cursor_next(cursor);
    const text_cursor_t from = *cursor;
    for (bool is_escaped = false;;) {
        text_cursor_t after = *cursor;
        const int32_t letter = cursor_next(&after);
        if (letter == '\n' || letter == CURSOR_END) {
            parse_fail(reader->parser, at, "this text has no closing quote; add one");
        }
        if (letter == '"' && (!is_escaped || is_at_line_end(after))) {
            const char *text = text_since(reader, from);
            *cursor = after;
            return text;
        }
        is_escaped = letter == '\\' && !is_escaped;
        *cursor = after;
    }
}

static bool parse_number(const char *text, double *value) {
    return sc_parse_number(text, value, NULL) == SC_OK && fabs(*value) <= MAP_MAX_NUMBER;
}

/* ---- Faces, each of which is one line -------------------------------------------------------- */

static double read_number(map_reader_t *reader) {
    cursor_skip_blanks(&reader->cursor);
    text_cursor_t after = reader->cursor;
    char text[MAX_NUMBER_LENGTH + 1] = "";
    size_t length = 0;
    for (int32_t letter = cursor_peek(&after); letter > ' ' && letter != ')' && letter != ']' &&
                                               letter != '}' && length < MAX_NUMBER_LENGTH;
         letter = cursor_peek(&after)) {
        text[length++] = (char)(cursor_next(&after) < 0x7f ? letter : '?');
    }
    double value = 0;
    if (length == MAX_NUMBER_LENGTH || !parse_number(text, &value)) {
        fail_expecting(reader, tr("a number, of at most 1e9"));
    }
    reader->cursor = after;
    return value;
}

static bool accept(map_reader_t *reader, char sign) {
    cursor_skip_blanks(&reader->cursor);
    return cursor_peek(&reader->cursor) == sign && cursor_next(&reader->cursor) == sign;
}

static void expect(map_reader_t *reader, const char *sign) {
    if (!accept(reader, *sign)) {
        fail_expecting(reader, sign);
    }
}

static sc_point read_triple(map_reader_t *reader) {
    const double x = read_number(reader);
    const double y = read_number(reader);
    return (sc_point){x, y, read_number(reader)};
}

static map_axis_t read_plane(map_reader_t *reader) {
    const source_pos_t at = reader->cursor.at;
    sc_point points[3];
    for (size_t i = 0; i < 3; i++) {
        expect(reader, "(");
        points[i] = read_triple(reader);
        expect(reader, ")");
    }
    const sc_point span =
        dvec3_cross(dvec3_sub(points[0], points[1]), dvec3_sub(points[2], points[1]));
    const double length = sqrt(dvec3_dot(span, span));
    if (length < MIN_SPAN) {
        parse_fail(reader->parser, at,
                   "these three points are in a line, so they give no plane; move one");
    }
    const sc_point normal = {span.x / length, span.y / length, span.z / length};
    return (map_axis_t){normal, -dvec3_dot(normal, points[1])};
}

/* The opening bracket has been read. */
static map_axis_t read_valve_axis(map_reader_t *reader) {
    map_axis_t axis = {.along = read_triple(reader)};
    axis.offset = read_number(reader);
    expect(reader, "]");
    return axis;
}

/* A Standard texture is projected along the axis that the face is most nearly square to. */
static void project_standard(map_face_t *face, float degrees) {
    const sc_point normal = face->plane.along;
    const bool is_level = fabs(normal.z) >= fmax(fabs(normal.x), fabs(normal.y));
    const bool faces_x = !is_level && fabs(normal.x) >= fabs(normal.y);
    const sc_point right = {!faces_x, faces_x, 0};
    const sc_point up = {0, is_level, !is_level};
    const double sine = (double)sc_sin_degrees(degrees);
    const double cosine = (double)sc_cos_degrees(degrees);
    face->u.along = dvec3_add(dvec3_scale(right, cosine), dvec3_scale(up, sine));
    face->v.along = dvec3_sub(dvec3_scale(right, sine), dvec3_scale(up, cosine));
}

static void read_texture_scale(map_reader_t *reader, map_axis_t *axis) {
    const double scale = read_number(reader);
    axis->along = dvec3_scale(axis->along, fabs(scale) < MIN_TEXTURE_SCALE ? 1 : 1 / scale);
}

static void read_projection(map_reader_t *reader, map_face_t *face) {
    if (accept(reader, '[')) {
        face->u = read_valve_axis(reader);
        expect(reader, "[");
        face->v = read_valve_axis(reader);
        read_number(reader); /* a rotation, which the axes have in them already */
    } else {
        face->u.offset = read_number(reader);
        face->v.offset = read_number(reader);
        project_standard(face, (float)read_number(reader));
    }
    read_texture_scale(reader, &face->u);
    read_texture_scale(reader, &face->v);
}

static bool is_at_face_end(map_reader_t *reader) {
    cursor_skip_blanks(&reader->cursor);
    const int32_t letter = cursor_peek(&reader->cursor);
    return letter == '(' || letter == '}' || is_at_line_end(reader->cursor);
}

static void read_extras(map_reader_t *reader, map_face_t *face) {
    double extras[QUAKE2_EXTRAS] = {0};
    size_t count = 0;
    while (count < QUAKE2_EXTRAS && (count > HEXEN2_EXTRAS || !is_at_face_end(reader))) {
        extras[count++] = read_number(reader);
    }
    if (count == QUAKE2_EXTRAS) {
        face->contents = (uint32_t)(int32_t)extras[0];
        face->surface = (uint32_t)(int32_t)extras[1];
        reader->is_quake2 = true;
    }
}

static map_face_t read_face(map_reader_t *reader) {
    map_face_t face = {.plane = read_plane(reader)};
    cursor_skip_blanks(&reader->cursor);
    if (is_at_line_end(reader->cursor)) {
        fail_expecting(reader, tr("a texture's name"));
    }
    face.texture = cursor_peek(&reader->cursor) == '"' ? read_quoted(reader) : read_word(reader);
    read_projection(reader, &face);
    read_extras(reader, &face);
    return face;
}

/* ---- Brushes and entities -------------------------------------------------------------------- */

/* Moves an array's items to the scratch arena. */
static const void *take_items(parser_t *parser, sc_array *array, size_t size, uint32_t *count) {
    void *items = parser_alloc(parser, &parser->scratch, array->count, size);
    *count = array->count;
    array->count = 0;
    return *count > 0 ? memcpy(items, array->items, *count * size) : items;
}

/* Whether there is more before the brace that closes the one at `opening`. */
static bool has_more(map_reader_t *reader, source_pos_t opening) {
    if (peek(&reader->cursor) == CURSOR_END) {
        parse_fail(reader->parser, opening, "this { is never closed; the file may be cut short");
    }
    return !accept(reader, '}');
}

static map_brush_t read_brush(map_reader_t *reader) {
    parser_t *parser = reader->parser;
    map_brush_t brush = {.at = reader->cursor.at};
    expect(reader, "{");
    while (has_more(reader, brush.at)) {
        if (cursor_peek(&reader->cursor) != '(') {
            map_reader_t ahead = *reader;
            const char *word = read_word(&ahead);
            if (sc_after_prefix(word, "patchDef") || sc_after_prefix(word, "brushDef")) {
                parse_fail(parser, reader->cursor.at,
                           "%.20s is Quake 3's, and is not read; use brushes, in the Standard, "
                           "Valve or Quake 2 format",
                           word);
            }
            fail_expecting(reader, tr("a face, which starts with (, or the } that ends the brush"));
        }
        if (reader->faces->count == MAP_MAX_FACES) {
            parse_fail(parser, brush.at, "this brush has over %d faces; split it", MAP_MAX_FACES);
        }
        const map_face_t face = read_face(reader);
        PARSER_ADD(parser, reader->faces, &face);
    }
    brush.faces = take_items(parser, reader->faces, sizeof *brush.faces, &brush.face_count);
    return brush;
}

static map_key_t read_key(map_reader_t *reader) {
    map_key_t key = {.name = read_quoted(reader)};
    cursor_skip_blanks(&reader->cursor);
    if (cursor_peek(&reader->cursor) != '"') {
        fail_expecting(reader, tr("the key's value, in quotes"));
    }
    key.at = reader->cursor.at;
    key.value = read_quoted(reader);
    return key;
}

static map_entity_t read_entity(map_reader_t *reader) {
    parser_t *parser = reader->parser;
    map_entity_t entity = {.at = reader->cursor.at};
    if (!accept(reader, '{')) {
        fail_expecting(reader, tr("the { that starts an entity"));
    }
    while (has_more(reader, entity.at)) {
        const int32_t letter = cursor_peek(&reader->cursor);
        if (letter == '"') {
            const map_key_t key = read_key(reader);
            PARSER_ADD(parser, reader->keys, &key);
        } else if (letter == '{') {
            const map_brush_t brush = read_brush(reader);
            PARSER_ADD(parser, reader->brushes, &brush);
        } else {
            fail_expecting(reader, tr("a key in quotes, a brush, or the } that ends the entity"));
        }
    }
    entity.keys = take_items(parser, reader->keys, sizeof *entity.keys, &entity.key_count);
    entity.brushes =
        take_items(parser, reader->brushes, sizeof *entity.brushes, &entity.brush_count);
    if (!map_find(&entity, "classname")) {
        parse_fail(parser, entity.at, "this entity has no \"classname\"; give it one");
    }
    return entity;
}

/* TrenchBroom names the game in the first line, and writes a face's flags only if they are set. */
static bool says_quake2(text_cursor_t cursor) {
    const char *rest = "// Game: Quake 2";
    while (*rest && cursor_next(&cursor) == *rest) {
        rest++;
    }
    return !*rest;
}

bool is_quake_map(text_cursor_t cursor) {
    while (is_blank(cursor_peek(&cursor))) {
        cursor_next(&cursor);
    }
    return cursor_peek(&cursor) == '{' || starts_comment(cursor);
}

map_file_t map_file_parse(parser_t *parser, text_cursor_t cursor) {
    sc_arena *scratch = &parser->scratch;
    map_reader_t reader = {parser,
                           cursor,
                           parser_array(parser, scratch),
                           parser_array(parser, scratch),
                           parser_array(parser, scratch),
                           parser_array(parser, scratch),
                           says_quake2(cursor)};
    while (peek(&reader.cursor) != CURSOR_END) {
        if (reader.entities->count == MAP_MAX_ENTITIES) {
            parse_fail(parser, reader.cursor.at, "there are over %d entities; use fewer",
                       MAP_MAX_ENTITIES);
        }
        const map_entity_t entity = read_entity(&reader);
        PARSER_ADD(parser, reader.entities, &entity);
    }
    return (map_file_t){reader.entities->items, reader.entities->count, reader.is_quake2};
}

/* ---- An entity's keys ------------------------------------------------------------------------ */

const map_key_t *map_find(const map_entity_t *entity, const char *name) {
    for (uint32_t i = entity->key_count; i-- > 0;) {
        if (sc_same_name(entity->keys[i].name, name)) {
            return entity->keys[i].value[0] ? &entity->keys[i] : NULL;
        }
    }
    return NULL;
}

const char *map_text(const map_entity_t *entity, const char *name) {
    const map_key_t *key = map_find(entity, name);
    return key ? key->value : NULL;
}

static bool parse_numbers(const char *rest, double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[MAX_NUMBER_LENGTH + 1] = "";
        rest += strspn(rest, " \t");
        const size_t length = strcspn(rest, " \t");
        if (length > MAX_NUMBER_LENGTH || !parse_number(memcpy(text, rest, length), &values[i])) {
            return false;
        }
        rest += length;
    }
    return rest[strspn(rest, " \t")] == '\0';
}

double map_number(parser_t *parser, const map_entity_t *entity, const char *name, double usual) {
    const map_key_t *key = map_find(entity, name);
    double value = 0;
    if (key && !parse_numbers(key->value, &value, 1)) {
        parse_fail(parser, key->at, "\"%s\" cannot be \"%.40s\"; give %s", name, key->value,
                   tr("a number, of at most 1e9"));
    }
    return value != 0 ? value : usual;
}

sc_point map_vector(parser_t *parser, const map_entity_t *entity, const char *name) {
    const map_key_t *key = map_find(entity, name);
    double values[3] = {0};
    if (key && !parse_numbers(key->value, values, 3)) {
        parse_fail(parser, key->at, "\"%s\" cannot be \"%.40s\"; give %s", name, key->value,
                   tr("three numbers, such as \"0 -64 24\""));
    }
    return (sc_point){values[0], values[1], values[2]};
}
