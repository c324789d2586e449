/* Pacing frames to what the link can carry. */
#include "tui/term/frame_limiter.h"

#include <math.h>
#include <string.h>

#define ANSWER_LOST_SECONDS 3.0

enum {
    LARGE_FRAME_BYTES = 5000, /* one that keeps a slow link busy for a whole round trip */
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

bool frame_limiter_send(frame_limiter_t *limiter, size_t bytes, double now) {
    if (must_wait(limiter)) {
        limiter->unanswered = 0;
    }

    /* A frame that is a little late does not delay the next, or the rate would fall short. */
    const double start =
        now - limiter->next_time < limiter->frame_seconds ? limiter->next_time : now;
    limiter->next_time =
        fmax(start + limiter->frame_seconds, now + (double)bytes / limiter->byte_budget);
    limiter->sent_time = now;
    limiter->last_bytes = bytes;
    if (limiter->unanswered >= MAX_UNANSWERED) {
        return false;
    }
    limiter->unanswered++;
    return true;
}

void frame_limiter_skip(frame_limiter_t *limiter, double now) {
    limiter->next_time = now + limiter->frame_seconds;
}

void frame_limiter_answered(frame_limiter_t *limiter) {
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
