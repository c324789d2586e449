/* Gathers what a frame can see, and takes it through the pipeline. */
#include "raster/raster.h"

#include <string.h>

#include "base/error.h"
#include "platform/thread_pool.h"
#include "raster/pipeline/dispatch.h"

enum {
    MAX_THREADS = 256
};

struct rasterizer {
    const raster_kernel_t *kernel;
    thread_pool_t *team;
    scratch_buffer_t clusters; /* the frame's own triangles, and then its veils */
    scratch_buffer_t sources;
    scratch_buffer_t glows, casters;
    near_cascade_t close;
    uint64_t clusters_visited;
    uint32_t threads;
    batch_t batches[]; /* one for each thread, and one for veils */
};

sc_result raster_create(int32_t threads, rasterizer_t **raster, sc_error *error) {
    const uint32_t count = (uint32_t)clampi(threads, 1, MAX_THREADS);
    *raster = NULL;
    rasterizer_t *made = calloc(1, sizeof *made + (count + 1) * sizeof(batch_t));
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    made->kernel = kernel_named(raster_instruction_set(0));
    made->threads = count;
    made->team = thread_pool_create(count);
    if (made->team == NULL) {
        free(made);
        return SC_NO_MEMORY(error);
    }
    *raster = made;
    return SC_OK;
}

