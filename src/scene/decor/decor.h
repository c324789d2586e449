/* All that never moves. Dressing lies flat on the level or stays below the knee, so that the
 * picture never misleads about what can be walked through. */
#ifndef SCENE_DECOR_DECOR_H
#define SCENE_DECOR_DECOR_H

#include "scene/decor/lighting_preset.h"
#include "scene/decor/probe.h"
#include "scene/models/primitives.h"

typedef struct decor {
    const level_t *place;
    const lighting_preset_t *air;
    draw_list_t *out;
    sc_array *skirts; /* of `skirt` */
} decor_t;

/* The shade along the foot of a wall. */
typedef struct contact_shadow {
    sc_vec3 from, to;
    sc_vec3 outer_from, outer_to;
} contact_shadow_t;

/* What one of the level's triangles is made of, seen from above or from the side. */
draw_material_t decor_material(const level_t *place, uint32_t triangle, bool on_top);

/* Triangles collide from both sides, so loose ones are drawn from both. But a level whose rooms
 * were modelled from within is indoors, and its meshes are left open from without, like a doll's
 * house. */
bool decor_is_indoors(const level_t *place);
bool decor_is_two_sided(const level_solid_t *solid, bool indoors);

/* Steps through the tops of the boxes, stairs and grid. `cursor` starts at 0. */
bool decor_next_top_face(const level_t *place, uint32_t *cursor, top_face_t *top);

/* Whether there is open, level, harmless ground all round a point, with no pad on it. */
bool decor_has_room(const level_t *place, sc_vec3 at, float radius);

bool decor_is_crate(const level_solid_t *solid);

/* A flat quadrilateral, anticlockwise. */
void decor_quad(draw_list_t *out, const sc_vec3 corners[4], draw_material_t coat);

/* The level's own triangles. `bare` colours them to be read with no dressing. */
void decor_add_solids(const decor_t *set, bool bare);

/* Coping, footings and skirts. Returns false for a level too large to be given them. */
bool decor_add_edges(const decor_t *set);

void decor_add_floors(const decor_t *set);   /* wear on the flags */
void decor_scatter(const decor_t *set);      /* what grows or lies on the ground */
void decor_add_backdrop(const decor_t *set); /* crags in the haze */

/* Closes the boxes that the sketch's ceiling slices through. */
void decor_draw_cuts(draw_list_t *out, const level_t *place);
void decor_draw_contact_shadows(draw_list_t *out, const sc_array *skirts);
void decor_draw_sky(draw_list_t *out, const lighting_preset_t *air);

#endif
