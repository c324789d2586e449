/* Carries the display-only state from one tick to the next. */
#include <string.h>

#include "base/timestep.h"
#include "replay/tick_view.h"

static const float FOCUS_RATE = 2.5f;

size_t effects_state_size(const sc_game_def *game_def) {
    return sizeof(effects_state_t) + game_def->spawns.guard_count * sizeof(mode_change_t);
}

static sc_vec3 drawn_foot(const sc_game_state *game) {
    const sc_mover *mover = &game->state->hero.mover;
    return vec3(mover->foot.x, mover->body_y, mover->foot.z);
}

static void drop_oldest(void *items, uint32_t *count, size_t item_size) {
    *count -= 1;
    memmove(items, (char *)items + item_size, *count * item_size);
}

static void append(void *items, uint32_t *count, uint32_t max, const void *item, size_t size) {
    if (*count == max) {
        drop_oldest(items, count, size);
    }
    memcpy((char *)items + *count * size, item, size);
    *count += 1;
}

static int32_t older(int32_t age) {
    return mini(age + 1, LONG_AGO);
}

static void advance_toasts(effects_state_t *effects, const sc_log *log) {
    for (uint32_t i = 0; i < effects->toast_count; i++) {
        effects->toasts[i].age++;
    }
    while (effects->toast_count > 0 && effects->toasts[0].age >= TOAST_KEEP_TICKS) {
        drop_oldest(effects->toasts, &effects->toast_count, sizeof(toast_t));
    }
    for (uint32_t i = 0; i < log->event_count; i++) {
        if (log->events[i].kind != SC_EVENT_FOOTSTEP) {
            const toast_t fresh = {.event = log->events[i]};
            append(effects->toasts, &effects->toast_count, MAX_TOASTS, &fresh, sizeof fresh);
        }
    }
}

static void advance_rings(effects_state_t *effects, const sc_hero *hero) {
    for (uint32_t i = 0; i < effects->ring_count; i++) {
        effects->rings[i].age++;
    }
    if (effects->ring_count > 0 && effects->rings[0].age >= RING_TICKS) {
        drop_oldest(effects->rings, &effects->ring_count, sizeof(noise_ring_t));
    }
    if (hero->noise > 0) {
        const noise_ring_t fresh = {.centre = hero->mover.foot, .radius = hero->noise};
        append(effects->rings, &effects->ring_count, MAX_RINGS, &fresh, sizeof fresh);
    }
}

static bool is_fighting(sc_guard_mode mode) {
    return mode == SC_GUARD_CHASE || mode == SC_GUARD_ATTACK;
}

static void advance_change(mode_change_t *change, const sc_guard *guard) {
    if (guard->mode == change->to || (is_fighting(guard->mode) && is_fighting(change->to))) {
        change->age = older(change->age);
    } else {
        *change = (mode_change_t){change->to, guard->mode, guard->perception.sees, 0};
    }
}

void effects_state_start(effects_state_t *effects, const sc_game_state *game) {
    *effects = (effects_state_t){.focus = drawn_foot(game), .hit_age = LONG_AGO};
    for (uint32_t i = 0; i < game->def->spawns.guard_count; i++) {
        const sc_guard_mode mode = game->state->guards[i].guard.mode;
        effects->changes[i] = (mode_change_t){.from = mode, .to = mode, .age = LONG_AGO};
    }
}

void effects_state_advance(effects_state_t *effects, const sc_game_state *game, bool placed) {
    const sc_state *state = game->state;
    const sc_log *log = &game->log;
    if (placed || sc_log_has(log, SC_EVENT_TELEPORT) || sc_log_has(log, SC_EVENT_RESPAWN)) {
        effects->focus = drawn_foot(game);
        effects->trail_count = 0;
    }
    effects->focus = sc_ease_vec(effects->focus, drawn_foot(game), FOCUS_RATE);
    if (state->tick % TRAIL_SPACING == 0) {
        append(effects->trail, &effects->trail_count, TRAIL_POINTS, &state->hero.mover.foot,
               sizeof(sc_vec3));
    }
    effects->hit_age = sc_log_has(log, SC_EVENT_HIT) ? 0 : older(effects->hit_age);
    advance_toasts(effects, log);
    advance_rings(effects, &state->hero);
    for (uint32_t i = 0; i < game->def->spawns.guard_count; i++) {
        advance_change(&effects->changes[i], &state->guards[i].guard);
    }
}
