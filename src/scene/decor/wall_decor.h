/* What is fixed to upright faces: plinths, banners, ivy, buttresses, battens and bushes. */
#ifndef SCENE_DECOR_WALL_DECOR_H
#define SCENE_DECOR_WALL_DECOR_H

#include "scene/decor/decor.h"

/* A stretch of wall, about a stone wide, that stands on level ground. */
typedef struct wall_span {
    stance foot; /* in its middle, facing out */
    float width, height;
    float wall_length;
    paint coat;
} wall_span;

void walls_dress(const scenery *set, const wall_span *span);
/* For a span that stands over the void: its foot is the top of the wall. */
void walls_buttress(const scenery *set, const wall_span *span);

void walls_frame_crate(sketch *out, const level_solid *crate);
void walls_grow_hedge(sketch *out, sc_box hedge, paint leaves);

#endif
