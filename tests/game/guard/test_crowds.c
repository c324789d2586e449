/* Characters are solid to each other, and nobody is jammed. */
#include "base/trig.h"
#include "support/distance.h"
#include "support/game_fixture.h"
#include "support/guard_fixture.h"

#define FLOOR "sconce: 1\nsolids: [{box: [[-400, -1, -40], [400, 0, 40]]}]\n"

/* A passage along x, 0.8 m wide and 10 m long. */
#define PASSAGE                                                                                    \
    "sconce: 1\nsolids: [{box: [[-9, -1, -9], [9, 0, 9]]}, {box: [[-5, 0, 0.4], [5, 3, 2]]},\n"    \
    "  {box: [[-5, 0, -2], [5, 3, -0.4]]}]\n"

static const double MAX_OVERLAP = 0.005; /* metres */
static const float HERO_AND_GUARD = 0.32f + 0.35f;

/* Between the segments at their cores. */
static float overlap_of(const sc_mover *a, const sc_mover *b) {
    const float a_above = a->foot.y + a->radius - (b->foot.y + b->height - b->radius);
    const float b_above = b->foot.y + b->radius - (a->foot.y + a->height - a->radius);
    const float apart = maxf(maxf(a_above, b_above), 0);
    return a->radius + b->radius - hypotf(vec_xz_distance(a->foot, b->foot), apart);
}

static void assert_nobody_overlaps(const sc_game_state *game) {
    const int32_t guards = (int32_t)game->header->guard_count;
    for (int32_t a = -SC_MAX_HEROES; a < guards; a++) {
        for (int32_t b = a + 1; b < guards && sc_game_state_mover(game, a) != NULL; b++) {
            if (sc_game_state_mover(game, b) != NULL) {
                assert_between(
                    overlap_of(sc_game_state_mover(game, a), sc_game_state_mover(game, b)),
                    -INFINITY, MAX_OVERLAP);
            }
        }
    }
}

static void step(sc_game *game, const sc_command *commands, uint32_t count, int32_t ticks) {
    for (int32_t tick = 0; tick < ticks; tick++) {
        assert_ok(sc_game_step(game, commands, count, &error));
        assert_nobody_overlaps(&game->state);
    }
}

/* ---- Heroes ---------------------------------------------------------------------------------- */

static void no_speed_takes_one_character_through_another(void **state) {
    static const double SPEEDS[] = {1, 10, 30, 100, 300};
    (void)state;
    for (size_t i = 0; i < 3 * COUNT_OF(SPEEDS); i++) {
        const bool at_guard = i % 3 == 0;
        const sc_command commands[] = {{.move_x = 1}, {.move_x = i % 3 == 2 ? -1 : 0}};
        sc_game *game = game_of_text(FLOOR "hero: {at: [-1.3, 0, 0]}\n"
                                           "set: {move.instant: on, guard.range: 0, "
                                           "noise.sneak: on}\n",
                                     NULL);
        assert_ok(sc_game_set(game, "stat.speed", SPEEDS[i / 3], &error));
        assert_ok(at_guard ? sc_game_spawn_guard(game, &(sc_guard_def){.yaw = 0}, NULL, &error)
                           : sc_game_add_hero(game, (sc_point){0, 0, 0}, 0, NULL, &error));
        step(game, commands, at_guard ? 1 : 2, 60);
        const double other = game_field(game, at_guard ? "guard1.x" : "hero2.x");
        assert_near(other - game_field(game, "hero.x"), at_guard ? 0.67 : 0.64, 0.002);
        if (i % 3 != 2) {
            assert_near(other, 0, 0);
        }
        sc_game_destroy(game);
    }
}

static void a_guard_thrown_at_300_m_a_second_stops_at_the_next(void **state) {
    (void)state;
    sc_game *game = game_of_text(FLOOR "hero: {at: [0, 0, 30]}\nguards: [{name: a, at: [-4, 0, 0]},"
                                       " {name: b, at: [0, 0, 0]}]\n",
                                 NULL);
    assert_ok(sc_game_push(game, 0, vec3(300, 0, 0), 3, &error));
    step(game, NULL, 0, 2);
    assert_near(game_field(game, "a.x"), -0.7, 0.03);
    assert_near(game_field(game, "b.x"), 0, 0);
    sc_game_destroy(game);
}

