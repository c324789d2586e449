#include "scene/models/draw_list.h"

void draw_list_begin(draw_list_t *out, const camera_t *view, const image_t *target, float ceiling) {
    out->view = *view;
    out->width = target->width;
    out->height = target->height;
    out->ceiling = ceiling;
    sc_array_clear(&out->triangles);
    sc_array_clear(&out->veils);
    sc_array_clear(&out->lamps);
    sc_array_clear(&out->capsules);
}

void draw_list_release(draw_list_t *out) {
    sc_array_release(&out->faces);
    sc_array_release(&out->triangles);
    sc_array_release(&out->veils);
    sc_array_release(&out->lamps);
    sc_array_release(&out->capsules);
}

bool draw_list_failed(const draw_list_t *out) {
    return out->faces.failed || out->triangles.failed || out->veils.failed || out->lamps.failed ||
           out->capsules.failed;
}

/* Whether a sphere reaches between two opposite sides of the view, which spread by `spread`. */
static bool between_sides(const camera_t *view, float aside, float ahead, float spread,
                          float radius) {
    if (view->orthographic) {
        return fabsf(aside) <= spread + radius;
    }
    return fabsf(aside) <= spread * ahead + radius * sqrtf(1 + spread * spread);
}

bool draw_list_shows(const draw_list_t *out, sc_vec3 centre, float radius) {
    const camera_t *view = &out->view;
    const sc_vec3 offset = vec_sub(centre, view->eye);
    const float ahead = vec_dot(offset, view->forward);
    const float half_width = view->half_height * (float)out->width / (float)out->height;
    return centre.y - radius < out->ceiling && ahead + radius > view->near &&
           ahead - radius < view->far &&
           between_sides(view, vec_dot(offset, view->up), ahead, view->half_height, radius) &&
           between_sides(view, vec_dot(offset, view->right), ahead, half_width, radius);
}

float draw_list_pixel(const draw_list_t *out, sc_vec3 at) {
    return maxf(camera_pixel_size(&out->view, out->height, at), 1e-5f);
}

sc_vec3 draw_list_toward_camera(const draw_list_t *out, sc_vec3 at) {
    return out->view.orthographic ? vec_scale(out->view.forward, -1)
                                  : vec_normalize(vec_sub(out->view.eye, at));
}

void draw_list_triangle(draw_list_t *out, const raster_triangle_t *triangle) {
    if (out->lasting) {
        sc_array_add(&out->faces, &triangle->face, sizeof triangle->face);
    } else {
        sc_array_add(&out->triangles, triangle, sizeof *triangle);
    }
}

void draw_list_translucent(draw_list_t *out, const raster_blended_triangle_t *veil) {
    sc_array_add(&out->veils, veil, sizeof *veil);
}

void draw_list_point_light(draw_list_t *out, raster_point_light_t lamp) {
    if (draw_list_shows(out, lamp.at, lamp.range)) {
        sc_array_add(&out->lamps, &lamp, sizeof lamp);
    }
}

void draw_list_capsule(draw_list_t *out, raster_capsule_t capsule) {
    sc_array_add(&out->capsules, &capsule, sizeof capsule);
}
