/* A tick of the mover beside a tick of Jolt's CharacterVirtual.
 *
 * Both get the same triangles, capsule, step height, snap and seeded input: a run at full speed
 * that turns every second or so and jumps every five. A yard is rolling ground of 1 m cells with a
 * block, a ledge, a flight of stairs or a ramp every 5 m; the dense floor has 10 cm cells. The run
 * starts again somewhere else every ten seconds, so that the two stay on like ground and visit the
 * whole level. Sconce records its events and reasons, as it does in play.
 *
 * The two take turns, and the figure is the median of their CPU times. Distance walked, height
 * climbed and time on the ground show the work done; the first or the last over 10% apart is an
 * error. */
#include <string.h>

#include "base/trig.h"
#include "bench/race.h"
#include "bench/require.h"
#include "game/mover/mover.h"
#include "support/scene_builder.h"
#include "support/testing.h"

static const float SPEED = 4.2f;
static const float PLOT = 5; /* metres between obstacles */

typedef struct course {
    const char *name;
    int32_t cells;
    float cell_size;
    bool has_obstacles;
} course_t;

typedef struct walker {
    sc_mover mover;
    sc_mover_context context;
} walker_t;

static void place_ours(void *self, sc_vec3 foot) {
    walker_t *w = self;
    sc_mover_place(&w->mover, foot, 0, &w->context);
}

static bool tick_ours(void *self, sc_vec3 wish, bool jump, sc_vec3 *foot) {
    walker_t *w = self;
    sc_log_clear(w->context.log);
    sc_mover_tick(&w->mover, &(sc_mover_input){.wish = wish, .jump = jump}, &w->context);
    *foot = w->mover.foot;
    return w->mover.grounded;
}

static float rolling(float x, float z) {
    return 0.3f * sc_sin(0.35f * x) * sc_cos(0.3f * z) + 0.05f * sc_sin(1.3f * x + 0.9f * z);
}

static void add_obstacle(scene_builder_t *scene, float x, float z, uint64_t *seed) {
    const sc_vec3 low = {x + 1, rolling(x + 2, z + 2) - 0.2f, z + 1};
    const sc_vec3 far =
        vec_add(low, vec3(random_between(seed, 1.5f, 3), 0, random_between(seed, 1.5f, 3)));
    const ramp_side_t up = (ramp_side_t)random_between(seed, 0, 4);
    switch ((int32_t)random_between(seed, 0, 4)) {
    case 0:
        scene_box(scene, low, vec_add_y(far, 2));
        break;
    case 1:
        scene_box(scene, low, vec_add_y(far, 0.4f));
        break;
    case 2:
        scene_stairs(scene, low, vec_add_y(far, 1), up, 5);
        break;
    default:
        scene_ramp(scene, low, vec_add_y(far, 1), up);
    }
}

static float half_width(const course_t *c) {
    return (float)c->cells * c->cell_size / 2;
}

static void build_course(scene_builder_t *scene, const course_t *c) {
    const float half = half_width(c);
    scene_terrain(scene, c->cells, c->cell_size, rolling);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float edge = (float)side * half;
        scene_box(scene, vec3(edge, -1, -half), vec3(edge + (float)side, 5, half));
        scene_box(scene, vec3(-half, -1, edge), vec3(half, 5, edge + (float)side));
    }
    uint64_t seed = 1;
    const int32_t plots = c->has_obstacles ? (int32_t)(2 * half / PLOT) : 0;
    for (int32_t row = 0; row < plots; row++) {
        for (int32_t column = 0; column < plots; column++) {
            add_obstacle(scene, (float)column * PLOT - half, (float)row * PLOT - half, &seed);
        }
    }
    scene_finish(scene);
}

/* It starts on a corner between plots, where nothing stands. */
static void plan_leg(leg_t *plan, const course_t *c, uint64_t *seed) {
    const float plots = floorf(2 * half_width(c) / PLOT);
    const float x = floorf(random_between(seed, 1, plots)) * PLOT - half_width(c);
    const float z = floorf(random_between(seed, 1, plots)) * PLOT - half_width(c);
    plan->start = vec3(x, rolling(x, z) + 0.04f, z);
    float yaw = random_between(seed, 0, 360);
    for (int32_t tick = 0; tick < LEG_TICKS; tick++) {
        if (random_between(seed, 0, SC_TICK_RATE) < 1) {
            yaw += random_between(seed, -150, 150);
        }
        plan->wishes[tick] = vec_scale(sc_yaw_direction(yaw), SPEED);
        plan->jumps[tick] = random_between(seed, 0, 5 * SC_TICK_RATE) < 1;
    }
}

static double measure(const course_t *c, bool quick) {
    scene_builder_t scene = {0};
    build_course(&scene, c);
    printf("mover: %s, %u triangles\n", c->name, sc_world_triangle_count(scene.world));

    const int32_t leg_count = quick ? 20 : 100;
    leg_t *legs = calloc((size_t)leg_count, sizeof *legs);
    sc_log log;
    require(legs != NULL && sc_log_init(&log, 1, 0, NULL) == SC_OK, "out of memory");
    uint64_t seed = 2;
    for (int32_t i = 0; i < leg_count; i++) {
        plan_leg(&legs[i], c, &seed);
    }
    const sc_mover_params params = sc_params_default().mover;
    walker_t sconce = {.context = {&params, &scene.query_world, sc_query_cache_create(), &log}};
    const runner_t runners[] = {{"Sconce", &sconce, place_ours, tick_ours},
                                jolt_runner("Jolt", scene.corners, scene.corner_count)};

    const double ratio = race(runners, COUNT_OF(runners), legs, leg_count, quick);
    sc_query_cache_destroy(sconce.context.cache);
    sc_log_release(&log);
    jolt_destroy(runners[1].self);
    free(legs);
    scene_release(&scene);
    return ratio;
}

int main(int argc, char **argv) {
    const bool quick = argc > 1 && strcmp(argv[1], "--quick") == 0;
    const double small = measure(&(course_t){"a small yard", 42, 1, true}, quick);
    const double large = measure(&(course_t){"a large yard", 262, 1, true}, quick);
    const double dense = measure(&(course_t){"a dense floor", 304, 0.1f, false}, quick);
    printf("ratio mover %.2f\nratio mover-dense %.2f\n", fmin(small, large), dense);
    return 0;
}
