#include "game/hero.h"

#include <string.h>

#include "base/timestep.h"
#include "base/trig.h"
#include "game/flight.h"

enum {
    THROW_TICKS = 18 /* for which a throw shows in the pose */
};

const char *const SC_HERO_MODE_NAMES[SC_HERO_MODES] = {"ground", "air",  "fly",  "teleport",
                                                       "dead",   "dash", "climb"};

float sc_hero_distance_to(const sc_hero *hero, sc_vec3 place) {
    const float height = clampf(place.y - hero->mover.foot.y, 0, hero->mover.height);
    return vec_distance(vec_add_y(hero->mover.foot, height), place);
}

void sc_hero_enter(sc_hero *hero, sc_hero_mode mode) {
    if (hero->mode != mode) {
        hero->mode = mode;
        hero->mode_ticks = 0;
    }
}

sc_motion sc_hero_action(const sc_hero *hero) {
    if (hero->mode == SC_MODE_DEAD) {
        return SC_MOTION_DEAD;
    }
    if (hero->swing_ticks > 0) {
        return SC_MOTION_SLASH;
    }
    switch (hero->mode) {
    case SC_MODE_FLY:
        return SC_MOTION_FLY;
    case SC_MODE_DASH:
        return SC_MOTION_DASH;
    case SC_MODE_CLIMB:
        return SC_MOTION_CLIMB;
    default:
        break;
    }
    if (hero->stone.flying && hero->stone.ticks <= THROW_TICKS) {
        return SC_MOTION_THROW;
    }
    return hero->mover.crouched ? SC_MOTION_CROUCH : SC_MOTION_IDLE;
}

static sc_hero_mode footing(const sc_hero *hero) {
    if (sc_mover_is_dashing(&hero->mover)) {
        return SC_MODE_DASH;
    }
    if (hero->mover.climbing) {
        return SC_MODE_CLIMB;
    }
    return hero->mover.grounded ? SC_MODE_GROUND : SC_MODE_AIR;
}

void sc_hero_place(sc_hero *hero, sc_vec3 foot, float yaw, const sc_mover_context *context) {
    const bool jump_held = hero->mover.jump_held;
    const bool is_first = hero->mover.radius == 0;
    memset((char *)hero + offsetof(sc_hero, mover), 0, sizeof *hero - offsetof(sc_hero, mover));
    /* A checkpoint or a teleport's end may be in a vent. */
    (is_first ? sc_mover_place : sc_mover_place_to_fit)(&hero->mover, foot, yaw, context);
    hero->mover.jump_held = jump_held;
    hero->hold_ticks = jump_held ? SC_PRESS_SPENT : 0;
    hero->placed = true;
    hero->mode = footing(hero);
    hero->zone = (sc_zone)hero->mover.ground_zone;
}

static void use_sword(sc_hero *hero, bool pressed, const sc_hero_context *context) {
    if (hero->swing_ticks > 0) {
        const bool over = hero->swing_ticks >= to_ticks(context->params->hero.attack_time);
        hero->swing_ticks = over ? 0 : hero->swing_ticks + 1;
    }
    if (pressed && hero->swing_ticks == 0) {
        hero->swing_ticks = 1;
        sc_log_event(context->mover.log, (sc_event){SC_EVENT_ATTACK, .at = hero->mover.foot});
    }
}

static void use_lantern(sc_hero *hero, bool pressed, sc_log *log) {
    if (pressed && hero->has_lantern) {
        hero->lit = !hero->lit;
    } else if (pressed) {
        sc_log_reason(log, (sc_reason){SC_NO_LANTERN, .at = hero->mover.foot});
    }
}

static void move(sc_hero *hero, const sc_command *command, const sc_hero_context *context) {
    const sc_params *params = context->params;
    const bool flying = hero->mode == SC_MODE_FLY;
    const bool strafing = params->mover.strafe && !sc_hero_is_absent(hero);
    const float speed = sc_stat_speed(&params->vitals, flying ? SC_ZONE_NONE : hero->zone);
    sc_mover_input input = {.wish = sc_command_wish(command, speed),
                            .stick = {command->move_x, 0, command->move_z},
                            .jump = command->jump,
                            .crouch = command->crouch,
                            .dash = command->dash && (hero->pressed & SC_BUTTON(dash)),
                            .weightless = flying,
                            .keep_yaw = flying || strafing,
                            .capsules = context->obstacles,
                            .capsule_count = context->obstacle_count};
    input.external_velocity = sc_forced_velocity(&hero->forced);
    if (flying) {
        input.external_velocity = vec_mul_add(input.external_velocity, sc_aim_direction(hero->aim),
                                              params->hero.fly_speed);
    }

    sc_mover_tick(&hero->mover, &input, &context->mover);

    hero->velocity = vec_add(hero->mover.velocity, input.external_velocity);
    sc_forced_motion_tick(&hero->forced, &hero->mover, &params->mover);
    if (strafing && !hero->mover.climbing) {
        hero->mover.yaw = sc_ease_degrees(hero->mover.yaw, hero->aim.yaw, params->mover.turn_rate);
    } else if (flying && vec_xz_length(hero->velocity) > params->mover.turn_speed) {
        hero->mover.yaw = sc_ease_degrees(hero->mover.yaw, sc_direction_yaw(hero->velocity),
                                          params->mover.turn_rate);
    }
}

