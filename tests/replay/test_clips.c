/* An imported character's clips: which are chosen, and how they are played. */
#include <stdlib.h>
#include <string.h>

#include "base/timestep.h"
#include "export/job.h"
#include "level/level_write.h"
#include "platform/file.h"
#include "support/fake_terminal.h"
#include "support/job_fixture.h"
#include "support/loading.h"

#define NAMES_OF(...) ((const char *const[]){__VA_ARGS__, NULL})
#define LEVEL_FORMAT                                                                               \
    "sconce: 1\nhero: {at: [0, 0, 0], model: {mesh: '%s'%s}}\n"                                    \
    "solids: [{box: [[-9, -1, -9], [9, 0, 9]]}]\nticks: 300\n"

/* ---- A walker, 1 high ------------------------------------------------------------------------ */

/* Its foot swings at a steady pace: 0.25 each way in a walk of 1 s, for a stride of 1, and 0.5 in a
 * run of 0.5 s, for a stride of 2. The run starts half a cycle later. */
static const struct {
    sc_vec3 body[3], foot[3];
    sc_vec3 still[5], walk[5], run[5];
    float slow[5], quick[5];
} BUFFER = {{{-0.2f, 0.5f, -0.1f}, {0.2f, 0.5f, 0.1f}, {0, 1, 0}},
            {{0.1f, 0, 0}, {0.2f, 0.1f, 0}, {0.1f, 0.1f, 0.1f}},
            {{0, 0, 0}},
            {{0, 0, 0}, {0, 0, 0.25f}, {0, 0, 0}, {0, 0, -0.25f}, {0, 0, 0}},
            {{0, 0, 0}, {0, 0, -0.5f}, {0, 0, 0}, {0, 0, 0.5f}, {0, 0, 0}},
            {0, 0.25f, 0.5f, 0.75f, 1},
            {0, 0.125f, 0.25f, 0.375f, 0.5f}};

static const char WALKER[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],\n"
    "\"buffers\": [{\"uri\": \"walker.bin\", \"byteLength\": 292}],\n"
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 292}],\n"
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]},\n"
    "             {\"primitives\": [{\"attributes\": {\"POSITION\": 1}}]}],\n";

static void write_accessors(FILE *out) {
    size_t offset = 0;
    fputs("\"accessors\": [", out);
    for (size_t i = 0; i < 7; i++) {
        const size_t count = i < 2 ? 3 : 5;
        fprintf(out,
                "%s{\"bufferView\": 0, \"byteOffset\": %zu, \"componentType\": 5126, "
                "\"count\": %zu, \"type\": \"%s\"}",
                i ? ",\n" : "", offset, count, i < 5 ? "VEC3" : "SCALAR");
        offset += count * (i < 5 ? sizeof(sc_vec3) : sizeof(float));
    }
}

/* A clip walks or runs if its name says so. The last name is repeated up to `clip_count`. */
static void write_walker(const char *const *clips, int32_t clip_count, int32_t spare_joints) {
    assert_int_equal(file_write("walker.bin", 0, &BUFFER, sizeof BUFFER, NULL), SC_OK);
    FILE *out = fopen("walker.gltf", "w");
    assert_non_null(out);
    fputs(WALKER, out);
    write_accessors(out);
    fputs("],\n\"nodes\": [{\"name\": \"Rig\", \"children\": [1, 2", out);
    for (int32_t i = 0; i < spare_joints; i++) {
        fprintf(out, ", %d", 3 + i);
    }
    fputs("]}, {\"name\": \"Body\", \"mesh\": 0}, {\"name\": \"Foot\", \"mesh\": 1}", out);
    for (int32_t i = 0; i < spare_joints; i++) {
        fprintf(out, ", {\"name\": \"spare%d\"}", i);
    }
    fputs("],\n\"animations\": [", out);
    for (int32_t i = 0; *clips || i < clip_count; i++) {
        const char *name = *clips ? *clips++ : clips[-1];
        const int32_t path = strcasestr(name, "run") ? 4 : strcasestr(name, "walk") ? 3 : 2;
        fprintf(
            out,
            "%s{\"name\": \"%s\", \"samplers\": [{\"input\": %d, \"output\": %d}], \"channels\":"
            " [{\"sampler\": 0, \"target\": {\"node\": 2, \"path\": \"translation\"}}]}",
            i ? ",\n" : "", name, path == 4 ? 6 : 5, path);
    }
    fputs("]}\n", out);
    assert_int_equal(fclose(out), 0);
}

