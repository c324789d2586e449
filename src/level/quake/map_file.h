/* The text of a Quake map: entities, their keys, and their brushes as planes. It reads the
 * Standard, Valve 220 and Quake 2 forms of a face. All is in the map's own units, with z up. */
#ifndef LEVEL_QUAKE_MAP_FILE_H
#define LEVEL_QUAKE_MAP_FILE_H

#include "level/text_cursor.h"

enum {
    MAP_MAX_ENTITIES = 65536,
    MAP_MAX_FACES = 512, /* of one brush */
    MAP_MAX_NUMBER = 1000000000
};

/* A place's distance along it is dot(place, along) + offset. */
typedef struct map_axis {
    sc_point along;
    double offset;
} map_axis_t;

typedef struct map_face {
    map_axis_t plane; /* in units, outward */
    map_axis_t u, v;  /* in the texture's pixels */
    const char *texture;
    uint32_t contents, surface; /* Quake 2's flags */
} map_face_t;

typedef struct map_brush {
    source_pos_t at;
    const map_face_t *faces;
    uint32_t face_count;
} map_brush_t;

typedef struct map_key {
    const char *name, *value;
    source_pos_t at; /* of the value */
} map_key_t;

typedef struct map_entity {
    source_pos_t at;
    const map_key_t *keys;
    const map_brush_t *brushes;
    uint32_t key_count, brush_count;
} map_entity_t;

typedef struct map_file {
    const map_entity_t *entities;
    uint32_t entity_count;
    bool is_quake2;
} map_file_t;

/* Whether it starts as one does: with a comment or a brace. */
bool is_quake_map(text_cursor_t cursor);

/* The result is in the scratch arena. */
map_file_t map_file_parse(parser_t *parser, text_cursor_t cursor);

/* The last key of that name, or NULL. One with an empty value counts as absent. */
const map_key_t *map_find(const map_entity_t *entity, const char *name);
const char *map_text(const map_entity_t *entity, const char *name);

/* As in the game, a key that is absent or zero has its usual value. */
double map_number(parser_t *parser, const map_entity_t *entity, const char *name, double usual);

/* Zero if it is absent. */
sc_point map_vector(parser_t *parser, const map_entity_t *entity, const char *name);

#endif