static void eight_heroes_that_run_at_one_spot_stay_apart(void **state) {
    (void)state;
    uint64_t seed = 3;
    sc_game *game = game_of_text(PASSAGE "hero: {at: [0, 0, 0]}\n", NULL);
    for (int32_t i = 1; i < SC_MAX_HEROES; i++) {
        assert_ok(sc_game_add_hero(game, (sc_point){6.5, 0, i - 4}, 0, NULL, &error));
    }
    for (int32_t turn = 0; turn < 100; turn++) {
        sc_command commands[SC_MAX_HEROES];
        for (int32_t i = 0; i < SC_MAX_HEROES; i++) {
            const sc_vec3 foot = game->state.heroes[i].mover.foot;
            commands[i] = (sc_command){5 - foot.x + random_between(&seed, -1, 1), -foot.z,
                                       .jump = random_between(&seed, 0, 1) < 0.2f};
        }
        step(game, commands, SC_MAX_HEROES, 10);
    }
    sc_game_destroy(game);
}

static void a_hero_that_lands_on_a_guard_is_never_inside_it(void **state) {
    static const sc_point DROPS[] = {{0, 2, 0}, {0, 20, 0}, {0.2, 20, 0}, {0, 9, 0.07}};
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(DROPS); i++) {
        sc_game *game = game_of_text(
            i % 2 ? FLOOR "hero: {at: [8, 0, 8]}\nguards: [{name: g, at: [0, 0, 0], tree: {do: "
                          "stand}}]\n"
                  : PASSAGE "hero: {at: [8, 0, 8]}\nguards: [{name: g, at: [0, 0, 0], tree: {do: "
                            "stand}}]\n",
            NULL);
        assert_ok(sc_game_place(game, SC_HERO, DROPS[i / 2], &error));
        step(game, NULL, 0, 150);
        assert_near(game_field(game, "hero.y"), 0, 0.002);
        assert_near(hypot(game_field(game, "hero.x"), game_field(game, "hero.z")), HERO_AND_GUARD,
                    MAX_OVERLAP);
        assert_near(hypot(game_field(game, "g.x"), game_field(game, "g.z")), 0, 0);
        sc_game_destroy(game);
    }
}

/* The guard stands at the very edge, so the shortest way off it is over that. */
static void a_hero_respawns_beside_a_guard_and_on_the_ground(void **state) {
    (void)state;
    sc_game *game = game_of_text("sconce: 1\nsolids: [{box: [[-9, -1, -9], [0.2, 0, 9]]}]\n"
                                 "hero: {at: [0.1, 0, 0]}\n"
                                 "guards: [{name: g, at: [0, 0, 0], tree: {do: stand}}]\n",
                                 NULL);
    assert_ok(sc_game_place(game, SC_HERO, (sc_point){5, 0, 0}, &error));
    while (!sc_log_has(&game->state.log, SC_EVENT_RESPAWN)) {
        step(game, NULL, 0, 1);
        assert_in_range(game->state.header->tick, 1, 200);
    }
    step(game, NULL, 0, 60);
    assert_near(game_field(game, "hero.grounded"), 1, 0);
    assert_false(sc_log_has(&game->state.log, SC_EVENT_RESPAWN));
    assert_near(hypot(game_field(game, "hero.x"), game_field(game, "hero.z")), HERO_AND_GUARD,
                0.003);
    assert_near(game_field(game, "g.x"), 0, 0);
    sc_game_destroy(game);
}

