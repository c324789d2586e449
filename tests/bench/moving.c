/* A tick of a whole game with 200 moving solids, beside Jolt's CharacterVirtual among as many
 * kinematic bodies.
 *
 * The decks are boxes 6 m wide, over a floor: a third shuttle, a third are lifts and a third spin.
 * All move in every tick, and both sides are timed working out where to. The character runs in
 * circles on one and jumps every five seconds or so; every ten it starts again on another. Sconce
 * goes through sc_game_step, with no camera or poses, so vitals, triggers and reasons are counted.
 *
 * Jolt runs in two ways, and the quicker is the peer: with velocities and a physics step on one
 * thread, as its samples do; and with each body's pose and velocity set outright, and no step. */
#include <string.h>

#include "base/dvec3.h"
#include "base/trig.h"
#include "bench/race.h"
#include "bench/require.h"
#include "game/game.h"
#include "support/game_fixture.h"
#include "support/scene_builder.h"

enum {
    COLUMNS = 20,
    DECKS = 200
};

static const float SPEED = 4.2f;                  /* the hero's default */
static const float PITCH = 10;                    /* metres between decks */
static const float TURN_RATE = 5;                 /* degrees a tick, for a circle of radius 0.8 m */
static const sc_vec3 FLOOR_CORNER = {110, 0, 60}; /* it is 1 m thick */

static jolt_deck_t plan_deck(int32_t index, uint64_t *seed) {
    const int32_t row = index / COLUMNS;
    const int32_t column = index % COLUMNS;
    jolt_deck_t deck = {{(float)column * PITCH - 95, 1, (float)row * PITCH - 45},
                        .half = {3, 0.25f, 3}};
    if (index % 3 == 2) {
        deck.spin = floorf(random_between(seed, 10, 40));
    } else {
        deck.travel = index % 3 == 0 ? vec3(2, 0, 0) : vec3(0, 2, 0);
        deck.trip_ticks = 1 << (int32_t)random_between(seed, 7, 9);
    }
    return deck;
}

static void put_box(FILE *out, sc_vec3 low, sc_vec3 high) {
    fprintf(out, "  - box: [[%g, %g, %g], [%g, %g, %g]]\n", low.x, low.y, low.z, high.x, high.y,
            high.z);
}

static sc_game *make_game(const jolt_deck_t *decks, sc_aabb floor) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    require(out != NULL, "out of memory");
    fputs("sconce: 1\nhero: {at: [0, 0, 0]}\nsolids:\n", out);
    put_box(out, floor.low, floor.high);
    for (const jolt_deck_t *deck = decks; deck < decks + DECKS; deck++) {
        put_box(out, vec_sub(deck->centre, deck->half), vec_add(deck->centre, deck->half));
        if (deck->trip_ticks == 0) {
            fprintf(out, "    spin: %g\n", deck->spin);
        } else {
            fprintf(out, "    move: {path: [[%g, %g, %g]], speed: %.9g}\n", deck->travel.x,
                    deck->travel.y, deck->travel.z,
                    vec_length(deck->travel) * SC_TICK_RATE / (float)deck->trip_ticks);
        }
    }
    fclose(out);
    sc_game_options options = sc_default_game_options();
    options.gameplay_only = true;
    sc_game *game = game_of_text(text, &options);
    free(text);
    return game;
}

static void place_ours(void *self, sc_vec3 foot) {
    require(sc_game_place(self, SC_HERO, dvec3_of(foot), NULL) == SC_OK, "cannot place the hero");
}

static bool tick_ours(void *self, sc_vec3 wish, bool jump, sc_vec3 *foot) {
    sc_game *game = self;
    sc_game_step(game, &(sc_command){wish.x / SPEED, wish.z / SPEED, .jump = jump}, 1, NULL);
    const sc_mover *mover = &game->state.heroes[0].mover;
    const sc_point at = sc_world_point(game->query_world.world, mover->foot);
    *foot = vec3((float)at.x, (float)at.y, (float)at.z);
    return mover->grounded && sc_query_body_of(&game->query_world, mover->ground_triangle) != NULL;
}

static void plan_leg(leg_t *leg, const jolt_deck_t *decks, uint64_t *seed) {
    leg->deck = &decks[(int32_t)random_between(seed, 0, DECKS)];
    leg->start = vec_add(leg->deck->centre, vec3(-0.8f, leg->deck->half.y + 0.03f, 0));
    for (int32_t tick = 0; tick < LEG_TICKS; tick++) {
        leg->wishes[tick] = vec_scale(sc_yaw_direction(TURN_RATE * (float)tick), SPEED);
        leg->jumps[tick] = random_between(seed, 0, 5 * SC_TICK_RATE) < 1;
    }
}

int main(int argc, char **argv) {
    const bool quick = argc > 1 && strcmp(argv[1], "--quick") == 0;
    const int32_t leg_count = quick ? 9 : 30;
    const sc_aabb floor = {vec_add_y(vec_scale(FLOOR_CORNER, -1), -1), FLOOR_CORNER};
    uint64_t seed = 3;
    jolt_deck_t decks[DECKS];
    for (int32_t i = 0; i < DECKS; i++) {
        decks[i] = plan_deck(i, &seed);
    }
    leg_t *legs = calloc((size_t)leg_count, sizeof *legs);
    require(legs != NULL, "out of memory");
    for (int32_t i = 0; i < leg_count; i++) {
        plan_leg(&legs[i], decks, &seed);
    }
    scene_builder_t scene = {0};
    scene_box(&scene, floor.low, floor.high);
    scene_finish(&scene);
    const runner_t runners[] = {{"Sconce", make_game(decks, floor), place_ours, tick_ours},
                                jolt_runner("Jolt, stepped", scene.corners, scene.corner_count),
                                jolt_runner("Jolt, posed", scene.corners, scene.corner_count)};
    jolt_add_decks(runners[1].self, decks, DECKS, true);
    jolt_add_decks(runners[2].self, decks, DECKS, false);

    printf("mover: riding among %d moving solids; only a deck counts as ground\n", DECKS);
    printf("ratio mover-moving %.2f\n", race(runners, COUNT_OF(runners), legs, leg_count, quick));
    sc_game_destroy(runners[0].self);
    jolt_destroy(runners[1].self);
    jolt_destroy(runners[2].self);
    scene_release(&scene);
    free(legs);
    return 0;
}
