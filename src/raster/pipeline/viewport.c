/* What a picture can see. */
#include "raster/pipeline/viewport.h"

viewport_t viewport_of(const camera_t *camera, int32_t width, int32_t height) {
    return (viewport_t){.camera = *camera,
                        .width = width,
                        .height = height,
                        .tiles_across = (width - 1) / TILE_SIDE + 1,
                        .tiles_down = (height - 1) / TILE_SIDE + 1,
                        .centre_x = (float)width / 2,
                        .centre_y = (float)height / 2,
                        .zoom = (float)height / 2 / camera->half_height};
}

/* How far along a direction from the eye the box begins. */
static float box_start(sc_aabb box, sc_vec3 eye, sc_vec3 direction) {
    const sc_vec3 corner =
        vec3(direction.x > 0 ? box.low.x : box.high.x, direction.y > 0 ? box.low.y : box.high.y,
             direction.z > 0 ? box.low.z : box.high.z);
    return vec_dot(vec_sub(corner, eye), direction);
}

/* Whether the box lies beyond the side of the picture that is `pixels` from its centre. */
static bool is_off_side(const viewport_t *viewport, sc_aabb box, sc_vec3 outward, float pixels) {
    const camera_t *camera = &viewport->camera;
    const float reach = (pixels + VIEWPORT_MARGIN) / viewport->zoom;
    if (camera->orthographic) {
        return box_start(box, camera->eye, outward) > reach;
    }
    return box_start(box, camera->eye, vec_mul_add(outward, camera->forward, -reach)) > 0;
}

bool viewport_may_see(const viewport_t *viewport, sc_aabb box) {
    const camera_t *camera = &viewport->camera;
    return box_start(box, camera->eye, camera->forward) <= camera->far &&
           box_start(box, camera->eye, vec_scale(camera->forward, -1)) <= -camera->near &&
           !is_off_side(viewport, box, camera->right, viewport->centre_x) &&
           !is_off_side(viewport, box, vec_scale(camera->right, -1), viewport->centre_x) &&
           !is_off_side(viewport, box, camera->up, viewport->centre_y) &&
           !is_off_side(viewport, box, vec_scale(camera->up, -1), viewport->centre_y);
}
