#include "analysis/approach.h"

#include "game/triggers.h"
#include "replay/miss.h"

enum {
    NEAREST_NODES = 96
};

static const float WALK_METRES = 3;
static const double AS_NEAR = 1; /* metres further, for which a run with a reason still wins */
static const float SAME_PLACE = 0.2f, SAME_VALUE = 0.004f; /* metres */

/* What can stand between the hero and a place, the most telling first. */
static const sc_reason_code OBSTACLES[] = {
    SC_TRIGGER_REFUSED, SC_SOLID_SHUT,    SC_SOLID_IDLE,     SC_SOLID_ABSENT,
    SC_JUMP_SHORT,      SC_JUMP_INTO_GAP, SC_GAP_TOO_NARROW, SC_STEP_NO_HEADROOM,
    SC_STEP_TOO_STEEP,  SC_STEP_TOO_HIGH, SC_SLIDING};

/* A tick that may be shown as the nearest approach. */
typedef struct candidate {
    leg_t leg;
    double miss;
    uint32_t obstacle; /* the index of its reason in OBSTACLES; past the end for none */
    audit_approach_t approach;
} candidate_t;

typedef struct approacher {
    const search_t *search;
    simulator_t *simulator;
    const level_t *level;
    const target_t *target;
    candidate_t best[COUNT_OF(OBSTACLES) + 1]; /* for each reason, and for none */
} approacher_t;

static bool is_goal(const sc_condition *condition) {
    const sc_clause *clause = condition->clauses;
    return condition->count == 1 && sc_field_describe(clause->field)->names == SC_EVENT_NAMES &&
           clause->op == SC_EQ && clause->value == SC_EVENT_GOAL;
}

/* To its trigger, or to the nearest goal; negative if it has no place. */
static float distance_left(const target_t *target, const sc_game_state *game) {
    if (target->kind == TARGET_TRIGGER) {
        return trigger_gap(game, target->trigger);
    }
    float nearest = INFINITY;
    for (uint32_t i = 0; is_goal(target->condition) && i < game->level->trigger_count; i++) {
        const sc_trigger_desc *trigger = &game->level->triggers[i].desc;
        if (trigger->shape != SC_TRIGGER_ANYWHERE && sc_find_effect(trigger, "goal")) {
            nearest = minf(nearest, trigger_gap(game, i));
        }
    }
    return nearest < INFINITY ? nearest : -1;
}

static double miss_of(const approacher_t *approacher) {
    sc_game_state *game = &approacher->simulator->game->state;
    const float distance = distance_left(approacher->target, game);
    return distance >= 0 ? (double)distance
                         : condition_miss(approacher->target->condition,
                                          &(tick_view_t){approacher->level, .game = game});
}

/* A jump that falls short is judged by how little it misses. */
static bool is_better(const candidate_t *candidate, const candidate_t *other) {
    const sc_reason *reason = &candidate->approach.reason;
    const bool is_jump = candidate->approach.has_reason && reason->code == SC_JUMP_SHORT;
    return is_jump && fabs(candidate->miss - other->miss) < AS_NEAR / 2
               ? reason->value < other->approach.reason.value
               : candidate->miss < other->miss;
}

static void consider(approacher_t *approacher, const candidate_t *candidate) {
    if (is_better(candidate, &approacher->best[candidate->obstacle])) {
        approacher->best[candidate->obstacle] = *candidate;
    }
}

static void watch(approacher_t *approacher, uint32_t node, action_t action) {
    sc_game *game = approacher->simulator->game;
    simulator_rewind(approacher->simulator);
    if (action.kind == ACTION_EDGE_JUMP) {
        action_time_edge_jump(&action, game);
        simulator_rewind(approacher->simulator);
    }
    action_run_t run = action_start(&action, game);
    for (bool goes_on = action.kind != ACTION_EDGE_JUMP; goes_on;) {
        goes_on = action_step(&run);
        if (condition_holds(approacher->search->setup.without, &game->state)) {
            return;
        }
        candidate_t candidate = {{node, run.ticks, action},
                                 miss_of(approacher),
                                 COUNT_OF(OBSTACLES),
                                 {.at = game->state.heroes[0].mover.foot,
                                  .distance = distance_left(approacher->target, &game->state)}};
        consider(approacher, &candidate);
        for (candidate.obstacle = 0; candidate.obstacle < COUNT_OF(OBSTACLES);
             candidate.obstacle++) {
            const sc_reason *reason =
                sc_log_find(&game->state.log, OBSTACLES[candidate.obstacle], SC_HERO);
            if (reason) {
                candidate.approach.has_reason = true;
                candidate.approach.reason = *reason;
                consider(approacher, &candidate);
            }
        }
    }
}

