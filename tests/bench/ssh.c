/* How the terminal feels over a slow link.
 *
 * OpenSSH's client runs on an 80 x 24 terminal, emulated by libvterm, and reaches a real sshd on
 * the loopback interface through a relay that carries 1 Mbit/s each way, uncompressed. The
 * dungeon's demo plays for a minute in each view: in characters, or as VIEW:kitty or VIEW:sixel in
 * real pixels, 10 x 20 to a cell, which the emulator receives but does not draw. A few times a
 * second a key changes the speed of play, and the delay is from writing that key until the header
 * shows the new speed. The first and last quarters tell whether the delay grows. Frames are counted
 * by the question that ends each. Then play is paused and stepped, while the full picture is on its
 * way. Once that has come, the bytes sent and the server's processor time are read.
 *
 * The time to the first screen is on a local terminal: from starting the program until its first
 * frame is whole. There is no peer, so there is no ratio. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/slow_link.h"
#include "bench/timing.h"
#include "support/emulator.h"

#define TARGET_SECONDS 0.25
#define KEY_SECONDS 0.137 /* between keys; no multiple of a frame */
#define QUIET_SECONDS 0.7
#define SLOW_GEAR "1/2×"

enum {
    WIDTH = 80,
    HEIGHT = 24,
    MAX_KEYS = 16384,
    STEPS = 8,
    STARTS = 9
};

static const char *const VIEWS[] = {"top",           "quarter",       "follow",
                                    "quarter:kitty", "quarter:sixel", NULL};
static const char *const QUICK_VIEWS[] = {"top", "quarter", "quarter:sixel", NULL};

typedef struct plan {
    const char *sconce;
    const ssh_server_t *server;
    double play_seconds, pause_seconds;
} plan_t;

static void watch_for(emulator_t *tty, double seconds) {
    const double until = emulator_clock() + seconds;
    while (!tty->ended && emulator_clock() < until) {
        emulator_pump(tty, until - emulator_clock());
    }
}

static int count_frames(const char *bytes) {
    int count = 0;
    for (; (bytes = strstr(bytes, "\033[6n")); bytes++) {
        count++;
    }
    return count;
}

static void report_delays(const char *view, double *delays, size_t count) {
    const size_t quarter = count / 4;
    const double early = median(delays, quarter);
    const double late = median(delays + count - quarter, quarter);
    const double usual = median(delays, count);
    const double worst = delays[count - 1]; /* they are now in order */
    printf("ssh: %-13s key to screen %.3f s, at worst %.3f s of %zu keys (%s %.2f s); "
           "first quarter %.3f s, last %.3f s\n",
           view, usual, worst, count, worst < TARGET_SECONDS ? "under" : "NOT UNDER",
           TARGET_SECONDS, early, late);
}

static bool measure_play(emulator_t *tty, const plan_t *how, const char *view) {
    double delays[MAX_KEYS];
    size_t count = 0;
    const size_t first_byte = tty->received_size;
    const double start = emulator_clock();
    while (count < 4 || (count < MAX_KEYS && emulator_clock() - start < how->play_seconds)) {
        const bool slows = !strstr(tty->text, SLOW_GEAR);
        const double pressed = emulator_clock();
        emulator_type(tty, slows ? "(" : ")");
        if (!(slows ? emulator_wait_for : emulator_wait_gone)(tty, SLOW_GEAR)) {
            return false;
        }
        delays[count++] = emulator_clock() - pressed;
        watch_for(tty, slows ? 0 : 2 * KEY_SECONDS); /* most of the time is at full speed */
    }
    const double seconds = emulator_clock() - start;
    report_delays(view, delays, count);
    printf("ssh: %-13s %.1f frames/s, %.0f kbit/s\n", view,
           count_frames(tty->received + first_byte) / seconds,
           (double)(tty->received_size - first_byte) * 8 / 1000 / seconds);
    return true;
}

static long long first_number_in(const char *path) {
    char line[64] = "";
    FILE *in = fopen(path, "r");
    const bool read = in && fgets(line, sizeof line, in);
    if (in) {
        fclose(in);
    }
    return read ? strtoll(line, NULL, 10) : -1;
}

/* In nanoseconds, or -1. */
static long long server_cpu_time(const plan_t *how) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/player", how->server->folder);
    snprintf(path, sizeof path, "/proc/%lld/schedstat", first_number_in(path));
    return first_number_in(path);
}

/* Returns how long the bytes went on coming. */
static double wait_for_quiet(emulator_t *tty) {
    const double start = emulator_clock();
    double last = start;
    for (size_t size = 0; size != tty->received_size && last - start < 60;) {
        size = tty->received_size;
        last = emulator_clock();
        emulator_pump(tty, QUIET_SECONDS);
    }
    return last - start;
}

