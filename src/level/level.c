/* From a path to a level: what kind of file it is, then its sections in order. */
#include "level/level.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/name_lookup.h"
#include "game/format/export.h"
#include "game/format/recorder.h"
#include "level/built_in.h"
#include "level/mesh/art_recording.h"
#include "level/mesh_as_level.h"
#include "level/quake/quake.h"
#include "level/sections/hints.h"
#include "level/sections/sections.h"
#include "platform/file.h"

/* What to load, and where to put it. With no text, the path is opened. */
typedef struct load_request {
    const char *text;
    size_t size;
    level_options_t options;
    level_t *out;
} load_request_t;

/* ---- A level file ---------------------------------------------------------------------------- */

static void check_format(parser_t *parser, const doc_node_t *entry) {
    if (!sc_same_name(entry->key, "sconce")) {
        return;
    }
    if (doc_number(parser, entry, 1, INT32_MAX) > SC_LEVEL_FORMAT) {
        parse_fail(
            parser, entry->at,
            "the file is in format %s, newer than the %d that this release reads; update Sconce",
            entry->text, SC_LEVEL_FORMAT);
    }
}

/* A game that crashed as it recorded may have left half an item. Gives the size without it. */
static size_t whole_items_size(parser_t *parser, const char *text, size_t size) {
    static const char ITEM[] = "\n  - ";
    const char *end = text + size;
    if (size == 0 || end[-1] == '\n') {
        return size;
    }
    const char *start = memmem(text, size, SC_RECORDING_START, strlen(SC_RECORDING_START));
    if (!start) {
        return size;
    }
    for (const char *at = start + 1; at + 1 < end; at++) {
        if (at[0] == '\n' && at[1] != ' ') {
            return size; /* it was ended, or someone has added to it */
        }
    }
    const char *cut = memrchr(text, '\n', size);
    int32_t unclosed = 0;
    for (const char *at = cut; at < end; at++) {
        unclosed += (*at == '{') - (*at == '}');
    }
    if (end[-1] == '}' && unclosed == 0) {
        return size;
    }
    while (memcmp(cut, ITEM, (size_t)mini(sizeof ITEM - 1, (int32_t)(end - cut))) != 0) {
        cut--;
    }
    parse_warn(parser, WHOLE_FILE, "the recording stops in mid-item; playing all that came before");
    return (size_t)(cut - text) + 1;
}

static void parse_level_file(loader_t *loader, const char *text, size_t size) {
    static const doc_packer_t *const PACKERS[] = {&TRIANGLE_PACKER, &INPUT_PACKER, &HASH_PACKER,
                                                  NULL};
    parser_t *parser = loader->parser;
    if (loader->options.scale != 0 || loader->options.z_up) {
        parse_fail(
            parser, WHOLE_FILE,
            "--scale and --up are for a bare mesh or map; in a level, give the mesh `scale` and "
            "`up`");
    }
    if (loader->options.textures) {
        parse_fail(parser, WHOLE_FILE,
                   "--textures is for a bare Quake map; in a level, give the map `textures`");
    }
    if (size >= sizeof SC_LEVEL_MAGIC &&
        memcmp(text, SC_LEVEL_MAGIC "\n", sizeof SC_LEVEL_MAGIC) == 0) {
        parse_fail(parser, WHOLE_FILE,
                   "this is an export, for sc_game_load; open the level that it was made from");
    }
    loader->cursor = cursor_open(text, whole_items_size(parser, text, size));
    loader->root = doc_parse(parser, loader->cursor, &(doc_rules_t){PACKERS, check_format});
    const doc_node_t *format = doc_find(loader->root, "sconce");
    if (!format) {
        parse_fail(parser, loader->root->at,
                   "this is not a level file; one starts with `sconce: %d`%s", SC_LEVEL_FORMAT,
                   size == 0 ? tr(", and this one is empty") : "");
    }
    check_format(parser, format);
    check_for_stray_tree(parser, loader->root);
    doc_check_keys(parser, loader->root,
                   NAMES("sconce", "title", "notes", "ko", "view", "framing", "versus", "set",
                         "solids", "grid", "pit", "hero", "guards", "trees", "torches", "lanterns",
                         "teleports", "flags", "triggers", "ticks", "input", "route", "expect",
                         "simulation", "hashes", "origin", "capacity", "art", "audit"));
}

/* ---- Opening a path -------------------------------------------------------------------------- */