static const char *level_text(const char *mesh, const char *more) {
    static char text[8192];
    snprintf(text, sizeof text, LEVEL_FORMAT, mesh, more);
    return text;
}

static level_t *level_with(const char *mesh, const char *more) {
    write_text("level.yaml", level_text(mesh, more));
    return level_of_file("level.yaml", NULL);
}

static level_t *usual_walker(const char *more) {
    write_walker(NAMES_OF("Idle", "Walk", "Run", "Wave"), 0, 0);
    return level_with("walker.gltf", more);
}

/* ---- Choosing -------------------------------------------------------------------------------- */

/* Those of idle, walk, run and jump. It takes the level. */
static void assert_clips(level_t *level, const char *const *expected) {
    for (sc_motion motion = SC_MOTION_IDLE; expected[motion]; motion++) {
        assert_string_equal(model_clip_name(&level->hero_model, motion), expected[motion]);
    }
    level_destroy(level);
}

static void assert_guess(const char *const *clips, const char *const *expected) {
    write_walker(clips, 0, 0);
    assert_clips(level_with("walker.gltf", ""), expected);
}

static void clips_are_found_by_their_usual_names(void **state) {
    (void)state;
    assert_guess(NAMES_OF("Rig|JumpLand", "Rig|RunBack", "Rig|RunForward", "Rig|JumpLoop",
                          "Rig|CrouchIdle", "Rig|Idle_Neutral", "Rig|Walk"),
                 NAMES_OF("Rig|Idle_Neutral", "Rig|Walk", "Rig|RunForward", "Rig|JumpLoop"));
    assert_guess(NAMES_OF("prune", "FALLING", "sprint-loop", "walk-loop", "stand"),
                 NAMES_OF("stand", "walk-loop", "sprint-loop", "FALLING"));
}

static void a_missing_clip_falls_back_on_the_nearest_states(void **state) {
    (void)state;
    assert_guess(NAMES_OF("Walk", "Idle"), NAMES_OF("Idle", "Walk", "Walk", "Walk"));
    assert_guess(NAMES_OF("Run"), NAMES_OF("Run", "Run", "Run", "Run"));
    assert_guess(NAMES_OF("Take 001"), NAMES_OF("Take 001", "Take 001", "Take 001", "Take 001"));
}

static void a_given_clip_is_played_and_recorded(void **state) {
    (void)state;
    level_t *level = usual_walker(", clips: {jump: wave}");
    assert_int_equal(level_save_recording("run.yaml", 0, level, &level->scenario, NULL), SC_OK);
    assert_clips(level, NAMES_OF("Idle", "Walk", "Run", "Wave"));
    assert_int_equal(remove("walker.gltf"), 0);
    assert_clips(level_of_file("run.yaml", NULL), NAMES_OF("Idle", "Walk", "Run", "Wave"));
}

static void a_wrong_name_lists_the_right_ones(void **state) {
    (void)state;
    level_destroy(usual_walker(""));
    assert_contains(refusal_of(level_text("walker.gltf", ", clips: {run: Gallop}")),
                    "no clip \"Gallop\"; it has Run, Idle, Walk, Wave");
    assert_contains(refusal_of(level_text("walker.gltf", ", hide: [Umbrella]")), "Body, Foot");
}

static void too_many_clips_or_joints_are_refused(void **state) {
    (void)state;
    write_walker(NAMES_OF("Idle"), ASSET_MAX_CLIPS + 1, 0);
    assert_contains(refusal_of(level_text("walker.gltf", "")), "over the limit of 1024 clips");
    write_walker(NAMES_OF("Idle"), 0, ASSET_MAX_NODES);
    assert_contains(refusal_of(level_text("walker.gltf", "")), "over the limit of 1024 joints");
}

