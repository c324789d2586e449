/* Packs each item of `input` and `hashes` as it is read. */
#include "level/sections/input_item.h"

#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "level/sections/sections.h"
#include "level/yaml/base64.h"

enum {
    HASH_DIGITS = 16,
    MAX_KEYS = 64
};

static const double MAX_PITCH = 90; /* degrees */

/* The item in hand. */
typedef struct item_reader {
    parser_t *parser;
    const doc_node_t *item;
    sc_array *entries;
    uint32_t number;
    int32_t tick;
    int16_t hero;
    const char *guard; /* NULL if it is about a hero */
} item_reader_t;

static input_entry_t *add_entry(const item_reader_t *reader, entry_kind_t kind, source_pos_t at) {
    const input_entry_t entry = {.at = at,
                                 .item = reader->number,
                                 .order = (uint32_t)reader->entries->count,
                                 .kind = (uint8_t)kind};
    PARSER_ADD(reader->parser, reader->entries, &entry);
    return (input_entry_t *)reader->entries->items + entry.order;
}

static input_entry_t *add_operation(const item_reader_t *reader, sc_operation_kind kind,
                                    source_pos_t at) {
    input_entry_t *entry = add_entry(reader, ENTRY_OPERATION, at);
    memset(&entry->op, 0, sizeof entry->op);
    entry->op.tick = reader->tick;
    entry->op.kind = (uint16_t)kind;
    entry->op.actor = SC_HERO;
    return entry;
}

static int32_t read_tick(parser_t *parser, const doc_node_t *item) {
    return doc_whole(parser, doc_need(parser, item, "tick", "tick: 1"), 0, SC_MAX_TICKS);
}

/* ---- Commands -------------------------------------------------------------------------------- */

float read_pitch(parser_t *parser, const doc_node_t *map) {
    return (float)doc_number_or(parser, map, "pitch", -MAX_PITCH, MAX_PITCH, 0);
}

static bool has_command(const doc_node_t *item) {
    bool has = doc_get(item, "move") || doc_get(item, "yaw") || doc_get(item, "pitch");
    for (uint32_t i = 0; i < SC_BUTTON_COUNT && !has; i++) {
        has = doc_get(item, SC_BUTTONS[i].name) != NULL;
    }
    return has;
}

static void read_command(parser_t *parser, const doc_node_t *item, input_entry_t *entry) {
    sc_command *command = &entry->op.command;
    const doc_node_t *move = doc_get(item, "move");
    const doc_node_t *yaw = doc_get(item, "yaw");
    entry->gives_move = move != NULL;
    entry->gives_yaw = yaw != NULL;
    entry->gives_pitch = doc_get(item, "pitch") != NULL;
    if (move) {
        const doc_node_t *x = doc_tuple(parser, move, 2, "[x, z]");
        command->move_x = doc_float(parser, x);
        command->move_z = doc_float(parser, x->next);
    }
    command->steer_yaw = yaw && !doc_is(yaw, "auto");
    command->yaw = command->steer_yaw ? doc_float(parser, yaw) : 0;
    command->pitch = read_pitch(parser, item);
    for (uint32_t i = 0; i < SC_BUTTON_COUNT; i++) {
        const doc_node_t *button = doc_get(item, SC_BUTTONS[i].name);
        sc_button_set(command, i, button && doc_switch(parser, button));
        entry->gives_buttons |= (uint32_t)(button != NULL) << i;
    }
}

static void pack_command(const item_reader_t *reader) {
    const doc_node_t *item = reader->item;
    const doc_node_t *autopilot = doc_get(item, "autopilot");
    const bool steers_itself = autopilot && doc_switch(reader->parser, autopilot);
    if (autopilot && (reader->guard || reader->hero != SC_HERO)) {
        parse_fail(reader->parser, autopilot->key_at,
                   "the autopilot steers only the first hero; remove it here");
    }
    if (has_command(item) || (autopilot && !steers_itself)) {
        if (reader->guard) {
            parse_fail(reader->parser, item->at,
                       "a guard takes no commands; give it a `patrol` or a `tree`");
        }
        input_entry_t *entry = add_operation(reader, SC_OP_COMMAND, item->at);
        entry->op.actor = reader->hero;
        read_command(reader->parser, item, entry);
    }
    if (steers_itself) {
        add_operation(reader, SC_OP_AUTOPILOT, item->at);
    }
}

/* ---- Operations ------------------------------------------------------------------------------ */

static void read_argument(parser_t *parser, const doc_node_t *node, const sc_argument *argument,
                          sc_operation *op) {
    void *value = (char *)op + argument->offset;
    switch (argument->type) {
    case SC_ARGUMENT_POINT:
        *(sc_point *)value = doc_point(parser, node);
        break;
    case SC_ARGUMENT_VECTOR:
        *(sc_vec3 *)value = read_vector(parser, node, argument->low, argument->high);
        break;
    case SC_ARGUMENT_NUMBER:
        doc_number(parser, node, argument->low, argument->high);
        *(float *)value = doc_float(parser, node);
        break;
    case SC_ARGUMENT_WHOLE:
        *(int32_t *)value =
            doc_whole(parser, node, (int32_t)argument->low, (int32_t)argument->high);
        break;
    case SC_ARGUMENT_SWITCH:
        *(int32_t *)value = doc_switch(parser, node);
        break;
    }
}

