/* The tick: state + command + parameters -> next state + events + reasons. */
#ifndef SC_GAME_TICK_H
#define SC_GAME_TICK_H

#include "game/game_state.h"

/* One thread's scratch memory for a stage. It can step any frame of that stage, in any order. */
typedef struct sc_scratch sc_scratch;

sc_result sc_scratch_create(const sc_game_def *stage, sc_scratch **sim, sc_error *error);
void sc_scratch_destroy(sc_scratch *sim);

/* Makes the frame tick 0, under these parameters. */
void sc_tick_start(sc_scratch *sim, sc_game_state *frame, const sc_params *params);

void sc_tick(sc_scratch *sim, sc_game_state *frame, const sc_command *command);

/* Moves the hero, at rest, between ticks. */
void sc_place_hero(sc_scratch *sim, sc_game_state *frame, sc_vec3 foot);

/* Parts of the tick, for a game that runs one system alone. */
void sc_tick_begin(sc_scratch *sim, sc_game_state *frame);
void sc_tick_hero(sc_scratch *sim, sc_game_state *frame, const sc_command *command);
void sc_update_camera(sc_game_state *frame, bool cut);
bool sc_tick_guard(sc_scratch *sim, sc_game_state *frame, uint32_t index, sc_damage *blow);

#endif
