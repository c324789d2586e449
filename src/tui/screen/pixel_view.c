#include "tui/screen/pixel_view.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "tui/theme.h"

#define DRAFT_BUDGETS 1.2  /* still one tile */
#define DRAFT_SECONDS 0.04 /* of drawing and encoding */

/* A budget of this many bytes a pixel is a quick link, until it falls to the second. */
#define QUICK_BYTES_A_PIXEL 0.5
#define SLOW_BYTES_A_PIXEL 0.2

enum {
    MAX_PIXELS = 1440 * 900, /* more would take long enough to draw that a key would wait */
    SPARE_ROWS = 2           /* below a sixel picture, or the screen might scroll */
};

/* No text is drawn in a transparent colour. */
static cell_t reserved_cell(void) {
    return (cell_t){' ', {.back = THEME_BACK}};
}

bool pixel_view_reserve(const session_t *s, const pane_t *pane) {
    const bool shows_pixels = s->tty->graphics.protocol != GRAPHICS_OFF;
    for (int32_t y = 0; shows_pixels && y < pane->height; y++) {
        for (int32_t x = 0; x < pane->width; x++) {
            *pane_at(pane, x, y) = reserved_cell();
        }
    }
    return shows_pixels;
}

/* ---- Where it goes --------------------------------------------------------------------------- */

/* One picture holds both runs, so it may cover one cell between them: the divider. */
static cell_rect_t reserved_span(const pane_t *screen, int32_t y) {
    const cell_t reserved = reserved_cell();
    cell_rect_t span = {.y = y, .height = 1};
    int32_t count = 0;
    for (int32_t x = 0; x < screen->width; x++) {
        if (cell_equal(pane_at(screen, x, y), &reserved)) {
            span.x = count++ ? span.x : x;
            span.width = x + 1 - span.x;
        }
    }
    return span.width - count <= 1 ? span : (cell_rect_t){0};
}

/* The largest run of rows that no message has been drawn over. */
static cell_rect_t reserved_box(const pane_t *screen) {
    cell_rect_t best = {0};
    cell_rect_t run = {0};
    for (int32_t y = 0; y < screen->height - SPARE_ROWS; y++) {
        const cell_rect_t span = reserved_span(screen, y);
        if (span.x == run.x && span.width == run.width) {
            run.height++;
        } else {
            run = span;
        }
        best = run.width * run.height > best.width * best.height ? run : best;
    }
    return best;
}

/* ---- What it shows --------------------------------------------------------------------------- */

static const tick_view_t *run_b(const session_t *s) {
    return s->as_ghost ? NULL : replay_current_b(s->replay);
}

static picture_options_t options_of(const session_t *s) {
    const bool is_chosen = s->guard == session_guard(s, replay_current(s->replay));
    return (picture_options_t){.view = picture_view(s->view),
                               .guard = is_chosen ? s->guard : SC_NO_GUARD,
                               .zoom = zoom_factor(s->pan_zoom.zoom),
                               .layer = s->layer};
}

static uint64_t hash_tick_view(uint64_t seed, const tick_view_t *tick_view) {
    return tick_view ? sc_hash(seed ^ sc_game_state_checksum(tick_view->game),
                               &tick_view->game->params, sizeof tick_view->game->params)
                     : seed;
}

static uint64_t subject_of(const session_t *s) {
    const int32_t look[] = {
        replay_tick(s->replay), (int32_t)s->view,  s->guard,
        s->pan_zoom.zoom,       (int32_t)s->layer, tick_view_hero_actor(replay_current(s->replay))};
    return hash_tick_view(hash_tick_view(sc_hash(0, look, sizeof look), replay_current(s->replay)),
                          run_b(s));
}

/* ---- How finely ------------------------------------------------------------------------------ */

static double screen_pixels(const tile_stream_t *stream) {
    const pixel_size_t cell = stream->graphics.cell;
    return (double)stream->box.width * cell.width * stream->box.height * cell.height;
}

static int32_t full_scale(const tile_stream_t *stream) {
    return (int32_t)ceil(sqrt(screen_pixels(stream) / MAX_PIXELS));
}

/* A draft's cost falls about as the square of its scale. The scale is eased, and changes only once
 * it is clearly wrong, so that the picture does not pulse. */
static void adapt_draft(pixel_view_t *view, size_t budget) {
    const tile_stream_t *stream = &view->stream;
    const double cost = fmax((double)stream->bytes / (DRAFT_BUDGETS * (double)budget),
                             view->seconds / DRAFT_SECONDS);
    const double ideal = stream->scale * sqrt(cost);
    const bool is_near = ideal > stream->scale - 1.1 && ideal < stream->scale + 0.3;
    view->draft_scale += ((is_near ? stream->scale : ceil(ideal)) - view->draft_scale) / 4;
}

