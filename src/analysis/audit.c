/* Checks that share a `without`, and the need for guards, share a search. The first search has
 * neither, and is the survey from which the cells, traps and falls come. */
#include "analysis/audit.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/approach.h"
#include "analysis/edges.h"
#include "analysis/heat.h"
#include "analysis/smooth.h"
#include "analysis/traps.h"
#include "base/error.h"
#include "game/triggers.h"

enum {
    DEFAULT_BUDGET = 400000000,
    DEFAULT_MEBIBYTES = 2048,
    MAX_RUNS = 16,                 /* traps, and falls, that get a run */
    MAX_SMOOTHING_TICKS = 1500000, /* of one run */
    FALL_SMOOTHING_TICKS = 120000, /* since it fails nothing, and they are many */
    ALL_SMOOTHING_TICKS = 12000000,
    MAX_NAME = 32 /* bytes of a trigger's name, for it to be in a file's */
};

static const float MIN_CELL = 0.05f;      /* metres */
static const float CELL_STEP = 0.25f;     /* metres, that the usual cell is a multiple of */
static const double CLAIMED_PLACE = 0.25; /* metres either way */
static const float SAME_PLACE = 0.3f, SAME_EDGE = 1; /* metres */

/* What a check needs searched for. */
typedef struct question {
    target_t target;
    const sc_condition *without;
    bool is_asked;
} question_t;

/* A run to be made from a search that has ended. */
typedef struct run_order {
    audit_run_t *run;
    leg_t leg;
    target_t target;
    audit_approach_t *approach; /* if it is to be the nearest approach to the target instead */
    bool is_fall, failed;
} run_order_t;

typedef struct auditor {
    const level_t *level;
    const sc_params *params;
    const audit_options_t *options;
    audit_report_t *report;
    question_t *questions; /* for each check */
    sc_condition goal;
    simulator_pool_t pool;
    sc_game *start;

    search_t search;  /* the one in hand */
    sc_array targets; /* of target_t: its own */
    sc_array orders;  /* of run_order_t */
    bool lacks_memory;
} auditor_t;

audit_options_t audit_default_options(void) {
    return (audit_options_t){.budget = DEFAULT_BUDGET,
                             .seed = 1,
                             .memory = (size_t)DEFAULT_MEBIBYTES << 20,
                             .threads = thread_pool_cores()};
}

static void *keep(auditor_t *auditor, size_t count, size_t size) {
    void *kept = sc_arena_alloc(&auditor->report->arena, count + 1, size);
    auditor->lacks_memory |= !kept;
    return kept;
}

static const char *keep_text(auditor_t *auditor, const char *format, ...) SC_PRINTF(2, 3);
static const char *keep_text(auditor_t *auditor, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const bool is_kept = vasprintf(&text, format, arguments) >= 0 &&
                         sc_arena_defer(&auditor->report->arena, text, free);
    va_end(arguments);
    auditor->lacks_memory |= !is_kept;
    return is_kept ? text : "";
}

/* ---- The checks ------------------------------------------------------------------------------ */

static void add_check(auditor_t *auditor, audit_check_t check, question_t question) {
    const sc_condition *conditions[] = {question.target.condition, question.without};
    check.has_guards =
        concerns_guards(auditor->start->state.level, conditions, COUNT_OF(conditions));
    auditor->questions[auditor->report->check_count] = question;
    auditor->report->checks[auditor->report->check_count++] = check;
}

static void add_listed_check(auditor_t *auditor, const level_check_t *listed) {
    const char *without = listed->without_text;
    add_check(auditor,
              (audit_check_t){listed->is_trapped ? AUDIT_TRAPS : AUDIT_CONDITION,
                              .text = keep_text(auditor, "%s", listed->text),
                              .without = without ? keep_text(auditor, "%s", without) : NULL,
                              .line = listed->line, .should_happen = listed->is_possible},
              (question_t){{.condition = listed->is_trapped ? NULL : &listed->condition},
                           .without = without ? &listed->without : NULL});
}

