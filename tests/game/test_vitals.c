/* Stats, zones, death, teleports, the sword and the lantern. */
#include "support/yard.h"

static const sc_hero *hero_of(const yard *y) {
    return &y->frame.state->hero;
}

/* The ticks taken, up to and including the one with the event. */
static int32_t await_event(yard *y, sc_event_kind kind) {
    int32_t ticks = 0;
    do {
        assert_true(++ticks < 4000);
        yard_tick(y);
    } while (!sc_log_has(&y->frame.log, kind));
    return ticks;
}

static sc_event next_event(yard *y, sc_event_kind kind) {
    await_event(y, kind);
    const sc_event *event = y->frame.log.events;
    while (event->kind != kind) {
        event++;
    }
    return *event;
}

static void press(yard *y, bool *button) {
    *button = true;
    yard_tick(y);
    *button = false;
}

static void a_changed_stat_shows_in_the_very_next_tick(void **state) {
    yard *y = *state;
    y->params.mover.instant = true;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    y->command.move_x = y->command.move_z = 1;
    yard_tick(y);
    assert_near(vec_xz_length(hero_of(y)->velocity), 4.2, 1e-4);
    y->frame.params.vitals.speed = 7;
    yard_tick(y);
    assert_near(vec_xz_length(hero_of(y)->velocity), 7, 1e-4);
}

static void each_zone_has_its_sound_speed_noise_and_health(void **state) {
    static const struct {
        const char *sound;
        double speed, noise, health;
    } ZONES[] = {{"stone", 1, 1, 0},    {"wood", 1, 1, 5},      {"grass", 1, 0.7, 0},
                 {"leaves", 0.9, 1, 0}, {"sand", 0.8, 0.5, -2}, {"echo", 1, 1.5, 0}};
    yard *y = *state;
    for (uint32_t zone = 0; zone < COUNT_OF(ZONES); zone++) {
        const float x = 10 * (float)zone - 30;
        y->scene.surface = zone;
        arena_box(&y->scene, vec3(x, -1, -30), vec3(x + 10, 0, 30));
    }
    yard_start(y, vec3(-25, 0, 0));
    for (uint32_t zone = 0; zone < COUNT_OF(ZONES); zone++) {
        yard_put_hero(y, vec3(10 * (float)zone - 25, 0, 0));
        y->frame.state->vitals.health = 50;
        y->command.move_z = 1;
        yard_run(y, 120);
        assert_near(y->frame.state->vitals.health, 50 + 2 * ZONES[zone].health, 1e-6);
        assert_near(hero_of(y)->velocity.z, 4.2 * ZONES[zone].speed, 1e-3);
        const sc_event step = next_event(y, SC_EVENT_FOOTSTEP);
        assert_string_equal(step.sound, ZONES[zone].sound);
        assert_near(step.value, 3.6 * ZONES[zone].noise, 1e-4);
        assert_int_equal(await_event(y, SC_EVENT_FOOTSTEP), 20);
    }
}

static void a_deadly_wall_kills_and_the_start_restores(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    y->scene.surface = SC_DEADLY;
    const int32_t wall = arena_box(&y->scene, vec3(2, 0, -5), vec3(3, 3, 5));
    yard_start(y, vec3(0, 0, 0));
    y->command.move_x = 1;
    await_event(y, SC_EVENT_DEATH);
    assert_near(y->frame.state->vitals.health, 0, 0);
    assert_int_equal(sc_log_find(&y->frame.log, SC_TOUCHED_DEADLY, SC_HERO)->solid, wall);

    y->frame.state->vitals.battery = 3;
    y->command = (sc_command){.move_z = 1, .jump = true, .attack = true};
    yard_run(y, 77);
    assert_int_equal(hero_of(y)->mode, SC_MODE_DEAD);
    assert_near(vec_distance(yard_hero(y), vec3(2 - 0.32f, 0, 0)), 0, 0.02);
    assert_int_equal(await_event(y, SC_EVENT_RESPAWN), 1);
    assert_near(vec_length(yard_hero(y)), 0, 0.01);
    assert_near(y->frame.state->vitals.health, 100, 0);
    assert_near(y->frame.state->vitals.battery, 100, 0);
}

static void the_desert_kills_in_fifty_seconds(void **state) {
    yard *y = *state;
    y->scene.surface = SC_ZONE_DESERT;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    assert_int_equal(await_event(y, SC_EVENT_DEATH), 3000);
}

static void the_pit_returns_the_hero_after_78_ticks(void **state) {
    yard *y = *state;
    y->layout.pit = -1.2f;
    arena_box(&y->scene, vec3(-1, -1, -1), vec3(1, 0, 1));
    yard_start(y, vec3(0, 0, 0));
    y->command.move_x = 1;
    while (yard_hero(y).y >= y->layout.pit) {
        yard_tick(y);
    }
    assert_int_equal(await_event(y, SC_EVENT_RESPAWN), 78);
    assert_near(vec_length(yard_hero(y)), 0, 0.01);
}

