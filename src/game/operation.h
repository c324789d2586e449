/* Every change to a game from outside is an operation, and operations are what is recorded. */
#ifndef SC_GAME_OPERATION_H
#define SC_GAME_OPERATION_H

#include "game/game.h"

typedef enum sc_operation_kind {
    SC_OP_PLACE,
    SC_OP_PUSH,
    SC_OP_IMPULSE,
    SC_OP_VELOCITY,
    SC_OP_HURT,
    SC_OP_STUN,
    SC_OP_NOISE,
    SC_OP_ADD_HERO,
    SC_OP_SPAWN_GUARD,
    SC_OP_REMOVE_ACTOR,
    SC_OP_ADD_SOLID,
    SC_OP_REMOVE_SOLID,
    SC_OP_SWITCH_SOLID,
    SC_OP_MOVE_SOLID,
    SC_OP_LEAF,
    SC_TABLE_OPERATIONS, /* those above are read and written from their rows in SC_OPERATIONS */

    SC_OP_SET = SC_TABLE_OPERATIONS,
    SC_OP_FLAG,
    SC_OP_STATE, /* replaces the whole state */

    /* Whoever steps the game keeps these. */
    SC_OP_COMMAND,  /* it holds until the next for that hero */
    SC_OP_AUTOPILOT /* the route steers the first hero until its next command */
} sc_operation_kind;

/* It acts in the step that produces its tick. One at tick 0 acts from the start. Places are in the
 * level's own coordinates, and actors and solids are slots, not ids. */
typedef struct sc_operation {
    int32_t tick;
    uint16_t kind;
    int16_t actor;
    union {
        sc_command command;
        sc_setting setting;
        struct {
            sc_point at;
            sc_vec3 vector;
            float amount;
            int32_t index; /* of a solid, a flag or a kind of guard */
            int32_t count;
        };
        struct {
            sc_point go_to;
            int32_t node, status, mode;
            float speed, value, limit;
        } leaf;
        struct {
            const void *bytes;
            size_t size;
            sc_capacity needs;
        } state;
    };
} sc_operation;

typedef enum sc_argument_type {
    SC_ARGUMENT_POINT,
    SC_ARGUMENT_VECTOR,
    SC_ARGUMENT_NUMBER,
    SC_ARGUMENT_WHOLE,
    SC_ARGUMENT_SWITCH /* in an int32_t */
} sc_argument_type;

typedef struct sc_argument {
    const char *name;
    sc_argument_type type;
    size_t offset;
    double low, high;
} sc_argument;

typedef enum sc_subject {
    SC_OF_NOBODY,
    SC_OF_ACTOR,
    SC_OF_HERO,
    SC_OF_GUARD,
    SC_OF_NEW_HERO,
    SC_OF_NEW_GUARD
} sc_subject;

enum {
    SC_MAX_ARGUMENTS = 7
};

/* A file gives one as {tick: 5, guard: grik, NAME: {ARGUMENT: VALUE, ...}}; or with one argument,
 * as NAME: VALUE; or with none, as NAME: on. */
typedef struct sc_operation_row {
    const char *name;
    sc_subject subject;
    sc_result (*apply)(sc_game *game, const sc_operation *op, sc_error *error);
    sc_argument arguments[SC_MAX_ARGUMENTS + 1]; /* then one with no name */
} sc_operation_row;

extern const sc_operation_row SC_OPERATIONS[SC_TABLE_OPERATIONS];

/* Checks it, carries it out and records it. One that fails changes nothing. */
sc_result sc_game_apply(sc_game *game, const sc_operation *op, sc_error *error);

/* Widens a capacity so that the operation has room, in a level that has this description. */
void sc_operation_needs(const sc_operation *op, const sc_level_desc *desc, sc_capacity *capacity);

#endif
