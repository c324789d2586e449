/* Files saved in format 1 keep opening whole. The samples are never edited: a change that fails
 * here would fail on people's own files. Run from the top of the project. */
#include "replay/record.h"
#include "support/loading.h"
#include "support/runs.h"
#include "support/testing.h"

#define SAMPLES "tests/formats/1/"

static void assert_setting(sc_setting setting, const char *name, double value) {
    assert_string_equal(SC_PARAMS[setting.param].name, name);
    assert_near(setting.value, value, 0);
}

static void check_presentation(const level_t *loaded) {
    assert_string_equal(loaded->english.title, "Every key");
    assert_string_equal(loaded->english.notes[1], "The second note.");
    assert_string_equal(loaded->korean.title, "모든 키");
    assert_int_equal(loaded->korean.note_count, 1);
    assert_int_equal(loaded->view, LEVEL_VIEW_FOLLOW);
    assert_true(loaded->framing.fixed && loaded->framing.fov == 40);
    assert_place(loaded, loaded->framing.target, 0, 1, 0);
    assert_place(loaded, loaded->framing.offset, 4, 9, 8);
    assert_setting(loaded->versus[0], "move.snap", 0);
    assert_setting(loaded->scenario.settings[0], "move.step_height", 0.25);
    assert_setting(loaded->scenario.settings[1], "anim.blend", 0);
}

static void check_world(const level_t *loaded) {
    static const struct {
        double x, top, z;
        uint8_t surface;
        level_colour_t colour;
    } PROBES[] = {
        {-4, 0, 0, SC_ZONE_CAVE, LEVEL_STONE},       {1, 1, -5, SC_ZONE_NONE, LEVEL_STONE},
        {3.7, 0.5, -5, SC_ZONE_NONE, LEVEL_STONE},   {6.5, 0.1, 0.5, SC_DEADLY, 0xc03020},
        {6.5, 0.1, -1.5, SC_DEADLY, 0xc03020},       {-6.9, 0.5, -5.5, SC_ZONE_NONE, LEVEL_STONE},
        {1, 0, 7.2, SC_ZONE_HOUSE, 0xa36d40},        {1, 1, 8.5, SC_DEADLY, LEVEL_STONE},
        {10.5, 2.5, 0.5, SC_ZONE_NONE, LEVEL_STONE}, {15.5, 0, 1.5, SC_ZONE_DESERT, LEVEL_STONE},
    };
    assert_int_equal(loaded->solid_count, 8);
    assert_string_equal(loaded->solids[0].name, "the floor");
    for (size_t i = 0; i < COUNT_OF(PROBES); i++) {
        assert_near(top_at(loaded, PROBES[i].x, PROBES[i].z), PROBES[i].top, 1e-5);
        assert_int_equal(surface_at(loaded, PROBES[i].x, PROBES[i].z), PROBES[i].surface);
        assert_int_equal(loaded->colours[triangle_at(loaded, PROBES[i].x, PROBES[i].z)],
                         PROBES[i].colour);
    }
    assert_near(loaded->spawns.pit, -1.2, 1e-6);
    assert_int_equal(loaded->torch_count, 2);
    assert_place(loaded, loaded->spawns.lanterns[0], 2, 0, 5);
    assert_place(loaded, loaded->spawns.teleports[0].to, 11.5, 0, 1.5);
}

static void check_cast(const level_t *loaded) {
    const sc_guard_desc *grik = &loaded->spawns.guards[0];
    assert_place(loaded, loaded->spawns.start, 0.5, 0, 4);
    assert_true(loaded->spawns.start_yaw == 90 && grik->yaw == -90);
    assert_int_equal(loaded->hero_model.triangle_count, 3);
    assert_int_equal(loaded->guards[0].model.triangle_count, 3);
    assert_string_equal(grik->name, "grik");
    assert_place(loaded, grik->patrol[1], -2, 0, -2);
    assert_setting(grik->settings[0], "guard.range", 8);
    assert_int_equal(sc_bt_size(grik->tree), 15);
    assert_int_equal(sc_bt_node_at(grik->tree, 1)->kind, SC_NODE_COOLDOWN);
    assert_int_equal(sc_bt_node_at(grik->tree, 7)->kind, SC_NODE_NOT);
    assert_near(sc_bt_node_at(grik->tree, 12)->seconds, 0.5, 0);
    assert_place(loaded, loaded->spawns.guards[1].post, 12.5, 0, 2.5);
}

