#include "level/mesh/triangulate.h"

#include <string.h>

#include "base/dvec3.h"

typedef struct polygon_corner {
    sc_point place;
    uint32_t vertex;
} polygon_corner_t;

ear_clipper_t polygon_create(parser_t *parser) {
    return (ear_clipper_t){.corners = parser_array(parser, &parser->scratch)};
}

void polygon_clear(ear_clipper_t *clipper) {
    *clipper = (ear_clipper_t){.corners = clipper->corners, .cursor = 1};
    clipper->corners->count = 0;
}

static const polygon_corner_t *corner_at(const ear_clipper_t *clipper, size_t index) {
    return (const polygon_corner_t *)clipper->corners->items + index % clipper->corners->count;
}

void polygon_add(parser_t *parser, ear_clipper_t *clipper, sc_point place, uint32_t vertex) {
    if (clipper->corners->count >= 2) {
        const sc_point first = corner_at(clipper, 0)->place;
        const sc_point last = corner_at(clipper, clipper->corners->count - 1)->place;
        clipper->normal = dvec3_add(clipper->normal,
                                    dvec3_cross(dvec3_sub(last, first), dvec3_sub(place, first)));
    }
    PARSER_ADD(parser, clipper->corners, &(polygon_corner_t){place, vertex});
}

/* Positive if the way through the three points bends as the face does. */
static double bend(const ear_clipper_t *clipper, sc_point a, sc_point b, sc_point c) {
    return dvec3_dot(dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a)), clipper->normal);
}

static bool is_same(sc_point a, sc_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A face with a hole goes out to it and back along one line, so a corner may be there twice. */
static bool is_ear(const ear_clipper_t *clipper, size_t tip) {
    const size_t count = clipper->corners->count;
    const sc_point a = corner_at(clipper, tip + count - 1)->place;
    const sc_point b = corner_at(clipper, tip)->place;
    const sc_point c = corner_at(clipper, tip + 1)->place;
    if (bend(clipper, a, b, c) <= 0) {
        return is_same(a, b) || is_same(a, c);
    }
    for (size_t i = 2; i + 1 < count; i++) {
        const sc_point p = corner_at(clipper, tip + i)->place;
        if (bend(clipper, a, b, p) >= 0 && bend(clipper, b, c, p) >= 0 &&
            bend(clipper, c, a, p) >= 0 && !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) {
            return false;
        }
    }
    return true;
}

bool polygon_clip(ear_clipper_t *clipper, uint32_t vertices[3]) {
    const size_t count = clipper->corners->count;
    if (count < 3) {
        return false;
    }
    /* An outline that crosses itself may have no ear; then the search ends where it began. */
    size_t tip = clipper->cursor % count;
    for (size_t tried = 0; count > 3 && tried < count && !is_ear(clipper, tip); tried++) {
        tip = (tip + 1) % count;
    }
    for (size_t i = 0; i < 3; i++) {
        vertices[i] = corner_at(clipper, tip + count - 1 + i)->vertex;
    }
    polygon_corner_t *corners = clipper->corners->items;
    memmove(corners + tip, corners + tip + 1, (count - tip - 1) * sizeof *corners);
    clipper->corners->count--;
    clipper->cursor = tip;
    return true;
}
