/* The main loop. Ticks keep to the clock, frames keep to the link, and with nothing to do it sleeps
 * until a key comes. */
#include <stdlib.h>
#include <string.h>

#include "tui/act/act.h"
#include "tui/screen/screen.h"
#include "tui/term/pacer.h"

#define SLICE_SECONDS 0.008   /* of filling in the timeline, between looks at the keyboard */
#define PATIENCE_SECONDS 0.15 /* a seek that ends sooner is never shown half-way */
#define RENDER_POLL_SECONDS 0.2

enum {
    SLICE_TICKS = 16,
    MOST_INPUTS_A_FRAME = 64
};

typedef struct loop {
    session state;
    pacer link;
    pane shown;
    bool stale;   /* the screen may no longer show the session */
    bool repaint; /* and must be sent even if it does */
    bool busy;    /* the run has work left */
} loop;

static double read_clock(session *s) {
    s->now = s->tty->now(s->tty);
    return s->now;
}

/* Time spent here and in drawing is no stall, so its ticks are all made up. */
static void excuse_since(session *s, double start) {
    s->time.beat.excused += read_clock(s) - start;
}

static void work(loop *bench) {
    session *s = &bench->state;
    const double start = read_clock(s);
    bench->stale = bench->stale || bench->busy;
    do {
        bench->busy = run_work(s->play, SLICE_TICKS);
        time_check_errand(s);
        bench->busy = bench->busy || run_is_seeking(s->play);
    } while (bench->busy &&
             read_clock(s) - start <
                 (run_is_seeking(s->play) || s->time.errand ? PATIENCE_SECONDS : SLICE_SECONDS));
    excuse_since(s, start);
}

static sc_result fit_screen(loop *bench, sc_error *error) {
    session *s = &bench->state;
    if (s->screen.width == s->tty->width && s->screen.height == s->tty->height) {
        return SC_OK;
    }
    const sc_result result = pane_resize(&s->screen, s->tty->width, s->tty->height, error);
    return result == SC_OK ? pane_resize(&bench->shown, s->tty->width, s->tty->height, error)
                           : result;
}

static sc_result draw(loop *bench, sc_error *error) {
    session *s = &bench->state;
    const double start = read_clock(s);
    if (!bench->stale || start < pacer_next_frame(&bench->link)) {
        return SC_OK;
    }
    const sc_result result = fit_screen(bench, error);
    if (result != SC_OK) {
        return result;
    }
    screen_draw(s);
    const size_t bytes = bytes_between(&bench->shown, &s->screen);
    if (bytes > 0 || bench->repaint) {
        s->tty->selecting = s->focus == FOCUS_TUNING;
        s->tty->show(s->tty, &s->screen, pacer_send(&bench->link, bytes, start));
        memcpy(bench->shown.cells, s->screen.cells,
               (size_t)s->screen.width * (size_t)s->screen.height * sizeof(cell));
    } else {
        pacer_skip(&bench->link, start);
    }
    bench->stale = bench->repaint = false;
    excuse_since(s, start);
    return SC_OK;
}

static double next_duty(const loop *bench) {
    const session *s = &bench->state;
    double time = bench->busy ? s->now : s->files.due;
    if (session_is_running(s)) {
        time = fmin(time, metronome_next(&s->time.beat, time_speed(s)));
    }
    if (s->render) {
        time = fmin(time, s->now + RENDER_POLL_SECONDS);
    }
    return bench->stale ? fmin(time, pacer_next_frame(&bench->link)) : time;
}

static void take(loop *bench, input next) {
    session *s = &bench->state;
    switch (next.kind) {
    case INPUT_NOTHING:
        return;
    case INPUT_CURSOR_REPORT:
        pacer_answered(&bench->link);
        return;
    case INPUT_DOORBELL:
        watch_ring(&s->files, s->now);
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
        act_on_mouse(s, next);
        break;
    default:
        act_on_key(s, next);
    }
    bench->stale = true;
}

/* Takes all that is waiting, so that keys never queue up behind slow frames. */
static void listen(loop *bench) {
    session *s = &bench->state;
    double until = next_duty(bench);
    for (int32_t i = 0; i < MOST_INPUTS_A_FRAME && !s->done; i++) {
        s->tty->doorbell = s->files.descriptor;
        const input next = s->tty->read(s->tty, until);
        until = read_clock(s);
        bench->stale = time_keep(s) || bench->stale;
        take(bench, next);
        if (next.kind == INPUT_NOTHING || run_is_seeking(s->play) || s->time.errand) {
            return;
        }
    }
}

static sc_result begin(session *s, sc_error *error) {
    const tui_options *options = s->options;
    s->time = (transport){.paused = options->paused, .mark_from = NO_TICK, .mark_to = NO_TICK};
    if (options->last != NO_TICK) {
        s->time.mark_from = options->first;
        s->time.mark_to = options->last;
    }
    s->guard = options->guard;
    s->panel = NO_PANEL;
    s->recent.tick = NO_TICK;
    s->tuning_asked = -1;
    s->files.descriptor = -1;
    s->sliders.order = calloc(SC_PARAM_COUNT, sizeof *s->sliders.order);
    if (!s->sliders.order) {
        return SC_NO_MEMORY(error);
    }
    metronome_start(&s->time.beat, read_clock(s));
    look_at_level(s);
    sliders_arrange(s);
    files_open(s);
    run_head_for(s->play, options->tick);
    return SC_OK;
}

sc_result tui_play(run **play, console *tty, const tui_options *options, sc_error *error) {
    loop *bench = calloc(1, sizeof *bench);
    if (!bench) {
        return SC_NO_MEMORY(error);
    }
    session *s = &bench->state;
    s->play = *play;
    s->tty = tty;
    s->options = options;
    bench->link = (pacer){.frame_seconds = 1.0 / options->fps, .byte_budget = tty->byte_budget};
    bench->stale = true;

    sc_result result = begin(s, error);
    while (result == SC_OK && !s->done) {
        bench->stale = files_tend(s) || bench->stale;
        work(bench);
        result = draw(bench, error);
        listen(bench);
    }
    const sc_result kept = files_close(s, result == SC_OK ? error : NULL);

    session_drop_views(s);
    pane_release(&s->screen);
    pane_release(&bench->shown);
    free(s->sliders.order);
    *play = s->play;
    free(bench);
    return result == SC_OK ? kept : result;
}
