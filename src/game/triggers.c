#include "game/triggers.h"

#include <string.h>

#include "base/timestep.h"
#include "game/melee.h"

static const float BOX_SLACK = 0.01f;  /* metres */
static const float MAX_SAMPLES = 1024; /* along one tick's move */

/* ---- Who is inside --------------------------------------------------------------------------- */

static bool touches_box(const sc_mover *mover, sc_aabb box) {
    const sc_vec3 low = vec_add_y(mover->foot, mover->radius);
    const sc_vec3 high = vec_add_y(mover->foot, mover->height - mover->radius);
    const sc_vec3 apart =
        vec_max(vec_max(vec_sub(box.low, high), vec_sub(low, box.high)), vec3(0, 0, 0));
    return vec_dot(apart, apart) <= mover->radius * mover->radius;
}

static bool touches_sphere(const sc_mover *mover, sc_vec3 centre, float radius) {
    const float height =
        clampf(centre.y - mover->foot.y, mover->radius, mover->height - mover->radius);
    const sc_vec3 apart = vec_sub(centre, vec_add_y(mover->foot, height));
    return vec_dot(apart, apart) <= (radius + mover->radius) * (radius + mover->radius);
}

static bool touches(const sc_mover *mover, const sc_trigger_desc *trigger) {
    return trigger->shape == SC_TRIGGER_BOX ? touches_box(mover, trigger->box)
                                            : touches_sphere(mover, trigger->at, trigger->radius);
}

static bool is_pushed_by_deadly(const sc_game *game, const sc_mover *mover) {
    return mover->pushed_by != 0 &&
           (sc_query_surface(&game->query_world, mover->pushed_by) & SC_DEADLY) != 0;
}

static bool is_inside(const sc_game *game, const sc_hero *hero, const sc_trigger_desc *trigger) {
    const sc_hero_params *params = &game->state.params.hero;
    switch (trigger->shape) {
    case SC_TRIGGER_SPHERE:
    case SC_TRIGGER_BOX:
        return touches(&hero->mover, trigger);
    case SC_TRIGGER_ANYWHERE:
        return false;
    case SC_TRIGGER_LANTERN:
        return sc_hero_distance_to(hero, trigger->at) <= params->lantern_reach;
    case SC_TRIGGER_PAD:
        return vec_distance(hero->mover.foot, trigger->at) <= params->teleport_reach;
    case SC_TRIGGER_BELOW:
        return hero->mover.foot.y < trigger->at.y;
    case SC_TRIGGER_DEADLY:
        break;
    }
    return hero->mover.touched_deadly || is_pushed_by_deadly(game, &hero->mover);
}

/* A hero that goes more than its radius in a tick may be on either side of a trigger at both ends.
 */
static bool has_passed_through(const sc_game *game, uint32_t slot, const sc_trigger_desc *trigger) {
    const sc_hero *hero = &game->state.heroes[slot];
    const sc_vec3 from = game->hero_capsules[slot].foot;
    if (trigger->shape != SC_TRIGGER_SPHERE && trigger->shape != SC_TRIGGER_BOX) {
        return false;
    }
    const float steps =
        ceilf(minf(vec_distance(from, hero->mover.foot) / hero->mover.radius, MAX_SAMPLES));
    for (int32_t i = 1; i < (int32_t)steps; i++) {
        sc_mover on_the_way = hero->mover;
        on_the_way.foot = vec_lerp(from, hero->mover.foot, (float)i / steps);
        if (touches(&on_the_way, trigger)) {
            return true;
        }
    }
    return false;
}

static sc_vec3 nearest_point(const sc_trigger_desc *trigger, sc_vec3 to) {
    if (trigger->shape == SC_TRIGGER_BOX) {
        return vec_min(vec_max(to, trigger->box.low), trigger->box.high);
    }
    const sc_vec3 outward = vec_sub(to, trigger->at);
    return vec_mul_add(trigger->at, vec_normalize(outward),
                       minf(vec_length(outward), trigger->radius));
}

static bool is_struck(const sc_firing *firing) {
    const sc_game_state *state = &firing->game->state;
    const sc_hero *hero = firing->hero;
    return sc_melee_strikes(state, hero) &&
           sc_melee_reaches(state, &hero->mover,
                            nearest_point(&firing->trigger->desc, sc_melee_origin(&hero->mover)));
}

/* ---- Firing ---------------------------------------------------------------------------------- */

static sc_firing firing_of(sc_game *game, uint32_t index, uint32_t slot) {
    sc_game_state *state = &game->state;
    const sc_trigger *trigger = &state->level->triggers[index];
    sc_hero *hero = &state->heroes[slot];
    const bool is_anywhere = trigger->desc.shape == SC_TRIGGER_ANYWHERE;
    state->log.actor = sc_hero_actor(slot);
    return (sc_firing){game, trigger, is_anywhere ? hero->mover.foot : trigger->desc.at,
                       slot, hero,    &state->log};
}

