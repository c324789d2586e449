/* A console whose clock jumps to whenever the workbench next wants to wake. */
#include "support/puppet.h"

#include <ftw.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "platform/file.h"
#include "support/runs.h"
#include "view/language.h"
#include "view/text.h"

static double read_clock(console_t *self) {
    return ((puppet *)self)->time;
}

static input_event_t read_input(console_t *self, double until) {
    puppet *hand = (puppet *)self;
    input_event_t next = hand->queued;
    hand->queued = (input_event_t){0};
    if (next.kind == INPUT_NOTHING) {
        hand->bytes += decoder_read(&hand->decoder, hand->bytes, strlen(hand->bytes), &next);
    }
    if (next.kind == INPUT_NOTHING && decoder_timeout(&hand->decoder) < 1.0 / TUI_DEFAULT_FPS) {
        next = decoder_expire(&hand->decoder);
    }
    if (next.kind != INPUT_NOTHING) {
        return next;
    }
    if (poll(&(struct pollfd){self->wake_fd, POLLIN, 0}, 1, 0) > 0) {
        return (input_event_t){.kind = INPUT_WAKE};
    }
    if (hand->answer_count > 0 && hand->answers[0] <= fmin(until, hand->deadline)) {
        hand->time = fmax(hand->time, hand->answers[0]);
        memmove(hand->answers, hand->answers + 1, (size_t)--hand->answer_count * sizeof(double));
        return (input_event_t){.kind = INPUT_CURSOR_REPORT};
    }
    hand->asked_until = until;
    hand->waiting = until > hand->deadline && hand->time >= hand->deadline;
    hand->time = fmax(hand->time, fmin(until, hand->deadline));
    return next;
}

static void show(console_t *self, const pane_t *screen, bool ask) {
    puppet *hand = (puppet *)self;
    assert_int_equal(pane_resize(&hand->screen, screen->width, screen->height, NULL), SC_OK);
    char *at = hand->text;
    for (int32_t y = 0; y < screen->height; y++) {
        for (int32_t x = 0; x < screen->width; x++) {
            const cell_t *here = pane_at(screen, x, y);
            *pane_at(&hand->screen, x, y) = *here;
            at += here->glyph ? wcrtomb(at, (wchar_t)here->glyph, &(mbstate_t){0}) : 0;
        }
        *at++ = '\n';
    }
    *at = '\0';
    hand->frames++;
    hand->time += hand->frame_cost;
    if (ask && hand->answer_count < (int32_t)COUNT_OF(hand->answers)) {
        hand->answers[hand->answer_count++] = hand->time + hand->answer_delay;
    }
}

static sc_result load(const void *source, level_t **place, sc_error *error) {
    return level_load(source, NULL, place, error);
}

int puppet_setup(void **state) {
    puppet *hand = malloc(sizeof *hand);
    assert_non_null(hand);
    *hand = (puppet){.tty = {80, 24, 256, .byte_budget = INFINITY, .now = read_clock,
                             .read = read_input, .show = show},
                     .options = {.fps = TUI_DEFAULT_FPS,
                                 .paused = true,
                                 .last = NO_TICK,
                                 .guard = SC_NO_GUARD,
                                 .reload = load,
                                 .source = hand->path},
                     .folder = "/tmp/sconce-test-XXXXXX",
                     .bytes = ""};
    assert_non_null(mkdtemp(hand->folder));
    setenv("XDG_STATE_HOME", hand->folder, 1);
    setlocale(LC_CTYPE, "C.UTF-8");
    language_use(LANGUAGE_ENGLISH);
    *state = hand;
    return 0;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *where) {
    (void)file;
    (void)kind;
    (void)where;
    return remove(path);
}

int puppet_teardown(void **state) {
    puppet *hand = *state;
    puppet_close(hand);
    nftw(hand->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    pane_release(&hand->screen);
    free(hand->farewell);
    free(hand);
    return 0;
}

void puppet_save_level(const puppet *hand, const char *text) {
    assert_int_equal(file_write(hand->path, 0, text, strlen(text), NULL), SC_OK);
}

puppet *puppet_open(void **state, const char *source) {
    puppet *hand = *state;
    puppet_close(hand);
    if (strchr(source, '\n')) {
        snprintf(hand->path, sizeof hand->path, "%s/level.yaml", hand->folder);
        puppet_save_level(hand, source);
    } else {
        snprintf(hand->path, sizeof hand->path, "%s", source);
    }
    free(hand->farewell);
    hand->options.exit_log = open_memstream(&hand->farewell, &hand->farewell_size);
    level_t *place = NULL;
    replay_t *play = NULL;
    sc_error error;
    if (load(hand->path, &place, &error) != SC_OK ||
        replay_create(place, &(replay_setup_t){0}, &play, &error) != SC_OK ||
        tui_open(play, &hand->tty, &hand->options, &hand->bench, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    puppet_wait(hand, 0);
    return hand;
}

void puppet_close(puppet *hand) {
    if (hand->bench) {
        const sc_result result = tui_close(hand->bench, NULL);
        hand->bench = NULL;
        fclose(hand->options.exit_log);
        assert_int_equal(result, SC_OK);
    }
}

void puppet_wait(puppet *hand, double seconds) {
    hand->deadline = hand->time + seconds;
    hand->waiting = false;
    while (hand->bench && !hand->waiting) {
        if (!tui_turn(hand->bench)) {
            puppet_close(hand);
        }
    }
}

void puppet_type(puppet *hand, const char *bytes) {
    hand->bytes = bytes;
    puppet_wait(hand, 1.0 / hand->options.fps);
    hand->bytes = "";
}

void puppet_send(puppet *hand, input_event_t event) {
    hand->queued = event;
    puppet_type(hand, "");
}

void puppet_resize(puppet *hand, int32_t width, int32_t height) {
    hand->tty.width = width;
    hand->tty.height = height;
    puppet_send(hand, (input_event_t){.kind = INPUT_REPAINT});
}

cell_rect_t puppet_find(const puppet *hand, const char *text) {
    assert_shows(hand, text);
    const char *found = strstr(hand->text, text);
    const char *line = hand->text;
    int32_t y = 0;
    for (const char *end = NULL; (end = strchr(line, '\n')) && end < found; y++) {
        line = end + 1;
    }
    return (cell_rect_t){cells_wide(line) - cells_wide(found), y, cells_wide(text), 1};
}

int32_t puppet_tick(const puppet *hand) {
    return replay_tick(tui_run(hand->bench));
}

uint64_t puppet_hash(const puppet *hand) {
    return hash_now(tui_run(hand->bench));
}

double puppet_field(const puppet *hand, const char *name) {
    const tick_view_t *now = replay_current(tui_run(hand->bench));
    return value_of(now, name);
}
