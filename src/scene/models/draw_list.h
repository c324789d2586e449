/* The lists of things to draw, as they are gathered for the rasterizer. */
#ifndef SCENE_MODELS_DRAW_LIST_H
#define SCENE_MODELS_DRAW_LIST_H

#include "base/array.h"
#include "raster/raster.h"

typedef struct sketch {
    bool lasting; /* it gathers `faces` for a mesh, and has no lens */
    lens view;
    int32_t width, height;
    float ceiling; /* what is wholly above it is not shown */
    tray faces;
    tray triangles, veils, lamps, capsules;
} sketch;

/* Empties it for a new frame. */
void sketch_begin(sketch *out, const lens *view, const image *target, float ceiling);
void sketch_release(sketch *out);
bool sketch_failed(const sketch *out);

/* False only if no part of this sphere can be in the picture. */
bool sketch_shows(const sketch *out, sc_vec3 centre, float radius);

/* The metres that a pixel spans at a point, and the unit vector from there to the lens. */
float sketch_pixel(const sketch *out, sc_vec3 at);
sc_vec3 sketch_toward_lens(const sketch *out, sc_vec3 at);

void sketch_triangle(sketch *out, const raster_triangle *triangle);
void sketch_veil(sketch *out, const raster_veil *veil);
void sketch_lamp(sketch *out, raster_lamp lamp);
void sketch_capsule(sketch *out, raster_capsule capsule);

#endif
