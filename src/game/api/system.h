/* A system is a game state of which a game steps one part. Everything that it is given is checked
 * here, at the door, so the core can trust its arguments. */
#ifndef SC_GAME_API_SYSTEM_H
#define SC_GAME_API_SYSTEM_H

#include "base/error.h"
#include "game/api/recorder.h"
#include "game/api/roster.h"
#include "game/tick.h"

typedef enum sc_system_kind {
    SC_SYSTEM_MOVER,
    SC_SYSTEM_CAMERA,
    SC_SYSTEM_ANIMATOR,
    SC_SYSTEM_GUARDS
} sc_system_kind;

struct sc_system {
    sc_system_kind kind;
    sc_game_def *game_def;
    sc_scratch *scratch; /* an animator has none, and no world */
    sc_game_state game;
    sc_roster *roster; /* the guards' descriptions */
    sc_recorder recorder;
    bool placed; /* since the mover's last step */
};

/* Makes a system at tick 0. Spawns with no world give a game state that is only good for
 * animating. */
sc_result sc_system_create(sc_system_kind kind, const sc_spawns *spawns, const sc_params *params,
                           sc_system **system, sc_error *error);

/* Each returns whether the argument is good, and describes it as SC_BAD_ARGUMENT if not. */
bool sc_check_not_null(const void *pointer, const char *name, sc_error *error);
bool sc_check_kind(const sc_system *system, sc_system_kind kind, sc_error *error);
bool sc_check_reserved(const uint32_t *reserved, size_t count, const char *name, sc_error *error);
bool sc_check_position(sc_point place, float yaw, const char *name, sc_error *error);
bool sc_check_velocity(sc_vec3 velocity, sc_error *error);
bool sc_check_command(const sc_command *command, sc_error *error);
bool sc_check_figure(const sc_figure *figure, sc_error *error);

sc_result sc_value_setting(sc_value value, sc_setting *setting, sc_error *error);

sc_figure sc_figure_of(const sc_mover *mover, const sc_world *world);

/* Makes the game state's hero a copy of a game's, for the camera to follow and guards to see. */
void sc_stand_in_for_hero(sc_game_state *game, const sc_figure *figure);

#endif
