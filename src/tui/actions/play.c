/* The keys that play the hero, and taking over from whoever was playing. */
#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "view/language.h"

/* Carries on as the hero was going, without the autopilot's aim or its presses. */
static void take_over(session_t *s) {
    if (s->time.driver == SOURCE_INPUT_LOG) {
        const tick_view_t *now = replay_current(s->play);
        sc_command command = now->command;
        command.jump = command.attack = command.light = false;
        if (now->piloted) {
            command = (sc_command){.move_x = command.move_x, .move_z = command.move_z};
        }
        controls_adopt(&s->keys, &command);
        s->keys.holding_jump = now->frame.state->hero.mode == SC_MODE_FLY;
    }
    s->time.driver = SOURCE_KEYS;
    s->time.has_steered = true;
}

/* Paused, a button changes the next tick alone, and all that was played after it stays. */
static void take_over_button(session_t *s) {
    if (!s->time.paused) {
        take_over(s);
    } else if (s->time.driver == SOURCE_INPUT_LOG) {
        const int32_t tick = replay_seek_target(s->play);
        replay_seek(s->play, tick + 1);
        controls_adopt(&s->keys, &replay_current(s->play)->command);
        replay_seek(s->play, tick);
        s->time.driver = SOURCE_AMEND;
    }
}

static void press_button(session_t *s, bool *button) {
    take_over_button(s);
    if (!s->time.paused || !key_press_repeats(s->stroke)) {
        *button = !s->time.paused || !*button;
    }
}

void play_move(session_t *s, int32_t which) {
    take_over(s);
    controls_move(&s->keys, (direction_t)(which % DIRECTION_COUNT), session_heading(s), s->stroke);
}

void play_end_move(session_t *s, int32_t which) {
    controls_let_go(&s->keys, (direction_t)(which % DIRECTION_COUNT));
}

void play_stop(session_t *s, int32_t which) {
    (void)which;
    take_over(s);
    controls_stop(&s->keys);
}

void play_walk(session_t *s, int32_t which) {
    (void)which;
    take_over(s);
    controls_toggle_walk(&s->keys);
}

void play_jump(session_t *s, int32_t which) {
    (void)which;
    if (s->time.paused) {
        press_button(s, &s->keys.command.jump);
    } else {
        take_over(s);
        controls_jump(&s->keys, s->stroke);
    }
}

void play_end_jump(session_t *s, int32_t which) {
    (void)which;
    s->keys.jump_down = false;
    s->keys.holding_jump = s->keys.holding_jump && s->time.paused;
}

void play_hold(session_t *s, int32_t which) {
    (void)which;
    take_over(s);
    controls_toggle_hold(&s->keys, s->stroke);
}

void play_tool(session_t *s, int32_t which) {
    press_button(s, which ? &s->keys.command.light : &s->keys.command.attack);
}

void play_aim(session_t *s, int32_t which) {
    take_over(s);
    if (which < DIRECTION_COUNT) {
        controls_aim(&s->keys, (direction_t)which,
                     replay_current(s->play)->frame.state->camera.yaw);
    } else {
        s->keys.command.steer_yaw = false;
        s->keys.command.pitch = 0;
    }
}

void play_autopilot(session_t *s, int32_t which) {
    (void)which;
    if (replay_level(s->play)->route_count == 0) {
        session_warn(s, "%s", tr("This level has no route for the autopilot."));
    } else if (replay_current(s->play)->piloted) {
        s->time.driver = SOURCE_INPUT_LOG;
    } else {
        saves_before_branch(s, replay_seek_target(s->play));
        if (session_ok(s, replay_resume_autopilot(s->play, &s->error))) {
            s->time.driver = SOURCE_INPUT_LOG;
        }
    }
}
