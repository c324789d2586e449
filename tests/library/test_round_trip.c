/* There and back: a level goes into a game, and the game's recording plays in the workbench. */
#include "support/game_fixture.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/trig.h"
#include "game/api/api.h"
#include "game/format/schemas.h"
#include "replay/record.h"
#include "support/loading.h"
#include "view/explain.h"

enum {
    ROLLBACK = 8,
    MAX_TICKS = 60 * SC_TICK_RATE,
    DOOR = 1,
    CRATE = 2
};

static const char ARENA[] =
    "sconce: 1\nhero: {at: [700, 0, 0]}\nflags: {alarm: 0}\nlanterns: [[702, 0.5, 2]]\nsolids:\n"
    "  - box: [[685, -1, -15], [715, 0, 15]]\n"
    "  - {name: door, box: [[703, 0, -2], [703.4, 2, 2]]}\n"
    "  - {name: crate, box: [[695, 0, -1], [697, 0.25, 1]], movable: on}\n"
    "  - {stairs: [[698, 0, 5], [702, 1, 8]], up: +z}\n"
    "triggers: [{name: bell, at: [700, 0, 0], radius: 3, use: on, noise: 9, flags: {alarm: 1}}]\n"
    "trees:\n"
    "  own: {selector: [{sequence: [{if: restless, game: on}, {do: wander, game: on}], cooldown: "
    "2}, {do: patrol}]}\n"
    "guards:\n"
    "  - {name: grik, at: [706, 0, 0], tree: own}\n"
    "  - {at: [694, 0, 6], patrol: [[694, 0, 6], [694, 0, -6]]}\n"
    "  - {at: [706, 0, 6], patrol: [[706, 0, 6], [699, 0, -6]]}\n"
    "  - {at: [700, 0, -8], set: {guard.range: 9}}\n"
    "  - {at: [690, 0, 0], yaw: 90}\n"
    "  - {at: [710, 0, -5], yaw: -90, tree: own}\n"
    "  - {at: [700, 0, 11], yaw: 180}\n"
    "  - {at: [692, 0, -9]}\n";

/* A game that rolls back, and every field as it last was at each tick. */
typedef struct match {
    sc_game *game;
    size_t size;
    char *saves; /* a ring, by tick */
    uint64_t digests[MAX_TICKS + 1];
    sc_array file;
} match_t;

static sc_node_status restless(sc_leaf_call *call) {
    call->value = (float)fabs(call->guard.x - call->hero.x);
    call->limit = 3;
    return call->value > call->limit ? SC_SUCCEEDED : SC_FAILED;
}

static sc_node_status wander(sc_leaf_call *call) {
    int32_t *ticks = call->memory;
    call->go_to = (sc_point){call->hero.x, 0, *ticks < 60 ? 4 : -4};
    call->speed = 2;
    call->mode = SC_GUARD_SUSPECT;
    return ++*ticks < 150 ? SC_RUNNING : SC_SUCCEEDED;
}

static const sc_leaf LEAVES[] = {{"restless", .run = restless},
                                 {"wander", wander, .memory_size = sizeof(int32_t)}};

/* All but `tick`, which a recording counts from its own start. */
static uint64_t digest_fields(const sc_game_state *state) {
    uint64_t digest = 0;
    for (uint32_t i = 1; i < sc_field_count(&state->level->scope); i++) {
        const double value = sc_field_value(sc_field_at(&state->level->scope, i), state) + 0.0;
        digest = sc_hash(digest, &value, sizeof value);
    }
    return digest;
}

static int32_t tick_of(const match_t *s) {
    return s->game->state.header->tick;
}

static void spawn_or_remove(sc_game *game, int32_t tick) {
    const sc_node nodes[] = {{SC_NODE_DO, .text = "wander"}};
    const sc_point patrol[] = {{690, 0, 10}, {710, 0, 10}};
    const sc_guard_def plain = {{690, 0, 10}, .patrol = patrol, .patrol_count = 2};
    const sc_guard_def own = {
        {710, 0, 10}, .nodes = nodes, .node_count = 1, .leaves = LEAVES, .leaf_count = 2};
    const sc_solid cube = cube_at((sc_point){700, 0.5, -4}, tick % 1000 < 500 ? 0.5f : 0.7f);
    int32_t guard = 0;
    if (sc_game_find_actor(game, "guard9", &guard, NULL) == SC_OK) {
        assert_ok(sc_game_remove_actor(game, guard, &error));
        assert_ok(sc_game_remove_solid(game, sc_solid_id(game, 4), &error));
    } else {
        assert_ok(sc_game_spawn_guard(game, tick % 1000 < 500 ? &plain : &own, NULL, &error));
        assert_ok(sc_game_add_solid(game, &cube, NULL, &error));
    }
}

