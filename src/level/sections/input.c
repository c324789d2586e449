/* `input`, `ticks`, `hashes` and `capacity`: from the items of a file to the run that they leave.
 */
#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "game/format/export.h"
#include "level/sections/input_item.h"
#include "level/sections/sections.h"

/* The entries that are still to be dealt with. Each step closes the gaps that it leaves. */
typedef struct entry_list {
    input_entry_t *items;
    size_t count;
} entry_list_t;

static void make_scope(const loader_t *loader, const sc_capacity *capacity, sc_arena *arena,
                       sc_field_scope *scope) {
    if (!sc_field_scope_init(scope, &loader->out->desc, capacity, arena)) {
        parse_fail_memory(loader->parser);
    }
}

/* ---- Definitions and rewinds ----------------------------------------------------------------- */

/* A game keeps its definitions through a restore, so no rewind takes one back. */
static void read_definitions(loader_t *loader, entry_list_t list) {
    parser_t *parser = loader->parser;
    sc_array *guards = parser_array(parser, parser->kept);
    sc_array *shapes = parser_array(parser, parser->kept);
    for (size_t i = 0; i < list.count; i++) {
        const input_entry_t *entry = &list.items[i];
        if (entry->kind != ENTRY_DEFINITION) {
            continue;
        }
        const void *bytes = entry->definition.bytes;
        sc_guard_desc guard;
        sc_shape_desc shape;
        if (entry->definition.kind == SC_DEFINES_GUARD) {
            parse_check(parser, entry->at,
                        sc_import_guard(bytes, entry->definition.size, parser->kept, &guard,
                                        &parser->error));
            PARSER_ADD(parser, guards, &guard);
        } else {
            parse_check(parser, entry->at,
                        sc_import_shape(bytes, entry->definition.size, parser->kept, &shape,
                                        &parser->error));
            PARSER_ADD(parser, shapes, &shape);
        }
    }
    sc_level_desc *desc = &loader->out->desc;
    desc->guard_kinds = guards->items;
    desc->guard_kind_count = (uint32_t)guards->count;
    desc->shapes = shapes->items;
    desc->shape_count = (uint32_t)shapes->count;
}

/* From the end, since a later rewind may go back into what an earlier one undid. */
static void follow_rewinds(entry_list_t list) {
    uint32_t last_kept = UINT32_MAX;
    for (size_t i = list.count; i-- > 0;) {
        input_entry_t *entry = &list.items[i];
        if (entry->item > last_kept) {
            entry->kind = ENTRY_EMPTY;
        } else if (entry->kind == ENTRY_REWIND) {
            last_kept = entry->rewind;
        }
    }
}

/* ---- Hashes and the starting state ----------------------------------------------------------- */

static int compare_hashes(const void *a, const void *b) {
    return ((const level_hash_t *)a)->tick - ((const level_hash_t *)b)->tick;
}

static void gather_hashes(loader_t *loader, entry_list_t list) {
    parser_t *parser = loader->parser;
    const sc_array *listed = doc_packed(parser, doc_get(loader->root, "hashes"), &HASH_PACKER);
    sc_array *all = parser_array(parser, parser->kept);
    for (size_t i = 0; i < listed->count; i++) {
        PARSER_ADD(parser, all, (const level_hash_t *)listed->items + i);
    }
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].kind == ENTRY_HASH) {
            PARSER_ADD(parser, all, &list.items[i].hash);
        }
    }
    if (all->count > listed->count) {
        qsort(all->items, all->count, sizeof(level_hash_t), compare_hashes);
    }
    loader->out->scenario.hashes = all->items;
    loader->out->scenario.hash_count = all->count;
}

static void keep_state(const loader_t *loader, const sc_operation *op) {
    parser_t *parser = loader->parser;
    sc_operation *kept = PARSER_NEW(parser, parser->kept, sc_operation, 1);
    *kept = *op;
    kept->state.bytes = memcpy(PARSER_NEW(parser, parser->kept, char, op->state.size),
                               op->state.bytes, op->state.size);
    loader->out->scenario.start_state = kept;
    sc_operation_needs(op, &loader->out->desc, &loader->out->capacity);
}

