/* What a light sees: for each texel, how far its light travels. */
#ifndef RASTER_PIPELINE_SHADOW_MAP_H
#define RASTER_PIPELINE_SHADOW_MAP_H

#include <pthread.h>

#include "raster/pipeline/viewport.h"
#include "raster/raster.h"

enum {
    SHADOW_FAR = UINT16_MAX, /* the depth of the light's far plane */
    SHADOW_COUNT_MASK = 3,
    CUBE_MARGIN = 2 /* texels by which a cube's faces overlap, for the filter */
};

/* A cube's six faces lie one under another: +x, -x, +y, -y, +z, -z. Across and down a face run
 * the next two axes in the cycle x, y, z. */
typedef struct shadow_map {
    int32_t width, height;
    /* A texel's four samples, as two depths: the nearest in the low half, and the farthest in the
     * high half, whose lowest two bits count the samples that are nearer to it than to the other.
     * So an edge is known to a quarter of a texel, and shows no steps. */
    uint32_t *depths;
    /* The least and, in the high half, the greatest of the 3 x 3 depths round each texel. Most
     * points are nearer or farther than all nine, and this settles them in one read. */
    uint32_t *bounds;
} shadow_map_t;

typedef struct sun_shadow_map {
    viewport_t viewport;
    shadow_map_t map;
} sun_shadow_map_t;

/* A large level's sun shadow map is coarse, so each rasterizer keeps a near cascade: a fine one of
 * the ground round the frame's focus. It gives way to the coarse one between these distances,
 * across the light. */
static const float NEAR_CASCADE_WHOLE_METRES = 12;
static const float NEAR_CASCADE_GONE_METRES = 15.5f;

typedef struct near_cascade {
    sun_shadow_map_t fine;
    uint64_t serial; /* of the shadows that it belongs to; 0 for none */
} near_cascade_t;

typedef struct shadowed_light {
    raster_point_light_t lamp;
    shadow_map_t cube;    /* empty until it is baked */
    pthread_mutex_t lock; /* held to bake it, or to see whether it is baked */
} shadowed_light_t;

struct raster_shadows {
    const raster_mesh_t *mesh;
    uint64_t serial;
    sun_shadow_map_t sun;
    int32_t cube_size;
    uint32_t torch_count;
    shadowed_light_t *torches;
};

/* The texels to the metre on a cube's face, at 1 m from the light. */
static inline float cube_zoom(int32_t size) {
    return (float)size / 2 - CUBE_MARGIN;
}

void shadow_map_release(shadow_map_t *map);

bool shadows_are_coarse(const raster_shadows_t *shadows);

/* Bakes `cascade` again with `raster`, unless it is still right. False if memory ran out. */
bool shadows_focus(const raster_shadows_t *shadows, sc_vec3 focus, rasterizer_t *raster,
                   near_cascade_t *cascade);

/* Bakes a torch's cube if it needs it, unless another thread is at it. */
void shadows_start_cube(const raster_shadows_t *shadows, uint32_t index, rasterizer_t *raster);

/* A torch's cube, baked with `raster` if this is its first use. NULL if memory ran out. */
const shadow_map_t *shadows_cube(const raster_shadows_t *shadows, uint32_t index,
                                 rasterizer_t *raster);

#endif
