/* Carries what is only for show from one tick to the next. */
#include <string.h>

#include "base/timestep.h"
#include "replay/tick_view.h"

static const float FOCUS_RATE = 2.5f;

size_t effects_state_size(const sc_game_def *stage) {
    return sizeof(effects_state_t) + stage->layout.guard_count * sizeof(mode_change_t);
}

static sc_vec3 drawn_foot(const sc_game_state *frame) {
    const sc_mover *mover = &frame->state->hero.mover;
    return vec3(mover->foot.x, mover->body_y, mover->foot.z);
}

static void drop_oldest(void *items, uint32_t *count, size_t item_size) {
    *count -= 1;
    memmove(items, (char *)items + item_size, *count * item_size);
}

static void append(void *items, uint32_t *count, uint32_t most, const void *item, size_t size) {
    if (*count == most) {
        drop_oldest(items, count, size);
    }
    memcpy((char *)items + *count * size, item, size);
    *count += 1;
}

static int32_t older(int32_t age) {
    return mini(age + 1, LONG_AGO);
}

static void advance_toasts(effects_state_t *glow, const sc_log *log) {
    for (uint32_t i = 0; i < glow->notice_count; i++) {
        glow->notices[i].age++;
    }
    while (glow->notice_count > 0 && glow->notices[0].age >= TOAST_KEEP_TICKS) {
        drop_oldest(glow->notices, &glow->notice_count, sizeof(toast_t));
    }
    for (uint32_t i = 0; i < log->event_count; i++) {
        if (log->events[i].kind != SC_EVENT_FOOTSTEP) {
            const toast_t fresh = {.event = log->events[i]};
            append(glow->notices, &glow->notice_count, MAX_TOASTS, &fresh, sizeof fresh);
        }
    }
}

static void advance_rings(effects_state_t *glow, const sc_hero *hero) {
    for (uint32_t i = 0; i < glow->ring_count; i++) {
        glow->rings[i].age++;
    }
    if (glow->ring_count > 0 && glow->rings[0].age >= RING_TICKS) {
        drop_oldest(glow->rings, &glow->ring_count, sizeof(noise_ring_t));
    }
    if (hero->noise > 0) {
        const noise_ring_t fresh = {.centre = hero->mover.foot, .radius = hero->noise};
        append(glow->rings, &glow->ring_count, MAX_RINGS, &fresh, sizeof fresh);
    }
}

static bool is_fighting(sc_guard_mode mode) {
    return mode == SC_GUARD_CHASE || mode == SC_GUARD_ATTACK;
}

static void advance_change(mode_change_t *change, const sc_guard *guard) {
    if (guard->mode == change->to || (is_fighting(guard->mode) && is_fighting(change->to))) {
        change->age = older(change->age);
    } else {
        *change = (mode_change_t){change->to, guard->mode, guard->senses.sees, 0};
    }
}

void effects_state_start(effects_state_t *glow, const sc_game_state *frame) {
    *glow = (effects_state_t){.focus = drawn_foot(frame), .hit_age = LONG_AGO};
    for (uint32_t i = 0; i < frame->stage->layout.guard_count; i++) {
        const sc_guard_mode mode = frame->state->guards[i].guard.mode;
        glow->changes[i] = (mode_change_t){.from = mode, .to = mode, .age = LONG_AGO};
    }
}

void effects_state_advance(effects_state_t *glow, const sc_game_state *frame, bool placed) {
    const sc_state *state = frame->state;
    const sc_log *log = &frame->log;
    if (placed || sc_log_has(log, SC_EVENT_TELEPORT) || sc_log_has(log, SC_EVENT_RESPAWN)) {
        glow->focus = drawn_foot(frame);
        glow->trail_count = 0;
    }
    glow->focus = sc_ease_vec(glow->focus, drawn_foot(frame), FOCUS_RATE);
    if (state->tick % TRAIL_SPACING == 0) {
        append(glow->trail, &glow->trail_count, TRAIL_POINTS, &state->hero.mover.foot,
               sizeof(sc_vec3));
    }
    glow->hit_age = sc_log_has(log, SC_EVENT_HIT) ? 0 : older(glow->hit_age);
    advance_toasts(glow, log);
    advance_rings(glow, &state->hero);
    for (uint32_t i = 0; i < frame->stage->layout.guard_count; i++) {
        advance_change(&glow->changes[i], &state->guards[i].guard);
    }
}
