/* What a sweep found, in words. */
#ifndef VIEW_SWEEP_TEXT_H
#define VIEW_SWEEP_TEXT_H

#include "analysis/sweep.h"
#include "view/text.h"

/* "passes for jump.speed from 6.62 to 8.41", or for a grid "120 of 441 runs pass" */
short_string_t sweep_summary(const sweep_t *sweep);

/* "jump.speed=6.61 move.gravity=18" */
short_string_t sweep_point_text(const sweep_t *sweep, uint32_t point);

#endif
