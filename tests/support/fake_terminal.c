/* A console whose clock jumps to whenever the workbench next wants to wake. */
#include "support/fake_terminal.h"

#include <ftw.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "platform/file.h"
#include "support/replay_fixture.h"
#include "view/language.h"
#include "view/text.h"

static double read_clock(console_t *console) {
    return ((fake_terminal_t *)console)->time;
}

static input_event_t read_input(console_t *console, double until) {
    fake_terminal_t *terminal = (fake_terminal_t *)console;
    input_event_t next = terminal->queued;
    terminal->queued = (input_event_t){0};
    if (next.kind == INPUT_NOTHING) {
        terminal->bytes += decoder_read(&terminal->decoder, terminal->time, terminal->bytes,
                                        strlen(terminal->bytes), &next);
    }
    if (next.kind == INPUT_NOTHING &&
        decoder_deadline(&terminal->decoder) < terminal->time + 1.0 / TUI_DEFAULT_FPS) {
        next = decoder_expire(&terminal->decoder);
    }
    if (next.kind != INPUT_NOTHING) {
        return next;
    }
    if (poll(&(struct pollfd){console->wake_fd, POLLIN, 0}, 1, 0) > 0) {
        return (input_event_t){.kind = INPUT_WAKE};
    }
    if (terminal->answer_count > 0 && terminal->answers[0] <= fmin(until, terminal->deadline)) {
        terminal->time = fmax(terminal->time, terminal->answers[0]);
        memmove(terminal->answers, terminal->answers + 1,
                (size_t)--terminal->answer_count * sizeof(double));
        return (input_event_t){.kind = INPUT_CURSOR_REPORT};
    }
    terminal->asked_until = until;
    terminal->waiting = until > terminal->deadline && terminal->time >= terminal->deadline;
    terminal->time = fmax(terminal->time, fmin(until, terminal->deadline));
    return next;
}

static void show(console_t *console, const console_frame_t *frame) {
    fake_terminal_t *terminal = (fake_terminal_t *)console;
    const pane_t *screen = frame->screen;
    if (terminal->on_frame) {
        terminal->on_frame(terminal, frame);
    }
    assert_int_equal(pane_resize(&terminal->screen, screen->width, screen->height, NULL), SC_OK);
    char *at = terminal->text;
    for (int32_t y = 0; y < screen->height; y++) {
        for (int32_t x = 0; x < screen->width; x++) {
            const cell_t *here = pane_at(screen, x, y);
            *pane_at(&terminal->screen, x, y) = *here;
            at += here->glyph ? wcrtomb(at, (wchar_t)here->glyph, &(mbstate_t){0}) : 0;
        }
        *at++ = '\n';
    }
    *at = '\0';
    terminal->frames++;
    terminal->time += terminal->frame_cost;
    if (frame->asks && terminal->answer_count < (int32_t)COUNT_OF(terminal->answers)) {
        terminal->answers[terminal->answer_count++] = terminal->time + terminal->answer_delay;
    }
}

static sc_result load(const void *source, level_t **level, sc_error *error) {
    return level_load(source, NULL, level, error);
}

int fake_terminal_setup(void **state) {
    fake_terminal_t *terminal = malloc(sizeof *terminal);
    assert_non_null(terminal);
    *terminal = (fake_terminal_t){.tty = {80, 24, 256, .byte_budget = INFINITY, .now = read_clock,
                                          .read = read_input, .show = show},
                                  .options = {.fps = TUI_DEFAULT_FPS,
                                              .paused = true,
                                              .last = NO_TICK,
                                              .guard = SC_NO_GUARD,
                                              .reload = load,
                                              .source = terminal->path},
                                  .folder = "/tmp/sconce-test-XXXXXX",
                                  .bytes = ""};
    assert_non_null(mkdtemp(terminal->folder));
    setenv("XDG_STATE_HOME", terminal->folder, 1);
    setlocale(LC_CTYPE, "C.UTF-8");
    language_use(LANGUAGE_ENGLISH);
    *state = terminal;
    return 0;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *where) {
    (void)file;
    (void)kind;
    (void)where;
    return remove(path);
}

