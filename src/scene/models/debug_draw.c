#include "scene/models/debug_draw.h"

#include "scene/models/colour.h"
#include "view/palette.h"

enum {
    REFERENCE_HEIGHT = 720,
    DISC_SIDES = 16,
    MAX_DASHES = 2000
};

#define MIN_SPREAD 0.3f
#define ARROW_OUTLINE 1.5f /* pixels */

float debug_line_width(const draw_list_t *draw_list, sc_vec3 at, float width) {
    return draw_list_pixel(draw_list, at) *
           maxf(width * (float)draw_list->height / REFERENCE_HEIGHT, 1);
}

static void draw_quad(draw_list_t *draw_list, const sc_vec3 at[4], const rgba_t in[4],
                      bool additive, bool on_top) {
    draw_list_translucent(draw_list,
                          &(raster_blended_triangle_t){
                              {at[0], at[1], at[2]}, {in[0], in[1], in[2]}, additive, on_top});
    draw_list_translucent(draw_list,
                          &(raster_blended_triangle_t){
                              {at[0], at[2], at[3]}, {in[0], in[2], in[3]}, additive, on_top});
}

void debug_draw_band(draw_list_t *draw_list, const sc_vec3 corners[4], rgba_t at_ab, rgba_t at_dc,
                     bool additive) {
    draw_quad(draw_list, corners, (rgba_t[]){at_ab, at_ab, at_dc, at_dc}, additive, false);
}

void debug_draw_patch(draw_list_t *draw_list, const sc_vec3 corners[4], const rgba_t colours[4]) {
    draw_quad(draw_list, corners, colours, false, false);
}

/* Half the width across a line that passes `at` along `direction`. */
static sc_vec3 half_across(const draw_list_t *draw_list, sc_vec3 at, sc_vec3 direction,
                           float width) {
    const sc_vec3 across =
        vec_normalize(vec_cross(direction, draw_list_toward_camera(draw_list, at)));
    return vec_scale(across, debug_line_width(draw_list, at, width) / 2);
}

static void draw_span(draw_list_t *draw_list, sc_vec3 from, sc_vec3 from_across, sc_vec3 to,
                      sc_vec3 to_across, line_style_t style) {
    const sc_vec3 corners[4] = {vec_sub(from, from_across), vec_add(from, from_across),
                                vec_add(to, to_across), vec_sub(to, to_across)};
    draw_quad(draw_list, corners,
              (rgba_t[]){style.colour, style.colour, style.colour, style.colour}, false,
              style.on_top);
}

static bool shows_line(const draw_list_t *draw_list, sc_vec3 from, sc_vec3 to) {
    return draw_list_shows(draw_list, vec_lerp(from, to, 0.5f), vec_distance(from, to) / 2 + 0.1f);
}

void debug_draw_line(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, line_style_t style) {
    if (shows_line(draw_list, from, to)) {
        const sc_vec3 direction = vec_sub(to, from);
        draw_span(draw_list, from, half_across(draw_list, from, direction, style.width), to,
                  half_across(draw_list, to, direction, style.width), style);
    }
}

void debug_draw_dashes(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, float period, float phase,
                       line_style_t style) {
    const float length = vec_distance(from, to);
    if (length < 1e-3f || !shows_line(draw_list, from, to)) {
        return;
    }
    const float step = maxf(period / length, 1.0f / MAX_DASHES);
    for (int32_t i = -1; ((float)i + phase) * step < 1; i++) {
        const float start = ((float)i + phase) * step;
        const float end = start + 0.55f * step;
        if (end > 0) {
            debug_draw_line(draw_list, vec_lerp(from, to, maxf(start, 0)),
                            vec_lerp(from, to, minf(end, 1)), style);
        }
    }
}

float debug_foreshortening(const draw_list_t *draw_list, sc_vec3 at, sc_vec3 direction) {
    return maxf(vec_length(vec_cross(direction, draw_list_toward_camera(draw_list, at))),
                MIN_SPREAD);
}

/* `swell` grows its outline by that many pixels all round. */
static void draw_arrow(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, line_style_t style,
                       float swell) {
    const sc_vec3 direction = vec_normalize(vec_sub(to, from));
    const float head = 4 * style.width;
    const float pixel = debug_line_width(draw_list, to, head) / head /
                        debug_foreshortening(draw_list, to, direction);
    const sc_vec3 neck = vec_mul_add(to, direction, -(head + swell) * pixel);
    const sc_vec3 tip = vec_mul_add(to, direction, 2.4f * swell * pixel);
    debug_draw_line(draw_list, vec_mul_add(from, direction, -swell * pixel), neck,
                    (line_style_t){style.colour, style.width + 2 * swell, style.on_top});
    draw_span(draw_list, neck, half_across(draw_list, neck, direction, 0.9f * head + 3.1f * swell),
              tip, vec3(0, 0, 0), style);
}

