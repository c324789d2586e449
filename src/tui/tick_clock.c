/* The clock of live play. */
#include "tui/tick_clock.h"

#include <math.h>

#include "sconce.h"

#define CATCH_UP_SECONDS 0.07
#define MAX_DRAWING_SECONDS 0.5 /* any longer, and the process was stopped while it drew */
#define ROUNDING_TICKS 1e-6

void tick_clock_start(tick_clock_t *clock, double now) {
    *clock = (tick_clock_t){.last = now};
}

int32_t tick_clock_take(tick_clock_t *clock, double now, double speed) {
    const double excused = clock->discounted <= MAX_DRAWING_SECONDS ? clock->discounted : 0;
    const double passed = fmin(now - clock->last, CATCH_UP_SECONDS + excused);
    const double owed = clock->owed + passed * speed * SC_TICK_RATE;
    const double due = floor(owed + ROUNDING_TICKS);
    *clock = (tick_clock_t){.last = now, .owed = owed - due};
    return (int32_t)due;
}

double tick_clock_next(const tick_clock_t *clock, double speed) {
    return clock->last + fmin((1 - clock->owed) / (speed * SC_TICK_RATE), CATCH_UP_SECONDS / 2);
}
