/* A seeded random walk through machinery.yaml with every move on. Solids are posed here, from the
 * level's triangles and the public reports, and measured by support/distance.h. */
#include "support/game_fixture.h"

#include <math.h>
#include <stdlib.h>

#include "base/dvec3.h"
#include "game/game.h"
#include "replay/record.h"
#include "support/distance.h"
#include "support/loading.h"

enum {
    SEEDS = 5,
    TICKS = 3000,
    MAX_TRIANGLES = 400
};

static const char YARD[] = "tests/game/solids/machinery.yaml";
static const double MAX_OVERLAP = 0.002, LENS_CLEARANCE = 0.15; /* metres */

static const sc_value EVERY_MOVE[] = {
    {"jump.height", 1.6},       {"jump.time", 0.35},       {"jump.cut", 0.5},
    {"jump.apex_gravity", 0.5}, {"jump.air_jumps", 1},     {"move.fall_gravity", 1.6},
    {"move.brake", 2},          {"move.reverse", 2},       {"dash.speed", 12},
    {"camera.shoulder", 0.5},   {"camera.height_lag", 0.2}};

typedef struct walk {
    level_t *level;
    sc_game *game;
    uint64_t seed;
    sc_command commands[2];
    sc_triangle triangles[MAX_TRIANGLES]; /* of the solids that are there, where they are */
    uint32_t triangle_count;
    int32_t riding, pushed, blocked, crushed; /* ticks */
} walk_t;

static bool one_in(walk_t *walk, float ticks) {
    return random_between(&walk->seed, 0, ticks) < 1;
}

static void change_command(walk_t *walk, sc_command *command) {
    if (one_in(walk, 40)) {
        const float reach = one_in(walk, 4) ? 0 : 1.2f;
        command->move_x = random_between(&walk->seed, -reach, reach);
        command->move_z = random_between(&walk->seed, -reach, reach);
        command->steer_yaw = one_in(walk, 3);
        command->yaw = random_between(&walk->seed, -180, 180);
        command->pitch = one_in(walk, 3) ? random_between(&walk->seed, -60, 40) : 0;
    }
    command->jump ^= one_in(walk, command->jump ? 15 : 60);
    command->crouch ^= one_in(walk, command->crouch ? 40 : 150);
    command->dash = one_in(walk, 120);
    command->attack = one_in(walk, 100);
    command->use = one_in(walk, 100);
}

static sc_vec3 posed(const sc_world *world, const sc_solid_report *solid, sc_vec3 corner) {
    const sc_point from = dvec3_sub(sc_world_point(world, corner), solid->pivot);
    const double sine = sin(solid->yaw * M_PI / 180);
    const double cosine = cos(solid->yaw * M_PI / 180);
    const sc_point turned = {from.x * cosine + from.z * sine, from.y,
                             from.z * cosine - from.x * sine};
    return sc_world_local(world,
                          dvec3_add(dvec3_add(turned, solid->pivot), dvec3_of(solid->offset)));
}

static void pose_solids(walk_t *walk) {
    const sc_level_desc *desc = &walk->level->desc;
    walk->triangle_count = 0;
    for (uint32_t i = 0; i < desc->solid_count; i++) {
        sc_solid_report report;
        assert_ok(sc_game_solid(walk->game, (int32_t)i, &report, &error));
        for (uint32_t j = 0; j < desc->solids[i].triangle_count && report.on; j++) {
            const sc_triangle *t =
                sc_world_triangles(desc->world) + desc->solids[i].first_triangle + j;
            assert_true(walk->triangle_count < MAX_TRIANGLES);
            walk->triangles[walk->triangle_count++] =
                (sc_triangle){posed(desc->world, &report, t->a), posed(desc->world, &report, t->b),
                              posed(desc->world, &report, t->c), t->normal};
        }
    }
}

/* The winding number, which finds a capsule that is too deep in a solid to touch its faces. */
static double solids_round(const walk_t *walk, sc_vec3 point) {
    double angle = 0;
    for (const sc_triangle *t = walk->triangles; t < walk->triangles + walk->triangle_count; t++) {
        const sc_vec3 a = vec_normalize(vec_sub(t->a, point));
        const sc_vec3 b = vec_normalize(vec_sub(t->b, point));
        const sc_vec3 c = vec_normalize(vec_sub(t->c, point));
        angle += 2 * atan2f(vec_dot(a, vec_cross(b, c)),
                            1 + vec_dot(a, b) + vec_dot(b, c) + vec_dot(c, a));
    }
    return angle / (4 * M_PI);
}

static void expect(const walk_t *walk, int32_t actor, bool holds, const char *what, double value) {
    if (!holds) {
        const sc_vec3 foot = sc_game_state_mover(&walk->game->state, actor)->foot;
        fail_msg("tick %d, actor %d at (%.3f, %.3f, %.3f): %s %.4f", walk->game->state.header->tick,
                 actor, foot.x, foot.y, foot.z, what, value);
    }
}

static void check_capsule(const walk_t *walk, int32_t actor, const sc_mover *mover) {
    const sc_vec3 low = vec_add_y(mover->foot, mover->radius);
    const sc_vec3 high = vec_add_y(mover->foot, mover->height - mover->radius);
    const double overlap =
        mover->radius -
        distance_to_triangles(walk->triangles, walk->triangle_count, low, high, mover->radius);
    const double round = solids_round(walk, low);
    expect(walk, actor, overlap <= MAX_OVERLAP, "overlap", overlap);
    expect(walk, actor, round < 0.75, "winding number", round);
}

