/* Stats work out what the hero can do; vitals hold what runs out. The controller reads both and
 * writes neither. */
#ifndef SC_GAME_VITALS_H
#define SC_GAME_VITALS_H

#include "base/pod.h"
#include "game/params.h"

extern const char *const SC_ZONE_NAMES[SC_ZONES];
extern const char *const SC_ZONE_SOUNDS[SC_ZONES];

SC_POD_BEGIN
/* Doubles, so that 240 ticks at 25 a second empty a battery of 100 exactly on time. */
typedef struct sc_vitals {
    double health, battery;
} sc_vitals;
SC_POD_END

/* What one tick did to the hero. */
typedef struct sc_vitals_input {
    sc_zone zone;
    bool flying, resting;
} sc_vitals_input;

/* SP, worked out afresh whenever it is read, so that a change shows in the very next tick. */
float sc_stat_speed(const sc_vitals_params *params, sc_zone zone);

sc_vitals sc_vitals_full(const sc_vitals_params *params);
void sc_vitals_tick(sc_vitals *vitals, sc_vitals_input input, const sc_vitals_params *params);

/* A negative damage heals, but not the dead. */
void sc_vitals_hurt(sc_vitals *vitals, double damage, const sc_vitals_params *params);

#endif