/* Such a trigger needs no check beside the goal's. */
static bool is_only_goal(const sc_level_desc *desc, uint32_t trigger) {
    for (uint32_t i = 0; i < desc->trigger_count; i++) {
        if ((sc_find_effect(&desc->triggers[i], "goal") != NULL) != (i == trigger)) {
            return false;
        }
    }
    return true;
}

static void add_usual_checks(auditor_t *auditor) {
    const sc_baked_level *baked = auditor->start->state.level;
    if (auditor->report->has_goal) {
        add_check(auditor,
                  (audit_check_t){AUDIT_GOAL, .text = AUDIT_GOAL_CONDITION, .should_happen = true},
                  (question_t){.target = {.condition = &auditor->goal}});
    }
    uint32_t lanterns = 0;
    for (uint32_t i = 0; i < baked->trigger_count; i++) {
        const sc_trigger *trigger = &baked->triggers[i];
        const question_t question = {.target = {TARGET_TRIGGER, .trigger = i}};
        if (trigger->desc.shape == SC_TRIGGER_LANTERN) {
            add_check(auditor, (audit_check_t){AUDIT_LANTERN, lanterns++, .should_happen = true},
                      question);
        } else if (trigger->index >= 0 && trigger->desc.shape != SC_TRIGGER_ANYWHERE &&
                   !is_only_goal(&auditor->level->desc, (uint32_t)trigger->index)) {
            add_check(auditor,
                      (audit_check_t){AUDIT_TRIGGER, (uint32_t)trigger->index,
                                      .line = trigger->desc.line, .should_happen = true},
                      question);
        }
    }
    add_check(auditor, (audit_check_t){.subject = AUDIT_TRAPS}, (question_t){.without = NULL});
}

static void list_checks(auditor_t *auditor) {
    const audit_options_t *options = auditor->options;
    const level_t *level = auditor->level;
    const uint32_t count = options->check_count > 0 ? options->check_count : level->check_count;
    const size_t room = count > 0 ? count : auditor->start->state.level->trigger_count + 2;
    for (uint32_t i = 0; i < level->desc.trigger_count; i++) {
        auditor->report->has_goal |= sc_find_effect(&level->desc.triggers[i], "goal") != NULL;
    }
    auditor->report->checks = keep(auditor, room, sizeof(audit_check_t));
    auditor->questions = keep(auditor, room, sizeof(question_t));
    for (uint32_t i = 0; i < count && !auditor->lacks_memory; i++) {
        add_listed_check(auditor, &(options->check_count > 0 ? options->checks : level->checks)[i]);
    }
    if (count == 0 && !auditor->lacks_memory) {
        add_usual_checks(auditor);
    }
}

/* ---- Runs ------------------------------------------------------------------------------------ */

static bool is_at_place(const void *user, const sc_game_state *game) {
    return hero_has_footing(game) &&
           vec_distance(game->heroes[0].mover.foot, *(const sc_vec3 *)user) < SAME_PLACE;
}

/* A trap may be a matter of flags as much as of place. */
typedef struct trap_entry {
    const search_t *survey;
    const node_t *node;
} trap_entry_t;

static bool is_in_trap(const void *user, const sc_game_state *game) {
    const trap_entry_t *entry = user;
    int32_t facts[MAX_FACTS];
    if (!is_at_place(&entry->node->foot, game)) {
        return false;
    }
    cell_key_of(&entry->survey->rules, game, facts);
    return memcmp(facts, entry->node->facts, entry->survey->graph.fact_count * sizeof *facts) == 0;
}

static bool is_falling_from(const void *user, const sc_game_state *game) {
    const sc_hero *hero = game->heroes;
    return sc_log_has(&game->log, SC_EVENT_FELL) &&
           vec_distance(hero->mover.ground_point, *(const sc_vec3 *)user) < SAME_EDGE;
}

