/* Files saved in format 1 keep opening whole. The samples are never edited: a change that fails
 * here would fail on people's own files. Run from the top of the project. */
#include <stdlib.h>

#include "platform/file.h"
#include "replay/record.h"
#include "support/game_fixture.h"
#include "support/loading.h"
#include "view/verdict.h"

#define SAMPLES "tests/formats/1/"
#define LATER SAMPLES "simulation-2/"

static void assert_setting(sc_setting setting, const char *name, double value) {
    assert_string_equal(SC_PARAMS[setting.param].name, name);
    assert_near(setting.value, value, 0);
}

static void check_presentation(const level_t *level) {
    assert_string_equal(level->english.title, "Every key");
    assert_string_equal(level->english.notes[1], "The second note.");
    assert_string_equal(level->korean.title, "모든 키");
    assert_int_equal(level->korean.note_count, 1);
    assert_int_equal(level->view, LEVEL_VIEW_FOLLOW);
    assert_true(level->framing.fixed && level->framing.fov == 40);
    assert_place(level, level->framing.target, 0, 1, 0);
    assert_place(level, level->framing.offset, 4, 9, 8);
    assert_setting(level->versus[0], "move.snap", 0);
    assert_setting(level->desc.settings[0], "move.step_height", 0.25);
    assert_setting(level->desc.settings[1], "anim.blend", 0);
}

static void check_world(const level_t *level) {
    static const struct {
        double x, top, z;
        uint8_t surface;
        sc_colour colour;
    } PROBES[] = {
        {-4, 0, 0, SC_ZONE_CAVE, SC_STONE},       {1, 1, -5, SC_ZONE_NONE, SC_STONE},
        {3.7, 0.5, -5, SC_ZONE_NONE, SC_STONE},   {6.5, 0.1, 0.5, SC_DEADLY, 0xc03020},
        {6.5, 0.1, -1.5, SC_DEADLY, 0xc03020},    {-6.9, 0.5, -5.5, SC_ZONE_NONE, SC_STONE},
        {1, 0, 7.2, SC_ZONE_HOUSE, 0xa36d40},     {1, 1, 8.5, SC_DEADLY, SC_STONE},
        {10.5, 2.5, 0.5, SC_ZONE_NONE, SC_STONE}, {15.5, 0, 1.5, SC_ZONE_DESERT, SC_STONE},
    };
    assert_int_equal(level->desc.solid_count, 8);
    assert_string_equal(level->desc.solids[0].name, "the floor");
    for (size_t i = 0; i < COUNT_OF(PROBES); i++) {
        assert_near(top_at(level, PROBES[i].x, PROBES[i].z), PROBES[i].top, 1e-5);
        assert_int_equal(surface_at(level, PROBES[i].x, PROBES[i].z), PROBES[i].surface);
        assert_int_equal(level->desc.colours[triangle_at(level, PROBES[i].x, PROBES[i].z)],
                         PROBES[i].colour);
    }
    assert_near(level->desc.pit, -1.2, 1e-6);
    assert_int_equal(level->desc.torch_count, 2);
    assert_place(level, level->desc.lanterns[0], 2, 0, 5);
    assert_place(level, level->desc.teleports[0].to, 11.5, 0, 1.5);
}

static void check_cast(const level_t *level) {
    const sc_guard_desc *grik = &level->desc.guards[0];
    assert_place(level, level->desc.start, 0.5, 0, 4);
    assert_true(level->desc.start_yaw == 90 && grik->yaw == -90);
    assert_int_equal(level->hero_model.asset->triangle_count, 3);
    assert_int_equal(level->guards[0].model.asset->triangle_count, 3);
    assert_string_equal(grik->name, "grik");
    assert_place(level, grik->patrol[1], -2, 0, -2);
    assert_setting(grik->settings[0], "guard.range", 8);
    assert_int_equal(grik->node_count, 15);
    assert_int_equal(grik->nodes[1].kind, SC_NODE_COOLDOWN);
    assert_int_equal(grik->nodes[7].kind, SC_NODE_NOT);
    assert_near(grik->nodes[12].seconds, 0.5, 0);
    assert_place(level, level->desc.guards[1].post, 12.5, 0, 2.5);
}