static bool measure_steps(emulator_t *tty, const char *view) {
    emulator_type(tty, "p");
    if (!emulator_wait_for(tty, "paused")) {
        return false;
    }
    double worst = 0;
    for (int i = 0; i < STEPS; i++) {
        watch_for(tty, 2 * KEY_SECONDS);
        char next[32];
        snprintf(next, sizeof next, "tick %d ", emulator_tick(tty) - 1);
        const double pressed = emulator_clock();
        emulator_type(tty, ",");
        if (!emulator_wait_for(tty, next)) {
            return false;
        }
        worst = fmax(worst, emulator_clock() - pressed);
    }
    printf("ssh: %-13s a step shows at worst in %.3f s (%s %.2f s), and is whole %.1f s later\n",
           view, worst, worst < TARGET_SECONDS ? "under" : "NOT UNDER", TARGET_SECONDS,
           wait_for_quiet(tty));
    return true;
}

static bool measure_pause(emulator_t *tty, const plan_t *how, const char *view) {
    const size_t bytes = tty->received_size;
    const long long before = server_cpu_time(how);
    watch_for(tty, how->pause_seconds);
    printf("ssh: %-13s paused for %.1f s: %zu bytes, %lld ns of processor time\n", view,
           how->pause_seconds, tty->received_size - bytes, server_cpu_time(how) - before);
    return before > 0;
}

static bool measure_view(const plan_t *how, const char *view) {
    const char *folder = how->server->folder;
    const int name_length = (int)strcspn(view, ":");
    char line[2 * PATH_MAX];
    snprintf(line, sizeof line,
             "exec ssh -F %s/client bench 'echo $$ >%s/player; XDG_STATE_HOME=%s exec \"%s\" "
             "play --lang en --graphics %s'",
             folder, folder, folder, how->sconce,
             view[name_length] ? view + name_length + 1 : "off");
    emulator_t *tty = emulator_start(WIDTH, HEIGHT, line);
    if (!tty) {
        return false;
    }
    tty->skips_pictures = true;
    bool measured = emulator_wait_for(tty, "top view");
    snprintf(line, sizeof line, ":view %.*s\r", name_length, view);
    emulator_type(tty, line);
    snprintf(line, sizeof line, "%.*s view", name_length, view);
    measured = measured && emulator_wait_for(tty, line) && measure_play(tty, how, view) &&
               measure_steps(tty, view) && measure_pause(tty, how, view);
    if (!measured) {
        fprintf(stderr, "ssh: the %s view could not be measured. The screen:\n%s", view, tty->text);
    }
    emulator_type(tty, "q");
    emulator_wait_end(tty);
    emulator_close(tty);
    return measured;
}

static bool measure_start(const plan_t *how) {
    char line[2 * PATH_MAX];
    snprintf(line, sizeof line, "XDG_STATE_HOME=%s exec '%s'", how->server->folder, how->sconce);
    double times[STARTS];
    bool measured = true;
    for (size_t i = 0; i < STARTS && measured; i++) {
        const double start = emulator_clock();
        emulator_t *tty = emulator_start(WIDTH, HEIGHT, line);
        measured = tty && emulator_wait_frame(tty, "? help");
        times[i] = emulator_clock() - start;
        if (tty) {
            emulator_close(tty);
        }
    }
    if (measured) {
        printf("first screen: %.3f s, for the dungeon\n", median(times, STARTS));
    }
    return measured;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--relay") == 0) {
        return slow_link_relay((int)strtol(argv[2], NULL, 10));
    }
    char self[PATH_MAX];
    if (argc < 2 || !realpath(argv[0], self)) {
        fputs("Usage: ssh SCONCE [--quick] [--seconds N] [VIEW[:GRAPHICS]]...\n", stderr);
        return 2;
    }
    const bool quick = argc > 2 && strcmp(argv[2], "--quick") == 0;
    ssh_server_t server;
    plan_t how = {argv[1], &server, quick ? 1.2 : 60, quick ? 0.3 : 4};
    const char *const *views = (const char *const *)argv + 2 + quick;
    if (views[0] && views[1] && strcmp(views[0], "--seconds") == 0) {
        how.play_seconds = strtod(views[1], NULL);
        views += 2;
    }
    if (!*views) {
        views = quick ? QUICK_VIEWS : VIEWS;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    const bool started = ssh_server_start(&server, self);
    if (!started) {
        fputs("ssh: sshd did not start\n", stderr);
    }
    bool measured = started && measure_start(&how);
    for (; measured && *views; views++) {
        measured = measure_view(&how, *views);
    }
    ssh_server_stop(&server);
    return !measured;
}