int fake_terminal_teardown(void **state) {
    fake_terminal_t *terminal = *state;
    fake_terminal_close(terminal);
    nftw(terminal->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    pane_release(&terminal->screen);
    free(terminal->exit_log);
    free(terminal);
    return 0;
}

void fake_terminal_save_level(const fake_terminal_t *terminal, const char *text) {
    assert_int_equal(file_write(terminal->path, 0, text, strlen(text), NULL), SC_OK);
}

fake_terminal_t *fake_terminal_open(void **state, const char *source) {
    fake_terminal_t *terminal = *state;
    fake_terminal_close(terminal);
    if (strchr(source, '\n')) {
        snprintf(terminal->path, sizeof terminal->path, "%s/level.yaml", terminal->folder);
        fake_terminal_save_level(terminal, source);
    } else {
        snprintf(terminal->path, sizeof terminal->path, "%s", source);
    }
    free(terminal->exit_log);
    terminal->options.exit_log = open_memstream(&terminal->exit_log, &terminal->exit_log_size);
    level_t *level = NULL;
    replay_t *replay = NULL;
    sc_error error;
    if (load(terminal->path, &level, &error) != SC_OK ||
        replay_create(level, &(replay_setup_t){0}, &replay, &error) != SC_OK ||
        tui_open(replay, &terminal->tty, &terminal->options, &terminal->workbench, &error) !=
            SC_OK) {
        fail_msg("%s", error.message);
    }
    fake_terminal_wait(terminal, 0);
    return terminal;
}

void fake_terminal_close(fake_terminal_t *terminal) {
    if (terminal->workbench) {
        const sc_result result = tui_close(terminal->workbench, NULL);
        terminal->workbench = NULL;
        fclose(terminal->options.exit_log);
        assert_int_equal(result, SC_OK);
    }
}

void fake_terminal_wait(fake_terminal_t *terminal, double seconds) {
    terminal->deadline = terminal->time + seconds;
    terminal->waiting = false;
    while (terminal->workbench && !terminal->waiting) {
        if (!tui_turn(terminal->workbench)) {
            fake_terminal_close(terminal);
        }
    }
}

void fake_terminal_type(fake_terminal_t *terminal, const char *bytes) {
    terminal->bytes = bytes;
    fake_terminal_wait(terminal, 1.0 / terminal->options.fps);
    terminal->bytes = "";
}

void fake_terminal_send(fake_terminal_t *terminal, input_event_t event) {
    terminal->queued = event;
    fake_terminal_type(terminal, "");
}

void fake_terminal_resize(fake_terminal_t *terminal, int32_t width, int32_t height) {
    terminal->tty.width = width;
    terminal->tty.height = height;
    fake_terminal_send(terminal, (input_event_t){.kind = INPUT_REPAINT});
}

cell_rect_t fake_terminal_find(const fake_terminal_t *terminal, const char *text) {
    assert_shows(terminal, text);
    const char *found = strstr(terminal->text, text);
    const char *line = terminal->text;
    int32_t y = 0;
    for (const char *end = NULL; (end = strchr(line, '\n')) && end < found; y++) {
        line = end + 1;
    }
    return (cell_rect_t){cells_wide(line) - cells_wide(found), y, cells_wide(text), 1};
}

int32_t fake_terminal_tick(const fake_terminal_t *terminal) {
    return replay_tick(tui_run(terminal->workbench));
}

uint64_t fake_terminal_hash(const fake_terminal_t *terminal) {
    return hash_now(tui_run(terminal->workbench));
}

double fake_terminal_field(const fake_terminal_t *terminal, const char *name) {
    const tick_view_t *tick_view = replay_current(tui_run(terminal->workbench));
    return value_of(tick_view, name);
}
