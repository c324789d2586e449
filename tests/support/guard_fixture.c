#include "support/guard_fixture.h"

#include <stdlib.h>

#include "base/trig.h"

int guard_fixture_set_up(void **state) {
    guard_fixture_t *fixture = calloc(1, sizeof *fixture);
    if (fixture == NULL) {
        return -1;
    }
    fixture->params = sc_params_default();
    fixture->desc = (sc_level_desc){.guards = fixture->descs, .pit = -50};
    *state = fixture;
    return 0;
}

int guard_fixture_tear_down(void **state) {
    guard_fixture_t *fixture = *state;
    sc_game_close(fixture->running);
    sc_baked_level_destroy(fixture->baked);
    scene_release(&fixture->scene);
    free(fixture);
    *state = NULL;
    return 0;
}

guard_fixture_t *guard_fixture_renew(void **state) {
    guard_fixture_tear_down(state);
    assert_int_equal(guard_fixture_set_up(state), 0);
    return *state;
}

void guard_fixture_add_floor(guard_fixture_t *fixture) {
    scene_box(&fixture->scene, vec3(-30, -1, -30), vec3(30, 0, 30));
}

sc_guard_desc *guard_fixture_post(guard_fixture_t *fixture, sc_vec3 post, float yaw) {
    const uint32_t index = fixture->desc.guard_count++;
    assert_true(index < GUARD_FIXTURE_GUARDS);
    fixture->descs[index] = (sc_guard_desc){
        .name = "grik", .post = post, .yaw = yaw, .patrol = fixture->patrols[index]};
    return &fixture->descs[index];
}

void guard_fixture_add_patrol_point(guard_fixture_t *fixture, sc_vec3 point) {
    const uint32_t last = fixture->desc.guard_count - 1;
    assert_true(fixture->descs[last].patrol_count < GUARD_FIXTURE_PATROL_POINTS);
    fixture->patrols[last][fixture->descs[last].patrol_count++] = point;
}

void guard_fixture_set_tree(guard_fixture_t *fixture, const sc_bt_def *def) {
    sc_guard_desc *guard = &fixture->descs[fixture->desc.guard_count - 1];
    assert_true(def->node_count <= GUARD_FIXTURE_NODES && def->leaf_count <= GUARD_FIXTURE_NODES);
    for (guard->node_count = 0; guard->node_count < def->node_count; guard->node_count++) {
        fixture->nodes[guard->node_count] = def->nodes[guard->node_count];
    }
    for (guard->leaf_count = 0; guard->leaf_count < def->leaf_count; guard->leaf_count++) {
        fixture->leaves[guard->leaf_count] = def->leaves[guard->leaf_count];
    }
    guard->nodes = fixture->nodes;
    guard->leaves = fixture->leaves;
}

sc_guard_desc *guard_fixture_post_patrol(guard_fixture_t *fixture, sc_vec3 from, sc_vec3 to) {
    sc_guard_desc *desc = guard_fixture_post(fixture, from, sc_direction_yaw(vec_sub(to, from)));
    guard_fixture_add_patrol_point(fixture, from);
    guard_fixture_add_patrol_point(fixture, to);
    return desc;
}

void guard_fixture_start(guard_fixture_t *fixture, sc_vec3 hero) {
    fixture->scene.surface = SC_ZONE_NONE;
    scene_box(&fixture->scene, vec_sub(GUARD_FIXTURE_FAR_AWAY, vec3(2, 1, 2)),
              vec_add(GUARD_FIXTURE_FAR_AWAY, vec3(2, 0, 2)));
    fixture->desc.world = scene_finish(&fixture->scene)->world;
    fixture->desc.start = hero;
    const sc_capacity capacity = {.heroes = 1, .noises = SC_MAX_NOISES};
    sc_error error;
    if (sc_bake_level(&fixture->desc, &capacity, &fixture->params, &fixture->baked, &error) !=
            SC_OK ||
        sc_game_open(fixture->baked, SC_WHOLE_STATE, &fixture->running, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    fixture->game = &fixture->running->state;
}

void guard_fixture_tick(guard_fixture_t *fixture) {
    sc_game_tick(fixture->running, &fixture->command, 1);
}

void guard_fixture_run(guard_fixture_t *fixture, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        guard_fixture_tick(fixture);
    }
}

void guard_fixture_put_hero(guard_fixture_t *fixture, sc_vec3 foot) {
    const sc_operation op = {0, SC_OP_PLACE, SC_HERO,
                             .at = sc_world_point(fixture->desc.world, foot)};
    assert_int_equal(sc_game_apply(fixture->running, &op, NULL), SC_OK);
}

static void tick_within(guard_fixture_t *fixture, int32_t *ticks, int32_t max) {
    if (++*ticks > max) {
        const sc_vec3 foot = guard_fixture_foot(fixture, 0);
        fail_msg("not within %d ticks; the guard is at %.2f, %.2f, %.2f, in %s", max,
                 (double)foot.x, (double)foot.y, (double)foot.z,
                 SC_GUARD_MODE_NAMES[guard_fixture_guard(fixture, 0)->mode]);
    }
    guard_fixture_tick(fixture);
}

int32_t guard_fixture_await_mode(guard_fixture_t *fixture, sc_guard_mode mode, int32_t max) {
    int32_t ticks = 0;
    do {
        tick_within(fixture, &ticks, max);
    } while (guard_fixture_guard(fixture, 0)->mode != mode);
    return ticks;
}

int32_t guard_fixture_await_reason(guard_fixture_t *fixture, sc_reason_code code, int32_t max) {
    int32_t ticks = 0;
    do {
        tick_within(fixture, &ticks, max);
    } while (sc_log_find(&fixture->game->log, code, 0) == NULL);
    return ticks;
}

int32_t guard_fixture_await_place(guard_fixture_t *fixture, sc_vec3 place, float within,
                                  int32_t max) {
    int32_t ticks = 0;
    do {
        tick_within(fixture, &ticks, max);
    } while (vec_distance(guard_fixture_foot(fixture, 0), place) > within);
    return ticks;
}

void guard_fixture_make_noise(guard_fixture_t *fixture, sc_vec3 place) {
    guard_fixture_put_hero(fixture, place);
    const sc_mover *hero = &fixture->game->heroes[0].mover;
    const sc_target target = {.body = {hero->foot, hero->radius, hero->height}};
    const sc_noise noise = {hero->foot, 100, hero->height, SC_NOISE_OF_FOOTSTEP, SC_HERO};
    sc_damage damages[GUARD_FIXTURE_GUARDS];
    sc_game_tick_guards(fixture->running, &target, &noise, damages);
    guard_fixture_put_hero(fixture, GUARD_FIXTURE_FAR_AWAY);
}

sc_reason guard_fixture_reason(const guard_fixture_t *fixture, sc_reason_code code) {
    const sc_reason *reason = sc_log_find(&fixture->game->log, code, 0);
    assert_non_null(reason);
    return reason != NULL ? *reason : (sc_reason){0};
}
