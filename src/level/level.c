/* From a path to a level: what kind of file it is, then its sections in order. */
#include "level/level.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/name_lookup.h"
#include "level/built_in.h"
#include "level/mesh_as_level.h"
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

static void check_format(parser_t *in, const doc_node_t *entry) {
    if (!sc_same_name(entry->key, "sconce")) {
        return;
    }
    if (doc_number(in, entry, 1, INT32_MAX) > LEVEL_FORMAT) {
        parse_fail(
            in, entry->at,
            "the file is in format %s, newer than the %d that this release reads; update Sconce",
            entry->text, LEVEL_FORMAT);
    }
}

static void parse_level_file(loader_t *load, const char *text, size_t size) {
    static const doc_packer_t *const PACKERS[] = {&TRIANGLE_PACKER, &INPUT_PACKER, &HASH_PACKER,
                                                  NULL};
    parser_t *in = load->in;
    if (load->options.scale != 0 || load->options.z_up) {
        parse_fail(
            in, WHOLE_FILE,
            "--scale and --up are for a bare mesh or map; in a level, give the mesh `scale` and "
            "`up`");
    }
    load->text = cursor_open(text, size);
    load->root = doc_parse(in, load->text, &(doc_rules_t){PACKERS, check_format});
    const doc_node_t *format = doc_find(load->root, "sconce");
    if (!format) {
        parse_fail(in, load->root->at, "this is not a level file; one starts with `sconce: %d`%s",
                   LEVEL_FORMAT, size == 0 ? ", and this one is empty" : "");
    }
    check_format(in, format);
    check_for_stray_tree(in, load->root);
    doc_check_keys(in, load->root,
                   NAMES("sconce", "title", "notes", "ko", "view", "framing", "versus", "set",
                         "solids", "grid", "pit", "hero", "guards", "trees", "torches", "lanterns",
                         "teleports", "ticks", "input", "route", "expect", "simulation", "hashes"));
}

/* ---- Opening a path -------------------------------------------------------------------------- */

static void open_built_in(loader_t *load, int cause) {
    parser_t *in = load->in;
    const char *text = built_in_text(in->path);
    if (text) {
        load->out->built_in = true;
        parse_level_file(load, text, strlen(text));
        return;
    }
    if (cause != ENOENT || strpbrk(in->path, "./")) {
        parse_fail(in, WHOLE_FILE, "cannot read: %s; give a level file, a mesh or a map",
                   strerror(cause));
    }
    sc_suggestion suggestion = {.typed = in->path};
    for (size_t i = 0; level_built_in_name(i); i++) {
        sc_suggest(&suggestion, level_built_in_name(i));
    }
    sc_unknown_name(&suggestion, "file or built-in level", &in->error);
    parse_fail(in, WHOLE_FILE, "%s", in->error.message);
}

static void open_path(loader_t *load) {
    parser_t *in = load->in;
    struct stat status;
    const bool exists = stat(in->path, &status) == 0;
    if (!exists || S_ISDIR(status.st_mode)) {
        open_built_in(load, exists ? EISDIR : errno);
        return;
    }
    arena_array_add(in, load->files, &load->out->path);
    if (sc_same_name(file_extension(in->path), ".scen")) {
        parse_fail(in, WHOLE_FILE,
                   "this is a list of paths, not a place; open the .map that it names");
    }
    if (level_is_bare(in->path)) {
        load->bare = true;
        return;
    }
    size_t size = 0;
    const char *text = parser_read_file(in, in->path, &size);
    parse_level_file(load, text, size);
}

static void read_all(parser_t *in, void *context) {
    const load_request_t *asked = context;
    level_t *out = asked->out;
    const char *name = file_name(in->path);
    out->path = parser_printf(in, in->kept, "%s", in->path);
    out->name = parser_printf(in, in->kept, "%.*s", (int)(file_extension(name) - name), name);
    loader_t load = {.in = in, .out = out, .options = asked->options};
    load.files = arena_array_create(in, in->kept, sizeof(const char *));
    if (asked->text) {
        parse_level_file(&load, asked->text, asked->size);
    } else {
        open_path(&load);
    }
    if (load.bare) {
        read_mesh_as_level(&load);
    } else {
        read_world(&load);
    }
    out->store->root = load.root;
    read_presentation(&load);
    read_scenario_sections(&load);
    read_hero(&load);
    read_guards(&load);
    read_props(&load);
    read_route(&load);
    read_expectations(&load);
    if (load.options.replay) {
        use_recording(&load, load.options.replay);
    }
    out->files = load.files->items;
    out->file_count = (uint32_t)load.files->count;
    out->warnings = in->warnings ? in->warnings->items : NULL;
    out->warning_count = in->warnings ? (uint32_t)in->warnings->count : 0;
}

sc_result level_load_text(const char *path, const char *text, size_t size,
                          const level_options_t *options, level_t **loaded, sc_error *error) {
    *loaded = NULL;
    level_t *out = calloc(1, sizeof *out);
    level_store_t *store = calloc(1, sizeof *store);
    if (!out || !store) {
        free(out);
        free(store);
        return SC_NO_MEMORY(error);
    }
    out->store = store;
    load_request_t asked = {text, size, options ? *options : (level_options_t){0}, out};
    parser_t in = {.path = path, .kept = &store->pool};
    const sc_result result = parser_run(&in, read_all, &asked, error);
    if (result != SC_OK) {
        level_destroy(out);
        return result;
    }
    *loaded = out;
    return SC_OK;
}

sc_result level_load(const char *path, const level_options_t *options, level_t **loaded,
                     sc_error *error) {
    return level_load_text(path, NULL, 0, options, loaded, error);
}

void level_destroy(level_t *loaded) {
    if (loaded) {
        sc_arena_release(&loaded->store->pool);
        free(loaded->store);
        free(loaded);
    }
}

sc_params level_params(const level_t *loaded) {
    sc_params params = sc_params_default();
    sc_params_apply(&params, loaded->script.settings, loaded->script.setting_count);
    return params;
}
