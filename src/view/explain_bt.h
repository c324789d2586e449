/* A behaviour tree's reports, as sentences. */
#ifndef VIEW_EXPLAIN_BT_H
#define VIEW_EXPLAIN_BT_H

#include "view/explain.h"

/* Why each branch that was tried failed, then what ran. */
void explain_bt(const tick_view_t *tick_view, uint32_t guard, explain_fn *emit, void *context);

#endif
