/* A game's guard definitions, checked and copied into the descriptions that sc_game_def needs. */
#ifndef SC_GAME_API_ROSTER_H
#define SC_GAME_API_ROSTER_H

#include "game/guard/guard.h"

typedef struct sc_roster sc_roster;

sc_result sc_roster_create(const sc_world *world, const sc_guard_def *defs, uint32_t count,
                           sc_roster **roster, sc_error *error);
void sc_roster_destroy(sc_roster *roster);
const sc_guard_desc *sc_roster_plans(const sc_roster *roster);

#endif
