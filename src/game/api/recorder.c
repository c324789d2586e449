#include "game/api/recorder.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/trig.h"

static void put(sc_recorder *recorder, const char *format, ...) SC_PRINTF(2, 3);

static void put(sc_recorder *recorder, const char *format, ...) {
    if (!recorder->write || recorder->failed) {
        return;
    }
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    recorder->failed = !recorder->write(recorder->user, line, strlen(line));
}

static void put_point(sc_recorder *recorder, sc_point point) {
    put(recorder, "[%s, %s, %s]", sc_format_double(point.x).text, sc_format_double(point.y).text,
        sc_format_double(point.z).text);
}

static void put_corner(sc_recorder *recorder, sc_vec3 corner, const char *after) {
    put(recorder, "[%s, %s, %s]%s", sc_format_float(corner.x).text, sc_format_float(corner.y).text,
        sc_format_float(corner.z).text, after);
}

/* Triangles keep their order and their offset from the origin, and so their bits. Deadly surfaces
 * are left plain, since a game decides for itself what they do. */
static void put_solids(sc_recorder *recorder, const sc_world *world) {
    const sc_triangle *triangles = sc_world_triangles(world);
    int32_t solid = SC_NO_SOLID;
    uint32_t zone = 0;
    put(recorder, "solids:\n");
    for (uint32_t i = 0; i < sc_world_triangle_count(world) && !recorder->failed; i++) {
        if (sc_world_solid_of(world, i) != solid ||
            (sc_world_surface(world, i) & SC_ZONE_MASK) != zone) {
            solid = sc_world_solid_of(world, i);
            zone = sc_world_surface(world, i) & SC_ZONE_MASK;
            put(recorder, "  - zone: %s\n    at: ", SC_ZONE_NAMES[zone]);
            put_point(recorder, sc_world_origin(world));
            put(recorder, "\n    triangles:\n");
        }
        put(recorder, "      - [");
        put_corner(recorder, triangles[i].a, ", ");
        put_corner(recorder, triangles[i].b, ", ");
        put_corner(recorder, triangles[i].c, "]\n");
    }
}

/* A game's mover has no health to lose, so neither must the workbench's hero. */
static sc_params harmless(sc_params params) {
    for (int32_t zone = 0; zone < SC_ZONES; zone++) {
        params.vitals.zones[zone].health = 0;
    }
    return params;
}

static void put_starting_params(sc_recorder *recorder) {
    const sc_params params = harmless(recorder->starting_params);
    put(recorder, "set:\n");
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting setting = {i, sc_params_get(&params, i)};
        if (setting.value != SC_PARAMS[i].initial) {
            put(recorder, "  %s: %s\n", SC_PARAMS[i].name, sc_setting_text(setting).text);
        }
    }
}

void sc_record_start(sc_recorder *recorder, const sc_game_state *game, sc_writer *write,
                     void *user) {
    const sc_spawns *spawns = &game->def->spawns;
    recorder->write = write;
    recorder->user = user;
    recorder->started = true;
    recorder->too_late = true;
    put(recorder, "sconce: 1\ntitle: A recorded mover\n");
    put_starting_params(recorder);
    put_solids(recorder, spawns->world);
    put(recorder, "pit: -%d\nhero: {at: ", SC_MAX_WORLD_DISTANCE);
    put_point(recorder, sc_world_point(spawns->world, spawns->start));
    put(recorder, ", yaw: %s}\ninput:\n  - {tick: 0, move: [0, 0]}\n",
        sc_format_float(spawns->start_yaw).text);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting setting = {i, sc_params_get(&game->params, i)};
        if (setting.value != sc_params_get(&recorder->starting_params, i)) {
            sc_record_setting(recorder, 1, setting);
        }
    }
}

static const char *flag(bool on) {
    return on ? "true" : "false";
}

void sc_record_command(sc_recorder *recorder, int32_t tick, const sc_command *command) {
    const sc_command *last = &recorder->last;
    recorder->too_late = true;
    if (!recorder->write ||
        (command->move_x == last->move_x && command->move_z == last->move_z &&
         command->yaw == last->yaw && command->pitch == last->pitch &&
         command->jump == last->jump && command->attack == last->attack &&
         command->light == last->light && command->steer_yaw == last->steer_yaw)) {
        return;
    }
    recorder->last = *command;
    const sc_number_text yaw = sc_format_float(sc_wrap_degrees(command->yaw));
    put(recorder,
        "  - {tick: %d, move: [%s, %s], jump: %s, attack: %s, light: %s, yaw: %s, pitch: %s}\n",
        tick, sc_format_float(command->move_x).text, sc_format_float(command->move_z).text,
        flag(command->jump), flag(command->attack), flag(command->light),
        command->steer_yaw ? yaw.text : "auto",
        sc_format_float(clampf(command->pitch, -SC_MAX_AIM_PITCH, SC_MAX_AIM_PITCH)).text);
}

void sc_record_setting(sc_recorder *recorder, int32_t tick, sc_setting setting) {
    sc_params params = {0};
    sc_params_apply(&params, &setting, 1);
    params = harmless(params);
    setting.value = sc_params_get(&params, setting.param);
    put(recorder, "  - {tick: %d, set: {%s: %s}}\n", tick, SC_PARAMS[setting.param].name,
        sc_setting_text(setting).text);
}

void sc_record_place(sc_recorder *recorder, int32_t tick, sc_point at) {
    recorder->too_late = true;
    put(recorder, "  - {tick: %d, place: ", tick);
    put_point(recorder, at);
    put(recorder, "}\n");
}

void sc_record_end(sc_recorder *recorder, int32_t tick, const char *cause) {
    if (cause && recorder->write) {
        recorder->cut_by = cause;
        put(recorder, "# It ends here: %s, which cannot be replayed.\n", cause);
    }
    put(recorder, "ticks: %d\n", tick);
    recorder->write = NULL;
    recorder->too_late = true;
}
