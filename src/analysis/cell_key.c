#include "analysis/cell_key.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/action.h"
#include "base/hash.h"
#include "base/timestep.h"
#include "base/trig.h"
#include "game/mover/ride.h"
#include "game/triggers.h"

enum {
    HEALTH_STEPS = 10, /* as a fact */
    RESERVE_STEPS = 4, /* and as a reserve, each of which is worth so many ticks */
    RESERVE_STEP_TICKS = 10,
    REST_PHASES = 4,
    TURN_PHASE_DEGREES = 45,
    GUARD_PHASE_DEGREES = 360 / 4
};

static const float MAX_CELL_HEIGHT = 1;  /* metres: more would join a hole's floor to its rim */
static const float GRID_SHIFT = 0.37f;   /* of a cell, so that round numbers are not on a border */
static const float REACH_SECONDS = 0.9f; /* of running: about a jump */
static const float MIN_REACH = 2, MAX_REACH = 6; /* metres */
static const float PHASE_METRES = 1;
static const float GUARD_PHASE_METRES = 1.5f;
static const float GUARD_MARGIN = 2.5f; /* metres beyond its sight at which a guard is near */

/* ---- Facts ----------------------------------------------------------------------------------- */

typedef enum fact_kind {
    FACT_FLAG,
    FACT_FIRED,
    FACT_LIGHT,
    FACT_DELAYED,
    FACT_OPEN,
    FACT_HEALTH,
    FACT_PAST /* its index is a tick */
} fact_kind_t;

typedef struct fact {
    fact_kind_t kind;
    uint32_t index;
    int32_t start;
    int32_t low, high; /* no condition tells apart the values beyond these */
    bool is_progress;  /* it is for the hero to change, and does not wear off */
} fact_t;

static int32_t value_of(const fact_t *fact, const sc_game_state *game) {
    const sc_hero *hero = game->heroes;
    switch (fact->kind) {
    case FACT_FLAG:
        return game->flags[fact->index];
    case FACT_FIRED:
        return game->triggers[fact->index].fired;
    case FACT_LIGHT:
        return hero->has_lantern + hero->lit;
    case FACT_DELAYED:
        return game->triggers[fact->index].delay_ticks > 0;
    case FACT_OPEN:
        return game->body_states[fact->index].track.is_wanted ||
               game->body_states[fact->index].track.travelled > 0;
    case FACT_HEALTH:
        return (int32_t)ceil(hero->vitals.health * HEALTH_STEPS /
                             fmax((double)game->params.vitals.health_max, 1));
    case FACT_PAST:
        break;
    }
    return (uint32_t)game->header->tick >= fact->index;
}

typedef struct rule_builder {
    key_rules_t *rules;
    const sc_game_state *start;
} rule_builder_t;

static fact_t *find_fact(const key_rules_t *rules, fact_kind_t kind, uint32_t index) {
    fact_t *facts = rules->facts.items;
    for (uint32_t i = 0; i < rules->facts.count; i++) {
        if (facts[i].kind == kind && facts[i].index == index) {
            return &facts[i];
        }
    }
    return NULL;
}

static void add_fact(const rule_builder_t *builder, fact_t fact) {
    fact_t *known = find_fact(builder->rules, fact.kind, fact.index);
    fact.start = value_of(&fact, builder->start);
    fact.is_progress = fact.kind == FACT_FLAG || fact.kind == FACT_FIRED || fact.kind == FACT_LIGHT;
    fact.low = mini(fact.low, known ? known->low : fact.start);
    fact.high = maxi(fact.high, known ? known->high : fact.start);
    if (known) {
        *known = fact;
    } else if (builder->rules->facts.count < MAX_FACTS) {
        sc_array_add(&builder->rules->facts, &fact, sizeof fact);
    }
}

static bool names_field(const sc_clause *clause, sc_field_group group, const char *name) {
    return clause->field.group == group &&
           strcmp(sc_field_describe(clause->field)->name, name) == 0;
}

static bool names_event(const sc_clause *clause, const char *name) {
    return names_field(clause, SC_GROUP_GAME, "event") &&
           strcmp(SC_EVENT_NAMES[(size_t)clause->value], name) == 0;
}

static bool is_about_health(const sc_clause *clause) {
    return names_field(clause, SC_GROUP_HERO, "hp") || names_event(clause, "death");
}

