/* Translucent marks in the world. Widths are in pixels of a picture 720 high, at any distance. */
#ifndef SCENE_MODELS_DEBUG_DRAW_H
#define SCENE_MODELS_DEBUG_DRAW_H

#include "base/transform.h"
#include "scene/models/draw_list.h"

typedef struct pen {
    rgba colour;
    float width;
    bool on_top; /* nothing hides it */
} pen;

/* The metres that a pen covers at a point. Never less than a pixel. */
float stroke_width(const sketch *out, sc_vec3 at, float width);

/* Its colour runs from the side ab to the side dc. */
void stroke_band(sketch *out, const sc_vec3 corners[4], rgba at_ab, rgba at_dc, bool additive);

/* The same, with a colour for each corner. */
void stroke_patch(sketch *out, const sc_vec3 corners[4], const rgba colours[4]);

void stroke_line(sketch *out, sc_vec3 from, sc_vec3 to, pen ink);

/* `period` is the length of a dash and its gap; `phase` slides them forward by a share of that. */
void stroke_dashes(sketch *out, sc_vec3 from, sc_vec3 to, float period, float phase, pen ink);

/* The share of a length along a unit direction that the lens sees. It stays well above 0. */
float stroke_spread(const sketch *out, sc_vec3 at, sc_vec3 direction);

/* Cased in ink, to show against anything. */
void stroke_arrow(sketch *out, sc_vec3 from, sc_vec3 to, pen ink);

/* Part of the circle through the stance's z and x axes, turning from z toward x. */
void stroke_arc(sketch *out, const stance *circle, float from_degrees, float to_degrees, pen ink);

/* A level circle. */
void stroke_ring(sketch *out, sc_vec3 centre, float radius, pen ink);

/* At a point, with y and x up and across the picture, and z toward the lens. */
stance stroke_billboard(const sketch *out, sc_vec3 at, float size);

/* These lie in the stance's xy plane, out to the ends of its axes. */
void stroke_disc(sketch *out, const stance *where, rgba centre, rgba rim);
void stroke_star(sketch *out, const stance *where, int32_t points, rgba colour);

/* Added light that fades to nothing at its radius. */
void stroke_glow(sketch *out, sc_vec3 at, float radius, rgba colour);

#endif