static void check_route(const level_t *level) {
    const level_step_t *route = level->route;
    assert_int_equal(level->route_count, 11);
    assert_true(route[0].kind == LEVEL_STEP_TO && route[0].pace == 0.5f &&
                route[0].wait_ticks == 15);
    assert_true(route[1].kind == LEVEL_STEP_JUMP && route[1].has_to);
    assert_true(route[2].timing == LEVEL_JUMP_EARLY && route[2].by_ticks == 4);
    assert_true(route[3].timing == LEVEL_JUMP_LATE && route[3].timeout_ticks == 60);
    assert_true(route[4].fly_ticks == 30 && route[4].yaw == -90 && route[4].pitch == 10);
    assert_true(route[5].kind == LEVEL_STEP_LIGHT && route[5].light_on);
    assert_true(route[6].kind == LEVEL_STEP_AIM && route[6].has_yaw && route[6].yaw == 90);
    assert_true(route[7].kind == LEVEL_STEP_ATTACK && route[7].guard == 0);
    assert_true(route[8].kind == LEVEL_STEP_HIDE && route[8].to.z == -4);
    assert_true(route[9].kind == LEVEL_STEP_UNTIL && route[9].has_until);
    assert_true(route[10].kind == LEVEL_STEP_WAIT && route[10].wait_ticks == 60);
}

/* The recording has the autopilot's commands written out from tick 80; before that they agree. */
static void check_script(const level_scenario_t *scenario) {
    const sc_operation *input = scenario->inputs;
    assert_int_equal(scenario->ticks, 300);
    assert_true(input[0].tick == 1 && input[0].command.move_x == -1);
    assert_true(input[1].command.jump && input[1].command.yaw == 45 &&
                input[1].command.pitch == -10);
    assert_true(input[2].command.attack && input[2].command.light && !input[2].command.jump);
    assert_true(input[3].tick == 22 && !input[3].command.steer_yaw);
    assert_setting(input[4].setting, "stat.speed", 6);
    assert_true(input[5].kind == SC_OP_PLACE && input[5].at.x == -4);
    assert_int_equal(input[6].tick, 80);
    assert_int_equal(scenario->expectation_count, 3);
    assert_string_equal(scenario->expectations[0].text, "hero.hp > 0");
    assert_true(scenario->expectations[1].quantifier == LEVEL_NEVER &&
                scenario->expectations[1].last == 60);
    assert_true(scenario->expectations[2].first == 1 &&
                scenario->expectations[2].last == LEVEL_TO_THE_END);
}

static replay_t *open_whole(const char *path) {
    replay_t *replay = replay_of_file(path);
    const level_t *level = replay_level(replay);
    check_presentation(level);
    check_world(level);
    check_cast(level);
    check_route(level);
    check_script(&level->scenario);
    replay_seek(replay, level->scenario.ticks);
    assert_int_equal(replay_tick(replay), 300);
    return replay;
}

static void a_level_with_every_key_opens_whole(void **state) {
    (void)state;
    replay_t *replay = open_whole(SAMPLES "level.yaml");
    assert_int_equal(replay_level(replay)->scenario.inputs[6].kind, SC_OP_AUTOPILOT);
    replay_destroy(replay);
}

static void its_recording_opens_whole_and_alone(void **state) {
    (void)state;
    replay_t *replay = open_whole(SAMPLES "recording.yaml");
    const level_t *level = replay_level(replay);
    assert_int_equal(level->file_count, 1);
    assert_int_equal(level->scenario.simulation, 1);
    assert_int_equal(level->scenario.hashes[level->scenario.hash_count - 1].tick, 300);
    replay_destroy(replay);
}

static void a_level_on_a_map_file_opens_whole(void **state) {
    (void)state;
    level_t *level = level_of_file(SAMPLES "map.yaml", NULL);
    assert_near(top_at(level, 3.5, 1.5), 2, 0);
    assert_near(top_at(level, 2.5, 2.5), 0, 0);
    assert_int_equal(surface_at(level, 5.5, 1.5), SC_ZONE_MEADOW);
    assert_true(isnan(top_at(level, 5.5, 2.5)));
    level_destroy(level);
}

/* ---- What simulation 2 added ----------------------------------------------------------------- */

static const char *const RECORDINGS[] = {LATER "castle.yaml", LATER "platforms.yaml",
                                         LATER "quake.yaml", LATER "art.yaml", LATER "game.yaml"};

