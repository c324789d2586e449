/* An upright capsule against the world. Ties go to the lowest triangle index. */
#ifndef SC_COLLIDE_CAPSULE_H
#define SC_COLLIDE_CAPSULE_H

#include "collide/world.h"

/* All that is within `radius` of an axis which rises `length` from `bottom`. */
typedef struct sc_capsule {
    sc_vec3 bottom;
    float length, radius;
} sc_capsule;

typedef struct sc_touch {
    float distance; /* swept before touching; for an overlap, from the axis to the triangle */
    sc_vec3 point;  /* on the triangle */
    sc_vec3 normal; /* from the triangle toward the capsule */
    uint32_t triangle;
    float sunk; /* how deep in any triangle the capsule started; given even with no touch */
} sc_touch;

typedef struct sc_sweep {
    sc_vec3 direction; /* of length 1 */
    float distance;
    float first_leg; /* it looks this far, then farther and farther: short, if a touch is likely */
} sc_sweep;

/* The first triangle in its way. One that it starts in stops it only from going deeper.
 * `nearby` may be NULL. */
bool sc_sweep_capsule(const sc_space *space, const sc_nearby *nearby, const sc_capsule *capsule,
                      const sc_sweep *sweep, sc_touch *touch);

/* The triangle that reaches deepest into it. */
bool sc_overlap_capsule(const sc_space *space, const sc_nearby *nearby, const sc_capsule *capsule,
                        sc_touch *touch);

#endif
