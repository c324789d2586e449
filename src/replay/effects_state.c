/* Carries the display-only state from one tick to the next. */
#include <string.h>

#include "base/timestep.h"
#include "level/level.h"
#include "replay/tick_view.h"

static const float FOCUS_RATE = 2.5f;

size_t effects_state_size(const sc_baked_level *baked) {
    return sizeof(effects_state_t) + baked->guard_capacity * sizeof(mode_change_t) +
           (SC_MAX_HEROES + baked->guard_capacity) * sizeof(clip_player_t) +
           baked->capacity.heroes * sizeof(hero_effects_t);
}

/* The heroes' come first. */
static clip_player_t *players_of(effects_state_t *effects, const sc_game_state *game) {
    return (clip_player_t *)(effects->changes + game->level->guard_capacity);
}

static hero_effects_t *heroes_of(effects_state_t *effects, const sc_game_state *game) {
    return (hero_effects_t *)(players_of(effects, game) + SC_MAX_HEROES +
                              game->level->guard_capacity);
}

const hero_effects_t *tick_view_hero_effects(const tick_view_t *tick_view, uint32_t slot) {
    return &heroes_of(tick_view->effects, tick_view->game)[slot];
}

static clip_player_t *player_of(const tick_view_t *tick_view, int32_t actor) {
    return players_of(tick_view->effects, tick_view->game) +
           (actor < 0 ? sc_hero_slot(actor) : SC_MAX_HEROES + (uint32_t)actor);
}

const clip_player_t *tick_view_player(const tick_view_t *tick_view, int32_t actor) {
    return player_of(tick_view, actor);
}

const level_model_t *tick_view_model(const tick_view_t *tick_view, int32_t actor) {
    static const level_model_t NONE = {0};
    const level_t *level = tick_view->level;
    if (actor < 0) {
        return &level->hero_model;
    }
    const uint32_t kind = tick_view->game->guards[actor].kind;
    return kind < level->desc.guard_count ? &level->guards[kind].model : &NONE;
}

static void play_clips(const tick_view_t *tick_view, int32_t actor, const sc_anim *anim,
                       const sc_mover *mover) {
    const level_model_t *model = tick_view_model(tick_view, actor);
    if (model->asset && mover->height > 0) {
        clip_player_advance(player_of(tick_view, actor), model, anim,
                            vec_xz_length(mover->velocity) / mover->height);
    }
}

void effects_state_play_clips(const tick_view_t *tick_view) {
    const sc_game_state *game = tick_view->game;
    for (uint32_t i = 0; i < game->header->hero_count; i++) {
        play_clips(tick_view, sc_hero_actor(i), &game->hero_anims[i], &game->heroes[i].mover);
    }
    for (uint32_t i = 0; i < game->header->guard_count; i++) {
        play_clips(tick_view, (int32_t)i, &game->guard_anims[i], &game->guards[i].mover);
    }
}

