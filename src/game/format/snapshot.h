/* A game's whole state as bytes that later releases can read too, for a recording that starts in
 * mid-game. It leaves out the parameters, tags, and what a game's own leaves remember. */
#ifndef SC_GAME_FORMAT_SNAPSHOT_H
#define SC_GAME_FORMAT_SNAPSHOT_H

#include "game/format/schemas.h"

/* Gives the room that it needs in a game. */
sc_capacity sc_snapshot_save(const sc_game *game, sc_array *bytes);

/* The game is then at tick 0. On failure it has not changed. */
sc_result sc_snapshot_load(sc_game *game, const void *bytes, size_t size, sc_error *error);

#endif
