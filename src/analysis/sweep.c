#include "analysis/sweep.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/timestep.h"
#include "level/level.h"
#include "platform/thread_pool.h"
#include "replay/expect.h"

enum {
    LINE_STEPS = 100, /* the most that are chosen for one parameter */
    GRID_STEPS = 25,  /* and for each of two */
    EDGE_STEPS = 2000 /* edges are found to about this fraction of the range */
};

/* ---- Values ---------------------------------------------------------------------------------- */

static sc_result parse_step(const char *text, sweep_axis_t *axis, sc_error *error) {
    if (sc_parse_number(text, &axis->step, NULL) != SC_OK || axis->step <= 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "\"%.80s\" is not a step; give a number above 0",
                       text);
    }
    return SC_OK;
}

/* The number that was typed, and not the float that is nearest to it. */
static sc_result parse_end(uint32_t param, const char *text, double *end, sc_error *error) {
    sc_setting setting;
    const sc_result result = sc_setting_read(param, text, &setting, error);
    return result == SC_OK ? sc_parse_number(sc_format_float(setting.value).text, end, error)
                           : result;
}

sc_result sweep_axis_parse(const char *text, sweep_axis_t *axis, sc_error *error) {
    char name[96];
    char low[96];
    char high[96];
    int used = 0;
    if (sscanf(text, " %95[^= ] = %95[^: ] : %95[^: ] %n", name, low, high, &used) != 3 ||
        (text[used] && text[used] != ':')) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "\"%.80s\" is not NAME=A:B or NAME=A:B:STEP; write one like jump.speed=5:9",
                       text);
    }
    *axis = (sweep_axis_t){0};
    sc_result result = sc_param_find(name, &axis->param, error);
    result = result == SC_OK ? parse_end(axis->param, low, &axis->low, error) : result;
    result = result == SC_OK ? parse_end(axis->param, high, &axis->high, error) : result;
    if (result == SC_OK && axis->low > axis->high) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "%s:%s runs backward; give the lower value first",
                       low, high);
    }
    return result == SC_OK && text[used] ? parse_step(text + used + 1, axis, error) : result;
}

/* The largest power of ten that is no more than this. */
static double power_of_ten(double at_most) {
    double power = 1;
    while (power * 10 <= at_most) {
        power *= 10;
    }
    while (power > at_most * (1 + 1e-9) && power > 1e-12) {
        power /= 10;
    }
    return power;
}