static entry_list_t keep_operations(const loader_t *loader, entry_list_t list) {
    entry_list_t kept = {list.items, 0};
    for (size_t i = 0; i < list.count; i++) {
        const input_entry_t *entry = &list.items[i];
        if (entry->kind == ENTRY_OPERATION && entry->op.kind == SC_OP_STATE) {
            keep_state(loader, &entry->op);
        } else if (entry->kind == ENTRY_OPERATION) {
            kept.items[kept.count++] = *entry;
        }
    }
    return kept;
}

/* ---- Names ----------------------------------------------------------------------------------- */

static bool is_about_solid(const sc_operation *op) {
    return op->kind >= SC_OP_ADD_SOLID && op->kind <= SC_OP_MOVE_SOLID;
}

/* Whatever comes in play needs room, and a guard's name says which slot it takes. */
static void make_room(loader_t *loader, entry_list_t list) {
    parser_t *parser = loader->parser;
    level_t *out = loader->out;
    const uint32_t spare_slots = SC_MAX_GUARDS - out->desc.guard_count;
    sc_field_scope widest = {0};
    for (size_t i = 0; i < list.count; i++) {
        input_entry_t *entry = &list.items[i];
        sc_operation *op = &entry->op;
        if (op->kind == SC_OP_SPAWN_GUARD) {
            if (!widest.guards) {
                make_scope(loader, &(sc_capacity){1, .spawned_guards = spare_slots},
                           &parser->scratch, &widest);
            }
            op->actor = (int16_t)sc_find_name(entry->name, widest.guards, widest.guard_count);
            if (op->actor < (int32_t)out->desc.guard_count) {
                parse_fail(
                    parser, entry->at,
                    "a spawned guard is named by its number, after the level's own; use guard%u",
                    out->desc.guard_count + 1);
            }
        }
        if (op->kind == SC_OP_SPAWN_GUARD || op->kind == SC_OP_ADD_HERO ||
            op->kind == SC_OP_ADD_SOLID) {
            sc_operation_needs(op, &out->desc, &out->capacity);
        }
    }
    out->capacity.spawned_guards =
        (uint32_t)mini((int32_t)out->capacity.spawned_guards, (int32_t)spare_slots);
    out->capacity.added_solids =
        (uint32_t)mini((int32_t)out->capacity.added_solids, SC_MAX_ADDED_SOLIDS);
    make_scope(loader, &out->capacity, parser->kept, &out->scope);
}

static void check_solid(const loader_t *loader, source_pos_t at, const sc_operation *op) {
    const sc_level_desc *desc = &loader->out->desc;
    const uint32_t solid = (uint32_t)op->index;
    const bool is_own = solid < desc->solid_count;
    if (solid >= desc->solid_count + loader->out->capacity.added_solids) {
        parse_fail(loader->parser, at,
                   "there is no solid %d; they count from 0, in the file's order", op->index);
    }
    if (op->kind == SC_OP_MOVE_SOLID && is_own && !desc->solids[solid].movable) {
        parse_fail(loader->parser, at, "solid %d cannot move; make it `movable`", op->index);
    }
    if (op->kind == SC_OP_ADD_SOLID && is_own) {
        parse_fail(loader->parser, at, "solid %d is not free to be added", op->index);
    }
    if (op->kind == SC_OP_ADD_SOLID && (uint32_t)op->count >= desc->shape_count) {
        parse_fail(loader->parser, at, "there is no shape %d", op->count);
    }
}

