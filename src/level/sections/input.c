/* `set`, `versus`, `ticks`, `input` and `hashes`: what is done in a run, tick by tick. */
#include <stdlib.h>
#include <string.h>

#include "level/sections/sections.h"

#define COMMAND_KEYS "move", "jump", "attack", "light", "yaw", "pitch"

enum {
    HASH_DIGITS = 16
};

static const double MAX_PITCH = 90; /* degrees */

/* An input as its entry gives it. What it leaves out is known only once all are in order. */
typedef struct partial_input {
    level_input_t input;
    uint32_t order; /* in the file */
    struct command_parts {
        bool move : 1, yaw : 1, pitch : 1, jump : 1, attack : 1, light : 1;
    } given;
} partial_input_t;

static void fail_nesting(parser_t *parser, const doc_node_t *entry) {
    const doc_node_t *inner = entry->kind == DOC_MAP ? entry->first : NULL;
    if (!inner) {
        return;
    }
    const char *name =
        parser_printf(parser, &parser->scratch, "%.40s.%.40s", entry->key, inner->key);
    uint32_t param = 0;
    if (sc_param_find(entry->key, &param, NULL) != SC_OK) {
        parse_check(parser, inner->key_at, sc_param_find(name, &param, &parser->error));
        parse_fail(parser, entry->key_at,
                   "parameters do not nest; write each name whole, as `%s: %.40s`", name,
                   inner->kind == DOC_TEXT ? inner->text : "VALUE");
    }
}

static sc_setting read_setting(parser_t *parser, const doc_node_t *entry) {
    fail_nesting(parser, entry);
    uint32_t param = 0;
    sc_setting setting = {0};
    parse_check(parser, entry->key_at, sc_param_find(entry->key, &param, &parser->error));
    if (entry->kind != DOC_TEXT) {
        parse_fail(parser, entry->key_at, "%s needs one value; write it like `%s: %s`", entry->key,
                   entry->key, sc_setting_text((sc_setting){param, SC_PARAMS[param].initial}).text);
    }
    parse_check(parser, entry->at, sc_setting_read(param, entry->text, &setting, &parser->error));
    return setting;
}

const sc_setting *read_settings(parser_t *parser, const doc_node_t *map, uint32_t *count) {
    sc_setting *settings = PARSER_NEW(parser, parser->kept, sc_setting, doc_count(map));
    *count = 0;
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        settings[(*count)++] = read_setting(parser, entry);
    }
    return settings;
}

float read_pitch(parser_t *parser, const doc_node_t *map) {
    return (float)doc_number_or(parser, map, "pitch", -MAX_PITCH, MAX_PITCH, 0);
}

static bool read_switch(parser_t *parser, const doc_node_t *item, const char *key, bool *value) {
    const doc_node_t *node = doc_get(item, key);
    *value = node && doc_switch(parser, node);
    return node != NULL;
}

static struct command_parts read_command(parser_t *parser, const doc_node_t *item,
                                         sc_command *command) {
    const doc_node_t *move = doc_get(item, "move");
    const doc_node_t *yaw = doc_get(item, "yaw");
    struct command_parts given = {
        .move = move != NULL, .yaw = yaw != NULL, .pitch = doc_get(item, "pitch") != NULL};
    if (move) {
        const doc_node_t *x = doc_tuple(parser, move, 2, "[x, z]");
        command->move_x = doc_float(parser, x);
        command->move_z = doc_float(parser, x->next);
    }
    command->steer_yaw = yaw && !doc_is(yaw, "auto");
    command->yaw = command->steer_yaw ? doc_float(parser, yaw) : 0;
    command->pitch = read_pitch(parser, item);
    given.jump = read_switch(parser, item, "jump", &command->jump);
    given.attack = read_switch(parser, item, "attack", &command->attack);
    given.light = read_switch(parser, item, "light", &command->light);
    return given;
}

static void change_command(sc_command *held, const partial_input_t *by) {
    const sc_command *next = &by->input.command;
    if (by->given.move) {
        held->move_x = next->move_x;
        held->move_z = next->move_z;
    }
    if (by->given.yaw) {
        held->steer_yaw = next->steer_yaw;
        held->yaw = next->yaw;
    }
    held->pitch = by->given.pitch ? next->pitch : held->pitch;
    held->jump = by->given.jump ? next->jump : held->jump;
    held->attack = by->given.attack ? next->attack : held->attack;
    held->light = by->given.light ? next->light : held->light;
}

static int32_t read_tick(parser_t *parser, const doc_node_t *item) {
    return doc_whole(parser, doc_need(parser, item, "tick", "tick: 1"), 0, LEVEL_MAX_TICKS);
}

static partial_input_t *add_input(parser_t *parser, arena_array_t *packed, level_input_t input) {
    arena_array_add(parser, packed,
                    &(partial_input_t){.input = input, .order = (uint32_t)packed->count});
    return (partial_input_t *)packed->items + packed->count - 1;
}

