#include "scene/models/primitives.h"

enum {
    PROFILE_RINGS = 9,
    MAX_SIDES = 20
};

#define ROOT_2 1.41421356f

typedef struct lathe_ring {
    float radius, y;
} lathe_ring_t;

typedef struct profile {
    int32_t sides; /* 0 for smooth */
    float first_degrees;
    int32_t ring_count;
    lathe_ring_t rings[PROFILE_RINGS]; /* from the bottom up */
} profile_t;

/* clang-format off */
static const profile_t PROFILES[PRIMITIVE_COUNT] = {
    [BALL]    = {0,  0,  9, {{0, -1}, {.38f, -.92f}, {.71f, -.71f}, {.92f, -.38f}, {1, 0},
                             {.92f, .38f}, {.71f, .71f}, {.38f, .92f}, {0, 1}}},
    [DOME]    = {0,  0,  7, {{0, -1}, {.95f, -1}, {1, -.9f}, {.92f, -.24f}, {.71f, .42f}, {.38f, .85f}, {0, 1}}},
    [DRUM]    = {0,  0,  6, {{0, -1}, {.9f, -1}, {1, -.8f}, {1, .8f}, {.9f, 1}, {0, 1}}},
    [BELL]    = {0,  0,  6, {{0, -1}, {.95f, -1}, {1, -.85f}, {.74f, .8f}, {.62f, 1}, {0, 1}}},
    [CONE]    = {0,  0,  4, {{0, -1}, {.9f, -1}, {1, -.85f}, {0, 1}}},
    [PEAR]    = {0,  0,  7, {{0, -1}, {.34f, -.97f}, {.44f, -.4f}, {.9f, .35f}, {1, .65f}, {.7f, .93f}, {0, 1}}},
    [QUILL]   = {0,  0,  5, {{0, -1}, {.85f, -.55f}, {1, -.05f}, {.62f, .5f}, {0, 1}}},
    [BLOCK]   = {4,  45, 4, {{0, -1}, {ROOT_2, -1}, {ROOT_2, 1}, {0, 1}}},
    [SLAB]    = {4,  45, 4, {{ROOT_2, -1}, {ROOT_2, .8f}, {1.3f, 1}, {0, 1}}},
    [BLADE]   = {4,  0,  4, {{0, -1}, {.85f, -1}, {1, .62f}, {0, 1}}},
    [SPIKE]   = {3,  0,  2, {{1, -1}, {0, 1}}},
    [LEAF]    = {4,  0,  3, {{0, -1}, {1, -.3f}, {0, 1}}},
    [CRYSTAL] = {5,  0,  3, {{.65f, -1}, {1, .4f}, {0, 1}}},
    [BOULDER] = {6,  0,  4, {{.85f, -1}, {1, -.1f}, {.66f, .88f}, {0, 1}}},
    [COLUMN]  = {6,  0,  4, {{1, -1}, {1, .985f}, {.86f, 1}, {0, 1}}},
    [CRAG]    = {5,  0,  4, {{1, -1}, {.62f, -.1f}, {.3f, .7f}, {0, 1}}},
    [BOWL]    = {8,  0,  6, {{0, -1}, {.45f, -1}, {.9f, .1f}, {1, 1}, {.8f, 1}, {0, .2f}}},
    [DAIS]    = {16, 0,  3, {{1, -1}, {.94f, 1}, {0, 1}}},
    [BUSH]    = {7,  0,  5, {{.5f, -1}, {.95f, -.45f}, {1, .2f}, {.65f, .82f}, {0, 1}}},
    [BILLOW]  = {18, 0,  6, {{.9f, -.45f}, {1, 0}, {.92f, .38f}, {.71f, .71f}, {.38f, .92f}, {0, 1}}},
    [DISC]    = {10, 0,  2, {{1, 1}, {0, 1}}},
    [SQUARE]  = {4,  45, 2, {{ROOT_2, 1}, {0, 1}}},
};
/* clang-format on */

typedef struct lathe_vertex {
    sc_vec3 at, normal;
} lathe_vertex_t;

typedef struct lathe {
    const profile_t *outline;
    sc_transform transform;
    /* its axes are the cofactors of `transform`, which keep normals square */
    sc_transform for_normals;
    int32_t sides;
    sc_vec3 spokes[MAX_SIDES + 1];
} lathe_t;