static void play_on_from(approacher_t *approacher, uint32_t node) {
    const sc_params *params = &approacher->search->setup.start->params;
    const ability_set_t abilities = approacher->search->abilities;
    simulator_load(approacher->simulator, graph_node(&approacher->search->graph, node)->state);
    for (int32_t heading = 0; heading < 360; heading += 360 / HEADINGS) {
        for (action_kind_t kind = ACTION_WALK; kind <= ACTION_EDGE_JUMP; kind++) {
            action_t action = action_of(kind, heading);
            action.stride = WALK_METRES;
            action.late = latest_edge_jump(params);
            if (kind != ACTION_WALK && (abilities & ABILITY_BIT(ABILITY_AIR_JUMP))) {
                action.air_jump_delay = kind == ACTION_JUMP ? 0 : AT_START_HEIGHT;
            }
            if (kind == ACTION_EDGE_JUMP && (abilities & ABILITY_BIT(ABILITY_DASH))) {
                action.dash_delay = 0;
            }
            watch(approacher, node, action);
        }
    }
    if (approacher->target->kind == TARGET_TRIGGER) {
        action_t action = action_of(ACTION_WALK, 0);
        action.trigger = (int32_t)approacher->target->trigger;
        watch(approacher, node, action);
    }
}

/* Of each cell's best node. Gives how many there are, or 0 if all miss alike. */
static uint32_t list_nearest(approacher_t *approacher, uint32_t nodes[NEAREST_NODES]) {
    const graph_t *graph = &approacher->search->graph;
    double misses[NEAREST_NODES];
    double furthest = 0;
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < graph->cells.count; cell++) {
        const uint32_t node = graph_cell(graph, cell)->best;
        simulator_load(approacher->simulator, graph_node(graph, node)->state);
        const double miss = miss_of(approacher);
        furthest = fmax(furthest, miss);
        if (count == NEAREST_NODES && miss >= misses[count - 1]) {
            continue;
        }
        uint32_t at = count < NEAREST_NODES ? count++ : count - 1;
        for (; at > 0 && misses[at - 1] > miss; at--) {
            misses[at] = misses[at - 1];
            nodes[at] = nodes[at - 1];
        }
        misses[at] = miss;
        nodes[at] = node;
    }
    return count > 0 && misses[0] < furthest ? count : 0;
}

bool find_approach(const search_t *search, simulator_t *simulator, const level_t *level,
                   const target_t *target, audit_approach_t *approach, leg_t *leg) {
    approacher_t approacher = {search, simulator, level, .target = target};
    for (size_t i = 0; i < COUNT_OF(approacher.best); i++) {
        approacher.best[i].miss = (double)INFINITY;
    }
    search_begin(search, simulator);
    sc_log_clear(&simulator->game->state.log);
    uint32_t nodes[NEAREST_NODES];
    for (uint32_t i = 0, count = list_nearest(&approacher, nodes); i < count; i++) {
        play_on_from(&approacher, nodes[i]);
    }
    const candidate_t *nearest = &approacher.best[COUNT_OF(OBSTACLES)];
    const candidate_t *chosen = approacher.best;
    while (chosen < nearest && chosen->miss > nearest->miss + AS_NEAR) {
        chosen++;
    }
    *approach = chosen->approach;
    *leg = chosen->leg;
    return nearest->miss < (double)INFINITY;
}

bool is_at_approach(const void *user, const sc_game_state *game) {
    const audit_approach_t *approach = user;
    const sc_reason *reason = sc_log_find(&game->log, approach->reason.code, SC_HERO);
    return vec_distance(game->heroes[0].mover.foot, approach->at) < SAME_PLACE &&
           (!approach->has_reason ||
            (reason && fabsf(reason->value - approach->reason.value) < SAME_VALUE));
}