void raster_destroy(rasterizer_t *raster) {
    if (raster == NULL) {
        return;
    }
    thread_pool_destroy(raster->team);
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

sc_result raster_use(rasterizer_t *raster, const char *instruction_set, sc_error *error) {
    const raster_kernel_t *kernel = kernel_named(instruction_set);
    if (kernel == NULL) {
        return SC_FAIL(error, SC_UNKNOWN_NAME, "this processor has no instruction set \"%s\"",
                       instruction_set);
    }
    raster->kernel = kernel;
    return SC_OK;
}

uint64_t raster_clusters_visited(const rasterizer_t *raster) {
    return raster->clusters_visited;
}

/* ---- Sources -------------------------------------------------------------------------------- */

static draw_source_t *list_mesh(rasterizer_t *raster, const render_pass_t *job,
                                draw_source_t *next) {
    const raster_mesh_t *mesh = job->frame->mesh;
    const uint32_t count = job->depths != NULL ? mesh->casting_count : mesh->cluster_count;
    raster->clusters_visited += count;
    for (uint32_t i = 0; i < count; i++) {
        if (viewport_may_see(&job->port, mesh->boxes[i])) {
            *next++ = (draw_source_t){&mesh->clusters[i], SOURCE_MESH, 0};
        }
    }
    return next;
}

static draw_source_t *list_triangles(const raster_scene_t *frame, cluster_t *groups,
                                     draw_source_t *next) {
    for (uint32_t i = 0; i < frame->triangle_count; i++) {
        const raster_face_t *face = &frame->triangles[i].face;
        cluster_t *group = &groups[i / CLUSTER_SIZE];
        if (i % CLUSTER_SIZE == 0) {
            *next++ = (draw_source_t){group, SOURCE_TRIANGLES, i};
        }
        cluster_put_face(group, i % CLUSTER_SIZE, face, &frame->mesh->materials[face->material]);
    }
    return next;
}

static draw_source_t *list_translucent(const raster_scene_t *frame, cluster_t *groups,
                                       draw_source_t *next) {
    for (uint32_t i = 0; i < frame->veil_count; i++) {
        cluster_t *group = &groups[i / CLUSTER_SIZE];
        if (i % CLUSTER_SIZE == 0) {
            *next++ = (draw_source_t){group, SOURCE_TRANSLUCENT, i};
        }
        cluster_put_corners(group, i % CLUSTER_SIZE, frame->veils[i].corners, true);
    }
    return next;
}

/* Batches take consecutive runs, so a tile meets its shards in one order however many there are. */
static bool split_into_batches(rasterizer_t *raster, const render_pass_t *job) {
    const raster_scene_t *frame = job->frame;
    const size_t opaque_groups = clusters_for(frame->triangle_count);
    const size_t own_groups = opaque_groups + clusters_for(frame->veil_count);
    cluster_t *groups = scratch_reserve(&raster->clusters, own_groups, sizeof *groups);
    draw_source_t *sources =
        scratch_reserve(&raster->sources, own_groups + frame->mesh->cluster_count, sizeof *sources);
    if (groups == NULL || sources == NULL) {
        return false;
    }
    memset(groups, 0, own_groups * sizeof *groups);
    draw_source_t *veils = list_triangles(frame, groups, list_mesh(raster, job, sources));
    const draw_source_t *end = list_translucent(frame, groups + opaque_groups, veils);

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
    const render_pass_t *job = context;
    batch_fill(&job->batches[index], job);
}

static void draw_tile(void *context, uint32_t index) {
    const render_pass_t *job = context;
    job->kernel->draw_tile(job, index);
}

static bool run_pass(rasterizer_t *raster, render_pass_t *job) {
    job->kernel = raster->kernel;
    job->batches = raster->batches;
    job->opaque_batch_count = raster->threads;
    if (!split_into_batches(raster, job)) {
        return false;
    }
    thread_pool_run(raster->team, fill_batch, job, raster->threads + 1);
    for (uint32_t i = 0; i <= raster->threads; i++) {
        if (raster->batches[i].out_of_memory) {
            return false;
        }
    }
    thread_pool_run(raster->team, draw_tile, job,
                    (uint32_t)(job->port.tiles_across * job->port.tiles_down));
    return true;
}

bool raster_draw_depths(rasterizer_t *raster, const raster_mesh_t *mesh, const viewport_t *port,
                        bool backs_cast, uint16_t *depths) {
    const raster_scene_t frame = {.view = port->view, .mesh = mesh};
    render_pass_t job = {.port = *port, .frame = &frame, .backs_cast = backs_cast};
    job.depths = depths;
    return run_pass(raster, &job);
}

static bool update_near_cascade(rasterizer_t *raster, render_pass_t *job) {
    const raster_lighting_t *lighting = &job->frame->lighting;
    if (lighting->shadows == NULL || !shadows_are_coarse(lighting->shadows) || job->frame->flat ||
        !vec_is_finite(lighting->focus)) {
        return true;
    }
    job->close_key = &raster->close.fine;
    return shadows_focus(lighting->shadows, lighting->focus, raster, &raster->close);
}

static bool gather_lights(rasterizer_t *raster, render_pass_t *job) {
    const raster_lighting_t *lighting = &job->frame->lighting;
    const uint32_t torch_count = lighting->shadows != NULL ? lighting->shadows->torch_count : 0;
    point_light_t *glows =
        scratch_reserve(&raster->glows, (size_t)torch_count + lighting->lamp_count, sizeof *glows);
    capsule_caster_t *casters =
        scratch_reserve(&raster->casters, lighting->capsule_count, sizeof *casters);
    if (glows == NULL || casters == NULL) {
        return false;
    }
    job->wide = global_lights_of(lighting);
    job->glows = glows;
    job->casters = casters;
    job->caster_count = list_casters(lighting, &job->port, casters);
    return update_near_cascade(raster, job) &&
           list_point_lights(lighting, &job->port, raster, glows, &job->glow_count);
}

static cutaway_window_t window_of(const raster_scene_t *frame, const image_t *target) {
    const raster_cutaway_t *cutaway = &frame->cutaway;
    const screen_point_t spot =
        camera_project(&frame->view, target->width, target->height, cutaway->centre);
    if (!(spot.distance > frame->view.near && cutaway->strength > 0)) {
        return (cutaway_window_t){0};
    }
    const float pixel = camera_pixel_size(&frame->view, target->height, cutaway->centre);
    return (cutaway_window_t){spot.x, spot.y, cutaway->radius / pixel, spot.distance};
}

static bool is_usable(const camera_t *view) {
    return vec_is_finite(view->eye) && vec_is_finite(view->right) && vec_is_finite(view->up) &&
           vec_is_finite(view->forward) && isfinite(view->half_height + view->far) &&
           view->half_height > 0 && view->far > view->near &&
           (view->orthographic || view->near > 0);
}

static sc_result check_frame(const raster_scene_t *frame, const image_t *target, sc_error *error) {
    if (mini(target->width, target->height) < 1 ||
        maxi(target->width, target->height) > IMAGE_MAX_SIDE) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a picture's sides are 1 to %d pixels, not %d by %d",
                       IMAGE_MAX_SIDE, target->width, target->height);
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

sc_result raster_draw(rasterizer_t *raster, const raster_scene_t *frame, const image_t *target,
                      sc_error *error) {
    const sc_result result = check_frame(frame, target, error);
    if (result != SC_OK) {
        return result;
    }
    render_pass_t job = {.port = viewport_of(&frame->view, target->width, target->height),
                         .frame = frame,
                         .target = target,
                         .opening = window_of(frame, target)};
    return gather_lights(raster, &job) && run_pass(raster, &job) ? SC_OK : SC_NO_MEMORY(error);
}
