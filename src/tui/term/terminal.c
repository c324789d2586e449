/* A real terminal as a console: its modes, its signals and its input. */
#include "tui/term/console.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "base/scalar.h"
#include "platform/file.h"
#include "tui/term/curses.h"
#include "tui/term/decoder.h"
#include "tui/term/frame_limiter.h"

#define REPORTS_ON "\033[?1002h\033[?1006h\033[?1004h" /* mouse drags, in decimal; focus */
#define REPORTS_OFF "\033[?1004l\033[?1006l\033[?1002l"
#define ASK_CURSOR "\033[6n"
#define ASK_KITTY "\033[?u"
#define KITTY_ON "\033[>31u" /* every key's press, repeat and release, with its text */
#define KITTY_OFF "\033[<u"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define SCREEN_OFF "\033[m\033[?25h\033[?1049l" /* plain text, a cursor and the shell's screen */

#define DRAIN_SECONDS 0.5

static const int SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH};
static const int CRASH_SIGNALS[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

typedef struct terminal {
    console_t base;
    curses_t curses;
    struct sigaction old_actions[COUNT_OF(SIGNALS)];
    struct sigaction old_crash_actions[COUNT_OF(CRASH_SIGNALS)];
    struct termios shell_modes;
    graphics_probe_t probe;
    input_decoder_t decoder;
    char pending[1024];
    size_t pending_start, pending_end;
    int32_t unanswered;
    bool kitty, mouse, hung_up;
    bool has_images; /* of kitty's */
} terminal_t;

/* For the handler of a crash. */
static const terminal_t *open_terminal;

/* A handler writes its signal's number here, which wakes the poll. */
static int signal_pipe[2];

static void note_signal(int number) {
    const int saved = errno;
    const char byte = (char)number;
    const ssize_t ignored = write(signal_pipe[1], &byte, 1);
    (void)ignored;
    errno = saved;
}

static void restore_crash_actions(const terminal_t *tty) {
    for (size_t i = 0; i < COUNT_OF(CRASH_SIGNALS); i++) {
        sigaction(CRASH_SIGNALS[i], &tty->old_crash_actions[i], NULL);
    }
}

/* Curses cannot be trusted by now, so the shell gets its terminal back without it. */
static void leave_on_crash(int number) {
    const char *codes = open_terminal->kitty ? KITTY_OFF REPORTS_OFF PASTE_OFF SCREEN_OFF
                                             : REPORTS_OFF PASTE_OFF SCREEN_OFF;
    const char *images = open_terminal->has_images ? KITTY_DELETE_ALL : "";
    const ssize_t ignored =
        write(STDOUT_FILENO, images, strlen(images)) + write(STDOUT_FILENO, codes, strlen(codes));
    (void)ignored;
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &open_terminal->shell_modes);
    restore_crash_actions(open_terminal);
    raise(number);
}

static double read_clock(console_t *console) {
    (void)console;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void send_codes(const char *codes) {
    fputs(codes, stdout);
    fflush(stdout);
}

static input_event_t measure(terminal_t *tty) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
        tty->base.width = size.ws_col;
        tty->base.height = size.ws_row;
        tty->probe.tty_cell =
            (pixel_size_t){size.ws_xpixel / size.ws_col, size.ws_ypixel / size.ws_row};
    }
    if (tty->probe.cell.width > 0) { /* the font may have changed */
        send_codes(ASK_CELL_SIZE);
    }
    tty->base.graphics = graphics_chosen(&tty->probe);
    curses_resize(tty->base.width, tty->base.height);
    return (input_event_t){.kind = INPUT_REPAINT};
}

static input_event_t take_signal(terminal_t *tty) {
    char number = 0;
    if (read(signal_pipe[0], &number, 1) != 1) {
        return (input_event_t){0};
    }
    if (number == SIGTSTP) {
        return (input_event_t){.kind = INPUT_KEY, .key = CONTROL('z')};
    }
    return number == SIGWINCH || number == SIGCONT ? measure(tty)
                                                   : (input_event_t){.kind = INPUT_END};
}

