#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

#include "base/trig.h"
#include "support/distance.h"

int rig_create(void **state) {
    rig *r = calloc(1, sizeof *r);
    *state = r;
    if (!r || sc_log_init(&r->log, 0, NULL) != SC_OK) {
        return -1;
    }
    rig_reset(r);
    return 0;
}

int rig_destroy(void **state) {
    rig *r = *state;
    arena_release(&r->scene);
    sc_query_cache_destroy(r->context.cache);
    sc_log_release(&r->log);
    free(r);
    return 0;
}

void rig_reset(rig *r) {
    arena_release(&r->scene);
    sc_query_cache_destroy(r->context.cache);
    memset(r->solids_off, 0, sizeof r->solids_off);
    r->scene.space.solids_off = r->solids_off;
    r->params = sc_params_default().mover;
    r->context = (sc_mover_context){&r->params, &r->scene.space, sc_query_cache_create(), &r->log};
}

void rig_start(rig *r, sc_vec3 foot) {
    if (!r->scene.space.world) {
        arena_finish(&r->scene);
    }
    sc_log_clear(&r->log);
    sc_mover_place(&r->mover, foot, 0, &r->context);
    memset(r->events, 0, sizeof r->events);
    r->drive = (sc_mover_input){0};
    r->tick = 0;
    r->ticks_in_air = 0;
    r->touched = 0;
    r->highest = r->mover.foot.y;
}

void rig_run(rig *r, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        sc_log_clear(&r->log);
        sc_mover_tick(&r->mover, &r->drive, &r->context);
        r->tick++;
        r->ticks_in_air += !r->mover.grounded;
        r->touched |= r->mover.touching;
        r->highest = maxf(r->highest, r->mover.foot.y);
        for (uint32_t event = 0; event < r->log.event_count; event++) {
            r->events[r->log.events[event].kind]++;
        }
    }
}

void rig_press(rig *r) {
    r->drive.jump = true;
    rig_run(r, 1);
    r->drive.jump = false;
}

const sc_event *rig_until(rig *r, sc_event_kind kind) {
    for (int32_t i = 0; i < 10 * SC_TICK_RATE; i++) {
        rig_run(r, 1);
        for (uint32_t event = 0; event < r->log.event_count; event++) {
            if (r->log.events[event].kind == kind) {
                return &r->log.events[event];
            }
        }
    }
    fail_msg("no %s event", SC_EVENT_NAMES[kind]);
    abort();
}

bool rig_has_reason(const rig *r, sc_reason_code code) {
    return sc_log_find(&r->log, code, SC_HERO) != NULL;
}

const sc_reason *rig_reason(const rig *r, sc_reason_code code) {
    if (!rig_has_reason(r, code)) {
        fail_msg("no reason %d at tick %d", code, r->tick);
    }
    return sc_log_find(&r->log, code, SC_HERO);
}

sc_vec3 rig_heading(float degrees, float speed) {
    return vec3(speed * sc_cos_degrees(degrees), 0, speed * sc_sin_degrees(degrees));
}

double rig_overlap(const rig *r) {
    const float radius = r->mover.radius;
    const sc_vec3 bottom = vec_add_y(r->mover.foot, radius);
    const sc_vec3 top = vec_add_y(bottom, r->mover.height - 2 * radius);
    return (double)radius - distance_to_world(r->scene.space.world, bottom, top, radius);
}
