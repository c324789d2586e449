/* A game that uses only the mover: its own hills and tuning, and random play. It records itself to
 * a file and prints where it was on each tick. Usage: game FILE SEED OFFSET */
#include <math.h>
#include <sconce.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 40,
    TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1),
    TICKS = 3000
};

static float roll(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 8) / (1 << 23) - 1;
}

/* A bowl, so that play stays in it, with bumps of every steepness and a stripe of each zone. */
static sc_world *make_hills(uint32_t *seed, double offset) {
    static sc_vec3 vertices[SIDE * SIDE];
    static uint32_t indices[3 * TRIANGLES];
    static uint8_t surfaces[TRIANGLES];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const float x = ((float)column - SIDE / 2.0f) * 0.9f;
            const float z = ((float)row - SIDE / 2.0f) * 0.9f;
            const float rim = fmaxf(fmaxf(fabsf(x), fabsf(z)) - 10, 0);
            vertices[row * SIDE + column] = (sc_vec3){x, rim * rim + 0.4f * roll(seed), z};
        }
    }
    for (size_t cell = 0; cell < TRIANGLES / 2; cell++) {
        const uint32_t corner = (uint32_t)(cell / (SIDE - 1) * SIDE + cell % (SIDE - 1));
        const uint32_t square[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
        for (size_t i = 0; i < 6; i++) {
            indices[6 * cell + i] = corner + square[i];
        }
        surfaces[2 * cell] = (uint8_t)(corner / SIDE % 6);
        surfaces[2 * cell + 1] = cell % 7 ? SC_ZONE_DESERT : SC_DEADLY;
    }
    const sc_solid hills = {.vertices = (const float *)vertices,
                            .indices = indices,
                            .surfaces = surfaces,
                            .vertex_count = SIDE * SIDE,
                            .triangle_count = TRIANGLES,
                            .at = {offset, 3.3, -offset}};
    sc_world *world = NULL;
    sc_world_create(&hills, 1, &world, NULL);
    return world;
}

static bool put(void *file, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static void play(sc_system *mover, uint32_t *seed, sc_point start) {
    sc_command command = {0};
    for (int tick = 1; tick <= TICKS; tick++) {
        if (roll(seed) > 0.94f) {
            command = (sc_command){.move_x = 1.3f * roll(seed),
                                   .move_z = roll(seed),
                                   .yaw = 900 * roll(seed),
                                   .pitch = 20 * roll(seed) - 10,
                                   .jump = roll(seed) > 0.2f,
                                   .steer_yaw = roll(seed) > 0};
        }
        if (tick % 500 == 0) {
            sc_set(mover, "stat.speed", 5 + 2 * roll(seed), NULL);
        }
        if (tick % 700 == 0) {
            sc_mover_put(mover, start, NULL);
        }
        sc_figure hero = {0};
        sc_mover_step(mover, &command, &hero, NULL);
        printf("%d,%.6f,%.6f,%.6f\n", tick, hero.foot.x, hero.foot.y, hero.foot.z);
    }
}

int main(int argc, char **argv) {
    if (argc != 4) {
        return EXIT_FAILURE;
    }
    uint32_t seed = (uint32_t)strtoul(argv[2], NULL, 10);
    const double offset = strtod(argv[3], NULL);
    const sc_value tuning[] = {{"capsule.radius", 0.41}, {"battery.max", 15}, {"fly.speed", 6}};
    const sc_mover_def def = {
        .at = {offset + 0.1, 4.7, -offset}, .yaw = 33, .values = tuning, .value_count = 3};
    sc_world *world = make_hills(&seed, offset);
    sc_system *mover = NULL;
    FILE *file = fopen(argv[1], "w");
    if (!file) {
        return EXIT_FAILURE;
    }
    sc_mover_create(world, &def, &mover, NULL);
    sc_set(mover, "jump.speed", 7.3, NULL);
    sc_mover_record(mover, put, file, NULL);
    play(mover, &seed, def.at);
    const bool whole = sc_mover_end_recording(mover, NULL) == SC_OK;
    sc_destroy(mover);
    sc_world_destroy(world);
    return fclose(file) == 0 && whole ? EXIT_SUCCESS : EXIT_FAILURE;
}