static void enter_zone(sc_hero *hero, const sc_hero_context *context) {
    const sc_zone zone =
        hero->mode == SC_MODE_FLY ? SC_ZONE_NONE : (sc_zone)hero->mover.ground_zone;
    if (zone != hero->zone && hero->mover.grounded) {
        const sc_zone_params *effect = &context->params->vitals.zones[zone];
        sc_log_reason(context->mover.log,
                      (sc_reason){SC_ZONE_ENTERED, .value = (float)zone,
                                  .more = {effect->speed, effect->noise, effect->health},
                                  .at = hero->mover.foot});
    }
    hero->zone = zone;
}

float sc_noise_radius(const sc_params *params, sc_zone zone, float speed) {
    const bool quiet = params->noise.sneak || speed <= params->noise.speed;
    return quiet ? 0 : params->noise.radius * params->vitals.zones[zone].noise;
}

static void update_footsteps(sc_hero *hero, const sc_hero_context *context) {
    const sc_params *params = context->params;
    const float speed = vec_xz_length(hero->mover.velocity);
    const int32_t interval = to_ticks(params->noise.interval);
    hero->noise = 0;
    hero->noise_kind = SC_NOISE_OF_FOOTSTEP;
    hero->stride_ticks = mini(hero->stride_ticks + 1, interval);
    if (!hero->mover.grounded || speed <= minf(params->anim.walk_speed, params->noise.speed) ||
        hero->stride_ticks < interval) {
        return;
    }
    hero->stride_ticks = 0;
    hero->noise = hero->mover.crouched ? 0 : sc_noise_radius(params, hero->zone, speed);
    sc_log_event(context->mover.log,
                 (sc_event){SC_EVENT_FOOTSTEP, .value = hero->noise, .at = hero->mover.foot,
                            .sound = SC_ZONE_SOUNDS[hero->zone]});
    if (hero->noise == 0) {
        const sc_reason_code upright =
            speed > params->noise.speed ? SC_NOISE_SNEAKING : SC_NOISE_TOO_SLOW;
        const sc_reason_code code = hero->mover.crouched ? SC_NOISE_CROUCHED : upright;
        sc_log_reason(context->mover.log,
                      (sc_reason){code, .value = speed, .limit = params->noise.speed,
                                  .at = hero->mover.foot});
    }
}

/* Sneaking quietens footsteps, but not a fall. */
static void land_loudly(sc_hero *hero, float falling_speed, const sc_hero_context *context) {
    const sc_params *params = context->params;
    const bool loud = falling_speed > params->noise.landing && !sc_hero_is_absent(hero);
    const float radius = loud ? params->noise.radius * params->vitals.zones[hero->zone].noise : 0;
    if (radius > 0) {
        hero->noise = radius;
        hero->noise_kind = SC_NOISE_OF_LANDING;
        sc_log_reason(context->mover.log, (sc_reason){SC_NOISE_LANDING, .value = falling_speed,
                                                      .limit = params->noise.landing,
                                                      .more = {radius}, .at = hero->mover.foot});
    }
}

static void apply_input(sc_hero *hero, const sc_command *command, const sc_hero_context *context) {
    sc_aim_update(&hero->aim, command, hero->mover.yaw, &context->params->camera);
    use_sword(hero, hero->pressed & SC_BUTTON(attack), context);
    use_lantern(hero, hero->pressed & SC_BUTTON(light), context->mover.log);
    sc_flight_decide(hero, command->jump, context);
    move(hero, command, context);
    sc_flight_end_on_contact(hero, context);
    if (hero->mode != SC_MODE_FLY) {
        sc_hero_enter(hero, footing(hero));
    }
}

static void coast(sc_hero *hero, const sc_hero_context *context) {
    hero->swing_ticks = 0;
    hero->mover.buffer_left = 0;
    if (hero->mover.climbing || sc_mover_is_dashing(&hero->mover)) {
        sc_mover_launch(&hero->mover, 0, &context->mover);
    }
    move(hero, &(sc_command){.crouch = hero->mover.crouched}, context);
}

void sc_hero_tick(sc_hero *hero, const sc_command *command, const sc_hero_context *context) {
    /* Noted even while ignored, so that a button held through a teleport is not a new press. */
    const uint32_t buttons = sc_command_buttons(command);
    hero->pressed = buttons & ~hero->held;
    hero->held = buttons;
    hero->steers_yaw = command->steer_yaw;
    hero->placed = false;
    hero->mode_ticks = mini(hero->mode_ticks, INT32_MAX - 1) + 1;
    if (sc_hero_is_absent(hero)) {
        coast(hero, context);
    } else {
        apply_input(hero, command, context);
    }
    enter_zone(hero, context);
    update_footsteps(hero, context);
    const sc_reason *landing =
        sc_log_find(context->mover.log, SC_LANDED, context->mover.log->actor);
    if (landing != NULL) {
        land_loudly(hero, landing->value, context);
    }
    hero->mover.jump_held = command->jump;
}
