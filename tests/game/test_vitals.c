/* Stats, zones, death, teleports, the sword and the lantern. */
#include "support/guard_fixture.h"

static const sc_hero *hero_of(const guard_fixture_t *fixture) {
    return &fixture->game->heroes[0];
}

/* The ticks taken, up to and including the one with the event. */
static int32_t await_event(guard_fixture_t *fixture, sc_event_kind kind) {
    int32_t ticks = 0;
    do {
        assert_true(++ticks < 4000);
        guard_fixture_tick(fixture);
    } while (!sc_log_has(&fixture->game->log, kind));
    return ticks;
}

static sc_event next_event(guard_fixture_t *fixture, sc_event_kind kind) {
    await_event(fixture, kind);
    const sc_event *event = fixture->game->log.events;
    while (event->kind != kind) {
        event++;
    }
    return *event;
}

static void press(guard_fixture_t *fixture, bool *button) {
    *button = true;
    guard_fixture_tick(fixture);
    *button = false;
}

static void a_changed_stat_shows_in_the_very_next_tick(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->params.mover.instant = true;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.move_x = fixture->command.move_z = 1;
    guard_fixture_tick(fixture);
    assert_near(vec_xz_length(hero_of(fixture)->velocity), 4.2, 1e-4);
    fixture->game->params.vitals.speed = 7;
    guard_fixture_tick(fixture);
    assert_near(vec_xz_length(hero_of(fixture)->velocity), 7, 1e-4);
}

static void each_zone_has_its_sound_speed_noise_and_health(void **state) {
    static const struct {
        const char *sound;
        double speed, noise, health;
    } ZONES[] = {{"stone", 1, 1, 0},    {"wood", 1, 1, 5},      {"grass", 1, 0.7, 0},
                 {"leaves", 0.9, 1, 0}, {"sand", 0.8, 0.5, -2}, {"echo", 1, 1.5, 0}};
    guard_fixture_t *fixture = *state;
    for (uint32_t zone = 0; zone < COUNT_OF(ZONES); zone++) {
        const float x = 10 * (float)zone - 30;
        fixture->scene.surface = zone;
        scene_box(&fixture->scene, vec3(x, -1, -30), vec3(x + 10, 0, 30));
    }
    guard_fixture_start(fixture, vec3(-25, 0, 0));
    for (uint32_t zone = 0; zone < COUNT_OF(ZONES); zone++) {
        guard_fixture_put_hero(fixture, vec3(10 * (float)zone - 25, 0, 0));
        fixture->game->heroes[0].vitals.health = 50;
        fixture->command.move_z = 1;
        guard_fixture_run(fixture, 120);
        assert_near(fixture->game->heroes[0].vitals.health, 50 + 2 * ZONES[zone].health, 1e-6);
        assert_near(hero_of(fixture)->velocity.z, 4.2 * ZONES[zone].speed, 1e-3);
        const sc_event step = next_event(fixture, SC_EVENT_FOOTSTEP);
        assert_string_equal(step.sound, ZONES[zone].sound);
        assert_near(step.value, 3.6 * ZONES[zone].noise, 1e-4);
        assert_int_equal(await_event(fixture, SC_EVENT_FOOTSTEP), 20);
    }
}

static void a_deadly_wall_kills_and_the_start_restores(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    fixture->scene.surface = SC_DEADLY;
    const int32_t wall = scene_box(&fixture->scene, vec3(2, 0, -5), vec3(3, 3, 5));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.move_x = 1;
    await_event(fixture, SC_EVENT_DEATH);
    assert_near(fixture->game->heroes[0].vitals.health, 0, 0);
    assert_int_equal(sc_log_find(&fixture->game->log, SC_TOUCHED_DEADLY, SC_HERO)->solid, wall);

    fixture->game->heroes[0].vitals.battery = 3;
    fixture->command = (sc_command){.move_z = 1, .jump = true, .attack = true};
    guard_fixture_run(fixture, 77);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_DEAD);
    assert_near(vec_distance(guard_fixture_hero(fixture), vec3(2 - 0.32f, 0, 0)), 0, 0.02);
    assert_int_equal(await_event(fixture, SC_EVENT_RESPAWN), 1);
    assert_near(vec_length(guard_fixture_hero(fixture)), 0, 0.01);
    assert_near(fixture->game->heroes[0].vitals.health, 100, 0);
    assert_near(fixture->game->heroes[0].vitals.battery, 100, 0);
}

static void the_desert_kills_in_fifty_seconds(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->scene.surface = SC_ZONE_DESERT;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    assert_int_equal(await_event(fixture, SC_EVENT_DEATH), 3000);
}

static void the_pit_returns_the_hero_after_78_ticks(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->desc.pit = -1.2f;
    scene_box(&fixture->scene, vec3(-1, -1, -1), vec3(1, 0, 1));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.move_x = 1;
    while (guard_fixture_hero(fixture).y >= fixture->desc.pit) {
        guard_fixture_tick(fixture);
    }
    assert_int_equal(await_event(fixture, SC_EVENT_RESPAWN), 78);
    assert_near(vec_length(guard_fixture_hero(fixture)), 0, 0.01);
}

