/* Twelve ticks that tell a run's story: each of something different, and none of the range left
 * out. */
#ifndef EXPORT_SELECT_FRAMES_H
#define EXPORT_SELECT_FRAMES_H

#include "export/plan.h"

enum {
    HIGHLIGHT_TOPICS = 32 /* at most */
};

typedef struct highlight {
    int32_t tick;
    int32_t topic;
    int32_t actor;
    int32_t situation; /* what the hero and the most alert guard are about */
    float score;       /* 0 for no highlight */
} highlight_t;

/* One candidate on each topic from each slice of the range, so a long run needs no more memory. */
typedef struct frame_candidates {
    const job_request_t *request;
    highlight_t candidates[SHEET_FRAMES][HIGHLIGHT_TOPICS];
    int32_t lasted[HIGHLIGHT_TOPICS]; /* ticks for which a reason has been given without a break */
} frame_candidates_t;

/* Starts from zero but for the request. Give it each tick of the range in turn. */
void highlights_note(frame_candidates_t *candidates, const tick_view_t *tick_view);

/* Sets the picks' ticks, all different and in no order. */
void highlights_choose(const frame_candidates_t *candidates, sheet_pick_t picks[SHEET_FRAMES]);

#endif