static void open_built_in(loader_t *loader, int cause) {
    parser_t *parser = loader->parser;
    const char *text = built_in_text(parser->path);
    if (text) {
        loader->out->built_in = true;
        parse_level_file(loader, text, strlen(text));
        return;
    }
    if (cause != ENOENT || strpbrk(parser->path, "./")) {
        parse_fail(parser, WHOLE_FILE, "cannot read: %s; give a level file, a mesh or a map",
                   errno_text(cause));
    }
    sc_suggestion suggestion = {.typed = parser->path};
    for (size_t i = 0; level_built_in_name(i); i++) {
        sc_suggest(&suggestion, level_built_in_name(i));
    }
    sc_unknown_name(&suggestion, "file or built-in level", &parser->error);
    parse_fail(parser, WHOLE_FILE, "%s", parser->error.message);
}

static void open_text(loader_t *loader, const char *text, size_t size) {
    loader->bare = level_is_map(loader->parser->path);
    if (loader->bare) {
        loader->cursor = cursor_open(text, size);
    } else {
        parse_level_file(loader, text, size);
    }
}

static void open_path(loader_t *loader) {
    parser_t *parser = loader->parser;
    struct stat status;
    const bool exists = stat(parser->path, &status) == 0;
    if (!exists || S_ISDIR(status.st_mode)) {
        open_built_in(loader, exists ? EISDIR : errno);
        return;
    }
    PARSER_ADD(parser, loader->files, &loader->out->path);
    if (sc_same_name(file_extension(parser->path), ".scen")) {
        parse_fail(parser, WHOLE_FILE,
                   "this is a list of paths, not a place; open the .map that it names");
    }
    if (level_is_bare(parser->path) && !level_is_map(parser->path)) {
        loader->bare = true;
        return;
    }
    size_t size = 0;
    const char *text = parser_read_file(parser, parser->path, &size);
    open_text(loader, text, size);
}

static void read_all(parser_t *parser, void *context) {
    const load_request_t *asked = context;
    level_t *out = asked->out;
    const char *name = file_name(parser->path);
    out->path = parser_printf(parser, parser->kept, "%s", parser->path);
    out->name =
        parser_printf(parser, parser->kept, "%.*s", (int)(file_extension(name) - name), name);
    loader_t loader = {.parser = parser, .out = out, .options = asked->options};
    loader.files = parser_array(parser, parser->kept);
    loader.art = art_loader_create(parser);
    if (asked->text) {
        open_text(&loader, asked->text, asked->size);
    } else {
        open_path(&loader);
    }
    if (loader.bare) {
        read_mesh_as_level(&loader);
    } else {
        read_art(&loader.art, doc_get(loader.root, "art"));
        read_world(&loader);
    }
    out->bare = loader.bare;
    out->store->root = loader.root;
    read_presentation(&loader);
    read_tuning(&loader);
    read_hero(&loader);
    read_guards(&loader);
    quake_add_guards(&loader);
    read_props(&loader);
    read_triggers(&loader);
    read_input(&loader);
    read_trees(&loader);
    check_trigger_conditions(&loader);
    read_route(&loader);
    read_expectations(&loader);
    read_audit(&loader);
    if (loader.options.replay) {
        use_recording(&loader, loader.options.replay);
    }
    art_finish(&loader.art, &out->art);
    out->files = loader.files->items;
    out->file_count = (uint32_t)loader.files->count;
    out->warnings = parser->warnings ? parser->warnings->items : NULL;
    out->warning_count = parser->warnings ? (uint32_t)parser->warnings->count : 0;
}

sc_result level_load_text(const char *path, const char *text, size_t size,
                          const level_options_t *options, level_t **level, sc_error *error) {
    *level = NULL;
    level_t *out = calloc(1, sizeof *out);
    level_store_t *store = calloc(1, sizeof *store);
    if (!out || !store) {
        free(out);
        free(store);
        return SC_NO_MEMORY(error);
    }
    out->store = store;
    load_request_t asked = {text, size, options ? *options : (level_options_t){0}, out};
    parser_t parser = {.path = path, .kept = &store->arena};
    const sc_result result = parser_run(&parser, read_all, &asked, error);
    if (result != SC_OK) {
        level_destroy(out);
        return result;
    }
    *level = out;
    return SC_OK;
}

sc_result level_load(const char *path, const level_options_t *options, level_t **level,
                     sc_error *error) {
    return level_load_text(path, NULL, 0, options, level, error);
}

void level_destroy(level_t *level) {
    if (level) {
        sc_arena_release(&level->store->arena);
        free(level->store);
        free(level);
    }
}

sc_params level_params(const level_t *level) {
    sc_params params = sc_params_default();
    sc_params_apply(&params, level->desc.settings, level->desc.setting_count);
    return params;
}
