/* Plays a run again for each value of one or two parameters, and judges its expectations. */
#ifndef ANALYSIS_SWEEP_H
#define ANALYSIS_SWEEP_H

#include "base/array.h"
#include "replay/replay.h"

enum {
    SWEEP_MAX_AXES = 2,
    SWEEP_MAX_POINTS = 100000,
    SWEEP_PASSED = -1
};

typedef struct sweep_axis {
    uint32_t param;
    double low, high;
    double step; /* 0 leaves the values to the sweep */
} sweep_axis_t;

/* Reads NAME=A:B[:STEP]. */
sc_result sweep_axis_parse(const char *text, sweep_axis_t *axis, sc_error *error);

/* The smallest of 1, 2, 5, 10, 20 and so on, up and down, that is at least this. */
double round_step(double at_least);

typedef struct sweep_request {
    sweep_axis_t axes[SWEEP_MAX_AXES];
    uint32_t axis_count;
    const sc_field *fields; /* to read from each run; they must outlive the sweep */
    uint32_t field_count;
    uint32_t threads;
} sweep_request_t;

/* One field, over one run. */
typedef struct sweep_reading {
    double last, min, max;
    char *text; /* the last, as a trace prints it */
} sweep_reading_t;

typedef struct sweep_point {
    sc_setting settings[SWEEP_MAX_AXES];
    int32_t failure;           /* the expectation that failed soonest, or SWEEP_PASSED */
    int32_t tick;              /* at which it did; for an `eventually`, at which it came nearest */
    uint64_t failures;         /* a bit for each of the first 64 expectations that failed */
    sweep_reading_t *readings; /* one for each field */
} sweep_point_t;

typedef struct sweep {
    sweep_request_t request;
    sc_array points;                 /* in order of the first parameter, then of the second */
    uint32_t counts[SWEEP_MAX_AXES]; /* of values; 1 for an axis that is not there */
} sweep_t;

/* One parameter with no step is sampled, and then bisected wherever the verdict changes. The result
 * is the same on any number of threads. Release it even after a failure. */
sc_result sweep_run(const replay_t *replay, const sweep_request_t *request, sweep_t *sweep,
                    sc_error *error);
void sweep_release(sweep_t *sweep);

static inline const sweep_point_t *sweep_point(const sweep_t *sweep, uint32_t index) {
    return (const sweep_point_t *)sweep->points.items + index;
}

static inline bool sweep_passes(const sweep_t *sweep, uint32_t index) {
    return sweep_point(sweep, index)->failure == SWEEP_PASSED;
}

uint32_t sweep_pass_count(const sweep_t *sweep);

/* The last of the points from `first` on that all pass, or all fail. */
uint32_t sweep_range_end(const sweep_t *sweep, uint32_t first);

#endif
