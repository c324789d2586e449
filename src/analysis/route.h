/* A way through a level, as the first hero's command for each tick. */
#ifndef ANALYSIS_ROUTE_H
#define ANALYSIS_ROUTE_H

#include "base/array.h"
#include "game/game_state.h"

typedef enum ability {
    ABILITY_JUMP,
    ABILITY_LATE_JUMP,
    ABILITY_AIR_JUMP,
    ABILITY_DASH,
    ABILITY_CROUCH,
    ABILITY_CLIMB,
    ABILITY_FLIGHT,
    ABILITY_USE,
    ABILITY_ATTACK,
    ABILITY_THROW,
    ABILITY_LIGHT,
    ABILITIES
} ability_t;

/* A bit for each ability_t. */
typedef uint32_t ability_set_t;
#define ABILITY_BIT(ability) ((ability_set_t)1 << (ability))

ability_set_t ability_set_of(const bool has[ABILITIES]);

typedef struct route_tick {
    sc_command command;
    sc_vec3 foot, velocity;  /* after it, relative to the world's origin */
    ability_set_t abilities; /* that it uses */
    bool grounded;
    bool placed;    /* by a teleport or a respawn, so no line leads here */
    bool triggered; /* a trigger fired */
} route_tick_t;

/* Zero is an empty one. */
typedef struct route {
    sc_array ticks;          /* of route_tick_t; the first leads from the starting state */
    ability_set_t abilities; /* that it uses */
} route_t;

static inline const route_tick_t *route_at(const route_t *route, uint32_t index) {
    return (const route_tick_t *)route->ticks.items + index;
}

/* Adds the tick that the game has just played. Running out of memory sets `ticks.failed`. */
void route_add(route_t *route, const sc_command *command, const sc_game_state *game);

/* Keeps only its first ticks. */
void route_cut(route_t *route, uint32_t count);

static inline void route_release(route_t *route) {
    sc_array_release(&route->ticks);
}

#endif
