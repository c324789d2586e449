/* What a command that takes a while needs: Ctrl-C, a clock, and a line that is drawn over. */
#include <signal.h>
#include <time.h>

#include "cli/cli.h"

#define CLEAR_LINE "\r\033[K"
#define NO_WRAP "\033[?7l"
#define WRAP "\033[?7h"

static volatile sig_atomic_t interruption;

static void note_interruption(int signal_number) {
    interruption = signal_number;
}

void cli_catch_interruptions(void) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction once = {.sa_handler = note_interruption, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction before;
        if (sigaction(SIGNALS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(SIGNALS[i], &once, NULL);
        }
    }
}

bool cli_is_interrupted(void) {
    return interruption != 0;
}

void cli_pass_on_interruption(void) {
    if (interruption) {
        fflush(stdout);
        raise(interruption);
    }
}

double cli_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The line is not let wrap, so that it can be drawn over in a terminal of any width. */
void cli_show_progress(const char *line) {
    fprintf(stderr, CLEAR_LINE NO_WRAP "%s" WRAP, line);
}

void cli_clear_progress(void) {
    fputs(CLEAR_LINE, stderr);
}
