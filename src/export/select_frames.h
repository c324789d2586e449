/* Up to twelve ticks that tell a run's story: no two alike, and nothing of the range left out. */
#ifndef EXPORT_SELECT_FRAMES_H
#define EXPORT_SELECT_FRAMES_H

#include "export/plan.h"

enum {
    HIGHLIGHT_TOPICS = 32, /* at most */
    MAX_CHANGES = 4 * SHEET_FRAMES
};

/* Roughly what a picture shows. A metre apart in any of these is plainly another picture. */
typedef struct look {
    sc_vec3 hero, facing, eye;
    sc_vec3 gap;                   /* to the other run's hero */
    sc_vec3 others, others_facing; /* summed over the actors and moving solids in the picture */
    float stride;                  /* how far the leading foot is forward */
    uint32_t guard_modes;          /* a bit for each */
    int32_t motion, mode, health;
    int32_t toast; /* the kind of the latest, or -1 */
} look_t;

typedef struct highlight {
    int32_t tick;
    int32_t topic;
    int32_t actor;
    int32_t situation; /* what the hero and the most alert guard are about */
    float score;       /* 0 for no highlight */
    look_t look;
} highlight_t;

/* One candidate on each topic from each slice of the range, so a long run needs no more memory. */
typedef struct frame_candidates {
    const job_request_t *request;
    highlight_t by_slice[SHEET_FRAMES][HIGHLIGHT_TOPICS];
    int32_t lasted[HIGHLIGHT_TOPICS]; /* ticks for which a reason has been given without a break */

    /* Routine ticks, each `change_step` or more from the look of the one before. */
    highlight_t changes[MAX_CHANGES];
    int32_t change_count;
    float change_step;
} frame_candidates_t;

/* Starts from zero but for the request. Give it each tick of the range in turn; `b` may be NULL. */
void highlights_note(frame_candidates_t *candidates, const tick_view_t *tick_view,
                     const tick_view_t *b);

/* Sets the picks' ticks, in no order. Returns how many, which is fewer where little changes. */
int32_t highlights_choose(const frame_candidates_t *candidates, sheet_pick_t picks[SHEET_FRAMES]);

#endif
