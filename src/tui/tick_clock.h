/* A fixed-timestep accumulator: real time, counted out in whole ticks. It never hears of frames, so
 * it drops no tick for them. */
#ifndef TUI_TICK_CLOCK_H
#define TUI_TICK_CLOCK_H

#include <stdint.h>

/* Times are in seconds. */
typedef struct tick_clock {
    double last;       /* when it was last read */
    double owed;       /* ticks, less than one between readings */
    double discounted; /* spent drawing since then, which is no stall */
} tick_clock_t;

void tick_clock_start(tick_clock_t *clock, double now);

/* The ticks that have fallen due. Of a stall of the whole process, little is made up. */
int32_t tick_clock_take(tick_clock_t *clock, double now, double speed);

/* When it should next be read. */
double tick_clock_next(const tick_clock_t *clock, double speed);

#endif
