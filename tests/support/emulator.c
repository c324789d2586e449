/* Passes bytes between a child and libvterm, which answers its questions as a terminal does. */
#include "support/emulator.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PATIENCE_SECONDS 60.0
#define ASK_CURSOR "\033[6n"

double emulator_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void become(const char *command) {
    static const char *const UNWANTED[] = {"TMUX",   "STY",         "NO_COLOR", "SSH_CONNECTION",
                                           "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANGUAGE",
                                           "LINES",  "COLUMNS"};
    for (size_t i = 0; i < sizeof UNWANTED / sizeof UNWANTED[0]; i++) {
        unsetenv(UNWANTED[i]);
    }
    setenv("TERM", "xterm-256color", 1);
    setenv("LANG", "C.UTF-8", 1);
    signal(SIGHUP, SIG_DFL);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

emulator_t *emulator_start(int width, int height, const char *command) {
    emulator_t *tty = calloc(1, sizeof *tty);
    if (!tty) {
        return NULL;
    }
    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    tty->child = forkpty(&tty->master, NULL, NULL, &size);
    if (tty->child == 0) {
        become(command);
    }
    if (tty->child < 0) {
        free(tty);
        return NULL;
    }
    tty->width = width;
    tty->height = height;
    tty->term = vterm_new(height, width);
    vterm_set_utf8(tty->term, 1);
    vterm_screen_enable_altscreen(vterm_obtain_screen(tty->term), 1);
    vterm_screen_reset(vterm_obtain_screen(tty->term), 1);
    return tty;
}

int emulator_close(emulator_t *tty) {
    int status = 0;
    close(tty->master);
    waitpid(tty->child, &status, 0);
    vterm_free(tty->term);
    free(tty->received);
    free(tty);
    return status;
}

static void send_bytes(emulator_t *tty, const char *bytes, size_t size) {
    if (size > 0 && write(tty->master, bytes, size) != (ssize_t)size) {
        tty->ended = true;
    }
}

void emulator_type(emulator_t *tty, const char *bytes) {
    send_bytes(tty, bytes, strlen(bytes));
}

VTermScreenCell emulator_cell(const emulator_t *tty, int x, int y) {
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(vterm_obtain_screen(tty->term), (VTermPos){.row = y, .col = x}, &cell);
    return cell;
}

static void read_screen(emulator_t *tty) {
    size_t size = 0;
    for (int y = 0; y < tty->height; y++) {
        const VTermRect row = {y, y + 1, 0, tty->width};
        size += vterm_screen_get_text(vterm_obtain_screen(tty->term), tty->text + size,
                                      sizeof tty->text - size - 2, row);
        tty->text[size++] = '\n';
    }
    tty->text[size] = '\0';
}

void emulator_resize(emulator_t *tty, int width, int height) {
    tty->width = width;
    tty->height = height;
    vterm_set_size(tty->term, height, width);
    ioctl(tty->master, TIOCSWINSZ,
          &(struct winsize){.ws_row = (unsigned short)height, .ws_col = (unsigned short)width});
    read_screen(tty);
}

/* libvterm 0.1 garbles a character that is split between two writes, so the start of one waits. */
static size_t whole_characters(const char *bytes, size_t size) {
    for (size_t back = 1; back <= 3 && back <= size; back++) {
        const unsigned char byte = (unsigned char)bytes[size - back];
        if (byte >= 0xc0) {
            return back < 2U + (byte >= 0xe0) + (byte >= 0xf0) ? size - back : size;
        }
    }
    return size;
}

/* An APC or a DCS runs from the byte after its ESC to a backslash after another. libvterm gets only
 * the first ESC and the backslash, which do nothing. */
static void show_bytes(emulator_t *tty, size_t start, size_t end) {
    const char *bytes = tty->received;
    for (size_t at = start; tty->skips_pictures && at < end; at++) {
        if (at == 0 || bytes[at - 1] != '\033') {
            continue;
        }
        if (!tty->in_picture && (bytes[at] == '_' || bytes[at] == 'P')) {
            vterm_input_write(tty->term, bytes + start, at - start);
            tty->in_picture = true;
        } else if (tty->in_picture && bytes[at] == '\\') {
            start = at;
            tty->in_picture = false;
        }
    }
    if (!tty->in_picture) {
        vterm_input_write(tty->term, bytes + start, end - start);
    }
}

void emulator_pump(emulator_t *tty, double seconds) {
    char bytes[8192];
    if (poll(&(struct pollfd){tty->master, POLLIN, 0}, 1, (int)(seconds * 1000)) <= 0) {
        return;
    }
    const ssize_t size = read(tty->master, bytes, sizeof bytes);
    char *grown = size > 0 ? realloc(tty->received, tty->received_size + (size_t)size + 1) : NULL;
    if (!grown) {
        tty->ended = true;
        return;
    }
    const size_t shown = whole_characters(grown, tty->received_size);
    tty->received = grown;
    memcpy(grown + tty->received_size, bytes, (size_t)size);
    tty->received_size += (size_t)size;
    grown[tty->received_size] = '\0';
    show_bytes(tty, shown, whole_characters(grown, tty->received_size));
    send_bytes(tty, bytes, vterm_output_read(tty->term, bytes, sizeof bytes));
    read_screen(tty);
}

typedef bool screen_test_fn(const emulator_t *tty, const char *text);

static bool wait_until(emulator_t *tty, screen_test_fn *seen, const char *text) {
    const double deadline = emulator_clock() + PATIENCE_SECONDS;
    while (!seen(tty, text) && !tty->ended && emulator_clock() < deadline) {
        emulator_pump(tty, 1);
    }
    return seen(tty, text);
}

static bool shows(const emulator_t *tty, const char *text) {
    return strstr(tty->text, text) != NULL;
}

static bool lacks(const emulator_t *tty, const char *text) {
    return !shows(tty, text);
}

static bool has_ended(const emulator_t *tty, const char *text) {
    (void)text;
    return tty->ended;
}

static bool shows_whole(const emulator_t *tty, const char *text) {
    const size_t length = strlen(ASK_CURSOR);
    return shows(tty, text) && tty->received_size >= length &&
           strcmp(tty->received + tty->received_size - length, ASK_CURSOR) == 0;
}

bool emulator_wait_for(emulator_t *tty, const char *text) {
    return wait_until(tty, shows, text);
}

bool emulator_wait_gone(emulator_t *tty, const char *text) {
    return wait_until(tty, lacks, text);
}

bool emulator_wait_end(emulator_t *tty) {
    return wait_until(tty, has_ended, NULL);
}

bool emulator_wait_frame(emulator_t *tty, const char *text) {
    return wait_until(tty, shows_whole, text);
}

int32_t emulator_tick(const emulator_t *tty) {
    const char *label = strstr(tty->text, "tick ");
    return label ? (int32_t)strtol(label + strlen("tick "), NULL, 10) : -1;
}
