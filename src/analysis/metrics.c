#include "analysis/metrics.h"

#include "analysis/course.h"
#include "base/error.h"
#include "base/timestep.h"

#define PRECISION 0.0005f              /* of an obstacle's size */
#define LARGEST (COURSE_LENGTH / 2.0f) /* obstacle, and run-up, that is tried */
#define FULL_SPEED 0.95f               /* of the speed that a run tends to */
#define AT_REST 0.001f                 /* metres a second */

enum {
    MAX_TIMINGS = 96, /* that are tried for one press */
    TAKE_OFFS_PER_TICK = 8
};

// clang-format off
const metric_info_t METRIC_INFO[METRICS] = {
    [METRIC_RUN_SPEED]        = {"run_speed", "m/s", TR_LATER("speed at a full run")},
    [METRIC_TIME_TO_SPEED]    = {"time_to_speed", "s", TR_LATER("from rest to 95 percent of that")},
    [METRIC_STOP_DISTANCE]    = {"stop_distance", "m", TR_LATER("from a full run to rest")},
    [METRIC_JUMP_HEIGHT]      = {"jump_height", "m", TR_LATER("apex of a held jump")},
    [METRIC_RISE_TIME]        = {"rise_time", "s", TR_LATER("time to the apex")},
    [METRIC_AIR_TIME]         = {"air_time", "s", TR_LATER("time to the landing")},
    [METRIC_JUMP_DISTANCE]    = {"jump_distance", "m", TR_LATER("length of a running jump")},
    [METRIC_TAP_HEIGHT]       = {"tap_height", "m", TR_LATER("apex of a one-tick tap")},
    [METRIC_GAP_RUN]          = {"gap_run", "m", TR_LATER("widest gap with no jump")},
    [METRIC_GAP]              = {"gap", "m", TR_LATER("widest gap, jumping from the edge")},
    [METRIC_GAP_COYOTE]       = {"gap_coyote", "m", TR_LATER("widest gap with coyote time")},
    [METRIC_GAP_AIR_JUMPS]    = {"gap_air_jumps", "m", TR_LATER("widest gap with air jumps too")},
    [METRIC_GAP_DASH]         = {"gap_dash", "m", TR_LATER("widest gap with an air dash too")},
    [METRIC_STEP]             = {"step", "m", TR_LATER("highest ledge with no jump")},
    [METRIC_LEDGE]            = {"ledge", "m", TR_LATER("highest ledge with a jump")},
    [METRIC_LEDGE_AIR_JUMPS]  = {"ledge_air_jumps", "m", TR_LATER("highest ledge with air jumps too")},
    [METRIC_SLOPE]            = {"slope", "deg", TR_LATER("steepest slope that is walked up")},
    [METRIC_OPENING]          = {"opening", "m", TR_LATER("lowest opening, standing")},
    [METRIC_OPENING_CROUCHED] = {"opening_crouched", "m", TR_LATER("lowest opening, crouched")},
    [METRIC_PASSAGE]          = {"passage", "m", TR_LATER("narrowest passage")},
    [METRIC_CROUCH_SPEED]     = {"crouch_speed", "m/s", TR_LATER("speed while crouched")},
    [METRIC_CLIMB_SPEED]      = {"climb_speed", "m/s", TR_LATER("speed up a ladder")},
    [METRIC_DASH_DISTANCE]    = {"dash_distance", "m", TR_LATER("length of a dash")},
    [METRIC_FLIGHT_TIME]      = {"flight_time", "s", TR_LATER("flight on a full battery")},
    [METRIC_FLIGHT_DISTANCE]  = {"flight_distance", "m", TR_LATER("length of that flight, level")},
};
// clang-format on

static const sc_vec3 ORIGIN = {0, 0, 0};

static void note(metrics_t *metrics, metric_id_t id, float value) {
    metrics->items[id].applies = true;
    metrics->items[id].value = value;
}

static bool has_time(const course_t *course) {
    return course->tick < COURSE_MAX_TICKS;
}

/* A value counts only if the run that measured it came to its end. */
static float if_ended(const course_t *course, float value) {
    return has_time(course) ? value : NAN;
}

/* Otherwise a held jump would turn into flight. */
static void start_without_flight(course_t *course, const sc_params *params) {
    course_init(course, params);
    course->params.vitals.battery_max = 0;
}

/* ---- On level ground ------------------------------------------------------------------------- */

