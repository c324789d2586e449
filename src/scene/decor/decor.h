/* The level's static geometry and its decoration. Decoration lies flat on the level or stays below
 * the knee, so that the picture never misleads about what can be walked through. */
#ifndef SCENE_DECOR_DECOR_H
#define SCENE_DECOR_DECOR_H

#include "scene/decor/lighting_preset.h"
#include "scene/decor/probe.h"
#include "scene/models/primitives.h"

typedef struct decor {
    const level_t *level;
    const lighting_preset_t *lighting;
    draw_list_t *draw_list;
    sc_array *contact_shadows; /* of `contact_shadow_t` */
    sc_query_world still;      /* the level without its moving solids */
    bool is_indoors;
    bool is_bare; /* solids are coloured to be read with no decoration */
} decor_t;

/* The contact shadow along the foot of a wall. */
typedef struct contact_shadow {
    sc_vec3 from, to;
    sc_vec3 outer_from, outer_to;
} contact_shadow_t;

/* What one of the level's triangles is made of, seen from above or from the side. */
draw_material_t decor_material(const level_t *level, uint32_t triangle, bool on_top);

/* Triangles collide from both sides, so loose ones are drawn from both. But a level whose rooms
 * were modelled from within is indoors, and its meshes are left open from without, like a doll's
 * house. */
bool decor_is_indoors(const level_t *level);
bool decor_is_two_sided(const sc_solid_desc *solid, bool indoors);

/* Steps through the tops of the boxes, stairs and grid. `cursor` starts at 0. */
bool decor_next_top_face(const decor_t *decor, uint32_t *cursor, top_face_t *top);

/* Whether there is open, level, harmless ground all round a point, with no prop on it. */
bool decor_has_room(const decor_t *decor, sc_vec3 at, float radius);

bool decor_is_crate(const sc_solid_desc *solid);

/* A flat quadrilateral, anticlockwise. */
void decor_quad(draw_list_t *draw_list, const sc_vec3 corners[4], draw_material_t material);

/* The triangles or the art of all the still solids, or of any one. */
void decor_add_solids(const decor_t *decor);
void decor_add_solid(const decor_t *decor, uint32_t index);

/* Rails and rungs on the broad sides of a solid, if it is a box that can be climbed. */
void decor_add_ladder(draw_list_t *draw_list, const sc_solid_desc *solid);

/* Whether a solid is still, and shows its own triangles and not its art: it may be decorated. */
static inline bool decor_shows_solid(const decor_t *decor, uint32_t solid) {
    const solid_looks_t *looks = &decor->level->art.solids[solid];
    return solid_is_on(&decor->still, solid) && !looks->is_invisible && !looks->instance;
}

/* Draws an instance, but for the parts that are dressed as their solid's own triangles. */
void decor_draw_instance(draw_list_t *draw_list, const sc_world *world,
                         const art_instance_t *instance, bool two_sided);
bool decor_dresses_part(const art_instance_t *instance, uint32_t part);

/* Coping, footings and contact shadows. Returns false for a level too large to be given them. */
bool decor_add_edges(const decor_t *decor);

void decor_add_floors(const decor_t *decor);   /* wear on the flags */
void decor_scatter(const decor_t *decor);      /* what grows or lies on the ground */
void decor_add_backdrop(const decor_t *decor); /* crags in the haze */

/* Closes the boxes that the draw list's ceiling slices through. */
void decor_draw_cuts(const decor_t *decor);
void decor_draw_contact_shadows(draw_list_t *draw_list, const sc_array *contact_shadows);
void decor_draw_sky(draw_list_t *draw_list, const lighting_preset_t *lighting);

#endif
