/* Hold jump in the air to fly along the aim, for as long as the battery lasts. */
#ifndef SC_GAME_FLIGHT_H
#define SC_GAME_FLIGHT_H

#include "game/hero.h"

/* `hold_ticks` once a press can no longer start a flight. */
enum {
    SC_PRESS_SPENT = -1
};

/* Before the move: starts or ends the flight, by the button and the battery. */
void sc_flight_decide(sc_hero *hero, bool jump_held, const sc_hero_context *context);

/* After the move: any contact ends it. */
void sc_flight_end_on_contact(sc_hero *hero, const sc_hero_context *context);

#endif
