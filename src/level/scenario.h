/* A level's scenario: input, the autopilot's route, and what should come of them. */
#ifndef LEVEL_SCENARIO_H
#define LEVEL_SCENARIO_H

#include "game/condition.h"
#include "game/operation.h"

enum {
    LEVEL_DEFAULT_TICKS = 600
};

typedef enum level_quantifier {
    LEVEL_ALWAYS,
    LEVEL_NEVER,
    LEVEL_EVENTUALLY
} level_quantifier_t;

enum {
    LEVEL_QUANTIFIERS = LEVEL_EVENTUALLY + 1,
    LEVEL_TO_THE_END = INT32_MAX
};

extern const char *const LEVEL_QUANTIFIER_NAMES[LEVEL_QUANTIFIERS];

typedef struct level_expectation {
    level_quantifier_t quantifier;
    sc_condition condition;
    const char *text;    /* the condition, as written */
    int32_t first, last; /* inclusive; 0 and LEVEL_TO_THE_END without `ticks` */
    uint32_t line;
} level_expectation_t;

/* An item of the `audit` list. */
typedef struct level_check {
    bool is_possible;
    bool is_trapped; /* that word stands in place of a condition */
    sc_condition condition, without;
    const char *text, *without_text; /* as written; the second is NULL for none */
    uint32_t line;
} level_check_t;

#define LEVEL_TRAPPED "trapped"

typedef struct level_hash {
    int32_t tick;
    uint64_t hash;
} level_hash_t;

/* All that a recording replaces. Inputs and hashes are in order of tick. */
typedef struct level_scenario {
    const sc_operation *start_state; /* of a recording that began in mid-game; else NULL */
    int32_t ticks;
    const sc_operation *inputs; /* each command is whole */
    size_t input_count;
    const level_expectation_t *expectations;
    uint32_t expectation_count;
    const level_hash_t *hashes;
    size_t hash_count;
    uint32_t simulation; /* the version that made the hashes; 0 if not given */
} level_scenario_t;

/* Each comment shows a step as a file gives it. */
typedef enum level_step_kind {
    LEVEL_STEP_TO,     /* {to: [3, 0, 4]} */
    LEVEL_STEP_GO,     /* {go: [3, 0, 4]} */
    LEVEL_STEP_PRESS,  /* {use: on}; {throw: on} */
    LEVEL_STEP_DASH,   /* {dash: on}, toward `to` */
    LEVEL_STEP_JUMP,   /* {jump: now}; {jump: late, by: 5}; {jump: early, by: 4}; each takes `to` */
    LEVEL_STEP_FLY,    /* {fly: 1.5, pitch: 10}, toward `to` or `yaw` */
    LEVEL_STEP_ATTACK, /* {attack: on}, or {attack: grik} to go for that guard */
    LEVEL_STEP_LIGHT,  /* {light: on}; {light: off} */
    LEVEL_STEP_AIM,    /* {aim: 90, pitch: -10}; {aim: auto} */
    LEVEL_STEP_UNTIL,  /* {until: grik.state == patrol}, standing still */
    LEVEL_STEP_HIDE,   /* {hide: grik, behind: [2, 0, 3]} */
    LEVEL_STEP_WAIT    /* {wait: 1} */
} level_step_kind_t;

typedef enum level_jump_timing {
    LEVEL_JUMP_NOW,
    LEVEL_JUMP_LATE,  /* `by` ticks after leaving a ledge */
    LEVEL_JUMP_EARLY, /* `by` ticks before landing */
    LEVEL_JUMP_AIR    /* once it has stopped rising */
} level_jump_timing_t;

/* Any step may also have `to`, `pace`, `wait`, `until`, `timeout`, `yaw`, `pitch` and `crouch`. */
typedef struct level_step {
    level_step_kind_t kind;
    uint32_t line;
    bool has_to, has_yaw, has_pitch, has_until;
    bool light_on, crouches;
    uint32_t button;  /* to press: its row in SC_BUTTONS */
    sc_vec3 to;       /* `to`, `go` or `behind`, relative to the world's origin */
    float pace;       /* the stick's length; 1 by default */
    float yaw, pitch; /* `aim: auto` has no yaw */
    level_jump_timing_t timing;
    int32_t by_ticks;
    int32_t hold_ticks; /* for which jump stays down */
    int32_t fly_ticks;
    int32_t wait_ticks;    /* to stand still afterwards */
    int32_t timeout_ticks; /* after which the step is given up; 0 if not given */
    int32_t guard;         /* to hide from or attack, or SC_NO_GUARD */
    sc_condition until;    /* ends the step */
} level_step_t;

#endif