static void note_count(const rule_builder_t *builder, const sc_clause *clause, fact_kind_t kind,
                       uint32_t index) {
    const double limit = fmin(fmax(clause->value, 2 - INT32_MAX), INT32_MAX - 2);
    const bool splits_below = clause->op != SC_GT && clause->op != SC_LE;
    const bool splits_above = clause->op != SC_GE && clause->op != SC_LT;
    add_fact(builder, (fact_t){kind, index, .low = (int32_t)floor(limit) - splits_below,
                               .high = (int32_t)ceil(limit) + splits_above});
}

static void note_clause(const rule_builder_t *builder, const sc_clause *clause) {
    key_rules_t *rules = builder->rules;
    const uint32_t index = (uint32_t)clause->field.index;
    if (clause->field.group == SC_GROUP_FLAG) {
        note_count(builder, clause, FACT_FLAG, index);
    } else if (names_field(clause, SC_GROUP_TRIGGER, "fired")) {
        note_count(builder, clause, FACT_FIRED, builder->start->level->first_named_trigger + index);
    } else if (names_field(clause, SC_GROUP_HERO, "light")) {
        add_fact(builder, (fact_t){FACT_LIGHT, .high = 2});
        rules->needed |= ABILITY_BIT(ABILITY_LIGHT);
    } else if (is_about_health(clause)) {
        add_fact(builder, (fact_t){FACT_HEALTH, .high = HEALTH_STEPS});
        rules->watches_health = true;
    } else if (names_field(clause, SC_GROUP_GAME, "tick")) {
        const int32_t tick = (int32_t)fmin(fmax(clause->value + 1, 0), SC_MAX_TICKS);
        add_fact(builder, (fact_t){FACT_PAST, (uint32_t)tick, .high = 1});
        rules->last_timed = maxi(rules->last_timed, tick);
    } else if (names_event(clause, "attack") || names_event(clause, "stun")) {
        rules->needed |= ABILITY_BIT(ABILITY_ATTACK);
    } else if (names_event(clause, "throw") || names_event(clause, "noise")) {
        rules->needed |= ABILITY_BIT(ABILITY_THROW);
    }
}

/* The level's own conditions and then these, with NULL where something has none. */
static const sc_condition *condition_at(const sc_baked_level *level,
                                        const sc_condition *const *more, uint32_t index) {
    if (index < level->trigger_count) {
        return level->triggers[index].condition;
    }
    index -= level->trigger_count;
    if (index >= 2 * level->movable_count) {
        return more[index - 2 * level->movable_count];
    }
    const sc_track *track = &level->tracks[index / 2];
    return index % 2 == 0 ? track->moves_while : track->present_while;
}

static uint32_t count_own_conditions(const sc_baked_level *level) {
    return level->trigger_count + 2 * level->movable_count;
}

static bool is_about_guards(const sc_clause *clause) {
    static const char *const EVENTS[] = {"heard", "spotted", "hit", "stun", "shout"};
    bool is_about = clause->field.group == SC_GROUP_GUARD;
    for (size_t i = 0; i < COUNT_OF(EVENTS); i++) {
        is_about |= names_event(clause, EVENTS[i]);
    }
    return is_about;
}

/* One of the level's own that allows for a guard's being gone does without it. */
static bool needs_guards(const sc_condition *condition, bool is_own) {
    bool needs = false;
    for (const sc_clause *clause = condition->clauses;
         clause < condition->clauses + condition->count; clause++) {
        if (is_own && names_field(clause, SC_GROUP_GUARD, "present")) {
            return false;
        }
        needs |= is_about_guards(clause) || (is_about_health(clause) && !is_own);
    }
    return needs;
}

bool concerns_guards(const sc_baked_level *level, const sc_condition *const *conditions,
                     uint32_t count) {
    bool concerns = false;
    const uint32_t own = count_own_conditions(level);
    for (uint32_t i = 0; i < own + count; i++) {
        const sc_condition *condition = condition_at(level, conditions, i);
        concerns |= condition && needs_guards(condition, i < own);
    }
    return concerns && level->desc->guard_count > 0;
}

