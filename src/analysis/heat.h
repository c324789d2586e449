/* How much of the time the guards, left to their patrols, see each cell. */
#ifndef ANALYSIS_HEAT_H
#define ANALYSIS_HEAT_H

#include "analysis/audit.h"
#include "game/game.h"

/* The game must be at its start, and is played on without its hero. The cells must be in order of
 * x. False if memory ran out. */
bool measure_heat(sc_game *game, audit_cell_t *cells, uint32_t count);

#endif