double round_step(double at_least) {
    const double power = power_of_ten(at_least);
    const double factor = at_least / power * (1 - 1e-9);
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

/* The nearest value that is worth telling apart from its neighbours, and is short to write. */
static double round_value(const sweep_axis_t *axis, double value) {
    const sc_param_kind kind = SC_PARAMS[axis->param].kind;
    double unit = 1;
    if (kind == SC_PARAM_TIME) {
        value = round(value * SC_TICK_RATE) / SC_TICK_RATE;
        unit = 0.001;
    } else if (kind == SC_PARAM_NUMBER) {
        unit = power_of_ten(5 * (axis->high - axis->low) / EDGE_STEPS);
    }
    return fmin(fmax(round(value / unit) * unit, axis->low), axis->high);
}

/* Leaves out one that repeats the last. */
static sc_result add_value(const sweep_axis_t *axis, double value, sc_array *values,
                           sc_error *error) {
    sc_setting setting;
    const sc_result result = sc_setting_check(axis->param, value, &setting, error);
    const sc_setting *before = values->items;
    if (result == SC_OK &&
        (values->count == 0 || setting.value > before[values->count - 1].value)) {
        sc_array_add(values, &setting, sizeof setting);
    }
    return values->failed ? SC_NO_MEMORY(error) : result;
}

static sc_result too_many_runs(sc_error *error) {
    return SC_FAIL(error, SC_OUT_OF_RANGE, "that is over %d runs; give a larger step",
                   SWEEP_MAX_POINTS);
}

static sc_result list_steps(const sweep_axis_t *axis, sc_array *values, sc_error *error) {
    const double steps = (axis->high - axis->low) / axis->step + 1e-6;
    sc_result result = steps < SWEEP_MAX_POINTS ? SC_OK : too_many_runs(error);
    for (int32_t i = 0; result == SC_OK && i <= steps; i++) {
        const double value = fmin(axis->low + i * axis->step, axis->high);
        result = add_value(axis, fabs(value) < axis->step * 1e-9 ? 0 : value, values, error);
    }
    return result;
}

/* Both ends, and round values between them. */
static sc_result list_samples(const sweep_axis_t *axis, int32_t steps, sc_array *values,
                              sc_error *error) {
    const double step = round_step((axis->high - axis->low) / steps);
    sc_result result = add_value(axis, axis->low, values, error);
    for (int32_t i = 0; result == SC_OK && i <= steps; i++) {
        const double value = (ceil(axis->low / step) + i) * step;
        result = add_value(axis, round_value(axis, value), values, error);
    }
    return result == SC_OK ? add_value(axis, axis->high, values, error) : result;
}

static sc_result lay_out(sweep_t *sweep, sc_error *error) {
    const sweep_request_t *request = &sweep->request;
    const int32_t steps = request->axis_count == 1 ? LINE_STEPS : GRID_STEPS;
    sc_array values[SWEEP_MAX_AXES] = {{0}};
    sc_result result = SC_OK;
    for (uint32_t i = 0; result == SC_OK && i < request->axis_count; i++) {
        const sweep_axis_t *axis = &request->axes[i];
        result = axis->step > 0 ? list_steps(axis, &values[i], error)
                                : list_samples(axis, steps, &values[i], error);
        sweep->counts[i] = values[i].count;
    }
    const uint64_t count = (uint64_t)sweep->counts[0] * sweep->counts[1];
    result = result == SC_OK && count > SWEEP_MAX_POINTS ? too_many_runs(error) : result;
    for (uint32_t i = 0; result == SC_OK && i < count; i++) {
        const uint32_t indices[] = {i / sweep->counts[1], i % sweep->counts[1]};
        sweep_point_t point = {0};
        for (uint32_t axis = 0; axis < SWEEP_MAX_AXES && values[axis].count > 0; axis++) {
            point.settings[axis] = ((const sc_setting *)values[axis].items)[indices[axis]];
        }
        sc_array_add(&sweep->points, &point, sizeof point);
    }
    sc_array_release(&values[0]);
    sc_array_release(&values[1]);
    return result == SC_OK && sweep->points.failed ? SC_NO_MEMORY(error) : result;
}

/* ---- One run --------------------------------------------------------------------------------- */

/* A batch of points, played in parallel. */
typedef struct batch {
    const replay_t *replay;
    sweep_t *sweep;
    uint32_t first;
    atomic_bool failed;
    sc_error error; /* of the first to fail */
} batch_t;

static void read_fields(const sweep_request_t *request, const tick_view_t *tick_view,
                        sweep_reading_t *readings) {
    const bool is_first = tick_view_tick(tick_view) == 0;
    for (uint32_t i = 0; i < request->field_count; i++) {
        sweep_reading_t *reading = &readings[i];
        reading->last = sc_field_value(request->fields[i], tick_view->game);
        reading->min = is_first ? reading->last : fmin(reading->min, reading->last);
        reading->max = is_first ? reading->last : fmax(reading->max, reading->last);
    }
}

static void play(replay_t *replay, const sweep_request_t *request, expectation_status_t *statuses,
                 sweep_reading_t *readings) {
    const level_scenario_t *scenario = &replay_level(replay)->scenario;
    bool is_open = true;
    for (int32_t tick = 0, last = expectations_last_tick(scenario); tick <= last && is_open;
         tick++) {
        replay_seek(replay, tick);
        read_fields(request, replay_current(replay), readings);
        is_open = request->field_count > 0;
        for (uint32_t i = 0; i < scenario->expectation_count; i++) {
            const level_expectation_t *expectation = &scenario->expectations[i];
            if (tick <= expectation_last_tick(expectation, scenario)) {
                expectation_update(&statuses[i], expectation, replay_current(replay));
                is_open = is_open || !statuses[i].settled;
            }
        }
    }
}

/* An `eventually` fails only when its time is up. */
static void judge(const level_scenario_t *scenario, const expectation_status_t *statuses,
                  sweep_point_t *point) {
    int32_t soonest = INT32_MAX;
    point->failure = SWEEP_PASSED;
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        const level_expectation_t *expectation = &scenario->expectations[i];
        if (expectation_holds(&statuses[i], expectation)) {
            continue;
        }
        const int32_t tick =
            statuses[i].settled ? statuses[i].tick : expectation_last_tick(expectation, scenario);
        point->failures |= i < 64 ? (uint64_t)1 << i : 0;
        if (tick < soonest) {
            soonest = tick;
            point->failure = (int32_t)i;
            point->tick = statuses[i].tick;
        }
    }
}

