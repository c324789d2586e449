/* Adds the workbench's own keys, and a scenario, to what the game's writer gives. */
#include "level/level_write.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "game/format/level_writer.h"
#include "level/loader.h"
#include "level/mesh/art_recording.h"
#include "platform/file.h"

enum {
    MAX_WORD_LENGTH = 64
};

/* ---- Keys that are only shown ---------------------------------------------------------------- */

static void put_scalar(sc_yaml_out *out, const char *text) {
    const size_t length = strlen(text);
    const bool is_number = strspn(text, "0123456789+-.e") == length && strpbrk(text, "0123456789");
    if (is_number && length <= MAX_WORD_LENGTH) {
        sc_put(out, "%s", text);
    } else {
        sc_put_text(out, text);
    }
}

static void put_node(sc_yaml_out *out, const doc_node_t *node) {
    if (node->kind == DOC_TEXT) {
        put_scalar(out, node->text);
        return;
    }
    if (node->kind != DOC_LIST && node->kind != DOC_MAP) {
        sc_put(out, "null");
        return;
    }
    sc_put(out, "%s", node->kind == DOC_MAP ? "{" : "[");
    for (const doc_node_t *child = node->first; child; child = child->next) {
        if (node->kind == DOC_MAP) {
            sc_put_text(out, child->key);
            sc_put(out, ": ");
        }
        put_node(out, child);
        sc_put(out, "%s", child->next ? ", " : "");
    }
    sc_put(out, "%s", node->kind == DOC_MAP ? "}" : "]");
}

/* In full, since its default depends on what the level was made from. */
static void put_framing(sc_yaml_out *out, const level_t *level) {
    const level_framing_t *framing = &level->framing;
    sc_put_vector(out, "framing: {offset: ", framing->offset);
    sc_put_float(out, ", fov: ", framing->fov);
    if (framing->fixed) {
        sc_put_place(out, ", target: ", level->desc.world, framing->target);
    }
    sc_put(out, "}\n");
}

/* As the file gave them, with a line for each item of a list. */
static void put_own_keys(sc_yaml_out *out, const level_t *level, const char *const *keys) {
    for (const char *const *key = keys; *key; key++) {
        const doc_node_t *node = doc_get(level->store->root, *key);
        const bool has_items = node && node->kind == DOC_LIST && node->first;
        if (!node) {
            continue;
        }
        sc_put(out, "%s:", *key);
        for (const doc_node_t *item = has_items ? node->first : node; item;
             item = has_items ? item->next : NULL) {
            sc_put(out, "%s", has_items ? "\n  - " : " ");
            put_node(out, item);
        }
        sc_put(out, "\n");
    }
}

static void put_notes(sc_yaml_out *out, const level_text_t *text) {
    for (uint32_t i = 0; i < text->note_count; i++) {
        sc_put(out, "%s  - ", i == 0 ? "notes:\n" : "");
        sc_put_text(out, text->notes[i]);
        sc_put(out, "\n");
    }
}

static void put_model(const void *user, sc_yaml_out *out, int32_t actor, int indent) {
    const level_t *level = user;
    write_model(out, indent, actor >= 0 ? &level->guards[actor].model : &level->hero_model);
}

static void put_looks(const void *user, sc_yaml_out *out, uint32_t solid, const char *after) {
    const level_t *level = user;
    write_solid_looks(out, &level->art.solids[solid], after);
}

/* ---- The scenario ---------------------------------------------------------------------------- */

static void put_capacity(sc_yaml_out *out, const sc_capacity *capacity) {
    if (capacity->heroes > 1 || capacity->spawned_guards > 0 || capacity->added_solids > 0) {
        sc_put(out, "capacity: {heroes: %u, spawned_guards: %u, added_solids: %u}\n",
               capacity->heroes, capacity->spawned_guards, capacity->added_solids);
    }
}

static void put_definitions(sc_yaml_out *out, const sc_level_desc *desc) {
    sc_array bytes = {0};
    for (size_t i = 0; i < (size_t)desc->guard_kind_count + desc->shape_count; i++) {
        sc_array_clear(&bytes);
        sc_write_definition(out, sc_export_definition(desc, i, &bytes), &bytes);
        out->failed |= bytes.failed;
    }
    sc_array_release(&bytes);
}

