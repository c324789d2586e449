#include "scene/models/debug_draw.h"

#include "scene/models/colour.h"
#include "scene/palette.h"

enum {
    REFERENCE_HEIGHT = 720,
    DISC_SIDES = 16,
    MAX_DASHES = 2000
};

#define MIN_SPREAD 0.3f
#define ARROW_OUTLINE 1.5f /* pixels */

float debug_line_width(const draw_list_t *out, sc_vec3 at, float width) {
    return draw_list_pixel(out, at) * maxf(width * (float)out->height / REFERENCE_HEIGHT, 1);
}

static void draw_quad(draw_list_t *out, const sc_vec3 at[4], const rgba_t in[4], bool additive,
                      bool on_top) {
    draw_list_translucent(out, &(raster_blended_triangle_t){
                                   {at[0], at[1], at[2]}, {in[0], in[1], in[2]}, additive, on_top});
    draw_list_translucent(out, &(raster_blended_triangle_t){
                                   {at[0], at[2], at[3]}, {in[0], in[2], in[3]}, additive, on_top});
}

void debug_draw_band(draw_list_t *out, const sc_vec3 corners[4], rgba_t at_ab, rgba_t at_dc,
                     bool additive) {
    draw_quad(out, corners, (rgba_t[]){at_ab, at_ab, at_dc, at_dc}, additive, false);
}

void debug_draw_patch(draw_list_t *out, const sc_vec3 corners[4], const rgba_t colours[4]) {
    draw_quad(out, corners, colours, false, false);
}

/* Half a pen's width across a stroke that passes `at` along `direction`. */
static sc_vec3 half_across(const draw_list_t *out, sc_vec3 at, sc_vec3 direction, float width) {
    const sc_vec3 across = vec_normalize(vec_cross(direction, draw_list_toward_camera(out, at)));
    return vec_scale(across, debug_line_width(out, at, width) / 2);
}

static void draw_span(draw_list_t *out, sc_vec3 from, sc_vec3 from_across, sc_vec3 to,
                      sc_vec3 to_across, line_style_t ink) {
    const sc_vec3 corners[4] = {vec_sub(from, from_across), vec_add(from, from_across),
                                vec_add(to, to_across), vec_sub(to, to_across)};
    draw_quad(out, corners, (rgba_t[]){ink.colour, ink.colour, ink.colour, ink.colour}, false,
              ink.on_top);
}

static bool shows_line(const draw_list_t *out, sc_vec3 from, sc_vec3 to) {
    return draw_list_shows(out, vec_lerp(from, to, 0.5f), vec_distance(from, to) / 2 + 0.1f);
}

void debug_draw_line(draw_list_t *out, sc_vec3 from, sc_vec3 to, line_style_t ink) {
    if (shows_line(out, from, to)) {
        const sc_vec3 direction = vec_sub(to, from);
        draw_span(out, from, half_across(out, from, direction, ink.width), to,
                  half_across(out, to, direction, ink.width), ink);
    }
}

void debug_draw_dashes(draw_list_t *out, sc_vec3 from, sc_vec3 to, float period, float phase,
                       line_style_t ink) {
    const float length = vec_distance(from, to);
    if (length < 1e-3f || !shows_line(out, from, to)) {
        return;
    }
    const float step = maxf(period / length, 1.0f / MAX_DASHES);
    for (int32_t i = -1; ((float)i + phase) * step < 1; i++) {
        const float start = ((float)i + phase) * step;
        const float end = start + 0.55f * step;
        if (end > 0) {
            debug_draw_line(out, vec_lerp(from, to, maxf(start, 0)),
                            vec_lerp(from, to, minf(end, 1)), ink);
        }
    }
}

float debug_foreshortening(const draw_list_t *out, sc_vec3 at, sc_vec3 direction) {
    return maxf(vec_length(vec_cross(direction, draw_list_toward_camera(out, at))), MIN_SPREAD);
}

/* `swell` grows its outline by that many pixels all round. */
static void draw_arrow(draw_list_t *out, sc_vec3 from, sc_vec3 to, line_style_t ink, float swell) {
    const sc_vec3 direction = vec_normalize(vec_sub(to, from));
    const float head = 4 * ink.width;
    const float pixel =
        debug_line_width(out, to, head) / head / debug_foreshortening(out, to, direction);
    const sc_vec3 neck = vec_mul_add(to, direction, -(head + swell) * pixel);
    const sc_vec3 tip = vec_mul_add(to, direction, 2.4f * swell * pixel);
    debug_draw_line(out, vec_mul_add(from, direction, -swell * pixel), neck,
                    (line_style_t){ink.colour, ink.width + 2 * swell, ink.on_top});
    draw_span(out, neck, half_across(out, neck, direction, 0.9f * head + 3.1f * swell), tip,
              vec3(0, 0, 0), ink);
}

