#include "scene/models/draw_list.h"

void draw_list_begin(draw_list_t *draw_list, const camera_t *camera, const image_t *target,
                     float ceiling) {
    draw_list->camera = *camera;
    draw_list->width = target->width;
    draw_list->height = target->height;
    draw_list->ceiling = ceiling;
    sc_array_clear(&draw_list->triangles);
    sc_array_clear(&draw_list->translucent);
    sc_array_clear(&draw_list->point_lights);
    sc_array_clear(&draw_list->capsules);
}

void draw_list_release(draw_list_t *draw_list) {
    sc_array_release(&draw_list->faces);
    sc_array_release(&draw_list->triangles);
    sc_array_release(&draw_list->translucent);
    sc_array_release(&draw_list->point_lights);
    sc_array_release(&draw_list->capsules);
}

bool draw_list_failed(const draw_list_t *draw_list) {
    return draw_list->faces.failed || draw_list->triangles.failed ||
           draw_list->translucent.failed || draw_list->point_lights.failed ||
           draw_list->capsules.failed;
}

/* Whether a sphere reaches between two opposite sides of the view, which spread by `spread`. */
static bool between_sides(const camera_t *camera, float aside, float ahead, float spread,
                          float radius) {
    if (camera->orthographic) {
        return fabsf(aside) <= spread + radius;
    }
    return fabsf(aside) <= spread * ahead + radius * sqrtf(1 + spread * spread);
}

bool draw_list_shows(const draw_list_t *draw_list, sc_vec3 centre, float radius) {
    const camera_t *camera = &draw_list->camera;
    const sc_vec3 offset = vec_sub(centre, camera->eye);
    const float ahead = vec_dot(offset, camera->forward);
    const float half_width =
        camera->half_height * (float)draw_list->width / (float)draw_list->height;
    return centre.y - radius < draw_list->ceiling && ahead + radius > camera->near &&
           ahead - radius < camera->far &&
           between_sides(camera, vec_dot(offset, camera->up), ahead, camera->half_height, radius) &&
           between_sides(camera, vec_dot(offset, camera->right), ahead, half_width, radius);
}

float draw_list_pixel(const draw_list_t *draw_list, sc_vec3 at) {
    return maxf(camera_pixel_size(&draw_list->camera, draw_list->height, at), 1e-5f);
}

sc_vec3 draw_list_toward_camera(const draw_list_t *draw_list, sc_vec3 at) {
    return draw_list->camera.orthographic ? vec_scale(draw_list->camera.forward, -1)
                                          : vec_normalize(vec_sub(draw_list->camera.eye, at));
}

void draw_list_triangle(draw_list_t *draw_list, const raster_triangle_t *triangle) {
    if (draw_list->is_static) {
        sc_array_add(&draw_list->faces, &triangle->face, sizeof triangle->face);
    } else {
        sc_array_add(&draw_list->triangles, triangle, sizeof *triangle);
    }
}

void draw_list_detailed(draw_list_t *draw_list, const raster_triangle_t *triangle) {
    if (triangle->texturing || vec_dot(triangle->normals[0], triangle->normals[0]) > 0) {
        sc_array_add(&draw_list->triangles, triangle, sizeof *triangle);
    } else {
        draw_list_triangle(draw_list, triangle);
    }
}

void draw_list_translucent(draw_list_t *draw_list, const raster_blended_triangle_t *translucent) {
    sc_array_add(&draw_list->translucent, translucent, sizeof *translucent);
}

void draw_list_point_light(draw_list_t *draw_list, raster_point_light_t light) {
    if (draw_list_shows(draw_list, light.at, light.range)) {
        sc_array_add(&draw_list->point_lights, &light, sizeof light);
    }
}

void draw_list_capsule(draw_list_t *draw_list, raster_capsule_t capsule) {
    sc_array_add(&draw_list->capsules, &capsule, sizeof capsule);
}
