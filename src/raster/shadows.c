/* Bakes shadow maps: one for the sun, and a cube for each torch. */
#include "raster/shadows.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/error.h"
#include "raster/pipeline/pass.h"

/* Maps are as fine as looks good, and coarser where that would take too much memory. */
static const float MIN_SUN_TEXEL_METRES = 0.03f;
static const float MAX_SUN_SIDE = 4000;
static const float MAX_CUBE_TEXELS = 5e6f; /* of all torches together */
static const float COARSE_SUN_TEXEL_METRES = 0.08f;
static const float NEAR_CASCADE_TEXEL_METRES = 0.04f;
static const float TORCH_NEAR_METRES = 0.04f;

enum {
    SUN_MARGIN = 4, /* empty texels on each side: what lies outside the map is lit */
    NEAR_CASCADE_SIDE = 1000,
    NEAR_CASCADE_STRIDE = 200, /* texels that it moves at a time */
    MIN_CUBE_SIZE = 48
};

typedef struct shadow_budget {
    float sun_texels;
    int32_t cube_size;
} shadow_budget_t;

/* A moving mesh's maps are baked again for each frame. */
static const shadow_budget_t STILL_BUDGET = {3e6f, 224};
static const shadow_budget_t MOVING_BUDGET = {2.5e5f, 128};

void shadow_map_release(shadow_map_t *map) {
    free(map->depths);
    free(map->bounds);
    *map = (shadow_map_t){0};
}

static bool map_init(shadow_map_t *map, int32_t width, int32_t height) {
    const size_t count = (size_t)width * (size_t)height + 1; /* four are read at once */
    *map = (shadow_map_t){width, height, calloc(count, sizeof *map->depths),
                          calloc(count, sizeof *map->bounds)};
    return map->depths != NULL && map->bounds != NULL;
}

static int32_t far_depth(uint32_t texel) {
    return (int32_t)(texel >> 16) | SHADOW_COUNT_MASK;
}

static void find_bounds(shadow_map_t *map) {
    const int32_t width = map->width;
    int32_t min[3] = {0}; /* of the last three columns */
    int32_t max[3] = {0};
    for (int32_t i = width; i < width * (map->height - 1); i++) {
        const uint32_t *at = &map->depths[i];
        min[0] = min[1];
        min[1] = min[2];
        min[2] = mini((uint16_t)at[-width], mini((uint16_t)at[0], (uint16_t)at[width]));
        max[0] = max[1];
        max[1] = max[2];
        max[2] = maxi(far_depth(at[-width]), maxi(far_depth(at[0]), far_depth(at[width])));
        map->bounds[i - 1] = (uint32_t)mini(min[0], mini(min[1], min[2])) |
                             (uint32_t)maxi(max[0], maxi(max[1], max[2])) << 16;
    }
}

/* The orthographic view from the sun that just holds a box. */
static viewport_t sun_viewport(sc_aabb box, sc_vec3 toward_sun, float max_texels) {
    camera_t camera = camera_orthographic(vec3(0, 0, 0), vec_scale(toward_sun, -1), 1);
    const sc_vec3 size = vec_sub(box.high, box.low);
    const sc_vec3 axes[3] = {camera.right, camera.up, camera.forward};
    float spans[3];
    for (int32_t i = 0; i < 3; i++) {
        spans[i] =
            fabsf(axes[i].x) * size.x + fabsf(axes[i].y) * size.y + fabsf(axes[i].z) * size.z;
    }
    const float texel = maxf(maxf(MIN_SUN_TEXEL_METRES, maxf(spans[0], spans[1]) / MAX_SUN_SIDE),
                             sqrtf(spans[0] * spans[1] / max_texels));
    const int32_t width = (int32_t)(spans[0] / texel) + 2 * SUN_MARGIN;
    const int32_t height = (int32_t)(spans[1] / texel) + 2 * SUN_MARGIN;
    camera.far = spans[2] + 2;
    camera.eye = vec_mul_add(vec_lerp(box.low, box.high, 0.5f), camera.forward, -camera.far / 2);
    camera.half_height = (float)height * texel / 2;
    return viewport_of(&camera, width, height);
}

static bool bake_sun(const raster_mesh_t *mesh, rasterizer_t *raster, sun_shadow_map_t *sun) {
    shadow_map_release(&sun->map);
    if (!map_init(&sun->map, sun->viewport.width, sun->viewport.height) ||
        !raster_draw_depths(raster, mesh, &sun->viewport, false, sun->map.depths)) {
        return false;
    }
    find_bounds(&sun->map);
    return true;
}

static bool bake_whole_sun(raster_shadows_t *shadows, sc_vec3 toward_sun, float max_texels) {
    shadows->sun.viewport = sun_viewport(shadows->mesh->casters, toward_sun, max_texels);
    rasterizer_t *raster = NULL;
    const bool baked =
        raster_create(1, &raster, NULL) == SC_OK && bake_sun(shadows->mesh, raster, &shadows->sun);
    raster_destroy(raster);
    return baked;
}

bool shadows_are_coarse(const raster_shadows_t *shadows) {
    return shadows->sun.viewport.zoom * COARSE_SUN_TEXEL_METRES < 1;
}