static jump_metrics_t play_jump(course_t *course, bool held) {
    const sc_mover *mover = &course->hero.mover;
    jump_metrics_t jump = {0};
    course_start(course, ORIGIN, course_run_speed(course));
    do {
        course_step(course, (sc_command){.move_x = 1, .jump = held || course->tick == 0});
        if (!mover->grounded && mover->air.apex > jump.height) {
            jump.height = mover->air.apex;
            jump.rise_time = to_seconds(course->tick);
        }
    } while (!mover->grounded && has_time(course));
    if (!mover->grounded && mover->velocity.y > 0) {
        jump.height = jump.rise_time = NAN;
    }
    jump.air_time = jump.height == 0 ? 0 : if_ended(course, to_seconds(course->tick));
    jump.distance = jump.height == 0 ? 0 : if_ended(course, mover->foot.x);
    return jump;
}

sc_result metrics_of_jump(const sc_params *params, jump_metrics_t *jump, sc_error *error) {
    course_t course;
    start_without_flight(&course, params);
    *jump = play_jump(&course, true);
    course_release(&course);
    return course.failed ? SC_NO_MEMORY(error) : SC_OK;
}

static void measure_jumps(course_t *course, metrics_t *metrics) {
    course->path = &metrics->items[METRIC_JUMP_HEIGHT].path;
    const jump_metrics_t held = play_jump(course, true);
    note(metrics, METRIC_JUMP_HEIGHT, held.height);
    note(metrics, METRIC_RISE_TIME, held.rise_time);
    note(metrics, METRIC_AIR_TIME, held.air_time);
    note(metrics, METRIC_JUMP_DISTANCE, held.distance);

    course->path = &metrics->items[METRIC_TAP_HEIGHT].path;
    const float tap = play_jump(course, false).height;
    if (fabsf(tap - held.height) > PRECISION) {
        note(metrics, METRIC_TAP_HEIGHT, tap);
    }
    course->path = NULL;
}

/* Holds a command until the speed no longer changes, or the course runs out. */
static float settle(course_t *course, sc_command command) {
    const sc_mover *mover = &course->hero.mover;
    float before = NAN;
    while (mover->velocity.x != before && has_time(course) && mover->grounded) {
        before = mover->velocity.x;
        course_step(course, command);
    }
    return mover->velocity.x;
}

static void measure_running(course_t *course, metrics_t *metrics) {
    const sc_mover *mover = &course->hero.mover;
    const float full = course_run_speed(course);
    course_start(course, ORIGIN, full);
    note(metrics, METRIC_RUN_SPEED, settle(course, (sc_command){.move_x = 1}));

    course_start(course, ORIGIN, 0);
    while (mover->velocity.x < FULL_SPEED * full && has_time(course)) {
        course_step(course, (sc_command){.move_x = 1});
    }
    note(metrics, METRIC_TIME_TO_SPEED, if_ended(course, to_seconds(course->tick)));

    course_start(course, ORIGIN, full);
    while (mover->velocity.x > AT_REST && has_time(course)) {
        course_step(course, (sc_command){0});
    }
    note(metrics, METRIC_STOP_DISTANCE, if_ended(course, mover->foot.x));
}

/* From the tick of the press, for as long as the hero is in the mode that it leads to. */
static void play_mode(course_t *course, sc_command command, sc_hero_mode mode, float *seconds,
                      float *distance) {
    int32_t ticks = 0;
    *distance = 0;
    while (has_time(course) && (ticks == 0 || course->hero.mode == mode)) {
        const float before = course->hero.mover.foot.x;
        course_step(course, command);
        if (course->hero.mode == mode) {
            ticks++;
            *distance += course->hero.mover.foot.x - before;
        }
    }
    *seconds = if_ended(course, to_seconds(ticks));
    *distance = if_ended(course, *distance);
}

/* High above the ground, so that it does not matter whether a jump lasts until take-off. */
static void measure_flight(course_t *course, float battery, metrics_t *metrics) {
    float seconds = 0;
    float distance = 0;
    course->params.vitals.battery_max = battery;
    course_start(course, vec3(0, COURSE_LENGTH, 0), course_run_speed(course));
    play_mode(course, (sc_command){.move_x = 1, .yaw = COURSE_YAW, .steer_yaw = true, .jump = true},
              SC_MODE_FLY, &seconds, &distance);
    note(metrics, METRIC_FLIGHT_TIME, seconds);
    note(metrics, METRIC_FLIGHT_DISTANCE, distance);
    course->params.vitals.battery_max = 0;
}

/* ---- At obstacles ---------------------------------------------------------------------------- */

/* The search for the hardest size of an obstacle that some attempt gets past. */
typedef struct record {
    course_t *course;
    obstacle_kind_t obstacle;
    float easiest, hardest; /* the sizes that are tried, in either order */
    float size;             /* the best so far; NaN for none */
    attempt_t attempt;      /* that did it */
} record_t;

