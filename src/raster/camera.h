/* Where a picture is taken from. Y is up, axes are right-handed and lengths are in metres. */
#ifndef RASTER_CAMERA_H
#define RASTER_CAMERA_H

#include "sconce.h"

typedef struct lens {
    sc_vec3 eye;
    sc_vec3 right, up, forward; /* unit vectors */
    bool orthographic;
    float half_height; /* of the view: in metres if orthographic, else at 1 m from the eye */
    float near, far;   /* only what lies between them, along `forward`, is drawn */
} lens;

/* `degrees` is the vertical field of view. A lens that looks straight down has -z at the top. */
lens lens_perspective(sc_vec3 eye, sc_vec3 target, float degrees);
lens lens_orthographic(sc_vec3 eye, sc_vec3 target, float metres_high);

/* A place in a picture, in pixels from its top left corner. */
typedef struct lens_spot {
    float x, y;
    float distance; /* along `forward`; x and y mean nothing if it is less than `near` */
} lens_spot;

lens_spot lens_project(const lens *view, int32_t width, int32_t height, sc_vec3 point);

/* The metres that one pixel spans at a point, in a picture `height` pixels high. */
float lens_pixel_size(const lens *view, int32_t height, sc_vec3 point);

#endif