static void read_arguments(parser_t *parser, const doc_node_t *node, sc_operation *op) {
    const sc_argument *arguments = SC_OPERATIONS[op->kind].arguments;
    if (arguments[1].name == NULL) {
        read_argument(parser, node, arguments, op);
        return;
    }
    const char *keys[SC_MAX_ARGUMENTS + 1];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        keys[i] = arguments[i].name;
    }
    doc_check_keys(parser, node, keys);
    for (const sc_argument *argument = arguments; argument->name; argument++) {
        const doc_node_t *given = doc_get(node, argument->name);
        if (given) {
            read_argument(parser, given, argument, op);
        } else if (strcmp(argument->name, "yaw") != 0) {
            parse_fail(parser, node->at, "`%s` needs `%s` too; add it", node->key, argument->name);
        }
    }
}

static void pack_operation(const item_reader_t *reader, const doc_node_t *node,
                           sc_operation_kind kind) {
    parser_t *parser = reader->parser;
    const sc_operation_row *row = &SC_OPERATIONS[kind];
    if (!row->arguments[0].name && !doc_switch(parser, node)) {
        return;
    }
    if (reader->guard && (row->subject == SC_OF_HERO || row->subject == SC_OF_NEW_HERO)) {
        parse_fail(parser, node->key_at, "`%s` is for a hero, not a guard", row->name);
    }
    if (!reader->guard && (row->subject == SC_OF_GUARD || row->subject == SC_OF_NEW_GUARD)) {
        parse_fail(parser, node->key_at, "`%s` is for a guard; name one with `guard: NAME`",
                   row->name);
    }
    if (!reader->guard && reader->hero == SC_HERO &&
        (kind == SC_OP_ADD_HERO || kind == SC_OP_REMOVE_ACTOR)) {
        parse_fail(parser, node->key_at,
                   "the first hero is always there; name another with `hero: 2`");
    }
    input_entry_t *entry = add_operation(reader, kind, node->key_at);
    if (row->subject != SC_OF_NOBODY) {
        entry->op.actor = reader->hero;
        entry->name = reader->guard;
    }
    if (row->arguments[0].name) {
        read_arguments(parser, node, &entry->op);
    }
}

sc_capacity read_capacity(parser_t *parser, const doc_node_t *map) {
    return (sc_capacity){
        .heroes = (uint32_t)doc_number_or(parser, map, "heroes", 1, SC_MAX_HEROES, 1),
        .spawned_guards =
            (uint32_t)doc_number_or(parser, map, "spawned_guards", 0, SC_MAX_GUARDS, 0),
        .added_solids =
            (uint32_t)doc_number_or(parser, map, "added_solids", 0, SC_MAX_ADDED_SOLIDS, 0),
        .noises = SC_MAX_NOISES};
}

static void pack_state(const item_reader_t *reader, const doc_node_t *map) {
    parser_t *parser = reader->parser;
    doc_check_keys(parser, map, NAMES("heroes", "spawned_guards", "added_solids", "bytes"));
    if (reader->tick != 0) {
        parse_fail(parser, map->key_at, "a `state` is where a run starts; give it tick 0");
    }
    sc_operation *op = &add_operation(reader, SC_OP_STATE, map->key_at)->op;
    op->state.needs = read_capacity(parser, map);
    op->state.bytes =
        doc_bytes(parser, doc_need(parser, map, "bytes", "bytes: BASE64"), &op->state.size);
}

static void pack_operations(const item_reader_t *reader) {
    parser_t *parser = reader->parser;
    const doc_node_t *item = reader->item;
    for (const doc_node_t *entry = doc_entries(parser, doc_get(item, "set")); entry;
         entry = entry->next) {
        add_operation(reader, SC_OP_SET, entry->key_at)->op.setting = read_setting(parser, entry);
    }
    for (const doc_node_t *entry = doc_entries(parser, doc_get(item, "flags")); entry;
         entry = entry->next) {
        input_entry_t *added = add_operation(reader, SC_OP_FLAG, entry->key_at);
        added->name = parser_printf(parser, &parser->scratch, "%s", entry->key);
        added->op.count = read_flag_value(parser, entry);
    }
    if (doc_get(item, "state")) {
        pack_state(reader, doc_get(item, "state"));
    }
    for (const doc_node_t *entry = doc_entries(parser, item); entry; entry = entry->next) {
        for (uint32_t kind = 0; kind < SC_TABLE_OPERATIONS; kind++) {
            if (sc_same_name(entry->key, SC_OPERATIONS[kind].name) && doc_get(item, entry->key)) {
                pack_operation(reader, entry, (sc_operation_kind)kind);
            }
        }
    }
}

/* ---- Items ----------------------------------------------------------------------------------- */

