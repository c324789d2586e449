/* Trees as data: each kind of node, a game's own leaves, and what every node records. */
#include "base/trig.h"
#include "support/guard_fixture.h"

#define SELECTOR(count) ((sc_node){SC_NODE_SELECTOR, .child_count = (count)})
#define SEQUENCE(count) ((sc_node){SC_NODE_SEQUENCE, .child_count = (count)})
#define NOT ((sc_node){SC_NODE_NOT, .child_count = 1})
#define IF(condition) ((sc_node){SC_NODE_IF, .text = (condition)})
#define DO(action) ((sc_node){SC_NODE_DO, .text = (action)})
#define WAIT(time) ((sc_node){SC_NODE_WAIT, .seconds = (time)})
#define COOLDOWN(time) ((sc_node){SC_NODE_COOLDOWN, .child_count = 1, .seconds = (time)})

/* What the game behind the leaves below is told, and has seen. */
typedef struct leaf_game {
    bool alarm;
    int32_t ring_ticks; /* that `ring` takes */
    int32_t starts, halts, finishes;
} leaf_game_t;

static sc_node_status alarm_is_on(sc_leaf_call *call) {
    call->value = 7;
    call->limit = 3;
    return ((const leaf_game_t *)call->user)->alarm ? SC_SUCCEEDED : SC_FAILED;
}

static sc_node_status ring(sc_leaf_call *call) {
    leaf_game_t *g = call->user;
    int32_t *ticks = call->memory;
    if (call->halted) {
        g->halts++;
        return SC_FAILED;
    }
    g->starts += ++*ticks == 1;
    g->finishes += *ticks == g->ring_ticks;
    return *ticks == g->ring_ticks ? SC_SUCCEEDED : SC_RUNNING;
}

static sc_node_status run_to_bell(sc_leaf_call *call) {
    call->go_to = (sc_point){0, 0, -6};
    call->speed = 3;
    call->mode = SC_GUARD_SUSPECT;
    return SC_RUNNING;
}

static void start_with(guard_fixture_t *fixture, leaf_game_t *g, const sc_node *nodes,
                       uint32_t count) {
    const sc_leaf leaves[] = {{"alarm", alarm_is_on, .user = g},
                              {"ring", ring, .user = g, .memory_size = sizeof(int32_t)},
                              {"run_to_bell", run_to_bell, .user = g}};
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_set_tree(fixture,
                           &(sc_bt_def){nodes, count, leaves, COUNT_OF(leaves), .scope = {0}});
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
}

/* A letter for each node: skipped, Failed, Succeeded or Running. */
static void assert_statuses(const guard_fixture_t *fixture, const char *expected) {
    char found[32] = {0};
    for (uint32_t i = 0; i < sc_bt_size(sc_guard_defs_tree(fixture->baked->guard_defs, 0)); i++) {
        found[i] = ".FSR"[sc_game_state_reports(fixture->game, 0)[i].status];
    }
    assert_string_equal(found, expected);
}

static void assert_compared(const guard_fixture_t *fixture, uint32_t node, sc_bt_reason test,
                            float value, float limit) {
    const sc_node_report *report = &sc_game_state_reports(fixture->game, 0)[node];
    assert_int_equal(report->reason, test);
    assert_near(report->value, value, 1e-3);
    assert_near(report->limit, limit, 1e-3);
}

