/* Every number that someone would tune. The table in params.c names them and gives their ranges. */
#ifndef SC_GAME_PARAMS_H
#define SC_GAME_PARAMS_H

#include "base/number.h"

enum {
    SC_ZONES = SC_ZONE_CAVE + 1
};

typedef struct sc_mover_params {
    float radius, height; /* a height under twice the radius counts as twice the radius */
    float slope_limit, stair_limit, step_height, snap_margin;
    float ground_rate, air_rate, brake, reverse;
    float gravity, fall_gravity, max_fall; /* ask gravity.h for the gravity and the jump's speed */
    float jump_speed, jump_height, jump_time, jump_cut, apex_gravity, apex_speed;
    float coyote, buffer, air_jumps;
    float dash_speed, dash_time, dash_cooldown;
    float crouch_height, crouch_speed, climb_speed;
    float turn_rate, turn_speed, body_rate;
    bool snap, instant, strafe;
} sc_mover_params;

typedef struct sc_zone_params {
    float speed, noise, health;
} sc_zone_params;

typedef struct sc_vitals_params {
    float speed;
    float health_max, battery_max, charge, drain;
    sc_zone_params zones[SC_ZONES];
    bool invulnerable;
} sc_vitals_params;

typedef struct sc_hero_params {
    float fly_hold, fly_speed;
    float pit_time, death_time, teleport_reach, teleport_time;
    float attack_time, attack_reach, attack_half_angle, attack_stun, attack_knockback;
    float lantern_reach, torch_reach;
} sc_hero_params;

typedef struct sc_stone_params {
    float speed, pitch, gravity, noise;
} sc_stone_params;

typedef struct sc_noise_params {
    float radius, muffle, speed, landing, interval;
    bool sneak;
} sc_noise_params;

typedef struct sc_camera_params {
    float distance, height, pivot, look_ahead, look_height, fov;
    float radius, min, pull_rate, return_rate, yaw_rate;
    float shoulder, height_lag;
    bool collide;
} sc_camera_params;

typedef struct sc_guard_params {
    float radius, height, step_height, slope_limit; /* fixed for a run: they shape the nav graph */
    float range, half_angle, half_pitch, eye_height, lit_range, dark_range, shout_radius;
    float seen_max, seen_drain, spot_time;
    float attack_range, swing_time, hit_time, hit_range, damage, knockback, knockback_time;
    float chase_speed, suspect_speed, return_speed, patrol_speed, turn_rate;
    float look_time, look_angle, sight_memory, sound_memory, patience;
    float arrive, reach, off_route, crumb_spacing;
    bool occlusion;
} sc_guard_params;

typedef struct sc_anim_params {
    float blend_time, walk_speed, run_speed, hysteresis;
    float idle_rate, walk_rate, run_rate, jump_time;
    bool blend;
} sc_anim_params;

typedef struct sc_params {
    sc_mover_params mover;
    sc_vitals_params vitals;
    sc_hero_params hero;
    sc_noise_params noise;
    sc_stone_params stone;
    sc_camera_params camera;
    sc_guard_params guard;
    sc_anim_params anim;
} sc_params;

typedef enum sc_param_kind {
    SC_PARAM_NUMBER,
    SC_PARAM_WHOLE,
    SC_PARAM_TIME,  /* seconds, used as whole ticks */
    SC_PARAM_SWITCH /* 0 or 1 */
} sc_param_kind;

typedef struct sc_range {
    float low, high;
} sc_range;

typedef struct sc_param {
    const char *name;
    size_t offset;
    sc_param_kind kind;
    float initial;
    sc_range slider, limits;
    const char *unit;
    const char *meaning;
    bool fixed; /* read once, when the game definition is made */
} sc_param;

extern const sc_param SC_PARAMS[];
extern const uint32_t SC_PARAM_COUNT;

/* One parameter, by its row in the table, and a value within its limits. */
typedef struct sc_setting {
    uint32_t param;
    float value;
} sc_setting;

sc_params sc_params_default(void);
float sc_params_get(const sc_params *params, uint32_t param);
void sc_params_apply(sc_params *params, const sc_setting *settings, size_t count);

sc_result sc_param_find(const char *name, uint32_t *param, sc_error *error);
sc_result sc_setting_check(uint32_t param, double value, sc_setting *setting, sc_error *error);
sc_result sc_setting_read(uint32_t param, const char *value, sc_setting *setting, sc_error *error);

/* Reads NAME=VALUE. */
sc_result sc_setting_parse(const char *text, sc_setting *setting, sc_error *error);

/* The value as a file would give it: "0.25", "off". */
sc_number_text sc_setting_text(sc_setting setting);

#endif
