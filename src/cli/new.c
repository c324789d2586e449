/* sconce new: a commented level to start from, on its own or round a mesh. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "game/triggers.h"
#include "level/auto_spawn/auto_spawn.h"
#include "platform/file.h"

enum {
    MESH
};

enum {
    NAMES_WIDTH = 72 /* bytes of names and their quotes in one line of a comment */
};

static const option_spec_t OPTIONS[] = {
    [MESH] = {"mesh", 0, "MESH", TR_LATER("build it round this mesh, Quake map or Moving AI map")},
};

static const unsigned char STARTER[] = {
#include "cli/starter.yaml.inc"
};

/* The way from a file's folder to another file, so that the two can be moved together. */
static sc_result path_from(const char *file, const char *target, char way[PATH_MAX],
                           sc_error *error) {
    char folder[PATH_MAX];
    char from[PATH_MAX];
    char to[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(file_name(file) - file), file);
    if (!realpath(folder, from)) {
        return SC_FAIL(error, SC_IO_FAILED, "%s: its folder is not there; make that first", file);
    }
    snprintf(folder, sizeof folder, "%.*s.", (int)(file_name(target) - target), target);
    if (!realpath(folder, to)) {
        return SC_FAIL(error, SC_IO_FAILED, "%s: its folder is not there", target);
    }
    const char *up = from;
    const char *down = to;
    while (up[0] && up[1] && strcspn(up + 1, "/") == strcspn(down + (*down != 0), "/") &&
           strncmp(up, down, 1 + strcspn(up + 1, "/")) == 0) {
        down += 1 + strcspn(up + 1, "/");
        up += 1 + strcspn(up + 1, "/");
    }
    FILE *out = fmemopen(way, PATH_MAX, "w");
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    const bool share_nothing = up == from; /* then the whole path is the clearer */
    for (; !share_nothing && *up; up++) {
        fputs(*up == '/' ? "../" : "", out);
    }
    down += !share_nothing && *down;
    fprintf(out, "%s%s%s", down, *down && strcmp(down, "/") != 0 ? "/" : "", file_name(target));
    fclose(out);
    return SC_OK;
}

static short_string_t place_text(sc_point place) {
    return short_string_of("[%s, %s, %s]", sc_format_double(place.x).text,
                           sc_format_double(place.y).text, sc_format_double(place.z).text);
}

static void put_names(FILE *out, const char *label, const level_names_t *list) {
    size_t used = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const size_t length = strlen(list->names[i]) + strlen(" \"\"");
        if (i == 0 || used + length > NAMES_WIDTH) {
            fprintf(out, "\n    #   %-10s", i == 0 ? label : "");
            used = 0;
        }
        fputc(' ', out);
        text_put_json(out, list->names[i]);
        used += length;
    }
    fputs(list->has_more ? " and more" : "", out);
}

static void put_surfaces(FILE *out, const level_bare_mesh_t *mesh) {
    const level_names_t *examples = mesh->materials.count > 0 ? &mesh->materials : &mesh->objects;
    if (examples->count == 0) {
        return;
    }
    fputs("\n    # A zone, `deadly: on` or a colour can go by any of these names; * is any text.",
          out);
    put_names(out, "materials", &mesh->materials);
    put_names(out, "objects", &mesh->objects);
    fputs("\n    # surfaces: {", out);
    text_put_json(out, examples->names[0]);
    fputs(": {zone: meadow}}", out);
}

/* JSON's strings are YAML's too. */
static void put_source(FILE *out, const cli_request_t *request, const level_t *bare,
                       const char *way) {
    const bool is_map = bare->desc.solids[0].kind == SC_SOLID_GRID;
    fputs(is_map ? "grid:\n  file: " : "solids:\n  - mesh: ", out);
    text_put_json(out, way);
    if (request->scale) {
        fprintf(out, is_map ? "\n  cell: %s" : "\n    scale: %s", request->scale);
    }
    if (request->up && !is_map) {
        fprintf(out, "\n    up: %s", request->up);
    }
    if (!is_map) {
        fputs("\n    # The places below suit the mesh as it lies now. For another size or axis, run"
              "\n    # `sconce new` again with --scale or --up.",
              out);
        put_surfaces(out, &bare->bare_mesh);
    }
    fputc('\n', out);
}

