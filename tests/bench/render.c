/* The speed and memory of `sconce render dungeon`: render SCONCE FOLDER [--quick].
 *
 * The program itself runs twice at 1280 x 720 on all cores, with everything on, writing files. Both
 * runs cover the same stretch of the demo, the second with ten times the frames. Frames a second
 * are by the clock, start-up included. Memory is the kernel's figure for the peak resident size; it
 * is an error if that passes 150 MiB, or grows by over a tenth with the frames. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/timing.h"

enum {
    TICKS = 1200,
    MAX_MEBIBYTES = 150
};

static const double MAX_GROWTH = 1.1;

/* Gives the peak memory in MiB. */
static double measure(char *sconce, char *folder, int every) {
    char ticks[32];
    char step[32];
    snprintf(ticks, sizeof ticks, "--ticks=1:%d", TICKS);
    snprintf(step, sizeof step, "--every=%d", every);
    char *const arguments[] = {sconce, "render", "dungeon", ticks, step, "-o", folder, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);

    const double start = clock_seconds(CLOCK_MONOTONIC);
    pid_t child = 0;
    int status = 0;
    struct rusage used;
    if (posix_spawn(&child, sconce, &quiet, NULL, arguments, environ) != 0 ||
        wait4(child, &status, 0, &used) != child || status != 0) {
        fprintf(stderr, "render: this failed: %s render dungeon %s %s -o %s\n", sconce, ticks, step,
                folder);
        exit(EXIT_FAILURE);
    }
    const double seconds = clock_seconds(CLOCK_MONOTONIC) - start;
    posix_spawn_file_actions_destroy(&quiet);

    const int frames = TICKS / every;
    const double mebibytes = (double)used.ru_maxrss / 1024;
    const double busy = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                        (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
    printf("render: %d frames at %.1f a second (real time is 60), %.1f ms of CPU each, peak %.1f "
           "MiB\n",
           frames, frames / seconds, busy * 1e3 / frames, mebibytes);
    return mebibytes;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: render SCONCE FOLDER [--quick]\n", stderr);
        return EXIT_FAILURE;
    }
    const int every = argc > 3 ? 6 : 1;
    const double few = measure(argv[1], argv[2], 10 * every);
    const double many = measure(argv[1], argv[2], every);
    if (many > MAX_MEBIBYTES || many > few * MAX_GROWTH) {
        fputs("render: it took too much memory\n", stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
