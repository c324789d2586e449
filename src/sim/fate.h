/* What the level does to the hero: deadly ground, death, the pit, teleport pads and the lantern. */
#ifndef SC_SIM_FATE_H
#define SC_SIM_FATE_H

#include "sim/frame.h"

/* Returns true if it put the hero somewhere else. */
bool sc_fate_tick(sc_frame *frame, const sc_mover_context *context);

#endif