/* `name` is that of its guard or flag, if it has one. */
static void resolve(const loader_t *loader, source_pos_t at, const char *name, sc_operation *op) {
    parser_t *parser = loader->parser;
    const level_t *out = loader->out;
    int32_t guard = 0;
    if (op->kind == SC_OP_FLAG) {
        parse_check(parser, at, sc_flag_find(name, &out->scope, &op->index, &parser->error));
    } else if (name) {
        parse_check(parser, at,
                    sc_choose_name(name, out->scope.guards, out->scope.guard_count, "guard", &guard,
                                   &parser->error));
        op->actor = (int16_t)guard;
    } else if (sc_hero_slot(op->actor) >= out->capacity.heroes) {
        parse_fail(parser, at,
                   "%s is never added; give it an item with `add_hero: {at: [0, 0, 0]}`",
                   SC_HERO_NAMES[sc_hero_slot(op->actor)]);
    }
    if (is_about_solid(op)) {
        check_solid(loader, at, op);
    }
    if (op->kind == SC_OP_SPAWN_GUARD &&
        (uint32_t)op->index >= out->desc.guard_count + out->desc.guard_kind_count) {
        parse_fail(parser, at, "there is no kind of guard %d", op->index);
    }
}

/* ---- The run --------------------------------------------------------------------------------- */

static void change_command(sc_command *held, const input_entry_t *by) {
    const sc_command *next = &by->op.command;
    if (by->gives_move) {
        held->move_x = next->move_x;
        held->move_z = next->move_z;
    }
    if (by->gives_yaw) {
        held->steer_yaw = next->steer_yaw;
        held->yaw = next->yaw;
    }
    held->pitch = by->gives_pitch ? next->pitch : held->pitch;
    for (uint32_t i = 0; i < SC_BUTTON_COUNT; i++) {
        sc_button_set(held, i, sc_button_is_down((by->gives_buttons >> i) & 1U ? next : held, i));
    }
}

static int compare_entries(const void *a, const void *b) {
    const input_entry_t *first = a;
    const input_entry_t *second = b;
    if (first->op.tick != second->op.tick) {
        return first->op.tick - second->op.tick;
    }
    return (first->order > second->order) - (first->order < second->order);
}

/* Sorts by tick and makes each command whole. The result takes the entries' own memory, so that a
 * long recording is not held twice. */
static const sc_operation *settle(const loader_t *loader, entry_list_t list) {
    sc_operation *settled = (void *)list.items;
    sc_command held[SC_MAX_HEROES] = {{0}};
    if (list.count > 0) {
        qsort(list.items, list.count, sizeof *list.items, compare_entries);
    }
    for (size_t i = 0; i < list.count; i++) {
        input_entry_t next = list.items[i];
        resolve(loader, next.at, next.name, &next.op);
        if (next.op.kind == SC_OP_COMMAND) {
            change_command(&held[sc_hero_slot(next.op.actor)], &next);
            next.op.command = held[sc_hero_slot(next.op.actor)];
        }
        memcpy(&settled[i], &next.op, sizeof *settled);
    }
    return settled;
}

/* A game's recording that was never ended lasts as far as it was written. */
static int32_t default_ticks(const loader_t *loader) {
    const level_scenario_t *scenario = &loader->out->scenario;
    if (scenario->simulation == 0 || doc_get(loader->root, "hashes") ||
        scenario->input_count == 0) {
        return LEVEL_DEFAULT_TICKS;
    }
    return maxi(scenario->inputs[scenario->input_count - 1].tick,
                scenario->hash_count > 0 ? scenario->hashes[scenario->hash_count - 1].tick : 0);
}

void read_input(loader_t *loader) {
    parser_t *parser = loader->parser;
    level_scenario_t *scenario = &loader->out->scenario;
    const doc_node_t *ticks = doc_get(loader->root, "ticks");
    const doc_node_t *simulation = doc_get(loader->root, "simulation");
    const doc_node_t *capacity = doc_get(loader->root, "capacity");
    const sc_array *packed = doc_packed(parser, doc_get(loader->root, "input"), &INPUT_PACKER);
    entry_list_t list = {packed->items, packed->count};
    doc_check_keys(parser, capacity, NAMES("heroes", "spawned_guards", "added_solids"));
    loader->out->capacity = read_capacity(parser, capacity);
    read_definitions(loader, list);
    follow_rewinds(list);
    gather_hashes(loader, list);
    list = keep_operations(loader, list);
    make_room(loader, list);
    scenario->inputs = settle(loader, list);
    scenario->input_count = list.count;
    scenario->simulation = simulation ? (uint32_t)doc_whole(parser, simulation, 0, INT32_MAX) : 0;
    scenario->ticks = ticks ? doc_whole(parser, ticks, 0, SC_MAX_TICKS) : default_ticks(loader);
}

