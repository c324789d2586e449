/* The lists of things to draw, as they are gathered for the rasterizer. */
#ifndef SCENE_MODELS_DRAW_LIST_H
#define SCENE_MODELS_DRAW_LIST_H

#include "base/array.h"
#include "raster/raster.h"

typedef struct draw_list {
    bool is_static;                      /* it gathers `faces` for a mesh, and has no camera */
    const struct authored_art *authored; /* NULL draws the level's own art in flat colours */
    camera_t camera;
    int32_t width, height;
    float ceiling; /* what is wholly above it is not shown */
    sc_array faces;
    sc_array triangles, translucent, point_lights, capsules;
} draw_list_t;

/* Empties it for a new frame. */
void draw_list_begin(draw_list_t *draw_list, const camera_t *camera, const image_t *target,
                     float ceiling);
void draw_list_release(draw_list_t *draw_list);
bool draw_list_failed(const draw_list_t *draw_list);

/* False only if no part of this sphere can be in the picture. */
bool draw_list_shows(const draw_list_t *draw_list, sc_vec3 centre, float radius);

/* The metres that a pixel spans at a point, and the unit vector from there to the camera. */
float draw_list_pixel(const draw_list_t *draw_list, sc_vec3 at);
sc_vec3 draw_list_toward_camera(const draw_list_t *draw_list, sc_vec3 at);

void draw_list_triangle(draw_list_t *draw_list, const raster_triangle_t *triangle);
/* A static list keeps this one's normals and texture, among its `triangles`. */
void draw_list_detailed(draw_list_t *draw_list, const raster_triangle_t *triangle);
void draw_list_translucent(draw_list_t *draw_list, const raster_blended_triangle_t *translucent);
void draw_list_point_light(draw_list_t *draw_list, raster_point_light_t light);
void draw_list_capsule(draw_list_t *draw_list, raster_capsule_t capsule);

#endif
