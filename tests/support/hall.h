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
    raster_face_t *faces;
    uint32_t face_count;
    raster_mesh_t *mesh;
    raster_shadows_t *shadows;
    raster_triangle_t *figure;
    uint32_t figure_count;
} hall;

extern const raster_point_light_t HALL_LAMPS[HALL_TORCHES];

/* The hall has exactly `face_count` faces, 2000 or more: it is strewn with as much rubble as that
 * takes. These abort if memory runs out. */
hall hall_create(uint32_t face_count);
void hall_destroy(hall *room);

raster_scene_t hall_frame(const hall *room, hall_view view);

#endif