static void meddle(sc_game *game, int32_t tick, int32_t dice) {
    const sc_vec3 shove = sc_yaw_direction((float)tick);
    const sc_point spot = {700 + 4 * (double)shove.x, 0, 4 * (double)shove.z};
    const sc_result results[] = {
        dice == 0 ? sc_game_push(game, SC_HERO, vec_scale(shove, 4), 12, NULL) : SC_OK,
        dice == 1 ? sc_game_add_impulse(game, -2, vec_add_y(shove, 5), NULL) : SC_OK,
        dice == 2 ? sc_game_set_velocity(game, 3, vec_add_y(shove, 3), NULL) : SC_OK,
        dice == 3 ? sc_game_switch_solid(game, DOOR, tick % 2, NULL) : SC_OK,
        dice == 4 ? sc_game_stun(game, tick % 8, 30, shove, NULL) : SC_OK,
        dice == 5 ? sc_game_make_noise(game, spot, 7, NULL) : SC_OK,
        dice == 6 ? sc_game_hurt(game, -2, 30, NULL) : SC_OK,
        dice == 7 ? sc_game_place(game, tick % 2 - 2, spot, NULL) : SC_OK,
        dice == 8 ? sc_game_set(game, "stat.speed", 4 + (double)shove.x, NULL) : SC_OK,
        dice == 9 ? sc_game_set_flag(game, "alarm", tick, NULL) : SC_OK,
        sc_game_move_solid(game, CRATE, vec3(0, 0, shove.x), (float)(tick % 360), NULL)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], SC_OK);
    }
    if (tick % 250 == 0) {
        spawn_or_remove(game, tick);
    }
}

static sc_command command_for(uint64_t seed) {
    const float x = random_between(&seed, -1, 1);
    const float z = random_between(&seed, -1, 1);
    const int buttons = (int)random_between(&seed, 0, 64);
    return (sc_command){x,
                        z,
                        .jump = buttons % 4 == 0,
                        .attack = buttons % 5 == 0,
                        .light = buttons % 7 == 0,
                        .use = buttons % 3 == 0};
}

/* A guessed tick has another command for the second hero, and other things happen in it. */
static void step(match_t *s, bool is_guess) {
    const int32_t tick = tick_of(s) + 1;
    uint64_t seed = sc_mix64((uint64_t)tick * 2 + is_guess);
    const sc_command commands[] = {command_for(sc_mix64((uint64_t)tick / 25)),
                                   command_for(sc_mix64((uint64_t)tick / 15 + 9999 + is_guess))};
    assert_ok(sc_game_save(s->game, s->saves + (size_t)(tick - 1) % (ROLLBACK + 1) * s->size,
                           s->size, NULL, &error));
    meddle(s->game, tick, (int32_t)random_between(&seed, 0, 300));
    assert_ok(sc_game_step(s->game, commands, 2, &error));
    s->digests[tick] = digest_fields(&s->game->state);
}

static void play_until(match_t *s, int32_t last) {
    while (tick_of(s) < last) {
        const int32_t now = tick_of(s);
        if (now >= ROLLBACK) {
            assert_ok(sc_game_restore(
                s->game, s->saves + (size_t)(now - ROLLBACK) % (ROLLBACK + 1) * s->size, s->size,
                &error));
        }
        while (tick_of(s) < now) {
            step(s, false);
        }
        step(s, true);
    }
}

static int start_match(void **state) {
    match_t *s = calloc(1, sizeof *s);
    const sc_game_options options = {2, 1, 1, 1024, COUNT_OF(LEAVES), .leaves = LEAVES};
    *state = s;
    s->game = game_of_text(ARENA, &options);
    s->size = sc_game_state_size(s->game);
    s->saves = calloc(ROLLBACK + 1, s->size);
    return 0;
}

static int end_match(void **state) {
    match_t *s = *state;
    sc_game_destroy(s->game);
    sc_array_release(&s->file);
    free(s->saves);
    free(s);
    return 0;
}

static void add_second_hero(const match_t *s) {
    assert_ok(sc_game_add_hero(s->game, (sc_point){700, 0, 2}, 0, NULL, &error));
}

static replay_t *open_recording(match_t *s) {
    assert_true(sc_array_append(&s->file, "", 1, 1));
    return replay_of_text(s->file.items);
}

static void assert_plays_the_same(const match_t *s, replay_t *replay, int32_t first, int32_t last) {
    assert_int_equal(replay_end(replay), last - first);
    for (int32_t tick = first + 1; tick <= last; tick++) {
        replay_step(replay);
        if (digest_fields(replay_current(replay)->game) != s->digests[tick]) {
            fail_msg("the fields differ at the game's tick %d", tick);
        }
    }
    assert_true(replay_has_hashes(replay));
    assert_int_equal(replay_first_desync(replay), NO_TICK);
}