static bool is_time_window(const sc_condition *condition) {
    bool opens = false;
    bool closes = false;
    for (const sc_clause *clause = condition->clauses;
         clause < condition->clauses + condition->count; clause++) {
        if (names_field(clause, SC_GROUP_GAME, "tick")) {
            opens |= clause->op == SC_EQ || clause->op == SC_GT || clause->op == SC_GE;
            closes |= clause->op == SC_EQ || clause->op == SC_LT || clause->op == SC_LE;
        }
    }
    return opens && closes;
}

static void note_conditions(const rule_builder_t *builder, const sc_condition *const *conditions,
                            uint32_t count) {
    const sc_baked_level *level = builder->start->level;
    const uint32_t own = count_own_conditions(level);
    for (uint32_t i = 0; i < own + count; i++) {
        const sc_condition *condition = condition_at(level, conditions, i);
        builder->rules->has_time_window |= i >= own && condition && is_time_window(condition);
        for (uint32_t c = 0; condition && c < condition->count; c++) {
            const sc_field field = condition->clauses[c].field;
            note_clause(builder, &condition->clauses[c]);
            if (i >= own && field.group == SC_GROUP_SOLID) {
                sc_array_add(&builder->rules->watched, &(uint32_t){(uint32_t)field.index},
                             sizeof(uint32_t));
            }
        }
    }
}

static bool changes_a_fact(const key_rules_t *rules, const sc_trigger_desc *trigger) {
    for (const sc_effect *effect = trigger->effects;
         effect < trigger->effects + trigger->effect_count; effect++) {
        if (SC_EFFECTS[effect->kind].argument == SC_TAKES_FLAGS &&
            find_fact(rules, FACT_FLAG, effect->flag)) {
            return true;
        }
    }
    return false;
}

/* A flag that a trigger with no place puts back is a pulse. */
static void note_pulses(const rule_builder_t *builder, const sc_trigger_desc *relay) {
    for (const sc_effect *effect = relay->effects; effect < relay->effects + relay->effect_count;
         effect++) {
        fact_t *fact = strcmp(SC_EFFECTS[effect->kind].name, "flags") == 0
                           ? find_fact(builder->rules, FACT_FLAG, effect->flag)
                           : NULL;
        if (fact && effect->value == builder->start->level->desc->flags[effect->flag].start) {
            fact->is_progress = false;
        }
    }
}

/* What no condition names, and yet decides what can happen next: which coin has been taken, and
 * whether a fuse is burning. */
static void note_triggers(const rule_builder_t *builder) {
    const sc_baked_level *level = builder->start->level;
    for (uint32_t i = 0; i < level->trigger_count; i++) {
        const sc_trigger_desc *trigger = &level->triggers[i].desc;
        const bool changes = changes_a_fact(builder->rules, trigger);
        const bool carries =
            sc_find_effect(trigger, "launch") || sc_find_effect(trigger, "teleport");
        if (trigger->once && (carries || (changes && sc_find_effect(trigger, "add")))) {
            add_fact(builder, (fact_t){FACT_FIRED, i, .high = 1});
        }
        if (trigger->shape == SC_TRIGGER_ANYWHERE) {
            note_pulses(builder, trigger);
        } else if (trigger->delay > 0) {
            add_fact(builder, (fact_t){FACT_DELAYED, i, .high = 1});
        }
    }
}

/* ---- Bodies ---------------------------------------------------------------------------------- */

static sc_aabb swept_box_of(const sc_game_state *game, uint32_t body) {
    const sc_drive_desc *drive = game->level->tracks[body].desc;
    const sc_vec3 home = game->body_states[body].home;
    sc_aabb shape = sc_world_bounds(sc_baked_shape(game->level, game->bodies[body].shape));
    if (drive->turn != 0 || drive->spin != 0) {
        const float radius = vec_xz_length(vec_max(shape.high, vec_scale(shape.low, -1)));
        shape = (sc_aabb){vec3(-radius, shape.low.y, -radius), vec3(radius, shape.high.y, radius)};
    }
    sc_aabb path = {home, home};
    for (uint32_t i = 0; i < drive->path_count; i++) {
        path = aabb_union(path, aabb_around(vec_add(home, drive->path[i]), 0));
    }
    return (sc_aabb){vec_add(path.low, shape.low), vec_add(path.high, shape.high)};
}

