/* The named values of a tick, which feed traces, conditions, plots and comparisons. */
#ifndef SC_GAME_FIELD_H
#define SC_GAME_FIELD_H

#include "sconce.h"

typedef struct sc_game_state sc_game_state;

typedef enum sc_field_kind {
    SC_FIELD_NUMBER,
    SC_FIELD_COUNT,
    SC_FIELD_FLAG, /* 0 or 1 */
    SC_FIELD_NAME, /* an index into `names` */
    SC_FIELD_SET,  /* a bit for each of `names` */
    SC_FIELD_HASH  /* its number is only the top 53 bits; its text is whole */
} sc_field_kind;

typedef struct sc_field_info {
    const char *name; /* for a guard's field, the part after the dot */
    sc_field_kind kind;
    const char *unit;
    const char *const *names;
    uint32_t name_count;
} sc_field_info;

/* The guards that can be named. */
typedef struct sc_actor_names {
    const char *const *names;
    uint32_t count;
    bool has_self; /* inside a tree, where `self.` is the guard that runs it */
} sc_actor_names;

enum {
    SC_NO_GUARD = -1,
    SC_SELF = -2
};

typedef struct sc_field {
    uint16_t row;
    int16_t guard; /* its index, SC_SELF or SC_NO_GUARD */
} sc_field;

typedef struct sc_field_text {
    char text[256];
} sc_field_text;

/* Every field of a level in order, `tick` first. */
uint32_t sc_field_count(const sc_actor_names *actor_names);
sc_field sc_field_at(uint32_t index);

sc_result sc_field_find(const char *name, const sc_actor_names *actor_names, sc_field *field,
                        sc_error *error);

/* Whether a guard may have this name: a word that no group of fields has taken. */
sc_result sc_check_guard_name(const char *name, sc_error *error);

const sc_field_info *sc_field_describe(sc_field field);
sc_field_text sc_field_name(sc_field field, const sc_actor_names *actor_names);

/* Positions are in the file's own coordinates. The field must not be SC_SELF's. */
double sc_field_value(sc_field field, const sc_game_state *game);

/* The value as a trace prints it: "1.2500", "chase", "jump coyote". */
sc_field_text sc_field_format(sc_field field, const sc_game_state *game);

#endif