void primitive_triangle(draw_list_t *draw_list, raster_triangle_t *triangle,
                        draw_material_t material) {
    triangle->face.colour = material.colour;
    triangle->face.material = material.material;
    draw_list_triangle(draw_list, triangle);
}

static void draw_between(draw_list_t *draw_list, const lathe_vertex_t *a, const lathe_vertex_t *b,
                         const lathe_vertex_t *c, draw_material_t material) {
    raster_triangle_t triangle = {.face.corners = {a->at, b->at, c->at},
                                  .normals = {a->normal, b->normal, c->normal}};
    primitive_triangle(draw_list, &triangle, material);
}

static sc_vec3 outward_between(lathe_ring_t below, lathe_ring_t above) {
    return vec_normalize(vec3(above.y - below.y, below.radius - above.radius, 0));
}

static void turn_ring(const lathe_t *lathe, int32_t index, lathe_vertex_t *vertices) {
    const profile_t *outline = lathe->outline;
    const lathe_ring_t here = outline->rings[index];
    const sc_vec3 outward =
        vec_add(outward_between(outline->rings[maxi(index - 1, 0)], here),
                outward_between(here, outline->rings[mini(index + 1, outline->ring_count - 1)]));
    for (int32_t i = 0; i <= lathe->sides; i++) {
        const sc_vec3 spoke = lathe->spokes[i];
        const sc_vec3 normal = vec_add_y(vec_scale(spoke, outward.x), outward.y);
        vertices[i] = (lathe_vertex_t){
            transform_point(&lathe->transform, vec_add_y(vec_scale(spoke, here.radius), here.y)),
            outline->sides ? vec3(0, 0, 0)
                           : vec_normalize(transform_vector(&lathe->for_normals, normal))};
    }
}

static float pixels_across(const draw_list_t *draw_list, const sc_transform *transform) {
    const float girth = maxf(vec_length(transform->x), vec_length(transform->z));
    return draw_list->is_static ? 30 * girth
                                : 2 * girth / draw_list_pixel(draw_list, transform->at);
}

static void set_up(lathe_t *lathe, const draw_list_t *draw_list, primitive_t name,
                   const sc_transform *transform) {
    const float smooth_sides = clampf(4 + 0.3f * pixels_across(draw_list, transform), 5, MAX_SIDES);
    const sc_transform unit =
        transform_scale(*transform, 1 / maxf(vec_length(transform->y), 1e-6f));
    lathe->outline = &PROFILES[name];
    lathe->transform = *transform;
    lathe->for_normals = (sc_transform){.x = vec_cross(unit.y, unit.z),
                                        .y = vec_cross(unit.z, unit.x),
                                        .z = vec_cross(unit.x, unit.y)};
    lathe->sides = lathe->outline->sides ? lathe->outline->sides : (int32_t)smooth_sides;
    for (int32_t i = 0; i < lathe->sides; i++) {
        lathe->spokes[i] = sc_yaw_direction(lathe->outline->first_degrees +
                                            360.0f * (float)i / (float)lathe->sides);
    }
    lathe->spokes[lathe->sides] = lathe->spokes[0];
}

void primitive_draw(draw_list_t *draw_list, primitive_t name, sc_transform centre,
                    sc_vec3 half_size, draw_material_t material) {
    const sc_transform transform = transform_stretch(centre, half_size);
    lathe_t lathe;
    set_up(&lathe, draw_list, name, &transform);
    const lathe_ring_t *rings = lathe.outline->rings;
    const bool coarse = lathe.sides < 9 && (name == BALL || name == DOME);
    const int32_t stride = coarse ? 2 : 1;

    lathe_vertex_t turned[2][MAX_SIDES + 1];
    lathe_vertex_t *below = turned[0];
    lathe_vertex_t *above = turned[1];
    turn_ring(&lathe, 0, below);
    for (int32_t r = stride; r < lathe.outline->ring_count; r += stride) {
        turn_ring(&lathe, r, above);
        for (int32_t i = 0; i < lathe.sides; i++) {
            if (rings[r - stride].radius > 0) {
                draw_between(draw_list, &below[i], &below[i + 1], &above[i + 1], material);
            }
            if (rings[r].radius > 0) {
                draw_between(draw_list, &below[i], &above[i + 1], &above[i], material);
            }
        }
        lathe_vertex_t *const spare = below;
        below = above;
        above = spare;
    }
}
