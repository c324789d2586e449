/* Writes a level and its scenario as one file. */
#include "level/level_write.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "level/grid/tiles.h"
#include "level/level.h"
#include "level/mesh/embedded.h"
#include "level/yaml/emit.h"
#include "platform/file.h"

/* ---- The level ------------------------------------------------------------------------------- */

/* The level's own document again, so that it reads to the same bits, with all that came from other
 * files or from the command line put into it. */

static void emit_entries(emitter_t *emitter, const doc_node_t *map, const char *const *keys) {
    for (; *keys; keys++) {
        const doc_node_t *entry = doc_get(map, *keys);
        if (entry) {
            emit_word(emitter, *keys);
            emit_node(emitter, entry);
        }
    }
}

static void emit_triangles(emitter_t *emitter, const arena_array_t *packed) {
    const dtriangle_t *triangles = packed->items;
    emit_open_list(emitter, EMIT_BLOCK);
    for (size_t i = 0; i < packed->count; i++) {
        emit_open_list(emitter, EMIT_FLOW);
        for (size_t corner = 0; corner < 3; corner++) {
            emit_point(emitter, triangles[i].corners[corner]);
        }
        emit_close_list(emitter);
    }
    emit_close_list(emitter);
}

static void emit_solid(emitter_t *emitter, const doc_node_t *node, const triangle_soup_t *mesh) {
    const doc_node_t *triangles = doc_get(node, "triangles");
    if (mesh->count == 0 && !(triangles && triangles->kind == DOC_PACKED)) {
        emit_node(emitter, node);
        return;
    }
    emit_open_map(emitter, EMIT_BLOCK);
    if (mesh->count > 0) {
        emit_entries(emitter, node, NAMES("name"));
        emit_word(emitter, "at");
        emit_point(emitter, mesh->at);
        emit_word(emitter, "mesh");
        emit_embedded_mesh(emitter, mesh->corners, mesh->colours, mesh->surfaces, mesh->count);
    } else {
        emit_entries(emitter, node, NAMES("name", "at", "zone", "deadly", "colour"));
        emit_word(emitter, "triangles");
        emit_triangles(emitter, triangles->packed);
    }
    emit_close_map(emitter);
}

static void emit_solids(emitter_t *emitter, const level_store_t *store) {
    const triangle_soup_t *mesh = store->soups;
    emit_word(emitter, "solids");
    emit_open_list(emitter, EMIT_BLOCK);
    for (const doc_node_t *node =
             doc_items(emitter->parser, doc_get(store->root, "solids"), UINT32_MAX);
         node; node = node->next) {
        emit_solid(emitter, node, mesh++);
    }
    emit_close_list(emitter);
}

static void emit_grid(emitter_t *emitter, const level_store_t *store) {
    const tile_grid_t *grid = store->tiles;
    const size_t columns = (size_t)grid->columns;
    char *map = PARSER_NEW(emitter->parser, &emitter->parser->scratch, char,
                           (columns + 1) * (size_t)grid->rows + 1);
    for (size_t row = 0; row < (size_t)grid->rows; row++) {
        memcpy(map + row * (columns + 1), grid->letters + row * columns, columns);
        map[row * (columns + 1) + columns] = '\n';
    }
    emit_word(emitter, "grid");
    emit_open_map(emitter, EMIT_BLOCK);
    emit_entries(emitter, doc_get(store->root, "grid"), NAMES("at", "cell", "height"));
    emit_word(emitter, "map");
    emit_text(emitter, map, DOC_LITERAL);
    emit_close_map(emitter);
}

static void emit_model(emitter_t *emitter, const level_model_t *model) {
    if (model->triangle_count > 0) {
        emit_word(emitter, "model");
        emit_open_map(emitter, EMIT_BLOCK);
        emit_word(emitter, "mesh");
        emit_embedded_mesh(emitter, model->corners, model->colours, NULL, model->triangle_count);
        emit_close_map(emitter);
    }
}

static void emit_hero(emitter_t *emitter, const level_t *level) {
    emit_word(emitter, "hero");
    emit_open_map(emitter, level->hero_model.triangle_count > 0 ? EMIT_BLOCK : EMIT_FLOW);
    emit_word(emitter, "at");
    emit_point(emitter, level->store->hero);
    emit_word(emitter, "yaw");
    emit_float(emitter, level->spawns.start_yaw);
    emit_model(emitter, &level->hero_model);
    emit_close_map(emitter);
}

