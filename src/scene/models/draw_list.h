/* The lists of things to draw, as they are gathered for the rasterizer. */
#ifndef SCENE_MODELS_DRAW_LIST_H
#define SCENE_MODELS_DRAW_LIST_H

#include "base/array.h"
#include "raster/raster.h"

typedef struct draw_list {
    bool lasting; /* it gathers `faces` for a mesh, and has no lens */
    camera_t view;
    int32_t width, height;
    float ceiling; /* what is wholly above it is not shown */
    sc_array faces;
    sc_array triangles, veils, lamps, capsules;
} draw_list_t;

/* Empties it for a new frame. */
void sketch_begin(draw_list_t *out, const camera_t *view, const image_t *target, float ceiling);
void sketch_release(draw_list_t *out);
bool sketch_failed(const draw_list_t *out);

/* False only if no part of this sphere can be in the picture. */
bool sketch_shows(const draw_list_t *out, sc_vec3 centre, float radius);

/* The metres that a pixel spans at a point, and the unit vector from there to the lens. */
float sketch_pixel(const draw_list_t *out, sc_vec3 at);
sc_vec3 sketch_toward_lens(const draw_list_t *out, sc_vec3 at);

void sketch_triangle(draw_list_t *out, const raster_triangle_t *triangle);
void sketch_veil(draw_list_t *out, const raster_blended_triangle_t *veil);
void sketch_lamp(draw_list_t *out, raster_point_light_t lamp);
void sketch_capsule(draw_list_t *out, raster_capsule_t capsule);

#endif
