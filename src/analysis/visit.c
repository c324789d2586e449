#include "analysis/visit.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "collision/cast.h"

enum {
    MAX_WAIT_TICKS = 3600,
    CELLS_PER_WAIT = 8,
    SMALL_REGION = 4 * CELLS_PER_WAIT,
    BORDER_TRIES = 8, /* in a random visit */
    OPEN_TRIES = 2,
    EXITS_PER_REGION = 2,
    MAX_EXITS = 32,   /* that one visit tries */
    EXIT_RETRIES = 3, /* in one visit, of those that have not led where they did before */
};

/* Added to a route's ticks, so that of two ways the plainer is kept. */
enum {
    JUMP_COST = 20,
    BUTTON_COST = 20,
    FLIGHT_COST = 1200,
    RESPAWN_COST = 600
};

static const float STRIDE = 1.5f;         /* of a cell: more than its diagonal */
static const float WELL_AHEAD = 0.5f;     /* of a cell */
static const float TRIGGER_REACH = 2.5f;  /* metres */
static const float RUN_UP_SECONDS = 0.4f; /* ahead, at which it looks for an edge */
static const float HARMLESS_DROP = 0.05f; /* metres of drop that any walk can climb back */

typedef struct visitor {
    visit_t *visit;
    const search_t *search;
    simulator_t *simulator;
    const sc_game_state *game;
    const node_t *node;
    cell_key_t key; /* of the node */
    sc_rng rng;
} visitor_t;

/* One action, so far. */
typedef struct trial {
    action_t asked;
    action_run_t run;
    uint64_t cell;    /* that it last had footing in */
    sc_vec3 foot;     /* and where */
    uint32_t arrived; /* the graph's cell for that, or NO_INDEX */
    bool is_routine, left_ground, met_wall, has_triggered, has_died, has_fallen, is_finished,
        is_cut_off;
} trial_t;

/* ---- Playing one action ---------------------------------------------------------------------- */

static leg_t leg_of(const visitor_t *visitor, const trial_t *trial) {
    return (leg_t){visitor->visit->node, trial->run.ticks, trial->run.action};
}

static int32_t cost_of(const visitor_t *visitor, const trial_t *trial) {
    const action_t *action = &trial->run.action;
    const int32_t extras = (action->buttons != 0) + (action->dash_delay != NOT_USED) +
                           (action->air_jump_delay != NOT_USED) + (action->turn > 0);
    return visitor->node->cost + trial->run.ticks + extras * BUTTON_COST +
           (trial->run.jump_tick > 0 ? JUMP_COST : 0) +
           (action->kind == ACTION_FLIGHT ? FLIGHT_COST : 0) +
           (trial->has_died || trial->has_fallen ? RESPAWN_COST : 0);
}

static bool is_way_swept(const visitor_t *visitor, sc_vec3 to) {
    const sc_mover_params *params = &visitor->game->params.mover;
    sc_aabb way = aabb_union(aabb_around(visitor->node->foot, params->radius),
                             aabb_around(to, params->radius));
    way.high.y += params->height;
    return is_swept(&visitor->search->rules, way);
}

static bool is_plain_walk(const visitor_t *visitor, const trial_t *trial) {
    return trial->run.action.kind == ACTION_WALK && !trial->left_ground && !trial->run.was_placed &&
           visitor->game->heroes[0].mover.foot.y >= visitor->node->foot.y - HARMLESS_DROP;
}

static void save_state(const visitor_t *visitor, outcome_t *outcome) {
    sc_array *words = &visitor->visit->words;
    outcome->node = NO_INDEX;
    outcome->facts = words->count;
    sc_array_append(words, visitor->visit->facts.items, visitor->search->graph.fact_count,
                    sizeof(int32_t));
    outcome->state = words->count;
    simulator_save(visitor->simulator, words);
    outcome->state_words = words->count - outcome->state;
}

