/* When the next frame may go. Writing never blocks on a slow link until seconds of frames are
 * queued, so each frame is followed by a question to the terminal, and few may be unanswered. */
#ifndef TUI_TERM_FRAME_LIMITER_H
#define TUI_TERM_FRAME_LIMITER_H

#include "tui/term/pane.h"

enum {
    MAX_UNANSWERED = 2,
    SLOW_LINK_BYTES = 100000 /* a second: what 1 Mbit/s carries with room to spare */
};

/* Start with the first two fields. Times are in seconds. */
typedef struct frame_limiter {
    double frame_seconds;
    double byte_budget; /* a second */
    double next_time;
    double sent_time;
    size_t last_bytes;
    double round_trip;    /* the quickest answer to a small frame; 0 until there is one */
    double picture_bytes; /* 0 until it has been measured */
    int32_t unanswered;
    bool was_last_asked;
    bool has_answered;
} frame_limiter_t;

double frame_limiter_next_frame(const frame_limiter_t *limiter);

/* Notes a frame that was `begun` earlier, and returns whether to follow it with a question. */
bool frame_limiter_send(frame_limiter_t *limiter, size_t bytes, double begun, double now);
void frame_limiter_answered(frame_limiter_t *limiter, double now);

/* How much of a picture a frame may carry, so that a key pressed behind it still shows soon. */
size_t frame_limiter_picture_bytes(const frame_limiter_t *limiter);

/* Notes a frame that was drawn but not sent, since nothing in it had changed. */
void frame_limiter_skip(frame_limiter_t *limiter, double now);

/* About how many bytes turn one screen into another of the same size. */
size_t bytes_between(const pane_t *before, const pane_t *after);

#endif
