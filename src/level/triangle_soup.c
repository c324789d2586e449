#include "level/triangle_soup.h"

#include "base/dvec3.h"
#include "base/trig.h"

static const double CENTRE_GRID = 256; /* metres; a float that size still holds 0.03 mm */

/* A placement with its yaw worked out. */
typedef struct yaw_rotation {
    const placement_t *placement;
    double sine, cosine;
} yaw_rotation_t;

static yaw_rotation_t turn_of(const placement_t *placement) {
    return (yaw_rotation_t){placement, (double)sc_sin_degrees(placement->yaw),
                            (double)sc_cos_degrees(placement->yaw)};
}

static sc_point turned(const yaw_rotation_t *by, sc_point p) {
    const sc_point upright = by->placement->z_up ? (sc_point){p.x, p.z, -p.y} : p;
    const double x = upright.x * by->placement->scale;
    const double z = upright.z * by->placement->scale;
    return (sc_point){x * by->cosine + z * by->sine, upright.y * by->placement->scale,
                      z * by->cosine - x * by->sine};
}

sc_point placement_apply(const placement_t *placement, sc_point point) {
    const yaw_rotation_t by = turn_of(placement);
    return dvec3_add(placement->at, turned(&by, point));
}

sc_transform placement_axes(const placement_t *placement) {
    const yaw_rotation_t by = turn_of(placement);
    sc_vec3 axes[3];
    for (int32_t i = 0; i < 3; i++) {
        const sc_point axis = turned(&by, (sc_point){i == 0, i == 1, i == 2});
        axes[i] = vec3((float)axis.x, (float)axis.y, (float)axis.z);
    }
    return (sc_transform){.x = axes[0], .y = axes[1], .z = axes[2]};
}

daabb_t daabb_union(daabb_t a, daabb_t b) {
    return (daabb_t){dvec3_min(a.low, b.low), dvec3_max(a.high, b.high)};
}

double daabb_longest_side(daabb_t box) {
    const sc_point size = dvec3_sub(box.high, box.low);
    return fmax(size.x, fmax(size.y, size.z));
}

sc_point daabb_middle(daabb_t box) {
    const sc_point size = dvec3_sub(box.high, box.low);
    return dvec3_add(box.low, (sc_point){size.x / 2, size.y / 2, size.z / 2});
}

daabb_t dtriangles_bounds(const dtriangle_t *triangles, size_t count,
                          const placement_t *placement) {
    const yaw_rotation_t by = turn_of(placement);
    daabb_t box = EMPTY_DAABB;
    for (size_t i = 0; i < 3 * count; i++) {
        const sc_point corner = turned(&by, triangles[i / 3].corners[i % 3]);
        box = daabb_union(box, (daabb_t){corner, corner});
    }
    return box;
}

triangle_soup_t soup_make(parser_t *parser, sc_arena *owner, const dtriangle_t *triangles,
                          size_t count, const placement_t *placement, sc_point centre) {
    const yaw_rotation_t by = turn_of(placement);
    triangle_soup_t made = {.at = dvec3_add(placement->at, centre), .count = (uint32_t)count};
    made.corners = PARSER_NEW(parser, owner, sc_vec3, 3 * count);
    made.colours = PARSER_NEW(parser, owner, sc_colour, count);
    made.surfaces = PARSER_NEW(parser, owner, uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t corner = 0; corner < 3; corner++) {
            const sc_point p = dvec3_sub(turned(&by, triangles[i].corners[corner]), centre);
            made.corners[3 * i + corner] = vec3((float)p.x, (float)p.y, (float)p.z);
        }
        made.colours[i] = triangles[i].surface.colour;
        made.surfaces[i] = triangles[i].surface.surface;
    }
    return made;
}

/* What has been centred once is left alone the next time, so a recording keeps its bits. */
static double centre_between(double low, double high) {
    const double middle = (low + high) / 2;
    return fabs(middle) > CENTRE_GRID ? round(middle / CENTRE_GRID) * CENTRE_GRID : 0;
}

sc_point soup_centre(daabb_t box) {
    return (sc_point){centre_between(box.low.x, box.high.x), centre_between(box.low.y, box.high.y),
                      centre_between(box.low.z, box.high.z)};
}

sc_point dtriangle_cross(const dtriangle_t *face) {
    return dvec3_cross(dvec3_sub(face->corners[1], face->corners[0]),
                       dvec3_sub(face->corners[2], face->corners[0]));
}

void dtriangles_add_face(parser_t *parser, sc_array *triangles, const sc_point *corners,
                         size_t count, sc_point outward, surface_t surface) {
    for (size_t i = 2; i < count; i++) {
        const dtriangle_t front = {{corners[0], corners[i - 1], corners[i]}, surface};
        const dtriangle_t back = {{corners[0], corners[i], corners[i - 1]}, surface};
        const double facing = dvec3_dot(dtriangle_cross(&front), outward);
        if (facing != 0) {
            PARSER_ADD(parser, triangles, facing > 0 ? &front : &back);
        }
    }
}
