/* The lights that never move, with the shadows that a mesh casts from them. */
#ifndef RASTER_SHADOWS_H
#define RASTER_SHADOWS_H

#include "raster/mesh.h"

/* A point light. Keep one that casts shadows 0.15 m or more clear of the mesh. */
typedef struct raster_point_light {
    sc_vec3 at;
    float range; /* its light fades smoothly to nothing at this distance */
    rgba_t colour;
    float strength; /* 1 shows a surface close by and facing it in its own colour; more is fine */
} raster_point_light_t;

/* Any number of threads may draw with it at once. */
typedef struct raster_shadows raster_shadows_t;

/* `toward_sun` points at the sun. Only faces that it lights cast its shadows, so it shines through
 * a roof that is seen only from inside. The torches are copied, and each one's shadows are baked
 * when a frame first shows its light. The mesh must outlive the result. */
sc_result raster_shadows_create(const raster_mesh_t *mesh, sc_vec3 toward_sun,
                                const raster_point_light_t *torches, uint32_t torch_count,
                                raster_shadows_t **shadows, sc_error *error);

/* The same with smaller maps, which are quick enough to make for each frame. */
sc_result raster_shadows_create_moving(const raster_mesh_t *mesh, sc_vec3 toward_sun,
                                       const raster_point_light_t *torches, uint32_t torch_count,
                                       raster_shadows_t **shadows, sc_error *error);
void raster_shadows_destroy(raster_shadows_t *shadows);

#endif
