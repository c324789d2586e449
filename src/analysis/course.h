/* A test course for the metrics: a hero alone on level ground, with one obstacle at x = 0. */
#ifndef ANALYSIS_COURSE_H
#define ANALYSIS_COURSE_H

#include "base/array.h"
#include "game/hero.h"

enum {
    COURSE_LENGTH = 1000, /* metres, each way from the obstacle */
    COURSE_YAW = 90,      /* degrees: along +x */
    COURSE_MAX_TICKS = 60 * SC_TICK_RATE
};

/* Each comment says what its size is. */
typedef enum obstacle_kind {
    OBSTACLE_NONE,
    OBSTACLE_GAP,     /* the width */
    OBSTACLE_LEDGE,   /* the height */
    OBSTACLE_LADDER,  /* the height */
    OBSTACLE_SLOPE,   /* degrees */
    OBSTACLE_OPENING, /* the headroom */
    OBSTACLE_PASSAGE  /* the width */
} obstacle_kind_t;

typedef struct course {
    sc_params params;
    sc_hero hero;
    int32_t tick;
    sc_array *path; /* if not NULL, it gets the foot in each tick */

    obstacle_kind_t obstacle;
    float size;
    sc_world *world;
    sc_query_world query_world;
    sc_log log;
    bool failed; /* memory ran out, and nothing has been played since */
} course_t;

/* With no obstacle. Release it even if it has failed. */
void course_init(course_t *course, const sc_params *params);
void course_release(course_t *course);

void course_build(course_t *course, obstacle_kind_t obstacle, float size);

/* Tick 0, with the hero facing +x and going that way at this speed. */
void course_start(course_t *course, sc_vec3 foot, float speed);
void course_step(course_t *course, sc_command command);

/* The ticks of the presses in a run at the obstacle. Jump is held from one press to the next. */
typedef struct attempt {
    bool jumps, crouches;
    float take_off;     /* the x at which jump is pressed, or from which it runs without one */
    int32_t air_jumps;  /* how many follow */
    int32_t jump_every; /* ticks between them */
    int32_t dash_after; /* ticks after the first jump; 0 for no dash */
} attempt_t;

/* Whether a full run, with these presses, ends standing beyond the obstacle. */
bool course_attempt(course_t *course, const attempt_t *attempt);

static inline float course_run_speed(const course_t *course) {
    return sc_stat_speed(&course->params.vitals, SC_ZONE_NONE);
}

#endif
