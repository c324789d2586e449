/* Where each field's value is found. */
#ifndef SC_GAME_FIELD_TABLE_H
#define SC_GAME_FIELD_TABLE_H

#include "game/game_state.h"

typedef enum sc_storage {
    SC_STORED_FLOAT,
    SC_STORED_DOUBLE,
    SC_STORED_WHOLE,
    SC_STORED_BOOL,
    SC_STORED_X, /* floats, to which the world's origin is added */
    SC_STORED_Y,
    SC_STORED_Z
} sc_storage;

typedef struct sc_field_row {
    sc_field_info info;
    sc_storage storage;
    size_t offset;                                /* into sc_state, or a guard's sc_guard_actor */
    double (*compute)(const sc_game_state *game); /* for a value that is not stored */
} sc_field_row;

extern const sc_field_row SC_SHARED_FIELD_ROWS[];
extern const uint32_t SC_SHARED_FIELDS;
extern const sc_field_row SC_GUARD_FIELD_ROWS[];
extern const uint32_t SC_GUARD_FIELDS;

#endif
