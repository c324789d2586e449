/* Gathers what a frame can see, and takes it through the pipeline. */
#include "raster/raster.h"

#include <string.h>

#include "base/error.h"
#include "platform/thread_pool.h"
#include "raster/pipeline/dispatch.h"

enum {
    MOST_THREADS = 256
};

struct rasterizer {
    const raster_kernel *kernel;
    crew *team;
    scratch clusters; /* the frame's own triangles, and then its veils */
    scratch sources;
    scratch glows, casters;
    close_key close;
    uint64_t clusters_visited;
    uint32_t threads;
    batch batches[]; /* one for each thread, and one for veils */
};

sc_result raster_create(int32_t threads, rasterizer **raster, sc_error *error) {
    const uint32_t count = (uint32_t)clampi(threads, 1, MOST_THREADS);
    *raster = NULL;
    rasterizer *made = calloc(1, sizeof *made + (count + 1) * sizeof(batch));
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    made->kernel = kernel_named(raster_instruction_set(0));
    made->threads = count;
    made->team = crew_create(count);
    if (made->team == NULL) {
        free(made);
        return SC_NO_MEMORY(error);
    }
    *raster = made;
    return SC_OK;
}

void raster_destroy(rasterizer *raster) {
    if (raster == NULL) {
        return;
    }
    crew_destroy(raster->team);
    for (uint32_t i = 0; i <= raster->threads; i++) {
        batch_release(&raster->batches[i]);
    }
    free(raster->clusters.bytes);
    free(raster->sources.bytes);
    free(raster->glows.bytes);
    free(raster->casters.bytes);
    shadow_map_release(&raster->close.fine.map);
    free(raster);
}

sc_result raster_use(rasterizer *raster, const char *instruction_set, sc_error *error) {
    const raster_kernel *kernel = kernel_named(instruction_set);
    if (kernel == NULL) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "this processor has no instruction set \"%s\"",
                       instruction_set);
    }
    raster->kernel = kernel;
    return SC_OK;
}

uint64_t raster_clusters_visited(const rasterizer *raster) {
    return raster->clusters_visited;
}

/* ---- Sources -------------------------------------------------------------------------------- */

static source *list_mesh(rasterizer *raster, const pass *job, source *next) {
    const raster_mesh *mesh = job->frame->mesh;
    const uint32_t count = job->depths != NULL ? mesh->casting_count : mesh->cluster_count;
    raster->clusters_visited += count;
    for (uint32_t i = 0; i < count; i++) {
        if (viewport_may_see(&job->port, mesh->boxes[i])) {
            *next++ = (source){&mesh->clusters[i], SOURCE_MESH, 0};
        }
    }
    return next;
}

static source *list_triangles(const raster_frame *frame, cluster *groups, source *next) {
    for (uint32_t i = 0; i < frame->triangle_count; i++) {
        const raster_face *face = &frame->triangles[i].face;
        cluster *group = &groups[i / CLUSTER_SIZE];
        if (i % CLUSTER_SIZE == 0) {
            *next++ = (source){group, SOURCE_TRIANGLES, i};
        }
        cluster_put_face(group, i % CLUSTER_SIZE, face, &frame->mesh->materials[face->material]);
    }
    return next;
}

static source *list_veils(const raster_frame *frame, cluster *groups, source *next) {
    for (uint32_t i = 0; i < frame->veil_count; i++) {
        cluster *group = &groups[i / CLUSTER_SIZE];
        if (i % CLUSTER_SIZE == 0) {
            *next++ = (source){group, SOURCE_VEILS, i};
        }
        cluster_put_corners(group, i % CLUSTER_SIZE, frame->veils[i].corners, true);
    }
    return next;
}

/* Batches take consecutive runs, so a tile meets its shards in one order however many there are. */
static bool deal_sources(rasterizer *raster, const pass *job) {
    const raster_frame *frame = job->frame;
    const size_t opaque_groups = clusters_for(frame->triangle_count);
    const size_t own_groups = opaque_groups + clusters_for(frame->veil_count);
    cluster *groups = scratch_reserve(&raster->clusters, own_groups, sizeof *groups);
    source *sources =
        scratch_reserve(&raster->sources, own_groups + frame->mesh->cluster_count, sizeof *sources);
    if (groups == NULL || sources == NULL) {
        return false;
    }
    memset(groups, 0, own_groups * sizeof *groups);
    source *veils = list_triangles(frame, groups, list_mesh(raster, job, sources));
    const source *end = list_veils(frame, groups + opaque_groups, veils);

    const size_t opaque_count = (size_t)(veils - sources);
    for (uint32_t i = 0; i < raster->threads; i++) {
        const size_t first = opaque_count * i / raster->threads;
        raster->batches[i].sources = sources + first;
        raster->batches[i].source_count =
            (uint32_t)(opaque_count * (i + 1) / raster->threads - first);
    }
    raster->batches[raster->threads].sources = veils;
    raster->batches[raster->threads].source_count = (uint32_t)(end - veils);
    return true;
}

