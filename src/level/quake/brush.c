#include "level/quake/brush.h"

#include <string.h>

#include "base/dvec3.h"
#include "collision/box_tree.h"

enum {
    MAX_CORNERS = 2 * MAP_MAX_FACES,
    MAX_REACH = 1 << 20, /* units from the origin */
    MAX_WORK = 500000000 /* in corners tested, so that no pile of brushes takes for ever */
};

static const double ON_PLANE = 0.01;    /* units */
static const double CORNER_GRID = 4096; /* to a unit */
static const double MIN_SPAN = 1e-3;    /* square units: twice a triangle's area */
static const size_t KEEPING_WORK = 64;  /* for each corner that is stored */

/* A polygon that is being cut down. */
typedef struct winding {
    uint32_t count;
    sc_point corners[MAX_CORNERS];
} winding_t;

/* ---- Cutting --------------------------------------------------------------------------------- */

static double height_over(map_axis_t plane, sc_point place) {
    return dvec3_dot(plane.along, place) + plane.offset;
}

static map_axis_t flipped(map_axis_t plane) {
    return (map_axis_t){dvec3_scale(plane.along, -1), -plane.offset};
}

enum {
    IN_FRONT = 1,
    BEHIND = 2
};

static unsigned side_of(double height) {
    return height > ON_PLANE ? IN_FRONT : height < -ON_PLANE ? BEHIND : 0;
}

/* 0 if it lies in the plane. */
static unsigned sides_of(const winding_t *winding, map_axis_t plane) {
    unsigned sides = 0;
    for (uint32_t i = 0; i < winding->count; i++) {
        sides |= side_of(height_over(plane, winding->corners[i]));
    }
    return sides;
}

static void winding_set(winding_t *winding, const sc_point *corners, uint32_t count) {
    winding->count = count;
    memcpy(winding->corners, corners, count * sizeof *corners);
}

static void keep_behind(winding_t *winding, map_axis_t plane) {
    sc_point kept[MAX_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < winding->count && count + 2 <= MAX_CORNERS; i++) {
        const sc_point from = winding->corners[i];
        const sc_point to = winding->corners[(i + 1) % winding->count];
        const double start = height_over(plane, from);
        const double end = height_over(plane, to);
        if (side_of(start) != IN_FRONT) {
            kept[count++] = from;
        }
        if ((side_of(start) | side_of(end)) == (IN_FRONT | BEHIND)) {
            kept[count++] =
                dvec3_add(from, dvec3_scale(dvec3_sub(to, from), start / (start - end)));
        }
    }
    winding_set(winding, kept, count);
}

static polygon_t polygon_of(parser_t *parser, const winding_t *winding, polygon_t like) {
    sc_point *corners = PARSER_NEW(parser, &parser->scratch, sc_point, winding->count);
    like.corners = memcpy(corners, winding->corners, winding->count * sizeof *corners);
    like.count = winding->count;
    return like;
}

static daabb_t bounds_of(const polygon_t *polygon) {
    daabb_t box = EMPTY_DAABB;
    for (uint32_t i = 0; i < polygon->count; i++) {
        box = daabb_union(box, (daabb_t){polygon->corners[i], polygon->corners[i]});
    }
    return box;
}

static sc_point on_grid(sc_point place) {
    const sc_point fine = dvec3_scale(place, CORNER_GRID);
    return dvec3_scale((sc_point){round(fine.x), round(fine.y), round(fine.z)}, 1 / CORNER_GRID);
}

/* ---- One brush ------------------------------------------------------------------------------- */

