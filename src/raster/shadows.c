/* Bakes shadow maps: one for the key light, and a cube for each torch. */
#include "raster/shadows.h"

#include <stdatomic.h>

#include "base/error.h"
#include "raster/pipeline/pass.h"

/* Maps are as fine as looks good, and coarser where that would take too much memory. */
static const float MIN_SUN_TEXEL_METRES = 0.03f;
static const float MAX_SUN_TEXELS = 3e6f;
static const float MAX_SUN_SIDE = 4000;
static const float MAX_CUBE_TEXELS = 5e6f; /* of all torches together */
static const float COARSE_SUN_TEXEL_METRES = 0.08f;
static const float NEAR_CASCADE_TEXEL_METRES = 0.04f;
static const float TORCH_NEAR_METRES = 0.04f;

enum {
    SUN_MARGIN = 4, /* empty texels on each side: what lies outside the map is lit */
    NEAR_CASCADE_SIDE = 1000,
    NEAR_CASCADE_STRIDE = 200, /* texels that it moves at a time */
    MIN_CUBE_SIZE = 48,
    MAX_CUBE_SIZE = 160
};

void shadow_map_release(shadow_map_t *map) {
    free(map->depths);
    free(map->bounds);
    *map = (shadow_map_t){0};
}

static bool map_init(shadow_map_t *map, int32_t width, int32_t height) {
    const size_t count = (size_t)width * (size_t)height;
    /* Depths are read in pairs, so the last needs a partner. */
    *map = (shadow_map_t){width, height, calloc(count + 1, sizeof *map->depths),
                          calloc(count, sizeof *map->bounds)};
    return map->depths != NULL && map->bounds != NULL;
}

static void find_bounds(shadow_map_t *map) {
    const int32_t width = map->width;
    int32_t least[3] = {0}; /* of the last three columns */
    int32_t most[3] = {0};
    for (int32_t i = width; i < width * (map->height - 1); i++) {
        const uint16_t *at = &map->depths[i];
        least[0] = least[1];
        least[1] = least[2];
        least[2] = mini(at[-width], mini(at[0], at[width]));
        most[0] = most[1];
        most[1] = most[2];
        most[2] = maxi(at[-width], maxi(at[0], at[width]));
        map->bounds[i - 1] = (uint32_t)mini(least[0], mini(least[1], least[2])) |
                             (uint32_t)maxi(most[0], maxi(most[1], most[2])) << 16;
    }
}

/* The orthographic view from the key light that just holds a box. */
static viewport_t sun_viewport(sc_aabb box, sc_vec3 toward_key) {
    camera_t view = camera_orthographic(vec3(0, 0, 0), vec_scale(toward_key, -1), 1);
    const sc_vec3 size = vec_sub(box.high, box.low);
    const sc_vec3 axes[3] = {view.right, view.up, view.forward};
    float spans[3];
    for (int32_t i = 0; i < 3; i++) {
        spans[i] =
            fabsf(axes[i].x) * size.x + fabsf(axes[i].y) * size.y + fabsf(axes[i].z) * size.z;
    }
    const float texel = maxf(maxf(MIN_SUN_TEXEL_METRES, maxf(spans[0], spans[1]) / MAX_SUN_SIDE),
                             sqrtf(spans[0] * spans[1] / MAX_SUN_TEXELS));
    const int32_t width = (int32_t)(spans[0] / texel) + 2 * SUN_MARGIN;
    const int32_t height = (int32_t)(spans[1] / texel) + 2 * SUN_MARGIN;
    view.far = spans[2] + 2;
    view.eye = vec_mul_add(vec_lerp(box.low, box.high, 0.5f), view.forward, -view.far / 2);
    view.half_height = (float)height * texel / 2;
    return viewport_of(&view, width, height);
}

static bool bake_sun(const raster_mesh_t *mesh, rasterizer_t *raster, sun_shadow_map_t *key) {
    shadow_map_release(&key->map);
    if (!map_init(&key->map, key->port.width, key->port.height) ||
        !raster_draw_depths(raster, mesh, &key->port, false, key->map.depths)) {
        return false;
    }
    find_bounds(&key->map);
    return true;
}

