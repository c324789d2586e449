/* Brushes as polygons, and the surface that several of them make together. */
#ifndef LEVEL_QUAKE_BRUSH_H
#define LEVEL_QUAKE_BRUSH_H

#include "level/quake/map_file.h"
#include "level/triangle_soup.h"

/* What a brush is filled with. */
typedef enum contents {
    CONTENTS_NOTHING, /* a trigger, or a hint for the compiler */
    CONTENTS_ORIGIN,  /* nothing either, but it marks its entity's origin */
    CONTENTS_SOLID,
    CONTENTS_FENCE, /* solid, and seen through */
    CONTENTS_CLIP,  /* solid, and unseen */
    CONTENTS_MIST,  /* only seen */
    CONTENTS_WATER,
    CONTENTS_SLIME,
    CONTENTS_LAVA
} contents_t;

static inline bool contents_collide(contents_t contents) {
    return contents >= CONTENTS_SOLID && contents <= CONTENTS_CLIP;
}

static inline bool contents_are_liquid(contents_t contents) {
    return contents >= CONTENTS_WATER;
}

/* A convex piece of a brush's face, anticlockwise from outside. */
typedef struct polygon {
    const sc_point *corners;
    uint32_t count;
    uint32_t order; /* for a stable sort */
    contents_t contents;
    const map_face_t *face;
} polygon_t;

typedef struct brush {
    const map_brush_t *source;
    contents_t contents;
    const polygon_t *polygons; /* one for each face that bounds it */
    uint32_t polygon_count;    /* 0 if it has no volume */
    daabb_t bounds;
} brush_t;

/* Everything here is in the scratch arena. */
brush_t brush_make(parser_t *parser, const map_brush_t *source, contents_t contents);

/* Gives the polygons of the brushes, less every part that is inside another or against it. */
sc_array *brushes_unite(parser_t *parser, const brush_t *brushes, uint32_t count);

/* Adds its triangles, with the corners of neighbouring polygons made to agree. */
void polygon_triangulate(parser_t *parser, const polygon_t *polygon, surface_t surface,
                         sc_array *triangles);

/* Removes the faces that can be seen only from the void round a sealed map, as its compiler would.
 * It does nothing if one of the places `within` is open to the void, or if there are none. */
void remove_outside(parser_t *parser, sc_array *polygons, const sc_point *within, size_t count);

#endif
