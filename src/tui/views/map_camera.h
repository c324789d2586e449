/* Which part of the level the top view shows. North, -z, is up. */
#ifndef TUI_VIEWS_MAP_CAMERA_H
#define TUI_VIEWS_MAP_CAMERA_H

#include "collision/world.h"
#include "tui/term/braille.h"

/* What the user has asked of it. All zeroes follow the hero at a scale that suits the level. */
typedef struct framing {
    int32_t zoom; /* steps nearer */
    bool panned;
    sc_vec3 centre; /* if panned */
} framing;

/* How much nearer that many steps bring a view that has no fixed scales. */
static inline float zoom_factor(int32_t steps) {
    return powf(1.4f, (float)steps);
}

/* It is made of square samples, one across a cell and two down, counted from the file's origin. */
typedef struct viewport {
    int32_t left, top;
    int32_t columns, rows; /* in cells */
    float scale;           /* metres a sample */
    int32_t usual;         /* the scale with no zoom, by its place among them */
    sc_vec3 corner;
} viewport;

/* Scrolls in jumps, since each scroll costs a whole screen of bytes. */
viewport viewport_follow(const viewport *before, const pane *out, const framing *wish,
                         const sc_world *world, sc_vec3 hero);

bool viewport_equal(const viewport *a, const viewport *b);

/* Whether it has a scale for that many steps nearer than its usual one. */
bool viewport_can_zoom(const viewport *view, int32_t zoom);

/* The place under a point given in samples. */
sc_vec3 viewport_place(const viewport *view, float x, float y);
dot viewport_dot(const viewport *view, sc_vec3 place);

/* The floor's grid has a point this many samples apart, each way. */
int32_t viewport_grid(const viewport *view);

#endif
