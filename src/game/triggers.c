#include "game/triggers.h"

#include "base/timestep.h"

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

static bool is_inside(const sc_hero *hero, const sc_trigger_desc *trigger,
                      const sc_hero_params *params) {
    switch (trigger->shape) {
    case SC_TRIGGER_SPHERE:
        return touches_sphere(&hero->mover, trigger->at, trigger->radius);
    case SC_TRIGGER_BOX:
        return touches_box(&hero->mover, trigger->box);
    case SC_TRIGGER_LANTERN:
        return sc_hero_distance_to(hero, trigger->at) <= params->lantern_reach;
    case SC_TRIGGER_PAD:
        return vec_distance(hero->mover.foot, trigger->at) <= params->teleport_reach;
    case SC_TRIGGER_BELOW:
        return hero->mover.foot.y < trigger->at.y;
    case SC_TRIGGER_DEADLY:
        break;
    }
    return hero->mover.touched_deadly;
}

/* ---- Firing ---------------------------------------------------------------------------------- */

static void explain(const sc_firing *firing, sc_reason reason) {
    reason.more[0] = (float)firing->trigger->index;
    reason.at = firing->trigger->desc.at;
    sc_log_reason(firing->log, reason);
}

static bool condition_holds(const sc_firing *firing) {
    if (firing->trigger->condition == NULL) {
        return true;
    }
    const sc_eval_context eval = {&firing->game->state, SC_NO_GUARD, .in_play = true};
    const sc_eval_result result = sc_condition_test(firing->trigger->condition, eval);
    if (!result.holds) {
        explain(firing,
                (sc_reason){SC_TRIGGER_REFUSED, .value = (float)result.value,
                            .limit = (float)result.limit, .more = {0, (float)result.clause}});
    }
    return result.holds;
}

static void fire(const sc_firing *firing, sc_trigger_state *state) {
    const sc_trigger *trigger = firing->trigger;
    state->fired += state->fired < INT32_MAX;
    if (trigger->index >= 0) {
        sc_log_event(firing->log, (sc_event){SC_EVENT_TRIGGER, .value = (float)trigger->index,
                                             .at = trigger->desc.at});
        explain(firing, (sc_reason){SC_TRIGGER_FIRED, .value = (float)state->fired});
    }
    for (uint32_t i = 0; i < trigger->desc.effect_count; i++) {
        const sc_effect *effect = &trigger->desc.effects[i];
        SC_EFFECTS[effect->kind].apply(firing, effect);
    }
}

/* One that takes `use` fires on each press. Any other fires once in a visit, as soon as it may. */
static void visit(const sc_firing *firing, sc_trigger_state *state) {
    const sc_trigger_desc *trigger = &firing->trigger->desc;
    const uint16_t bit = (uint16_t)(1U << firing->slot);
    const bool is_new = !(state->inside & bit);
    const bool is_tried =
        trigger->use ? (firing->hero->pressed & SC_BUTTON(use)) != 0 : !(state->spent & bit);
    state->inside |= bit;
    if (trigger->once && state->fired > 0) {
        if (trigger->use && is_tried) {
            explain(firing, (sc_reason){.code = SC_TRIGGER_SPENT});
        }
    } else if (is_tried && condition_holds(firing)) {
        state->spent |= trigger->shape == SC_TRIGGER_DEADLY ? 0 : bit;
        fire(firing, state);
    } else if (is_new && !is_tried && trigger->use) {
        explain(firing, (sc_reason){.code = SC_TRIGGER_NEEDS_USE});
    }
}

static void die_if_spent(sc_hero *hero, sc_log *log) {
    if (hero->vitals.health <= 0 && hero->mode != SC_MODE_DEAD) {
        sc_hero_enter(hero, SC_MODE_DEAD);
        sc_log_event(log, (sc_event){SC_EVENT_DEATH, .at = hero->mover.foot});
    }
}

static void test_triggers(sc_game *game, uint32_t slot) {
    sc_game_state *state = &game->state;
    sc_hero *hero = &state->heroes[slot];
    const uint16_t others = (uint16_t) ~(1U << slot);
    die_if_spent(hero, &state->log);
    for (uint32_t i = 0; i < state->level->trigger_count && hero->mode != SC_MODE_DEAD; i++) {
        const sc_trigger *trigger = &state->level->triggers[i];
        if (hero->mode == SC_MODE_TELEPORT && trigger->desc.shape != SC_TRIGGER_DEADLY) {
            return;
        }
        if (is_inside(hero, &trigger->desc, &state->params.hero)) {
            visit(&(sc_firing){game, trigger, slot, hero, &state->log}, &state->triggers[i]);
            die_if_spent(hero, &state->log);
        } else {
            state->triggers[i].inside &= others;
            state->triggers[i].spent &= others;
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
        if (teleports(trigger) && is_inside(hero, trigger, &state->params.hero)) {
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

void sc_triggers_tick(sc_game *game, uint32_t slot) {
    sc_game_state *state = &game->state;
    sc_hero *hero = &state->heroes[slot];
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