static void arrive(const visitor_t *visitor, trial_t *trial, bool is_last) {
    const search_t *search = visitor->search;
    const graph_t *graph = &search->graph;
    visit_t *visit = visitor->visit;
    const judgement_t judgement =
        search->setup.judge ? search->setup.judge(search->setup.user, visitor->game) : JUDGED_OPEN;
    if (judgement != JUDGED_OPEN) {
        visit->has_way_out |= judgement == JUDGED_WAY_OUT;
        trial->is_cut_off = true;
        return;
    }
    outcome_t outcome = {.arrival = {cell_key_of(&search->rules, visitor->game, visit->facts.items),
                                     leg_of(visitor, trial), visitor->game->heroes[0].mover.foot,
                                     visitor->game->header->tick, cost_of(visitor, trial),
                                     trial->is_finished},
                         .asked = trial->asked,
                         .is_last = is_last,
                         .is_routine = trial->is_routine,
                         .has_died = trial->has_died,
                         .has_fallen = trial->has_fallen};
    outcome.is_swept = is_way_swept(visitor, outcome.arrival.foot);
    outcome.is_plain = !outcome.is_swept && is_plain_walk(visitor, trial);
    bool is_exact = false;
    outcome.node = graph_match(graph, &outcome.arrival, visit->facts.items, &is_exact);
    const node_t *known = outcome.node == NO_INDEX ? NULL : graph_node(graph, outcome.node);
    trial->arrived = known ? graph_cell_of(graph, outcome.node) : NO_INDEX;
    if (!known || (is_exact && graph_is_better(graph, &outcome.arrival, outcome.node))) {
        save_state(visitor, &outcome);
    }
    sc_array_add(&visit->outcomes, &outcome, sizeof outcome);
}

/* A target that has been met is still worth meeting more cheaply. */
static void test_targets(const visitor_t *visitor, const trial_t *trial) {
    const search_t *search = visitor->search;
    const sc_game_state *game = visitor->game;
    const bool may_have_fired =
        sc_log_has(&game->log, SC_EVENT_TRIGGER) || game->heroes[0].has_lantern;
    const int32_t cost = search->setup.target_count > 0 ? cost_of(visitor, trial) : 0;
    for (uint32_t i = 0; i < search->setup.target_count; i++) {
        const target_t *target = &search->setup.targets[i];
        if ((target->kind != TARGET_TRIGGER || may_have_fired) &&
            (!search->hits[i].exists || cost < search->hits[i].cost) &&
            target_is_met(target, game)) {
            const target_hit_t hit = {i, {leg_of(visitor, trial), cost, true}};
            sc_array_add(&visitor->visit->hits, &hit, sizeof hit);
        }
    }
}

static void note_events(const visitor_t *visitor, trial_t *trial) {
    const sc_log *log = &visitor->game->log;
    const sc_mover *mover = &visitor->game->heroes[0].mover;
    trial->has_triggered |= sc_log_has(log, SC_EVENT_TRIGGER) || sc_log_has(log, SC_EVENT_PICKUP);
    trial->left_ground |= !mover->grounded;
    trial->met_wall |= (mover->touching & ~(1U << SC_CONTACT_GROUND)) != 0;
    trial->has_died |= visitor->game->heroes[0].mode == SC_MODE_DEAD;
    trial->is_cut_off |= trial->has_died && visitor->search->setup.forbids_death;
    if (sc_log_has(log, SC_EVENT_GOAL)) {
        trial->is_finished = true;
        visitor->visit->reaches_goal |= !trial->has_died;
    }
    if (sc_log_has(log, SC_EVENT_FELL) && !trial->has_fallen) {
        /* A capsule that walks off hangs over the edge first, square to it. */
        const sc_vec3 overhang = vec_xz(vec_sub(trial->foot, mover->ground_point));
        const bool is_square = vec_length(overhang) > mover->radius / 4;
        const fall_t fall = {
            leg_of(visitor, trial), mover->ground_point,
            vec_normalize(is_square ? overhang : vec_xz(vec_sub(mover->foot, trial->foot))),
            trial->cell};
        sc_array_add(&visitor->visit->falls, &fall, sizeof fall);
        trial->has_fallen = true;
        trial->is_cut_off |= visitor->visit->has_respawned && !trial->has_triggered;
        visitor->visit->has_respawned |= !trial->has_triggered;
    }
}

/* Gives whether it has come to another cell; or, in a wait that is a step, to anything new. */
static bool has_moved_on(const visitor_t *visitor, trial_t *trial) {
    const key_rules_t *rules = &visitor->search->rules;
    const uint64_t before = trial->cell;
    trial->foot = visitor->game->heroes[0].mover.foot;
    trial->cell = cell_at(rules, trial->foot);
    const action_t *action = &trial->run.action;
    if (action->kind == ACTION_WAIT && action->is_step && trial->run.ticks % 2 == 0) {
        return cell_key_of(rules, visitor->game, visitor->visit->facts.items).node !=
               visitor->key.node;
    }
    return trial->cell != before;
}

