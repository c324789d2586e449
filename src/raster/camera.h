/* The camera that a picture is drawn through. Y is up, axes are right-handed and lengths are in
 * metres. */
#ifndef RASTER_CAMERA_H
#define RASTER_CAMERA_H

#include "sconce.h"

typedef struct camera {
    sc_vec3 eye;
    sc_vec3 right, up, forward; /* unit vectors */
    bool orthographic;
    float half_height; /* of the view: in metres if orthographic, else at 1 m from the eye */
    float near, far;   /* only what lies between them, along `forward`, is drawn */
} camera_t;

/* `degrees` is the vertical field of view. A camera that looks straight down has -z at the top. */
camera_t camera_perspective(sc_vec3 eye, sc_vec3 target, float degrees);
camera_t camera_orthographic(sc_vec3 eye, sc_vec3 target, float metres_high);

/* A place in a picture, in pixels from its top left corner. */
typedef struct screen_point {
    float x, y;
    float distance; /* along `forward`; x and y mean nothing if it is less than `near` */
} screen_point_t;

screen_point_t camera_project(const camera_t *camera, int32_t width, int32_t height, sc_vec3 point);

/* The metres that one pixel spans at a point, in a picture `height` pixels high. */
float camera_pixel_size(const camera_t *camera, int32_t height, sc_vec3 point);

#endif