void debug_draw_arrow(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, line_style_t style) {
    draw_arrow(draw_list, from, to, (line_style_t){rgb(PALETTE_INK), style.width, style.on_top},
               ARROW_OUTLINE);
    draw_arrow(draw_list, from, to, style, 0);
}

void debug_draw_arc(draw_list_t *draw_list, const sc_transform *circle, float from_degrees,
                    float to_degrees, line_style_t style) {
    /* A chord of this many degrees strays about a third of a pixel from the arc. */
    const float chord = clampf(
        90 * sqrtf(draw_list_pixel(draw_list, circle->at) / maxf(vec_length(circle->x), 1e-3f)), 4,
        45);
    const int32_t steps = (int32_t)ceilf((to_degrees - from_degrees) / chord);
    sc_vec3 last = {0};
    sc_vec3 last_across = {0};
    for (int32_t i = 0; i <= steps; i++) {
        const float degrees = lerpf(from_degrees, to_degrees, (float)i / (float)steps);
        const sc_vec3 at = transform_point(circle, sc_yaw_direction(degrees));
        const sc_vec3 tangent = transform_vector(circle, sc_yaw_direction(degrees + 90));
        const sc_vec3 across = half_across(draw_list, at, tangent, style.width);
        if (i > 0) {
            draw_span(draw_list, last, last_across, at, across, style);
        }
        last = at;
        last_across = across;
    }
}

void debug_draw_ring(draw_list_t *draw_list, sc_vec3 centre, float radius, line_style_t style) {
    if (draw_list_shows(draw_list, centre, radius)) {
        const sc_transform circle = transform_scale(transform_at(centre), radius);
        debug_draw_arc(draw_list, &circle, 0, 360, style);
    }
}

sc_transform debug_draw_billboard(const draw_list_t *draw_list, sc_vec3 at, float size) {
    const camera_t *camera = &draw_list->camera;
    return transform_scale(
        (sc_transform){at, camera->right, camera->up, vec_scale(camera->forward, -1)}, size);
}

/* Corner `index` of `count` round a circle in the transform's xy plane, from the top. */
static sc_vec3 corner_of(const sc_transform *transform, int32_t index, int32_t count,
                         float radius) {
    const sc_vec3 spoke = sc_yaw_direction(360.0f * (float)(index % count) / (float)count);
    return transform_point(transform, vec3(spoke.x * radius, spoke.z * radius, 0));
}

static void draw_wheel(draw_list_t *draw_list, const sc_transform *transform, int32_t corners,
                       float every_other, raster_blended_triangle_t sector) {
    sector.corners[0] = transform->at;
    sector.corners[2] = corner_of(transform, 0, corners, 1);
    for (int32_t i = 1; i <= corners; i++) {
        sector.corners[1] = sector.corners[2];
        sector.corners[2] = corner_of(transform, i, corners, i % 2 ? every_other : 1);
        draw_list_translucent(draw_list, &sector);
    }
}

void debug_draw_disc(draw_list_t *draw_list, const sc_transform *transform, rgba_t centre,
                     rgba_t rim) {
    draw_wheel(draw_list, transform, DISC_SIDES, 1,
               (raster_blended_triangle_t){.colours = {centre, rim, rim}});
}

void debug_draw_star(draw_list_t *draw_list, const sc_transform *transform, int32_t points,
                     rgba_t colour) {
    draw_wheel(draw_list, transform, 2 * points, 0.09f * (float)points,
               (raster_blended_triangle_t){.colours = {colour, colour, colour}});
}

void debug_draw_glow(draw_list_t *draw_list, sc_vec3 at, float radius, rgba_t colour) {
    static const struct {
        float radius, strength;
    } FALLOFF[] = {{0, 1}, {0.22f, 0.5f}, {0.55f, 0.14f}, {1, 0}};
    const int32_t sides = radius > 8 * draw_list_pixel(draw_list, at) ? 16 : 6;

    /* Drawn nearer than its source, or the wall behind would cut it with a hard edge. It fades out
     * before it can fill the picture. */
    const float distance = vec_distance(at, draw_list->camera.eye);
    const sc_transform disc = debug_draw_billboard(
        draw_list,
        vec_mul_add(at, draw_list_toward_camera(draw_list, at), minf(0.4f * radius, distance / 2)),
        radius);
    colour = colour_fade(colour, smoothstep(distance / (3 * radius) - 0.5f));
    for (size_t r = 1; r < COUNT_OF(FALLOFF); r++) {
        for (int32_t i = 0; i < sides; i++) {
            const sc_vec3 corners[4] = {corner_of(&disc, i, sides, FALLOFF[r - 1].radius),
                                        corner_of(&disc, i + 1, sides, FALLOFF[r - 1].radius),
                                        corner_of(&disc, i + 1, sides, FALLOFF[r].radius),
                                        corner_of(&disc, i, sides, FALLOFF[r].radius)};
            debug_draw_band(draw_list, corners, colour_fade(colour, FALLOFF[r - 1].strength),
                            colour_fade(colour, FALLOFF[r].strength), true);
        }
    }
}
