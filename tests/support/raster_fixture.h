/* A few triangles and the picture of them, for the rasterizer's tests. */
#ifndef TESTS_SUPPORT_RASTER_FIXTURE_H
#define TESTS_SUPPORT_RASTER_FIXTURE_H

#include "raster/raster.h"
#include "support/testing.h"

/* The sides are not multiples of a tile's or a vector's. */
enum {
    FIXTURE_WIDTH = 150,
    FIXTURE_HEIGHT = 100,
    FIXTURE_FACES = 4096,
    FIXTURE_TRIANGLES = 16
};

typedef enum fixture_material {
    FIXTURE_UNLIT, /* and two-sided */
    FIXTURE_LIT,
    FIXTURE_CUSTOM, /* plain until a test sets it */
    FIXTURE_MATERIALS
} fixture_material_t;

typedef struct raster_fixture {
    raster_face_t faces[FIXTURE_FACES];
    uint32_t face_count;
    raster_triangle_t triangles[FIXTURE_TRIANGLES];
    uint32_t triangle_count;
    material_t materials[FIXTURE_MATERIALS];
    raster_point_light_t torch; /* none if its range is zero */
    raster_scene_t frame;
    rgba_t pixels[FIXTURE_HEIGHT][FIXTURE_WIDTH];
} raster_fixture_t;

/* The one fixture, emptied. It is black, and seen along -z at a metre to the pixel. */
raster_fixture_t *raster_fixture_begin(void);

/* The point that a new fixture shows at a place in the picture. A greater z is nearer. */
sc_vec3 raster_fixture_point(float x, float y, float z);

void raster_fixture_add(raster_fixture_t *fixture, sc_vec3 a, sc_vec3 b, sc_vec3 c, rgba_t colour,
                        fixture_material_t stuff);

/* A parallelogram that faces along u x v. */
void raster_fixture_add_sheet(raster_fixture_t *fixture, sc_vec3 corner, sc_vec3 u, sc_vec3 v,
                              rgba_t colour, fixture_material_t stuff);

/* Draws with every instruction set, and fails unless they all agree. */
void raster_fixture_draw(raster_fixture_t *fixture);

/* The red of the pixel that shows a point, and of the whole picture in units of full pixels. */
int32_t raster_fixture_red_at(const raster_fixture_t *fixture, sc_vec3 point);
double raster_fixture_red_area(const raster_fixture_t *fixture);

#endif
