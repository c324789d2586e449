/* How Sconce bears many guards and large levels. The peer is real time.
 *
 * Crowds: a hunt (see chase.h) by 50 and by 256 guards, on two public levels and on hills. Under
 * 90% of the guards alert is an error.
 *
 * Growth: the hills are an OBJ file of 0.5 m cells with a tower every 6 m, made wider to make more
 * triangles. A new process opens each size with one guard in it, as `sconce play` would, which
 * gives the time to load, the nav graph included, and the peak memory. A hunt by 50 guards then
 * gives the cost of a tick.
 *
 * Play: the built-in dungeon's demo, with its autopilot and its history. All times are CPU
 * times. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/chase.h"
#include "bench/timing.h"
#include "replay/replay.h"

enum {
    CROWD = 50,
    TOWER_SPACING = 12, /* cells */
    MAX_ROUNDS = 3
};

static const double FRAME = 1.0 / SC_TICK_RATE;
static const double CELL = 0.5;
static const int32_t HILL_CELLS[] = {100, 316, 1000}; /* along a side */

typedef struct bench {
    char mesh[PATH_MAX];
    bool quick;
    double slowest_crowd, slowest_horde, worst_tick; /* seconds a tick */
} bench_t;

static void give_up(const char *why) {
    fprintf(stderr, "scale: %s\n", why);
    exit(1);
}

static level_t *open_mesh(const char *path, const level_options_t *options) {
    level_t *level = NULL;
    sc_error error;
    if (level_load(path, options, &level, &error) != SC_OK) {
        give_up(error.message);
    }
    return level;
}

static replay_t *start_run(level_t *level) {
    replay_t *replay = NULL;
    sc_error error;
    if (replay_create(level, &(replay_setup_t){0}, &replay, &error) != SC_OK) {
        give_up(error.message);
    }
    return replay;
}

/* ---- Crowds ---- */

static chase_result_t time_chase(const bench_t *b, const level_t *level, uint32_t guards) {
    const chase_size_t size = b->quick ? (chase_size_t){guards, guards > CROWD ? 300 : 600, 1}
                                       : (chase_size_t){guards, 1800, MAX_ROUNDS};
    const chase_result_t result = chase_in(level, size);
    if (result.alert_share < 0.9) {
        give_up("the guards were not kept alert");
    }
    return result;
}

static void time_crowds(bench_t *b, const level_t *level) {
    static const uint32_t SIZES[] = {CROWD, SC_MAX_GUARDS};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        const chase_result_t r = time_chase(b, level, SIZES[i]);
        printf("%-14s %9u %6u %8.3f %8.2f %11.1f %5.0f%% %5.2f %5d\n", level->name,
               sc_world_triangle_count(level->desc.world), SIZES[i], r.mean_tick * 1e3,
               r.worst_tick * 1e3, FRAME / r.mean_tick, r.alert_share * 100, r.pace, r.hits);
        if (SIZES[i] == CROWD) {
            b->slowest_crowd = fmax(b->slowest_crowd, r.mean_tick);
            b->worst_tick = fmax(b->worst_tick, r.worst_tick);
        } else {
            b->slowest_horde = fmax(b->slowest_horde, r.mean_tick);
        }
    }
}

static void time_crowds_in(bench_t *b, const char *path, const level_options_t *options) {
    level_t *level = open_mesh(path, options);
    time_crowds(b, level);
    level_destroy(level);
}

static void time_public_crowds(bench_t *b) {
    const char *folder = getenv("FILES");
    if (folder == NULL || folder[0] == '\0') {
        puts("(room-64-64-8 and dungeon.obj are left out: give their folder as FILES)");
        return;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/room-64-64-8.map", folder);
    time_crowds_in(b, path, NULL);
    snprintf(path, sizeof path, "%s/dungeon.obj", folder);
    time_crowds_in(b, path, &(level_options_t){.has_hero = true, .hero = {0, 9.998, -20}});
}

/* ---- Growth ---- */

static const level_options_t AT_THE_MIDDLE = {.has_hero = true};

static double hill_height(int32_t column, int32_t row) {
    const bool tower = abs(column) % TOWER_SPACING / 2 == 3 && abs(row) % TOWER_SPACING / 2 == 3;
    return sin(column * CELL / 4) * cos(row * CELL / 5) + (tower ? 3 : 0);
}

static void write_hills(const char *path, int32_t cells) {
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        give_up("cannot write the hills");
    }
    for (int32_t row = -cells / 2; row <= cells / 2; row++) {
        for (int32_t column = -cells / 2; column <= cells / 2; column++) {
            fprintf(file, "v %g %.4f %g\n", column * CELL, hill_height(column, row), row * CELL);
        }
    }
    for (int32_t cell = 0; cell < cells * cells; cell++) {
        const int32_t near = 1 + cell + cell / cells;
        const int32_t far = near + cells + 1;
        fprintf(file, "f %d %d %d\nf %d %d %d\n", near, far, far + 1, near, far + 1, near + 1);
    }
    if (fclose(file) != 0) {
        give_up("cannot write the hills");
    }
}