static sc_vec3 drawn_foot(const sc_mover *mover) {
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

static void add_ring(effects_state_t *effects, sc_vec3 centre, float radius, sc_event_kind kind) {
    const noise_ring_t fresh = {.centre = centre, .radius = radius, .kind = kind};
    append(effects->rings, &effects->ring_count, MAX_RINGS, &fresh, sizeof fresh);
}

static void advance_rings(effects_state_t *effects, const sc_game_state *game) {
    for (uint32_t i = 0; i < effects->ring_count; i++) {
        effects->rings[i].age++;
    }
    while (effects->ring_count > 0 && effects->rings[0].age >= RING_TICKS) {
        drop_oldest(effects->rings, &effects->ring_count, sizeof(noise_ring_t));
    }
    for (uint32_t i = 0; i < game->header->hero_count; i++) {
        const sc_hero *hero = &game->heroes[i];
        if (hero->slot.present && hero->noise > 0) {
            add_ring(effects, hero->mover.foot, hero->noise, SC_EVENT_FOOTSTEP);
        }
    }
    for (uint32_t i = 0; i < game->log.event_count; i++) {
        if (game->log.events[i].kind == SC_EVENT_NOISE ||
            game->log.events[i].kind == SC_EVENT_SHOUT) {
            add_ring(effects, game->log.events[i].at, game->log.events[i].value,
                     game->log.events[i].kind);
        }
    }
}

static bool is_fighting(sc_guard_mode mode) {
    return mode == SC_GUARD_CHASE || mode == SC_GUARD_ATTACK;
}

static mode_change_t no_change(const sc_guard *guard) {
    return (mode_change_t){guard->mode, guard->mode, false, guard->slot.generation,
                           LONG_AGO,    LONG_AGO};
}

static void advance_change(mode_change_t *change, const sc_guard *guard) {
    if (guard->slot.generation != change->generation) {
        *change = no_change(guard);
    } else if (guard->mode == change->to || (is_fighting(guard->mode) && is_fighting(change->to))) {
        change->age = older(change->age);
        change->sees = change->sees || guard->perception.sees;
    } else {
        *change = (mode_change_t){
            change->to, guard->mode,      guard->perception.sees, guard->slot.generation,
            0,          change->shout_age};
    }
}

static bool befell(const sc_log *log, sc_event_kind kind, int32_t actor) {
    for (uint32_t i = 0; sc_log_has(log, kind) && i < log->event_count; i++) {
        const sc_event *event = &log->events[i];
        if (event->kind == kind && (event->actor >= 0 ? event->other : event->actor) == actor) {
            return true;
        }
    }
    return false;
}

static void advance_arc(hero_effects_t *own, const sc_stone *stone) {
    if (stone->flying && stone->ticks <= 1) {
        own->arc_count = 0;
    }
    if (stone->flying && (stone->ticks - 1) % ARC_SPACING == 0) {
        append(own->arc, &own->arc_count, ARC_POINTS, &stone->at, sizeof stone->at);
    }
    own->arc_age = stone->flying ? 0 : older(own->arc_age);
}

static void advance_hero(hero_effects_t *own, const sc_game_state *game, uint32_t slot,
                         bool placed) {
    const sc_hero *hero = &game->heroes[slot];
    const int32_t actor = sc_hero_actor(slot);
    if (!hero->slot.present) {
        own->trail_count = 0;
        return;
    }
    if (placed || own->trail_count == 0 || befell(&game->log, SC_EVENT_TELEPORT, actor) ||
        befell(&game->log, SC_EVENT_RESPAWN, actor)) {
        own->focus = drawn_foot(&hero->mover);
        own->trail_count = 0;
    }
    own->focus = sc_ease_vec(own->focus, drawn_foot(&hero->mover), FOCUS_RATE);
    if (game->header->tick % TRAIL_SPACING == 0 || own->trail_count == 0) {
        append(own->trail, &own->trail_count, TRAIL_POINTS, &hero->mover.foot, sizeof(sc_vec3));
    }
    advance_arc(own, &hero->stone);
    own->hit_age = befell(&game->log, SC_EVENT_HIT, actor) ? 0 : older(own->hit_age);
}

void effects_state_start(effects_state_t *effects, const sc_game_state *game) {
    memset(effects, 0, effects_state_size(game->level));
    for (uint32_t i = 0; i < game->level->guard_capacity; i++) {
        effects->changes[i] = no_change(&game->guards[i]);
    }
    for (uint32_t i = 0; i < game->level->capacity.heroes; i++) {
        const sc_hero *hero = &game->heroes[i];
        heroes_of(effects, game)[i] = (hero_effects_t){
            drawn_foot(&hero->mover), {hero->mover.foot}, hero->slot.present, .hit_age = LONG_AGO};
    }
}

void effects_state_advance(effects_state_t *effects, const sc_game_state *game, bool placed) {
    for (uint32_t i = 0; i < game->header->hero_count; i++) {
        advance_hero(&heroes_of(effects, game)[i], game, i, placed && i == 0);
    }
    advance_toasts(effects, &game->log);
    advance_rings(effects, game);
    for (uint32_t i = 0; i < game->header->guard_count; i++) {
        advance_change(&effects->changes[i], &game->guards[i]);
        effects->changes[i].shout_age = older(effects->changes[i].shout_age);
    }
    for (uint32_t i = 0; i < game->log.event_count; i++) {
        if (game->log.events[i].kind == SC_EVENT_SHOUT) {
            effects->changes[game->log.events[i].actor].shout_age = 0;
        }
    }
}