/* ---- Drawing -------------------------------------------------------------------------------- */

static void fill_batch(void *context, uint32_t index) {
    const pass *job = context;
    batch_fill(&job->batches[index], job);
}

static void draw_tile(void *context, uint32_t index) {
    const pass *job = context;
    job->kernel->draw_tile(job, index);
}

static bool run_pass(rasterizer *raster, pass *job) {
    job->kernel = raster->kernel;
    job->batches = raster->batches;
    job->opaque_batch_count = raster->threads;
    if (!deal_sources(raster, job)) {
        return false;
    }
    crew_run(raster->team, fill_batch, job, raster->threads + 1);
    for (uint32_t i = 0; i <= raster->threads; i++) {
        if (raster->batches[i].out_of_memory) {
            return false;
        }
    }
    crew_run(raster->team, draw_tile, job,
             (uint32_t)(job->port.tiles_across * job->port.tiles_down));
    return true;
}

bool raster_draw_depths(rasterizer *raster, const raster_mesh *mesh, const viewport *port,
                        bool backs_cast, uint16_t *depths) {
    const raster_frame frame = {.view = port->view, .mesh = mesh};
    pass job = {.port = *port, .frame = &frame, .backs_cast = backs_cast};
    job.depths = depths;
    return run_pass(raster, &job);
}

static bool sharpen_key(rasterizer *raster, pass *job) {
    const raster_lighting *lighting = &job->frame->lighting;
    if (lighting->shadows == NULL || !shadows_are_coarse(lighting->shadows) || job->frame->flat ||
        !vec_is_finite(lighting->focus)) {
        return true;
    }
    job->close_key = &raster->close.fine;
    return shadows_focus(lighting->shadows, lighting->focus, raster, &raster->close);
}

static bool gather_lights(rasterizer *raster, pass *job) {
    const raster_lighting *lighting = &job->frame->lighting;
    const uint32_t torch_count = lighting->shadows != NULL ? lighting->shadows->torch_count : 0;
    glow *glows =
        scratch_reserve(&raster->glows, (size_t)torch_count + lighting->lamp_count, sizeof *glows);
    caster *casters = scratch_reserve(&raster->casters, lighting->capsule_count, sizeof *casters);
    if (glows == NULL || casters == NULL) {
        return false;
    }
    job->wide = wide_lights_of(lighting);
    job->glows = glows;
    job->casters = casters;
    job->caster_count = list_casters(lighting, &job->port, casters);
    return sharpen_key(raster, job) &&
           list_glows(lighting, &job->port, raster, glows, &job->glow_count);
}

static window window_of(const raster_frame *frame, const image *target) {
    const raster_cutaway *cutaway = &frame->cutaway;
    const lens_spot spot =
        lens_project(&frame->view, target->width, target->height, cutaway->centre);
    if (!(spot.distance > frame->view.near && cutaway->strength > 0)) {
        return (window){0};
    }
    const float pixel = lens_pixel_size(&frame->view, target->height, cutaway->centre);
    return (window){spot.x, spot.y, cutaway->radius / pixel, spot.distance};
}

static bool is_usable(const lens *view) {
    return vec_is_finite(view->eye) && vec_is_finite(view->right) && vec_is_finite(view->up) &&
           vec_is_finite(view->forward) && isfinite(view->half_height + view->far) &&
           view->half_height > 0 && view->far > view->near &&
           (view->orthographic || view->near > 0);
}

static sc_result check_frame(const raster_frame *frame, const image *target, sc_error *error) {
    if (mini(target->width, target->height) < 1 ||
        maxi(target->width, target->height) > IMAGE_LONGEST_SIDE) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a picture's sides are 1 to %d pixels, not %d by %d",
                       IMAGE_LONGEST_SIDE, target->width, target->height);
    }
    if (!is_usable(&frame->view)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the lens is not finite, or its view is empty");
    }
    for (uint32_t i = 0; i < frame->triangle_count; i++) {
        if (frame->triangles[i].face.material >= frame->mesh->material_count) {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "triangle %u uses material %u, but there are %u",
                           i, frame->triangles[i].face.material, frame->mesh->material_count);
        }
    }
    return SC_OK;
}

sc_result raster_draw(rasterizer *raster, const raster_frame *frame, const image *target,
                      sc_error *error) {
    const sc_result result = check_frame(frame, target, error);
    if (result != SC_OK) {
        return result;
    }
    pass job = {.port = viewport_of(&frame->view, target->width, target->height),
                .frame = frame,
                .target = target,
                .opening = window_of(frame, target)};
    return gather_lights(raster, &job) && run_pass(raster, &job) ? SC_OK : SC_NO_MEMORY(error);
}