static void the_public_characters_need_no_setting(void **state) {
    (void)state;
    assert_clips(level_with(public_file("characters/Knight.glb"), ""),
                 NAMES_OF("Idle", "Walking_A", "Running_A", "Jump_Idle"));
    assert_clips(level_with(public_file("characters/Fox.glb"), ""),
                 NAMES_OF("Survey", "Walk", "Run", "Run"));
    assert_clips(level_with(public_file("characters/character-soldier.glb"), ""),
                 NAMES_OF("idle", "walk", "sprint", "jump"));
    assert_clips(level_with(public_file("characters/godot-player.glb"), ""),
                 NAMES_OF("idle", "walk", "run", "jump"));
}

static void the_knight_holds_one_sword_and_one_shield(void **state) {
    (void)state;
    level_t *level = level_with(public_file("characters/Knight.glb"), "");
    const level_model_t *model = &level->hero_model;
    int32_t swords = 0;
    int32_t shields = 0;
    for (uint32_t i = 0; i < model->asset->part_count; i++) {
        const char *names = model->asset->names + model->asset->parts[i].names;
        swords += !model->is_hidden[i] && strstr(names, "Sword");
        shields += !model->is_hidden[i] && strstr(names, "Shield");
    }
    assert_int_equal(swords, 1);
    assert_int_equal(shields, 1);
    level_destroy(level);
}

/* ---- Playing --------------------------------------------------------------------------------- */

static float foot_z(const level_model_t *model, const clip_player_t *player) {
    const asset_t *asset = model->asset;
    skin_pose_t pose;
    clip_player_pose(player, model, transform_at(vec3(0, 0, 0)), &pose);
    return skin_place(asset, &pose, asset->triangles[asset->parts[1].first].vertices[0]).z;
}

static void a_planted_foot_keeps_pace_with_the_ground(void **state) {
    (void)state;
    level_t *level = usual_walker("");
    static const struct {
        sc_motion gait;
        float speed;
    } CASES[] = {
        {SC_MOTION_WALK, 0.4f}, {SC_MOTION_WALK, 1.5f}, {SC_MOTION_RUN, 2}, {SC_MOTION_RUN, 5}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        clip_player_t player = {0};
        float fastest_back = 0;
        for (int32_t tick = 0; tick < 200; tick++) {
            const float before = foot_z(&level->hero_model, &player);
            clip_player_advance(&player, &level->hero_model,
                                &(sc_anim){.state = CASES[i].gait, .weight = 1}, CASES[i].speed);
            const float back = (before - foot_z(&level->hero_model, &player)) / SC_DT;
            fastest_back = tick > 0 ? maxf(fastest_back, back) : 0;
        }
        assert_near(fastest_back, CASES[i].speed, 0.01);
    }
    level_destroy(level);
}

static void walk_and_run_share_a_phase(void **state) {
    (void)state;
    level_t *level = usual_walker("");
    for (int32_t i = 0; i < 10; i++) {
        const clip_player_t walking = {{{SC_MOTION_WALK, .weight = 1}}, .phase = 0.1f * (float)i};
        const clip_player_t running = {{{SC_MOTION_RUN, .weight = 1}}, .phase = walking.phase};
        assert_near(foot_z(&level->hero_model, &running), 2 * foot_z(&level->hero_model, &walking),
                    1e-3);
    }
    level_destroy(level);
}

static void a_sneak_keeps_pace_and_fits_under_a_low_roof(void **state) {
    (void)state;
    write_walker(NAMES_OF("Idle", "Walk", "Crouch_Walk"), 0, 0);
    level_t *level = level_with("walker.gltf", "");
    const level_model_t *model = &level->hero_model;
    assert_string_equal(model_clip_name(model, SC_MOTION_SNEAK), "Crouch_Walk");
    clip_player_t player = {0};
    clip_player_advance(&player, model, &(sc_anim){.state = SC_MOTION_SNEAK, .weight = 1}, 0.5f);
    assert_near(player.rate, 0.5, 0.01);
    skin_pose_t pose;
    clip_player_pose(&player, model, transform_at(vec3(0, 0, 0)), &pose);
    assert_near(skin_place(model->asset, &pose, model->asset->triangles[0].vertices[2]).y, 0.62,
                1e-4);
    level_destroy(level);
}

