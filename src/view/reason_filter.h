/* The reasons that tell a run's story: each refusal, sighting and change of mind, once. */
#ifndef VIEW_REASON_FILTER_H
#define VIEW_REASON_FILTER_H

#include "replay/tick_view.h"

typedef struct reason_filter reason_filter_t;

/* For the run of this tick view. Free it; NULL if out of memory. */
reason_filter_t *reason_filter_create(const tick_view_t *tick_view);

/* Give it a run's reasons in order. */
bool reason_filter_passes(reason_filter_t *by_actor, const tick_view_t *tick_view,
                          const sc_reason *reason);

/* Nobody means to take one, and another reason says why the door is shut. */
bool reason_is_a_step_onto_a_door(const sc_log *log, const sc_reason *reason);

#endif
