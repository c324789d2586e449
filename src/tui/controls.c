/* The latch, and telling a held key from a tapped one. */
#include "tui/controls.h"

#include <uchar.h>

#include "base/timestep.h"
#include "base/trig.h"
#include "base/vec.h"

#define CHORD_SECONDS 0.2        /* two directions this close together make a diagonal */
#define FIRST_REPEAT_SECONDS 0.7 /* the longest that a keyboard waits before it repeats */
#define REPEAT_SECONDS 0.1       /* and the longest between repeats */
#define WALKING_PACE 0.5f
#define AIM_NOTCH_DEGREES 7.5f
#define MAX_AIM_DEGREES 75.0f

bool key_press_repeats(key_press_t press) {
    return press.gap < REPEAT_SECONDS;
}

static float axis(unsigned directions, direction_t positive, direction_t negative) {
    return (float)((directions >> positive) & 1U) - (float)((directions >> negative) & 1U);
}

static void set_move(controls_t *controls, sc_vec3 direction) {
    const sc_vec3 move = vec_scale(vec_normalize(direction), controls->walking ? WALKING_PACE : 1);
    controls->command.move_x = move.x;
    controls->command.move_z = move.z;
}

static void latch(controls_t *controls, unsigned directions) {
    const sc_vec3 up = sc_yaw_direction(controls->heading);
    const sc_vec3 right = sc_yaw_direction(controls->heading - 90);
    controls->latched = directions;
    set_move(controls, vec_mul_add(vec_scale(up, axis(directions, DIRECTION_UP, DIRECTION_DOWN)),
                                   right, axis(directions, DIRECTION_RIGHT, DIRECTION_LEFT)));
}

void controls_adopt(controls_t *controls, const sc_command *command) {
    *controls = (controls_t){.command = *command, .walking = controls->walking};
}

void controls_move(controls_t *controls, direction_t direction, float heading, key_press_t press) {
    const unsigned bit = 1U << direction;
    const bool repeats = press.gap < FIRST_REPEAT_SECONDS && (controls->latched & bit);
    const bool joins = controls->latched && (controls->last + direction) % 2 == 1 &&
                       press.time - controls->last_time < CHORD_SECONDS;
    if (press.released) {
        controls->heading = heading;
        controls->down |= bit;
        latch(controls, controls->down);
    } else if (!repeats) {
        controls->heading = heading;
        latch(controls, joins ? bit | 1U << controls->last : bit);
    }
    controls->last = direction;
    controls->last_time = press.time;
}

void controls_let_go(controls_t *controls, direction_t direction) {
    if (controls->down & (1U << direction)) {
        controls->down &= ~(1U << direction);
        latch(controls, controls->down);
    }
}

void controls_stop(controls_t *controls) {
    controls->down = 0;
    controls->holding_jump = controls->holding_for_arc = controls->jump_down = false;
    latch(controls, 0);
}

void controls_release_all(controls_t *controls) {
    if (controls->down || controls->jump_down) {
        controls_stop(controls);
    }
    controls_end_crouch(controls);
}

void controls_toggle_walk(controls_t *controls) {
    controls->walking = !controls->walking;
    set_move(controls, vec3(controls->command.move_x, 0, controls->command.move_z));
}

/* A keyboard's first repeat looks just like a second tap, until the next repeat follows it. */
void controls_jump(controls_t *controls, key_press_t press, bool full) {
    controls->doubt_until = 0;
    controls->wants_full = full;
    if (press.released || press.gap >= FIRST_REPEAT_SECONDS) {
        controls->command.jump = controls->lifting_jump = true;
        controls->holding_jump = controls->jump_down = press.released && !full;
    } else if (!key_press_repeats(press)) {
        controls->doubt_until = press.time + REPEAT_SECONDS;
    }
}

void controls_toggle_hold(controls_t *controls, key_press_t press) {
    if (press.gap >= FIRST_REPEAT_SECONDS) {
        controls->holding_jump = !controls->holding_jump;
    }
}

void controls_crouch(controls_t *controls, key_press_t press) {
    if (press.released || press.gap >= FIRST_REPEAT_SECONDS) {
        controls->command.crouch = press.released || !controls->command.crouch;
        controls->crouch_down = press.released;
    }
}

void controls_end_crouch(controls_t *controls) {
    controls->command.crouch &= !controls->crouch_down;
    controls->crouch_down = false;
}

void controls_aim(controls_t *controls, direction_t direction, float yaw) {
    sc_command *aim = &controls->command;
    if (direction == DIRECTION_LEFT || direction == DIRECTION_RIGHT) {
        const float turn =
            AIM_NOTCH_DEGREES * axis(1U << direction, DIRECTION_LEFT, DIRECTION_RIGHT);
        aim->yaw = sc_wrap_degrees((aim->steer_yaw ? aim->yaw : yaw) + turn);
        aim->steer_yaw = true;
    } else {
        const float tilt = AIM_NOTCH_DEGREES * axis(1U << direction, DIRECTION_UP, DIRECTION_DOWN);
        aim->pitch = clampf(aim->pitch + tilt, -MAX_AIM_DEGREES, MAX_AIM_DEGREES);
    }
}

sc_command controls_command(const controls_t *controls) {
    sc_command command = controls->command;
    command.jump = !controls->lifting_jump &&
                   (command.jump || controls->holding_jump || controls->holding_for_arc);
    return command;
}

void controls_before_tick(controls_t *controls, const sc_game_state *game, double now) {
    if (controls->doubt_until > 0 && now >= controls->doubt_until) {
        controls->doubt_until = 0;
        controls->command.jump = controls->lifting_jump = true;
    }
    controls->lifting_jump &= game->heroes[0].mover.jump_held;
}

void controls_end_taps(controls_t *controls) {
    const bool crouch = controls->command.crouch;
    for (uint32_t i = 0; i < SC_BUTTON_COUNT; i++) {
        sc_button_set(&controls->command, i, false);
    }
    controls->command.crouch = crouch;
}

/* Holding matters from a buffered press until the apex's hang is over, and must not start flight.
 */
static bool is_shaping_a_jump(const sc_game_state *game) {
    const sc_hero *hero = &game->heroes[0];
    const sc_mover *mover = &hero->mover;
    const bool would_fly = game->params.vitals.battery_max > 0 &&
                           hero->hold_ticks >= to_ticks(game->params.hero.fly_hold);
    return !would_fly &&
           (mover->buffer_left > 0 || (mover->jump_phase == SC_JUMP_UNCUT &&
                                       mover->velocity.y > -game->params.mover.apex_speed));
}

void controls_after_tick(controls_t *controls, const sc_game_state *game) {
    const sc_log *log = &game->log;
    const bool tapped = controls->command.jump;
    controls->holding_for_arc =
        (tapped ? controls->wants_full : controls->holding_for_arc) && is_shaping_a_jump(game);
    controls_end_taps(controls);
    controls->command.jump = controls->lifting_jump;
    controls->lifting_jump = false;
    /* Only a new press flies again, so a hold that has landed is of no more use. */
    for (uint32_t i = 0; i < log->event_count; i++) {
        if (log->events[i].kind == SC_EVENT_LAND && log->events[i].actor == SC_HERO) {
            controls->holding_jump = false;
        }
    }
}

uint32_t arrow_toward(sc_vec3 direction, float heading) {
    static const char32_t ARROWS[] = U"↑↗→↘↓↙←↖";
    const float clockwise = sc_wrap_degrees(heading - sc_direction_yaw(direction)) + 360;
    return ARROWS[(int32_t)(clockwise / 45 + 0.5f) % 8];
}
