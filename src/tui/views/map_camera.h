/* Which part of the level the top view shows. North, -z, is up. */
#ifndef TUI_VIEWS_MAP_CAMERA_H
#define TUI_VIEWS_MAP_CAMERA_H

#include "collision/world.h"
#include "tui/term/braille.h"

/* What the user has asked of it. All zeroes follow the hero at a scale that suits the level. */
typedef struct pan_zoom {
    int32_t zoom; /* steps nearer */
    bool panned;
    sc_vec3 centre; /* if panned */
} pan_zoom_t;

/* How much nearer that many steps bring a view that has no fixed scales. */
static inline float zoom_factor(int32_t steps) {
    return powf(1.4f, (float)steps);
}

/* It is made of square samples, one across a cell and two down, counted from the file's origin. */
typedef struct map_camera {
    int32_t left, top;
    int32_t columns, rows; /* in cells */
    float scale;           /* metres a sample */
    int32_t usual;         /* the scale with no zoom, by its place among them */
    sc_vec3 corner;
} map_camera_t;

/* Scrolls in jumps, since each scroll costs a whole screen of bytes. */
map_camera_t map_camera_follow(const map_camera_t *before, const pane_t *pane,
                               const pan_zoom_t *pan_zoom, const sc_world *world, sc_vec3 hero);

bool map_camera_equal(const map_camera_t *a, const map_camera_t *b);

/* Whether it has a scale for that many steps nearer than its usual one. */
bool map_camera_can_zoom(const map_camera_t *camera, int32_t zoom);

/* The place under a point given in samples. */
sc_vec3 map_camera_place(const map_camera_t *camera, float x, float y);
braille_dot_t map_camera_dot(const map_camera_t *camera, sc_vec3 place);

/* The samples in view that a box reaches, and one more all round. */
cell_rect_t map_camera_samples(const map_camera_t *camera, sc_aabb box);

/* The floor's grid has a point this many samples apart, each way. */
int32_t map_camera_grid(const map_camera_t *camera);

#endif
