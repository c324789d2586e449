/* The keys that play the hero, and taking over from whoever was playing. */
#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "view/language.h"

/* Carries on as the hero was going, without the autopilot's aim or its presses. */
static void take_over(session_t *s) {
    if (s->playback.source == SOURCE_INPUT_LOG) {
        const tick_view_t *tick_view = replay_current(s->replay);
        sc_command command = tick_view->commands[0];
        if (tick_view->piloted) {
            command = (sc_command){
                .move_x = command.move_x, .move_z = command.move_z, .crouch = command.crouch};
        }
        controls_adopt(&s->controls, &command);
        controls_end_taps(&s->controls);
        s->controls.holding_jump = tick_view->game->heroes[0].mode == SC_MODE_FLY;
    }
    s->playback.source = SOURCE_KEYS;
    s->playback.has_steered = true;
}

/* Paused, a button changes the next tick alone, and all that was played after it stays. */
static void take_over_button(session_t *s) {
    if (!s->playback.paused) {
        take_over(s);
    } else if (s->playback.source == SOURCE_INPUT_LOG) {
        const int32_t tick = replay_seek_target(s->replay);
        replay_seek(s->replay, tick + 1);
        controls_adopt(&s->controls, &replay_current(s->replay)->commands[0]);
        replay_seek(s->replay, tick);
        s->playback.source = SOURCE_AMEND;
    }
}

static void press_button(session_t *s, bool *button) {
    take_over_button(s);
    if (!s->playback.paused || !key_press_repeats(s->key_press)) {
        *button = !s->playback.paused || !*button;
    }
}

void play_move(session_t *s, int32_t which) {
    take_over(s);
    controls_move(&s->controls, (direction_t)(which % DIRECTION_COUNT), session_heading(s),
                  s->key_press);
}

void play_end_move(session_t *s, int32_t which) {
    controls_let_go(&s->controls, (direction_t)(which % DIRECTION_COUNT));
}

void play_stop(session_t *s, int32_t which) {
    (void)which;
    take_over(s);
    controls_stop(&s->controls);
}

void play_gait(session_t *s, int32_t which) {
    take_over(s);
    if (which == 0) {
        controls_toggle_walk(&s->controls);
    } else {
        controls_crouch(&s->controls, s->key_press);
    }
}

void play_end_gait(session_t *s, int32_t which) {
    if (which > 0) {
        controls_end_crouch(&s->controls);
    }
}

void play_jump(session_t *s, int32_t which) {
    (void)which;
    if (s->playback.paused) {
        s->controls.wants_full = false;
        press_button(s, &s->controls.command.jump);
    } else {
        take_over(s);
        controls_jump(&s->controls, s->key_press, false);
    }
}

void play_end_jump(session_t *s, int32_t which) {
    (void)which;
    s->controls.jump_down = false;
    s->controls.holding_jump = s->controls.holding_jump && s->playback.paused;
}

void play_hold(session_t *s, int32_t which) {
    take_over(s);
    if (which == 0) {
        controls_jump(&s->controls, s->key_press, true);
    } else {
        controls_toggle_hold(&s->controls, s->key_press);
    }
}

void play_use(session_t *s, int32_t which) {
    press_button(s, which ? &s->controls.command.throw_stone : &s->controls.command.use);
}

void play_tool(session_t *s, int32_t which) {
    sc_command *command = &s->controls.command;
    bool *const buttons[] = {&command->attack, &command->light, &command->dash};
    press_button(s, buttons[which]);
}

void play_aim(session_t *s, int32_t which) {
    take_over(s);
    if (which < DIRECTION_COUNT) {
        controls_aim(&s->controls, (direction_t)which,
                     replay_current(s->replay)->game->cameras[0].aim.yaw);
    } else {
        s->controls.command.steer_yaw = false;
        s->controls.command.pitch = 0;
    }
}

void play_autopilot(session_t *s, int32_t which) {
    (void)which;
    if (replay_level(s->replay)->route_count == 0) {
        session_warn(s, "%s", tr("This level has no route for the autopilot."));
    } else if (replay_current(s->replay)->piloted) {
        s->playback.source = SOURCE_INPUT_LOG;
    } else {
        saves_before_branch(s, replay_seek_target(s->replay));
        if (session_ok(s, replay_resume_autopilot(s->replay, &s->error))) {
            s->playback.source = SOURCE_INPUT_LOG;
        }
    }
}
