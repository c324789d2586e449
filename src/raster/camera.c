/* Aiming a camera, and finding where it shows a point. */
#include "raster/camera.h"

#include "base/trig.h"
#include "base/vec.h"

static const float NEAR_METRES = 0.05f;
static const float FAR_METRES = 4000;

static camera_t aim(sc_vec3 eye, sc_vec3 target) {
    camera_t camera = {.eye = eye, .near = NEAR_METRES, .far = FAR_METRES};
    camera.forward = vec_normalize(vec_sub(target, eye));
    if (vec_length(camera.forward) == 0) {
        camera.forward = vec3(0, 0, -1);
    }
    const sc_vec3 level = vec_cross(camera.forward, vec3(0, 1, 0));
    camera.right = vec_length(level) > 1e-6f ? vec_normalize(level) : vec3(1, 0, 0);
    camera.up = vec_cross(camera.right, camera.forward);
    return camera;
}

camera_t camera_perspective(sc_vec3 eye, sc_vec3 target, float degrees) {
    camera_t camera = aim(eye, target);
    camera.half_height = sc_sin_degrees(degrees / 2) / sc_cos_degrees(degrees / 2);
    return camera;
}

camera_t camera_orthographic(sc_vec3 eye, sc_vec3 target, float metres_high) {
    camera_t camera = aim(eye, target);
    camera.orthographic = true;
    camera.half_height = metres_high / 2;
    return camera;
}

float camera_pixel_size(const camera_t *camera, int32_t height, sc_vec3 point) {
    const float distance =
        maxf(vec_dot(vec_sub(point, camera->eye), camera->forward), camera->near);
    return 2 * camera->half_height / (float)height * (camera->orthographic ? 1 : distance);
}

screen_point_t camera_project(const camera_t *camera, int32_t width, int32_t height,
                              sc_vec3 point) {
    const sc_vec3 offset = vec_sub(point, camera->eye);
    const float pixel = camera_pixel_size(camera, height, point);
    return (screen_point_t){.x = (float)width / 2 + vec_dot(offset, camera->right) / pixel,
                            .y = (float)height / 2 - vec_dot(offset, camera->up) / pixel,
                            .distance = vec_dot(offset, camera->forward)};
}