static void order_run(auditor_t *auditor, run_order_t order, const char *name) {
    snprintf(order.run->recording, sizeof order.run->recording, "%s.yaml", name);
    order.run->has_guards = sc_game_state_most_alert(&auditor->start->state) != SC_NO_GUARD;
    sc_array_add(&auditor->orders, &order, sizeof order);
}

static void make_run(void *context, simulator_t *simulator, uint32_t index) {
    const auditor_t *auditor = context;
    const search_t *search = &auditor->search;
    run_order_t *order = (run_order_t *)auditor->orders.items + index;
    if (order->approach) {
        if (!find_approach(search, simulator, auditor->level, &order->target, order->approach,
                           &order->leg)) {
            return;
        }
        order->target =
            (target_t){TARGET_CUSTOM, .is_met = is_at_approach, .user = order->approach};
    }
    order->failed = !search_route(search, simulator, &order->leg, &order->run->route);
    order->run->exists = !order->failed;
    const int32_t budget = mini(order->is_fall ? FALL_SMOOTHING_TICKS : MAX_SMOOTHING_TICKS,
                                ALL_SMOOTHING_TICKS / (int32_t)auditor->orders.count);
    const bool is_hurried = search->setup.progress && search->setup.progress->cancelled;
    if (order->run->exists) {
        search_begin(search, simulator);
        smooth_route(&order->run->route, simulator, &order->target, search->setup.without,
                     is_hurried ? 0 : (uint64_t)budget);
    }
}

static const char *claim_last_place(auditor_t *auditor, const route_t *route) {
    const sc_vec3 foot = route->ticks.count > 0 ? route_at(route, route->ticks.count - 1)->foot
                                                : auditor->start->state.heroes[0].mover.foot;
    const sc_point at = sc_world_point(auditor->level->desc.world, foot);
    const double off = CLAIMED_PLACE;
    return keep_text(auditor,
                     "hero.x > %.2f and hero.x < %.2f and hero.y > %.2f and hero.y < %.2f and "
                     "hero.z > %.2f and hero.z < %.2f",
                     at.x - off, at.x + off, at.y - off, at.y + off, at.z - off, at.z + off);
}

/* A run with no claim yet claims to end where it does. */
static void make_runs(auditor_t *auditor) {
    simulator_pool_run(&auditor->pool, make_run, auditor, auditor->orders.count);
    auditor->lacks_memory |= auditor->orders.failed;
    for (uint32_t i = 0; i < auditor->orders.count; i++) {
        const run_order_t *order = (const run_order_t *)auditor->orders.items + i;
        auditor->lacks_memory |= order->failed;
        if (order->run->exists && !order->run->claim) {
            order->run->claim = claim_last_place(auditor, &order->run->route);
        }
    }
    sc_array_clear(&auditor->orders);
}

/* The trigger's name, if fields can name it. */
static const char *field_name_of(const level_t *level, const audit_check_t *check) {
    for (uint32_t i = 0; check->subject == AUDIT_TRIGGER && i < level->scope.trigger_count; i++) {
        if ((uint32_t)level->scope.triggers[i].index == check->index) {
            return level->scope.triggers[i].name;
        }
    }
    return NULL;
}

static const char *name_of_run(auditor_t *auditor, const audit_check_t *check) {
    const char *name = field_name_of(auditor->level, check);
    if (check->subject == AUDIT_GOAL) {
        return "goal";
    }
    if (check->subject == AUDIT_CONDITION) {
        return keep_text(auditor, "check-%td", check - auditor->report->checks + 1);
    }
    if (name && strlen(name) <= MAX_NAME && !strpbrk(name, "/\\")) {
        return keep_text(auditor, "trigger-%s", name);
    }
    return keep_text(auditor, "%s-%u", check->subject == AUDIT_TRIGGER ? "trigger" : "lantern",
                     check->index + 1);
}

