/* The hero's swing, which knocks back and stuns the guards in front of it. */
#ifndef SC_SIM_SWORD_H
#define SC_SIM_SWORD_H

#include "sim/frame.h"

/* Does nothing but on the tick, half-way through a swing, at which it lands. */
void sc_sword_tick(sc_frame *frame);

#endif