static float box_gap(sc_aabb a, sc_aabb b) {
    return vec_length(
        vec_max(vec_max(vec_sub(a.low, b.high), vec_sub(b.low, a.high)), vec3(0, 0, 0)));
}

/* A door that opens as the hero comes up to it needs no fact: its phase says as much. */
static bool is_worked_from_afar(const rule_builder_t *builder, const sc_condition *condition,
                                sc_aabb swept_box) {
    const sc_baked_level *level = builder->start->level;
    for (uint32_t i = 0; i < condition->count; i++) {
        const sc_clause *clause = &condition->clauses[i];
        if (!names_field(clause, SC_GROUP_TRIGGER, "inside")) {
            return true;
        }
        const sc_vec3 at = level->desc->triggers[clause->field.index].at;
        if (box_gap(aabb_around(at, 0), swept_box) > builder->rules->reach / 2) {
            return true;
        }
    }
    return false;
}

static bool note_bodies(const rule_builder_t *builder) {
    const sc_baked_level *level = builder->start->level;
    sc_aabb *swept_boxes = calloc(level->movable_count + 1, sizeof *swept_boxes);
    for (uint32_t i = 0; swept_boxes && i < level->movable_count; i++) {
        const sc_condition *condition = level->tracks[i].moves_while;
        swept_boxes[i] = swept_box_of(builder->start, i);
        if (condition && is_worked_from_afar(builder, condition, swept_boxes[i])) {
            add_fact(builder, (fact_t){FACT_OPEN, i, .high = 1});
        }
    }
    const bool made =
        swept_boxes && (level->movable_count == 0 ||
                        sc_box_tree_init(&builder->rules->swept_boxes, level->movable_count,
                                         swept_boxes, level->movable_count));
    free(swept_boxes);
    return made;
}

bool key_rules_init(key_rules_t *rules, const sc_game_state *start, float width,
                    const sc_condition *const *conditions, uint32_t count) {
    *rules = (key_rules_t){
        .width = width,
        .height = minf(width, MAX_CELL_HEIGHT),
        .reach = clampf(start->params.vitals.speed * REACH_SECONDS, MIN_REACH, MAX_REACH),
        .watches_guards = sc_game_state_most_alert(start) != SC_NO_GUARD &&
                          concerns_guards(start->level, conditions, count)};
    if (rules->watches_guards) {
        rules->needed = ABILITY_BIT(ABILITY_ATTACK) | ABILITY_BIT(ABILITY_THROW);
    }
    const rule_builder_t builder = {rules, start};
    note_conditions(&builder, conditions, count);
    note_triggers(&builder);
    return note_bodies(&builder) && !rules->facts.failed && !rules->watched.failed;
}

void key_rules_release(key_rules_t *rules) {
    sc_array_release(&rules->facts);
    sc_array_release(&rules->watched);
    sc_box_tree_release(&rules->swept_boxes);
}

bool is_swept(const key_rules_t *rules, sc_aabb box) {
    sc_box_search search;
    uint32_t body = 0;
    box_search_start(&search, &rules->swept_boxes, box);
    return box_search_next(&search, &body);
}

/* ---- Phases ---------------------------------------------------------------------------------- */

/* Cells, sites and nodes share a table, so no small numbers may give two of them one key. */
static uint64_t mix(uint64_t hash, int64_t value) {
    return sc_mix64((hash + 0x632be59bd9b4e019U) * 0x9e3779b97f4a7c15U + (uint64_t)value);
}

static int64_t step_of(float value, float size) {
    return (int64_t)floorf(value / size + GRID_SHIFT);
}

/* The phase of the nearest thing. Of two as near, that with the lower hash counts. */
typedef struct nearest {
    float distance;
    uint64_t phase;
} nearest_t;

static void offer(nearest_t *nearest, float distance, uint64_t phase) {
    if (distance < nearest->distance || (distance == nearest->distance && phase < nearest->phase)) {
        *nearest = (nearest_t){distance, phase};
    }
}

