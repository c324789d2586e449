#include "support/scene_builder.h"

#include <stdio.h>
#include <stdlib.h>

static void *resized(void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory) {
        abort();
    }
    return memory;
}

static int32_t begin_solid(scene_builder_t *scene) {
    scene->solids = resized(scene->solids, (scene->solid_count + 1) * sizeof(sc_solid));
    scene->solids[scene->solid_count] = (sc_solid){.at = scene->at, .surface = scene->surface};
    return (int32_t)scene->solid_count++;
}

static void add_triangle(scene_builder_t *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c) {
    if (scene->corner_count == scene->corner_room) {
        scene->corner_room = 2 * scene->corner_room + 36;
        scene->corners = resized(scene->corners, scene->corner_room * sizeof(sc_vec3));
    }
    scene->corners[scene->corner_count++] = a;
    scene->corners[scene->corner_count++] = b;
    scene->corners[scene->corner_count++] = c;
    scene->solids[scene->solid_count - 1].triangle_count++;
}

static void add_quad(scene_builder_t *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d) {
    add_triangle(scene, a, b, c);
    add_triangle(scene, a, c, d);
}

/* Bit i of `raised` lifts corner i of the base to the top; a ramp leaves two of them down. */
static void add_block(scene_builder_t *scene, sc_vec3 low, sc_vec3 high, uint32_t raised) {
    const sc_vec3 base[] = {low, vec3(low.x, low.y, high.z), vec3(high.x, low.y, high.z),
                            vec3(high.x, low.y, low.z)};
    sc_vec3 top[4];
    for (uint32_t i = 0; i < 4; i++) {
        top[i] = vec3(base[i].x, (raised >> i) & 1U ? high.y : low.y, base[i].z);
    }
    add_quad(scene, top[0], top[1], top[2], top[3]);
    add_quad(scene, base[3], base[2], base[1], base[0]);
    for (uint32_t i = 0; i < 4; i++) {
        add_quad(scene, base[i], base[(i + 1) % 4], top[(i + 1) % 4], top[i]);
    }
}

int32_t scene_box(scene_builder_t *scene, sc_vec3 low, sc_vec3 high) {
    const int32_t solid = begin_solid(scene);
    add_block(scene, vec_min(low, high), vec_max(low, high), 0xf);
    return solid;
}

int32_t scene_floor(scene_builder_t *scene) {
    return scene_box(scene, vec3(-100, -1, -100), vec3(100, 0, 100));
}

int32_t scene_ramp(scene_builder_t *scene, sc_vec3 low, sc_vec3 high, ramp_side_t up) {
    static const uint32_t RAISED[] = {0xc, 0x3, 0x6, 0x9};
    const int32_t solid = begin_solid(scene);
    add_block(scene, low, high, RAISED[up]);
    return solid;
}

int32_t scene_stairs(scene_builder_t *scene, sc_vec3 low, sc_vec3 high, ramp_side_t up,
                     int32_t steps) {
    const int32_t solid = begin_solid(scene);
    for (int32_t i = 0; i < steps; i++) {
        const int32_t place = up == TOWARD_PLUS_X || up == TOWARD_PLUS_Z ? i : steps - 1 - i;
        const sc_vec3 from = vec_lerp(low, high, (float)place / (float)steps);
        const sc_vec3 to = vec_lerp(low, high, (float)(place + 1) / (float)steps);
        const float top = lerpf(low.y, high.y, (float)(i + 1) / (float)steps);
        if (up == TOWARD_PLUS_X || up == TOWARD_MINUS_X) {
            add_block(scene, vec3(from.x, low.y, low.z), vec3(to.x, top, high.z), 0xf);
        } else {
            add_block(scene, vec3(low.x, low.y, from.z), vec3(high.x, top, to.z), 0xf);
        }
    }
    return solid;
}

int32_t scene_quad(scene_builder_t *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d) {
    const int32_t solid = begin_solid(scene);
    add_quad(scene, a, b, c, d);
    return solid;
}

int32_t scene_triangle(scene_builder_t *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c) {
    const int32_t solid = begin_solid(scene);
    add_triangle(scene, a, b, c);
    return solid;
}

int32_t scene_terrain(scene_builder_t *scene, int32_t cells, float cell_size,
                      float (*height)(float x, float z)) {
    const int32_t solid = begin_solid(scene);
    for (int32_t row = -cells / 2; row < cells - cells / 2; row++) {
        for (int32_t column = -cells / 2; column < cells - cells / 2; column++) {
            const float x0 = (float)column * cell_size;
            const float x1 = (float)(column + 1) * cell_size;
            const float z0 = (float)row * cell_size;
            const float z1 = (float)(row + 1) * cell_size;
            add_quad(scene, vec3(x0, height(x0, z0), z0), vec3(x0, height(x0, z1), z1),
                     vec3(x1, height(x1, z1), z1), vec3(x1, height(x1, z0), z0));
        }
    }
    return solid;
}

const sc_query_world *scene_finish(scene_builder_t *scene) {
    const sc_vec3 *corners = scene->corners;
    for (uint32_t i = 0; i < scene->solid_count; i++) {
        scene->solids[i].vertices = (const float *)corners;
        corners += 3 * (size_t)scene->solids[i].triangle_count;
    }
    sc_error error;
    if (sc_world_create(scene->solids, scene->solid_count, &scene->world, &error) != SC_OK) {
        fprintf(stderr, "arena: %s\n", error.message);
        abort();
    }
    scene->query_world.world = scene->world;
    return &scene->query_world;
}

void scene_release(scene_builder_t *scene) {
    sc_world_destroy(scene->world);
    free(scene->solids);
    free(scene->corners);
    *scene = (scene_builder_t){0};
}