static void each_recording_meets_its_expectations(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RECORDINGS); i++) {
        replay_t *replay = replay_of_file(RECORDINGS[i]);
        const level_t *level = replay_level(replay);
        verdict_t verdicts[16] = {0};
        assert_int_equal(level->file_count, 1);
        assert_int_equal(level->warning_count, 0);
        assert_in_range(level->scenario.expectation_count, 0, COUNT_OF(verdicts));
        verdicts_play(verdicts, replay, expectations_last_tick(&level->scenario));
        for (uint32_t k = 0; k < level->scenario.expectation_count; k++) {
            assert_true(expectation_holds(&verdicts[k].status, &level->scenario.expectations[k]));
        }
        replay_destroy(replay);
    }
}

/* When this fails, raise SC_SIMULATION_VERSION, and pin recordings that the new one has saved. */
static void the_simulation_changes_only_with_its_version(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RECORDINGS); i++) {
        replay_t *replay = replay_of_file(RECORDINGS[i]);
        assert_int_equal(replay_level(replay)->scenario.simulation, SC_SIMULATION_VERSION);
        assert_true(replay_has_hashes(replay));
        replay_seek(replay, replay_end(replay));
        assert_int_equal(replay_first_desync(replay), NO_TICK);
        replay_destroy(replay);
    }
}

static void a_recording_keeps_its_texture_and_clips(void **state) {
    (void)state;
    level_t *level = level_of_file(LATER "art.yaml", NULL);
    const asset_t *walker = level->hero_model.asset;
    const asset_clip_t *run = &walker->clips[level->hero_model.clips[SC_MOTION_RUN].index];
    assert_int_equal(level->art.image_count, 1);
    assert_int_equal(level->art.solids[1].instance->asset->triangle_count, 2);
    assert_string_equal(walker->names + run->name, "Run");
    assert_near(run->seconds, 0.5, 0);
    level_destroy(level);
}

/* It began 30 ticks into the game. A blow to the first hero was rolled back. */
static void a_games_recording_keeps_what_was_done_to_it(void **state) {
    (void)state;
    replay_t *replay = replay_of_file(LATER "game.yaml");
    assert_int_equal(replay_end(replay), 90);
    replay_seek(replay, 60);
    assert_near(value_of(replay_current(replay), "guard2.present"), 1, 0);
    replay_seek(replay, 90);
    const tick_view_t *tick_view = replay_current(replay);
    assert_near(value_of(tick_view, "guard2.present"), 0, 0);
    assert_near(value_of(tick_view, "lift.y"), 2, 0.001);
    assert_near(value_of(tick_view, "flag.alarm"), 2, 0);
    assert_near(value_of(tick_view, "hero.hp"), 100, 0);
    assert_near(value_of(tick_view, "hero2.hp"), 70, 0);
    assert_near(value_of(tick_view, "hero2.x"), -4, 0.01);
    replay_destroy(replay);
}

static void an_export_plays_as_the_level_that_it_came_from(void **state) {
    (void)state;
    char *bytes = NULL;
    size_t size = 0;
    sc_game *game = NULL;
    assert_ok(file_read(LATER "castle.level", &bytes, &size, &error));
    assert_ok(sc_game_load(bytes, size, &game, &error));
    replay_t *replay = replay_of_file(LATER "castle.yaml");
    while (replay_tick(replay) < replay_end(replay)) {
        replay_step(replay);
        assert_ok(sc_game_step(game, replay_current(replay)->commands, 1, &error));
        assert_int_equal(sc_game_hash(game), hash_now(replay));
    }
    assert_near(game_field(game, "flag.key"), 1, 0);
    replay_destroy(replay);
    sc_game_destroy(game);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_with_every_key_opens_whole),
        cmocka_unit_test(its_recording_opens_whole_and_alone),
        cmocka_unit_test(a_level_on_a_map_file_opens_whole),
        cmocka_unit_test(each_recording_meets_its_expectations),
        cmocka_unit_test(the_simulation_changes_only_with_its_version),
        cmocka_unit_test(a_recording_keeps_its_texture_and_clips),
        cmocka_unit_test(a_games_recording_keeps_what_was_done_to_it),
        cmocka_unit_test(an_export_plays_as_the_level_that_it_came_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
