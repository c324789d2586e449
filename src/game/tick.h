/* The tick: state + command + parameters -> next state + events + reasons. */
#ifndef SC_GAME_TICK_H
#define SC_GAME_TICK_H

#include "game/game_state.h"

/* One thread's scratch memory for a game definition. It can step any game state of it, in any
 * order. */
typedef struct sc_scratch sc_scratch;

sc_result sc_scratch_create(const sc_game_def *game_def, sc_scratch **scratch, sc_error *error);
void sc_scratch_destroy(sc_scratch *scratch);

/* Puts the game state at tick 0, under these parameters. */
void sc_tick_start(sc_scratch *scratch, sc_game_state *game, const sc_params *params);

void sc_tick(sc_scratch *scratch, sc_game_state *game, const sc_command *command);

/* Moves the hero, at rest, between ticks. */
void sc_place_hero(sc_scratch *scratch, sc_game_state *game, sc_vec3 foot);

/* Parts of the tick, for a game that runs one system alone. */
void sc_tick_begin(sc_scratch *scratch, sc_game_state *game);
void sc_tick_hero(sc_scratch *scratch, sc_game_state *game, const sc_command *command);
void sc_update_camera(sc_game_state *game, bool cut);
bool sc_tick_guard(sc_scratch *scratch, sc_game_state *game, uint32_t index, sc_damage *damage);

#endif
