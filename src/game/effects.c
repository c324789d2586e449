/* What a trigger can do: a function, and a row in the table at the end. */
#include <string.h>

#include "base/timestep.h"
#include "collision/cast.h"
#include "game/triggers.h"

static void kill_hero(const sc_firing *firing, const sc_effect *effect) {
    const sc_query_world *query_world = &firing->game->query_world;
    const sc_hero *hero = firing->hero;
    (void)effect;
    if (firing->game->state.params.vitals.invulnerable) {
        return;
    }
    int32_t solid = hero->mover.pushed_by != 0 ? sc_query_solid(query_world, hero->mover.pushed_by)
                                               : SC_NO_SOLID;
    for (uint32_t i = 0; i < hero->mover.contact_count; i++) {
        if (sc_query_surface(query_world, hero->mover.contacts[i].triangle) & SC_DEADLY) {
            solid = sc_query_solid(query_world, hero->mover.contacts[i].triangle);
        }
    }
    sc_log_reason_about(firing->log, solid,
                        (sc_reason){SC_TOUCHED_DEADLY, .value = (float)hero->vitals.health,
                                    .at = hero->mover.foot});
    sc_game_hurt_hero(firing->game, firing->slot, hero->vitals.health);
}

static void give_lantern(const sc_firing *firing, const sc_effect *effect) {
    const sc_vec3 at = firing->trigger->desc.at;
    (void)effect;
    if (!firing->hero->has_lantern) {
        firing->hero->has_lantern = true;
        sc_log_event(firing->log, (sc_event){SC_EVENT_PICKUP, .at = at});
        sc_log_reason(firing->log,
                      (sc_reason){SC_PICKED_UP, .value = sc_hero_distance_to(firing->hero, at),
                                  .limit = firing->game->state.params.hero.lantern_reach,
                                  .at = at});
    }
}

static void fall(const sc_firing *firing, const sc_effect *effect) {
    const sc_mover *mover = &firing->hero->mover;
    const float drop = maxf(mover->ground_point.y - mover->foot.y, 0);
    const float allowed = (float)to_ticks(firing->game->state.params.hero.pit_time);
    (void)effect;
    sc_log_event(firing->log, (sc_event){SC_EVENT_FELL, .value = drop, .at = mover->foot});
    sc_log_reason(firing->log,
                  (sc_reason){SC_FELL, .value = drop, .limit = allowed, .at = mover->foot});
}

static void teleport(const sc_firing *firing, const sc_effect *effect) {
    const sc_vec3 from = firing->at;
    sc_hero_enter(firing->hero, SC_MODE_TELEPORT);
    firing->hero->teleport_from = from;
    firing->hero->teleport_to = effect->vector;
    sc_log_event(firing->log, (sc_event){SC_EVENT_TELEPORT,
                                         .value = vec_distance(from, effect->vector), .at = from});
}

static void set_flag(const sc_firing *firing, const sc_effect *effect) {
    firing->game->state.flags[effect->flag] = effect->value;
}

static void add_to_flag(const sc_firing *firing, const sc_effect *effect) {
    int32_t *flag = &firing->game->state.flags[effect->flag];
    *flag = (int32_t)fmin(fmax((double)*flag + effect->value, -INT32_MAX), INT32_MAX);
}

/* The floor under the trigger's middle, or with none that is safe, where the hero last stood. */
static sc_vec3 checkpoint_place(const sc_firing *firing) {
    const sc_trigger_desc *trigger = &firing->trigger->desc;
    const sc_query_world *query_world = &firing->game->query_world;
    const sc_mover *mover = &firing->hero->mover;
    const float low = trigger->shape == SC_TRIGGER_BOX ? trigger->box.low.y : firing->at.y;
    const sc_vec3 from = vec_add_y(firing->at, mover->radius);
    sc_hit floor;
    const bool found =
        sc_cast_ray(query_world, from, vec3(from.x, low - mover->height, from.z), &floor) &&
        !(sc_query_surface(query_world, floor.triangle) & SC_DEADLY);
    return found ? floor.point : mover->ground_point;
}

static void set_checkpoint(const sc_firing *firing, const sc_effect *effect) {
    sc_hero *hero = firing->hero;
    (void)effect;
    hero->start = checkpoint_place(firing);
    hero->start_yaw = hero->mover.yaw;
    sc_log_event(firing->log, (sc_event){SC_EVENT_CHECKPOINT, .at = hero->start});
}

/* The same arc however the hero came in; only its own walking speed is kept. */
static void launch(const sc_firing *firing, const sc_effect *effect) {
    const sc_mover_context context =
        sc_game_mover_context(firing->game, sc_hero_actor(firing->slot));
    sc_hero *hero = firing->hero;
    hero->forced.momentum = vec3(0, 0, 0);
    hero->mover.velocity.y = 0;
    hero->mover.deck_velocity = vec3(0, 0, 0);
    sc_add_impulse(&hero->forced, &hero->mover, effect->vector, &context);
    sc_hero_enter(hero, hero->mover.grounded ? SC_MODE_GROUND : SC_MODE_AIR);
}

static void hurt(const sc_firing *firing, const sc_effect *effect) {
    sc_game_hurt_hero(firing->game, firing->slot, (double)effect->amount);
}

static void make_noise(const sc_firing *firing, const sc_effect *effect) {
    sc_game_add_noise(firing->game, (sc_noise){firing->at, effect->amount,
                                               .kind = SC_NOISE_OF_THING, .maker = SC_NO_ACTOR});
}

static void reach_goal(const sc_firing *firing, const sc_effect *effect) {
    (void)effect;
    sc_log_event(firing->log, (sc_event){SC_EVENT_GOAL, .at = firing->at});
}

const sc_effect_row SC_EFFECTS[] = {
    [SC_EFFECT_KILL] = {"kill", kill_hero, SC_TAKES_SWITCH, true},
    [SC_EFFECT_LANTERN] = {"lantern", give_lantern, SC_TAKES_SWITCH, true},
    [SC_EFFECT_FALL] = {"fall", fall, SC_TAKES_SWITCH, true},
    [SC_EFFECT_TELEPORT] = {"teleport", teleport, SC_TAKES_PLACE, true},
    {"flags", set_flag, SC_TAKES_FLAGS, false},
    {"add", add_to_flag, SC_TAKES_FLAGS, false},
    {"checkpoint", set_checkpoint, SC_TAKES_SWITCH, true},
    {"launch", launch, SC_TAKES_VECTOR, true},
    {"hurt", hurt, SC_TAKES_AMOUNT, true},
    {"noise", make_noise, SC_TAKES_RADIUS, false},
    {"goal", reach_goal, SC_TAKES_SWITCH, true},
};

const uint32_t SC_EFFECT_COUNT = COUNT_OF(SC_EFFECTS);

const sc_effect *sc_find_effect(const sc_trigger_desc *trigger, const char *name) {
    for (uint32_t i = 0; i < trigger->effect_count; i++) {
        if (strcmp(SC_EFFECTS[trigger->effects[i].kind].name, name) == 0) {
            return &trigger->effects[i];
        }
    }
    return NULL;
}