static void explain(const sc_firing *firing, sc_reason reason) {
    reason.more[0] = (float)firing->trigger->index;
    reason.at = firing->at;
    sc_log_reason(firing->log, reason);
}

static sc_eval_result test(const sc_game *game, const sc_trigger *trigger) {
    const sc_eval_context eval = {&game->state, SC_NO_GUARD, .in_play = true};
    return trigger->condition != NULL ? sc_condition_test(trigger->condition, eval)
                                      : (sc_eval_result){.holds = true};
}

static bool condition_holds(const sc_firing *firing) {
    const sc_eval_result result = test(firing->game, firing->trigger);
    if (!result.holds) {
        explain(firing,
                (sc_reason){SC_TRIGGER_REFUSED, .value = (float)result.value,
                            .limit = (float)result.limit, .more = {0, (float)result.clause}});
    }
    return result.holds;
}

static void die_if_spent(sc_hero *hero, sc_log *log) {
    if (hero->vitals.health <= 0 && hero->mode != SC_MODE_DEAD) {
        sc_hero_enter(hero, SC_MODE_DEAD);
        sc_log_event(log, (sc_event){SC_EVENT_DEATH, .at = hero->mover.foot});
    }
}

static void fire(const sc_firing *firing, sc_trigger_state *state) {
    const sc_trigger *trigger = firing->trigger;
    state->fired += state->fired < INT32_MAX;
    if (trigger->index >= 0) {
        sc_log_event(firing->log, (sc_event){SC_EVENT_TRIGGER, .value = (float)trigger->index,
                                             .at = firing->at});
        explain(firing, (sc_reason){SC_TRIGGER_FIRED, .value = (float)state->fired});
    }
    const bool is_dead = firing->hero->mode == SC_MODE_DEAD;
    for (uint32_t i = 0; i < trigger->desc.effect_count; i++) {
        const sc_effect *effect = &trigger->desc.effects[i];
        if (!is_dead || !SC_EFFECTS[effect->kind].acts_on_hero) {
            SC_EFFECTS[effect->kind].apply(firing, effect);
        }
    }
    die_if_spent(firing->hero, firing->log);
}

static void set_off(const sc_firing *firing, sc_trigger_state *state) {
    const sc_trigger_desc *trigger = &firing->trigger->desc;
    const uint16_t bit = (uint16_t)(1U << firing->slot);
    state->spent |= trigger->shape == SC_TRIGGER_DEADLY ? 0 : bit;
    if (trigger->every > 0 && state->rest_ticks == 0) {
        state->rest_ticks = maxi(to_ticks(trigger->every), 1);
    }
    if (to_ticks(trigger->delay) == 0) {
        fire(firing, state);
        return;
    }
    state->delay_ticks = to_ticks(trigger->delay);
    state->delayed_slot = firing->slot;
    explain(firing, (sc_reason){SC_TRIGGER_DELAYED, .value = trigger->delay});
}

static bool is_used_up(const sc_trigger_desc *trigger, const sc_trigger_state *state) {
    return trigger->once && (state->fired > 0 || state->delay_ticks > 0);
}

/* A press of the use button, or a blow. */
static void try_on_purpose(const sc_firing *firing, sc_trigger_state *state) {
    const int32_t busy = maxi(state->delay_ticks, state->rest_ticks);
    if (is_used_up(&firing->trigger->desc, state)) {
        explain(firing, (sc_reason){.code = SC_TRIGGER_SPENT});
    } else if (busy > 0) {
        explain(firing, (sc_reason){SC_TRIGGER_BUSY, .value = to_seconds(busy)});
    } else if (condition_holds(firing)) {
        set_off(firing, state);
    }
}

/* One that takes no press or blow fires once in a visit, as soon as it may. */
static void visit(const sc_firing *firing, sc_trigger_state *state, bool inside) {
    const sc_trigger_desc *trigger = &firing->trigger->desc;
    const uint16_t bit = (uint16_t)(1U << firing->slot);
    const bool is_new = inside && !(state->inside & bit);
    state->inside = inside ? state->inside | bit : state->inside & (uint16_t)~bit;
    state->spent &= inside || state->rest_ticks > 0 ? UINT16_MAX : (uint16_t)~bit;
    if ((trigger->use && inside && (firing->hero->pressed & SC_BUTTON(use))) ||
        (trigger->attack && is_struck(firing))) {
        try_on_purpose(firing, state);
    } else if (!inside || is_used_up(trigger, state) || state->delay_ticks > 0) {
        return;
    } else if (trigger->use || trigger->attack) {
        if (is_new) {
            explain(firing, (sc_reason){.code = trigger->use ? SC_TRIGGER_NEEDS_USE
                                                             : SC_TRIGGER_NEEDS_BLOW});
        }
    } else if (!(state->spent & bit) && condition_holds(firing)) {
        set_off(firing, state);
    }
}