static void check_camera(const walk_t *walk, uint32_t slot) {
    const sc_game_state *state = &walk->game->state;
    const sc_camera *camera = &state->cameras[slot];
    const sc_mover *mover = &state->heroes[slot].mover;
    const int32_t actor = sc_hero_actor(slot);
    const double lens = distance_to_triangles(walk->triangles, walk->triangle_count,
                                              camera->position, camera->position, 0.2f);
    const double arm = distance_to_triangles(walk->triangles, walk->triangle_count, camera->pivot,
                                             camera->position, 0.02f);
    const sc_vec3 view = vec_normalize(vec_sub(camera->target, camera->position));
    float alignment = -1;
    for (int32_t tenths = 2; tenths <= 8; tenths++) {
        const sc_vec3 part = vec_add_y(mover->foot, mover->height * (float)tenths / 10);
        alignment = maxf(alignment, vec_dot(view, vec_normalize(vec_sub(part, camera->position))));
    }
    expect(walk, actor, lens >= LENS_CLEARANCE, "the lens is clear by", lens);
    expect(walk, actor, arm > 0.01, "the arm is clear by", arm);
    expect(walk, actor, alignment >= cos(state->params.camera.fov * M_PI / 360),
           "the hero is out of the frame, at a cosine of", alignment);
}

static void check_tick(walk_t *walk) {
    const sc_game_state *state = &walk->game->state;
    pose_solids(walk);
    for (int32_t actor = -2; actor < (int32_t)state->header->guard_count; actor++) {
        const sc_mover *mover = sc_game_state_mover(state, actor);
        if (mover != NULL) {
            check_capsule(walk, actor, mover);
            walk->riding += mover->grounded && vec_length(mover->deck_velocity) > 0;
        }
    }
    check_camera(walk, 0);
    check_camera(walk, 1);
    walk->pushed += game_reason(walk->game, SC_SOLID_PUSHED) != NULL;
    walk->blocked += game_reason(walk->game, SC_SOLID_BLOCKED) != NULL;
    walk->crushed += game_reason(walk->game, SC_CRUSHED) != NULL;
}

static void start_game(walk_t *walk, uint64_t seed) {
    sc_array bytes = export_of(walk->level);
    sc_game_destroy(walk->game);
    assert_ok(sc_game_load(bytes.items, bytes.count, &walk->game, &error));
    sc_array_release(&bytes);
    walk->seed = seed;
    for (size_t i = 0; i < COUNT_OF(EVERY_MOVE); i++) {
        assert_ok(sc_game_set(walk->game, EVERY_MOVE[i].name, EVERY_MOVE[i].value, &error));
    }
    assert_ok(sc_game_add_hero(walk->game, (sc_point){2, 0, -2}, 0, NULL, &error));
}

static void step(walk_t *walk) {
    change_command(walk, &walk->commands[0]);
    change_command(walk, &walk->commands[1]);
    assert_ok(sc_game_step(walk->game, walk->commands, 2, &error));
}

static int open_yard(void **state) {
    walk_t *walk = calloc(1, sizeof *walk);
    *state = walk;
    walk->level = level_of_file(YARD, NULL);
    return 0;
}

static int close_yard(void **state) {
    walk_t *walk = *state;
    sc_game_destroy(walk->game);
    level_destroy(walk->level);
    free(walk);
    return 0;
}

static void nobody_overlaps_a_solid_and_cameras_keep_their_promises(void **state) {
    walk_t *walk = *state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        start_game(walk, seed);
        for (int32_t tick = 0; tick < TICKS; tick++) {
            step(walk);
            check_tick(walk);
        }
    }
    assert_true(walk->riding > 1000 && walk->pushed > 50 && walk->blocked > 10 &&
                walk->crushed > 2);
}

/* The other game has been elsewhere, so its caches and trees are not the same. */
static void a_saved_state_plays_on_alike_in_another_game(void **state) {
    walk_t *walk = *state;
    walk_t other = {.level = walk->level};
    start_game(walk, 1);
    start_game(&other, 2);
    const size_t size = sc_game_state_size(walk->game);
    char *saved = malloc(size);
    for (int32_t tick = 0; tick < TICKS; tick++) {
        if (tick % 100 == 50) {
            assert_ok(sc_game_save(walk->game, saved, size, NULL, &error));
            assert_ok(sc_game_restore(other.game, saved, size, &error));
        }
        step(walk);
        if (tick % 100 < 50) {
            step(&other);
        } else {
            assert_ok(sc_game_step(other.game, walk->commands, 2, &error));
            assert_int_equal(sc_game_hash(other.game), sc_game_hash(walk->game));
        }
    }
    free(saved);
    sc_game_destroy(other.game);
}

static void a_game_recorded_in_mid_run_replays_and_rewinds(void **state) {
    walk_t *walk = *state;
    sc_array file = {0};
    uint64_t hashes[TICKS / 3 + 1];
    start_game(walk, 3);
    for (int32_t tick = 0; tick < 200; tick++) {
        step(walk);
    }
    assert_ok(sc_game_record(walk->game, append_bytes, &file, &error));
    for (size_t tick = 1; tick < COUNT_OF(hashes); tick++) {
        step(walk);
        hashes[tick] = sc_game_hash(walk->game);
    }
    assert_ok(sc_game_end_recording(walk->game, &error));
    assert_true(append_bytes(&file, "", 1));
    replay_t *replay = replay_of_text(file.items);
    for (int32_t tick = TICKS / 3; tick > 0; tick -= 37) {
        replay_seek(replay, tick);
        finish_work(replay);
        assert_int_equal(hash_now(replay), hashes[tick]);
    }
    replay_destroy(replay);
    sc_array_release(&file);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_yard, close_yard)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(nobody_overlaps_a_solid_and_cameras_keep_their_promises),
        TEST(a_saved_state_plays_on_alike_in_another_game),
        TEST(a_game_recorded_in_mid_run_replays_and_rewinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
