/* A mesh does not say which of its triangles are stairs or cornices, so their shape is asked. */
#ifndef SCENE_DECOR_DETECT_STAIRS_H
#define SCENE_DECOR_DETECT_STAIRS_H

#include "scene/decor/probe.h"
#include "scene/models/primitives.h"

/* A tread, with a step up on one side and a step down on the other, or a ramp laid over steps. */
bool stairs_is_trodden(const sc_world *world, const sc_triangle *face);

/* The top of a narrow ledge, high on a wall and too near the roof to be stood on. */
bool stairs_is_cornice(const sc_world *world, const sc_triangle *face);

/* If the face is a riser's upper half, marks the edge of the step above it. */
void stairs_add_nosing(draw_list_t *draw_list, const sc_world *world, const sc_triangle *face,
                       draw_material_t material);

#endif