static void a_lone_mover_leaves_lone_guards_where_they_stand(void **state) {
    (void)state;
    static const sc_node STAND = {SC_NODE_DO, .text = "stand"};
    const sc_solid floor = cube_at((sc_point){0, -20, 0}, 20);
    sc_world *world = NULL;
    sc_system *mover = NULL;
    sc_system *guards = NULL;
    assert_ok(sc_world_create(&floor, 1, &world, &error));
    assert_ok(sc_mover_create(world, &(sc_mover_def){.at = {-3, 0, 0}}, &mover, &error));
    assert_ok(sc_guards_create(world, &(sc_guard_def){.nodes = &STAND, .node_count = 1}, 1, &guards,
                               &error));
    sc_figure hero = {.yaw = 0};
    for (int32_t tick = 0; tick < 180; tick++) {
        sc_guard_report report;
        assert_ok(sc_mover_step(mover, &(sc_command){.move_x = 0.5f}, &hero, &error));
        assert_ok(sc_guards_step(guards, &hero, &report, &error));
        assert_near(hypot(report.figure.foot.x, report.figure.foot.z), 0, 0);
    }
    assert_between(hero.foot.x, 2, 4);
    sc_destroy(guards);
    sc_destroy(mover);
    sc_world_destroy(world);
}

/* ---- Guards ---------------------------------------------------------------------------------- */

/* Gives the fewest times that any guard with a patrol came to its next point. It stops
 * once that is enough. */
static int32_t fewest_legs(guard_fixture_t *fixture, int32_t ticks, int32_t enough) {
    int32_t legs[GUARD_FIXTURE_GUARDS] = {0};
    int32_t fewest = 0;
    for (int32_t tick = 0; tick < ticks && fewest < enough; tick++) {
        fewest = INT32_MAX;
        guard_fixture_tick(fixture);
        assert_nobody_overlaps(fixture->game);
        for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
            const sc_vec3 foot = guard_fixture_foot(fixture, i);
            legs[i] += vec_distance(foot, fixture->patrols[i][(legs[i] + 1) % 2]) < 0.21f;
            fewest = fixture->descs[i].patrol_count > 0 ? mini(fewest, legs[i]) : fewest;
            assert_true(guard_fixture_guard(fixture, i)->mover.grounded);
            if (tick % 30 == 0) {
                assert_between(distance_to_world(fixture->desc.world, vec_add_y(foot, 0.35f),
                                                 vec_add_y(foot, 0.9f), 0.4f),
                               0.349, 1);
            }
        }
    }
    return fewest;
}

/* A leg of 6 m takes 4.6 s alone. */
static void two_guards_share_one_patrol(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post_patrol(fixture, vec3(-3, 0, 0), vec3(3, 0, 0));
    guard_fixture_post_patrol(fixture, vec3(-3, 0, 0), vec3(3, 0, 0))->post = vec3(-1, 0, 0);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_in_range(fewest_legs(fixture, 120 * 60, INT32_MAX), 20, 28);
}

static void add_wall(guard_fixture_t *fixture, float x0, float z0, float x1, float z1) {
    scene_box(&fixture->scene, vec3(x0, 0, z0), vec3(x1, 2, z1));
}

static void add_passage(guard_fixture_t *fixture, float half_length, float half_width) {
    add_wall(fixture, -half_length, half_width, half_length, 30);
    add_wall(fixture, -half_length, -30, half_length, -half_width);
}

static void a_sentry_in_a_passage_gives_way_and_goes_back(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    add_passage(fixture, 2, 0.5f);
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_post_patrol(fixture, vec3(-5, 0, 0), vec3(9, 0, 0));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_await_reason(fixture, SC_GUARD_GIVES_WAY, 4 * 60);
    assert_near(guard_fixture_reason(fixture, SC_GUARD_GIVES_WAY).more[0], 1, 0);
    assert_int_equal(fewest_legs(fixture, 10 * 60, INT32_MAX), 1);
    assert_near(vec_xz_length(guard_fixture_foot(fixture, 0)), 0, 0.2);
}

static void a_patrol_waits_outside_a_passage_for_one_coming_through(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    add_passage(fixture, 3, 0.5f);
    guard_fixture_post_patrol(fixture, vec3(-7, 0, 0), vec3(7, 0, 0));
    guard_fixture_post_patrol(fixture, vec3(4, 0, 0), vec3(-9, 0, 3));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_await_reason(fixture, SC_GUARD_GIVES_WAY, 3 * 60);
    for (int32_t tick = 0; guard_fixture_foot(fixture, 1).x > -2.5f; tick++) {
        guard_fixture_tick(fixture);
        assert_between(guard_fixture_foot(fixture, 0).x, -7, -3);
        assert_in_range(tick, 0, 5 * 60);
    }
    guard_fixture_await_place(fixture, vec3(7, 0, 0), 0.21f, 12 * 60);
}