static void a_pad_ignores_input_then_arrives_at_rest_with_a_cut(void **state) {
    static const sc_teleport PADS[] = {{{3, 0, 0}, {40, 0, 7}}, {{40, 0, 7}, {3, 0, 0}}};
    yard *y = *state;
    y->layout.teleports = PADS;
    y->layout.teleport_count = COUNT_OF(PADS);
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    y->command.move_x = 1;
    await_event(y, SC_EVENT_TELEPORT);
    assert_between(yard_hero(y).x, 2.5, 2.5 + 4.2 / 60);

    y->command = (sc_command){.move_z = 1, .jump = true};
    yard_run(y, 29);
    assert_int_equal(hero_of(y)->mode, SC_MODE_TELEPORT);
    assert_near(vec_distance(yard_hero(y), PADS[0].from), 0, 0.5);
    assert_near(yard_hero(y).z, 0, 0);
    yard_tick(y);
    assert_near(vec_distance(yard_hero(y), PADS[0].to), 0, 0.01);
    assert_near(vec_length(hero_of(y)->velocity), 0, 0);
    assert_near(vec_xz_distance(y->frame.state->camera.position, PADS[0].to), 4.6, 0.01);

    y->command = (sc_command){0};
    yard_run(y, 100); /* the pad that it arrived on waits until it has been left */
    assert_near(vec_distance(yard_hero(y), PADS[0].to), 0, 0.01);
}

static void the_light_does_nothing_until_the_lantern_is_picked_up(void **state) {
    static const sc_vec3 LANTERN = {3, 0, 0};
    yard *y = *state;
    y->layout.lanterns = &LANTERN;
    y->layout.lantern_count = 1;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    press(y, &y->command.light);
    assert_false(hero_of(y)->lit);
    assert_non_null(sc_log_find(&y->frame.log, SC_NO_LANTERN, SC_HERO));

    y->command.move_x = 1;
    await_event(y, SC_EVENT_PICKUP);
    y->command.light = true;
    yard_run(y, 4); /* held, it is one press */
    assert_true(hero_of(y)->lit);
    y->command.light = false;
    yard_tick(y);
    press(y, &y->command.light);
    assert_false(hero_of(y)->lit);
}

static void the_sword_strikes_only_in_reach_in_front_and_in_the_open(void **state) {
    static const sc_reason_code OUTCOMES[] = {SC_ATTACK_LANDED, SC_ATTACK_TOO_FAR, SC_ATTACK_WIDE,
                                              SC_ATTACK_BLOCKED};
    yard *y = *state;
    y->params.guard.range = 0;
    arena_floor(&y->scene);
    arena_box(&y->scene, vec3(-0.45f, 0, -0.3f), vec3(-0.4f, 2, 0.5f));
    yard_post(y, vec3(0, 0, 1.25f), 0);
    yard_post(y, vec3(1.1f, 0, 0.8f), 0);
    yard_post(y, vec3(0, 0, -1), 0);
    yard_post(y, vec3(-1, 0, 0.5f), 0);
    yard_start(y, vec3(0, 0, 0));
    press(y, &y->command.attack);
    const int32_t struck = await_event(y, SC_EVENT_STUN);
    for (uint32_t i = 0; i < COUNT_OF(OUTCOMES); i++) {
        assert_non_null(sc_log_find(&y->frame.log, OUTCOMES[i], (int32_t)i));
        assert_int_equal(yard_guard(y, i)->stun_ticks > 0, i == 0);
    }
    yard_run(y, 23 - struck);
    assert_int_equal(y->frame.state->anim.state, SC_MOTION_SLASH);
    yard_tick(y);
    assert_int_equal(y->frame.state->anim.state, SC_MOTION_IDLE);
    assert_near(yard_foot(y, 0).z, 1.25 + 0.9, 0.01);

    yard_run(y, 59 - (24 - struck));
    assert_non_null(sc_log_find(&y->frame.log, SC_GUARD_STUNNED, 0));
    yard_tick(y);
    assert_null(sc_log_find(&y->frame.log, SC_GUARD_STUNNED, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(a_changed_stat_shows_in_the_very_next_tick),
        yard_test(each_zone_has_its_sound_speed_noise_and_health),
        yard_test(a_deadly_wall_kills_and_the_start_restores),
        yard_test(the_desert_kills_in_fifty_seconds),
        yard_test(the_pit_returns_the_hero_after_78_ticks),
        yard_test(a_pad_ignores_input_then_arrives_at_rest_with_a_cut),
        yard_test(the_light_does_nothing_until_the_lantern_is_picked_up),
        yard_test(the_sword_strikes_only_in_reach_in_front_and_in_the_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
