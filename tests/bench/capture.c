#include "bench/capture.h"

#include <stdatomic.h>
#include <string.h>

#include "bench/require.h"
#include "bench/timing.h"
#include "export/job_internal.h"
#include "raster/pipeline/shadow_map.h"

static capture_t *current;
static atomic_flag drawing = ATOMIC_FLAG_INIT;
static double first_frame_seconds;

__typeof__(raster_mesh_build) real_mesh_build __asm__("__real_raster_mesh_build");
__typeof__(raster_mesh_build) heard_mesh_build __asm__("__wrap_raster_mesh_build");
__typeof__(raster_draw) real_draw __asm__("__real_raster_draw");
__typeof__(raster_draw) heard_draw __asm__("__wrap_raster_draw");
__typeof__(estimate_bytes) real_estimate __asm__("__real_estimate_bytes");
__typeof__(estimate_bytes) heard_estimate __asm__("__wrap_estimate_bytes");

void capture_into(capture_t *copy) {
    current = copy;
}

double capture_first_frame_seconds(void) {
    atomic_flag_clear(&drawing);
    return first_frame_seconds;
}

/* With room for `spare` items more. */
static void *copy_of(const void *items, size_t count, size_t spare, size_t size) {
    void *copy = calloc(count + spare + 1, size);
    if (copy == NULL) {
        abort();
    }
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

sc_result heard_mesh_build(const raster_geometry_t *geometry, const material_t *materials,
                           uint32_t material_count, raster_mesh_t **mesh, sc_error *error) {
    if (current != NULL && current->geometry.faces == NULL) {
        require(geometry->triangle_count == 0, "the level has textured triangles");
        current->geometry.faces =
            copy_of(geometry->faces, geometry->face_count, 0, sizeof *geometry->faces);
        current->geometry.face_count = geometry->face_count;
    }
    return real_mesh_build(geometry, materials, material_count, mesh, error);
}

static void keep_frame(raster_scene_t *copy, const raster_scene_t *frame) {
    const raster_lighting_t *lighting = &frame->lighting;
    const uint32_t torch_count = lighting->shadows->torch_count;
    raster_point_light_t *lamps =
        copy_of(lighting->point_lights, lighting->point_light_count, torch_count, sizeof *lamps);
    for (uint32_t i = 0; i < torch_count; i++) {
        lamps[lighting->point_light_count + i] = lighting->shadows->torches[i].lamp;
        lamps[lighting->point_light_count + i].strength *= lighting->flicker[i];
    }
    *copy = *frame;
    copy->triangles = copy_of(frame->triangles, frame->triangle_count, 0, sizeof *frame->triangles);
    copy->translucent =
        copy_of(frame->translucent, frame->translucent_count, 0, sizeof *frame->translucent);
    copy->lighting.point_lights = lamps;
    copy->lighting.point_light_count += torch_count;
}

sc_result heard_draw(rasterizer_t *raster, const raster_scene_t *frame, const image_t *target,
                     sc_error *error) {
    if (!atomic_flag_test_and_set(&drawing)) {
        first_frame_seconds = clock_seconds(CLOCK_MONOTONIC);
    }
    if (current != NULL && current->frame_count < CAPTURE_MAX_FRAMES) {
        keep_frame(&current->frames[current->frame_count++], frame);
    }
    return real_draw(raster, frame, target, error);
}

/* The frames that it draws count in Sconce's time, but are not handed to the peer. */
sc_result heard_estimate(export_job_t *job, uint64_t *estimate, sc_error *error) {
    const sc_result result = real_estimate(job, estimate, error);
    if (current != NULL) {
        current->frame_count = 0;
    }
    return result;
}