static void a_climb_holds_still_with_the_climber(void **state) {
    (void)state;
    level_t *level = usual_walker(", clips: {climb: Walk}");
    clip_player_t player = {0};
    for (int32_t tick = 0; tick < 10; tick++) {
        clip_player_advance(&player, &level->hero_model,
                            &(sc_anim){.state = SC_MOTION_CLIMB, .weight = 1, .phase = 0.25f}, 0);
        assert_near(foot_z(&level->hero_model, &player), 0.25, 1e-4);
    }
    level_destroy(level);
}

/* Unblended, the foot would leap by up to 0.5. A fade's steepest slope is 1.5. */
static void a_change_in_mid_fade_never_pops(void **state) {
    (void)state;
    level_t *level = usual_walker(", clips: {jump: Wave}");
    const sc_anim_params params = sc_params_default().anim;
    const float fade_step = 0.5f * 1.5f * SC_DT / params.blend_time;
    sc_anim anim;
    sc_anim_start(&anim, &params);
    clip_player_t player = {0};
    sc_anim_input input = {0};
    uint64_t seed = 7;
    for (int32_t tick = 0; tick < 3000; tick++) {
        if (random_between(&seed, 0, 1) < 0.15f) {
            input = (sc_anim_input){.velocity = {maxf(random_between(&seed, -2, 6), 0), 0, 0},
                                    .grounded = random_between(&seed, 0, 1) < 0.7f};
        }
        const float before = foot_z(&level->hero_model, &player);
        sc_anim_tick(&anim, &input, &params, NULL);
        clip_player_advance(&player, &level->hero_model, &anim, 1);
        assert_near(foot_z(&level->hero_model, &player), before, fade_step + 2 * SC_DT);
    }
    level_destroy(level);
}

/* ---- Showing --------------------------------------------------------------------------------- */

/* The walker's idle lasts 1 s, unlike the built-in one. */
static void a_sprite_sheet_holds_one_cycle_of_the_models_clip(void **state) {
    replay_t *replay = NULL;
    assert_int_equal(replay_create(usual_walker(""), &(replay_setup_t){0}, &replay, NULL), SC_OK);
    assert_int_equal(job_fixture_set_up(state), 0);
    job_fixture_run(replay, "sheet", "--view sprite --clean --sheet --size 32x32");
    char *atlas = NULL;
    size_t size = 0;
    assert_int_equal(file_read(job_fixture_path("sheet/sheet.json").text, &atlas, &size, NULL),
                     SC_OK);
    long total = 0;
    for (const char *at = atlas; (at = strstr(at, "\"duration\":")) != NULL; at++) {
        total += strtol(strchr(at, ' '), NULL, 10);
    }
    assert_near(total, 1000, 10);
    free(atlas);
    replay_destroy(replay);
    assert_int_equal(job_fixture_tear_down(state), 0);
}

static void the_animation_panel_names_the_clip(void **state) {
    write_walker(NAMES_OF("Breathing_Slowly"), 0, 0);
    char *path = realpath("walker.gltf", NULL);
    fake_terminal_t *terminal = fake_terminal_open(state, level_text(path, ""));
    for (int32_t i = 0; i < 20 && !strstr(terminal->text, "cycles a second"); i++) {
        fake_terminal_type(terminal, "\t");
    }
    assert_shows(terminal, "Breathing_Slowly");
    assert_shows(terminal, "1.00 cycles a second");
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_found_by_their_usual_names),
        cmocka_unit_test(a_missing_clip_falls_back_on_the_nearest_states),
        cmocka_unit_test(a_given_clip_is_played_and_recorded),
        cmocka_unit_test(a_wrong_name_lists_the_right_ones),
        cmocka_unit_test(too_many_clips_or_joints_are_refused),
        cmocka_unit_test(the_public_characters_need_no_setting),
        cmocka_unit_test(the_knight_holds_one_sword_and_one_shield),
        cmocka_unit_test(a_planted_foot_keeps_pace_with_the_ground),
        cmocka_unit_test(walk_and_run_share_a_phase),
        cmocka_unit_test(a_sneak_keeps_pace_and_fits_under_a_low_roof),
        cmocka_unit_test(a_climb_holds_still_with_the_climber),
        cmocka_unit_test(a_change_in_mid_fade_never_pops),
        cmocka_unit_test(a_sprite_sheet_holds_one_cycle_of_the_models_clip),
        fake_terminal_test(the_animation_panel_names_the_clip),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