static void the_usual_tree_records_every_node_and_its_numbers(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_tick(fixture);
    assert_statuses(fixture, "RFF.FF.FF.FF.R");
    assert_compared(fixture, 11, SC_BT_REASON_OFF_ROUTE, 0, 0.3f);

    guard_fixture_put_hero(fixture, vec3(0, 0, 4));
    guard_fixture_tick(fixture);
    assert_statuses(fixture, "RFF.FF.RSR....");
    assert_compared(fixture, 2, SC_BT_REASON_DISTANCE, 4, 1.15f);
    assert_compared(fixture, 5, SC_BT_REASON_SEEN_TIME, 1.0f / 60, 0.3f);
    assert_compared(fixture, 9, SC_BT_REASON_GOAL, 4, 1.9f * (1 - expf(-9.8f / 60)));

    guard_fixture_await_mode(fixture, SC_GUARD_CHASE, 18);
    assert_statuses(fixture, "RFF.RSR.......");
    guard_fixture_await_mode(fixture, SC_GUARD_ATTACK, 120);
    guard_fixture_tick(fixture);
    assert_statuses(fixture, "RRSR..........");
    assert_compared(fixture, 3, SC_BT_REASON_MID_SWING, 2.0f / 60, 0.85f);

    guard_fixture_put_hero(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_await_mode(fixture, SC_GUARD_RETURN, 600);
    assert_statuses(fixture, "RFF.FF.FF.RSR.");
    assert_int_equal(sc_game_state_reports(fixture->game, 0)[11].reason, SC_BT_REASON_CRUMBS);
}

static void not_swaps_success_and_failure_but_not_running(void **state) {
    const sc_node nodes[] = {SEQUENCE(2), NOT, IF("alarm"), NOT, DO("stand")};
    leaf_game_t g = {.alarm = false};
    start_with(*state, &g, nodes, COUNT_OF(nodes));
    guard_fixture_tick(*state);
    assert_statuses(*state, "RSFRR");
    g.alarm = true;
    guard_fixture_tick(*state);
    assert_statuses(*state, "FFS..");
    assert_compared(*state, 2, SC_BT_REASON_NUMBERS, 7, 3);
}

static void wait_stands_still_for_its_time_and_then_lets_the_sequence_on(void **state) {
    const sc_node nodes[] = {SEQUENCE(2), WAIT(0.5f), DO("run_to_bell")};
    start_with(*state, NULL, nodes, COUNT_OF(nodes));
    guard_fixture_run(*state, 30);
    assert_statuses(*state, "RR.");
    assert_compared(*state, 1, SC_BT_REASON_TIMER, 29.0f / 60, 0.5f);
    assert_near(guard_fixture_foot(*state, 0).z, 0, 0);
    for (int32_t tick = 0; tick < 60; tick++) {
        guard_fixture_tick(*state);
        assert_statuses(*state, "RSR");
    }
}

static void an_interrupted_wait_starts_again(void **state) {
    const sc_node nodes[] = {SEQUENCE(3), IF("alarm"), WAIT(0.5f), DO("stand")};
    leaf_game_t g = {.alarm = true};
    start_with(*state, &g, nodes, COUNT_OF(nodes));
    guard_fixture_run(*state, 20);
    g.alarm = false;
    guard_fixture_tick(*state);
    g.alarm = true;
    guard_fixture_run(*state, 30);
    assert_statuses(*state, "RSR.");
    guard_fixture_tick(*state);
    assert_statuses(*state, "RSSR");
}

static void cooldown_fails_for_its_time_after_its_child_has_run(void **state) {
    const sc_node nodes[] = {SELECTOR(2), COOLDOWN(1), DO("ring"), DO("stand")};
    leaf_game_t g = {.ring_ticks = 10};
    start_with(*state, &g, nodes, COUNT_OF(nodes));
    guard_fixture_run(*state, 10);
    assert_statuses(*state, "SSS.");
    guard_fixture_run(*state, 60);
    assert_statuses(*state, "RF.R");
    assert_int_equal(g.starts, 1);
    guard_fixture_tick(*state);
    assert_statuses(*state, "RRR.");
    assert_int_equal(g.starts, 2);
}

static void a_child_that_fails_starts_no_cooldown(void **state) {
    const sc_node nodes[] = {COOLDOWN(1), IF("alarm")};
    leaf_game_t g = {.alarm = false};
    start_with(*state, &g, nodes, COUNT_OF(nodes));
    guard_fixture_tick(*state);
    g.alarm = true;
    guard_fixture_tick(*state);
    assert_statuses(*state, "SS");
}

static void a_field_condition_reads_the_guard_that_asks(void **state) {
    const sc_node nodes[] = {SELECTOR(2), IF("self.distance < 2 and hero.hp > 50"), DO("stand")};
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_set_tree(fixture, &(sc_bt_def){.nodes = nodes, .node_count = COUNT_OF(nodes)});
    guard_fixture_post(fixture, vec3(4, 0, 0), 0);
    guard_fixture_set_tree(fixture, &(sc_bt_def){.nodes = nodes, .node_count = COUNT_OF(nodes)});
    guard_fixture_start(fixture, vec3(3, 0, 0));
    guard_fixture_tick(fixture);
    assert_statuses(fixture, "RFR");
    assert_compared(fixture, 1, SC_BT_REASON_NUMBERS, 3, 2);
    assert_int_equal(sc_game_state_reports(fixture->game, 1)[1].status, SC_SUCCEEDED);
}

static void an_interrupted_action_is_halted_once_and_starts_afresh(void **state) {
    const sc_node nodes[] = {SELECTOR(2), SEQUENCE(2), IF("alarm"), DO("ring"), DO("stand")};
    leaf_game_t g = {.alarm = true, .ring_ticks = 10};
    start_with(*state, &g, nodes, COUNT_OF(nodes));
    guard_fixture_run(*state, 6);
    g.alarm = false;
    guard_fixture_run(*state, 6);
    assert_int_equal(g.halts, 1);
    g.alarm = true;
    guard_fixture_run(*state, 9);
    assert_int_equal(g.starts, 2);
    assert_int_equal(g.finishes, 0);
    guard_fixture_tick(*state);
    assert_int_equal(g.finishes, 1);
    g.alarm = false;
    guard_fixture_tick(*state);
    assert_int_equal(g.halts, 1);
}

static void a_stun_halts_the_running_action(void **state) {
    const sc_node nodes[] = {DO("ring")};
    leaf_game_t g = {.ring_ticks = 100};
    start_with(*state, &g, nodes, COUNT_OF(nodes));
    guard_fixture_run(*state, 5);
    sc_guard_stun(guard_fixture_guard(*state, 0), 10, vec3(0, 0, 0));
    guard_fixture_run(*state, 10);
    assert_statuses(*state, ".");
    assert_int_equal(g.halts, 1);
    guard_fixture_tick(*state);
    assert_int_equal(g.starts, 2);
}

static void a_sequence_does_not_repeat_an_action_that_it_has_finished(void **state) {
    const sc_node nodes[] = {SEQUENCE(2), DO("ring"), DO("stand")};
    leaf_game_t g = {.ring_ticks = 3};
    start_with(*state, &g, nodes, COUNT_OF(nodes));
    guard_fixture_run(*state, 30);
    assert_statuses(*state, "RSR");
    assert_int_equal(g.starts, 1);
}

static void a_games_own_action_walks_round_walls(void **state) {
    const sc_node nodes[] = {DO("run_to_bell")};
    guard_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(-2, 0, -3), vec3(2, 2, -2));
    start_with(fixture, NULL, nodes, COUNT_OF(nodes));
    guard_fixture_await_place(fixture, vec3(0, 0, -6), 0.01f, 200);
    assert_int_equal(guard_fixture_guard(fixture, 0)->mode, SC_GUARD_SUSPECT);
}

