/* The audit's speed, and how it grows. Flight is off throughout.
 *
 * Ratios: dungeon.obj is audited to the end, on one thread and on two, which must give the
 * same cells. The whole call is timed, though only the search's ticks are counted. The peer is the
 * bare mover, with its cache and its log, on the same mesh: from the audit's cells in turn it runs
 * for two seconds, turns now and then, and jumps so as to be in the air about as much as the search
 * is. `audit` compares CPU times, and `audit-threads` times by the clock.
 *
 * Growth: squares of rough terrain, with slopes too steep to climb, are searched to the end with
 * cells of 2 m, traps and all. Each is a new process on all cores, whose peak memory includes the
 * level's own. --quick leaves out the largest.
 *
 * Quake: the time to find each map's exit. */
#include <limits.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analysis/audit.h"
#include "base/rng.h"
#include "base/trig.h"
#include "bench/require.h"
#include "bench/timing.h"
#include "replay/replay.h"

enum {
    MAX_ROUNDS = 3,
    MOVER_TICKS = 4000000,
    LEG_TICKS = 2 * SC_TICK_RATE,
    TURN_TICKS = 30,
    JUMP_TICKS = 60,
    TERRAIN_STEP = 5 /* metres between its vertices */
};

static const int32_t TERRAIN_METRES[] = {150, 500, 1500};

typedef struct timed_audit {
    audit_report_t report;
    double cpu, wall;
} timed_audit_t;

static replay_t *open_level(const char *path, const level_options_t *options) {
    level_t *level = NULL;
    replay_t *replay = NULL;
    sc_setting no_flight;
    sc_error error = {0};
    const replay_setup_t setup = {{&no_flight, 1}, .forward_only = true};
    require(sc_setting_parse("battery.max=0", &no_flight, &error) == SC_OK &&
                level_load(path, options, &level, &error) == SC_OK &&
                replay_create(level, &setup, &replay, &error) == SC_OK,
            error.message);
    return replay;
}

static timed_audit_t time_audit(const replay_t *replay, const audit_options_t *options) {
    timed_audit_t timed = {.cpu = -clock_seconds(CLOCK_PROCESS_CPUTIME_ID),
                           .wall = -clock_seconds(CLOCK_MONOTONIC)};
    sc_error error = {0};
    require(audit_level(replay_level(replay), replay_current(replay)->game, options, &timed.report,
                        &error) == SC_OK,
            error.message);
    timed.cpu += clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    timed.wall += clock_seconds(CLOCK_MONOTONIC);
    return timed;
}

/* ---- Ratios ---------------------------------------------------------------------------------- */

/* Gives its ticks a second. */
static double time_mover(const sc_game_state *game, const audit_report_t *report) {
    const sc_query_world query_world = {.world = game->level->desc->world};
    sc_log log;
    require(sc_log_init(&log, 1, 0, NULL) == SC_OK, "out of memory");
    const sc_mover_context context = {&game->params.mover, &query_world, sc_query_cache_create(),
                                      &log};
    const double start = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    const uint32_t legs = MOVER_TICKS / LEG_TICKS;
    for (uint32_t leg = 0; leg < legs; leg++) {
        sc_mover mover;
        sc_mover_input input = {.jump = false};
        sc_mover_place(&mover, report->cells[(uint64_t)leg * report->cell_count / legs].foot, 0,
                       &context);
        for (uint32_t tick = 0; tick < LEG_TICKS; tick++) {
            if (tick % TURN_TICKS == 0) {
                const float yaw = rng_range(rng_of(leg, 0), tick, 0, 360);
                input.wish = vec_scale(sc_yaw_direction(yaw), game->params.vitals.speed);
            }
            input.jump = tick % JUMP_TICKS == JUMP_TICKS / 4;
            sc_log_clear(&log);
            sc_mover_tick(&mover, &input, &context);
        }
    }
    const double seconds = clock_seconds(CLOCK_THREAD_CPUTIME_ID) - start;
    sc_query_cache_destroy(context.cache);
    sc_log_release(&log);
    return legs * LEG_TICKS / seconds;
}

static bool have_same_cells(const audit_report_t *a, const audit_report_t *b) {
    bool same = a->ticks == b->ticks && a->cell_count == b->cell_count;
    for (uint32_t i = 0; same && i < a->cell_count; i++) {
        same = vec_distance(a->cells[i].foot, b->cells[i].foot) == 0 &&
               a->cells[i].tick == b->cells[i].tick;
    }
    return same;
}

