/* Keys into commands. Most terminals never say that a key was let go, so a direction is latched,
 * and a repeat is told from a press by its timing. */
#ifndef TUI_CONTROLS_H
#define TUI_CONTROLS_H

#include "game/game_state.h"

typedef enum direction {
    DIRECTION_UP,
    DIRECTION_LEFT,
    DIRECTION_DOWN,
    DIRECTION_RIGHT,
    DIRECTION_COUNT
} direction_t;

/* A key going down. Times are in seconds. */
typedef struct key_press {
    double time;
    double gap;    /* since the key before it, if that was the same key; else INFINITY */
    bool released; /* its release will be reported, and is to be acted on */
} key_press_t;

/* Whether it comes too soon after the last to be a finger's. */
bool key_press_repeats(key_press_t press);

typedef struct controls {
    sc_command
        command; /* for the next tick; its buttons but crouch are taps, which last for that tick */
    float heading;    /* the yaw that was up the screen when a direction was last pressed */
    unsigned latched; /* a bit for each direction */
    unsigned down;    /* those whose keys are known to be down */
    direction_t last;
    double last_time;
    double doubt_until; /* a tap of jump counts at this time, unless a repeat follows; else 0 */
    bool walking, holding_jump;
    bool wants_full;             /* the last tap of jump is to be held through its arc */
    bool holding_for_arc;        /* and it is being */
    bool lifting_jump;           /* if it is down, it comes up for a tick before the new press */
    bool jump_down, crouch_down; /* its key is known to be down */
} controls_t;

/* Carries on from someone else's command. */
void controls_adopt(controls_t *controls, const sc_command *command);
void controls_end_taps(controls_t *controls);

void controls_move(controls_t *controls, direction_t direction, float heading, key_press_t press);
void controls_let_go(controls_t *controls, direction_t direction);
void controls_stop(controls_t *controls);
void controls_toggle_walk(controls_t *controls);

/* Lets go of the keys known to be down, for when their releases would go unheard. */
void controls_release_all(controls_t *controls);

/* With no release to go by, a jump is a tap; a `full` one is held for as long as that shapes it. */
void controls_jump(controls_t *controls, key_press_t press, bool full);
void controls_toggle_hold(controls_t *controls, key_press_t press);

/* With no release to go by, the next press stands up. */
void controls_crouch(controls_t *controls, key_press_t press);
void controls_end_crouch(controls_t *controls);

/* Turns the aim a notch from where it is. */
void controls_aim(controls_t *controls, direction_t direction, float yaw);

/* The command as it stands. */
sc_command controls_command(const controls_t *controls);

/* Call these before and after each tick that the controls drive. */
void controls_before_tick(controls_t *controls, const sc_game_state *game, double now);
void controls_after_tick(controls_t *controls, const sc_game_state *game);

/* The arrow that shows a direction in the world, on a screen whose top faces `heading`. */
uint32_t arrow_toward(sc_vec3 direction, float heading);

#endif
