/* One storey of any level, sampled from above. */
#ifndef TUI_VIEWS_HEIGHTMAP_H
#define TUI_VIEWS_HEIGHTMAP_H

#include "game/game_state.h"
#include "tui/views/map_camera.h"

typedef enum sample_kind {
    SAMPLE_VOID, /* nothing to stand on */
    SAMPLE_PIT,  /* a floor below the level's pit */
    SAMPLE_FLOOR,
    SAMPLE_WALL
} sample_kind;

typedef struct sample {
    sample_kind kind;
    float y;
    uint32_t triangle; /* of a floor or a pit */
    int32_t next;      /* links samples while they are flooded */
} sample;

typedef struct survey {
    sample *samples;
    int32_t width, height;
    float base; /* the height of most of the floor in view */
} survey;

/* `storey` is the height that the hero stands at. Start from a survey of zeroes. */
sc_result survey_take(survey *land, const viewport *view, const sc_frame *frame, float storey,
                      sc_error *error);
void survey_release(survey *land);

/* NULL outside it. */
sample *survey_at(const survey *land, int32_t x, int32_t y);

/* The steps to a sample's four neighbours. */
extern const int32_t NEIGHBOURS[4][2];

#endif
