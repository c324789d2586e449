/* The main loop. Ticks keep to the clock, frames keep to the link, and with nothing to do it sleeps
 * until a key comes. */
#include <stdlib.h>
#include <string.h>

#include "replay/compare.h"
#include "tui/actions/handlers.h"
#include "tui/screen/pixel_view.h"
#include "tui/screen/screen.h"
#include "tui/term/frame_limiter.h"

#define SLICE_SECONDS 0.008   /* of filling in the timeline, between looks at the keyboard */
#define PATIENCE_SECONDS 0.15 /* a seek that ends sooner is never shown half-way */
#define JOB_POLL_SECONDS 0.2

enum {
    SLICE_TICKS = 16,
    MAX_INPUTS_A_FRAME = 64
};

struct workbench {
    session_t state;
    frame_limiter_t limiter;
    pane_t shown;
    pixel_view_t pixel_view;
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
    s->playback.clock.discounted += read_clock(s) - start;
}

static void work(workbench_t *workbench) {
    session_t *s = &workbench->state;
    const double start = read_clock(s);
    workbench->stale = workbench->stale || workbench->busy;
    replay_track_diff(s->replay, s->plotted);
    do {
        workbench->busy = replay_seek_step(s->replay, SLICE_TICKS);
        playback_check_seek(s);
        workbench->busy = workbench->busy || replay_is_seeking(s->replay);
    } while (
        workbench->busy &&
        read_clock(s) - start <
            (replay_is_seeking(s->replay) || s->playback.seek ? PATIENCE_SECONDS : SLICE_SECONDS));
    discount_time(s, start);
}

static bool fit_screen(workbench_t *workbench) {
    session_t *s = &workbench->state;
    const int32_t width = s->tty->width;
    const int32_t height = s->tty->height;
    return (s->screen.width == width && s->screen.height == height) ||
           (pane_resize(&workbench->shown, width, height, &s->error) == SC_OK &&
            pane_resize(&s->screen, width, height, &s->error) == SC_OK);
}

static void draw(workbench_t *workbench) {
    session_t *s = &workbench->state;
    const double start = read_clock(s);
    if (!workbench->stale || start < frame_limiter_next_frame(&workbench->limiter)) {
        return;
    }
    if (!fit_screen(workbench)) {
        fprintf(s->options->exit_log, "%s\n", s->error.message);
        s->done = true;
        return;
    }
    screen_draw(s);
    console_frame_t frame = {.screen = &s->screen, .clears = workbench->repaint};
    pixel_view_send(&workbench->pixel_view, s, frame_limiter_picture_bytes(&workbench->limiter),
                    &frame);
    const size_t bytes = bytes_between(&workbench->shown, &s->screen) + frame.picture_size;
    if (bytes > 0 || frame.clears) {
        s->tty->selecting = s->focus == FOCUS_TUNING;
        frame.asks = frame_limiter_send(&workbench->limiter, bytes, start, read_clock(s));
        s->tty->show(s->tty, &frame);
        memcpy(workbench->shown.cells, s->screen.cells,
               (size_t)s->screen.width * (size_t)s->screen.height * sizeof(cell_t));
    } else {
        frame_limiter_skip(&workbench->limiter, start);
    }
    workbench->stale = workbench->pixel_view.has_more;
    workbench->repaint = false;
    discount_time(s, start);
}

static double next_deadline(const workbench_t *workbench) {
    const session_t *s = &workbench->state;
    double time = workbench->busy ? s->now : fmin(s->watch.due, s->save_due);
    if (session_is_running(s)) {
        time = fmin(time, tick_clock_next(&s->playback.clock, playback_speed(s)));
    }
    if (s->render || s->search.job) {
        time = fmin(time, s->now + JOB_POLL_SECONDS);
    }
    return workbench->stale ? fmin(time, frame_limiter_next_frame(&workbench->limiter)) : time;
}

static void take(workbench_t *workbench, input_event_t next) {
    session_t *s = &workbench->state;
    switch (next.kind) {
    case INPUT_NOTHING:
        return;
    case INPUT_CURSOR_REPORT:
        frame_limiter_answered(&workbench->limiter, s->now);
        return;
    case INPUT_WAKE:
        file_watch_notify(&s->watch, s->now);
        return;
    case INPUT_KITTY_REPORT:
        s->keys_release = true;
        return;
    case INPUT_GRAPHICS_REPORT:
        break;
    case INPUT_REPAINT:
        workbench->repaint = true;
        workbench->limiter.unanswered = 0;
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
    workbench->stale = true;
}

/* Takes all that is waiting, so that keys never queue up behind slow frames. */
static void listen(workbench_t *workbench) {
    session_t *s = &workbench->state;
    double until = next_deadline(workbench);
    for (int32_t i = 0; i < MAX_INPUTS_A_FRAME && !s->done; i++) {
        s->tty->wake_fd = s->watch.descriptor;
        const input_event_t next = s->tty->read(s->tty, until);
        until = read_clock(s);
        workbench->stale = run_due_ticks(s) || workbench->stale;
        take(workbench, next);
        if (next.kind == INPUT_NOTHING || replay_is_seeking(s->replay) || s->playback.seek) {
            return;
        }
    }
}

static void begin(session_t *s) {
    const tui_options_t *options = s->options;
    s->playback = (playback_t){.paused = options->paused,
                               .mark_from = options->last == NO_TICK ? NO_TICK : options->first,
                               .mark_to = options->last};
    s->guard = options->guard;
    s->panel = NO_PANEL;
    s->last_reason.tick = NO_TICK;
    s->tuning_asked = -1;
    s->watch.descriptor = -1;
    tick_clock_start(&s->playback.clock, read_clock(s));
    view_fit_level(s);
    sliders_arrange(s);
    view_start_comparison(s);
    files_open(s);
    saves_open(s);
    replay_seek_begin(s->replay, options->tick);
}

sc_result tui_open(replay_t *replay, console_t *tty, const tui_options_t *options,
                   workbench_t **opened, sc_error *error) {
    workbench_t *workbench = calloc(1, sizeof *workbench);
    uint32_t *order = calloc(SC_PARAM_COUNT, sizeof *order);
    if (!workbench || !order) {
        free(workbench);
        free(order);
        replay_destroy(replay);
        return SC_NO_MEMORY(error);
    }
    workbench->state.replay = replay;
    workbench->state.tty = tty;
    workbench->state.options = options;
    workbench->state.sliders.order = order;
    workbench->limiter =
        (frame_limiter_t){.frame_seconds = 1.0 / options->fps, .byte_budget = tty->byte_budget};
    workbench->stale = true;
    begin(&workbench->state);
    *opened = workbench;
    return SC_OK;
}

bool tui_turn(workbench_t *workbench) {
    workbench->stale = poll_files(&workbench->state) || workbench->stale;
    workbench->stale = saves_poll(&workbench->state) || workbench->stale;
    workbench->stale = searches_poll(&workbench->state) || workbench->stale;
    work(workbench);
    draw(workbench);
    listen(workbench);
    return !workbench->state.done;
}

sc_result tui_close(workbench_t *workbench, sc_error *error) {
    session_t *s = &workbench->state;
    const sc_result result = saves_close(s, error);
    files_close(s);
    searches_drop(s);
    session_drop_views(s);
    replay_destroy(s->replay);
    pane_release(&s->screen);
    pane_release(&workbench->shown);
    pixel_view_release(&workbench->pixel_view);
    free(s->sliders.order);
    free(workbench);
    return result;
}

const replay_t *tui_run(const workbench_t *workbench) {
    return workbench->state.replay;
}
