/* Debug drawing: translucent lines and shapes in the world. Widths are in pixels of a picture 720
 * high, at any distance. */
#ifndef SCENE_MODELS_DEBUG_DRAW_H
#define SCENE_MODELS_DEBUG_DRAW_H

#include "base/transform.h"
#include "scene/models/draw_list.h"

typedef struct line_style {
    rgba_t colour;
    float width;
    bool on_top; /* nothing hides it */
} line_style_t;

/* The metres that a line's width covers at a point. Never less than a pixel. */
float debug_line_width(const draw_list_t *draw_list, sc_vec3 at, float width);

/* Its colour runs from the side ab to the side dc. */
void debug_draw_band(draw_list_t *draw_list, const sc_vec3 corners[4], rgba_t at_ab, rgba_t at_dc,
                     bool additive);

/* The same, with a colour for each corner. */
void debug_draw_patch(draw_list_t *draw_list, const sc_vec3 corners[4], const rgba_t colours[4]);

void debug_draw_line(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, line_style_t style);

/* `period` is the length of a dash and its gap; `phase` slides them forward by a fraction of
 * that. */
void debug_draw_dashes(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, float period, float phase,
                       line_style_t style);

/* The fraction of a length along a unit direction that the camera sees. It stays well above 0. */
float debug_foreshortening(const draw_list_t *draw_list, sc_vec3 at, sc_vec3 direction);

/* With a dark outline, to show against anything. */
void debug_draw_arrow(draw_list_t *draw_list, sc_vec3 from, sc_vec3 to, line_style_t style);

/* Part of the circle through the transform's z and x axes, turning from z toward x. */
void debug_draw_arc(draw_list_t *draw_list, const sc_transform *circle, float from_degrees,
                    float to_degrees, line_style_t style);

/* A level circle. */
void debug_draw_ring(draw_list_t *draw_list, sc_vec3 centre, float radius, line_style_t style);

/* At a point, with y and x up and across the picture, and z toward the camera. */
sc_transform debug_draw_billboard(const draw_list_t *draw_list, sc_vec3 at, float size);

/* These lie in the transform's xy plane, out to the ends of its axes. */
void debug_draw_disc(draw_list_t *draw_list, const sc_transform *transform, rgba_t centre,
                     rgba_t rim);
void debug_draw_star(draw_list_t *draw_list, const sc_transform *transform, int32_t points,
                     rgba_t colour);

/* Added light that fades to nothing at its radius. */
void debug_draw_glow(draw_list_t *draw_list, sc_vec3 at, float radius, rgba_t colour);

#endif