static void pack_command(parser_t *parser, const doc_node_t *item, int32_t tick,
                         arena_array_t *packed) {
    bool steers_itself = false;
    bool commands = read_switch(parser, item, "autopilot", &steers_itself) && !steers_itself;
    for (const char *const *key = NAMES(COMMAND_KEYS); *key && !commands; key++) {
        commands = doc_get(item, *key) != NULL;
    }
    if (commands) {
        partial_input_t *added =
            add_input(parser, packed, (level_input_t){.tick = tick, .kind = LEVEL_INPUT_COMMAND});
        added->given = read_command(parser, item, &added->input.command);
    }
    if (steers_itself) {
        add_input(parser, packed, (level_input_t){.tick = tick, .kind = LEVEL_INPUT_AUTOPILOT});
    }
}

static void pack_input(parser_t *parser, const doc_node_t *item, arena_array_t *packed) {
    doc_check_keys(parser, item, NAMES("tick", COMMAND_KEYS, "set", "place", "autopilot"));
    const int32_t tick = read_tick(parser, item);
    for (const doc_node_t *entry = doc_entries(parser, doc_get(item, "set")); entry;
         entry = entry->next) {
        add_input(
            parser, packed,
            (level_input_t){tick, LEVEL_INPUT_SETTING, .setting = read_setting(parser, entry)});
    }
    const doc_node_t *place = doc_get(item, "place");
    if (place) {
        add_input(parser, packed,
                  (level_input_t){tick, LEVEL_INPUT_PLACE, .place = doc_point(parser, place)});
    }
    pack_command(parser, item, tick, packed);
}

static int compare_inputs(const void *a, const void *b) {
    const partial_input_t *first = a;
    const partial_input_t *second = b;
    if (first->input.tick != second->input.tick) {
        return first->input.tick - second->input.tick;
    }
    return (first->order > second->order) - (first->order < second->order);
}

/* Sorts by tick and makes each command whole. The result takes the array's own memory, so that a
 * long recording is not held twice. */
static const level_input_t *settle_inputs(const arena_array_t *packed) {
    partial_input_t *loose = packed->items;
    level_input_t *settled = packed->items;
    if (packed->count > 0) {
        qsort(loose, packed->count, sizeof *loose, compare_inputs);
    }
    sc_command held = {0};
    for (size_t i = 0; i < packed->count; i++) {
        partial_input_t next = loose[i];
        if (next.input.kind == LEVEL_INPUT_COMMAND) {
            change_command(&held, &next);
            next.input.command = held;
        }
        memcpy(&settled[i], &next.input, sizeof *settled);
    }
    return settled;
}

static void pack_hash(parser_t *parser, const doc_node_t *item, arena_array_t *packed) {
    doc_check_keys(parser, item, NAMES("tick", "hash"));
    const level_hash_t *hashes = packed->items;
    const int32_t last = packed->count ? hashes[packed->count - 1].tick : 0;
    const int32_t tick = read_tick(parser, item);
    if (tick < last) {
        parse_fail(parser, item->at, "tick %d comes after tick %d; put the hashes in order", tick,
                   last);
    }
    const doc_node_t *node = doc_need(parser, item, "hash", "hash: \"0123456789abcdef\"");
    const char *text = doc_text(parser, node);
    if (strlen(text) != HASH_DIGITS || text[strspn(text, "0123456789abcdefABCDEF")]) {
        parse_fail(parser, node->at,
                   "\"%.80s\" is not a hash; give its %d hex digits, or remove the entry", text,
                   HASH_DIGITS);
    }
    arena_array_add(parser, packed, &(level_hash_t){tick, strtoull(text, NULL, 16)});
}

const doc_packer_t INPUT_PACKER = {"input", sizeof(partial_input_t), pack_input};
const doc_packer_t HASH_PACKER = {"hashes", sizeof(level_hash_t), pack_hash};

void read_scenario_sections(loader_t *loader) {
    parser_t *parser = loader->parser;
    level_scenario_t *scenario = &loader->out->scenario;
    const doc_node_t *root = loader->root;
    const doc_node_t *ticks = doc_get(root, "ticks");
    const doc_node_t *simulation = doc_get(root, "simulation");
    const arena_array_t *inputs = doc_packed(parser, doc_get(root, "input"), &INPUT_PACKER);
    const arena_array_t *hashes = doc_packed(parser, doc_get(root, "hashes"), &HASH_PACKER);
    loader->out->versus =
        read_settings(parser, doc_get(root, "versus"), &loader->out->versus_count);
    scenario->settings = read_settings(parser, doc_get(root, "set"), &scenario->setting_count);
    scenario->ticks = ticks ? doc_whole(parser, ticks, 0, LEVEL_MAX_TICKS) : LEVEL_DEFAULT_TICKS;
    scenario->simulation = simulation ? (uint32_t)doc_whole(parser, simulation, 0, INT32_MAX) : 0;
    scenario->inputs = settle_inputs(inputs);
    scenario->input_count = inputs->count;
    scenario->hashes = hashes->items;
    scenario->hash_count = hashes->count;
}
