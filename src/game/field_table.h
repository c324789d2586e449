/* Where each field's value is found. */
#ifndef SC_GAME_FIELD_TABLE_H
#define SC_GAME_FIELD_TABLE_H

#include "game/game_state.h"

typedef enum sc_storage {
    SC_STORED_NOWHERE,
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
    size_t offset; /* into the struct of its group */
    double (*compute)(const sc_game_state *game,
                      int32_t index); /* for a value that is not stored */
} sc_field_row;

typedef struct sc_field_table {
    const sc_field_row *rows;
    uint32_t count;
} sc_field_table;

extern const sc_field_table SC_FIELD_TABLES[SC_FIELD_GROUPS];

/* The struct that a field's offset is into; NULL for an actor that is not there. */
const void *sc_field_owner_of(sc_field field, const sc_game_state *game);

/* A hero's field for guards that run alone, as far as the game's own figure has it. */
double sc_field_of_figure(const char *name, const sc_game_state *game);

#endif