static record_t record_for(course_t *course, obstacle_kind_t obstacle) {
    static const sc_range SIZES[] = {[OBSTACLE_GAP] = {0, LARGEST},
                                     [OBSTACLE_LEDGE] = {0, LARGEST},
                                     [OBSTACLE_SLOPE] = {0, 90},
                                     [OBSTACLE_OPENING] = {6, 0},
                                     [OBSTACLE_PASSAGE] = {6, 0}};
    return (record_t){course, obstacle, SIZES[obstacle].low, SIZES[obstacle].high, .size = NAN};
}

static bool gets_past(const record_t *record, const attempt_t *attempt, float size) {
    course_build(record->course, record->obstacle, size);
    return course_attempt(record->course, attempt);
}

/* Most attempts fail to beat the record, and so cost one run. The rest stride out, then bisect. */
static void try_attempt(record_t *record, attempt_t attempt) {
    const float way = copysignf(1, record->hardest - record->easiest);
    float passed = isnan(record->size) ? record->easiest : record->size + way * PRECISION;
    if (way * (record->hardest - passed) <= 0 || !gets_past(record, &attempt, passed)) {
        return;
    }
    float failed = record->hardest;
    float stride = 0.05f;
    while (fabsf(failed - passed) > PRECISION) {
        const float size = passed + way * minf(stride, fabsf(failed - passed) / 2);
        if (gets_past(record, &attempt, size)) {
            passed = size;
        } else {
            failed = size;
        }
        stride *= 4;
    }
    record->size = passed;
    record->attempt = attempt;
}

/* Each of these two varies one press of the best attempt, latest first. */
static void vary_take_off(record_t *record, float earliest, float latest) {
    const float stride = course_run_speed(record->course) * SC_DT;
    const float step = maxf(stride / TAKE_OFFS_PER_TICK, (latest - earliest) / MAX_TIMINGS);
    attempt_t attempt = record->attempt;
    for (int32_t i = 0; i <= MAX_TIMINGS && latest - (float)i * step >= earliest; i++) {
        attempt.take_off = latest - (float)i * step;
        try_attempt(record, attempt);
    }
}

static void vary_ticks(record_t *record, attempt_t *attempt, int32_t *ticks, int32_t latest) {
    for (*ticks = latest; *ticks >= 2; *ticks -= latest / MAX_TIMINGS + 1) {
        try_attempt(record, *attempt);
    }
}

/* Plays the best attempt once more, for its path. */
static void note_record(const record_t *record, metrics_t *metrics, metric_id_t id) {
    const bool has_limit = fabsf(record->hardest - record->size) > 2 * PRECISION;
    note(metrics, id, has_limit ? record->size : NAN);
    if (has_limit) {
        record->course->path = &metrics->items[id].path;
        gets_past(record, &record->attempt, record->size);
        record->course->path = NULL;
    }
    if (has_limit && record->course->tick > COURSE_MAX_TICKS * 3 / 4) { /* time set the limit */
        note(metrics, id, NAN);
    }
}

static record_t walk_at(course_t *course, obstacle_kind_t obstacle, bool crouches) {
    record_t record = record_for(course, obstacle);
    const float radius = course->params.mover.radius;
    try_attempt(&record, (attempt_t){.crouches = crouches, .take_off = -radius});
    return record;
}

static void measure_walks(course_t *course, metrics_t *metrics) {
    static const struct {
        metric_id_t id;
        obstacle_kind_t obstacle;
    } WALKS[] = {{METRIC_GAP_RUN, OBSTACLE_GAP},
                 {METRIC_STEP, OBSTACLE_LEDGE},
                 {METRIC_SLOPE, OBSTACLE_SLOPE},
                 {METRIC_OPENING, OBSTACLE_OPENING},
                 {METRIC_PASSAGE, OBSTACLE_PASSAGE}};
    for (size_t i = 0; i < COUNT_OF(WALKS); i++) {
        const record_t record = walk_at(course, WALKS[i].obstacle, false);
        note_record(&record, metrics, WALKS[i].id);
    }
}

static int32_t air_ticks(const metrics_t *metrics) {
    const float seconds = metrics->items[METRIC_AIR_TIME].value;
    return isnan(seconds) ? COURSE_MAX_TICKS : to_ticks(seconds);
}

/* Gives false if there are none to add. */
static bool add_air_jumps(record_t *record, const metrics_t *metrics) {
    attempt_t attempt = record->attempt;
    attempt.air_jumps = (int32_t)record->course->params.mover.air_jumps;
    if (attempt.air_jumps > 0) {
        vary_ticks(record, &attempt, &attempt.jump_every, 3 * air_ticks(metrics) / 2);
    }
    return attempt.air_jumps > 0;
}

/* The dash holds the hero up, so the air jumps are then timed afresh. */
static void add_dash(record_t *record, const metrics_t *metrics) {
    for (int32_t pass = 0; pass < 2; pass++) {
        attempt_t attempt = record->attempt;
        const int32_t last_jump = attempt.air_jumps * attempt.jump_every;
        vary_ticks(record, &attempt, &attempt.dash_after, last_jump + air_ticks(metrics));
        add_air_jumps(record, metrics);
    }
}