/* Only once all that was pending has been decoded. */
static void take_bytes(terminal_t *tty) {
    const ssize_t size = read(STDIN_FILENO, tty->pending, sizeof tty->pending);
    if (size > 0) {
        tty->pending_start = 0;
        tty->pending_end = (size_t)size;
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        tty->hung_up = true;
    }
}

static input_event_t take_pending(terminal_t *tty) {
    input_event_t next;
    const size_t used =
        decoder_read(&tty->decoder, read_clock(&tty->base), tty->pending + tty->pending_start,
                     tty->pending_end - tty->pending_start, &next);
    tty->pending_start += used;
    if (next.kind == INPUT_CURSOR_REPORT) {
        tty->unanswered = maxi(tty->unanswered - 1, 0);
    }
    return next;
}

static input_event_t next_input(terminal_t *tty, double until) {
    input_event_t next = take_pending(tty);
    while (next.kind == INPUT_NOTHING && !tty->hung_up) {
        const double wait = fmin(until, decoder_deadline(&tty->decoder)) - read_clock(&tty->base);
        struct pollfd sources[] = {
            {signal_pipe[0], POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}, {tty->base.wake_fd, POLLIN, 0}};
        const int ready =
            poll(sources, COUNT_OF(sources), isinf(wait) ? -1 : (int)ceil(fmax(wait, 0) * 1000));
        if (sources[0].revents) {
            return take_signal(tty);
        }
        if (sources[2].revents) {
            return (input_event_t){.kind = INPUT_WAKE};
        }
        if (sources[1].revents) {
            take_bytes(tty);
        }
        const double now = read_clock(&tty->base);
        next = ready == 0 && now >= decoder_deadline(&tty->decoder) ? decoder_expire(&tty->decoder)
                                                                    : take_pending(tty);
        if (now >= until) {
            break;
        }
    }
    return tty->hung_up ? (input_event_t){.kind = INPUT_END} : next;
}

static input_event_t read_input(console_t *console, double until) {
    terminal_t *tty = (terminal_t *)console;
    const input_event_t next = next_input(tty, until);
    if (next.kind == INPUT_KITTY_REPORT && !tty->kitty) {
        tty->kitty = true;
        send_codes(KITTY_ON);
    }
    if (next.kind == INPUT_GRAPHICS_REPORT) {
        graphics_note(&tty->probe, next);
        console->graphics = graphics_chosen(&tty->probe);
    }
    if (next.kind == INPUT_REPAINT) { /* a shell may have had the terminal, and turned this off */
        send_codes(PASTE_ON);
    }
    return next.kind == INPUT_KEY && next.key == CONTROL('l') ? measure(tty) : next;
}

static void delete_images(terminal_t *tty) {
    send_codes(tty->has_images ? KITTY_DELETE_ALL : "");
    tty->has_images = false;
}

static void show(console_t *console, const console_frame_t *frame) {
    terminal_t *tty = (terminal_t *)console;
    if (frame->clears) {
        delete_images(tty);
        curses_clear();
    }
    curses_show(&tty->curses, frame->screen, frame->has_picture);
    if (frame->picture_size > 0) {
        tty->has_images = tty->has_images || console->graphics.protocol == GRAPHICS_KITTY;
        fwrite(frame->picture, 1, frame->picture_size, stdout);
        fflush(stdout);
    }
    if (tty->mouse == console->selecting) {
        tty->mouse = !console->selecting;
        send_codes(tty->mouse ? REPORTS_ON : REPORTS_OFF);
    }
    if (frame->asks) {
        send_codes(ASK_CURSOR);
        tty->unanswered++;
    }
}

/* An answer still on its way would be typed at the shell's prompt, so it is waited for. So would
 * the release of the key that left, which comes before the answer to one last question. */