static void a_pad_ignores_input_then_arrives_at_rest_with_a_cut(void **state) {
    static const sc_teleport_desc PADS[] = {{{3, 0, 0}, {40, 0, 7}}, {{40, 0, 7}, {3, 0, 0}}};
    guard_fixture_t *fixture = *state;
    fixture->desc.teleports = PADS;
    fixture->desc.teleport_count = COUNT_OF(PADS);
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.move_x = 1;
    await_event(fixture, SC_EVENT_TELEPORT);
    assert_between(guard_fixture_hero(fixture).x, 2.5, 2.5 + 4.2 / 60);

    fixture->command = (sc_command){.move_z = 1, .jump = true};
    guard_fixture_run(fixture, 29);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_TELEPORT);
    assert_near(vec_distance(guard_fixture_hero(fixture), PADS[0].from), 0, 0.5);
    assert_near(guard_fixture_hero(fixture).z, 0, 0);
    guard_fixture_tick(fixture);
    assert_near(vec_distance(guard_fixture_hero(fixture), PADS[0].to), 0, 0.01);
    assert_near(vec_length(hero_of(fixture)->velocity), 0, 0);
    assert_near(vec_xz_distance(fixture->game->cameras[0].position, PADS[0].to), 4.6, 0.01);

    fixture->command = (sc_command){0};
    guard_fixture_run(fixture, 100); /* the pad that it arrived on waits until it has been left */
    assert_near(vec_distance(guard_fixture_hero(fixture), PADS[0].to), 0, 0.01);
}

static void the_light_does_nothing_until_the_lantern_is_picked_up(void **state) {
    static const sc_vec3 LANTERN = {3, 0, 0};
    guard_fixture_t *fixture = *state;
    fixture->desc.lanterns = &LANTERN;
    fixture->desc.lantern_count = 1;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    press(fixture, &fixture->command.light);
    assert_false(hero_of(fixture)->lit);
    assert_non_null(sc_log_find(&fixture->game->log, SC_NO_LANTERN, SC_HERO));

    fixture->command.move_x = 1;
    await_event(fixture, SC_EVENT_PICKUP);
    fixture->command.light = true;
    guard_fixture_run(fixture, 4); /* held, it is one press */
    assert_true(hero_of(fixture)->lit);
    fixture->command.light = false;
    guard_fixture_tick(fixture);
    press(fixture, &fixture->command.light);
    assert_false(hero_of(fixture)->lit);
}

static void the_sword_strikes_only_in_reach_in_front_and_in_the_open(void **state) {
    static const sc_reason_code OUTCOMES[] = {SC_ATTACK_LANDED, SC_ATTACK_TOO_FAR, SC_ATTACK_WIDE,
                                              SC_ATTACK_BLOCKED};
    guard_fixture_t *fixture = *state;
    fixture->params.guard.range = 0;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(-0.45f, 0, -0.3f), vec3(-0.4f, 2, 0.5f));
    guard_fixture_post(fixture, vec3(0, 0, 1.25f), 0);
    guard_fixture_post(fixture, vec3(1.1f, 0, 0.8f), 0);
    guard_fixture_post(fixture, vec3(0, 0, -1), 0);
    guard_fixture_post(fixture, vec3(-1, 0, 0.5f), 0);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    press(fixture, &fixture->command.attack);
    const int32_t struck = await_event(fixture, SC_EVENT_STUN);
    for (uint32_t i = 0; i < COUNT_OF(OUTCOMES); i++) {
        assert_non_null(sc_log_find(&fixture->game->log, OUTCOMES[i], (int32_t)i));
        assert_int_equal(guard_fixture_guard(fixture, i)->stun_ticks > 0, i == 0);
    }
    guard_fixture_run(fixture, 23 - struck);
    assert_int_equal(fixture->game->hero_anims[0].state, SC_MOTION_SLASH);
    guard_fixture_tick(fixture);
    assert_int_equal(fixture->game->hero_anims[0].state, SC_MOTION_IDLE);
    assert_near(guard_fixture_foot(fixture, 0).z, 1.25 + 0.9, 0.01);

    guard_fixture_run(fixture, 59 - (24 - struck));
    assert_non_null(sc_log_find(&fixture->game->log, SC_GUARD_STUNNED, 0));
    guard_fixture_tick(fixture);
    assert_null(sc_log_find(&fixture->game->log, SC_GUARD_STUNNED, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(a_changed_stat_shows_in_the_very_next_tick),
        guard_fixture_test(each_zone_has_its_sound_speed_noise_and_health),
        guard_fixture_test(a_deadly_wall_kills_and_the_start_restores),
        guard_fixture_test(the_desert_kills_in_fifty_seconds),
        guard_fixture_test(the_pit_returns_the_hero_after_78_ticks),
        guard_fixture_test(a_pad_ignores_input_then_arrives_at_rest_with_a_cut),
        guard_fixture_test(the_light_does_nothing_until_the_lantern_is_picked_up),
        guard_fixture_test(the_sword_strikes_only_in_reach_in_front_and_in_the_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
