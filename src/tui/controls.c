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

static float axis(unsigned bearings, direction_t positive, direction_t negative) {
    return (float)((bearings >> positive) & 1U) - (float)((bearings >> negative) & 1U);
}

static void set_move(controls_t *keys, sc_vec3 direction) {
    const sc_vec3 move = vec_scale(vec_normalize(direction), keys->walking ? WALKING_PACE : 1);
    keys->command.move_x = move.x;
    keys->command.move_z = move.z;
}

static void latch(controls_t *keys, unsigned bearings) {
    const sc_vec3 up = sc_yaw_direction(keys->heading);
    const sc_vec3 right = sc_yaw_direction(keys->heading - 90);
    keys->latched = bearings;
    set_move(keys, vec_mul_add(vec_scale(up, axis(bearings, DIRECTION_UP, DIRECTION_DOWN)), right,
                               axis(bearings, DIRECTION_RIGHT, DIRECTION_LEFT)));
}

void controls_adopt(controls_t *keys, const sc_command *command) {
    *keys = (controls_t){.command = *command, .walking = keys->walking};
}

void controls_move(controls_t *keys, direction_t way, float heading, key_press_t press) {
    const unsigned bit = 1U << way;
    const bool repeats = press.gap < FIRST_REPEAT_SECONDS && (keys->latched & bit);
    const bool joins = keys->latched && (keys->last + way) % 2 == 1 &&
                       press.time - keys->last_time < CHORD_SECONDS;
    if (press.released) {
        keys->heading = heading;
        keys->down |= bit;
        latch(keys, keys->down);
    } else if (!repeats) {
        keys->heading = heading;
        latch(keys, joins ? bit | 1U << keys->last : bit);
    }
    keys->last = way;
    keys->last_time = press.time;
}

void controls_let_go(controls_t *keys, direction_t way) {
    if (keys->down & (1U << way)) {
        keys->down &= ~(1U << way);
        latch(keys, keys->down);
    }
}

void controls_stop(controls_t *keys) {
    keys->down = 0;
    keys->holding_jump = keys->jump_down = false;
    latch(keys, 0);
}

void controls_release_all(controls_t *keys) {
    if (keys->down || keys->jump_down) {
        controls_stop(keys);
    }
}

void controls_toggle_walk(controls_t *keys) {
    keys->walking = !keys->walking;
    set_move(keys, vec3(keys->command.move_x, 0, keys->command.move_z));
}

/* A keyboard's first repeat looks just like a second tap, until the next repeat follows it. */
void controls_jump(controls_t *keys, key_press_t press) {
    keys->doubt_until = 0;
    if (press.released || press.gap >= FIRST_REPEAT_SECONDS) {
        keys->command.jump = true;
        keys->holding_jump = keys->jump_down = press.released;
    } else if (!key_press_repeats(press)) {
        keys->doubt_until = press.time + REPEAT_SECONDS;
    }
}

void controls_toggle_hold(controls_t *keys, key_press_t press) {
    if (press.gap >= FIRST_REPEAT_SECONDS) {
        keys->holding_jump = !keys->holding_jump;
    }
}

void controls_aim(controls_t *keys, direction_t way, float yaw) {
    sc_command *aim = &keys->command;
    if (way == DIRECTION_LEFT || way == DIRECTION_RIGHT) {
        const float turn = AIM_NOTCH_DEGREES * axis(1U << way, DIRECTION_LEFT, DIRECTION_RIGHT);
        aim->yaw = sc_wrap_degrees((aim->steer_yaw ? aim->yaw : yaw) + turn);
        aim->steer_yaw = true;
    } else {
        const float tilt = AIM_NOTCH_DEGREES * axis(1U << way, DIRECTION_UP, DIRECTION_DOWN);
        aim->pitch = clampf(aim->pitch + tilt, -MAX_AIM_DEGREES, MAX_AIM_DEGREES);
    }
}

sc_command controls_command(const controls_t *keys) {
    sc_command command = keys->command;
    command.jump = command.jump || keys->holding_jump;
    return command;
}

void controls_before_tick(controls_t *keys, double now) {
    if (keys->doubt_until > 0 && now >= keys->doubt_until) {
        keys->doubt_until = 0;
        keys->command.jump = true;
    }
}

void controls_after_tick(controls_t *keys, const sc_log *log) {
    keys->command.jump = false;
    keys->command.attack = false;
    keys->command.light = false;
    /* Only a new press flies again, so a hold that has landed is of no more use. */
    for (uint32_t i = 0; i < log->event_count; i++) {
        if (log->events[i].kind == SC_EVENT_LAND && log->events[i].actor == SC_HERO) {
            keys->holding_jump = false;
        }
    }
}

uint32_t arrow_toward(sc_vec3 direction, float heading) {
    static const char32_t ARROWS[] = U"↑↗→↘↓↙←↖";
    const float clockwise = sc_wrap_degrees(heading - sc_direction_yaw(direction)) + 360;
    return ARROWS[(int32_t)(clockwise / 45 + 0.5f) % 8];
}