/* ---- Another file's run ---------------------------------------------------------------------- */

static void release_bytes(void *bytes) {
    sc_array_release(bytes);
}

/* Through their bytes, as the recording may not outlive the level. */
static void copy_definitions(loader_t *loader, const sc_level_desc *from) {
    parser_t *parser = loader->parser;
    const size_t count = (size_t)from->guard_kind_count + from->shape_count;
    input_entry_t *entries = PARSER_NEW(parser, &parser->scratch, input_entry_t, count);
    for (size_t i = 0; i < count; i++) {
        sc_array *bytes = PARSER_NEW(parser, &parser->scratch, sc_array, 1);
        parser_defer(parser, &parser->scratch, bytes, release_bytes);
        const sc_definition_kind kind = sc_export_definition(from, i, bytes);
        if (bytes->failed) {
            parse_fail_memory(parser);
        }
        entries[i] = (input_entry_t){.kind = ENTRY_DEFINITION,
                                     .definition = {kind, bytes->items, bytes->count}};
    }
    read_definitions(loader, (entry_list_t){entries, count});
}

/* The one of the same name if there is one, and otherwise of the same number. */
static int32_t matching_solid(const sc_level_desc *from, const sc_level_desc *to, int32_t solid) {
    if ((uint32_t)solid >= from->solid_count) {
        return solid - (int32_t)from->solid_count + (int32_t)to->solid_count;
    }
    const char *name = from->solids[solid].name;
    for (uint32_t i = 0; name && i < to->solid_count; i++) {
        const uint32_t other = ((uint32_t)solid + i) % to->solid_count;
        if (to->solids[other].name && strcmp(to->solids[other].name, name) == 0) {
            return (int32_t)other;
        }
    }
    return solid;
}

static sc_operation copy_operation(const loader_t *loader, const level_t *recording,
                                   sc_operation op) {
    const level_t *out = loader->out;
    const int32_t own = (int32_t)recording->desc.guard_count;
    const int32_t shift = (int32_t)out->desc.guard_count - own;
    const char *name = NULL;
    if (op.kind == SC_OP_FLAG) {
        name = recording->desc.flags[op.index].name;
    } else if (op.actor >= 0) {
        name = op.actor < own ? recording->scope.guards[op.actor]
                              : out->scope.guards[op.actor + shift];
    }
    if (is_about_solid(&op)) {
        op.index = matching_solid(&recording->desc, &out->desc, op.index);
    }
    if (op.kind == SC_OP_SPAWN_GUARD && op.index >= own) {
        op.index += shift;
    }
    resolve(loader, WHOLE_FILE, name, &op);
    return op;
}

void copy_input(loader_t *loader, const level_t *recording) {
    parser_t *parser = loader->parser;
    level_t *out = loader->out;
    const level_scenario_t *from = &recording->scenario;
    sc_operation *inputs = PARSER_NEW(parser, parser->kept, sc_operation, from->input_count);
    if (out->desc.guard_count + recording->capacity.spawned_guards > SC_MAX_GUARDS) {
        parse_fail(parser, WHOLE_FILE, "there are %zu guards, over the limit of %d; remove some",
                   (size_t)out->desc.guard_count + recording->capacity.spawned_guards,
                   SC_MAX_GUARDS);
    }
    out->scenario = (level_scenario_t){
        .ticks = from->ticks, .inputs = inputs, .input_count = from->input_count};
    out->capacity = recording->capacity;
    make_scope(loader, &out->capacity, parser->kept, &out->scope);
    copy_definitions(loader, &recording->desc);
    if (from->start_state) {
        keep_state(loader, from->start_state);
    }
    for (size_t i = 0; i < from->input_count; i++) {
        inputs[i] = copy_operation(loader, recording, from->inputs[i]);
    }
}