typedef enum layout {
    DOOR,
    CORRIDOR,
    BEND,
    CROSSING,
    BRIDGE,
    DEAD_END,
    LAYOUTS
} layout_t;

/* Whatever it is lies within 3 m of x = 0, and is too narrow for two abreast. */
static void build(guard_fixture_t *fixture, layout_t layout, float half) {
    if (layout == BRIDGE) {
        scene_box(&fixture->scene, vec3(-12, -1, -12), vec3(-2, 0, 12));
        scene_box(&fixture->scene, vec3(2, -1, -12), vec3(12, 0, 12));
        scene_box(&fixture->scene, vec3(-2, -1, -half), vec3(2, 0, half));
        return;
    }
    scene_box(&fixture->scene, vec3(-12, -1, -12), vec3(12, 0, 12));
    if (layout == BEND) {
        add_wall(fixture, -2, -1 + half, -half, 30);
        add_wall(fixture, -half, 1 + half, 2, 30);
        add_wall(fixture, -2, -30, half, -1 - half);
        add_wall(fixture, half, -30, 2, 1 - half);
    } else if (layout == CROSSING) {
        add_wall(fixture, -3, -3, -half, -half);
        add_wall(fixture, half, -3, 3, -half);
        add_wall(fixture, -3, half, -half, 3);
        add_wall(fixture, half, half, 3, 3);
    } else {
        add_passage(fixture, layout == DOOR ? 0.15f : 3, half);
    }
    if (layout == DEAD_END) {
        add_wall(fixture, 1, -half, 3, half);
    }
}

/* Each guard has a row of its own, so that nobody's point is another's, but in the dead end. */
static void post_crowd(guard_fixture_t *fixture, layout_t layout, int32_t count, uint64_t *seed) {
    for (int32_t i = 0; i < count; i++) {
        const float side = layout == DEAD_END || random_between(seed, 0, 1) < 0.5f ? -1 : 1;
        const float row = (float)i - (float)count / 2;
        sc_vec3 from = vec3(side * random_between(seed, 4.5f, 7), 0, row);
        sc_vec3 to = vec3(-side * random_between(seed, 4.5f, 7), 0, row);
        if (layout == CROSSING && i % 2 == 1) {
            from = vec3(from.z / 2, 0, from.x);
            to = vec3(to.z / 2, 0, to.x);
        }
        guard_fixture_post_patrol(fixture, from, layout == DEAD_END ? vec3(0.5f, 0, 0) : to);
    }
}

/* The longest leg is under 18 m, or 14 s. Going one at a time, each guard would still get two. */
static void everyone_in_a_crowd_arrives(void **state) {
    for (uint64_t round = 0; round < 3 * (uint64_t)LAYOUTS; round++) {
        uint64_t seed = round;
        guard_fixture_t *fixture = guard_fixture_renew(state);
        const layout_t layout = (layout_t)(round % LAYOUTS);
        const float most = layout == DEAD_END ? 4 : 8;
        const int32_t count = (int32_t)random_between(&seed, 2, most + 0.99f);
        build(fixture, layout, random_between(&seed, 0.45f, 0.65f));
        post_crowd(fixture, layout, count, &seed);
        guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
        assert_int_equal(fewest_legs(fixture, 2 * 14 * count * 60, 2), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_speed_takes_one_character_through_another),
        cmocka_unit_test(a_guard_thrown_at_300_m_a_second_stops_at_the_next),
        cmocka_unit_test(eight_heroes_that_run_at_one_spot_stay_apart),
        cmocka_unit_test(a_hero_that_lands_on_a_guard_is_never_inside_it),
        cmocka_unit_test(a_hero_respawns_beside_a_guard_and_on_the_ground),
        cmocka_unit_test(a_lone_mover_leaves_lone_guards_where_they_stand),
        guard_fixture_test(two_guards_share_one_patrol),
        guard_fixture_test(a_sentry_in_a_passage_gives_way_and_goes_back),
        guard_fixture_test(a_patrol_waits_outside_a_passage_for_one_coming_through),
        guard_fixture_test(everyone_in_a_crowd_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