static void time_ratios(const char *folder, size_t rounds) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/dungeon.obj", folder);
    replay_t *replay =
        open_level(path, &(level_options_t){.has_hero = true, .hero = {0, 9.998, -20}});
    audit_options_t options = audit_default_options();
    double ours[MAX_ROUNDS];
    double movers[MAX_ROUNDS];
    double gains[MAX_ROUNDS];
    for (size_t i = 0; i < rounds; i++) {
        options.threads = 1;
        timed_audit_t one = time_audit(replay, &options);
        options.threads = 2;
        timed_audit_t two = time_audit(replay, &options);
        require(have_same_cells(&one.report, &two.report), "two threads gave another report");
        ours[i] = (double)one.report.ticks / one.cpu;
        movers[i] = time_mover(replay_current(replay)->game, &one.report);
        gains[i] = one.wall / two.wall;
        audit_report_release(&one.report);
        audit_report_release(&two.report);
    }
    const double audit = median(ours, rounds);
    const double mover = median(movers, rounds);
    printf("audit: dungeon.obj, %.2f million ticks a second on one core; the bare mover, %.2f\n",
           audit / 1e6, mover / 1e6);
    printf("ratio audit %.2f\nratio audit-threads %.2f\n", audit / mover, median(gains, rounds));
    replay_destroy(replay);
}

/* ---- Growth ---------------------------------------------------------------------------------- */

static void write_terrain(const char *path, int32_t metres) {
    const int32_t steps = metres / TERRAIN_STEP;
    FILE *out = fopen(path, "w");
    require(out != NULL, "cannot write the terrain");
    for (int32_t row = -steps / 2; row <= steps / 2; row++) {
        for (int32_t column = -steps / 2; column <= steps / 2; column++) {
            const float x = (float)(column * TERRAIN_STEP);
            const float z = (float)(row * TERRAIN_STEP);
            const float hills = 9 * sc_sin(x / 31) * sc_sin(z / 37) + 3 * sc_sin(x / 9 + z / 13);
            const float rough =
                row == 0 && column == 0 ? 0 : rng_range(rng_of(row, column), 0, -1.5f, 1.5f);
            fprintf(out, "v %.0f %.3f %.0f\n", (double)x, (double)(hills + rough), (double)z);
        }
    }
    for (int32_t row = 0; row < steps; row++) {
        for (int32_t column = 0; column < steps; column++) {
            const int32_t a = row * (steps + 1) + column + 1;
            fprintf(out, "f %d %d %d %d\n", a, a + steps + 1, a + steps + 2, a + 1);
        }
    }
    require(fclose(out) == 0, "cannot write the terrain");
}

static void time_terrain(const char *path, int32_t metres) {
    replay_t *replay =
        open_level(path, &(level_options_t){.has_hero = true, .hero = {0, 0.5, 0}, .y_up = true});
    audit_options_t options = audit_default_options();
    options.cell = 2;
    options.budget = UINT64_MAX / 2;
    const timed_audit_t timed = time_audit(replay, &options);
    require(audit_is_decided(timed.report.checks), "the terrain's search was cut short");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%6d %9u %12.1f %8.1f %8.1f %9.0f %6u\n", metres, timed.report.cell_count,
           (double)timed.report.ticks / 1e6, timed.cpu, timed.wall, (double)usage.ru_maxrss / 1024,
           timed.report.trap_count);
}

static void time_growth(const char *folder, size_t sizes) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/terrain.obj", folder);
    puts("metres     cells  ticks (1e6)  CPU (s) wall (s) peak (MiB) traps");
    for (size_t i = 0; i < sizes; i++) {
        write_terrain(path, TERRAIN_METRES[i]);
        const pid_t child = fork();
        if (child == 0) {
            time_terrain(path, TERRAIN_METRES[i]);
            exit(EXIT_SUCCESS);
        }
        int status = 0;
        require(waitpid(child, &status, 0) == child && status == 0, "a terrain's audit failed");
    }
    remove(path);
}

/* ---- Quake ----------------------------------------------------------------------------------- */

static void time_exit(const char *folder, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/maps/%s", folder, name);
    replay_t *replay = open_level(path, NULL);
    level_check_t check = {.is_possible = true, .text = AUDIT_GOAL_CONDITION};
    require(sc_condition_parse(check.text, &replay_level(replay)->scope, &check.condition, NULL) ==
                SC_OK,
            "the goal is no condition");
    audit_options_t options = audit_default_options();
    options.checks = &check;
    options.check_count = 1;
    timed_audit_t timed = time_audit(replay, &options);
    require(audit_passes(timed.report.checks), "a Quake map's exit was not found");
    printf("audit: %s, the exit in %.1f million ticks, %.1f s of CPU; the route takes %.0f s\n",
           name, (double)timed.report.ticks / 1e6, timed.cpu,
           (double)timed.report.checks->run.route.ticks.count / SC_TICK_RATE);
    audit_report_release(&timed.report);
    replay_destroy(replay);
}

int main(int argc, char **argv) {
    require(argc > 1, "give a folder to work in");
    const bool quick = argc > 2 && strcmp(argv[2], "--quick") == 0;
    const char *files = getenv("FILES");
    setvbuf(stdout, NULL, _IOLBF, 0);
    /* First, so that the peak memory of each of its processes owes nothing to the rest. */
    time_growth(argv[1], COUNT_OF(TERRAIN_METRES) - (quick ? 1 : 0));
    if (files == NULL || files[0] == '\0') {
        puts("(the audit's ratios and the Quake maps are left out: give their folder as FILES)");
        return 0;
    }
    time_ratios(files, quick ? 1 : MAX_ROUNDS);
    time_exit(files, "lq_e0m1.map");
    time_exit(files, "lq_e0m7.map");
    return 0;
}