/* The workbench's own save of it must too. */
static void assert_replays(match_t *s, int32_t first, int32_t last) {
    replay_t *replay = open_recording(s);
    assert_plays_the_same(s, replay, first, last);
    assert_ok(replay_save(replay, "again.yaml", 0, NULL, &error));
    replay_destroy(replay);
    replay = replay_of_file("again.yaml");
    assert_plays_the_same(s, replay, first, last);
    replay_destroy(replay);
}

static void a_minute_of_rollback_replays_with_the_same_fields(void **state) {
    match_t *s = *state;
    assert_ok(sc_game_record(s->game, append_bytes, &s->file, &error));
    add_second_hero(s);
    play_until(s, MAX_TICKS);
    assert_ok(sc_game_end_recording(s->game, &error));
    assert_replays(s, 0, MAX_TICKS);
    for (uint32_t i = 0; i < SC_TABLE_OPERATIONS; i++) {
        assert_contains(s->file.items, SC_OPERATIONS[i].name);
    }
}

/* Its first rollback goes back to before the recording began, so the run starts from there. */
static void a_recording_can_start_at_any_moment(void **state) {
    match_t *s = *state;
    add_second_hero(s);
    play_until(s, 820);
    assert_ok(sc_game_record(s->game, append_bytes, &s->file, &error));
    play_until(s, 1300);
    assert_ok(sc_game_end_recording(s->game, &error));
    assert_replays(s, 820 - ROLLBACK, 1300);
}

static void a_recording_that_a_crash_cut_off_opens(void **state) {
    match_t *s = *state;
    assert_ok(sc_game_record(s->game, append_bytes, &s->file, &error));
    add_second_hero(s);
    play_until(s, 700);
    assert_replays(s, 0, 700);
}

static void one_cut_off_at_any_byte_opens_too(void **state) {
    match_t *s = *state;
    assert_ok(sc_game_record(s->game, append_bytes, &s->file, &error));
    add_second_hero(s);
    play_until(s, 61);
    const char *text = s->file.items;
    for (size_t size = s->file.count - 150; size < s->file.count; size++) {
        level_t *level = NULL;
        assert_ok(level_load_text("cut.yaml", text, size, NULL, &level, &error));
        assert_in_range(level->scenario.inputs[level->scenario.input_count - 1].tick, 50, 62);
        level_destroy(level);
    }
}

static void sentences_say_which_hero(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN "guards: [{name: grik, at: [9, 0, 8], yaw: 0}]\nticks: 200\n"
              "input: [{tick: 1, hero: hero2, add_hero: {at: [9, 0, 9], yaw: 0}}, "
              "{tick: 2, hero: hero2, jump: on}, {tick: 3, hero: hero2, jump: off}]\n");
    short_string_t said = {""};
    for (int32_t tick = 1; tick <= 200 && !strstr(said.text, "Hit"); tick++) {
        replay_step(replay);
        const tick_view_t *tick_view = replay_current(replay);
        for (uint32_t i = 0; i < tick_view->game->log.event_count; i++) {
            const sc_event *event = &tick_view->game->log.events[i];
            short_string_add(&said, "%s|%s|", explain_event(tick_view, event).text,
                             toast_text(tick_view, event).text);
        }
    }
    assert_contains(said.text, "hero2: jumped");
    assert_contains(said.text, "grik hit hero2 for 20|hero2: Hit");
    replay_destroy(replay);
}

static void a_recording_plays_on_another_level_by_name(void **state) {
    (void)state;
    level_t *recording =
        level_of_text(PLAIN "  - {name: door, box: [[2, 0, -1], [3, 2, 1]]}\n"
                            "flags: {a: 0, b: 0}\nguards: [{name: grik, at: [9, 0, 9]}]\n"
                            "input: [{tick: 1, flags: {b: 7}, switch_solid: {solid: 1, to: off}}, "
                            "{tick: 1, guard: grik, place: [20, 0, 0]}]\n");
    write_text(
        "other.yaml", PLAIN
        "  - box: [[-3, 0, -1], [-2, 2, 1]]\n  - {name: door, box: [[2, 0, -1], [3, 2, 1]]}\n"
        "flags: {b: 0}\nguards: [{name: snor, at: [-9, 0, 9]}, {name: grik, at: [9, 0, 9]}]\n");
    replay_t *replay = NULL;
    assert_ok(replay_create(level_of_file("other.yaml", &(level_options_t){.replay = recording}),
                            &(replay_setup_t){0}, &replay, &error));
    level_destroy(recording);
    replay_step(replay);
    const tick_view_t *tick_view = replay_current(replay);
    assert_near(value_of(tick_view, "flag.b"), 7, 0);
    assert_near(value_of(tick_view, "grik.x"), 20, 0.1);
    assert_true(sc_game_state_solid_is_on(tick_view->game, 1) &&
                !sc_game_state_solid_is_on(tick_view->game, 2));
    replay_destroy(replay);
}

