#include "scene/models/draw_list.h"

void sketch_begin(draw_list_t *out, const camera_t *view, const image_t *target, float ceiling) {
    out->view = *view;
    out->width = target->width;
    out->height = target->height;
    out->ceiling = ceiling;
    tray_empty(&out->triangles);
    tray_empty(&out->veils);
    tray_empty(&out->lamps);
    tray_empty(&out->capsules);
}

void sketch_release(draw_list_t *out) {
    tray_release(&out->faces);
    tray_release(&out->triangles);
    tray_release(&out->veils);
    tray_release(&out->lamps);
    tray_release(&out->capsules);
}

bool sketch_failed(const draw_list_t *out) {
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

bool sketch_shows(const draw_list_t *out, sc_vec3 centre, float radius) {
    const camera_t *view = &out->view;
    const sc_vec3 offset = vec_sub(centre, view->eye);
    const float ahead = vec_dot(offset, view->forward);
    const float half_width = view->half_height * (float)out->width / (float)out->height;
    return centre.y - radius < out->ceiling && ahead + radius > view->near &&
           ahead - radius < view->far &&
           between_sides(view, vec_dot(offset, view->up), ahead, view->half_height, radius) &&
           between_sides(view, vec_dot(offset, view->right), ahead, half_width, radius);
}

float sketch_pixel(const draw_list_t *out, sc_vec3 at) {
    return maxf(lens_pixel_size(&out->view, out->height, at), 1e-5f);
}

sc_vec3 sketch_toward_lens(const draw_list_t *out, sc_vec3 at) {
    return out->view.orthographic ? vec_scale(out->view.forward, -1)
                                  : vec_unit(vec_sub(out->view.eye, at));
}

void sketch_triangle(draw_list_t *out, const raster_triangle_t *triangle) {
    if (out->lasting) {
        tray_add(&out->faces, &triangle->face, sizeof triangle->face);
    } else {
        tray_add(&out->triangles, triangle, sizeof *triangle);
    }
}

void sketch_veil(draw_list_t *out, const raster_blended_triangle_t *veil) {
    tray_add(&out->veils, veil, sizeof *veil);
}

void sketch_lamp(draw_list_t *out, raster_point_light_t lamp) {
    if (sketch_shows(out, lamp.at, lamp.range)) {
        tray_add(&out->lamps, &lamp, sizeof lamp);
    }
}

void sketch_capsule(draw_list_t *out, raster_capsule_t capsule) {
    tray_add(&out->capsules, &capsule, sizeof capsule);
}
