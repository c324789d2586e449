/* A Quake map's entities, played from its export. The hero starts at the origin and runs along +x,
 * at 10 m/s; there are 32 units to a metre. */
#include <stdio.h>
#include <string.h>

#include "support/game_fixture.h"
#include "support/loading.h"
#include "support/map_text.h"

static const sc_command STAND = {0}, EAST = {.move_x = 1}, WEST = {.move_x = -1};
static const sc_command STRIKE = {.attack = true};

#define AT_START "-32 -32 0 32 32 64"
#define FAR_DOOR "512 512 0 576 528 136" /* it rises 4 m */

static sc_game *game;

static void play_level(level_t *level) {
    sc_array bytes = export_of(level);
    sc_game_destroy(game);
    assert_ok(sc_game_load(bytes.items, bytes.count, &game, &error));
    sc_array_release(&bytes);
    level_destroy(level);
}

static void play(void) {
    play_level(map_level());
}

static int end_game(void **state) {
    (void)state;
    sc_game_destroy(game);
    return 0;
}

static double field(const char *name) {
    return game_field(game, name);
}

static void run(sc_command command, int32_t ticks) {
    game_run(game, command, ticks);
}

/* The ticks that it takes for a field to reach a value, from either side. */
static int32_t run_until(sc_command command, const char *name, double value) {
    const double sign = value > field(name) ? 1 : -1;
    int32_t ticks = 0;
    for (; sign * (value - field(name)) > 1e-4; ticks++) {
        if (ticks == 1200) {
            fail_msg("%s is %g, not %g", name, field(name), value);
        }
        run(command, 1);
    }
    return ticks;
}

static void brush_entity(const char *classname, const char *keys, const char *corners) {
    map_entity(classname, keys);
    map_box(corners, "metal");
}

static void add_gate(void) {
    brush_entity("func_door", "targetname=gate;angle=-1;wait=-1;speed=9999", FAR_DOOR);
}

static void the_hero_has_quakes_speed_step_and_jump_and_cannot_fly(void **state) {
    (void)state;
    map_begin();
    map_box("512 -64 0 768 64 18", "step");
    map_box("640 -64 0 768 64 38", "step");
    play();
    double apex = 0;
    for (int32_t i = 0; i < 120; i++) {
        run((sc_command){.jump = true}, 1);
        apex = fmax(apex, field("hero.y"));
    }
    assert_near(apex * 32, 270.0 * 270 / (2 * 800), 0.3);
    run(EAST, 60);
    assert_near(field("hero.speed") * 32, 320, 0.1);
    run(EAST, 120);
    assert_near(field("hero.y") * 32, 18, 0.1);
    assert_near(field("hero.x") * 32, 640 - 16, 0.1);
}

static void seams_and_buried_faces_do_not_slow_the_hero(void **state) {
    (void)state;
    map_begin();
    for (int32_t x = -64; x < 960; x += 32) {
        char corners[64];
        snprintf(corners, sizeof corners, "%d -64 -8 %d 64 0", x, x + 40);
        map_box(corners, "tile");
        snprintf(corners, sizeof corners, "%d 17 0 %d 64 96", x, x + 32);
        map_box(corners, x % 64 ? "clip" : "brick");
    }
    play();
    const sc_command along_wall = {.move_x = 0.8f, .move_z = -0.6f};
    run(along_wall, 60);
    for (int32_t i = 0; i < 120; i++) {
        run(along_wall, 1);
        assert_near(field("hero.vx"), 8, 0.01);
        assert_near(field("hero.y"), 0, 0.002);
    }
}

static void doors_that_touch_open_as_one_and_close_after_their_wait(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_door", "angle=90", "256 0 0 272 108 128");
    brush_entity("func_door", "angle=270", "256 -108 0 272 0 128");
    play();
    run(STAND, 60);
    assert_near(field("door1.z"), 0, 0);
    run_until(EAST, "door1_near.inside", 1);
    assert_near(field("hero.x") * 32, 256 - 60 - 16 + 3, 3);
    assert_near(run_until(STAND, "door1.z", -100.0 / 32), 60, 1);
    assert_near(field("door2.z"), 100.0 / 32, 1e-4);
    run(STAND, 300);
    run_until(EAST, "door1_near.inside", 0);
    assert_near(run_until(STAND, "door1.z", 0), 180 + 60, 2);
}

static void a_door_that_is_fired_returns_each_time(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_door", "targetname=gate;angle=-1;wait=1;speed=128", FAR_DOOR);
    brush_entity("trigger_multiple", "target=gate;wait=0.02", AT_START);
    play();
    for (int32_t i = 0; i < 2; i++) {
        run_until(STAND, "gate.y", 4);
        run(STAND, 200);
        assert_near(field("gate.y"), 4, 1e-4);
        run_until(EAST, "trigger1.inside", 0);
        assert_near(run_until(STAND, "gate.y", 0), 60 + 60, 4);
        run_until(WEST, "hero.x", 1);
    }
}

