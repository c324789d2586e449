/* A heightmap of one storey of any level, sampled from above. */
#ifndef TUI_VIEWS_HEIGHTMAP_H
#define TUI_VIEWS_HEIGHTMAP_H

#include "game/game_state.h"
#include "tui/views/map_camera.h"

typedef enum height_sample_kind {
    SAMPLE_VOID, /* nothing to stand on */
    SAMPLE_PIT,  /* a floor below the level's pit */
    SAMPLE_FLOOR,
    SAMPLE_WALL
} height_sample_kind_t;

typedef struct height_sample {
    height_sample_kind_t kind;
    float y;
    uint32_t triangle; /* of a floor or a pit */
    int32_t next;      /* links samples while they are flooded */
    bool is_low;       /* a floor that only a crouch gets to */
    bool is_gap;       /* a floor with a wall close on each side */
    bool is_moving;    /* it belongs to a solid that can move */
    bool is_watched;   /* by the guard whose fan is being drawn */
} height_sample_t;

typedef struct heightmap {
    height_sample_t *samples;
    int32_t width, height;
    float base; /* the height of most of the floor in view */
} heightmap_t;

/* Of what cannot move. `storey` is the height that the hero stands at. Start from zeroes. */
sc_result heightmap_build(heightmap_t *heightmap, const map_camera_t *camera,
                          const sc_game_state *game, float storey, sc_error *error);

/* Adds the solids that can move, where they are now. */
void heightmap_add_bodies(const heightmap_t *heightmap, const map_camera_t *camera,
                          const sc_game_state *game, float storey);

/* `to` is zeroes, or an earlier copy. */
sc_result heightmap_copy(heightmap_t *to, const heightmap_t *from, sc_error *error);
void heightmap_release(heightmap_t *heightmap);

/* NULL outside it. */
height_sample_t *heightmap_at(const heightmap_t *heightmap, int32_t x, int32_t y);

static inline bool heightmap_is_wall(const heightmap_t *heightmap, int32_t x, int32_t y) {
    const height_sample_t *here = heightmap_at(heightmap, x, y);
    return here && here->kind == SAMPLE_WALL;
}

/* The steps to a sample's four neighbours. */
extern const int32_t NEIGHBOURS[4][2];

#endif
