/* The pictures of `sconce sweep` and `sconce metrics`. Each begins the figure, which the caller
 * writes and releases. */
#ifndef EXPORT_PLOTS_H
#define EXPORT_PLOTS_H

#include "analysis/metrics.h"
#include "analysis/sweep.h"
#include "export/figure.h"

/* `replay` is the run that was swept. */
sc_result plot_sweep(figure_t *figure, const sweep_t *sweep, const replay_t *replay,
                     sc_error *error);

/* `level` may be NULL. */
sc_result plot_metrics(figure_t *figure, const metrics_t *metrics, const sc_params *params,
                       const level_t *level, sc_error *error);

#endif