static void a_door_may_start_open_and_may_toggle(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_door", "targetname=gate;angle=-1;spawnflags=33;speed=9999", FAR_DOOR);
    brush_entity("trigger_multiple", "target=gate;wait=5", AT_START);
    level_t *level = map_level();
    assert_near(sc_world_point(level->desc.world, level->desc.solids[1].box.low).y, 4, 1e-6);
    play_level(level);
    for (int32_t i = 0; i < 3; i++) {
        run(STAND, i == 0 ? 290 : 300);
        assert_near(field("gate.y"), i % 2 ? 0 : -4, 1e-4);
    }
}

static void a_locked_door_takes_its_own_key(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_door", "angle=-1;spawnflags=8", "256 -64 0 272 64 136");
    map_entity("item_key1", "origin=128 0 200");
    map_entity("item_key2", "origin=-128 0 0");
    play();
    run(EAST, 120);
    assert_near(field("flag.silver_key"), 1, 0);
    assert_near(field("door1.y"), 0, 0);
    run_until(WEST, "flag.gold_key", 1);
    run_until(EAST, "hero.x", 10);
    run(STAND, 600);
    assert_near(field("door1.y"), 4, 1e-4);
    assert_near(field("flag.gold_key"), 0, 0);
}

static void the_notes_give_the_exit_the_keys_and_what_needs_the_sword(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_door", "angle=-1;spawnflags=8", "256 -64 0 272 64 136");
    brush_entity("func_button", "health=1", "0 128 0 32 144 32");
    brush_entity("trigger_changelevel", "map=next", "608 -32 0 672 32 64");
    map_entity("item_key2", "origin=-128 0 0");
    level_t *level = map_level();
    const char *const *notes = level->english.notes;
    assert_string_equal(notes[0], "An exit is at [20, 1, 0], 20 m from the start.");
    assert_non_null(strstr(notes[1], "gold_key lies at [-4, 1, 0]. It unlocks: door1"));
    assert_non_null(strstr(notes[2], "needs the sword: button1"));
    level_destroy(level);
}

static void a_key_is_not_said_to_unlock_what_is_only_named_like_it(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_door", "angle=-1;targetname=gold_key_cage", FAR_DOOR);
    map_entity("item_key2", "origin=-128 0 0");
    level_t *level = map_level();
    assert_string_equal(level->english.notes[0], "gold_key lies at [-4, 1, 0]. It unlocks: -.");
    level_destroy(level);
}