/* False once the hero can set off no more. */
static bool test_trigger(sc_game *game, uint32_t index, uint32_t slot) {
    sc_game_state *state = &game->state;
    const sc_hero *hero = &state->heroes[slot];
    const sc_trigger_desc *trigger = &state->level->triggers[index].desc;
    if (hero->mode == SC_MODE_DEAD ||
        (hero->mode == SC_MODE_TELEPORT && trigger->shape != SC_TRIGGER_DEADLY)) {
        return false;
    }
    sc_trigger_state *own = &state->triggers[index];
    const bool inside = is_inside(game, hero, trigger);
    if (!inside && !trigger->attack && has_passed_through(game, slot, trigger)) {
        const sc_firing firing = firing_of(game, index, slot);
        visit(&firing, own, true);
    }
    if (inside || trigger->attack || (own->inside | own->spent) != 0) {
        const sc_firing firing = firing_of(game, index, slot);
        visit(&firing, own, inside);
    }
    return true;
}

static sc_aabb box_round(sc_vec3 foot, float radius, float height) {
    return aabb_union(aabb_around(foot, radius + BOX_SLACK),
                      aabb_around(vec_add_y(foot, height), radius + BOX_SLACK));
}

/* The level's own, in their order: those that it may be in or may strike, and those that it may
 * have left in this tick. */
static bool test_triggers_near(sc_game *game, uint32_t slot) {
    const sc_game_state *state = &game->state;
    const sc_hero *hero = &state->heroes[slot];
    const sc_character_capsule *was = &game->hero_capsules[slot];
    const float sword = sc_melee_strikes(state, hero) ? state->params.hero.attack_reach : 0;
    uint32_t near[SC_MAX_TRIGGERS / 32];
    const uint32_t words = (state->level->desc->trigger_count + 31) / 32;
    memset(near, 0, words * sizeof *near);
    sc_box_search search;
    box_search_start(
        &search, &state->level->trigger_tree,
        aabb_union(box_round(was->foot, was->radius, was->height),
                   box_round(hero->mover.foot, hero->mover.radius + sword, hero->mover.height)));
    for (uint32_t i = 0; box_search_next(&search, &i);) {
        bit_set(near, i, true);
    }
    bool goes_on = true;
    for (uint32_t word = 0; word < words; word++) {
        while (near[word] != 0 && goes_on) {
            const uint32_t index = 32 * word + (uint32_t)pop_bit(&near[word]);
            goes_on = test_trigger(game, state->level->first_named_trigger + index, slot);
        }
    }
    return goes_on;
}

static void test_triggers(sc_game *game, uint32_t slot) {
    const sc_baked_level *level = game->state.level;
    bool goes_on = true;
    die_if_spent(&game->state.heroes[slot], &game->state.log);
    for (uint32_t i = 0; i < level->first_named_trigger && goes_on; i++) {
        goes_on = test_trigger(game, i, slot);
    }
    if (goes_on && (level->desc->trigger_count == 0 || test_triggers_near(game, slot))) {
        test_trigger(game, level->trigger_count - 1, slot);
    }
}

static void count_down(sc_game *game, uint32_t index) {
    sc_trigger_state *state = &game->state.triggers[index];
    if (state->rest_ticks > 0 && --state->rest_ticks == 0) {
        state->spent = 0;
    }
    if (state->delay_ticks > 0 && --state->delay_ticks == 0) {
        const bool is_there = sc_game_state_mover(&game->state, sc_hero_actor(state->delayed_slot));
        const sc_firing firing = firing_of(game, index, is_there ? state->delayed_slot : 0);
        state->delayed_slot = 0;
        fire(&firing, state);
    }
}

/* One with no place fires as its condition comes true, for the first hero. Its own effects may make
 * that false again, and then it is ready for the very next tick. */
static void test_relay(sc_game *game, uint32_t index) {
    const sc_trigger *trigger = &game->state.level->triggers[index];
    sc_trigger_state *state = &game->state.triggers[index];
    if (is_used_up(&trigger->desc, state) || state->rest_ticks > 0) {
        return;
    }
    bool holds = test(game, trigger).holds;
    if (holds && state->spent == 0 && state->delay_ticks == 0) {
        const sc_firing firing = firing_of(game, index, 0);
        set_off(&firing, state);
        holds = test(game, trigger).holds;
    }
    state->spent = holds ? state->spent : 0;
}

