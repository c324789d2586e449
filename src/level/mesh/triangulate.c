#include "level/mesh/triangulate.h"

#include <string.h>

#include "base/dvec3.h"

typedef struct polygon_corner {
    sc_point place;
    uint32_t vertex;
} polygon_corner_t;

ear_clipper_t polygon_create(parser_t *in) {
    return (ear_clipper_t){.corners =
                               arena_array_create(in, &in->scratch, sizeof(polygon_corner_t))};
}

void polygon_clear(ear_clipper_t *outline) {
    *outline = (ear_clipper_t){.corners = outline->corners, .cursor = 1};
    outline->corners->count = 0;
}

static const polygon_corner_t *corner_at(const ear_clipper_t *outline, size_t index) {
    return (const polygon_corner_t *)outline->corners->items + index % outline->corners->count;
}

void polygon_add(parser_t *in, ear_clipper_t *outline, sc_point place, uint32_t vertex) {
    if (outline->corners->count >= 2) {
        const sc_point first = corner_at(outline, 0)->place;
        const sc_point last = corner_at(outline, outline->corners->count - 1)->place;
        outline->normal = dvec3_add(outline->normal,
                                    dvec3_cross(dvec3_sub(last, first), dvec3_sub(place, first)));
    }
    arena_array_add(in, outline->corners, &(polygon_corner_t){place, vertex});
}

/* Positive if the way through the three points bends as the face does. */
static double bend(const ear_clipper_t *outline, sc_point a, sc_point b, sc_point c) {
    return dvec3_dot(dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a)), outline->normal);
}

static bool is_same(sc_point a, sc_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A face with a hole goes out to it and back along one line, so a corner may be there twice. */
static bool is_ear(const ear_clipper_t *outline, size_t tip) {
    const size_t count = outline->corners->count;
    const sc_point a = corner_at(outline, tip + count - 1)->place;
    const sc_point b = corner_at(outline, tip)->place;
    const sc_point c = corner_at(outline, tip + 1)->place;
    if (bend(outline, a, b, c) <= 0) {
        return is_same(a, b) || is_same(a, c);
    }
    for (size_t i = 2; i + 1 < count; i++) {
        const sc_point p = corner_at(outline, tip + i)->place;
        if (bend(outline, a, b, p) >= 0 && bend(outline, b, c, p) >= 0 &&
            bend(outline, c, a, p) >= 0 && !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) {
            return false;
        }
    }
    return true;
}

bool polygon_clip(ear_clipper_t *outline, uint32_t vertices[3]) {
    const size_t count = outline->corners->count;
    if (count < 3) {
        return false;
    }
    /* An outline that crosses itself may have no ear; then the search ends where it began. */
    size_t tip = outline->cursor % count;
    for (size_t tried = 0; count > 3 && tried < count && !is_ear(outline, tip); tried++) {
        tip = (tip + 1) % count;
    }
    for (size_t i = 0; i < 3; i++) {
        vertices[i] = corner_at(outline, tip + count - 1 + i)->vertex;
    }
    polygon_corner_t *corners = outline->corners->items;
    memmove(corners + tip, corners + tip + 1, (count - tip - 1) * sizeof *corners);
    outline->corners->count--;
    outline->cursor = tip;
    return true;
}
