/* What the hero can do under a set of parameters: how high, how far, and through how little. Each
 * number is found by playing the real controller at an obstacle, never from a formula. */
#ifndef ANALYSIS_METRICS_H
#define ANALYSIS_METRICS_H

#include "base/array.h"
#include "game/params.h"

/* A jump on level ground at a full run, with the button held and flight left out. */
typedef struct jump_metrics {
    float height, rise_time, air_time, distance; /* NaN for what does not end */
} jump_metrics_t;

/* It plays only that one jump, so it is cheap enough to call for every frame of a slider. */
sc_result metrics_of_jump(const sc_params *params, jump_metrics_t *jump, sc_error *error);

typedef enum metric_id {
    METRIC_RUN_SPEED,
    METRIC_TIME_TO_SPEED,
    METRIC_STOP_DISTANCE,
    METRIC_JUMP_HEIGHT,
    METRIC_RISE_TIME,
    METRIC_AIR_TIME,
    METRIC_JUMP_DISTANCE,
    METRIC_TAP_HEIGHT,
    METRIC_GAP_RUN,
    METRIC_GAP,
    METRIC_GAP_COYOTE,
    METRIC_GAP_AIR_JUMPS,
    METRIC_GAP_DASH,
    METRIC_STEP,
    METRIC_LEDGE,
    METRIC_LEDGE_AIR_JUMPS,
    METRIC_SLOPE,
    METRIC_OPENING,
    METRIC_OPENING_CROUCHED,
    METRIC_PASSAGE,
    METRIC_CROUCH_SPEED,
    METRIC_CLIMB_SPEED,
    METRIC_DASH_DISTANCE,
    METRIC_FLIGHT_TIME,
    METRIC_FLIGHT_DISTANCE,
    METRICS
} metric_id_t;

typedef struct metric_info {
    const char *name, *unit;
    const char *meaning; /* for tr() */
} metric_info_t;

extern const metric_info_t METRIC_INFO[METRICS];

typedef struct metric {
    bool applies; /* the ability that it needs is on */
    float value;  /* NaN if the hero cannot do it at all, or no limit was found */

    /* Of sc_vec3: the foot in each tick of the run that shows it, which goes along x. A gap, ledge
     * or opening starts at x = 0, on ground at y = 0. Empty for some. */
    sc_array path;
} metric_t;

typedef struct metrics {
    metric_t items[METRICS];
    float radius, height; /* of the capsule */
} metrics_t;

/* Release them even after a failure. */
sc_result metrics_measure(const sc_params *params, metrics_t *metrics, sc_error *error);
void metrics_release(metrics_t *metrics);

#endif
