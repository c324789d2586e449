/* One trip through the pipeline, to a picture or a shadow map. Clusters are projected in batches,
 * each batch is sorted into tiles, and then each tile is drawn from start to finish alone. */
#ifndef RASTER_PIPELINE_PASS_H
#define RASTER_PIPELINE_PASS_H

#include "raster/pipeline/cluster.h"
#include "raster/pipeline/lights.h"
#include "raster/pipeline/scratch_buffer.h"
#include "raster/pipeline/viewport.h"
#include "raster/raster.h"

typedef enum source_kind {
    SOURCE_MESH,
    SOURCE_TRIANGLES,
    SOURCE_VEILS
} source_kind;

/* A cluster to be drawn. */
typedef struct source {
    const cluster *group;
    source_kind kind;
    uint32_t first; /* the index of its first triangle or veil in the frame */
} source;

/* A corner in the picture, in subpixels. */
typedef struct screen_corner {
    int32_t x, y;
    float nearness;
} screen_corner;

/* A triangle in the picture, wound clockwise there. */
typedef struct shard {
    int32_t x[3], y[3];
    float nearness, nearness_dx, nearness_dy; /* at the first corner, and its change by pixel */
    int16_t left, top, right, bottom;         /* the pixels that it may touch, inclusive */
    uint32_t paint, facing;
    uint32_t index; /* of the frame's triangle or veil */
    bool smooth, reversed, fades;
} shard;

/* The shards from a run of sources, and for each tile those that may touch it, in order. */
typedef struct batch {
    const source *sources;
    uint32_t source_count;
    scratch shards;
    uint32_t shard_count;
    scratch starts;  /* where each tile's entries begin, and the last one's end */
    scratch entries; /* indices of shards */
    bool out_of_memory;
} batch;

/* The cutaway's window, in pixels. */
typedef struct window {
    float x, y, radius;
    float distance;
} window;

typedef struct pass {
    viewport port;
    const raster_frame *frame;
    const struct raster_kernel *kernel;
    batch *batches; /* the opaque ones, and then one of veils */
    uint32_t opaque_batch_count;

    /* For a picture. */
    const image *target;
    wide_lights wide;
    const key_map *close_key; /* or NULL */
    const glow *glows;
    const caster *casters;
    uint32_t glow_count, caster_count;
    window opening;

    /* For a shadow map, whose rows are as long as the viewport is wide. */
    uint16_t *depths;
    bool backs_cast;
} pass;

/* The steps that are built once for each instruction set. */
typedef struct raster_kernel {
    void (*project)(const pass *job, const source *from, batch *into);
    void (*draw_tile)(const pass *job, uint32_t index);
} raster_kernel;

extern const raster_kernel raster_kernel_baseline, raster_kernel_avx2, raster_kernel_avx512;

/* Adds a triangle that is wholly within the near plane and the guard band, unless it faces away. */
void batch_add(batch *into, const pass *job, const source *from, uint32_t slot,
               const screen_corner corners[3]);

/* Adds what is left of any triangle after clipping. */
void batch_add_clipped(batch *into, const pass *job, const source *from, uint32_t slot);

/* Projects a batch's sources and sorts the shards into tiles. */
void batch_fill(batch *into, const pass *job);
void batch_release(batch *old);

/* Draws the mesh's casters, as the lens sees them, into `depths`. False if memory ran out. */
bool raster_draw_depths(rasterizer *raster, const raster_mesh *mesh, const viewport *port,
                        bool backs_cast, uint16_t *depths);

/* The triangles of a cluster that may be seen from behind. */
static inline uint64_t pass_two_sided(const pass *job, const cluster *group) {
    return job->backs_cast ? UINT64_MAX : group->two_sided;
}

static inline bool pass_slices(const pass *job, const source *from) {
    return job->frame->cutaway.sliced && from->kind == SOURCE_MESH;
}

#endif
