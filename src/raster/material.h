/* How a surface takes light, and the pattern that the world's own axes lay on it. */
#ifndef RASTER_MATERIAL_H
#define RASTER_MATERIAL_H

#include "raster/image.h"

typedef enum pattern_kind {
    PATTERN_NONE,
    PATTERN_BLOCKS, /* staggered courses: walls and, when long and thin, planks */
    PATTERN_FLAGS,  /* a grid whose squares are whole, halved or quartered: paving */
    PATTERN_CELLS,  /* irregular polygons: rock, cobbles, the crust on lava */
    PATTERN_LEAVES, /* pointed ovals strewn every way; the joint is the ground between them */
    PATTERN_TUFTS,  /* soft patches with short blades in the joint's colour: grass */
    PATTERN_RIPPLES /* wavy ridges with the joint in their troughs: sand, water */
} pattern_kind_t;

/* A pattern is made of pieces, which start from the triangle's colour, and joints between them. */
typedef struct pattern {
    pattern_kind_t kind;
    float width, height; /* of a piece; on a floor, width runs along x */
    float joint_width;
    float variation; /* pieces are lighter or darker by up to this fraction: 0.15 is plain to see */
    float grain;     /* the same, for the mottling within a piece */
    float bevel;     /* the same, for the lit and shaded rims of a piece */
    rgba_t accent;   /* some pieces lean to this colour, as far as its alpha says */
    rgba_t joint;    /* laid over the joints, by its alpha */
    float joint_glow; /* joints give off their colour, times this */
    float drift;      /* metres a second that the pattern flows */
} pattern_t;

/* All zero is a plain, lit, one-sided surface that casts shadows. */
typedef struct material {
    pattern_t top;  /* on faces within about 50 degrees of level */
    pattern_t side; /* on the others */
    float emission; /* the surface gives off its own colour, times this, beside what lights it */
    float gloss;    /* how far a cartoon highlight of the sun goes to white, 0 to 1 */
    float outline_fade; /* how much fainter the outlines on it are, 0 to 1 */
    uint8_t min_shade;  /* a darker colour is lightened to this, so that its shape shows */
    bool no_outline;    /* no outline on it or round it: grass, and all that is a few pixels wide */
    bool unlit;         /* exactly its own colour, but for pattern and fog */
    bool two_sided;     /* otherwise seen only from where its corners run anticlockwise */
    bool shadowless;    /* casts no shadow: a roof, a torch's bracket */
    bool near_cull;     /* is culled close to the camera: leaves that nothing collides with */
} material_t;

#endif
