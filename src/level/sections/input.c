/* `set`, `versus`, `ticks`, `input` and `hashes`: what is done in a run, tick by tick. */
#include <stdlib.h>
#include <string.h>

#include "level/sections/sections.h"

#define COMMAND_KEYS "move", "jump", "attack", "light", "yaw", "pitch"

enum {
    HASH_DIGITS = 16
};

static const double STEEPEST_PITCH = 90; /* degrees */

static sc_setting read_setting(reader *in, const doc_node *entry) {
    uint32_t param = 0;
    sc_setting setting = {0};
    insist(in, entry->key_at, sc_param_find(entry->key, &param, &in->error));
    if (entry->kind != DOC_TEXT) {
        refuse(in, entry->key_at, "%s needs one value; write it like `%s: %s`", entry->key,
               entry->key, sc_setting_text((sc_setting){param, SC_PARAMS[param].initial}).text);
    }
    insist(in, entry->at, sc_setting_read(param, entry->text, &setting, &in->error));
    return setting;
}

const sc_setting *read_settings(reader *in, const doc_node *map, uint32_t *count) {
    sc_setting *settings = TAKE(in, in->kept, sc_setting, doc_count(map));
    *count = 0;
    for (const doc_node *entry = doc_entries(in, map); entry; entry = entry->next) {
        settings[(*count)++] = read_setting(in, entry);
    }
    return settings;
}

float read_pitch(reader *in, const doc_node *map, float usual) {
    return (float)doc_number_or(in, map, "pitch", -STEEPEST_PITCH, STEEPEST_PITCH, (double)usual);
}

static void change_switch(reader *in, const doc_node *node, bool *held) {
    if (node) {
        *held = doc_switch(in, node);
    }
}

static sc_command changed_command(reader *in, const doc_node *item, sc_command command) {
    const doc_node *move = doc_get(item, "move");
    const doc_node *yaw = doc_get(item, "yaw");
    if (move) {
        const doc_node *x = doc_tuple(in, move, 2, "[x, z]");
        command.move_x = doc_float(in, x);
        command.move_z = doc_float(in, x->next);
    }
    if (yaw) {
        command.steer_yaw = !doc_is(yaw, "auto");
        command.yaw = command.steer_yaw ? doc_float(in, yaw) : 0;
    }
    command.pitch = read_pitch(in, item, command.pitch);
    change_switch(in, doc_get(item, "jump"), &command.jump);
    change_switch(in, doc_get(item, "attack"), &command.attack);
    change_switch(in, doc_get(item, "light"), &command.light);
    return command;
}

static sc_command last_command(const pile *packed) {
    const level_input *inputs = packed->items;
    for (size_t i = packed->count; i-- > 0;) {
        if (inputs[i].kind == LEVEL_INPUT_COMMAND) {
            return inputs[i].command;
        }
    }
    return (sc_command){0};
}

static int32_t read_tick(reader *in, const doc_node *item, int32_t last) {
    const doc_node *node = doc_need(in, item, "tick", "tick: 1");
    const int32_t tick = doc_whole(in, node, 0, LEVEL_MOST_TICKS);
    if (tick < last) {
        refuse(in, node->at, "tick %d comes after tick %d; put the entries in order", tick, last);
    }
    return tick;
}

static void pack_command(reader *in, const doc_node *item, int32_t tick, pile *packed) {
    const doc_node *autopilot = doc_get(item, "autopilot");
    const bool steers_itself = autopilot && doc_switch(in, autopilot);
    bool commands = autopilot && !steers_itself;
    for (const char *const *key = NAMES(COMMAND_KEYS); *key && !commands; key++) {
        commands = doc_get(item, *key) != NULL;
    }
    if (commands) {
        const sc_command command = changed_command(in, item, last_command(packed));
        pile_add(in, packed, &(level_input){tick, LEVEL_INPUT_COMMAND, .command = command});
    }
    if (steers_itself) {
        pile_add(in, packed, &(level_input){.tick = tick, .kind = LEVEL_INPUT_AUTOPILOT});
    }
}

static void pack_input(reader *in, const doc_node *item, pile *packed) {
    doc_check_keys(in, item, NAMES("tick", COMMAND_KEYS, "set", "place", "autopilot"));
    const level_input *inputs = packed->items;
    const int32_t tick = read_tick(in, item, packed->count ? inputs[packed->count - 1].tick : 0);
    for (const doc_node *entry = doc_entries(in, doc_get(item, "set")); entry;
         entry = entry->next) {
        pile_add(in, packed,
                 &(level_input){tick, LEVEL_INPUT_SETTING, .setting = read_setting(in, entry)});
    }
    const doc_node *place = doc_get(item, "place");
    if (place) {
        pile_add(in, packed,
                 &(level_input){tick, LEVEL_INPUT_PLACE, .place = doc_point(in, place)});
    }
    pack_command(in, item, tick, packed);
}

static void pack_hash(reader *in, const doc_node *item, pile *packed) {
    doc_check_keys(in, item, NAMES("tick", "hash"));
    const level_hash *hashes = packed->items;
    const int32_t tick = read_tick(in, item, packed->count ? hashes[packed->count - 1].tick : 0);
    const doc_node *node = doc_need(in, item, "hash", "hash: \"0123456789abcdef\"");
    const char *text = doc_text(in, node);
    if (strlen(text) != HASH_DIGITS || text[strspn(text, "0123456789abcdefABCDEF")]) {
        refuse(in, node->at, "\"%.80s\" is not a hash; give its %d hex digits, or remove the entry",
               text, HASH_DIGITS);
    }
    pile_add(in, packed, &(level_hash){tick, strtoull(text, NULL, 16)});
}

const doc_packer INPUT_PACKER = {"input", sizeof(level_input), pack_input};
const doc_packer HASH_PACKER = {"hashes", sizeof(level_hash), pack_hash};

void read_script(draft *load) {
    reader *in = load->in;
    level_script *script = &load->out->script;
    const doc_node *root = load->root;
    const doc_node *ticks = doc_get(root, "ticks");
    const doc_node *simulation = doc_get(root, "simulation");
    const pile *inputs = doc_packed(in, doc_get(root, "input"), &INPUT_PACKER);
    const pile *hashes = doc_packed(in, doc_get(root, "hashes"), &HASH_PACKER);
    load->out->versus = read_settings(in, doc_get(root, "versus"), &load->out->versus_count);
    script->settings = read_settings(in, doc_get(root, "set"), &script->setting_count);
    script->ticks = ticks ? doc_whole(in, ticks, 0, LEVEL_MOST_TICKS) : LEVEL_DEFAULT_TICKS;
    script->simulation = simulation ? (uint32_t)doc_whole(in, simulation, 0, INT32_MAX) : 0;
    script->inputs = inputs->items;
    script->input_count = inputs->count;
    script->hashes = hashes->items;
    script->hash_count = hashes->count;
}
