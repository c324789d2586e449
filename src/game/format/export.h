/* A level, a kind of guard or a shape as bytes, and back. What comes back has been checked, and all
 * that it points to is in the arena. */
#ifndef SC_GAME_FORMAT_EXPORT_H
#define SC_GAME_FORMAT_EXPORT_H

#include "base/codec.h"
#include "game/level_desc.h"

#define SC_LEVEL_MAGIC "sconce level" /* the first line of an export */

typedef enum sc_definition_kind {
    SC_DEFINES_GUARD,
    SC_DEFINES_SHAPE,
    SC_DEFINITION_KINDS
} sc_definition_kind;

/* Running out of memory shows in the array. */
void sc_export_level(const sc_level_desc *desc, sc_array *bytes);
void sc_export_guard(const sc_guard_desc *guard, sc_array *bytes);
void sc_export_shape(const sc_shape_desc *shape, sc_array *bytes);

/* One of a description's kinds of guard, or past those, of its shapes. */
sc_definition_kind sc_export_definition(const sc_level_desc *desc, size_t index, sc_array *bytes);

sc_result sc_import_level(const void *bytes, size_t size, sc_arena *arena, sc_level_desc *desc,
                          sc_error *error);
sc_result sc_import_guard(const void *bytes, size_t size, sc_arena *arena, sc_guard_desc *guard,
                          sc_error *error);
sc_result sc_import_shape(const void *bytes, size_t size, sc_arena *arena, sc_shape_desc *shape,
                          sc_error *error);

#endif