static bool has_gone_far_enough(const visitor_t *visitor, const action_run_t *run) {
    return run->action.is_step &&
           (run->action.kind == ACTION_WAIT ||
            action_headway(run) >= WELL_AHEAD * visitor->search->rules.width);
}

static trial_t play_action(const visitor_t *visitor, action_t action, bool is_routine) {
    sc_game *game = visitor->simulator->game;
    trial_t trial = {.asked = action,
                     .cell = visitor->key.cell,
                     .foot = visitor->node->foot,
                     .arrived = NO_INDEX,
                     .is_routine = is_routine,
                     .is_finished = visitor->node->is_finished};
    if (action.kind == ACTION_EDGE_JUMP) {
        visitor->visit->ticks += (uint64_t)action_time_edge_jump(&action, game);
        simulator_rewind(visitor->simulator);
    }
    trial.run = action_start(&action, game);
    for (bool goes_on = action.kind != ACTION_EDGE_JUMP; goes_on && !trial.is_cut_off;) {
        goes_on = action_step(&trial.run);
        if (condition_holds(visitor->search->setup.without, visitor->game)) {
            break;
        }
        note_events(visitor, &trial);
        test_targets(visitor, &trial);
        const bool has_footing = hero_has_footing(visitor->game);
        const bool is_new = has_footing && has_moved_on(visitor, &trial);
        const bool is_stuck = !goes_on && trial.run.still_ticks > 0;
        goes_on &= !is_new || !has_gone_far_enough(visitor, &trial.run);
        if (is_new || is_stuck || (has_footing && !goes_on)) {
            arrive(visitor, &trial, !goes_on);
        }
    }
    visitor->visit->ticks += (uint64_t)trial.run.ticks;
    simulator_rewind(visitor->simulator);
    return trial;
}

static trial_t play_routine(const visitor_t *visitor, action_t action) {
    return play_action(visitor, action, true);
}

/* One that is remembered if it turns out to be an exit. */
static void play_new(const visitor_t *visitor, action_t action) {
    play_action(visitor, action, false);
}

/* ---- The usual actions ----------------------------------------------------------------------- */

static bool can(const visitor_t *visitor, ability_t ability) {
    return visitor->search->abilities & ABILITY_BIT(ability);
}

static sc_vec3 ahead_of(const visitor_t *visitor, int32_t heading, float metres) {
    return vec_mul_add(visitor->node->foot, sc_yaw_direction((float)heading), metres);
}

static bool is_blocked(const visitor_t *visitor, sc_vec3 to, float height) {
    sc_hit hit;
    return sc_cast_ray(&visitor->simulator->game->query_world,
                       vec_add_y(visitor->node->foot, height), vec_add_y(to, height), &hit);
}

/* It crouches to get under what has stopped it, or to be neither seen nor heard. */
static void walk(const visitor_t *visitor, int32_t heading) {
    action_t action = action_of(ACTION_WALK, heading);
    action.stride = STRIDE * visitor->search->rules.width;
    action.is_step = true;
    const trial_t trial = play_routine(visitor, action);
    visitor->visit->is_on_border |= trial.met_wall || trial.left_ground;
    const sc_mover_params *params = &visitor->game->params.mover;
    const bool may_fit =
        trial.met_wall &&
        !is_blocked(visitor, ahead_of(visitor, heading, action.stride / 2 + 2 * params->radius),
                    maxf(params->crouch_height - params->radius, params->step_height));
    if (can(visitor, ABILITY_CROUCH) && (may_fit || visitor->search->rules.watches_guards)) {
        action.buttons = SC_BUTTON(crouch);
        play_routine(visitor, action);
    }
}

/* It looks as far down as a walk at the slope limit would go. */
static bool has_edge_ahead(const visitor_t *visitor, int32_t heading) {
    const sc_params *params = &visitor->game->params;
    const sc_query_world *query_world = &visitor->simulator->game->query_world;
    const float furthest = params->vitals.speed * RUN_UP_SECONDS;
    for (int32_t part = 1; part <= 2; part++) {
        const float ahead = furthest * (float)part / 2;
        const sc_vec3 at = ahead_of(visitor, heading, ahead);
        sc_hit hit;
        if (!sc_cast_ray(query_world, vec_add_y(at, params->mover.height / 2),
                         vec_add_y(at, -params->mover.step_height - ahead / 4), &hit)) {
            /* Unless the ray began inside a wall, or a hill. */
            return !is_blocked(visitor, at, params->mover.height / 2);
        }
    }
    return false;
}

