/* A moment of a level as a 3D picture, with no text in it. The pixels depend on the moment alone.
 */
#ifndef SCENE_SCENE3D_H
#define SCENE_SCENE3D_H

#include "level/level.h"
#include "raster/camera.h"
#include "raster/image.h"
#include "replay/tick_view.h"

/* A level dressed and lit. It never changes, so any number of threads and runs can share one. */
typedef struct diorama diorama;

/* The level must outlive it. */
sc_result diorama_create(const level *place, diorama **set, sc_error *error);
void diorama_destroy(diorama *set);

/* Working memory for drawing one frame at a time, of any diorama and at any size. */
typedef struct easel easel;

/* `threads` share each frame, and count the caller's. */
sc_result easel_create(int32_t threads, easel **stand, sc_error *error);
void easel_destroy(easel *stand);

typedef struct shot {
    level_view view; /* quarter, follow or top */
    bool clean;      /* no overlays */
    bool flat;       /* for a terminal: plain colours in even light, and closer if it is small */
    float zoom;      /* quarter and top: 2 stands half as far away; 0 counts as 1 */
} shot;

/* Sets every pixel of `target`, which may be a part of an image. */
sc_result diorama_draw(const diorama *set, easel *stand, const moment *now, shot options,
                       const image *target, sc_error *error);

/* The lens that a picture of this size is drawn through: give it to lens_project to place labels.
 */
lens diorama_lens(const moment *now, shot options, int32_t width, int32_t height);

/* Just above the drawn head of a guard, or of SC_HERO. */
sc_vec3 diorama_overhead(const moment *now, int32_t actor);

#endif