static void put_ground(FILE *out, const level_t *bare) {
    for (uint32_t i = 1; i < bare->desc.solid_count; i++) {
        fprintf(out, "  - box: [%s, %s]\n",
                place_text(sc_world_point(bare->desc.world, bare->desc.solids[i].box.low)).text,
                place_text(sc_world_point(bare->desc.world, bare->desc.solids[i].box.high)).text);
    }
}

static void put_guard(FILE *out, const level_auto_spawns_t *spawns) {
    const short_string_t post = place_text(spawns->patrol[0]);
    fprintf(out,
            "\n# A guard finds its own way from each point of its patrol to the next.\n"
            "guards:\n"
            "  - name: grik\n"
            "    at: %s\n"
            "    patrol: [%s, %s]\n"
            "\n# The autopilot, which plays until you take over. `to` walks straight; `go` finds a "
            "way.\n"
            "ticks: 900\n"
            "route:\n",
            post.text, place_text(spawns->patrol[1]).text, post.text);
    for (uint32_t i = 1; i < spawns->trail_count; i++) {
        const bool is_last = i + 1 == spawns->trail_count;
        fprintf(out, "  - {to: %s%s}\n", place_text(spawns->trail[i]).text,
                is_last ? ", until: grik.state == chase, timeout: 10" : "");
    }
    for (uint32_t i = spawns->trail_count - 1; i-- > 0;) {
        fprintf(out, "  - {to: %s%s}\n", place_text(spawns->trail[i]).text,
                i == 0 ? ", wait: 3" : "");
    }
    fputs("\n# `sconce check FILE` plays the run and tests these.\n"
          "expect:\n"
          "  - eventually: grik.state == chase\n",
          out);
}

/* On the far side from the quarter view's camera, and at about the height of a wall torch. */
static sc_point torch_behind(sc_point hero) {
    return (sc_point){round(hero.x) - 1.5, round(hero.y * 10 + 18) / 10, round(hero.z) - 1.5};
}

static void put_heading(FILE *out, const level_t *bare) {
    const char *starter = (const char *)STARTER;
    fprintf(out, "%.*s", (int)(strstr(starter, "title:") - starter), starter);
    fputs("title: ", out);
    text_put_json(out, bare->name);
    fputs("\n\n# Tuning. `sconce params` lists every name.\n", out);
}