void sc_triggers_forget(sc_game *game, uint32_t slot) {
    sc_game_state *state = &game->state;
    for (uint32_t i = 0; i < state->level->trigger_count; i++) {
        if (state->level->triggers[i].desc.shape != SC_TRIGGER_ANYWHERE) {
            state->triggers[i].inside &= (uint16_t) ~(1U << slot);
            state->triggers[i].spent &= (uint16_t) ~(1U << slot);
        }
    }
}

/* ---- What follows ---------------------------------------------------------------------------- */

static bool teleports(const sc_trigger_desc *trigger) {
    for (uint32_t i = 0; i < trigger->effect_count; i++) {
        if (trigger->effects[i].kind == SC_EFFECT_TELEPORT) {
            return true;
        }
    }
    return false;
}

/* A teleport that the hero arrives in works only once it has been left, so that they can be paired.
 */
static void finish_teleport(sc_game *game, uint32_t slot) {
    sc_game_state *state = &game->state;
    sc_hero *hero = &state->heroes[slot];
    const int32_t left = to_ticks(state->params.hero.teleport_time) - hero->mode_ticks;
    if (left > 0) {
        sc_log_reason(&state->log,
                      (sc_reason){SC_ON_PAD,
                                  .value = vec_distance(hero->mover.foot, hero->teleport_from),
                                  .limit = state->params.hero.teleport_reach, .more = {(float)left},
                                  .at = hero->teleport_from});
        return;
    }
    sc_game_place_hero(game, slot, hero->teleport_to, hero->mover.yaw);
    for (uint32_t i = 0; i < state->level->trigger_count; i++) {
        const sc_trigger_desc *trigger = &state->level->triggers[i].desc;
        if (teleports(trigger) && is_inside(game, hero, trigger)) {
            state->triggers[i].spent |= (uint16_t)(1U << slot);
        }
    }
}

static bool has_been_dead_long_enough(sc_game_state *state, const sc_hero *hero) {
    const int32_t left = to_ticks(state->params.hero.death_time) - hero->mode_ticks;
    if (left > 0) {
        sc_log_reason(&state->log,
                      (sc_reason){SC_HEALTH_GONE, .limit = (float)left, .at = hero->mover.foot});
    }
    return left <= 0;
}

static bool has_been_in_pit_long_enough(sc_game_state *state, sc_hero *hero) {
    if (hero->mover.foot.y >= state->level->desc->pit) {
        hero->pit_ticks = 0;
        return false;
    }
    const int32_t allowed = to_ticks(state->params.hero.pit_time);
    const int32_t below = hero->pit_ticks++;
    sc_log_reason(&state->log, (sc_reason){SC_IN_PIT, .value = (float)below,
                                           .limit = (float)allowed, .at = hero->mover.foot});
    return below >= allowed;
}

static void respawn(sc_game *game, uint32_t slot) {
    sc_hero *hero = &game->state.heroes[slot];
    if (hero->mode == SC_MODE_DEAD) {
        hero->vitals = sc_vitals_full(&game->state.params.vitals);
    }
    sc_game_place_hero(game, slot, hero->start, hero->start_yaw);
    sc_log_event(&game->state.log, (sc_event){SC_EVENT_RESPAWN, .at = hero->mover.foot});
}

static void tick_hero(sc_game *game, uint32_t slot) {
    sc_game_state *state = &game->state;
    sc_hero *hero = &state->heroes[slot];
    state->log.actor = sc_hero_actor(slot);
    test_triggers(game, slot);
    if (hero->mode == SC_MODE_TELEPORT) {
        finish_teleport(game, slot);
    } else if (hero->mode == SC_MODE_DEAD ? has_been_dead_long_enough(state, hero)
                                          : has_been_in_pit_long_enough(state, hero)) {
        respawn(game, slot);
    }
    if (hero->placed && !hero->steers_yaw) {
        hero->aim.yaw = hero->mover.yaw;
    }
}

void sc_triggers_tick(sc_game *game) {
    sc_game_state *state = &game->state;
    const sc_baked_level *level = state->level;
    for (uint32_t i = 0; i < level->timer_count; i++) {
        count_down(game, level->timers[i]);
    }
    for (uint32_t i = 0; i < state->header->hero_count; i++) {
        if (state->heroes[i].slot.present) {
            tick_hero(game, i);
        }
    }
    for (uint32_t i = 0; i < level->relay_count; i++) {
        test_relay(game, level->relays[i]);
    }
    state->log.actor = SC_HERO;
}