static void answer(auditor_t *auditor, audit_check_t *check, uint32_t target) {
    const search_t *search = &auditor->search;
    const char *field = field_name_of(auditor->level, check);
    const char *name = name_of_run(auditor, check);
    run_order_t order = {&check->run, search->hits[target].leg,
                         .target = search->setup.targets[target]};
    check->found = search->hits[target].exists;
    check->end = search->end;
    check->ticks = search->ticks;
    check->run.without = check->without;
    if (check->found) {
        check->run.claim = field ? keep_text(auditor, "%s.fired > 0", field) : check->text;
        order_run(auditor, order, name);
    } else if (check->should_happen && (search->ticks > 0 || !audit_is_cut_short(search->end))) {
        order.approach = &check->approach;
        order_run(auditor, order, keep_text(auditor, "%s-nearest", name));
    }
}

/* ---- The survey ------------------------------------------------------------------------------ */

static int by_place(const void *left, const void *right) {
    const sc_vec3 a = ((const audit_cell_t *)left)->foot;
    const sc_vec3 b = ((const audit_cell_t *)right)->foot;
    const float order[] = {a.x - b.x, a.z - b.z, a.y - b.y};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (order[i] != 0) {
            return order[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

/* A start in the air is no place to stand. `is_trap` may be NULL. */
static void report_cells(auditor_t *auditor, const bool *is_trap, const bool *is_edge) {
    audit_report_t *report = auditor->report;
    const graph_t *graph = &auditor->search.graph;
    report->cells = keep(auditor, graph->cells.count, sizeof *report->cells);
    if (!report->cells) {
        return;
    }
    for (uint32_t i = !hero_has_footing(&auditor->start->state); i < graph->cells.count; i++) {
        const cell_t *cell = graph_cell(graph, i);
        report->cells[report->cell_count++] = (audit_cell_t){
            cell->foot, cell->tick, .is_trap = is_trap && is_trap[i], .is_edge = is_edge[i]};
    }
    qsort(report->cells, report->cell_count, sizeof *report->cells, by_place);
}

static void report_falls(auditor_t *auditor, bool *is_edge) {
    static const ability_set_t NEEDS[] = {
        [ACTION_JUMP] = ABILITY_BIT(ABILITY_JUMP), [ACTION_FLIGHT] = ABILITY_BIT(ABILITY_FLIGHT)};
    audit_report_t *report = auditor->report;
    sc_array edges = {0};
    auditor->lacks_memory |= !find_edges(&auditor->search, &edges, is_edge);
    report->falls = keep(auditor, edges.count, sizeof *report->falls);
    for (uint32_t i = 0; report->falls && i < edges.count; i++) {
        const edge_t *edge = (const edge_t *)edges.items + i;
        audit_fall_t *fall = &report->falls[report->fall_count++];
        *fall = (audit_fall_t){edge->fall->at,   edge->bounds,
                               edge->outward,    NEEDS[fall_kind(edge->fall)],
                               edge->cell_count, .run = {.claim = "event == fell"}};
        if (i < MAX_RUNS) {
            const target_t target = {TARGET_CUSTOM, .is_met = is_falling_from, .user = &fall->at};
            order_run(auditor, (run_order_t){&fall->run, edge->fall->leg, target, .is_fall = true},
                      keep_text(auditor, "fall-%u", i + 1));
        }
    }
    sc_array_release(&edges);
}

static void report_traps(auditor_t *auditor, const trap_list_t *list) {
    audit_report_t *report = auditor->report;
    trap_entry_t *entries = keep(auditor, MAX_RUNS, sizeof *entries);
    report->traps = keep(auditor, list->traps.count, sizeof *report->traps);
    for (uint32_t i = 0; entries && report->traps && i < list->traps.count; i++) {
        const trap_t *found = (const trap_t *)list->traps.items + i;
        const node_t *node = graph_node(&auditor->search.graph, found->entry);
        audit_trap_t *trap = &report->traps[report->trap_count++];
        *trap = (audit_trap_t){node->foot, found->bounds, found->cell_count, .ticks = found->ticks};
        if (i < MAX_RUNS) {
            entries[i] = (trap_entry_t){&auditor->search, node};
            const target_t target = {TARGET_CUSTOM, .is_met = is_in_trap, .user = &entries[i]};
            order_run(auditor, (run_order_t){&trap->run, node->leg, .target = target},
                      keep_text(auditor, "trap-%u", i + 1));
        }
    }
}

static bool has_reached_goal(const graph_t *graph) {
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        if (graph_node(graph, i)->reaches_goal || graph_node(graph, i)->is_finished) {
            return true;
        }
    }
    return false;
}

static uint64_t ticks_left(const auditor_t *auditor) {
    const uint64_t budget = auditor->options->budget;
    return auditor->report->ticks < budget ? budget - auditor->report->ticks : 0;
}

static sc_result look_for_traps(auditor_t *auditor, trap_list_t *list, sc_error *error) {
    audit_report_t *report = auditor->report;
    const search_t *survey = &auditor->search;
    const target_t goal = {.condition = &auditor->goal};
    const bool lacks_goal = report->has_goal && !has_reached_goal(&survey->graph);
    sc_result result = SC_OK;
    if (survey->end == AUDIT_EXHAUSTED && !lacks_goal) {
        result =
            find_traps(survey, report->has_goal ? &goal : NULL, ticks_left(auditor), list, error);
    }
    report->ticks += list->ticks;
    report->traps_end = list->end;
    report->lacks_goal = lacks_goal;
    report_traps(auditor, list);
    for (audit_check_t *check = report->checks; check < report->checks + report->check_count;
         check++) {
        if (check->subject == AUDIT_TRAPS) {
            check->found = report->trap_count > 0;
            check->lacks_goal = lacks_goal;
            check->end = list->end;
            check->ticks = survey->ticks + list->ticks;
        }
    }
    return result;
}

static sc_result report_survey(auditor_t *auditor, sc_error *error) {
    const search_t *survey = &auditor->search;
    trap_list_t list = {.end = survey->end};
    bool *is_edge = keep(auditor, survey->graph.cells.count, sizeof *is_edge);
    sc_result result = SC_OK;
    auditor->report->end = survey->end;
    auditor->report->left_out_guards =
        auditor->level->desc.guard_count > 0 && !survey->rules.watches_guards;
    if (is_edge && survey->setup.keeps_links) {
        result = look_for_traps(auditor, &list, error);
        report_falls(auditor, is_edge);
    }
    if (is_edge) {
        report_cells(auditor, list.is_trap, is_edge);
    }
    trap_list_release(&list);
    return result;
}

/* ---- The searches ---------------------------------------------------------------------------- */

/* No wider than the capsule, so that no cell is on both sides of a wall. */
static float cell_for(const sc_params *params, const audit_options_t *options) {
    const float width = 2 * params->mover.radius;
    if (options->cell > 0) {
        return options->cell;
    }
    return width < CELL_STEP ? maxf(width, MIN_CELL) : floorf(width / CELL_STEP) * CELL_STEP;
}

static search_setup_t setup_for(const sc_game_state *start, const audit_options_t *options) {
    return (search_setup_t){.start = start,
                            .abilities = abilities_allowed(start->level, &start->params),
                            .cell = cell_for(&start->params, options),
                            .effort = 1,
                            .seed = options->seed,
                            .budget = options->budget,
                            .memory = options->memory,
                            .progress = options->progress};
}

/* With no slots in use, guards are as absent as `remove` makes them, and cost less. */
static void go_to_start(auditor_t *auditor, bool has_guards) {
    sc_game_state *state = &auditor->start->state;
    sc_game_restart(auditor->start, auditor->params);
    state->header->guard_count = has_guards ? state->header->guard_count : 0;
}

/* What the checks of one search have in common. */
typedef struct check_group {
    const char *without_text; /* NULL for none */
    const sc_condition *without;
    bool has_guards;
    bool is_survey;
} check_group_t;

/* Traps are no target: they come from the survey. */
static bool awaits_search(const auditor_t *auditor, uint32_t check) {
    return !auditor->questions[check].is_asked &&
           auditor->report->checks[check].subject != AUDIT_TRAPS;
}

static bool is_in_group(const audit_check_t *check, const check_group_t *group) {
    return check->has_guards == group->has_guards &&
           (check->without && group->without_text ? strcmp(check->without, group->without_text) == 0
                                                  : check->without == group->without_text);
}

/* Each search but the last may spend half of the ticks that are left. */
static uint64_t budget_for(const auditor_t *auditor, const check_group_t *group) {
    for (uint32_t i = 0; i < auditor->report->check_count; i++) {
        if (awaits_search(auditor, i) && !is_in_group(&auditor->report->checks[i], group)) {
            return ticks_left(auditor) / 2;
        }
    }
    return ticks_left(auditor);
}

static sc_result search_for_group(auditor_t *auditor, const check_group_t *group, sc_error *error) {
    const audit_report_t *report = auditor->report;
    sc_array_clear(&auditor->targets);
    for (uint32_t i = 0; i < report->check_count; i++) {
        if (awaits_search(auditor, i) && is_in_group(&report->checks[i], group)) {
            sc_array_add(&auditor->targets, &auditor->questions[i].target, sizeof(target_t));
        }
    }
    go_to_start(auditor, group->has_guards);
    search_setup_t setup = setup_for(&auditor->start->state, auditor->options);
    setup.targets = auditor->targets.items;
    setup.target_count = auditor->targets.count;
    setup.without = group->without;
    setup.budget = budget_for(auditor, group);
    setup.counts_start = true;
    setup.goes_on = group->is_survey && (auditor->options->surveys || audit_checks_traps(report));
    setup.keeps_links = setup.goes_on;
    auditor->search = (search_t){.pool = NULL};
    return auditor->targets.failed ? SC_NO_MEMORY(error)
                                   : search_run(&auditor->search, &setup, &auditor->pool, error);
}

static sc_result ask(auditor_t *auditor, const check_group_t *group, sc_error *error) {
    audit_report_t *report = auditor->report;
    sc_result result = search_for_group(auditor, group, error);
    report->ticks += auditor->search.ticks;
    report->abilities |= auditor->search.abilities;
    for (uint32_t i = 0, target = 0; result == SC_OK && i < report->check_count; i++) {
        if (awaits_search(auditor, i) && is_in_group(&report->checks[i], group)) {
            auditor->questions[i].is_asked = true;
            answer(auditor, &report->checks[i], target++);
        }
    }
    result = result == SC_OK && group->is_survey ? report_survey(auditor, error) : result;
    if (result == SC_OK) {
        make_runs(auditor);
    }
    search_release(&auditor->search);
    return result;
}

/* The survey is first, so that an audit that is interrupted has the most to show. */
static sc_result ask_all(auditor_t *auditor, sc_error *error) {
    const audit_report_t *report = auditor->report;
    const check_group_t survey = {
        .has_guards = concerns_guards(auditor->start->state.level, NULL, 0), .is_survey = true};
    bool needs_survey = auditor->options->surveys;
    for (uint32_t i = 0; i < report->check_count; i++) {
        needs_survey |= is_in_group(&report->checks[i], &survey);
    }
    sc_result result = needs_survey ? ask(auditor, &survey, error) : SC_OK;
    for (uint32_t i = 0; result == SC_OK && i < report->check_count; i++) {
        if (awaits_search(auditor, i)) {
            const check_group_t group = {report->checks[i].without, auditor->questions[i].without,
                                         .has_guards = report->checks[i].has_guards};
            result = ask(auditor, &group, error);
        }
    }
    return result;
}

sc_result audit_level(const level_t *level, const sc_game_state *game,
                      const audit_options_t *options, audit_report_t *report, sc_error *error) {
    *report = (audit_report_t){.cell = cell_for(&game->params, options), .seed = options->seed};
    auditor_t auditor = {level, &game->params, options, .report = report};
    sc_result result =
        sc_condition_parse(AUDIT_GOAL_CONDITION, &level->scope, &auditor.goal, error);
    if (result == SC_OK) {
        result = sc_game_open(game->level, SC_WHOLE_STATE, &auditor.start, error);
    }
    if (result == SC_OK) {
        result = simulator_pool_init(&auditor.pool, game->level, options->threads, error);
    }
    if (result == SC_OK) {
        list_checks(&auditor);
        result = auditor.lacks_memory ? SC_OK : ask_all(&auditor, error);
    }
    if (result == SC_OK && options->surveys) {
        go_to_start(&auditor, true);
        auditor.start->part = game->level->reads_presentation ? SC_WHOLE_STATE : SC_GAMEPLAY;
        auditor.lacks_memory |= !measure_heat(auditor.start, report->cells, report->cell_count);
    }
    sc_array_release(&auditor.targets);
    sc_array_release(&auditor.orders);
    simulator_pool_release(&auditor.pool);
    sc_game_close(auditor.start);
    return result == SC_OK && auditor.lacks_memory ? SC_NO_MEMORY(error) : result;
}

bool audit_checks_traps(const audit_report_t *report) {
    for (uint32_t i = 0; i < report->check_count; i++) {
        if (report->checks[i].subject == AUDIT_TRAPS) {
            return true;
        }
    }
    return false;
}

bool audit_is_whole(const audit_report_t *report) {
    bool is_whole = !audit_is_cut_short(report->end) && !audit_is_cut_short(report->traps_end);
    for (uint32_t i = 0; i < report->check_count; i++) {
        is_whole &= report->checks[i].found || !audit_is_cut_short(report->checks[i].end);
    }
    return is_whole;
}

audit_run_t *audit_run_at(const audit_report_t *report, uint32_t index) {
    if (index < report->check_count) {
        return &report->checks[index].run;
    }
    index -= report->check_count;
    if (index < report->trap_count) {
        return &report->traps[index].run;
    }
    index -= report->trap_count;
    return index < report->fall_count ? &report->falls[index].run : NULL;
}

void audit_report_release(audit_report_t *report) {
    for (uint32_t i = 0; audit_run_at(report, i); i++) {
        route_release(&audit_run_at(report, i)->route);
    }
    sc_arena_release(&report->arena);
    *report = (audit_report_t){.cell = 0};
}

/* ---- One condition --------------------------------------------------------------------------- */

sc_result audit_find(const sc_game_state *game, const sc_condition *condition,
                     const audit_options_t *options, audit_find_t *find, sc_error *error) {
    *find = (audit_find_t){.found = false};
    const target_t target = {.condition = condition};
    search_setup_t setup = setup_for(game, options);
    setup.targets = &target;
    setup.target_count = 1;
    simulator_pool_t pool;
    search_t search = {.pool = NULL};
    sc_result result = simulator_pool_init(&pool, game->level, options->threads, error);
    if (result == SC_OK) {
        result = search_run(&search, &setup, &pool, error);
        *find = (audit_find_t){.end = search.end, .ticks = search.ticks};
    }
    if (result == SC_OK && search.hits[0].exists) {
        find->found = search_route(&search, pool.simulators, &search.hits[0].leg, &find->route);
        result = find->found ? SC_OK : SC_NO_MEMORY(error);
    }
    if (find->found) {
        search_begin(&search, pool.simulators);
        smooth_route(&find->route, pool.simulators, &target, NULL, MAX_SMOOTHING_TICKS);
    }
    search_release(&search);
    simulator_pool_release(&pool);
    return result;
}
