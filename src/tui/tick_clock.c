/* The clock of live play. */
#include "tui/tick_clock.h"

#include <math.h>

#include "sconce.h"

#define CATCH_UP_SECONDS 0.07
#define MAX_DRAWING_SECONDS 0.5 /* any longer, and the process was stopped while it drew */
#define ROUNDING_TICKS 1e-6

void tick_clock_start(tick_clock_t *beat, double now) {
    *beat = (tick_clock_t){.last = now};
}

int32_t tick_clock_take(tick_clock_t *beat, double now, double speed) {
    const double excused = beat->excused <= MAX_DRAWING_SECONDS ? beat->excused : 0;
    const double passed = fmin(now - beat->last, CATCH_UP_SECONDS + excused);
    const double owed = beat->owed + passed * speed * SC_TICK_RATE;
    const double due = floor(owed + ROUNDING_TICKS);
    *beat = (tick_clock_t){.last = now, .owed = owed - due};
    return (int32_t)due;
}

double tick_clock_next(const tick_clock_t *beat, double speed) {
    return beat->last + fmin((1 - beat->owed) / (speed * SC_TICK_RATE), CATCH_UP_SECONDS / 2);
}