/* A square in the plane, which reaches past any brush. */
static void cover_plane(winding_t *winding, map_axis_t plane) {
    const sc_point normal = plane.along;
    const sc_point aside = fabs(normal.z) < 0.5 ? (sc_point){0, 0, 1} : (sc_point){1, 0, 0};
    const sc_point right = dvec3_scale(dvec3_cross(aside, normal), 8.0 * MAX_REACH);
    const sc_point up = dvec3_cross(normal, right);
    const sc_point middle = dvec3_scale(normal, -plane.offset);
    const sc_point corners[] = {dvec3_add(middle, right), dvec3_add(middle, up),
                                dvec3_sub(middle, right), dvec3_sub(middle, up)};
    winding_set(winding, corners, COUNT_OF(corners));
}

/* False if the face bounds nothing. Of two in one plane, the first does. */
static bool cut_face(const map_brush_t *brush, uint32_t index, winding_t *winding) {
    const map_axis_t own = brush->faces[index].plane;
    cover_plane(winding, own);
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const map_axis_t plane = brush->faces[i].plane;
        const unsigned sides = i == index ? BEHIND : sides_of(winding, plane);
        if (sides == IN_FRONT ||
            (sides == 0 && (i < index || dvec3_dot(own.along, plane.along) < 0))) {
            return false;
        }
        if (sides == (IN_FRONT | BEHIND)) {
            keep_behind(winding, plane);
        }
    }
    return winding->count >= 3;
}

brush_t brush_make(parser_t *parser, const map_brush_t *source, contents_t contents) {
    polygon_t *polygons = PARSER_NEW(parser, &parser->scratch, polygon_t, source->face_count);
    brush_t brush = {source, contents, polygons, .bounds = EMPTY_DAABB};
    winding_t winding;
    for (uint32_t i = 0; i < source->face_count; i++) {
        if (cut_face(source, i, &winding)) {
            const polygon_t like = {.contents = contents, .face = &source->faces[i]};
            polygons[brush.polygon_count] = polygon_of(parser, &winding, like);
            brush.bounds = daabb_union(brush.bounds, bounds_of(&polygons[brush.polygon_count++]));
        }
    }
    if (brush.polygon_count > 0 &&
        daabb_longest_side(daabb_union(brush.bounds, (daabb_t){0})) > MAX_REACH) {
        parse_fail(parser, source->at,
                   "this brush is open on one side, or is over %d units away; look for a face that "
                   "is missing or inside out",
                   MAX_REACH);
    }
    if (brush.polygon_count < 4) {
        parse_warn(parser, source->at,
                   "this brush has no volume, and is left out; look for a face that is inside out");
        brush.polygon_count = 0;
    }
    brush.bounds = (daabb_t){on_grid(brush.bounds.low), on_grid(brush.bounds.high)};
    return brush;
}

/* ---- Several --------------------------------------------------------------------------------- */

typedef struct union_builder {
    parser_t *parser;
    const brush_t *brushes;
    sc_box_tree *tree;
    sc_array *pieces; /* of the face in hand, still to be tried */
    size_t work;
} union_builder_t;

static bool hides(const brush_t *brush, const brush_t *other) {
    return brush != other &&
           (brush->contents == CONTENTS_SOLID ||
            (brush->contents == other->contents && brush->contents != CONTENTS_FENCE));
}

/* Where two faces lie in one plane and look the same way, one of them stays. */
static bool wins_tie(const brush_t *brush, const brush_t *other) {
    return brush->contents != other->contents || brush > other;
}

/* Cuts a piece of `owner` down to what the brush covers, and gives whether there is any. What is
 * cut off is added to `rest`, unless that is NULL. */
static bool cut_to_brush(union_builder_t *builder, const brush_t *owner, const polygon_t *piece,
                         const brush_t *brush, sc_array *rest) {
    winding_t inner;
    winding_t outer;
    winding_set(&inner, piece->corners, piece->count);
    for (uint32_t i = 0; i < brush->polygon_count; i++) {
        const map_axis_t plane = brush->polygons[i].face->plane;
        const unsigned sides = sides_of(&inner, plane);
        builder->work += inner.count;
        if (sides == IN_FRONT || (sides == 0 && !wins_tie(brush, owner) &&
                                  dvec3_dot(plane.along, piece->face->plane.along) > 0)) {
            return false;
        }
        if (sides != (IN_FRONT | BEHIND)) {
            continue;
        }
        if (rest) {
            winding_set(&outer, inner.corners, inner.count);
            keep_behind(&outer, flipped(plane));
            const polygon_t kept = polygon_of(builder->parser, &outer, *piece);
            PARSER_ADD(builder->parser, rest, &kept);
            builder->work += KEEPING_WORK * kept.count;
        }
        keep_behind(&inner, plane);
    }
    return true;
}