static void put_input(sc_yaml_out *out, const level_t *level, const level_scenario_t *scenario) {
    sc_command held[SC_MAX_HEROES] = {{0}};
    if (scenario->input_count == 0 && !scenario->start_state &&
        level->desc.guard_kind_count + level->desc.shape_count == 0) {
        return;
    }
    sc_put(out, "input:\n");
    put_definitions(out, &level->desc);
    if (scenario->start_state) {
        sc_write_operation(out, scenario->start_state, held, &level->scope);
    }
    for (size_t i = 0; i < scenario->input_count; i++) {
        const sc_operation *op = &scenario->inputs[i];
        sc_command *own = &held[op->actor < 0 ? sc_hero_slot(op->actor) : 0];
        sc_write_operation(out, op, own, &level->scope);
        *own = op->kind == SC_OP_COMMAND ? op->command : *own;
    }
}

static void put_expectation(sc_yaml_out *out, const level_expectation_t *expectation) {
    sc_put(out, "  - {%s: ", LEVEL_QUANTIFIER_NAMES[expectation->quantifier]);
    sc_put_text(out, expectation->text);
    if (expectation->last != LEVEL_TO_THE_END) {
        sc_put(out, ", ticks: [%d, %d]", expectation->first, expectation->last);
    } else if (expectation->first > 0) {
        sc_put(out, ", ticks: [%d, end]", expectation->first);
    }
    sc_put(out, "}\n");
}

/* Expectations come last, so that one more is a line added to the end of the file. */
static void put_scenario(sc_yaml_out *out, const level_t *level, const level_scenario_t *scenario) {
    put_capacity(out, &level->capacity);
    sc_put(out, "ticks: %d\n", scenario->ticks);
    put_input(out, level, scenario);
    if (scenario->simulation > 0) {
        sc_put(out, "simulation: %u\n", scenario->simulation);
    }
    for (size_t i = 0; i < scenario->hash_count; i++) {
        sc_put(out, "%s", i == 0 ? "hashes:\n" : "");
        sc_write_hash(out, scenario->hashes[i].tick, scenario->hashes[i].hash);
    }
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        sc_put(out, "%s", i == 0 ? "expect:\n" : "");
        put_expectation(out, &scenario->expectations[i]);
    }
}

/* ---- The file -------------------------------------------------------------------------------- */

typedef struct counted_stream {
    FILE *stream;
    size_t size;
} counted_stream_t;

static bool write_bytes(void *user, const char *bytes, size_t size) {
    counted_stream_t *out = user;
    out->size += size;
    return out->size <= FILE_MAX_BYTES && fwrite(bytes, 1, size, out->stream) == size;
}

sc_result level_write_captioned(FILE *stream, const level_t *level, const level_text_t *caption,
                                const level_scenario_t *scenario, sc_error *error) {
    counted_stream_t counted = {stream, 0};
    sc_yaml_out out = {.write = write_bytes, .user = &counted};
    sc_level_desc desc = level->desc;
    desc.title = caption ? caption->title : desc.title;
    sc_write_level(&out, &desc,
                   &(sc_writer_hooks){.actor = put_model, .solid = put_looks, .user = level});
    if (caption || level->bare) { /* a bare map's notes are in no file */
        put_notes(&out, caption ? caption : &level->english);
    } else {
        put_own_keys(&out, level, NAMES("notes", "ko"));
    }
    put_own_keys(&out, level, NAMES("view", "versus", "route", "audit"));
    put_framing(&out, level);
    write_art(&out, &level->art);
    put_scenario(&out, level, scenario);
    sc_put_flush(&out);
    if (counted.size > FILE_MAX_BYTES) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "the recording would be over the limit of %d MiB; record a shorter run",
                       FILE_MAX_BYTES >> 20);
    }
    return out.failed || fflush(stream) != 0
               ? SC_FAIL(error, SC_IO_FAILED, "cannot write: %s", errno_text(errno))
               : SC_OK;
}

sc_result level_write_recording(FILE *stream, const level_t *level,
                                const level_scenario_t *scenario, sc_error *error) {
    return level_write_captioned(stream, level, NULL, scenario, error);
}

sc_result level_save_recording(const char *path, unsigned flags, const level_t *level,
                               const level_scenario_t *scenario, sc_error *error) {
    file_writer_t writer;
    sc_result result = file_begin(path, flags, &writer, error);
    if (result == SC_OK) {
        result = level_write_recording(writer.stream, level, scenario, error);
        if (result != SC_OK && error) {
            locate_message(error, path, WHOLE_FILE);
        }
    }
    if (result != SC_OK) {
        file_abandon(&writer);
        return result;
    }
    return file_commit(&writer, error);
}
