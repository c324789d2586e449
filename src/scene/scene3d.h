/* A tick of a level as a 3D picture, with no text in it. The pixels depend on the tick alone. */
#ifndef SCENE_SCENE3D_H
#define SCENE_SCENE3D_H

#include "level/level.h"
#include "raster/camera.h"
#include "raster/image.h"
#include "replay/tick_view.h"
#include "scene/sprite/sprite.h"
#include "view/overlays.h"

/* A level decorated and lit. It never changes, so any number of threads and runs can share one. */
typedef struct scene3d scene3d_t;

/* The level must outlive it. */
sc_result scene3d_create(const level_t *level, scene3d_t **scene, sc_error *error);
void scene3d_destroy(scene3d_t *scene);

/* Working memory for drawing one frame at a time, of any scene and at any size. */
typedef struct scene3d_context scene3d_context_t;

/* `threads` share each frame, and count the caller's. */
sc_result scene3d_context_create(int32_t threads, scene3d_context_t **context, sc_error *error);
void scene3d_context_destroy(scene3d_context_t *context);

sprite_tools_t scene3d_sprite_tools(const scene3d_t *scene, scene3d_context_t *context);

typedef struct view_options {
    level_view_t view; /* quarter, follow or top */
    bool clean;        /* no overlays */
    bool flat;         /* for a terminal: plain colours in even light, and closer if it is small */
    float zoom;        /* quarter and top: 2 stands half as far away; 0 counts as 1 */
    int32_t guard;     /* the watched one; SC_NO_GUARD for the most alert */
    layer_t layer;
} view_options_t;

/* The overlays that a picture with these options has. */
overlay_input_t scene3d_overlays(const tick_view_t *tick_view, view_options_t options);

/* Sets every pixel of `target`, which may be a part of an image. */
sc_result scene3d_draw(const scene3d_t *scene, scene3d_context_t *context,
                       const tick_view_t *tick_view, view_options_t options, const image_t *target,
                       sc_error *error);

/* The camera that a picture of this size is drawn through: give it to camera_project to place
 * labels. */
camera_t scene3d_camera(const tick_view_t *tick_view, view_options_t options, int32_t width,
                        int32_t height);

/* Just above the drawn head of a guard or a hero. */
sc_vec3 scene3d_overhead(const tick_view_t *tick_view, int32_t actor);

#endif