static level_hash_t read_hash(parser_t *parser, const doc_node_t *item) {
    const int32_t tick = read_tick(parser, item);
    const doc_node_t *node = doc_need(parser, item, "hash", "hash: \"0123456789abcdef\"");
    const char *text = doc_text(parser, node);
    if (strlen(text) != HASH_DIGITS || text[strspn(text, "0123456789abcdefABCDEF")]) {
        parse_fail(parser, node->at,
                   "\"%.80s\" is not a hash; give its %d hex digits, or remove the entry", text,
                   HASH_DIGITS);
    }
    return (level_hash_t){tick, strtoull(text, NULL, 16)};
}

static void check_keys(parser_t *parser, const doc_node_t *item) {
    const char *keys[MAX_KEYS] = {"tick", "move", "yaw", "pitch"};
    size_t count = 4;
    for (uint32_t i = 0; i < SC_BUTTON_COUNT; i++) {
        keys[count++] = SC_BUTTONS[i].name;
    }
    for (const char *const *key = NAMES("set", "autopilot", "flags", "hero", "guard"); *key;
         key++) {
        keys[count++] = *key;
    }
    for (uint32_t i = 0; i < SC_TABLE_OPERATIONS; i++) {
        keys[count++] = SC_OPERATIONS[i].name;
    }
    keys[count++] = "hash";
    keys[count] = "state";
    doc_check_keys(parser, item, keys);
}

static void read_subject(item_reader_t *reader) {
    parser_t *parser = reader->parser;
    const doc_node_t *hero = doc_get(reader->item, "hero");
    const doc_node_t *guard = doc_get(reader->item, "guard");
    double number = 0;
    if (hero && guard) {
        parse_fail(parser, guard->key_at, "`%s` does not go with `%s`; remove it", "guard", "hero");
    }
    if (hero && sc_parse_number(doc_text(parser, hero), &number, NULL) == SC_OK) {
        reader->hero =
            (int16_t)sc_hero_actor((uint32_t)doc_whole(parser, hero, 1, SC_MAX_HEROES) - 1);
    } else if (hero) {
        reader->hero =
            (int16_t)sc_hero_actor(doc_choice(parser, hero, SC_HERO_NAMES, SC_MAX_HEROES, "hero"));
    }
    reader->guard =
        guard ? parser_printf(parser, &parser->scratch, "%s", doc_text(parser, guard)) : NULL;
}

/* A rewind or a definition, which has no tick. False if it is neither. */
static bool pack_timeless(const item_reader_t *reader) {
    parser_t *parser = reader->parser;
    const doc_node_t *item = reader->item;
    const doc_node_t *rewind = doc_get(item, "rewind");
    if (rewind) {
        doc_allow_keys(parser, item, NAMES("rewind"), "rewind");
        add_entry(reader, ENTRY_REWIND, item->at)->rewind =
            (uint32_t)doc_whole(parser, rewind, 0, (int32_t)reader->number - 1);
        return true;
    }
    for (uint32_t kind = 0; kind < SC_DEFINITION_KINDS; kind++) {
        const doc_node_t *node = doc_get(item, SC_DEFINITION_KEYS[kind]);
        if (node) {
            doc_allow_keys(parser, item, NAMES(node->key), node->key);
            input_entry_t *entry = add_entry(reader, ENTRY_DEFINITION, item->at);
            entry->definition.kind = (sc_definition_kind)kind;
            entry->definition.bytes = doc_bytes(parser, node, &entry->definition.size);
            return true;
        }
    }
    return false;
}

static void pack_input(parser_t *parser, const doc_node_t *item, sc_array *entries) {
    const size_t before = entries->count;
    item_reader_t reader = {parser, item, entries, .hero = SC_HERO};
    reader.number = before > 0 ? ((const input_entry_t *)entries->items)[before - 1].item + 1 : 1;
    if (pack_timeless(&reader)) {
        return;
    }
    check_keys(parser, item);
    reader.tick = read_tick(parser, item);
    read_subject(&reader);
    pack_operations(&reader);
    pack_command(&reader);
    if (doc_get(item, "hash")) {
        add_entry(&reader, ENTRY_HASH, item->at)->hash = read_hash(parser, item);
    }
    if (entries->count == before) { /* a rewind counts every item */
        add_entry(&reader, ENTRY_EMPTY, item->at);
    }
}

static void pack_hash(parser_t *parser, const doc_node_t *item, sc_array *packed) {
    doc_check_keys(parser, item, NAMES("tick", "hash"));
    const level_hash_t *hashes = packed->items;
    const int32_t last = packed->count ? hashes[packed->count - 1].tick : 0;
    const int32_t tick = read_tick(parser, item);
    if (tick < last) {
        parse_fail(parser, item->at, "tick %d comes after tick %d; put the hashes in order", tick,
                   last);
    }
    const level_hash_t hash = read_hash(parser, item);
    PARSER_ADD(parser, packed, &hash);
}

const doc_packer_t INPUT_PACKER = {"input", pack_input};
const doc_packer_t HASH_PACKER = {"hashes", pack_hash};
