/* A few triangles and the picture of them, for the rasterizer's tests. */
#ifndef TESTS_SUPPORT_PLATE_H
#define TESTS_SUPPORT_PLATE_H

#include "raster/raster.h"
#include "support/testing.h"

/* The sides are not multiples of a tile's or a vector's. */
enum {
    PLATE_WIDTH = 150,
    PLATE_HEIGHT = 100,
    PLATE_FACES = 4096
};

typedef enum plate_material {
    PLATE_UNLIT, /* and two-sided */
    PLATE_LIT,
    PLATE_CUSTOM, /* plain until a test sets it */
    PLATE_MATERIALS
} plate_material;

typedef struct plate {
    raster_face_t faces[PLATE_FACES];
    uint32_t face_count;
    material_t materials[PLATE_MATERIALS];
    raster_point_light_t torch; /* none if its range is zero */
    raster_scene_t frame;
    rgba_t pixels[PLATE_HEIGHT][PLATE_WIDTH];
} plate;

/* The one plate, emptied. It is black, and seen along -z at a metre to the pixel. */
plate *plate_begin(void);

/* The point that a new plate shows at a place in the picture. A greater z is nearer. */
sc_vec3 plate_point(float x, float y, float z);

void plate_add(plate *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c, rgba_t colour, plate_material stuff);

/* A parallelogram that faces along u x v. */
void plate_add_sheet(plate *scene, sc_vec3 corner, sc_vec3 u, sc_vec3 v, rgba_t colour,
                     plate_material stuff);

/* Draws with every instruction set, and fails unless they all agree. */
void plate_draw(plate *scene);

/* The red of the pixel that shows a point, and of the whole picture in units of full pixels. */
int32_t plate_red_at(const plate *scene, sc_vec3 point);
double plate_red_area(const plate *scene);

#endif
