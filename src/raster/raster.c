/* Gathers what a frame can see, and takes it through the pipeline. */
#include "raster/raster.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "platform/thread_pool.h"
#include "raster/pipeline/dispatch.h"

enum {
    MAX_THREADS = 256
};

struct rasterizer {
    const raster_kernel_t *kernel;
    thread_pool_t *pool;
    sc_array clusters; /* the frame's own triangles, and then its translucent triangles */
    sc_array sources;
    sc_array point_lights, casters;
    near_cascade_t near_cascade;
    occlusion_map_t occlusion;
    sc_array occlusion_memory;
    uint64_t clusters_visited;
    uint32_t threads;
    batch_t batches[]; /* one for each thread, and one for translucent triangles */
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
    made->pool = thread_pool_create(count);
    if (made->pool == NULL) {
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
    thread_pool_destroy(raster->pool);
    for (uint32_t i = 0; i <= raster->threads; i++) {
        batch_release(&raster->batches[i]);
    }
    sc_array_release(&raster->clusters);
    sc_array_release(&raster->sources);
    sc_array_release(&raster->point_lights);
    sc_array_release(&raster->casters);
    sc_array_release(&raster->occlusion_memory);
    shadow_map_release(&raster->near_cascade.fine.map);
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

static int nearest_first(const void *a, const void *b) {
    const draw_source_t *first = a;
    const draw_source_t *second = b;
    return first->distance != second->distance ? (first->distance < second->distance ? -1 : 1)
                                               : (first->first < second->first ? -1 : 1);
}

/* What is near is drawn first, so that less of what it hides is drawn at all. */
static draw_source_t *list_mesh(rasterizer_t *raster, const render_pass_t *pass,
                                const raster_mesh_t *mesh, draw_source_t *sources) {
    if (mesh == NULL) {
        return sources;
    }
    const uint32_t count = pass->depths != NULL ? mesh->casting_count : mesh->cluster_count;
    raster->clusters_visited += count;
    draw_source_t *next = sources;
    for (uint32_t i = 0; i < count; i++) {
        const sc_aabb box = mesh->boxes[i];
        if (mesh->clusters[i].present != 0 && viewport_may_see(&pass->viewport, box)) {
            *next++ = (draw_source_t){
                &mesh->clusters[i], SOURCE_MESH, i * CLUSTER_SIZE,
                vec_dot(vec_add(box.low, box.high), pass->viewport.camera.forward), mesh};
        }
    }
    qsort(sources, (size_t)(next - sources), sizeof *sources, nearest_first);
    return next;
}

static draw_source_t *list_triangles(const raster_scene_t *scene, cluster_t *clusters,
                                     draw_source_t *next) {
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        const raster_face_t *face = &scene->triangles[i].face;
        cluster_t *cluster = &clusters[i / CLUSTER_SIZE];
        if (i % CLUSTER_SIZE == 0) {
            *next++ = (draw_source_t){cluster, SOURCE_TRIANGLES, i, 0, NULL};
        }
        cluster_put_face(cluster, i % CLUSTER_SIZE, face, &scene->mesh->materials[face->material]);
    }
    return next;
}

static draw_source_t *list_translucent(const raster_scene_t *scene, cluster_t *clusters,
                                       draw_source_t *next) {
    for (uint32_t i = 0; i < scene->translucent_count; i++) {
        cluster_t *cluster = &clusters[i / CLUSTER_SIZE];
        if (i % CLUSTER_SIZE == 0) {
            *next++ = (draw_source_t){cluster, SOURCE_TRANSLUCENT, i, 0, NULL};
        }
        cluster_put_corners(cluster, i % CLUSTER_SIZE, scene->translucent[i].corners, true);
    }
    return next;
}

/* Batches take consecutive runs, so a tile meets its triangles in one order however many there
 * are. */
static bool split_into_batches(rasterizer_t *raster, const render_pass_t *pass) {
    const raster_scene_t *scene = pass->scene;
    const size_t opaque_groups = clusters_for(scene->triangle_count);
    const size_t own_groups = opaque_groups + clusters_for(scene->translucent_count);
    const size_t moving_groups = scene->moving_mesh ? scene->moving_mesh->cluster_count : 0;
    cluster_t *clusters = sc_array_resize(&raster->clusters, own_groups, sizeof *clusters);
    draw_source_t *sources = sc_array_resize(
        &raster->sources, own_groups + scene->mesh->cluster_count + moving_groups, sizeof *sources);
    if (clusters == NULL || sources == NULL) {
        return false;
    }
    memset(clusters, 0, own_groups * sizeof *clusters);
    draw_source_t *next = list_mesh(raster, pass, scene->mesh, sources);
    next = list_mesh(raster, pass, scene->moving_mesh, next);
    draw_source_t *translucent = list_triangles(scene, clusters, next);
    const draw_source_t *end = list_translucent(scene, clusters + opaque_groups, translucent);

    const size_t opaque_count = (size_t)(translucent - sources);
    for (uint32_t i = 0; i < raster->threads; i++) {
        const size_t first = opaque_count * i / raster->threads;
        raster->batches[i].sources = sources + first;
        raster->batches[i].source_count =
            (uint32_t)(opaque_count * (i + 1) / raster->threads - first);
    }
    raster->batches[raster->threads].sources = translucent;
    raster->batches[raster->threads].source_count = (uint32_t)(end - translucent);
    return true;
}

/* ---- Drawing -------------------------------------------------------------------------------- */

static void fill_batch(void *context, uint32_t index) {
    const render_pass_t *pass = context;
    batch_fill(&pass->batches[index], pass);
}

static void draw_tile(void *context, uint32_t index) {
    const render_pass_t *pass = context;
    pass->kernel->draw_tile(pass, index);
}

static void draw_tile_distances(void *context, uint32_t index) {
    const render_pass_t *pass = context;
    pass->kernel->draw_tile_distances(pass, index);
}

static void measure_occlusion(void *context, uint32_t band) {
    const render_pass_t *pass = context;
    pass->kernel->measure_occlusion(pass, band);
}

static void blur_occlusion(void *context, uint32_t band) {
    const render_pass_t *pass = context;
    pass->kernel->blur_occlusion(pass, band);
}

static bool run_pass(rasterizer_t *raster, render_pass_t *pass) {
    pass->kernel = raster->kernel;
    pass->batches = raster->batches;
    pass->opaque_batch_count = raster->threads;
    if (!split_into_batches(raster, pass)) {
        return false;
    }
    thread_pool_run(raster->pool, fill_batch, pass, raster->threads + 1);
    for (uint32_t i = 0; i <= raster->threads; i++) {
        if (raster->batches[i].out_of_memory) {
            return false;
        }
    }
    const uint32_t tiles = (uint32_t)(pass->viewport.tiles_across * pass->viewport.tiles_down);
    if (pass->occlusion != NULL) {
        const uint32_t bands = (uint32_t)pass->occlusion->height / OCCLUSION_BAND_ROWS + 1;
        thread_pool_run(raster->pool, draw_tile_distances, pass, tiles);
        thread_pool_run(raster->pool, measure_occlusion, pass, bands);
        thread_pool_run(raster->pool, blur_occlusion, pass, bands);
    }
    thread_pool_run(raster->pool, draw_tile, pass, tiles);
    return true;
}

bool raster_draw_depths(rasterizer_t *raster, const raster_mesh_t *mesh, const viewport_t *viewport,
                        bool backs_cast, uint32_t *depths) {
    const raster_scene_t scene = {.camera = viewport->camera, .mesh = mesh};
    render_pass_t pass = {.viewport = *viewport, .scene = &scene, .backs_cast = backs_cast};
    pass.depths = depths;
    return run_pass(raster, &pass);
}

static bool update_near_cascade(rasterizer_t *raster, render_pass_t *pass) {
    const raster_lighting_t *lighting = &pass->scene->lighting;
    if (lighting->shadows == NULL || !shadows_are_coarse(lighting->shadows) || pass->scene->flat ||
        !vec_is_finite(lighting->focus)) {
        return true;
    }
    pass->near_cascade = &raster->near_cascade.fine;
    return shadows_focus(lighting->shadows, lighting->focus, raster, &raster->near_cascade);
}

static bool prepare_occlusion(rasterizer_t *raster, render_pass_t *pass) {
    if (!(pass->scene->lighting.occlusion > 0) || pass->scene->flat) {
        return true;
    }
    pass->occlusion = &raster->occlusion;
    return occlusion_map_prepare(&raster->occlusion, &raster->occlusion_memory, &pass->viewport);
}

static bool gather_lights(rasterizer_t *raster, render_pass_t *pass) {
    const raster_lighting_t *lighting = &pass->scene->lighting;
    const uint32_t torch_count = lighting->shadows != NULL ? lighting->shadows->torch_count : 0;
    point_light_t *point_lights =
        sc_array_resize(&raster->point_lights, (size_t)torch_count + lighting->point_light_count,
                        sizeof *point_lights);
    capsule_caster_t *casters =
        sc_array_resize(&raster->casters, lighting->capsule_count, sizeof *casters);
    if (point_lights == NULL || casters == NULL) {
        return false;
    }
    pass->global_lights = global_lights_of(lighting);
    pass->point_lights = point_lights;
    pass->casters = casters;
    pass->caster_count = list_casters(lighting, &pass->viewport, casters);
    return update_near_cascade(raster, pass) && prepare_occlusion(raster, pass) &&
           list_point_lights(lighting, &pass->viewport, raster, point_lights,
                             &pass->point_light_count);
}

static cutaway_window_t window_of(const raster_scene_t *scene, const image_t *target) {
    const raster_cutaway_t *cutaway = &scene->cutaway;
    const screen_point_t spot =
        camera_project(&scene->camera, target->width, target->height, cutaway->centre);
    if (!(spot.distance > scene->camera.near && cutaway->strength > 0)) {
        return (cutaway_window_t){0};
    }
    const float pixel = camera_pixel_size(&scene->camera, target->height, cutaway->centre);
    return (cutaway_window_t){spot.x, spot.y, cutaway->radius / pixel, spot.distance};
}

static int32_t outline_reach(const raster_scene_t *scene) {
    return scene->outline.a > 0 ? (int32_t)clampf(scene->outline_width + 0.5f, 1, MAX_BORDER) : 0;
}

static bool is_usable(const camera_t *camera) {
    return vec_is_finite(camera->eye) && vec_is_finite(camera->right) &&
           vec_is_finite(camera->up) && vec_is_finite(camera->forward) &&
           isfinite(camera->half_height + camera->far) && camera->half_height > 0 &&
           camera->far > camera->near && (camera->orthographic || camera->near > 0);
}

static sc_result check_frame(const raster_scene_t *scene, const image_t *target, sc_error *error) {
    if (mini(target->width, target->height) < 1 ||
        maxi(target->width, target->height) > IMAGE_MAX_SIDE) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a picture's sides are 1 to %d pixels, not %d by %d",
                       IMAGE_MAX_SIDE, target->width, target->height);
    }
    if (!is_usable(&scene->camera)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the lens is not finite, or its view is empty");
    }
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        if (scene->triangles[i].face.material >= scene->mesh->material_count) {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "triangle %u uses material %u, but there are %u",
                           i, scene->triangles[i].face.material, scene->mesh->material_count);
        }
    }
    return SC_OK;
}

sc_result raster_draw(rasterizer_t *raster, const raster_scene_t *scene, const image_t *target,
                      sc_error *error) {
    const sc_result result = check_frame(scene, target, error);
    if (result != SC_OK) {
        return result;
    }
    render_pass_t pass = {.viewport = viewport_of(&scene->camera, target->width, target->height),
                          .scene = scene,
                          .target = target,
                          .window = window_of(scene, target)};
    pass.viewport.border = outline_reach(scene);
    return gather_lights(raster, &pass) && run_pass(raster, &pass) ? SC_OK : SC_NO_MEMORY(error);
}