static void the_sword_does_what_a_shot_did(void **state) {
    static const char *const TARGETS[][2] = {
        {"func_button", "health=1;target=gate"}, {"func_door", "health=1;angle=-2;target=gate"},
        {"func_door_secret", "target=gate"},     {"trigger_once", "health=1;target=gate"},
        {"func_explosive", "target=gate"},       {"monster_ogre", "origin=40 0 24;target=gate"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
        map_begin();
        add_gate();
        map_entity(TARGETS[i][0], TARGETS[i][1]);
        if (i + 1 < COUNT_OF(TARGETS)) {
            map_box("17 -32 0 32 32 64", "metal");
        }
        play();
        run(STAND, 40);
        assert_near(field("gate.y"), 0, 0);
        run(STRIKE, 40);
        assert_near(field("gate.y"), 4, 1e-4);
    }
}

static void a_secret_door_steps_aside_rests_and_slides(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_door_secret", "angle=90;wait=2", "32 -25 0 57 25 64");
    play();
    run_until(STRIKE, "secret_door1.x", 25.0 / 32);
    assert_near(run_until(STAND, "secret_door1.z", -50.0 / 32), 60 + 60, 1);
    assert_near(run_until(STAND, "secret_door1.x", 0), 120 + 60 + 60 + 30, 2);
}

static void buttons_count_and_relays_wait(void **state) {
    (void)state;
    map_begin();
    add_gate();
    brush_entity("func_button", "angle=0;target=both;wait=-1", "128 -32 0 152 32 64");
    brush_entity("func_button", "angle=180;target=both;wait=-1", "-152 -32 0 -128 32 64");
    map_entity("trigger_counter", "targetname=both;target=soon");
    map_entity("trigger_relay", "targetname=soon;target=gate;killtarget=screen;delay=2");
    brush_entity("func_wall", "targetname=screen", "-32 128 0 32 160 64");
    play();
    run(EAST, 240);
    assert_near(field("flag.both"), 1, 0);
    run_until(WEST, "button2.x", -20.0 / 32);
    assert_near(field("screen.present"), 1, 0);
    assert_near(run_until(STAND, "gate.y", 4), 120, 5);
    assert_near(field("screen.present"), 0, 0);
}

static void a_lift_waits_below_and_stays_up_under_the_hero(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_plat", "", "128 -64 0 256 64 158");
    play();
    run(STAND, 60);
    assert_near(field("lift1.y"), 0, 0);
    run_until(EAST, "lift1_call.inside", 1);
    assert_near(run_until(STAND, "lift1.y", 150.0 / 32), 60, 1);
    run(STAND, 600);
    assert_near(field("hero.y") * 32, 158, 0.1);
    run_until(EAST, "hero.x", 10);
    run_until(STAND, "lift1.y", 0);
}

static void a_named_lift_stays_raised_until_it_is_fired(void **state) {
    (void)state;
    map_begin();
    brush_entity("func_plat", "targetname=hoist;height=120", "128 -64 112 256 64 128");
    brush_entity("trigger_once", "target=hoist;delay=5", AT_START);
    play();
    assert_near(run_until(STAND, "hoist.y", -120.0 / 32), 300 + 48, 3);
    for (int32_t i = 0; i < 2; i++) {
        run_until(EAST, "hoist_call.inside", 1);
        run(STAND, 400);
        assert_near(field("hero.y"), 4, 0.01);
        run_until(WEST, "hero.x", 0);
        run_until(STAND, "hoist.y", -120.0 / 32);
    }
}

static void add_train(const char *keys, const char *last_corner) {
    map_begin();
    brush_entity("func_train", keys, "0 0 0 64 64 16");
    map_entity("path_corner", "targetname=a;target=b;origin=100 200 300");
    map_entity("path_corner", "targetname=b;target=c;origin=200 200 300;wait=2");
    map_entity("path_corner", last_corner);
}

static void a_train_rests_at_its_corners_and_goes_round_or_stops(void **state) {
    (void)state;
    add_train("target=a", "targetname=c;target=a;origin=200 200 375");
    level_t *level = map_level();
    assert_near(sc_world_point(level->desc.world, level->desc.solids[1].box.low).x, 100.0 / 32, 0);
    play_level(level);
    for (int32_t lap = 0; lap < 2; lap++) {
        assert_near(run_until(STAND, "train1.y", 74.0 / 32), 60 + 120 + 45, 1);
        assert_near(run_until(STAND, "train1.y", 0.01), 75, 1);
    }
    add_train("target=a;targetname=tram", "targetname=c;target=a;origin=200 200 375;wait=-1");
    brush_entity("trigger_once", "target=tram;delay=1", AT_START);
    play();
    assert_near(run_until(STAND, "tram.y", 75.0 / 32), 60 + 60 + 120 + 45, 2);
    run(STAND, 300);
    assert_near(field("tram.y"), 75.0 / 32, 1e-4);
}

static void teleports_pushes_and_exits_act_on_the_hero(void **state) {
    (void)state;
    map_begin();
    brush_entity("trigger_teleport", "target=there;targetname=off", AT_START);
    brush_entity("trigger_teleport", "target=there", "128 -32 0 160 32 64");
    map_entity("info_teleport_destination", "targetname=there;origin=0 512 0");
    brush_entity("trigger_push", "angle=-1;speed=64", "128 480 0 256 544 1");
    brush_entity("trigger_changelevel", "", "128 480 240 512 544 250");
    play();
    run(STAND, 60);
    assert_near(field("hero.z"), 0, 0);
    run_until(EAST, "hero.z", -16);
    run_until(EAST, "push1.fired", 1);
    run_until(STAND, "exit1.fired", 1);
}

static void hurt_volumes_and_lava_burn_at_quakes_rates(void **state) {
    (void)state;
    map_begin();
    brush_entity("trigger_hurt", "", AT_START);
    play();
    run(STAND, 150);
    assert_near(field("hero.hp"), 100 - 3 * 5, 0);
    map_begin();
    map_box(AT_START, "*lava1");
    play();
    assert_near(run_until(STAND, "hero.hp", 0), 4 * 12 + 1, 1);
}

static void holding_jump_swims_out_of_deep_water(void **state) {
    (void)state;
    map_begin();
    map_box("-128 -128 0 128 128 256", "*water0");
    map_box("128 -128 0 1024 128 272", "bank");
    play();
    run(EAST, 120);
    assert_near(field("hero.y"), 0, 0.01);
    run_until((sc_command){.move_x = 1, .jump = true}, "hero.x", 6);
    run(STAND, 60);
    assert_near(field("hero.y") * 32, 272, 0.1);
}

static void a_monster_patrols_its_corners(void **state) {
    (void)state;
    map_begin();
    map_entity("monster_ogre", "origin=0 512 64;target=a;angle=90");
    map_entity("path_corner", "targetname=a;target=b;origin=0 512 8");
    map_entity("path_corner", "targetname=b;target=a;origin=256 512 8;wait=4");
    map_entity("light", "origin=32 64 96");
    level_t *level = map_level();
    assert_near(level->desc.guards[0].yaw, 180, 0);
    assert_near(sc_world_point(level->desc.world, level->desc.torches[0]).z, -2, 0);
    play_level(level);
    run_until(STAND, "ogre1.x", 7.7);
    assert_between(run_until(STAND, "ogre1.x", 7.5), 240, 300);
    run_until(STAND, "ogre1.x", 0.3);
}

static void a_monster_that_is_lowered_to_its_death_fires_its_target(void **state) {
    (void)state;
    map_begin();
    add_gate();
    brush_entity("func_door", "targetname=trap;angle=-2;wait=-1", "-544 -32 0 -480 32 208");
    brush_entity("trigger_hurt", "dmg=5000", "-544 -32 0 -480 32 108");
    brush_entity("trigger_once", "target=trap", AT_START);
    map_entity("monster_shalrath", "origin=-512 0 232;target=gate");
    play();
    assert_near(run_until(STAND, "gate.y", 4), 60 + 3, 3);
}

static void quake_2_has_teams_keys_and_exits_of_its_own(void **state) {
    (void)state;
    map_begin();
    map_box("900 900 0 932 932 32", "e1u1/crate 0 0 0 1 1 0 0 0");
    brush_entity("func_door", "angle=-1;team=pair;spawnflags=8", "32 64 0 64 72 136");
    brush_entity("func_door", "angle=-1;team=pair", FAR_DOOR);
    brush_entity("trigger_multiple", "target=lock", AT_START);
    map_entity("trigger_key", "targetname=lock;item=key_blue_key;target=out");
    map_entity("target_changelevel", "targetname=out");
    map_entity("key_blue_key", "origin=256 0 16");
    play();
    run_until(STAND, "door2.y", 4);
    run_until(EAST, "flag.key_blue_key", 1);
    run(STAND, 30);
    assert_near(field("out.fired"), 0, 0);
    run_until(WEST, "out.fired", 1);
}

static void the_public_maps_start_on_their_floors(void **state) {
    static const struct {
        const char *file;
        sc_point rest;
    } MAPS[] = {{"maps/lq_e0m7.map", {0, 23, 62.375}},
                {"maps/old-start.map", {-1094.0 / 32, 0, -1728.0 / 32}},
                {"maps/playground.map", {-40.0 / 32, 1616.0 / 32, -2136.0 / 32}}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        level_t *level = level_of_file(public_file(MAPS[i].file), NULL);
        assert_int_equal(level->warning_count, 1);
        play_level(level);
        run(STAND, 90);
        assert_near(field("hero.x"), MAPS[i].rest.x, 0.01);
        assert_near(field("hero.y"), MAPS[i].rest.y, 0.01);
        assert_near(field("hero.z"), MAPS[i].rest.z, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_has_quakes_speed_step_and_jump_and_cannot_fly),
        cmocka_unit_test(seams_and_buried_faces_do_not_slow_the_hero),
        cmocka_unit_test(doors_that_touch_open_as_one_and_close_after_their_wait),
        cmocka_unit_test(a_door_that_is_fired_returns_each_time),
        cmocka_unit_test(a_door_may_start_open_and_may_toggle),
        cmocka_unit_test(a_locked_door_takes_its_own_key),
        cmocka_unit_test(the_notes_give_the_exit_the_keys_and_what_needs_the_sword),
        cmocka_unit_test(a_key_is_not_said_to_unlock_what_is_only_named_like_it),
        cmocka_unit_test(the_sword_does_what_a_shot_did),
        cmocka_unit_test(a_secret_door_steps_aside_rests_and_slides),
        cmocka_unit_test(buttons_count_and_relays_wait),
        cmocka_unit_test(a_lift_waits_below_and_stays_up_under_the_hero),
        cmocka_unit_test(a_named_lift_stays_raised_until_it_is_fired),
        cmocka_unit_test(a_train_rests_at_its_corners_and_goes_round_or_stops),
        cmocka_unit_test(teleports_pushes_and_exits_act_on_the_hero),
        cmocka_unit_test(hurt_volumes_and_lava_burn_at_quakes_rates),
        cmocka_unit_test(holding_jump_swims_out_of_deep_water),
        cmocka_unit_test(a_monster_patrols_its_corners),
        cmocka_unit_test(a_monster_that_is_lowered_to_its_death_fires_its_target),
        cmocka_unit_test(quake_2_has_teams_keys_and_exits_of_its_own),
        cmocka_unit_test(the_public_maps_start_on_their_floors),
    };
    return cmocka_run_group_tests(tests, NULL, end_game);
}
