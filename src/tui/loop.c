/* The main loop. Ticks keep to the clock, frames keep to the link, and with nothing to do it sleeps
 * until a key comes. */
#include <stdlib.h>
#include <string.h>

#include "replay/compare.h"
#include "tui/actions/handlers.h"
#include "tui/screen/screen.h"
#include "tui/term/frame_limiter.h"

#define SLICE_SECONDS 0.008   /* of filling in the timeline, between looks at the keyboard */
#define PATIENCE_SECONDS 0.15 /* a seek that ends sooner is never shown half-way */
#define RENDER_POLL_SECONDS 0.2

enum {
    SLICE_TICKS = 16,
    MAX_INPUTS_A_FRAME = 64
};

struct workbench {
    session_t state;
    frame_limiter_t link;
    pane_t shown;
    bool stale;   /* the screen may no longer show the session */
    bool repaint; /* and must be sent even if it does */
    bool busy;    /* the run has work left */
};

static double read_clock(session_t *s) {
    s->now = s->tty->now(s->tty);
    return s->now;
}

/* Time spent here and in drawing is no stall, so its ticks are all made up. */
static void discount_time(session_t *s, double start) {
    s->time.beat.excused += read_clock(s) - start;
}

static void work(workbench_t *bench) {
    session_t *s = &bench->state;
    const double start = read_clock(s);
    bench->stale = bench->stale || bench->busy;
    replay_track_diff(s->play, s->plotted);
    do {
        bench->busy = replay_seek_step(s->play, SLICE_TICKS);
        playback_check_seek(s);
        bench->busy = bench->busy || replay_is_seeking(s->play);
    } while (bench->busy &&
             read_clock(s) - start <
                 (replay_is_seeking(s->play) || s->time.errand ? PATIENCE_SECONDS : SLICE_SECONDS));
    discount_time(s, start);
}

static bool fit_screen(workbench_t *bench) {
    session_t *s = &bench->state;
    const int32_t width = s->tty->width;
    const int32_t height = s->tty->height;
    return (s->screen.width == width && s->screen.height == height) ||
           (pane_resize(&bench->shown, width, height, &s->error) == SC_OK &&
            pane_resize(&s->screen, width, height, &s->error) == SC_OK);
}

static void draw(workbench_t *bench) {
    session_t *s = &bench->state;
    const double start = read_clock(s);
    if (!bench->stale || start < frame_limiter_next_frame(&bench->link)) {
        return;
    }
    if (!fit_screen(bench)) {
        fprintf(s->options->farewell, "%s\n", s->error.message);
        s->done = true;
        return;
    }
    screen_draw(s);
    const size_t bytes = bytes_between(&bench->shown, &s->screen);
    if (bytes > 0 || bench->repaint) {
        s->tty->selecting = s->focus == FOCUS_TUNING;
        s->tty->show(s->tty, &s->screen, frame_limiter_send(&bench->link, bytes, start));
        memcpy(bench->shown.cells, s->screen.cells,
               (size_t)s->screen.width * (size_t)s->screen.height * sizeof(cell_t));
    } else {
        frame_limiter_skip(&bench->link, start);
    }
    bench->stale = bench->repaint = false;
    discount_time(s, start);
}

static double next_deadline(const workbench_t *bench) {
    const session_t *s = &bench->state;
    double time = bench->busy ? s->now : fmin(s->files.due, s->save_due);
    if (session_is_running(s)) {
        time = fmin(time, tick_clock_next(&s->time.beat, playback_speed(s)));
    }
    if (s->render) {
        time = fmin(time, s->now + RENDER_POLL_SECONDS);
    }
    return bench->stale ? fmin(time, frame_limiter_next_frame(&bench->link)) : time;
}

static void take(workbench_t *bench, input_event_t next) {
    session_t *s = &bench->state;
    switch (next.kind) {
    case INPUT_NOTHING:
        return;
    case INPUT_CURSOR_REPORT:
        frame_limiter_answered(&bench->link);
        return;
    case INPUT_WAKE:
        file_watch_notify(&s->files, s->now);
        return;
    case INPUT_KITTY_REPORT:
        s->keys_release = true;
        return;
    case INPUT_REPAINT:
        bench->repaint = true;
        bench->link.unanswered = 0;
        break;
    case INPUT_END:
        s->done = true;
        break;
    case INPUT_CLICK:
    case INPUT_DRAG:
    case INPUT_WHEEL:
        handle_mouse(s, next);
        break;
    default:
        handle_key(s, next);
    }
    bench->stale = true;
}

/* Takes all that is waiting, so that keys never queue up behind slow frames. */
static void listen(workbench_t *bench) {
    session_t *s = &bench->state;
    double until = next_deadline(bench);
    for (int32_t i = 0; i < MAX_INPUTS_A_FRAME && !s->done; i++) {
        s->tty->doorbell = s->files.descriptor;
        const input_event_t next = s->tty->read(s->tty, until);
        until = read_clock(s);
        bench->stale = run_due_ticks(s) || bench->stale;
        take(bench, next);
        if (next.kind == INPUT_NOTHING || replay_is_seeking(s->play) || s->time.errand) {
            return;
        }
    }
}

static void begin(session_t *s) {
    const tui_options_t *options = s->options;
    s->time = (playback_t){.paused = options->paused,
                           .mark_from = options->last == NO_TICK ? NO_TICK : options->first,
                           .mark_to = options->last};
    s->guard = options->guard;
    s->panel = NO_PANEL;
    s->recent.tick = NO_TICK;
    s->tuning_asked = -1;
    s->files.descriptor = -1;
    tick_clock_start(&s->time.beat, read_clock(s));
    view_fit_level(s);
    sliders_arrange(s);
    view_start_comparison(s);
    files_open(s);
    saves_open(s);
    replay_seek_begin(s->play, options->tick);
}

sc_result tui_open(replay_t *play, console_t *tty, const tui_options_t *options,
                   workbench_t **opened, sc_error *error) {
    workbench_t *bench = calloc(1, sizeof *bench);
    uint32_t *order = calloc(SC_PARAM_COUNT, sizeof *order);
    if (!bench || !order) {
        free(bench);
        free(order);
        replay_destroy(play);
        return SC_NO_MEMORY(error);
    }
    bench->state.play = play;
    bench->state.tty = tty;
    bench->state.options = options;
    bench->state.sliders.order = order;
    bench->link =
        (frame_limiter_t){.frame_seconds = 1.0 / options->fps, .byte_budget = tty->byte_budget};
    bench->stale = true;
    begin(&bench->state);
    *opened = bench;
    return SC_OK;
}

bool tui_turn(workbench_t *bench) {
    bench->stale = poll_files(&bench->state) || bench->stale;
    bench->stale = saves_poll(&bench->state) || bench->stale;
    work(bench);
    draw(bench);
    listen(bench);
    return !bench->state.done;
}

sc_result tui_close(workbench_t *bench, sc_error *error) {
    session_t *s = &bench->state;
    const sc_result result = saves_close(s, error);
    files_close(s);
    session_drop_views(s);
    replay_destroy(s->play);
    pane_release(&s->screen);
    pane_release(&bench->shown);
    free(s->sliders.order);
    free(bench);
    return result;
}

const replay_t *tui_run(const workbench_t *bench) {
    return bench->state.play;
}
