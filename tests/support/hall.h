/* A torchlit hall that uses every part of the 3D rasterizer, and nothing else. */
#ifndef TESTS_SUPPORT_HALL_H
#define TESTS_SUPPORT_HALL_H

#include "raster/raster.h"

enum {
    HALL_TORCHES = 4
};

typedef enum hall_view {
    HALL_QUARTER,
    HALL_CLOSE, /* inside it, with the floor and a pillar crossing the near plane */
    HALL_TOP,   /* orthographic and sliced */
    HALL_FLAT,  /* the quarter view, for a terminal */
    HALL_VIEWS
} hall_view;

typedef struct hall {
    raster_face *faces;
    uint32_t face_count;
    raster_mesh *mesh;
    raster_shadows *shadows;
    raster_triangle *figure;
    uint32_t figure_count;
} hall;

extern const raster_lamp HALL_LAMPS[HALL_TORCHES];

/* The hall has exactly `face_count` faces, 2000 or more: it is strewn with as much rubble as that
 * takes. These abort if memory runs out. */
hall hall_create(uint32_t face_count);
void hall_destroy(hall *room);

raster_frame hall_frame(const hall *room, hall_view view);

#endif