static bool bake_whole_sun(raster_shadows_t *shadows, sc_vec3 toward_key) {
    shadows->key.port = sun_viewport(shadows->mesh->casters, toward_key);
    rasterizer_t *raster = NULL;
    const bool baked =
        raster_create(1, &raster, NULL) == SC_OK && bake_sun(shadows->mesh, raster, &shadows->key);
    raster_destroy(raster);
    return baked;
}

bool shadows_are_coarse(const raster_shadows_t *shadows) {
    return shadows->key.port.zoom * COARSE_SUN_TEXEL_METRES < 1;
}

/* It moves in whole texels, so that no shadow stirs when it does. */
static viewport_t cascade_viewport(camera_t view, sc_vec3 focus) {
    const float stride = NEAR_CASCADE_STRIDE * NEAR_CASCADE_TEXEL_METRES;
    const sc_vec3 offset = vec_sub(focus, view.eye);
    const float right = floorf(vec_dot(offset, view.right) / stride + 0.5f) * stride;
    const float up = floorf(vec_dot(offset, view.up) / stride + 0.5f) * stride;
    view.eye = vec_mul_add(vec_mul_add(view.eye, view.right, right), view.up, up);
    view.half_height = NEAR_CASCADE_SIDE * NEAR_CASCADE_TEXEL_METRES / 2;
    return viewport_of(&view, NEAR_CASCADE_SIDE, NEAR_CASCADE_SIDE);
}

bool shadows_focus(const raster_shadows_t *shadows, sc_vec3 focus, rasterizer_t *raster,
                   near_cascade_t *close) {
    const viewport_t port = cascade_viewport(shadows->key.port.view, focus);
    if (close->serial != shadows->serial ||
        vec_distance(port.view.eye, close->fine.port.view.eye) > 0) {
        close->fine.port = port;
        close->serial = bake_sun(shadows->mesh, raster, &close->fine) ? shadows->serial : 0;
    }
    return close->serial != 0;
}

static viewport_t cube_viewport(const raster_point_light_t *lamp, int32_t face, int32_t size) {
    static const sc_vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int32_t axis = face / 2;
    const camera_t view = {.eye = lamp->at,
                           .right = AXES[(axis + 1) % 3],
                           .up = vec_scale(AXES[(axis + 2) % 3], -1),
                           .forward = vec_scale(AXES[axis], face % 2 == 0 ? 1 : -1),
                           .half_height = (float)size / 2 / cube_zoom(size),
                           .near = TORCH_NEAR_METRES,
                           .far = lamp->range};
    return viewport_of(&view, size, size);
}

static void bake_cube(const raster_shadows_t *shadows, shadowed_light_t *light,
                      rasterizer_t *raster) {
    if (light->cube.depths != NULL) {
        return;
    }
    const int32_t size = shadows->cube_size;
    bool baked = map_init(&light->cube, size, 6 * size);
    for (int32_t face = 0; face < 6 && baked; face++) {
        const viewport_t port = cube_viewport(&light->lamp, face, size);
        const int32_t first = face * size * size;
        baked = raster_draw_depths(raster, shadows->mesh, &port, true, &light->cube.depths[first]);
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

sc_result raster_shadows_create(const raster_mesh_t *mesh, sc_vec3 toward_key,
                                const raster_point_light_t *torches, uint32_t torch_count,
                                raster_shadows_t **shadows, sc_error *error) {
    *shadows = NULL;
    if (!vec_is_finite(toward_key)) {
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
                             MIN_CUBE_SIZE, MAX_CUBE_SIZE);
    made->torches = calloc((size_t)torch_count + 1, sizeof *made->torches);
    if (made->torches == NULL || !bake_whole_sun(made, toward_key)) {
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

void raster_shadows_destroy(raster_shadows_t *shadows) {
    if (shadows == NULL) {
        return;
    }
    for (uint32_t i = 0; i < shadows->torch_count; i++) {
        shadow_map_release(&shadows->torches[i].cube);
        pthread_mutex_destroy(&shadows->torches[i].lock);
    }
    shadow_map_release(&shadows->key.map);
    free(shadows->torches);
    free(shadows);
}
