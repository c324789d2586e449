/* Pacing frames to what the link can carry. */
#include "tui/term/frame_limiter.h"

#include <math.h>
#include <string.h>

#define ANSWER_LOST_SECONDS 3.0
#define PICTURE_SECONDS 0.08 /* of the link's time, for each frame */

enum {
    LARGE_FRAME_BYTES = 5000, /* one that keeps a slow link busy for a whole round trip */
    SMALL_FRAME_BYTES = 3000,
    MIN_PICTURE_BYTES = 1500,
    MAX_PICTURE_BYTES = 4 << 20,
    MOVE_BYTES = 7,
    COLOUR_BYTES = 11
};

static bool must_wait(const frame_limiter_t *limiter) {
    const int32_t allowed = limiter->last_bytes > LARGE_FRAME_BYTES ? 1 : MAX_UNANSWERED;
    return limiter->has_answered && limiter->unanswered >= allowed;
}

/* Until the terminal has answered once, the link is taken to be a slow one. */
double frame_limiter_next_frame(const frame_limiter_t *limiter) {
    if (!limiter->has_answered) {
        return fmax(limiter->next_time,
                    limiter->sent_time + (double)limiter->last_bytes / SLOW_LINK_BYTES);
    }
    return must_wait(limiter) ? limiter->sent_time + ANSWER_LOST_SECONDS : limiter->next_time;
}

bool frame_limiter_send(frame_limiter_t *limiter, size_t bytes, double begun, double now) {
    if (must_wait(limiter)) {
        limiter->unanswered = 0;
    }

    /* A frame that is a little late does not delay the next, or the rate would fall short. */
    const double start =
        begun - limiter->next_time < limiter->frame_seconds ? limiter->next_time : begun;
    limiter->next_time =
        fmax(start + limiter->frame_seconds, now + (double)bytes / limiter->byte_budget);
    limiter->sent_time = now;
    limiter->last_bytes = bytes;
    limiter->was_last_asked = limiter->unanswered < MAX_UNANSWERED;
    limiter->unanswered += limiter->was_last_asked;
    return limiter->was_last_asked;
}

void frame_limiter_skip(frame_limiter_t *limiter, double now) {
    limiter->next_time = now + limiter->frame_seconds;
}

size_t frame_limiter_picture_bytes(const frame_limiter_t *limiter) {
    const double measured =
        limiter->picture_bytes > 0 ? limiter->picture_bytes : SLOW_LINK_BYTES * PICTURE_SECONDS;
    return (size_t)fmin(measured, limiter->byte_budget * PICTURE_SECONDS);
}

/* An answer comes once the terminal has drawn the frame, so this measures the terminal too. A frame
 * far below the allowance says little about it, unless it was slow. */
static void measure_link(frame_limiter_t *limiter, double delay) {
    const double bytes = (double)limiter->last_bytes;
    if (bytes <= SMALL_FRAME_BYTES && (limiter->round_trip == 0 || delay < limiter->round_trip)) {
        limiter->round_trip = delay;
    }
    const double allowed = (double)frame_limiter_picture_bytes(limiter);
    const double busy = delay - limiter->round_trip;
    const double carried = busy > 0 ? bytes * PICTURE_SECONDS / busy : (double)INFINITY;
    double next = allowed;
    if (bytes > allowed / 3 && (bytes > SMALL_FRAME_BYTES || allowed <= 2 * SMALL_FRAME_BYTES)) {
        next = fmin(carried, fmax(allowed, 2 * bytes));
    } else if (busy > PICTURE_SECONDS) {
        next = carried;
    }
    limiter->picture_bytes =
        fmin(fmax(next, fmax(allowed / 2, MIN_PICTURE_BYTES)), MAX_PICTURE_BYTES);
}

void frame_limiter_answered(frame_limiter_t *limiter, double now) {
    if (limiter->unanswered == 1 && limiter->was_last_asked) {
        measure_link(limiter, now - limiter->sent_time);
    }
    limiter->has_answered = true;
    limiter->unanswered -= limiter->unanswered > 0;
}

size_t bytes_between(const pane_t *before, const pane_t *after) {
    size_t bytes = 0;
    const cell_t *last = NULL;
    for (int32_t y = 0; y < after->height; y++) {
        for (int32_t x = 0; x < after->width; x++) {
            const cell_t *here = pane_at(after, x, y);
            if (cell_equal(here, pane_at(before, x, y))) {
                continue;
            }
            const bool recoloured =
                !last || memcmp(&last->style, &here->style, sizeof here->style) != 0;
            bytes += here->glyph < 0x80 ? 1U : 3U;
            bytes += last && last + 1 == here ? 0U : MOVE_BYTES;
            bytes += recoloured ? 2U * COLOUR_BYTES : 0U;
            last = here;
        }
    }
    return bytes;
}
