/* One trip through the pipeline, to a picture or a shadow map. Clusters are projected in batches,
 * each batch is sorted into tiles, and then each tile is drawn from start to finish alone. */
#ifndef RASTER_PIPELINE_PASS_H
#define RASTER_PIPELINE_PASS_H

#include "base/array.h"
#include "raster/pipeline/cluster.h"
#include "raster/pipeline/lights.h"
#include "raster/pipeline/occlusion_map.h"
#include "raster/pipeline/viewport.h"
#include "raster/raster.h"

typedef enum source_kind {
    SOURCE_MESH,
    SOURCE_TRIANGLES,
    SOURCE_TRANSLUCENT
} source_kind_t;

/* A cluster to be drawn. */
typedef struct draw_source {
    const cluster_t *cluster;
    source_kind_t kind;
    uint32_t first; /* the index of its first triangle, in the mesh or in the scene's list */
    float distance; /* by which the mesh's are sorted */
    const raster_mesh_t *mesh; /* that it is of, if any */
} draw_source_t;

/* A corner in the picture, in subpixels. */
typedef struct screen_corner {
    int32_t x, y;
    float depth;
} screen_corner_t;

/* A triangle in the picture, wound clockwise there. */
typedef struct screen_triangle {
    int32_t x[3], y[3];
    float depth, depth_dx, depth_dy;  /* at the first corner, and its change by pixel */
    int16_t left, top, right, bottom; /* the pixels that it may touch, inclusive */
    uint32_t albedo, packed_normal;
    bool reversed, fades, has_holes;
    union {
        const raster_triangle_t *whole; /* if opaque; NULL unless it is smooth or textured */
        const raster_blended_triangle_t *translucent;
    };
} screen_triangle_t;

static inline bool is_smooth(const raster_triangle_t *triangle) {
    return vec_dot(triangle->normals[0], triangle->normals[0]) > 0;
}

/* The triangles from a run of sources, and for each tile those that may touch it, in order. */
typedef struct batch {
    const draw_source_t *sources;
    uint32_t source_count;
    sc_array screen_triangles;
    sc_array starts;  /* where each tile's entries begin, and the last one's end */
    sc_array entries; /* indices of triangles */
    bool out_of_memory;
} batch_t;

/* The cutaway's window, in pixels. */
typedef struct cutaway_window {
    float x, y, radius;
    float distance;
} cutaway_window_t;

typedef struct render_pass {
    viewport_t viewport;
    const raster_scene_t *scene;
    const struct raster_kernel *kernel;
    batch_t *batches; /* the opaque ones, and then one of translucent triangles */
    uint32_t opaque_batch_count;

    /* For a picture. */
    const image_t *target;
    global_lights_t global_lights;
    const sun_shadow_map_t *near_cascade; /* or NULL */
    const occlusion_map_t *occlusion;     /* or NULL */
    const point_light_t *point_lights;
    const capsule_caster_t *casters;
    uint32_t point_light_count, caster_count;
    cutaway_window_t window;

    /* For a shadow map, whose rows are as long as the viewport is wide. */
    uint32_t *depths;
    bool backs_cast;
} render_pass_t;

/* `pixels` and `above` have a pixel before them. They and `bytes` have MAX_LANES more after. */
typedef struct png_row {
    const rgba_t *pixels;
    const rgba_t *above; /* NULL for no prediction */
    const rgba_t *next;  /* only fetched, for the next call */
    int32_t width;
    bool alpha;
    uint8_t *bytes;
} png_row_t;

/* The steps that are built once for each instruction set. */
typedef struct raster_kernel {
    void (*project)(const render_pass_t *pass, const draw_source_t *from, batch_t *batch);
    void (*draw_tile)(const render_pass_t *pass, uint32_t index);
    void (*draw_tile_distances)(const render_pass_t *pass, uint32_t index);
    void (*measure_occlusion)(const render_pass_t *pass, uint32_t band);
    void (*blur_occlusion)(const render_pass_t *pass, uint32_t band);
    void (*filter_png_row)(const png_row_t *row);
} raster_kernel_t;

extern const raster_kernel_t raster_kernel_baseline, raster_kernel_avx2, raster_kernel_avx512;

/* Adds a triangle that is wholly within the near plane and the guard band, unless it faces away. */
void batch_add(batch_t *batch, const render_pass_t *pass, const draw_source_t *from, uint32_t slot,
               const screen_corner_t corners[3]);

/* Adds what is left of any triangle after clipping. */
void batch_add_clipped(batch_t *batch, const render_pass_t *pass, const draw_source_t *from,
                       uint32_t slot);

/* Projects a batch's sources and bins the screen triangles into tiles. */
void batch_fill(batch_t *batch, const render_pass_t *pass);
void batch_release(batch_t *old);

/* Draws the mesh's casters, as the camera sees them, into `depths`. False if memory ran out. */
bool raster_draw_depths(rasterizer_t *raster, const raster_mesh_t *mesh, const viewport_t *viewport,
                        bool backs_cast, uint32_t *depths);

/* The triangles of a cluster that may be seen from behind. */
static inline uint64_t pass_two_sided(const render_pass_t *pass, const cluster_t *cluster) {
    return pass->backs_cast ? UINT64_MAX : cluster->two_sided;
}

static inline bool pass_slices(const render_pass_t *pass, const draw_source_t *from) {
    return pass->scene->cutaway.sliced && from->kind == SOURCE_MESH;
}

#endif