/* A door is shut, open or on its way. What runs on its own is timed more finely. */
static uint64_t phase_of(const sc_game_state *game, uint32_t body) {
    const sc_track *track = &game->level->tracks[body];
    const sc_track_state *now = &game->body_states[body].track;
    const float step = track->desc->path_count > 0 ? PHASE_METRES : TURN_PHASE_DEGREES;
    int64_t along = (now->travelled > 0) + (now->travelled >= track->length);
    if (!track->moves_while || track->desc->loop) {
        const int32_t rest = maxi(track->wait_ticks / REST_PHASES, SC_TICK_RATE);
        along = now->rest_ticks > 0 ? -1 - now->rest_ticks / rest
                                    : (int64_t)(now->travelled / (double)step);
    }
    uint64_t hash = mix(mix(body, along), now->is_wanted + 2 * game->bodies[body].on);
    return track->desc->spin != 0 ? mix(hash, step_of((float)now->turned, TURN_PHASE_DEGREES))
                                  : hash;
}

static sc_aabb box_of_hero(const sc_game_state *game) {
    const sc_mover *mover = &game->heroes[0].mover;
    return (sc_aabb){mover->foot, vec_add_y(mover->foot, game->params.mover.height)};
}

static void search_near(sc_box_search *search, const key_rules_t *rules, sc_aabb hero) {
    const sc_vec3 reach = vec3(rules->reach, rules->reach / 2, rules->reach);
    box_search_start(search, &rules->swept_boxes,
                     (sc_aabb){vec_sub(hero.low, reach), vec_add(hero.high, reach)});
}

/* Of those that run on their own, only the one that it rides counts, and the nearest other. On a
 * turntable, the cell says as much as the phase would. */
static uint64_t phases_of_bodies(const key_rules_t *rules, const sc_game_state *game) {
    const sc_mover *mover = &game->heroes[0].mover;
    const sc_aabb hero = box_of_hero(game);
    nearest_t nearest = {rules->reach, 0};
    uint64_t settled = 0;
    sc_box_search search;
    search_near(&search, rules, hero);
    for (uint32_t body = 0; box_search_next(&search, &body);) {
        const sc_track *track = &game->level->tracks[body];
        const float gap = box_gap(hero, game->bodies[body].bounds);
        if (track->moves_while || !sc_track_moves(track)) {
            settled += phase_of(game, body);
        } else if (mover->grounded && sc_mover_rides(mover, body)) {
            settled += track->length > 0 ? phase_of(game, body) : 0;
        } else if (gap <= nearest.distance) {
            offer(&nearest, gap, phase_of(game, body));
        }
    }
    for (uint32_t i = 0; i < rules->watched.count; i++) {
        settled += phase_of(game, ((const uint32_t *)rules->watched.items)[i]);
    }
    return settled + nearest.phase;
}

static float guard_margin(const sc_game_state *game, uint32_t index) {
    const sc_guard *guard = &game->guards[index];
    return guard->slot.present ? vec_distance(guard->mover.foot, game->heroes[0].mover.foot) -
                                     sc_game_state_guard_params(game, index).guard.range
                               : INFINITY;
}

static uint64_t phases_of_guards(const sc_game_state *game) {
    nearest_t nearest = {GUARD_MARGIN, 0};
    for (uint32_t i = 0; i < game->header->guard_count; i++) {
        const sc_guard *guard = &game->guards[i];
        const float margin = guard_margin(game, i);
        if (margin <= nearest.distance) {
            uint64_t hash = mix(mix(~i, guard->mode), guard->stun_ticks > 0);
            hash = mix(hash, step_of(guard->mover.foot.x, GUARD_PHASE_METRES));
            hash = mix(hash, step_of(guard->mover.foot.z, GUARD_PHASE_METRES));
            offer(&nearest, margin, mix(hash, step_of(guard->mover.yaw, GUARD_PHASE_DEGREES) & 3));
        }
    }
    return nearest.phase;
}

uint64_t cell_at(const key_rules_t *rules, sc_vec3 foot) {
    const uint64_t across =
        mix(mix(0, step_of(foot.x, rules->width)), step_of(foot.z, rules->width));
    return mix(across, step_of(foot.y, rules->height));
}

