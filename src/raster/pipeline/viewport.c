/* What a picture can see. */
#include "raster/pipeline/viewport.h"

static const float MARGIN_PIXELS = 2;

viewport_t viewport_of(const camera_t *view, int32_t width, int32_t height) {
    return (viewport_t){.view = *view,
                        .width = width,
                        .height = height,
                        .tiles_across = (width + TILE_WIDTH - 1) / TILE_WIDTH,
                        .tiles_down = (height + TILE_HEIGHT - 1) / TILE_HEIGHT,
                        .centre_x = (float)width / 2,
                        .centre_y = (float)height / 2,
                        .zoom = (float)height / 2 / view->half_height};
}

/* How far along a direction from the eye the box begins. */
static float box_start(sc_aabb box, sc_vec3 eye, sc_vec3 direction) {
    const sc_vec3 corner =
        vec3(direction.x > 0 ? box.low.x : box.high.x, direction.y > 0 ? box.low.y : box.high.y,
             direction.z > 0 ? box.low.z : box.high.z);
    return vec_dot(vec_sub(corner, eye), direction);
}

/* Whether the box lies beyond the side of the picture that is `pixels` from its centre. */
static bool is_off_side(const viewport_t *port, sc_aabb box, sc_vec3 outward, float pixels) {
    const camera_t *view = &port->view;
    const float reach = (pixels + MARGIN_PIXELS) / port->zoom;
    if (view->orthographic) {
        return box_start(box, view->eye, outward) > reach;
    }
    return box_start(box, view->eye, vec_mul_add(outward, view->forward, -reach)) > 0;
}

bool viewport_may_see(const viewport_t *port, sc_aabb box) {
    const camera_t *view = &port->view;
    return box_start(box, view->eye, view->forward) <= view->far &&
           box_start(box, view->eye, vec_scale(view->forward, -1)) <= -view->near &&
           !is_off_side(port, box, view->right, port->centre_x) &&
           !is_off_side(port, box, vec_scale(view->right, -1), port->centre_x) &&
           !is_off_side(port, box, view->up, port->centre_y) &&
           !is_off_side(port, box, vec_scale(view->up, -1), port->centre_y);
}

sc_vec3 viewport_point(const viewport_t *port, float x, float y, float distance) {
    const camera_t *view = &port->view;
    const float pixel = (view->orthographic ? 1 : distance) / port->zoom;
    const sc_vec3 ahead = vec_mul_add(view->eye, view->forward, distance);
    return vec_mul_add(vec_mul_add(ahead, view->right, (x - port->centre_x) * pixel), view->up,
                       (port->centre_y - y) * pixel);
}