/* The new process's whole job. */
static int open_hills(const char *mesh) {
    static const char TEXT[] = "{sconce: 1, solids: [{mesh: hills.obj}], hero: {at: [0, 0, 0]},"
                               " guards: [{at: [0, 0, 6], patrol: [[0, 0, 6], [0, 0, -18]]}]}";
    level_t *level = NULL;
    sc_error error;
    if (level_load_text(mesh, TEXT, sizeof TEXT - 1, NULL, &level, &error) != SC_OK) {
        give_up(error.message);
    }
    replay_destroy(start_run(level));
    return 0;
}

static struct rusage cost_of_opening(const char *mesh) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        execl("/proc/self/exe", "scale", "--open", mesh, (char *)NULL);
        _exit(1);
    }
    struct rusage usage = {0};
    int status = 1;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        give_up("the hills did not open");
    }
    return usage;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* Peak memory is inherited by a new process, so all sizes are opened before any is played. */
static void time_growth(const bench_t *b) {
    const size_t sizes = b->quick ? COUNT_OF(HILL_CELLS) - 1 : COUNT_OF(HILL_CELLS);
    struct rusage costs[COUNT_OF(HILL_CELLS)];
    for (size_t i = 0; i < sizes; i++) {
        write_hills(b->mesh, HILL_CELLS[i]);
        costs[i] = cost_of_opening(b->mesh);
    }
    puts("triangles  load s  peak MiB  tick ms, 50 guards");
    for (size_t i = 0; i < sizes; i++) {
        write_hills(b->mesh, HILL_CELLS[i]);
        level_t *level = open_mesh(b->mesh, &AT_THE_MIDDLE);
        printf("%9u %7.2f %9.0f %8.3f\n", sc_world_triangle_count(level->desc.world),
               seconds_of(costs[i].ru_utime) + seconds_of(costs[i].ru_stime),
               (double)costs[i].ru_maxrss / 1024, time_chase(b, level, CROWD).mean_tick * 1e3);
        level_destroy(level);
    }
}

/* ---- Play ---- */

static void time_play(void) {
    double rates[MAX_ROUNDS];
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        replay_t *replay = start_run(open_mesh("dungeon", NULL));
        const int32_t ticks = replay_end(replay);
        const double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        replay_seek(replay, ticks);
        rates[round] = ticks / (clock_seconds(CLOCK_THREAD_CPUTIME_ID) - start);
        replay_destroy(replay);
    }
    printf("the built-in dungeon: %.0f whole-world ticks a second\n", median(rates, MAX_ROUNDS));
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--open") == 0) {
        return open_hills(argv[2]);
    }
    if (argc < 2) {
        give_up("usage: scale FOLDER [--quick]");
    }
    bench_t b = {.quick = argc > 2 && strcmp(argv[2], "--quick") == 0};
    snprintf(b.mesh, sizeof b.mesh, "%s/hills.obj", argv[1]);
    time_growth(&b);

    puts("\nlevel          triangles guards  tick ms worst ms x real time  alert   m/s  hits");
    time_public_crowds(&b);
    write_hills(b.mesh, HILL_CELLS[b.quick ? 0 : 1]);
    time_crowds_in(&b, b.mesh, &AT_THE_MIDDLE);
    remove(b.mesh);
    time_play();

    printf("ratio guards-50 %.1f\n", FRAME / b.slowest_crowd);
    printf("ratio guards-worst-tick %.1f\n", FRAME / b.worst_tick);
    printf("ratio guards-256 %.1f\n", FRAME / b.slowest_horde);
    return 0;
}