static int32_t reserve_of(const sc_game_state *game) {
    const sc_baked_level *level = game->level;
    const double health =
        game->heroes[0].vitals.health / fmax((double)game->params.vitals.health_max, 1);
    double ticks = ceil(health * RESERVE_STEPS) * RESERVE_STEP_TICKS;
    for (uint32_t i = 0; i < level->timer_count; i++) {
        ticks += game->triggers[level->timers[i]].delay_ticks;
    }
    for (uint32_t i = 0; i < level->movable_count; i++) {
        const sc_track *track = &level->tracks[i];
        const sc_track_state *now = &game->body_states[i].track;
        if (track->moves_while && track->step > 0 && !now->is_wanted) {
            ticks += now->travelled / track->step;
        } else if (track->moves_while && track->step > 0 && track->hold_ticks > 0) {
            ticks += (2 * track->length - now->travelled) / track->step + now->hold_ticks;
        }
    }
    return (int32_t)fmin(ticks, SC_MAX_TICKS);
}

cell_key_t cell_key_of(const key_rules_t *rules, const sc_game_state *game, int32_t *facts) {
    cell_key_t key = {.cell = cell_at(rules, game->heroes[0].mover.foot),
                      .reserve = reserve_of(game)};
    const uint64_t phases =
        phases_of_bodies(rules, game) + (rules->watches_guards ? phases_of_guards(game) : 0);
    key.site = mix(key.cell, (int64_t)phases);
    for (uint32_t i = 0; i < rules->facts.count; i++) {
        const fact_t *fact = (const fact_t *)rules->facts.items + i;
        facts[i] = clampi(value_of(fact, game), fact->low, fact->high);
        const int64_t moved = llabs((int64_t)facts[i] - fact->start);
        key.progress += fact->is_progress ? (uint32_t)(moved % UINT16_MAX) : 0;
    }
    key.node = sc_hash(key.site, facts, rules->facts.count * sizeof *facts);
    return key;
}

/* ---- Waiting --------------------------------------------------------------------------------- */

/* Whether it reads something that changes while the hero stands still. */
static bool changes_by_itself(const sc_condition *condition) {
    bool changes = false;
    for (uint32_t i = 0; condition && i < condition->count; i++) {
        const uint8_t group = condition->clauses[i].field.group;
        changes |= group == SC_GROUP_SOLID || group == SC_GROUP_GAME;
    }
    return changes;
}

static bool will_change(const sc_game_state *game, uint32_t body) {
    const sc_track *track = &game->level->tracks[body];
    const sc_track_state *now = &game->body_states[body].track;
    if (changes_by_itself(track->moves_while) || changes_by_itself(track->present_while)) {
        return true;
    }
    if (!track->moves_while || track->desc->spin != 0) {
        return sc_track_moves(track);
    }
    const sc_eval_context eval = {game, SC_NO_GUARD, .in_play = true};
    const bool is_wanted = sc_condition_test(track->moves_while, eval).holds;
    return (is_wanted && track->desc->loop) || now->travelled != (is_wanted ? track->length : 0);
}

static bool is_any_guard_about(const sc_game_state *game) {
    for (uint32_t i = 0; i < game->header->guard_count; i++) {
        if (guard_margin(game, i) < 3 * GUARD_MARGIN &&
            (game->guards[i].mode != SC_GUARD_PATROL || sc_game_state_patrol(game, i).count > 1)) {
            return true;
        }
    }
    return false;
}

bool is_worth_waiting(const key_rules_t *rules, const sc_game_state *game, bool minds_far_timers) {
    const sc_baked_level *level = game->level;
    bool is_worth = rules->watched.count > 0 || (rules->watches_guards && is_any_guard_about(game));
    is_worth |=
        rules->watches_health && game->params.vitals.zones[game->heroes[0].zone].health != 0;
    const bool minds_timers =
        minds_far_timers || is_swept(rules, aabb_around(game->heroes[0].mover.foot, rules->reach));
    for (uint32_t i = 0; i < level->timer_count && minds_timers; i++) {
        const sc_trigger_state *timer = &game->triggers[level->timers[i]];
        const bool is_relay = level->triggers[level->timers[i]].desc.shape == SC_TRIGGER_ANYWHERE;
        is_worth |=
            timer->delay_ticks > 0 || (timer->rest_ticks > 0 && (timer->inside || is_relay));
    }
    sc_box_search search;
    search_near(&search, rules, box_of_hero(game));
    for (uint32_t body = 0; !is_worth && box_search_next(&search, &body);) {
        is_worth = will_change(game, body);
    }
    return is_worth;
}