/* The usual jumps: plain, as high as can be, from the edge, and as far as can be. */
enum {
    PLAIN_JUMP = 1 << 0,
    HIGH_JUMP = 1 << 1,
    LATE_JUMP = 1 << 2,
    LONG_JUMP = 1 << 3,
    ALL_JUMPS = 2 * LONG_JUMP - 1
};

static void jump(const visitor_t *visitor, int32_t heading, uint32_t jumps) {
    const bool jumps_in_air = can(visitor, ABILITY_AIR_JUMP);
    action_t action = action_of(ACTION_JUMP, heading);
    if (jumps & PLAIN_JUMP) {
        play_new(visitor, action);
    }
    if ((jumps & HIGH_JUMP) && jumps_in_air) {
        action.air_jump_delay = 0;
        play_new(visitor, action);
    }
    if (!(jumps & (LATE_JUMP | LONG_JUMP)) || !has_edge_ahead(visitor, heading)) {
        return;
    }
    visitor->visit->is_on_border = true;
    action = action_of(ACTION_EDGE_JUMP, heading);
    action.late = latest_edge_jump(&visitor->game->params);
    if (jumps & LATE_JUMP) {
        play_new(visitor, action);
    }
    if ((jumps & LONG_JUMP) && (jumps_in_air || can(visitor, ABILITY_DASH))) {
        action.air_jump_delay = jumps_in_air ? AT_START_HEIGHT : NOT_USED;
        action.dash_delay = can(visitor, ABILITY_DASH) ? 0 : NOT_USED;
        play_new(visitor, action);
    }
}

static void go_for_trigger(const visitor_t *visitor, uint32_t index) {
    const sc_trigger_desc *trigger = &visitor->game->level->triggers[index].desc;
    const sc_trigger_state *state = &visitor->game->triggers[index];
    const bool takes_a_press = trigger->use || trigger->attack;
    const bool is_done =
        state->fired > 0 && (trigger->once || trigger->shape == SC_TRIGGER_LANTERN);
    if (is_done || (state->inside && !takes_a_press) ||
        trigger_gap(visitor->game, index) > TRIGGER_REACH) {
        return;
    }
    action_t action = action_of(ACTION_WALK, 0);
    action.trigger = (int32_t)index;
    const trial_t walked = play_routine(visitor, action);
    if (!walked.run.has_worked_trigger && can(visitor, ABILITY_JUMP)) {
        action.kind = ACTION_JUMP;
        action.air_jump_delay = can(visitor, ABILITY_AIR_JUMP) ? 0 : NOT_USED;
        play_routine(visitor, action);
    }
}

static void go_for_triggers(const visitor_t *visitor) {
    const sc_baked_level *level = visitor->game->level;
    for (uint32_t i = 0; i < level->first_named_trigger; i++) {
        if (level->triggers[i].desc.shape != SC_TRIGGER_DEADLY) {
            go_for_trigger(visitor, i);
        }
    }
    sc_box_search search;
    box_search_start(&search, level->desc->trigger_count > 0 ? &level->trigger_tree : NULL,
                     aabb_around(visitor->node->foot, TRIGGER_REACH + 1));
    for (uint32_t i = 0; box_search_next(&search, &i);) {
        go_for_trigger(visitor, level->first_named_trigger + i);
    }
}

static bool has_new_facts(const visitor_t *visitor) {
    const uint32_t parent = visitor->node->leg.from;
    return parent == NO_INDEX ||
           graph_node(&visitor->search->graph, parent)->facts != visitor->node->facts;
}

/* A wait may be long, and in a large region one cell can wait for its neighbours. */
static bool is_place_to_wait(const visitor_t *visitor) {
    const graph_t *graph = &visitor->search->graph;
    const uint32_t region = graph_region(graph, graph_cell_of(graph, visitor->visit->node));
    const uint32_t ground = visitor->game->heroes[0].mover.ground_triangle;
    if (visitor->key.cell % CELLS_PER_WAIT == 0 || visitor->search->rules.watches_guards ||
        (ground & SC_BODY_TRIANGLE) || has_new_facts(visitor) ||
        visitor->node->leg.action.kind == ACTION_WAIT) {
        return true;
    }
    return graph_cell(graph, region)->region_size < SMALL_REGION && visitor->visit->is_on_border;
}

