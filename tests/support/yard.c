#include "support/yard.h"

#include <stdlib.h>

#include "base/trig.h"

int yard_set_up(void **state) {
    yard *y = calloc(1, sizeof *y);
    if (y == NULL) {
        return -1;
    }
    y->params = sc_params_default();
    y->layout = (sc_spawns){.guards = y->plans, .pit = -50};
    *state = y;
    return 0;
}

int yard_tear_down(void **state) {
    yard *y = *state;
    sc_game_state_release(&y->frame);
    sc_scratch_destroy(y->sim);
    sc_game_def_destroy(y->stage);
    sc_bt_destroy(y->tree);
    arena_release(&y->scene);
    free(y);
    *state = NULL;
    return 0;
}

yard *yard_renew(void **state) {
    yard_tear_down(state);
    assert_int_equal(yard_set_up(state), 0);
    return *state;
}

void yard_lay_floor(yard *y) {
    arena_box(&y->scene, vec3(-30, -1, -30), vec3(30, 0, 30));
}

sc_guard_desc *yard_post(yard *y, sc_vec3 post, float yaw) {
    const uint32_t index = y->layout.guard_count++;
    assert_true(index < YARD_GUARDS);
    y->plans[index] =
        (sc_guard_desc){.name = "grik", .post = post, .yaw = yaw, .patrol = y->patrols[index]};
    return &y->plans[index];
}

void yard_add_patrol_point(yard *y, sc_vec3 point) {
    const uint32_t last = y->layout.guard_count - 1;
    assert_true(y->plans[last].patrol_count < YARD_PATROL_POINTS);
    y->patrols[last][y->plans[last].patrol_count++] = point;
}

void yard_plant_tree(yard *y, const sc_bt_def *def) {
    sc_error error;
    if (sc_bt_create(def, &y->tree, NULL, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    y->plans[y->layout.guard_count - 1].tree = y->tree;
}

sc_guard_desc *yard_post_patrol(yard *y, sc_vec3 from, sc_vec3 to) {
    sc_guard_desc *plan = yard_post(y, from, sc_direction_yaw(vec_sub(to, from)));
    yard_add_patrol_point(y, from);
    yard_add_patrol_point(y, to);
    return plan;
}

void yard_start(yard *y, sc_vec3 hero) {
    y->scene.surface = SC_ZONE_NONE;
    arena_box(&y->scene, vec_sub(YARD_FAR_AWAY, vec3(2, 1, 2)),
              vec_add(YARD_FAR_AWAY, vec3(2, 0, 2)));
    y->layout.world = arena_finish(&y->scene)->world;
    y->layout.start = hero;
    assert_int_equal(sc_game_def_create(&y->layout, &y->params, &y->stage, NULL), SC_OK);
    assert_int_equal(sc_scratch_create(y->stage, &y->sim, NULL), SC_OK);
    assert_int_equal(sc_game_state_init(&y->frame, y->stage, NULL), SC_OK);
    sc_tick_start(y->sim, &y->frame, &y->params);
}

void yard_tick(yard *y) {
    sc_tick(y->sim, &y->frame, &y->command);
}

void yard_run(yard *y, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        yard_tick(y);
    }
}

void yard_put_hero(yard *y, sc_vec3 foot) {
    sc_place_hero(y->sim, &y->frame, foot);
}

static void tick_within(yard *y, int32_t *ticks, int32_t most) {
    if (++*ticks > most) {
        const sc_vec3 foot = yard_foot(y, 0);
        fail_msg("not within %d ticks; the guard is at %.2f, %.2f, %.2f, in %s", most,
                 (double)foot.x, (double)foot.y, (double)foot.z,
                 SC_GUARD_MODE_NAMES[yard_guard(y, 0)->mode]);
    }
    yard_tick(y);
}

int32_t yard_await_mode(yard *y, sc_guard_mode mode, int32_t most) {
    int32_t ticks = 0;
    do {
        tick_within(y, &ticks, most);
    } while (yard_guard(y, 0)->mode != mode);
    return ticks;
}

int32_t yard_await_reason(yard *y, sc_reason_code code, int32_t most) {
    int32_t ticks = 0;
    do {
        tick_within(y, &ticks, most);
    } while (sc_log_find(&y->frame.log, code, 0) == NULL);
    return ticks;
}

int32_t yard_await_place(yard *y, sc_vec3 place, float within, int32_t most) {
    int32_t ticks = 0;
    do {
        tick_within(y, &ticks, most);
    } while (vec_distance(yard_foot(y, 0), place) > within);
    return ticks;
}

void yard_make_noise(yard *y, sc_vec3 place) {
    yard_put_hero(y, place);
    sc_tick_begin(y->sim, &y->frame);
    y->frame.state->hero.noise = 100;
    for (uint32_t i = 0; i < y->layout.guard_count; i++) {
        sc_damage blow;
        sc_tick_guard(y->sim, &y->frame, i, &blow);
    }
    yard_put_hero(y, YARD_FAR_AWAY);
}

sc_reason yard_reason(const yard *y, sc_reason_code code) {
    const sc_reason *reason = sc_log_find(&y->frame.log, code, 0);
    assert_non_null(reason);
    return reason != NULL ? *reason : (sc_reason){0};
}
