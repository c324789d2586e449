/* The keys that play the hero, and taking over from whoever was playing. */
#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "view/language.h"

/* Carries on as the hero was going, without the autopilot's aim or its presses. */
static void take_over(session_t *s) {
    if (s->time.driver == DRIVER_TAPE) {
        const tick_view_t *now = run_now(s->play);
        sc_command command = now->command;
        command.jump = command.attack = command.light = false;
        if (now->piloted) {
            command = (sc_command){.move_x = command.move_x, .move_z = command.move_z};
        }
        controls_adopt(&s->keys, &command);
        s->keys.holding_jump = now->frame.state->hero.mode == SC_MODE_FLY;
    }
    s->time.driver = DRIVER_KEYS;
    s->time.has_steered = true;
}

/* Paused, a button changes the next tick alone, and all that was played after it stays. */
static void take_over_button(session_t *s) {
    if (!s->time.paused) {
        take_over(s);
    } else if (s->time.driver == DRIVER_TAPE) {
        const int32_t tick = run_goal(s->play);
        run_seek(s->play, tick + 1);
        controls_adopt(&s->keys, &run_now(s->play)->command);
        run_seek(s->play, tick);
        s->time.driver = DRIVER_AMENDS;
    }
}

static void press_button(session_t *s, bool *button) {
    take_over_button(s);
    if (!s->time.paused || !stroke_repeats(s->stroke)) {
        *button = !s->time.paused || !*button;
    }
}

void steer_move(session_t *s, int32_t which) {
    take_over(s);
    controls_move(&s->keys, (direction_t)(which % BEARINGS), session_heading(s), s->stroke);
}

void steer_end_move(session_t *s, int32_t which) {
    controls_let_go(&s->keys, (direction_t)(which % BEARINGS));
}

void steer_stop(session_t *s, int32_t which) {
    (void)which;
    take_over(s);
    controls_stop(&s->keys);
}

void steer_walk(session_t *s, int32_t which) {
    (void)which;
    take_over(s);
    controls_toggle_walk(&s->keys);
}

void steer_jump(session_t *s, int32_t which) {
    (void)which;
    if (s->time.paused) {
        press_button(s, &s->keys.command.jump);
    } else {
        take_over(s);
        controls_jump(&s->keys, s->stroke);
    }
}

void steer_end_jump(session_t *s, int32_t which) {
    (void)which;
    s->keys.jump_down = false;
    s->keys.holding_jump = s->keys.holding_jump && s->time.paused;
}

void steer_hold(session_t *s, int32_t which) {
    (void)which;
    take_over(s);
    controls_toggle_hold(&s->keys, s->stroke);
}

void steer_tool(session_t *s, int32_t which) {
    press_button(s, which ? &s->keys.command.light : &s->keys.command.attack);
}

void steer_aim(session_t *s, int32_t which) {
    take_over(s);
    if (which < BEARINGS) {
        controls_aim(&s->keys, (direction_t)which, run_now(s->play)->frame.state->camera.yaw);
    } else {
        s->keys.command.steer_yaw = false;
        s->keys.command.pitch = 0;
    }
}

void steer_autopilot(session_t *s, int32_t which) {
    (void)which;
    if (run_level(s->play)->route_count == 0) {
        session_warn(s, "%s", tr("This level has no route for the autopilot."));
    } else if (run_now(s->play)->piloted) {
        s->time.driver = DRIVER_TAPE;
    } else {
        saves_before_branch(s, run_goal(s->play));
        if (session_ok(s, run_resume_autopilot(s->play, &s->error))) {
            s->time.driver = DRIVER_TAPE;
        }
    }
}
