/* The 3D and sprite views in real pixels. A tick is first sent as a draft, as fine as the link and
 * the processor allow at once. While time stands still, the full picture follows. */
#ifndef TUI_SCREEN_PIXEL_VIEW_H
#define TUI_SCREEN_PIXEL_VIEW_H

#include "tui/session.h"
#include "tui/term/tile_stream.h"

typedef enum pixel_pass {
    PASS_DRAFT,
    PASS_FULL,      /* with no draft, on a quick link */
    PASS_REFINEMENT /* the full picture over a draft; only this gives way to another tick */
} pixel_pass_t;

/* Start from zeroes. */
typedef struct pixel_view {
    tile_stream_t stream;
    uint64_t subject; /* a hash of what the stream's picture shows */
    pixel_pass_t pass;
    double seconds; /* spent on that picture */
    double draft_scale;
    bool is_link_quick;
    bool has_more; /* to send, even if nothing changes */
    char *codes;   /* the last frame's */
} pixel_view_t;

/* Keeps a pane of the screen for the picture. Returns false if the terminal shows none. */
bool pixel_view_reserve(const session_t *s, const pane_t *pane);

/* Adds about `budget` bytes of the picture to a frame of the screen, as screen_draw left it. */
void pixel_view_send(pixel_view_t *view, session_t *s, size_t budget, console_frame_t *frame);

void pixel_view_release(pixel_view_t *view);

#endif