static void every_built_in_level_plays_the_same_in_a_game(void **state) {
    (void)state;
    for (size_t i = 0; level_built_in_name(i); i++) {
        replay_t *replay = replay_of_file(level_built_in_name(i));
        sc_array bytes = export_of(replay_level(replay));
        sc_game *game = NULL;
        assert_ok(sc_game_load_with(bytes.items, bytes.count, &(sc_game_options){.heroes = 1},
                                    &game, &error));
        while (replay_tick(replay) < replay_end(replay)) {
            replay_step(replay);
            const tick_view_t *tick_view = replay_current(replay);
            if (tick_view->placed) {
                break; /* the demo starts again */
            }
            game->state.params = tick_view->game->params;
            game_run(game, tick_view->commands[0], 1);
            assert_int_equal(digest_fields(&game->state), digest_fields(tick_view->game));
        }
        assert_true(replay_tick(replay) > 200);
        sc_game_destroy(game);
        sc_array_release(&bytes);
        replay_destroy(replay);
    }
}

static void gameplay_steps_the_same_without_presentation(void **state) {
    (void)state;
    sc_game_options options = {1, .leaf_count = COUNT_OF(LEAVES), .leaves = LEAVES};
    sc_game *whole = game_of_text(ARENA, &options);
    options.gameplay_only = true;
    sc_game *bare = game_of_text(ARENA, &options);
    for (uint64_t tick = 0; tick < 1200; tick++) {
        game_run(whole, command_for(sc_mix64(tick / 45)), 1);
        game_run(bare, command_for(sc_mix64(tick / 45)), 1);
        assert_int_equal(sc_game_state_checksum(&bare->state),
                         sc_game_state_checksum(&whole->state));
    }
    assert_true(sc_game_state_size(bare) < sc_game_state_size(whole));
    sc_game_destroy(whole);
    sc_game_destroy(bare);
}

static void an_export_that_is_damaged_or_cut_short_is_refused(void **state) {
    (void)state;
    level_t *level = level_of_text(PLAIN "guards: [{at: [3, 0, 3]}]\n");
    sc_array bytes = export_of(level);
    sc_game *game = NULL;
    for (size_t i = 0; i < bytes.count; i++) {
        assert_int_not_equal(sc_game_load(bytes.items, i, &game, NULL), SC_OK);
        ((char *)bytes.items)[i] ^= 4;
        assert_int_not_equal(sc_game_load(bytes.items, bytes.count, &game, NULL), SC_OK);
        ((char *)bytes.items)[i] ^= 4;
    }
    assert_null(game);
    sc_array_release(&bytes);
    level_destroy(level);
}

/* A member with no row would be lost from a recording that starts in mid-game. */
static void assert_covers_its_struct(const char *name, const sc_schema *schema) {
    size_t covered = 0;
    bool has_list = false;
    for (const sc_member *member = schema->members; member < schema->members + schema->member_count;
         member++) {
        covered += member->size;
        has_list |= member->is_list;
        if (member->type == SC_MEMBER_STRUCT) {
            assert_covers_its_struct(member->name, member->schema);
        }
    }
    if (!has_list && covered != schema->size) {
        fail_msg("the rows for `%s` cover %zu of its %zu bytes", name, covered, schema->size);
    }
}

static void the_states_schemas_leave_no_byte_out(void **state) {
    (void)state;
    assert_covers_its_struct("the state", &SC_SNAPSHOT_SCHEMA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_minute_of_rollback_replays_with_the_same_fields,
                                        start_match, end_match),
        cmocka_unit_test_setup_teardown(a_recording_can_start_at_any_moment, start_match,
                                        end_match),
        cmocka_unit_test_setup_teardown(a_recording_that_a_crash_cut_off_opens, start_match,
                                        end_match),
        cmocka_unit_test_setup_teardown(one_cut_off_at_any_byte_opens_too, start_match, end_match),
        cmocka_unit_test(sentences_say_which_hero),
        cmocka_unit_test(a_recording_plays_on_another_level_by_name),
        cmocka_unit_test(every_built_in_level_plays_the_same_in_a_game),
        cmocka_unit_test(gameplay_steps_the_same_without_presentation),
        cmocka_unit_test(an_export_that_is_damaged_or_cut_short_is_refused),
        cmocka_unit_test(the_states_schemas_leave_no_byte_out),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
