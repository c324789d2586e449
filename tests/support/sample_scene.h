/* A torchlit hall that uses every part of the 3D rasterizer, and nothing else. */
#ifndef TESTS_SUPPORT_SAMPLE_SCENE_H
#define TESTS_SUPPORT_SAMPLE_SCENE_H

#include "raster/raster.h"

enum {
    SAMPLE_TORCHES = 4
};

typedef enum sample_view {
    SAMPLE_QUARTER,
    SAMPLE_CLOSE, /* inside it, with the floor and a pillar crossing the near plane */
    SAMPLE_TOP,   /* orthographic and sliced */
    SAMPLE_FLAT,  /* the quarter view, for a terminal */
    SAMPLE_VIEWS
} sample_view_t;

typedef struct sample_scene {
    raster_face_t *faces;
    uint32_t face_count;
    raster_mesh_t *mesh;
    raster_shadows_t *shadows;
    raster_triangle_t *figure;
    uint32_t figure_count;
} sample_scene_t;

extern const raster_point_light_t SAMPLE_LAMPS[SAMPLE_TORCHES];

/* The hall has exactly `face_count` faces, 2000 or more: it is strewn with as much rubble as that
 * takes. These abort if memory runs out. */
sample_scene_t sample_scene_create(uint32_t face_count);
void sample_scene_destroy(sample_scene_t *sample);

raster_scene_t sample_scene_describe(const sample_scene_t *sample, sample_view_t view);

#endif