/* It moves in whole texels, so that no shadow stirs when it does. */
static viewport_t cascade_viewport(camera_t camera, sc_vec3 focus) {
    const float stride = NEAR_CASCADE_STRIDE * NEAR_CASCADE_TEXEL_METRES;
    const sc_vec3 offset = vec_sub(focus, camera.eye);
    const float right = floorf(vec_dot(offset, camera.right) / stride + 0.5f) * stride;
    const float up = floorf(vec_dot(offset, camera.up) / stride + 0.5f) * stride;
    camera.eye = vec_mul_add(vec_mul_add(camera.eye, camera.right, right), camera.up, up);
    camera.half_height = NEAR_CASCADE_SIDE * NEAR_CASCADE_TEXEL_METRES / 2;
    return viewport_of(&camera, NEAR_CASCADE_SIDE, NEAR_CASCADE_SIDE);
}

bool shadows_focus(const raster_shadows_t *shadows, sc_vec3 focus, rasterizer_t *raster,
                   near_cascade_t *cascade) {
    const viewport_t viewport = cascade_viewport(shadows->sun.viewport.camera, focus);
    if (cascade->serial != shadows->serial ||
        vec_distance(viewport.camera.eye, cascade->fine.viewport.camera.eye) > 0) {
        cascade->fine.viewport = viewport;
        cascade->serial = bake_sun(shadows->mesh, raster, &cascade->fine) ? shadows->serial : 0;
    }
    return cascade->serial != 0;
}

static viewport_t cube_viewport(const raster_point_light_t *light, int32_t face, int32_t size) {
    static const sc_vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int32_t axis = face / 2;
    const camera_t camera = {.eye = light->at,
                             .right = AXES[(axis + 1) % 3],
                             .up = vec_scale(AXES[(axis + 2) % 3], -1),
                             .forward = vec_scale(AXES[axis], face % 2 == 0 ? 1 : -1),
                             .half_height = (float)size / 2 / cube_zoom(size),
                             .near = TORCH_NEAR_METRES,
                             .far = light->range};
    return viewport_of(&camera, size, size);
}

static void bake_cube(const raster_shadows_t *shadows, shadowed_light_t *light,
                      rasterizer_t *raster) {
    if (light->cube.depths != NULL) {
        return;
    }
    const int32_t size = shadows->cube_size;
    bool baked = map_init(&light->cube, size, 6 * size);
    for (int32_t face = 0; face < 6 && baked; face++) {
        const viewport_t viewport = cube_viewport(&light->lamp, face, size);
        const int32_t first = face * size * size;
        baked =
            raster_draw_depths(raster, shadows->mesh, &viewport, true, &light->cube.depths[first]);
    }
    if (baked) {
        find_bounds(&light->cube);
    } else {
        shadow_map_release(&light->cube);
    }
}

void shadows_start_cube(const raster_shadows_t *shadows, uint32_t index, rasterizer_t *raster) {
    shadowed_light_t *light = &shadows->torches[index];
    if (pthread_mutex_trylock(&light->lock) == 0) {
        bake_cube(shadows, light, raster);
        pthread_mutex_unlock(&light->lock);
    }
}

const shadow_map_t *shadows_cube(const raster_shadows_t *shadows, uint32_t index,
                                 rasterizer_t *raster) {
    shadowed_light_t *light = &shadows->torches[index];
    pthread_mutex_lock(&light->lock);
    bake_cube(shadows, light, raster);
    const bool baked = light->cube.depths != NULL;
    pthread_mutex_unlock(&light->lock);
    return baked ? &light->cube : NULL;
}

static sc_result create_shadows(shadow_budget_t budget, const raster_mesh_t *mesh,
                                sc_vec3 toward_sun, const raster_point_light_t *torches,
                                uint32_t torch_count, raster_shadows_t **shadows, sc_error *error) {
    *shadows = NULL;
    if (!vec_is_finite(toward_sun)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the key light's direction is not finite");
    }
    raster_shadows_t *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    static atomic_uint_least64_t made_so_far;
    made->serial = ++made_so_far;
    made->mesh = mesh;
    made->cube_size = clampi((int32_t)sqrtf(MAX_CUBE_TEXELS / 6 / ((float)torch_count + 1)),
                             MIN_CUBE_SIZE, budget.cube_size);
    made->torches = calloc((size_t)torch_count + 1, sizeof *made->torches);
    if (made->torches == NULL || !bake_whole_sun(made, toward_sun, budget.sun_texels)) {
        raster_shadows_destroy(made);
        return SC_NO_MEMORY(error);
    }
    made->torch_count = torch_count;
    for (uint32_t i = 0; i < torch_count; i++) {
        made->torches[i] =
            (shadowed_light_t){.lamp = torches[i], .lock = PTHREAD_MUTEX_INITIALIZER};
    }
    *shadows = made;
    return SC_OK;
}

sc_result raster_shadows_create(const raster_mesh_t *mesh, sc_vec3 toward_sun,
                                const raster_point_light_t *torches, uint32_t torch_count,
                                raster_shadows_t **shadows, sc_error *error) {
    return create_shadows(STILL_BUDGET, mesh, toward_sun, torches, torch_count, shadows, error);
}

sc_result raster_shadows_create_moving(const raster_mesh_t *mesh, sc_vec3 toward_sun,
                                       const raster_point_light_t *torches, uint32_t torch_count,
                                       raster_shadows_t **shadows, sc_error *error) {
    return create_shadows(MOVING_BUDGET, mesh, toward_sun, torches, torch_count, shadows, error);
}

void raster_shadows_destroy(raster_shadows_t *shadows) {
    if (shadows == NULL) {
        return;
    }
    for (uint32_t i = 0; i < shadows->torch_count; i++) {
        shadow_map_release(&shadows->torches[i].cube);
        pthread_mutex_destroy(&shadows->torches[i].lock);
    }
    shadow_map_release(&shadows->sun.map);
    free(shadows->torches);
    free(shadows);
}