static void measure_gaps(course_t *course, metrics_t *metrics) {
    sc_mover_params *params = &course->params.mover;
    const float coyote = params->coyote;
    const float speed = course_run_speed(course);
    const float earliest = -2 * speed * SC_DT;
    const float edge = params->radius + speed * SC_DT;
    record_t record = record_for(course, OBSTACLE_GAP);
    record.attempt.jumps = true;

    /* An air jump would stand in for one that is pressed too late. */
    const float air_jumps = params->air_jumps;
    params->air_jumps = params->coyote = 0;
    vary_take_off(&record, earliest, edge);
    note_record(&record, metrics, METRIC_GAP);
    params->coyote = coyote;
    vary_take_off(&record, earliest, edge + speed * coyote);
    note_record(&record, metrics, METRIC_GAP_COYOTE);
    params->air_jumps = air_jumps;

    if (add_air_jumps(&record, metrics)) {
        note_record(&record, metrics, METRIC_GAP_AIR_JUMPS);
    }
    if (params->dash_speed > 0) {
        add_dash(&record, metrics);
        note_record(&record, metrics, METRIC_GAP_DASH);
    }
}

static void measure_ledges(course_t *course, metrics_t *metrics) {
    const float radius = course->params.mover.radius;
    const float reach = course_run_speed(course) * to_seconds(air_ticks(metrics));
    record_t record = record_for(course, OBSTACLE_LEDGE);
    record.attempt.jumps = true;
    vary_take_off(&record, -radius - minf(reach, LARGEST), -radius);
    note_record(&record, metrics, METRIC_LEDGE);
    if (add_air_jumps(&record, metrics)) {
        const float run = reach * (float)(record.attempt.air_jumps + 1);
        vary_take_off(&record, -radius - minf(run, LARGEST), -radius);
        note_record(&record, metrics, METRIC_LEDGE_AIR_JUMPS);
    }
}

/* ---- All of them ----------------------------------------------------------------------------- */

static void measure_dash(course_t *course, metrics_t *metrics) {
    float seconds = 0;
    float distance = 0;
    course_start(course, ORIGIN, 0);
    play_mode(course, (sc_command){.move_x = 1, .dash = true}, SC_MODE_DASH, &seconds, &distance);
    note(metrics, METRIC_DASH_DISTANCE, distance);
}

static void measure_crouch(course_t *course, metrics_t *metrics) {
    course_start(course, ORIGIN, 0);
    note(metrics, METRIC_CROUCH_SPEED, settle(course, (sc_command){.move_x = 1, .crouch = true}));
    const record_t record = walk_at(course, OBSTACLE_OPENING, true);
    note_record(&record, metrics, METRIC_OPENING_CROUCHED);
}

/* Over the second of two seconds at it, so that taking hold does not count. */
static void measure_climb(course_t *course, metrics_t *metrics) {
    const sc_mover *mover = &course->hero.mover;
    float heights[2];
    course_build(course, OBSTACLE_LADDER, LARGEST);
    course_start(course, vec3(-course->params.mover.radius - 0.01f, 0, 0),
                 course_run_speed(course));
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        for (int32_t tick = 0; tick < SC_TICK_RATE; tick++) {
            course_step(course, (sc_command){.move_x = 1});
        }
        heights[i] = mover->foot.y;
    }
    note(metrics, METRIC_CLIMB_SPEED, heights[1] - heights[0]);
}

sc_result metrics_measure(const sc_params *params, metrics_t *metrics, sc_error *error) {
    course_t course;
    start_without_flight(&course, params);
    course_start(&course, ORIGIN, 0);
    *metrics = (metrics_t){.radius = course.hero.mover.radius, .height = course.hero.mover.height};
    measure_running(&course, metrics);
    measure_jumps(&course, metrics);
    if (params->mover.dash_speed > 0) {
        measure_dash(&course, metrics);
    }
    if (params->vitals.battery_max > 0) {
        measure_flight(&course, params->vitals.battery_max, metrics);
    }
    measure_crouch(&course, metrics);
    measure_climb(&course, metrics);
    measure_walks(&course, metrics);
    measure_gaps(&course, metrics);
    measure_ledges(&course, metrics);
    course_release(&course);

    bool failed = course.failed;
    for (size_t i = 0; i < METRICS; i++) {
        failed = failed || metrics->items[i].path.failed;
    }
    return failed ? SC_NO_MEMORY(error) : SC_OK;
}

void metrics_release(metrics_t *metrics) {
    for (size_t i = 0; i < METRICS; i++) {
        sc_array_release(&metrics->items[i].path);
    }
}
