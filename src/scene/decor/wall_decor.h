/* What is fixed to upright faces: plinths, banners, ivy, buttresses, battens and bushes. */
#ifndef SCENE_DECOR_WALL_DECOR_H
#define SCENE_DECOR_WALL_DECOR_H

#include "scene/decor/decor.h"

/* A stretch of wall, about a stone wide, that stands on level ground. */
typedef struct wall_span {
    sc_transform foot; /* in its middle, facing out */
    float width, height;
    float wall_length;
    draw_material_t material;
} wall_span_t;

void wall_decorate(const decor_t *decor, const wall_span_t *span);
/* For a span that stands over the void: its foot is the top of the wall. */
void wall_buttress(const decor_t *decor, const wall_span_t *span);

void wall_frame_crate(draw_list_t *draw_list, const sc_solid_desc *crate);
void wall_grow_hedge(draw_list_t *draw_list, sc_aabb hedge, draw_material_t leaves);

#endif