static void emit_guards(emitter_t *emitter, const level_t *level) {
    const doc_node_t *node =
        doc_items(emitter->parser, doc_get(level->store->root, "guards"), UINT32_MAX);
    if (!node) {
        return;
    }
    emit_word(emitter, "guards");
    emit_open_list(emitter, EMIT_BLOCK);
    for (const level_guard_t *guard = level->guards; node; node = node->next, guard++) {
        emit_open_map(emitter, EMIT_BLOCK);
        emit_entries(emitter, node, NAMES("name", "at", "yaw", "patrol", "tree", "set"));
        emit_model(emitter, &guard->model);
        emit_close_map(emitter);
    }
    emit_close_list(emitter);
}

/* A title that came from a file's name stays with the run, if that name is text. */
static void emit_title(emitter_t *emitter, const level_t *level) {
    if (emit_can_hold(level->english.title)) {
        emit_word(emitter, "title");
        emit_text(emitter, level->english.title, DOC_QUOTED);
    }
}

static void emit_level(emitter_t *emitter, const level_t *level) {
    const level_store_t *store = level->store;
    emit_title(emitter, level);
    emit_entries(emitter, store->root, NAMES("notes", "ko", "view", "framing", "versus", "pit"));
    emit_hero(emitter, level);
    emit_guards(emitter, level);
    emit_entries(emitter, store->root, NAMES("trees", "torches", "lanterns", "teleports", "route"));
    if (store->tiles) {
        emit_grid(emitter, store);
    }
    if (level->solids[0].kind != LEVEL_GRID) {
        emit_solids(emitter, store);
    }
}

/* ---- The scenario ---------------------------------------------------------------------------- */

/* A run's settings, expectations, input and hashes, as a level file gives them. */

static void emit_settings(emitter_t *emitter, const sc_setting *settings, size_t count) {
    emit_word(emitter, "set");
    emit_open_map(emitter, EMIT_FLOW);
    for (size_t i = 0; i < count; i++) {
        emit_word(emitter, SC_PARAMS[settings[i].param].name);
        emit_word(emitter, sc_setting_text(settings[i]).text);
    }
    emit_close_map(emitter);
}

static void emit_expectation(emitter_t *emitter, const level_expectation_t *expectation) {
    emit_open_map(emitter, EMIT_FLOW);
    emit_word(emitter, LEVEL_QUANTIFIER_NAMES[expectation->quantifier]);
    emit_word(emitter, expectation->text);
    if (expectation->first > 0 || expectation->last != LEVEL_TO_THE_END) {
        emit_word(emitter, "ticks");
        emit_open_list(emitter, EMIT_FLOW);
        emit_whole(emitter, expectation->first);
        if (expectation->last == LEVEL_TO_THE_END) {
            emit_word(emitter, "end");
        } else {
            emit_whole(emitter, expectation->last);
        }
        emit_close_list(emitter);
    }
    emit_close_map(emitter);
}

/* 0 and -0 lead to different hashes. */
static bool bits_differ(float a, float b) {
    return a != b || !signbit(a) != !signbit(b);
}

static bool emit_switch(emitter_t *emitter, const char *key, bool now, bool before) {
    if (now != before) {
        emit_word(emitter, key);
        emit_word(emitter, now ? "true" : "false");
    }
    return now != before;
}

/* Only what has changed; but one key at least, since a command also takes over from the route. */
static void emit_command(emitter_t *emitter, const sc_command *now, const sc_command *before) {
    bool said = emit_switch(emitter, "jump", now->jump, before->jump);
    said |= emit_switch(emitter, "attack", now->attack, before->attack);
    said |= emit_switch(emitter, "light", now->light, before->light);
    if (now->steer_yaw != before->steer_yaw ||
        (now->steer_yaw && bits_differ(now->yaw, before->yaw))) {
        emit_word(emitter, "yaw");
        emit_word(emitter, now->steer_yaw ? sc_format_float(now->yaw).text : "auto");
        said = true;
    }
    if (bits_differ(now->pitch, before->pitch)) {
        emit_word(emitter, "pitch");
        emit_float(emitter, now->pitch);
        said = true;
    }
    if (!said || bits_differ(now->move_x, before->move_x) ||
        bits_differ(now->move_z, before->move_z)) {
        emit_word(emitter, "move");
        emit_open_list(emitter, EMIT_FLOW);
        emit_float(emitter, now->move_x);
        emit_float(emitter, now->move_z);
        emit_close_list(emitter);
    }
}

