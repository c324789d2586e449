/* The lights that never move, with the shadows that a mesh casts from them. */
#ifndef RASTER_SHADOWS_H
#define RASTER_SHADOWS_H

#include "raster/mesh.h"

/* A point light. Keep one that casts shadows 0.15 m or more clear of the mesh. */
typedef struct raster_lamp {
    sc_vec3 at;
    float range; /* its light fades smoothly to nothing at this distance */
    rgba colour;
    float strength; /* 1 shows a surface close by and facing it in its own colour; more is fine */
} raster_lamp;

/* Any number of threads may draw with it at once. */
typedef struct raster_shadows raster_shadows;

/* `toward_key` points at the key light. Only faces that it lights cast its shadows, so it shines
 * through a roof that is seen only from inside. The torches are copied, and each one's shadows are
 * baked when a frame first shows its light. The mesh must outlive the result. */
sc_result raster_shadows_create(const raster_mesh *mesh, sc_vec3 toward_key,
                                const raster_lamp *torches, uint32_t torch_count,
                                raster_shadows **shadows, sc_error *error);
void raster_shadows_destroy(raster_shadows *shadows);

#endif
