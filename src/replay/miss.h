/* How far a tick is from meeting a condition. */
#ifndef REPLAY_MISS_H
#define REPLAY_MISS_H

#include "replay/tick_view.h"

/* 0 if it is met. The figure has no unit: it only ranks ticks against one condition. */
double condition_miss(const sc_condition *condition, const tick_view_t *tick_view);

#endif