static trial_t play_wait(const visitor_t *visitor, int32_t ticks, bool is_step) {
    action_t action = action_of(ACTION_WAIT, 0);
    action.run_up = ticks;
    action.is_step = is_step;
    return play_routine(visitor, action);
}

/* Until the last that a condition names. Only the start's cell waits for it, and the others are
 * reached from there, unless the condition might have ended by then. */
static int32_t ticks_to_wait(const visitor_t *visitor) {
    const search_t *search = visitor->search;
    const bool is_start = graph_cell_of(&search->graph, visitor->visit->node) == 0;
    return is_start || search->rules.has_time_window
               ? search->rules.last_timed - visitor->game->header->tick
               : 0;
}

static void stand_still(const visitor_t *visitor) {
    const key_rules_t *rules = &visitor->search->rules;
    const int32_t left = ticks_to_wait(visitor);
    if (left > 0) {
        /* Phases come round again, so waits that each end at the next may never get that far. */
        const trial_t trial = play_wait(visitor, maxi(left + 2, MAX_WAIT_TICKS), true);
        if (trial.run.ticks < left &&
            (visitor->visit->kind == VISIT_CELL || has_new_facts(visitor))) {
            play_wait(visitor, left, false);
        }
    } else if (is_place_to_wait(visitor) &&
               is_worth_waiting(rules, visitor->game, has_new_facts(visitor))) {
        play_wait(visitor, MAX_WAIT_TICKS, true);
    } else if (visitor->visit->node == 0) {
        play_wait(visitor, SC_TICK_RATE, true);
    }
}

/* ---- Exits ----------------------------------------------------------------------------------- */

/* The regions that a visit has tried to get to. */
typedef struct exit_tally {
    uint32_t regions[MAX_EXITS];
    uint32_t count, retries;
} exit_tally_t;

static void try_exit(const visitor_t *visitor, const region_exit_t *known, exit_tally_t *tally) {
    const graph_t *graph = &visitor->search->graph;
    const uint32_t region = known->cell == NO_INDEX ? NO_INDEX : graph_region(graph, known->cell);
    uint32_t times = 0;
    for (uint32_t i = 0; i < tally->count; i++) {
        times += tally->regions[i] == region;
    }
    if (times == EXITS_PER_REGION ||
        region == graph_region(graph, graph_cell_of(graph, visitor->visit->node))) {
        return;
    }
    tally->regions[tally->count++] = region;
    uint32_t cell = play_routine(visitor, known->action).arrived;
    while (region != NO_INDEX && cell != NO_INDEX && graph_region(graph, cell) != region &&
           tally->retries < EXIT_RETRIES) {
        const sc_rng rng = rng_within(visitor->rng, tally->retries++);
        cell = play_routine(visitor, action_vary(&known->action, rng)).arrived;
    }
}

static void try_exits(const visitor_t *visitor) {
    const graph_t *graph = &visitor->search->graph;
    const region_exit_t *exits = graph->exits.items;
    const site_t *site = graph_site(graph, visitor->node->site);
    const uint32_t newest[] = {site->exits, graph_cell(graph, site->cell)->exits};
    exit_tally_t tally = {.count = 0};
    for (size_t list = 0; list < COUNT_OF(newest); list++) {
        for (uint32_t i = newest[list];
             i != NO_INDEX && i >= visitor->visit->first_exit && tally.count < MAX_EXITS;
             i = exits[i].older) {
            try_exit(visitor, &exits[i], &tally);
        }
    }
}

/* ---- Chance ---------------------------------------------------------------------------------- */

/* Up to one flight in three is aimed at a trigger. */
static void fly(const visitor_t *visitor, sc_rng rng) {
    const search_t *search = visitor->search;
    const sc_baked_level *level = visitor->game->level;
    const sc_params *params = &visitor->game->params;
    action_t action = action_random(rng, ACTION_FLIGHT, search->abilities, params);
    const uint32_t choice = (uint32_t)(rng.seed % (3 * (uint64_t)level->trigger_count));
    const sc_trigger_shape shape =
        choice < level->trigger_count ? level->triggers[choice].desc.shape : SC_TRIGGER_ANYWHERE;
    if (shape == SC_TRIGGER_SPHERE || shape == SC_TRIGGER_BOX || shape == SC_TRIGGER_LANTERN) {
        const float seconds = trigger_gap(visitor->game, choice) / maxf(params->hero.fly_speed, 1);
        action.trigger = (int32_t)choice;
        action.hold = (uint16_t)to_ticks(minf(seconds + 0.2f, 60));
    }
    play_new(visitor, action);
}