static void a_leafs_memory_rewinds_with_the_state(void **state) {
    const sc_node nodes[] = {DO("ring")};
    guard_fixture_t *fixture = *state;
    leaf_game_t g = {.ring_ticks = 10};
    start_with(fixture, &g, nodes, COUNT_OF(nodes));
    guard_fixture_run(fixture, 4);
    sc_game_state saved;
    assert_int_equal(sc_game_state_init(&saved, fixture->baked, NULL), SC_OK);
    sc_game_state_copy(&saved, fixture->game);
    guard_fixture_run(fixture, 5);
    sc_game_state_copy(fixture->game, &saved);
    sc_game_state_release(&saved);
    guard_fixture_run(fixture, 5);
    assert_statuses(fixture, "R");
    guard_fixture_tick(fixture);
    assert_statuses(fixture, "S");
}

static void watch_turns_to_the_hero_and_stays_put(void **state) {
    const sc_node nodes[] = {SELECTOR(2), DO("watch"), DO("stand")};
    guard_fixture_t *fixture = *state;
    start_with(fixture, NULL, nodes, COUNT_OF(nodes));
    guard_fixture_make_noise(fixture, vec3(-3, 0, 0));
    guard_fixture_run(fixture, 60);
    assert_near(guard_fixture_guard(fixture, 0)->mover.yaw, -90, 0.1);
    assert_near(vec_xz_length(guard_fixture_foot(fixture, 0)), 0, 0);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 270 + 156);
}

static void flee_runs_from_the_hero(void **state) {
    const sc_node nodes[] = {SELECTOR(2), DO("flee"), DO("patrol")};
    guard_fixture_t *fixture = *state;
    start_with(fixture, NULL, nodes, COUNT_OF(nodes));
    guard_fixture_make_noise(fixture, vec3(-3, 0, 0));
    guard_fixture_run(fixture, 120);
    assert_between(guard_fixture_foot(fixture, 0).x, 5, 2 * 2.9);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 600);
    guard_fixture_await_place(fixture, vec3(0, 0, 0), 0.2f, 1200);
}

static void flee_runs_along_a_wall_and_stands_at_bay_in_a_corner(void **state) {
    const sc_node nodes[] = {DO("flee")};
    guard_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(2, 0, -9), vec3(3, 2, 9));
    scene_box(&fixture->scene, vec3(-9, 0, 4), vec3(2, 2, 5));
    start_with(fixture, NULL, nodes, COUNT_OF(nodes));
    guard_fixture_make_noise(fixture, vec3(-3, 0, -1));
    guard_fixture_run(fixture, 180);
    const sc_vec3 corner = guard_fixture_foot(fixture, 0);
    assert_between(vec_distance(corner, vec3(2, 0, 4)), 0, 1.5);
    const float bearing = sc_direction_yaw(vec_sub(vec3(-3, 0, -1), corner));
    for (int32_t tick = 0; tick < 120; tick++) {
        guard_fixture_tick(fixture);
        assert_near(vec_distance(guard_fixture_foot(fixture, 0), corner), 0, 0.001);
        assert_near(guard_fixture_guard(fixture, 0)->mover.yaw, bearing, 1);
    }
}