static sc_aabb rough_box(daabb_t box) {
    const sc_aabb near = {vec3((float)box.low.x, (float)box.low.y, (float)box.low.z),
                          vec3((float)box.high.x, (float)box.high.y, (float)box.high.z)};
    return aabb_grow(near, 0.25f);
}

/* Finds a brush that covers some of a piece, and leaves the rest to be tried in turn. A piece that
 * a brush misses stays whole, though the brush's planes may cross it. */
static bool is_cut(union_builder_t *builder, const brush_t *owner, const polygon_t *piece) {
    sc_box_search search;
    box_search_start(&search, builder->tree, rough_box(bounds_of(piece)));
    for (uint32_t i = 0; box_search_next(&search, &i);) {
        const brush_t *brush = &builder->brushes[i];
        if (++builder->work > MAX_WORK) {
            parse_fail(builder->parser, owner->source->at,
                       "too many brushes cross each other here; make the map simpler");
        }
        if (hides(brush, owner) && cut_to_brush(builder, owner, piece, brush, NULL)) {
            return cut_to_brush(builder, owner, piece, brush, builder->pieces);
        }
    }
    return false;
}

static void add_exposed(union_builder_t *builder, const brush_t *owner, const polygon_t *polygon,
                        sc_array *surface) {
    sc_array *pieces = builder->pieces;
    PARSER_ADD(builder->parser, pieces, polygon);
    while (pieces->count > 0) {
        const polygon_t piece = ((const polygon_t *)pieces->items)[--pieces->count];
        if (!is_cut(builder, owner, &piece)) {
            PARSER_ADD(builder->parser, surface, &piece);
        }
    }
}

static void release_tree(void *tree) {
    sc_box_tree_release(tree);
}

sc_array *brushes_unite(parser_t *parser, const brush_t *brushes, uint32_t count) {
    sc_arena *scratch = &parser->scratch;
    sc_array *surface = parser_array(parser, scratch);
    union_builder_t builder = {parser, brushes, PARSER_NEW(parser, scratch, sc_box_tree, 1),
                               parser_array(parser, scratch), .work = 0};
    sc_aabb *boxes = PARSER_NEW(parser, scratch, sc_aabb, count);
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = rough_box(brushes[i].bounds);
    }
    parser_defer(parser, scratch, builder.tree, release_tree);
    if (!sc_box_tree_init(builder.tree, count, boxes, count)) {
        parse_fail_memory(parser);
    }
    for (uint32_t nth = 0; nth < count; nth++) {
        const brush_t *brush = &brushes[nth];
        for (uint32_t i = 0; brush->contents != CONTENTS_NOTHING && i < brush->polygon_count; i++) {
            add_exposed(&builder, brush, &brush->polygons[i], surface);
        }
    }
    return surface;
}

void polygon_triangulate(parser_t *parser, const polygon_t *polygon, surface_t surface,
                         sc_array *triangles) {
    const sc_point *corners = polygon->corners;
    for (uint32_t i = 2; i < polygon->count; i++) {
        const dtriangle_t triangle = {
            {on_grid(corners[0]), on_grid(corners[i - 1]), on_grid(corners[i])}, surface};
        if (dvec3_dot(dtriangle_cross(&triangle), polygon->face->plane.along) > MIN_SPAN) {
            PARSER_ADD(parser, triangles, &triangle);
        }
    }
}