static void end_reports(terminal_t *tty) {
    delete_images(tty);
    send_codes(tty->kitty ? KITTY_OFF REPORTS_OFF PASTE_OFF ASK_CURSOR : REPORTS_OFF PASTE_OFF);
    tty->unanswered += tty->kitty;
    tty->kitty = tty->mouse = false;
    tty->base.wake_fd = -1;
    const double until = read_clock(&tty->base) + DRAIN_SECONDS;
    while (tty->unanswered > 0 && !tty->hung_up && read_clock(&tty->base) < until) {
        next_input(tty, until);
    }
    tty->unanswered = 0;
}

static void suspend(console_t *console) {
    end_reports((terminal_t *)console);
    curses_leave();
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    kill(0, SIGTSTP); /* the whole job, so that the `make` of `make run` stops too */
    sigaction(SIGTSTP, &ours, NULL);
    curses_enter();
    note_signal(SIGCONT); /* for a repaint, even where no shell was there to stop the job */
    send_codes(PASTE_ON ASK_KITTY);
}

/* A multiplexer answers cursor reports itself, however far behind its own client is. */
static double byte_budget(void) {
    if (!getenv("TMUX") && !getenv("STY")) {
        return (double)INFINITY;
    }
    return getenv("SSH_CONNECTION") ? SLOW_LINK_BYTES : 10 * SLOW_LINK_BYTES;
}

/* Curses leaves alone the signals that already have a handler. */
static void catch_signals(terminal_t *tty) {
    const struct sigaction noting = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    const struct sigaction leaving = {.sa_handler = leave_on_crash};
    open_terminal = tty;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaction(SIGNALS[i], &noting, &tty->old_actions[i]);
    }
    for (size_t i = 0; i < COUNT_OF(CRASH_SIGNALS); i++) {
        sigaction(CRASH_SIGNALS[i], &leaving, &tty->old_crash_actions[i]);
    }
}

static void release(terminal_t *tty) {
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaction(SIGNALS[i], &tty->old_actions[i], NULL);
    }
    restore_crash_actions(tty);
    close(signal_pipe[0]);
    close(signal_pipe[1]);
    free(tty);
}

sc_result terminal_open(bool ascii, graphics_protocol_t graphics, console_t **opened,
                        sc_error *error) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return SC_FAIL(error, SC_IO_FAILED,
                       "play needs a terminal; use ssh -t, or else render, trace or why");
    }
    terminal_t *tty = calloc(1, sizeof *tty);
    if (!tty || pipe2(signal_pipe, O_CLOEXEC | O_NONBLOCK) != 0) {
        free(tty);
        return SC_FAIL(error, SC_IO_FAILED, "cannot open the terminal: %s", errno_text(errno));
    }
    tcgetattr(STDIN_FILENO, &tty->shell_modes);
    catch_signals(tty);
    const sc_result result = curses_open(&tty->curses, ascii, error);
    if (result != SC_OK) {
        release(tty);
        return result;
    }
    tty->base = (console_t){.width = 80,
                            .height = 24,
                            .colours = tty->curses.colours,
                            .ascii = ascii,
                            .byte_budget = byte_budget(),
                            .wake_fd = -1,
                            .now = read_clock,
                            .read = read_input,
                            .show = show,
                            .suspend = suspend};
    const bool is_plain = ascii || tty->curses.colours == 0;
    tty->probe.wanted = graphics == GRAPHICS_AUTO && is_plain ? GRAPHICS_OFF : graphics;
    send_codes(graphics_questions(&tty->probe));
    measure(tty);
    send_codes(PASTE_ON ASK_KITTY);
    *opened = &tty->base;
    return SC_OK;
}

void terminal_close(console_t *opened) {
    terminal_t *tty = (terminal_t *)opened;
    end_reports(tty);
    curses_close(&tty->curses);
    release(tty);
}