static void try_at_random(const visitor_t *visitor) {
    static const action_kind_t KINDS[] = {ACTION_JUMP, ACTION_WALK, ACTION_JUMP, ACTION_EDGE_JUMP};
    const search_t *search = visitor->search;
    const uint32_t tries =
        visitor->node->is_on_border && visitor->node->opened_cell ? BORDER_TRIES : OPEN_TRIES;
    for (uint32_t i = 0; i < tries; i++) {
        const sc_rng rng = rng_within(visitor->rng, i);
        action_t action = action_random(rng, KINDS[i % COUNT_OF(KINDS)], search->abilities,
                                        &visitor->game->params);
        action.stride = rng_range(rng, 0, 0.3f, 3) * search->rules.width;
        if (action.kind == ACTION_EDGE_JUMP && !has_edge_ahead(visitor, action.first.heading)) {
            action.kind = ACTION_WALK;
        }
        play_new(visitor, action);
    }
    if (can(visitor, ABILITY_FLIGHT)) {
        fly(visitor, rng_within(visitor->rng, tries));
    }
}

/* ---- The visit ------------------------------------------------------------------------------- */

/* Where there are many like it, a node tries only some, and its neighbours make up the rest: half
 * on open ground, and a quarter in a later phase. */
static void try_jumps(const visitor_t *visitor) {
    const bool is_open = !visitor->visit->is_on_border;
    const bool is_first = visitor->visit->kind == VISIT_CELL;
    for (int32_t i = 0; i < HEADINGS; i++) {
        const int32_t heading = i * 360 / HEADINGS;
        const uint32_t half = (visitor->rng.seed + (uint64_t)i) % 2 == 0 ? PLAIN_JUMP : HIGH_JUMP;
        const uint64_t chance = rng_within(visitor->rng, i).seed;
        if (is_first) {
            jump(visitor, heading, is_open ? half | LATE_JUMP | LONG_JUMP : ALL_JUMPS);
        } else if (is_way_swept(visitor,
                                ahead_of(visitor, heading, visitor->search->rules.reach))) {
            jump(visitor, heading, (uint32_t)(chance & chance >> 32) & ALL_JUMPS);
        }
    }
}

static void try_usual_actions(const visitor_t *visitor) {
    for (int32_t heading = 0; heading < 360; heading += 360 / HEADINGS) {
        walk(visitor, heading);
    }
    if (visitor->visit->kind != VISIT_PASS && can(visitor, ABILITY_JUMP)) {
        try_jumps(visitor);
    }
    go_for_triggers(visitor);
    stand_still(visitor);
}

void visit_play(visit_t *visit, const search_t *search, simulator_t *simulator) {
    sc_array *lists[] = {&visit->outcomes, &visit->words, &visit->hits, &visit->falls};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        sc_array_clear(lists[i]);
    }
    visit->ticks = 0;
    visit->is_on_border = visit->reaches_goal = visit->has_way_out = false;
    if (!sc_array_resize(&visit->facts, search->graph.fact_count, sizeof(int32_t))) {
        return;
    }
    visitor_t visitor = {visit, search, simulator, &simulator->game->state,
                         .node = graph_node(&search->graph, visit->node)};
    simulator_load(simulator, visitor.node->state);
    visitor.key = cell_key_of(&search->rules, visitor.game, visit->facts.items);
    visitor.rng = rng_within(rng_of((int64_t)search->setup.seed, (int64_t)visitor.key.node),
                             visitor.node->visits);
    visit->has_respawned = visitor.node->has_respawned;
    if (visit->kind == VISIT_RANDOM) {
        try_at_random(&visitor);
        return;
    }
    if (visit->kind != VISIT_EXITS) {
        try_usual_actions(&visitor);
    }
    try_exits(&visitor);
}

bool visit_ran_out_of_memory(const visit_t *visit) {
    return visit->outcomes.failed || visit->words.failed || visit->hits.failed ||
           visit->falls.failed || visit->facts.failed;
}

void visit_release(visit_t *visit) {
    sc_array *lists[] = {&visit->outcomes, &visit->words, &visit->hits, &visit->falls,
                         &visit->facts};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        sc_array_release(lists[i]);
    }
}