static void open_entry(emitter_t *emitter, int32_t tick) {
    emit_open_map(emitter, EMIT_FLOW);
    emit_word(emitter, "tick");
    emit_whole(emitter, tick);
}

static void emit_inputs(emitter_t *emitter, const level_input_t *inputs, size_t count) {
    const sc_command *before = &(const sc_command){0};
    emit_word(emitter, "input");
    emit_open_list(emitter, EMIT_BLOCK);
    for (size_t i = 0; i < count; i++) {
        open_entry(emitter, inputs[i].tick);
        switch (inputs[i].kind) {
        case LEVEL_INPUT_COMMAND:
            emit_command(emitter, &inputs[i].command, before);
            before = &inputs[i].command;
            break;
        case LEVEL_INPUT_SETTING:
            emit_settings(emitter, &inputs[i].setting, 1);
            break;
        case LEVEL_INPUT_PLACE:
            emit_word(emitter, "place");
            emit_point(emitter, inputs[i].place);
            break;
        case LEVEL_INPUT_AUTOPILOT:
            emit_switch(emitter, "autopilot", true, false);
            break;
        }
        emit_close_map(emitter);
    }
    emit_close_list(emitter);
}

static void emit_hashes(emitter_t *emitter, const level_hash_t *hashes, size_t count) {
    emit_word(emitter, "hashes");
    emit_open_list(emitter, EMIT_BLOCK);
    for (size_t i = 0; i < count; i++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%016" PRIx64, hashes[i].hash);
        open_entry(emitter, hashes[i].tick);
        emit_word(emitter, "hash");
        emit_text(emitter, digits, DOC_QUOTED);
        emit_close_map(emitter);
    }
    emit_close_list(emitter);
}

/* Expectations come last, so that one more is a line added to the end of the file. */
static void emit_scenario(emitter_t *emitter, const level_scenario_t *scenario) {
    if (scenario->setting_count > 0) {
        emit_settings(emitter, scenario->settings, scenario->setting_count);
    }
    emit_word(emitter, "ticks");
    emit_whole(emitter, scenario->ticks);
    if (scenario->input_count > 0) {
        emit_inputs(emitter, scenario->inputs, scenario->input_count);
    }
    if (scenario->simulation > 0) {
        emit_word(emitter, "simulation");
        emit_whole(emitter, scenario->simulation);
    }
    if (scenario->hash_count > 0) {
        emit_hashes(emitter, scenario->hashes, scenario->hash_count);
    }
    if (scenario->expectation_count > 0) {
        emit_word(emitter, "expect");
        emit_open_list(emitter, EMIT_BLOCK);
        for (uint32_t i = 0; i < scenario->expectation_count; i++) {
            emit_expectation(emitter, &scenario->expectations[i]);
        }
        emit_close_list(emitter);
    }
}

/* ---- The file -------------------------------------------------------------------------------- */

typedef struct write_job {
    FILE *stream;
    const level_t *level;
    const level_scenario_t *scenario;
} write_job_t;

static void emit_recording(parser_t *parser, void *context) {
    const write_job_t *job = context;
    emitter_t *emitter = emit_begin(parser, job->stream);
    emit_open_map(emitter, EMIT_BLOCK);
    emit_word(emitter, "sconce");
    emit_whole(emitter, LEVEL_FORMAT);
    emit_level(emitter, job->level);
    emit_scenario(emitter, job->scenario);
    emit_close_map(emitter);
    emit_end(emitter);
}

static sc_result write_named(const char *path, write_job_t job, sc_error *error) {
    parser_t parser = {.path = path};
    return parser_run(&parser, emit_recording, &job, error);
}

sc_result level_write_recording(FILE *out, const level_t *level, const level_scenario_t *scenario,
                                sc_error *error) {
    return write_named(NULL, (write_job_t){out, level, scenario}, error);
}

sc_result level_save_recording(const char *path, unsigned flags, const level_t *level,
                               const level_scenario_t *scenario, sc_error *error) {
    file_writer_t writer;
    sc_result result = file_begin(path, flags, &writer, error);
    if (result == SC_OK) {
        result = write_named(path, (write_job_t){writer.stream, level, scenario}, error);
    }
    if (result != SC_OK) {
        file_abandon(&writer);
        return result;
    }
    return file_commit(&writer, error);
}