void debug_draw_arrow(draw_list_t *out, sc_vec3 from, sc_vec3 to, line_style_t ink) {
    draw_arrow(out, from, to, (line_style_t){rgb(PALETTE_INK), ink.width, ink.on_top},
               ARROW_OUTLINE);
    draw_arrow(out, from, to, ink, 0);
}

void debug_draw_arc(draw_list_t *out, const sc_transform *circle, float from_degrees,
                    float to_degrees, line_style_t ink) {
    /* A chord of this many degrees strays about a third of a pixel from the arc. */
    const float chord = clampf(
        90 * sqrtf(draw_list_pixel(out, circle->at) / maxf(vec_length(circle->x), 1e-3f)), 4, 45);
    const int32_t steps = (int32_t)ceilf((to_degrees - from_degrees) / chord);
    sc_vec3 last = {0};
    sc_vec3 last_across = {0};
    for (int32_t i = 0; i <= steps; i++) {
        const float degrees = lerpf(from_degrees, to_degrees, (float)i / (float)steps);
        const sc_vec3 at = transform_point(circle, sc_yaw_direction(degrees));
        const sc_vec3 tangent = transform_vector(circle, sc_yaw_direction(degrees + 90));
        const sc_vec3 across = half_across(out, at, tangent, ink.width);
        if (i > 0) {
            draw_span(out, last, last_across, at, across, ink);
        }
        last = at;
        last_across = across;
    }
}

void debug_draw_ring(draw_list_t *out, sc_vec3 centre, float radius, line_style_t ink) {
    if (draw_list_shows(out, centre, radius)) {
        const sc_transform circle = transform_scale(transform_at(centre), radius);
        debug_draw_arc(out, &circle, 0, 360, ink);
    }
}

sc_transform debug_draw_billboard(const draw_list_t *out, sc_vec3 at, float size) {
    const camera_t *view = &out->view;
    return transform_scale((sc_transform){at, view->right, view->up, vec_scale(view->forward, -1)},
                           size);
}

/* Corner `index` of `count` round a circle in the stance's xy plane, from the top. */
static sc_vec3 corner_of(const sc_transform *where, int32_t index, int32_t count, float radius) {
    const sc_vec3 spoke = sc_yaw_direction(360.0f * (float)(index % count) / (float)count);
    return transform_point(where, vec3(spoke.x * radius, spoke.z * radius, 0));
}

static void draw_wheel(draw_list_t *out, const sc_transform *where, int32_t corners,
                       float every_other, raster_blended_triangle_t sector) {
    sector.corners[0] = where->at;
    sector.corners[2] = corner_of(where, 0, corners, 1);
    for (int32_t i = 1; i <= corners; i++) {
        sector.corners[1] = sector.corners[2];
        sector.corners[2] = corner_of(where, i, corners, i % 2 ? every_other : 1);
        draw_list_translucent(out, &sector);
    }
}

void debug_draw_disc(draw_list_t *out, const sc_transform *where, rgba_t centre, rgba_t rim) {
    draw_wheel(out, where, DISC_SIDES, 1,
               (raster_blended_triangle_t){.colours = {centre, rim, rim}});
}

void debug_draw_star(draw_list_t *out, const sc_transform *where, int32_t points, rgba_t colour) {
    draw_wheel(out, where, 2 * points, 0.09f * (float)points,
               (raster_blended_triangle_t){.colours = {colour, colour, colour}});
}

void debug_draw_glow(draw_list_t *out, sc_vec3 at, float radius, rgba_t colour) {
    static const struct {
        float radius, strength;
    } FALLOFF[] = {{0, 1}, {0.22f, 0.5f}, {0.55f, 0.14f}, {1, 0}};
    const int32_t sides = radius > 8 * draw_list_pixel(out, at) ? 16 : 6;

    /* Drawn nearer than its source, or the wall behind would cut it with a hard edge. It fades out
     * before it can fill the picture. */
    const float distance = vec_distance(at, out->view.eye);
    const sc_transform disc = debug_draw_billboard(
        out, vec_mul_add(at, draw_list_toward_camera(out, at), minf(0.4f * radius, distance / 2)),
        radius);
    colour = colour_fade(colour, smoothstep(distance / (3 * radius) - 0.5f));
    for (size_t r = 1; r < COUNT_OF(FALLOFF); r++) {
        for (int32_t i = 0; i < sides; i++) {
            const sc_vec3 corners[4] = {corner_of(&disc, i, sides, FALLOFF[r - 1].radius),
                                        corner_of(&disc, i + 1, sides, FALLOFF[r - 1].radius),
                                        corner_of(&disc, i + 1, sides, FALLOFF[r].radius),
                                        corner_of(&disc, i, sides, FALLOFF[r].radius)};
            debug_draw_band(out, corners, colour_fade(colour, FALLOFF[r - 1].strength),
                            colour_fade(colour, FALLOFF[r].strength), true);
        }
    }
}
