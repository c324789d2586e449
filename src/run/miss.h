/* How far a moment is from meeting a condition. */
#ifndef RUN_MISS_H
#define RUN_MISS_H

#include "run/moment.h"

/* 0 if it is met. The figure has no unit: it only ranks moments against one condition. */
double condition_miss(const sc_condition *condition, const moment *now);

#endif
