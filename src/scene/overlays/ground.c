/* Lays marks on the ground. */
#include "collide/cast.h"
#include "scene/overlays/overlays.h"

sc_vec3 overlay_drape(const sc_space *space, sc_vec3 from, sc_vec3 to) {
    const float reach = minf(0.05f + 0.8f * vec_flat_distance(from, to), 0.55f);
    sc_hit ground;
    to.y = from.y;
    return sc_cast_ray(space, vec_raise(to, reach), vec_raise(to, -reach), &ground) ? ground.point
                                                                                    : to;
}

void overlay_ring(sketch *out, sc_vec3 centre, float radius, pen ink) {
    if (sketch_shows(out, centre, radius)) {
        const stance circle = stance_scale(stance_at(vec_raise(centre, OVERLAY_LIFT)), radius);
        stroke_arc(out, &circle, 0, 360, ink);
    }
}
