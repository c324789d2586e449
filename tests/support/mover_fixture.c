#include "support/mover_fixture.h"

#include <stdlib.h>
#include <string.h>

#include "base/trig.h"
#include "support/distance.h"

int mover_fixture_create(void **state) {
    mover_fixture_t *fixture = calloc(1, sizeof *fixture);
    *state = fixture;
    if (!fixture || sc_log_init(&fixture->log, 1, 0, NULL) != SC_OK) {
        return -1;
    }
    mover_fixture_reset(fixture);
    return 0;
}

int mover_fixture_destroy(void **state) {
    mover_fixture_t *fixture = *state;
    scene_release(&fixture->scene);
    sc_query_cache_destroy(fixture->context.cache);
    sc_log_release(&fixture->log);
    free(fixture);
    return 0;
}

void mover_fixture_reset(mover_fixture_t *fixture) {
    scene_release(&fixture->scene);
    sc_query_cache_destroy(fixture->context.cache);
    memset(fixture->solids_off, 0, sizeof fixture->solids_off);
    fixture->scene.query_world.solids_off = fixture->solids_off;
    fixture->params = sc_params_default().mover;
    fixture->context = (sc_mover_context){&fixture->params, &fixture->scene.query_world,
                                          sc_query_cache_create(), &fixture->log};
}

void mover_fixture_start(mover_fixture_t *fixture, sc_vec3 foot) {
    if (!fixture->scene.query_world.world) {
        scene_finish(&fixture->scene);
    }
    sc_log_clear(&fixture->log);
    sc_mover_place(&fixture->mover, foot, 0, &fixture->context);
    memset(fixture->events, 0, sizeof fixture->events);
    fixture->input = (sc_mover_input){0};
    fixture->tick = 0;
    fixture->ticks_in_air = 0;
    fixture->touched = 0;
    fixture->highest = fixture->mover.foot.y;
}

void mover_fixture_run(mover_fixture_t *fixture, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        sc_log_clear(&fixture->log);
        sc_mover_tick(&fixture->mover, &fixture->input, &fixture->context);
        fixture->tick++;
        fixture->ticks_in_air += !fixture->mover.grounded;
        fixture->touched |= fixture->mover.touching;
        fixture->highest = maxf(fixture->highest, fixture->mover.foot.y);
        for (uint32_t event = 0; event < fixture->log.event_count; event++) {
            fixture->events[fixture->log.events[event].kind]++;
        }
    }
}

void mover_fixture_press(mover_fixture_t *fixture) {
    fixture->input.jump = true;
    mover_fixture_run(fixture, 1);
    fixture->input.jump = false;
}

const sc_event *mover_fixture_until(mover_fixture_t *fixture, sc_event_kind kind) {
    for (int32_t i = 0; i < 10 * SC_TICK_RATE; i++) {
        mover_fixture_run(fixture, 1);
        for (uint32_t event = 0; event < fixture->log.event_count; event++) {
            if (fixture->log.events[event].kind == kind) {
                return &fixture->log.events[event];
            }
        }
    }
    fail_msg("no %s event", SC_EVENT_NAMES[kind]);
    abort();
}

bool mover_fixture_has_reason(const mover_fixture_t *fixture, sc_reason_code code) {
    return sc_log_find(&fixture->log, code, SC_HERO) != NULL;
}

const sc_reason *mover_fixture_reason(const mover_fixture_t *fixture, sc_reason_code code) {
    if (!mover_fixture_has_reason(fixture, code)) {
        fail_msg("no reason %d at tick %d", code, fixture->tick);
    }
    return sc_log_find(&fixture->log, code, SC_HERO);
}

sc_vec3 mover_fixture_heading(float degrees, float speed) {
    return vec3(speed * sc_cos_degrees(degrees), 0, speed * sc_sin_degrees(degrees));
}

void mover_fixture_steer(mover_fixture_t *fixture, float degrees) {
    fixture->input.stick = mover_fixture_heading(degrees, 1);
    fixture->input.wish = mover_fixture_heading(degrees, MOVER_FIXTURE_SPEED);
}

double mover_fixture_overlap(const mover_fixture_t *fixture) {
    const float radius = fixture->mover.radius;
    const sc_vec3 bottom = vec_add_y(fixture->mover.foot, radius);
    const sc_vec3 top = vec_add_y(bottom, fixture->mover.height - 2 * radius);
    return (double)radius -
           distance_to_world(fixture->scene.query_world.world, bottom, top, radius);
}
