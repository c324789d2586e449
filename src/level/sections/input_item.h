/* The items of `input` as the file gives them, before names, rewinds and held keys are resolved. */
#ifndef LEVEL_SECTIONS_INPUT_ITEM_H
#define LEVEL_SECTIONS_INPUT_ITEM_H

#include "game/format/level_writer.h"
#include "level/loader.h"

typedef enum entry_kind {
    ENTRY_OPERATION,
    ENTRY_HASH,
    ENTRY_REWIND,
    ENTRY_DEFINITION,
    ENTRY_EMPTY
} entry_kind_t;

/* An item gives one or more of these. What they point to is in the scratch arena. */
typedef struct input_entry {
    union {
        sc_operation op;
        level_hash_t hash;
        uint32_t rewind; /* the item that the run goes on from */
        struct {
            sc_definition_kind kind;
            const void *bytes;
            size_t size;
        } definition;
    };
    const char *name; /* of the operation's guard or flag */
    source_pos_t at;
    uint32_t item;  /* counted from 1 */
    uint32_t order; /* among the entries */
    uint8_t kind;
    bool gives_move, gives_yaw, gives_pitch; /* a command holds on to the rest */
    uint32_t gives_buttons;                  /* a bit for each row of SC_BUTTONS */
} input_entry_t;

/* {heroes, spawned_guards, added_solids} */
sc_capacity read_capacity(parser_t *parser, const doc_node_t *map);

#endif
