/* What the search tries from one state: a walk, a jump, a flight or a wait, played until the hero
 * has footing again. The same action from the same state gives the same commands. */
#ifndef ANALYSIS_ACTION_H
#define ANALYSIS_ACTION_H

#include "analysis/route.h"
#include "base/rng.h"
#include "game/game.h"

typedef enum action_kind {
    ACTION_WAIT,
    ACTION_WALK,
    ACTION_JUMP,
    ACTION_EDGE_JUMP, /* a jump whose run-up action_time_edge_jump has yet to work out */
    ACTION_FLIGHT
} action_kind_t;

enum {
    HEADINGS = 8,
    FULL_PACE = 100,
    NO_TRIGGER = -1,
    NOT_USED = UINT8_MAX,           /* as a delay */
    AT_START_HEIGHT = UINT8_MAX - 1 /* as an air jump's delay: once it has come down that far */
};

typedef struct steering {
    int16_t heading; /* degrees */
    int8_t pitch;
    uint8_t pace; /* per cent of the stick */
} steering_t;

/* Times are in ticks. */
typedef struct action {
    steering_t first, second;
    float stride;    /* metres that a walk goes */
    int32_t trigger; /* among the baked ones: it heads for that, and works it */
    int32_t run_up;  /* before the jump; or the length of a wait */
    uint16_t turn;   /* from the jump to the second steering; 0 for never */
    uint16_t hold;   /* of the jump button, or of the flight; 0 for a full jump */
    uint8_t kind;
    bool is_step; /* the search ends a walk in a new cell well ahead, and a wait at anything new */
    uint8_t late; /* of an edge jump, after the last tick on the ground */
    uint8_t air_jump_delay, dash_delay; /* after an apex; a walk dashes at once */
    uint8_t buttons;                    /* as SC_BUTTON gives them: crouch is held, others tapped */
} action_t;

action_t action_of(action_kind_t kind, int32_t heading);

/* The most that `late` can be: the coyote time. */
uint8_t latest_edge_jump(const sc_params *params);

/* What the level and its parameters give the hero. */
ability_set_t abilities_allowed(const sc_baked_level *level, const sc_params *params);

/* A walk, jump or flight with every choice left to chance. */
action_t action_random(sc_rng rng, action_kind_t kind, ability_set_t abilities,
                       const sc_params *params);

/* Much the same action. */
action_t action_vary(const action_t *action, sc_rng rng);

/* An action being played. */
typedef struct action_run {
    action_t action;
    sc_game *game;
    sc_command command; /* of the last tick */
    int32_t ticks;
    sc_vec3 start;
    float highest;
    int32_t fired;        /* the trigger's count at the start */
    int32_t jump_tick;    /* of the first press; 0 before it */
    int32_t held_ticks;   /* since the last press */
    int32_t fall_ticks;   /* since the last apex */
    int32_t still_ticks;  /* for which it has not moved */
    int32_t afloat_ticks; /* for which it has got no higher and no further */
    bool has_used, has_dashed, has_worked_trigger, was_placed;
} action_run_t;

action_run_t action_start(const action_t *action, sc_game *game);

/* Plays one tick, and gives whether the action goes on. */
bool action_step(action_run_t *run);

/* Metres that it has gone the way that it is heading, or up or down a ladder. */
float action_headway(const action_run_t *run);

/* Turns an edge jump into a plain one by playing its run-up, after which the game must be restored.
 * Gives the ticks played. It stays an edge jump if it came to no edge. */
int32_t action_time_edge_jump(action_t *action, sc_game *game);

/* Whether the first hero is somewhere that it can stay, or set off from. */
bool hero_has_footing(const sc_game_state *game);

/* Metres from the first hero's capsule to one of the baked triggers; 0 inside it. */
float trigger_gap(const sc_game_state *game, uint32_t trigger);

/* The stick, to the nearest thousandth, so that a recording of it is easy to read. */
sc_command command_toward(float heading, float pace);

#endif