static void a_guard_that_turns_tail_has_not_lost_the_hero(void **state) {
    const sc_node nodes[] = {SELECTOR(2), SEQUENCE(2), IF("alarm"), DO("flee"), DO("chase")};
    guard_fixture_t *fixture = *state;
    leaf_game_t g = {.alarm = false};
    start_with(fixture, &g, nodes, COUNT_OF(nodes));
    guard_fixture_put_hero(fixture, vec3(0, 0, 5));
    guard_fixture_await_mode(fixture, SC_GUARD_CHASE, 1);
    g.alarm = true;
    for (int32_t tick = 0; tick < 60; tick++) {
        guard_fixture_await_mode(fixture, SC_GUARD_FLEE, 1);
        assert_false(sc_log_has(&fixture->game->log, SC_EVENT_LOST));
    }
}

static void a_wait_after_losing_the_hero_is_not_a_chase(void **state) {
    const sc_node nodes[] = {SELECTOR(2), SEQUENCE(2), IF("sees"), DO("chase"), WAIT(1)};
    guard_fixture_t *fixture = *state;
    start_with(fixture, NULL, nodes, COUNT_OF(nodes));
    guard_fixture_put_hero(fixture, vec3(0, 0, 5));
    guard_fixture_await_mode(fixture, SC_GUARD_CHASE, 1);
    guard_fixture_put_hero(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_await_mode(fixture, SC_GUARD_SUSPECT, 1);
    assert_true(sc_log_has(&fixture->game->log, SC_EVENT_LOST));
}

static void assert_refused(const sc_node *nodes, uint32_t count, uint32_t node, const char *says) {
    sc_bt *tree = NULL;
    uint32_t bad_node = UINT32_MAX;
    sc_error error;
    const sc_bt_def def = {.nodes = nodes, .node_count = count};
    assert_int_not_equal(sc_bt_create(&def, &tree, &bad_node, &error), SC_OK);
    assert_int_equal(bad_node, node);
    assert_contains(error.message, says);
}

static void a_bad_tree_is_refused_at_the_node_at_fault(void **state) {
    (void)state;
    assert_refused((sc_node[]){SELECTOR(2), DO("chase"), DO("patorl")}, 3, 2, "patrol");
    assert_refused((sc_node[]){NOT, IF("chase")}, 2, 1, "use `do`");
    assert_refused((sc_node[]){IF("self.distanse < 2")}, 1, 0, "distance");
    assert_refused((sc_node[]){SEQUENCE(3), DO("chase")}, 2, 0, "1 of its 3 children");
    assert_refused((sc_node[]){DO("chase"), DO("chase")}, 2, 1, "one root");
    assert_refused((sc_node[]){SELECTOR(0)}, 1, 0, "at least one child");
    assert_refused((sc_node[]){WAIT(NAN)}, 1, 0, "seconds");
    assert_refused((sc_node[]){DO(NULL)}, 1, 0, "name of an action");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(the_usual_tree_records_every_node_and_its_numbers),
        guard_fixture_test(not_swaps_success_and_failure_but_not_running),
        guard_fixture_test(wait_stands_still_for_its_time_and_then_lets_the_sequence_on),
        guard_fixture_test(an_interrupted_wait_starts_again),
        guard_fixture_test(cooldown_fails_for_its_time_after_its_child_has_run),
        guard_fixture_test(a_child_that_fails_starts_no_cooldown),
        guard_fixture_test(a_field_condition_reads_the_guard_that_asks),
        guard_fixture_test(an_interrupted_action_is_halted_once_and_starts_afresh),
        guard_fixture_test(a_stun_halts_the_running_action),
        guard_fixture_test(a_sequence_does_not_repeat_an_action_that_it_has_finished),
        guard_fixture_test(a_games_own_action_walks_round_walls),
        guard_fixture_test(a_leafs_memory_rewinds_with_the_state),
        guard_fixture_test(watch_turns_to_the_hero_and_stays_put),
        guard_fixture_test(flee_runs_from_the_hero),
        guard_fixture_test(flee_runs_along_a_wall_and_stands_at_bay_in_a_corner),
        guard_fixture_test(a_guard_that_turns_tail_has_not_lost_the_hero),
        guard_fixture_test(a_wait_after_losing_the_hero_is_not_a_chase),
        cmocka_unit_test(a_bad_tree_is_refused_at_the_node_at_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