/* On a quick link a draft has panels, whose text is legible down to half size. */
static int32_t draft_scale(pixel_view_t *view) {
    const int32_t finest = full_scale(&view->stream);
    const int32_t coarsest = view->is_link_quick ? finest + 1 : view->stream.graphics.cell.width;
    view->draft_scale = view->draft_scale > 0 ? view->draft_scale : coarsest / 2.0;
    view->draft_scale = fmin(fmax(view->draft_scale, finest), coarsest);
    return (int32_t)lround(view->draft_scale);
}

static sc_result begin_pass(pixel_view_t *view, session_t *s, pixel_pass_t pass) {
    tile_stream_t *stream = &view->stream;
    picture_options_t options = options_of(s);
    options.flat = pass == PASS_DRAFT && !view->is_link_quick;
    view->subject = subject_of(s);
    view->pass = pass;
    view->seconds = 0;
    sc_result result = tile_stream_prepare(
        stream, pass == PASS_DRAFT ? draft_scale(view) : full_scale(stream), &s->error);
    if (result == SC_OK) {
        result = raster_view_render(&s->raster_view, replay_current(s->replay), run_b(s), &options,
                                    &stream->picture, &s->error);
    }
    return result == SC_OK ? tile_stream_begin(stream, options.flat, &s->error) : result;
}

static bool is_still(const session_t *s) {
    return !session_is_running(s) && !replay_is_seeking(s->replay);
}

static sc_result begin_due_pass(pixel_view_t *view, session_t *s, size_t budget) {
    const bool is_sending = view->stream.cells_left > 0;
    const double bytes_a_pixel = (double)budget / screen_pixels(&view->stream);
    view->is_link_quick =
        bytes_a_pixel > (view->is_link_quick ? SLOW_BYTES_A_PIXEL : QUICK_BYTES_A_PIXEL);
    if (view->subject != subject_of(s) && (!is_sending || view->pass == PASS_REFINEMENT)) {
        return begin_pass(view, s, is_still(s) && view->is_link_quick ? PASS_FULL : PASS_DRAFT);
    }
    return !is_sending && view->pass == PASS_DRAFT && is_still(s)
               ? begin_pass(view, s, PASS_REFINEMENT)
               : SC_OK;
}

/* ---- Sending --------------------------------------------------------------------------------- */

static sc_result send_tile(pixel_view_t *view, size_t budget, console_frame_t *frame,
                           sc_error *error) {
    free(view->codes);
    view->codes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&view->codes, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = tile_stream_next(&view->stream, budget, out, error);
    const bool lost = ferror(out);
    if (fclose(out) != 0 || lost) {
        return SC_NO_MEMORY(error);
    }
    frame->picture = view->codes;
    frame->picture_size = size;
    return result;
}

/* A picture that has moved is cleared away, with the whole screen. */
static void follow_box(pixel_view_t *view, const session_t *s, console_frame_t *frame) {
    tile_stream_t *stream = &view->stream;
    const cell_rect_t box = reserved_box(frame->screen);
    if (frame->clears || memcmp(&box, &stream->box, sizeof box) != 0 ||
        memcmp(&s->tty->graphics, &stream->graphics, sizeof stream->graphics) != 0) {
        frame->clears = frame->clears || stream->box.width > 0;
        tile_stream_release(stream);
        *stream = (tile_stream_t){.graphics = s->tty->graphics, .box = box};
        view->subject = 0;
    }
    if (!s->raster_view.assets) { /* the level has been read again */
        view->subject = 0;
    }
    frame->has_picture = box.width > 0;
}

void pixel_view_send(pixel_view_t *view, session_t *s, size_t budget, console_frame_t *frame) {
    const tile_stream_t *stream = &view->stream;
    follow_box(view, s, frame);
    view->has_more = false;
    if (!frame->has_picture) {
        return;
    }
    const double start = s->tty->now(s->tty);
    sc_result result = begin_due_pass(view, s, budget);
    if (result == SC_OK && stream->cells_left > 0) {
        result = send_tile(view, budget, frame, &s->error);
        view->seconds += s->tty->now(s->tty) - start;
        if (stream->cells_left == 0 && view->pass == PASS_DRAFT) {
            adapt_draft(view, budget);
        }
    }
    view->has_more =
        session_ok(s, result) && (stream->cells_left > 0 || view->subject != subject_of(s) ||
                                  (view->pass == PASS_DRAFT && is_still(s)));
}

void pixel_view_release(pixel_view_t *view) {
    tile_stream_release(&view->stream);
    free(view->codes);
}
