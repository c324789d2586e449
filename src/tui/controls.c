/* The latch, and telling a held key from a tapped one. */
#include "tui/controls.h"

#include <uchar.h>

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
    controls->holding_jump = controls->jump_down = false;
    latch(controls, 0);
}

void controls_release_all(controls_t *controls) {
    if (controls->down || controls->jump_down) {
        controls_stop(controls);
    }
}

void controls_toggle_walk(controls_t *controls) {
    controls->walking = !controls->walking;
    set_move(controls, vec3(controls->command.move_x, 0, controls->command.move_z));
}

/* A keyboard's first repeat looks just like a second tap, until the next repeat follows it. */
void controls_jump(controls_t *controls, key_press_t press) {
    controls->doubt_until = 0;
    if (press.released || press.gap >= FIRST_REPEAT_SECONDS) {
        controls->command.jump = true;
        controls->holding_jump = controls->jump_down = press.released;
    } else if (!key_press_repeats(press)) {
        controls->doubt_until = press.time + REPEAT_SECONDS;
    }
}

void controls_toggle_hold(controls_t *controls, key_press_t press) {
    if (press.gap >= FIRST_REPEAT_SECONDS) {
        controls->holding_jump = !controls->holding_jump;
    }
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
    command.jump = command.jump || controls->holding_jump;
    return command;
}

void controls_before_tick(controls_t *controls, double now) {
    if (controls->doubt_until > 0 && now >= controls->doubt_until) {
        controls->doubt_until = 0;
        controls->command.jump = true;
    }
}

void controls_after_tick(controls_t *controls, const sc_log *log) {
    controls->command.jump = false;
    controls->command.attack = false;
    controls->command.light = false;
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