static sc_result play_and_judge(replay_t *replay, const sweep_request_t *request,
                                sweep_point_t *point, sc_error *error) {
    const level_scenario_t *scenario = &replay_level(replay)->scenario;
    expectation_status_t *statuses = calloc(scenario->expectation_count + 1, sizeof *statuses);
    point->readings = calloc(request->field_count + 1, sizeof *point->readings);
    bool has_memory = statuses && point->readings;
    if (has_memory) {
        play(replay, request, statuses, point->readings);
        judge(scenario, statuses, point);
    }
    for (uint32_t i = 0; has_memory && i < request->field_count; i++) {
        point->readings[i].text =
            strdup(sc_field_format(request->fields[i], replay_current(replay)->game).text);
        has_memory = point->readings[i].text != NULL;
    }
    free(statuses);
    return has_memory ? SC_OK : SC_NO_MEMORY(error);
}

static void play_point(void *context, uint32_t index) {
    batch_t *batch = context;
    const sweep_request_t *request = &batch->sweep->request;
    sweep_point_t *point = (sweep_point_t *)batch->sweep->points.items + batch->first + index;
    if (atomic_load(&batch->failed)) {
        return;
    }
    replay_t *replay = NULL;
    sc_error error;
    sc_result result = replay_copy_with(
        batch->replay, (setting_list_t){point->settings, request->axis_count}, &replay, &error);
    result = result == SC_OK ? play_and_judge(replay, request, point, &error) : result;
    replay_destroy(replay);
    if (result != SC_OK && !atomic_exchange(&batch->failed, true)) {
        batch->error = error;
    }
}

/* ---- The sweep ------------------------------------------------------------------------------- */

static int by_value(const void *a, const void *b) {
    const float first = ((const sweep_point_t *)a)->settings[0].value;
    const float second = ((const sweep_point_t *)b)->settings[0].value;
    return (first > second) - (first < second);
}

/* Appends a point in the middle of each edge that can still be narrowed. */
static void bisect_edges(sweep_t *sweep) {
    const sweep_axis_t *axis = &sweep->request.axes[0];
    const uint32_t count = sweep->points.count;
    qsort(sweep->points.items, count, sizeof(sweep_point_t), by_value);
    for (uint32_t i = 0; i + 1 < count; i++) {
        const float low = sweep_point(sweep, i)->settings[0].value;
        const float high = sweep_point(sweep, i + 1)->settings[0].value;
        const float middle = (float)round_value(axis, ((double)low + (double)high) / 2) + 0.0f;
        if (sweep_passes(sweep, i) != sweep_passes(sweep, i + 1) && low < middle && middle < high) {
            const sweep_point_t point = {.settings = {{axis->param, middle}}};
            sc_array_add(&sweep->points, &point, sizeof point);
        }
    }
    sweep->counts[0] = sweep->points.count;
}

sc_result sweep_run(const replay_t *replay, const sweep_request_t *request, sweep_t *sweep,
                    sc_error *error) {
    *sweep = (sweep_t){*request, .counts = {1, 1}};
    if (request->axis_count == 2 && request->axes[0].param == request->axes[1].param) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "%s is varied twice; give it one range",
                       SC_PARAMS[request->axes[0].param].name);
    }
    const sc_result result = lay_out(sweep, error);
    thread_pool_t *pool = result == SC_OK ? thread_pool_create(request->threads) : NULL;
    if (!pool) {
        return result == SC_OK ? SC_NO_MEMORY(error) : result;
    }
    batch_t batch = {.replay = replay, .sweep = sweep};
    while (batch.first < sweep->points.count && !batch.failed) {
        thread_pool_run(pool, play_point, &batch, sweep->points.count - batch.first);
        batch.first = sweep->points.count;
        if (request->axis_count == 1 && request->axes[0].step == 0) {
            bisect_edges(sweep);
        }
    }
    thread_pool_destroy(pool);
    if (batch.failed) {
        return SC_FAIL(error, batch.error.code, "%s", batch.error.message);
    }
    return sweep->points.failed ? SC_NO_MEMORY(error) : SC_OK;
}

void sweep_release(sweep_t *sweep) {
    for (uint32_t i = 0; i < sweep->points.count; i++) {
        sweep_reading_t *readings = sweep_point(sweep, i)->readings;
        for (uint32_t field = 0; readings && field < sweep->request.field_count; field++) {
            free(readings[field].text);
        }
        free(readings);
    }
    sc_array_release(&sweep->points);
}

uint32_t sweep_pass_count(const sweep_t *sweep) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < sweep->points.count; i++) {
        count += sweep_passes(sweep, i);
    }
    return count;
}

uint32_t sweep_range_end(const sweep_t *sweep, uint32_t first) {
    uint32_t last = first;
    while (last + 1 < sweep->points.count &&
           sweep_passes(sweep, last + 1) == sweep_passes(sweep, first)) {
        last++;
    }
    return last;
}