static bool has_goal(const sc_level_desc *desc) {
    for (uint32_t i = 0; i < desc->trigger_count; i++) {
        for (uint32_t k = 0; k < desc->triggers[i].effect_count; k++) {
            if (strcmp(SC_EFFECTS[desc->triggers[i].effects[k].kind].name, "goal") == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The map has its own guards and lights, and its start should follow the editor. */
static void put_quake_level(FILE *out, const cli_request_t *request, const level_t *bare,
                            const char *way, const char *textures) {
    const sc_level_desc *desc = &bare->desc;
    put_heading(out, bare);
    fputs("# These give Quake's size, speed and jump, and no flight.\nset:\n", out);
    for (uint32_t i = 0; i < desc->setting_count; i++) {
        fprintf(out, "  %s: %s\n", SC_PARAMS[desc->settings[i].param].name,
                sc_setting_text(desc->settings[i]).text);
    }
    fputs("\n# The map brings its start, doors, lifts, triggers, lights and monsters.\n"
          "solids:\n  - mesh: ",
          out);
    text_put_json(out, way);
    if (request->scale) {
        fprintf(out, "\n    scale: %s", request->scale);
    }
    fputs(request->textures ? "\n    textures: " : "\n    # textures: ", out);
    text_put_json(out, textures);
    put_surfaces(out, &bare->bare_mesh);
    fprintf(out, "\n\n%shero: {at: %s, yaw: %s}\n",
            bare->bare_mesh.has_start && !request->hero ? "# To start somewhere else:\n# " : "",
            place_text(sc_world_point(desc->world, desc->start)).text,
            sc_format_float(desc->start_yaw).text);
    if (has_goal(desc)) {
        fputs("\n# `sconce audit FILE` searches for a run to the exit.\n"
              "audit:\n  - possible: event == goal\n",
              out);
    }
}

static void put_level(FILE *out, const cli_request_t *request, const level_t *bare, const char *way,
                      const level_auto_spawns_t *spawns) {
    put_heading(out, bare);
    fputs("set: {jump.speed: 6.8}\n\n", out);
    put_source(out, request, bare, way);
    put_ground(out, bare);
    fprintf(out,
            "\n# While playing, :here shows where the hero stands, and :place X,Y,Z moves it.\n"
            "hero: {at: %s, yaw: %s}\n"
            "torches: [%s]\n",
            place_text(spawns->hero).text, sc_format_float(spawns->hero_yaw).text,
            place_text(torch_behind(spawns->hero)).text);
    if (spawns->has_patrol) {
        put_guard(out, spawns);
    }
}

/* Every place in the level would be wrong once the mesh was put right, so ask before writing. */
static sc_result check_units(const level_t *bare, sc_error *error) {
    static const struct {
        const char *seems, *mend, *keep;
    } DOUBTS[] = {
        {TR_LATER("be in centimetres"), "--scale 0.01", "--scale 1"},
        {TR_LATER("stand on its side"), "--up z", "--up y"},
        {TR_LATER("be in centimetres and to stand on its side"), "--scale 0.01 --up z",
         "--scale 1 --up y"},
    };
    const int32_t doubt = bare->bare_mesh.seems_centimetres + 2 * bare->bare_mesh.seems_z_up - 1;
    if (doubt < 0) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   "%.200s seems to %s, so nothing was written; run this again with %s, or with %s "
                   "to take it as it is",
                   bare->path, tr(DOUBTS[doubt].seems), DOUBTS[doubt].mend, DOUBTS[doubt].keep);
}

static sc_result write_around_mesh(const cli_request_t *request, const level_t *bare,
                                   sc_error *error) {
    if (!bare->bare) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "--mesh: %s is a level; give a mesh or a map",
                       bare->path);
    }
    const bool is_quake = bare->bare_mesh.is_quake_map;
    char way[PATH_MAX];
    char textures[PATH_MAX] = "textures";
    level_auto_spawns_t spawns;
    file_writer_t writer;
    sc_result result = check_units(bare, error);
    if (result == SC_OK) {
        result = path_from(request->file, bare->path, way, error);
    }
    if (result == SC_OK && request->textures) {
        result = path_from(request->file, request->textures, textures, error);
    }
    if (result == SC_OK && !is_quake) {
        result = level_find_patrol(bare, &spawns, error);
    }
    if (result == SC_OK) {
        result = file_begin(request->file, FILE_KEEP_EXISTING, &writer, error);
    }
    if (result != SC_OK) {
        return result;
    }
    for (uint32_t i = 0; i < bare->warning_count; i++) {
        cli_note(bare->warnings[i]);
    }
    if (is_quake) {
        put_quake_level(writer.stream, request, bare, way, *textures ? textures : ".");
    } else {
        put_level(writer.stream, request, bare, way, &spawns);
    }
    return file_commit(&writer, error);
}

static sc_result write_starter(const cli_request_t *request, sc_error *error) {
    if (request->file_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "new needs a name; try `sconce new crypt.yaml`");
    }
    if (level_is_bare(request->file)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "%s would be opened as a mesh or a map; end the name in .yaml, and give a "
                       "mesh with --mesh",
                       request->file);
    }
    if (!request->own[MESH] && (request->hero || request->scale || request->up)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "--hero, --scale and --up need a mesh; add --mesh");
    }
    if (!request->own[MESH] && request->textures) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "--textures needs a Quake map; add --mesh");
    }
    if (!request->own[MESH]) {
        return file_write(request->file, FILE_KEEP_EXISTING, STARTER, sizeof STARTER - 1, error);
    }
    level_t *bare = NULL;
    sc_result result = cli_load(request, request->own[MESH], &bare, error);
    if (result == SC_OK) {
        result = write_around_mesh(request, bare, error);
    }
    level_destroy(bare);
    return result;
}

static int new_main(const cli_request_t *request) {
    sc_error error;
    if (write_starter(request, &error) != SC_OK) {
        return cli_fail(&error);
    }
    fprintf(stderr, "%s sconce play ", tr("Edit it, and watch it with:"));
    text_put_shell(stderr, request->file);
    fputc('\n', stderr);
    return STATUS_OK;
}

const cli_command_t NEW_COMMAND = {
    .name = "new",
    .operands = "FILE",
    .summary = TR_LATER("write a commented level to start from"),
    .shared = TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = new_main,
};
