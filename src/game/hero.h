/* The hero's controller: it turns a command into the mover's input, and flies. */
#ifndef SC_GAME_HERO_H
#define SC_GAME_HERO_H

#include "game/actor.h"
#include "game/camera.h"
#include "game/command.h"
#include "game/stone.h"
#include "game/vitals.h"

typedef enum sc_hero_mode {
    SC_MODE_GROUND,
    SC_MODE_AIR,
    SC_MODE_FLY,
    SC_MODE_TELEPORT,
    SC_MODE_DEAD,
    SC_MODE_DASH,
    SC_MODE_CLIMB,
    SC_HERO_MODES
} sc_hero_mode;

extern const char *const SC_HERO_MODE_NAMES[SC_HERO_MODES];

SC_POD_BEGIN
typedef struct sc_hero {
    /* These last through a death or a teleport. */
    sc_vitals vitals; /* the controller reads them and never writes them */
    sc_slot slot;
    sc_aim aim;
    sc_stone stone;
    sc_vec3 start; /* where it respawns */
    float start_yaw;
    uint32_t held, pressed; /* buttons, as SC_BUTTON gives them */
    bool steers_yaw;
    bool has_lantern, lit;
    bool placed; /* in this tick, or since it */

    sc_mover mover;
    sc_forced_motion forced;
    sc_hero_mode mode;
    int32_t mode_ticks; /* since the mode was entered */
    sc_zone zone;
    sc_vec3 velocity;   /* the mover's, plus flight and what is forced on it */
    int32_t hold_ticks; /* for which jump has been held; -1 once that press has had its flight */
    int32_t pit_ticks;
    sc_vec3 teleport_from, teleport_to;
    int32_t swing_ticks;  /* 1 on the first tick of a swing; 0 when not swinging */
    int32_t stride_ticks; /* since the last footstep */
    float noise;          /* the radius of this tick's noise; 0 for none */
    sc_noise_kind noise_kind;
} sc_hero;
SC_POD_END

typedef struct sc_hero_context {
    const sc_params *params;
    sc_mover_context mover;
    const sc_character_capsule *obstacles; /* everyone else */
    uint32_t obstacle_count;
} sc_hero_context;

/* Dead or teleporting: it takes no input, and guards take no notice of it. */
static inline bool sc_hero_is_absent(const sc_hero *hero) {
    return hero->mode == SC_MODE_DEAD || hero->mode == SC_MODE_TELEPORT;
}

/* What it plays whatever its speed; SC_MOTION_IDLE for nothing. */
sc_motion sc_hero_action(const sc_hero *hero);

void sc_hero_enter(sc_hero *hero, sc_hero_mode mode);

/* At rest at a place, keeping what it carries. */
void sc_hero_place(sc_hero *hero, sc_vec3 foot, float yaw, const sc_mover_context *context);

void sc_hero_tick(sc_hero *hero, const sc_command *command, const sc_hero_context *context);

/* From the nearest point of the capsule's axis, so a thing on a shelf is in reach too. */
float sc_hero_distance_to(const sc_hero *hero, sc_vec3 place);

/* How far a footstep at this speed is heard; 0 if it is quiet. */
float sc_noise_radius(const sc_params *params, sc_zone zone, float speed);

#endif