static void check_route(const level_t *loaded) {
    const level_step_t *route = loaded->route;
    assert_int_equal(loaded->route_count, 11);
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
static void check_script(const level_scenario_t *script) {
    const level_input_t *input = script->inputs;
    assert_int_equal(script->ticks, 300);
    assert_true(input[0].tick == 1 && input[0].command.move_x == -1);
    assert_true(input[1].command.jump && input[1].command.yaw == 45 &&
                input[1].command.pitch == -10);
    assert_true(input[2].command.attack && input[2].command.light && !input[2].command.jump);
    assert_true(input[3].tick == 22 && !input[3].command.steer_yaw);
    assert_setting(input[4].setting, "stat.speed", 6);
    assert_true(input[5].kind == LEVEL_INPUT_PLACE && input[5].place.x == -4);
    assert_int_equal(input[6].tick, 80);
    assert_int_equal(script->expectation_count, 3);
    assert_string_equal(script->expectations[0].text, "hero.hp > 0");
    assert_true(script->expectations[1].quantifier == LEVEL_NEVER &&
                script->expectations[1].last == 60);
    assert_true(script->expectations[2].first == 1 &&
                script->expectations[2].last == LEVEL_TO_THE_END);
}

static replay_t *open_whole(const char *path) {
    replay_t *play = run_of_file(path);
    const level_t *loaded = replay_level(play);
    check_presentation(loaded);
    check_world(loaded);
    check_cast(loaded);
    check_route(loaded);
    check_script(&loaded->scenario);
    replay_seek(play, loaded->scenario.ticks);
    assert_int_equal(replay_tick(play), 300);
    return play;
}

static void a_level_with_every_key_opens_whole(void **state) {
    (void)state;
    replay_t *play = open_whole(SAMPLES "level.yaml");
    assert_int_equal(replay_level(play)->scenario.inputs[6].kind, LEVEL_INPUT_AUTOPILOT);
    replay_destroy(play);
}

static void its_recording_opens_whole_and_alone(void **state) {
    (void)state;
    replay_t *play = open_whole(SAMPLES "recording.yaml");
    const level_t *loaded = replay_level(play);
    assert_int_equal(loaded->file_count, 1);
    assert_int_equal(loaded->scenario.simulation, 1);
    assert_int_equal(loaded->scenario.hashes[loaded->scenario.hash_count - 1].tick, 300);
    replay_destroy(play);
}

/* When this fails, raise SC_SIMULATION_VERSION, and pin a recording that the new one has saved. */
static void the_simulation_changes_only_with_its_version(void **state) {
    (void)state;
    replay_t *play = open_whole(SAMPLES "recording.yaml");
    assert_int_equal(replay_level(play)->scenario.simulation, SC_SIMULATION_VERSION);
    assert_true(replay_has_hashes(play));
    assert_int_equal(replay_first_desync(play), NO_TICK);
    replay_destroy(play);
}

static void a_level_on_a_map_file_opens_whole(void **state) {
    (void)state;
    level_t *loaded = level_of_file(SAMPLES "map.yaml", NULL);
    assert_near(top_at(loaded, 3.5, 1.5), 2, 0);
    assert_near(top_at(loaded, 2.5, 2.5), 0, 0);
    assert_int_equal(surface_at(loaded, 5.5, 1.5), SC_ZONE_MEADOW);
    assert_true(isnan(top_at(loaded, 5.5, 2.5)));
    level_destroy(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_with_every_key_opens_whole),
        cmocka_unit_test(its_recording_opens_whole_and_alone),
        cmocka_unit_test(the_simulation_changes_only_with_its_version),
        cmocka_unit_test(a_level_on_a_map_file_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
