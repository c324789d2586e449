#include "support/sample_scene.h"

#include <stdlib.h>

#include "base/trig.h"

enum {
    PLAIN,
    MASONRY,
    ROCK,
    LEAVES,
    TURF,
    SAND,
    LAVA,
    CLOTH,
    MATERIAL_COUNT
};

/* clang-format off */
static const material_t MATERIALS[MATERIAL_COUNT] = {
    [MASONRY] = {
        .top  = {PATTERN_FLAGS,   1.0f, 1.0f,  0.035f, 0.13f, 0.07f, 0.16f, {150, 128, 104, 90},  {34, 30, 48, 190},   0, 0},
        .side = {PATTERN_BLOCKS,  0.7f, 0.35f, 0.035f, 0.17f, 0.08f, 0.22f, {140, 112, 100, 100}, {28, 24, 42, 200},   0, 0}},
    [ROCK].top   = {PATTERN_CELLS,   0.8f, 0.8f,  0.04f, 0.14f, 0.10f, 0.18f, {76, 110, 130, 100},  {22, 18, 38, 190},   0, 0},
    [LEAVES].top = {PATTERN_LEAVES,  0.3f, 0.3f,  0.03f, 0.18f, 0.06f, 0.12f, {190, 130, 50, 170},  {44, 70, 46, 230},   0, 0},
    [TURF].top   = {PATTERN_TUFTS,   0.9f, 0.2f,  0.03f, 0.10f, 0.06f, 0,     {176, 200, 80, 110},  {52, 112, 56, 170},  0, 0},
    [SAND].top   = {PATTERN_RIPPLES, 1.6f, 0.36f, 0.07f, 0.05f, 0.05f, 0.10f, {240, 208, 150, 90},  {180, 130, 76, 90},  0, 0},
    [LAVA] = {
        .top = {PATTERN_CELLS, 0.7f, 0.7f, 0.10f, 0.35f, 0.20f, 0.10f, {70, 16, 16, 220}, {255, 170, 44, 255}, 1.1f, 0.08f},
        .emission = 0.5f},
    [CLOTH].two_sided = true,
};

const raster_point_light_t SAMPLE_LAMPS[SAMPLE_TORCHES] = {
    {{-4.0f, 1.9f, -5.6f}, 7, {255, 176, 96, 255}, 2.4f},
    {{ 3.0f, 1.9f, -5.6f}, 7, {255, 176, 96, 255}, 2.4f},
    {{-8.6f, 1.9f,  1.0f}, 7, {255, 176, 96, 255}, 2.4f},
    {{ 4.6f, 1.6f,  1.0f}, 7, {255, 176, 96, 255}, 2.4f},
};

static const raster_blended_triangle_t TRANSLUCENT[] = {
    {{{0, 0.03f, 0}, {4, 0.03f, -3}, {1.5f, 0.03f, -5}}, {{90, 255, 120, 150}, {90, 255, 120, 30}, {90, 255, 120, 30}}, false, false},
    {{{0, 0.03f, 0}, {1.5f, 0.03f, -5}, {-2, 0.03f, -4.5f}}, {{90, 255, 120, 150}, {90, 255, 120, 30}, {90, 255, 120, 30}}, false, false},
    {{{2.8f, 1.7f, -5.6f}, {3.2f, 1.7f, -5.6f}, {3, 2.4f, -5.6f}}, {{255, 200, 60, 255}, {255, 200, 60, 255}, {255, 60, 0, 0}}, true, false},
    {{{-0.15f, 2, 0}, {0.15f, 2, 0}, {0, 1.7f, 0}}, {{255, 255, 255, 200}, {255, 255, 255, 200}, {255, 255, 255, 200}}, false, true},
};
/* clang-format on */

static const sc_vec3 TOWARD_SUN = {-0.5f, 1, 0.6f};
static const raster_capsule_t FIGURE_BODY = {{0, 0.35f, 0}, {0, 1, 0}, 0.33f};
static const raster_point_light_t LANTERN = {{-3, 0.5f, 3}, 3, {120, 200, 255, 255}, 1.5f};

enum {
    FIGURE_RINGS = 8,
    MAX_STONES = 400
};

/* Faces past the limit are dropped. */
typedef struct face_list {
    raster_face_t *faces;
    uint32_t count, limit;
    rgba_t colour;
    uint8_t material;
} face_list_t;

static void *needed(void *memory) {
    if (memory == NULL) {
        abort();
    }
    return memory;
}

static void add_quad(face_list_t *list, sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d) {
    const raster_face_t halves[2] = {{{a, b, c}, list->colour, list->material},
                                     {{a, c, d}, list->colour, list->material}};
    for (int32_t i = 0; i < 2 && list->count < list->limit; i++) {
        list->faces[list->count++] = halves[i];
    }
}

static void add_box(face_list_t *list, sc_vec3 low, sc_vec3 high) {
    static const int32_t SIDES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    sc_vec3 at[8];
    for (int32_t i = 0; i < 8; i++) {
        at[i] = vec3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    for (int32_t i = 0; i < 6; i++) {
        add_quad(list, at[SIDES[i][0]], at[SIDES[i][1]], at[SIDES[i][2]], at[SIDES[i][3]]);
    }
}

static sc_vec3 on_ball(sc_vec3 centre, float radius, int32_t rings, int32_t ring, int32_t spoke) {
    const float down = 180.0f * (float)ring / (float)rings;
    const sc_vec3 out = sc_yaw_direction(180.0f * (float)(spoke % (2 * rings)) / (float)rings);
    return vec_mul_add(vec_add_y(centre, radius * sc_cos_degrees(down)), out,
                       radius * sc_sin_degrees(down));
}

/* It has 4 * rings * rings faces. */
static void add_ball(face_list_t *list, sc_vec3 centre, float radius, int32_t rings) {
    for (int32_t i = 0; i < rings; i++) {
        for (int32_t j = 0; j < 2 * rings; j++) {
            add_quad(list, on_ball(centre, radius, rings, i, j),
                     on_ball(centre, radius, rings, i + 1, j),
                     on_ball(centre, radius, rings, i + 1, j + 1),
                     on_ball(centre, radius, rings, i, j + 1));
        }
    }
}

static void use(face_list_t *list, uint8_t stuff, uint32_t colour) {
    list->material = stuff;
    list->colour = rgb(colour);
}

static void add_floors(face_list_t *list) {
    static const uint32_t COLOURS[] = {0x687080, 0x7c8c3c, 0x64a044, 0xdcbc80, 0x902818};
    use(list, MASONRY, 0x8c8890);
    add_box(list, vec3(-9, -1, -6), vec3(9, 0, 7));
    for (int32_t i = 0; i <= LAVA - ROCK; i++) {
        const float x = -7 + 2.4f * (float)i;
        use(list, (uint8_t)(ROCK + i), COLOURS[i]);
        add_box(list, vec3(x, 0, 2.2f), vec3(x + 2, 0.1f, 4.2f));
    }
}

static void add_walls(face_list_t *list) {
    use(list, MASONRY, 0x807c8c);
    add_box(list, vec3(-10, -1, -7), vec3(10, 3, -6));
    add_box(list, vec3(-10, -1, -6), vec3(-9, 3, 7));
    add_box(list, vec3(9, -1, -6), vec3(10, 3, 7));
    for (int32_t i = 0; i < 4; i++) {
        const float x = -6 + 3.5f * (float)i;
        add_box(list, vec3(x, 0, -3.6f), vec3(x + 0.7f, 2.6f, -2.9f));
    }
    add_box(list, vec3(0.3f, 0, 1), vec3(1.1f, 3, 1.6f));
    for (int32_t i = 0; i < 5; i++) {
        const float along = (float)i;
        add_box(list, vec3(5.5f, 0, -1.4f - 0.4f * along),
                vec3(9, 0.25f * (along + 1), -1 - 0.4f * along));
    }
    use(list, CLOTH, 0xa02838);
    add_quad(list, vec3(-7.5f, 0.6f, -1), vec3(-7.5f, 2.6f, -1), vec3(-6.3f, 2.6f, -1),
             vec3(-6.3f, 0.6f, -1));
}

/* Stones fall on a sequence that covers the floor evenly. */
static void add_rubble(face_list_t *list) {
    const float faces_each = (float)(list->limit - list->count) / MAX_STONES;
    const int32_t rings = maxi((int32_t)ceilf(sqrtf(faces_each) / 2), 4);
    for (uint32_t i = 1; list->count < list->limit; i++) {
        const float x = (float)(i * 49471U % 65536U) / 65536;
        const float z = (float)(i * 37345U % 65536U) / 65536;
        use(list, PLAIN, 0x706860U + 0x080a0cU * (i % 5));
        add_ball(list, vec3(17 * x - 8.5f, 0.08f, 12 * z - 5.5f), 0.1f + 0.03f * (float)(i % 4),
                 rings);
    }
}

/* Two smooth balls, one on the other. */
static void add_figure(sample_scene_t *sample) {
    enum {
        EACH = 4 * FIGURE_RINGS * FIGURE_RINGS
    };
    raster_face_t faces[2 * EACH];
    face_list_t list = {faces, 0, 2 * EACH, rgb(0x5080e0), PLAIN};
    const sc_vec3 centres[2] = {FIGURE_BODY.from, FIGURE_BODY.to};
    add_ball(&list, centres[0], 0.38f, FIGURE_RINGS);
    use(&list, PLAIN, 0xe0e0e8);
    add_ball(&list, centres[1], 0.33f, FIGURE_RINGS);
    sample->figure = needed(calloc(list.count, sizeof *sample->figure));
    sample->figure_count = list.count;
    for (uint32_t i = 0; i < list.count; i++) {
        sample->figure[i].face = faces[i];
        for (int32_t j = 0; j < 3; j++) {
            sample->figure[i].normals[j] =
                vec_normalize(vec_sub(faces[i].corners[j], centres[i / EACH]));
        }
    }
}

sample_scene_t sample_scene_create(uint32_t face_count) {
    face_list_t list = {.faces = needed(calloc(face_count, sizeof *list.faces)),
                        .limit = face_count};
    add_floors(&list);
    add_walls(&list);
    add_rubble(&list);
    sample_scene_t sample = {.faces = list.faces, .face_count = face_count};
    add_figure(&sample);
    raster_mesh_create(sample.faces, face_count, MATERIALS, MATERIAL_COUNT, &sample.mesh, NULL);
    raster_shadows_create(needed(sample.mesh), TOWARD_SUN, SAMPLE_LAMPS, SAMPLE_TORCHES,
                          &sample.shadows, NULL);
    needed(sample.shadows);
    return sample;
}

void sample_scene_destroy(sample_scene_t *sample) {
    raster_shadows_destroy(sample->shadows);
    raster_mesh_destroy(sample->mesh);
    free(sample->figure);
    free(sample->faces);
}

static camera_t camera_for(sample_view_t view) {
    if (view == SAMPLE_CLOSE) {
        return camera_perspective(vec3(1.25f, 1.7f, 1.3f), vec3(-1, 0.8f, -3), 70);
    }
    if (view == SAMPLE_TOP) {
        return camera_orthographic(vec3(0, 30, 0), vec3(0, 0, 0), 15);
    }
    return camera_perspective(vec3(5.6f, 10.8f, 9.6f), vec3(0, 0, 0), 30);
}

raster_scene_t sample_scene_describe(const sample_scene_t *sample, sample_view_t view) {
    return (raster_scene_t){.camera = camera_for(view),
                            .mesh = sample->mesh,
                            .triangles = sample->figure,
                            .triangle_count = sample->figure_count,
                            .translucent = TRANSLUCENT,
                            .translucent_count = COUNT_OF(TRANSLUCENT),
                            .lighting = {.sky = rgb(0x687498),
                                         .ground = rgb(0x484050),
                                         .rim = rgb(0x8090c0),
                                         .sun = rgb(0xb8c4f0),
                                         .sun_strength = 0.5f,
                                         .sun_shadow = 0.85f,
                                         .toward_sun = TOWARD_SUN,
                                         .shadows = sample->shadows,
                                         .point_lights = &LANTERN,
                                         .point_light_count = 1,
                                         .capsules = &FIGURE_BODY,
                                         .capsule_count = 1},
                            .distance_fog = {rgb(0x141424), 18, 60},
                            .height_fog = {rgb(0x0c0c18), -0.1f, -1},
                            .backdrop_top = rgb(0x1c1c34),
                            .backdrop_bottom = rgb(0x0c0c18),
                            .outline = {16, 12, 28, view == SAMPLE_FLAT ? 0 : 200},
                            .cutaway = {vec3(0, 0.7f, 0), 1.5f, 0.85f, 0.3f,
                                        .sliced = view == SAMPLE_TOP, .ceiling = 2.8f},
                            .seconds = 1.5f,
                            .flat = view == SAMPLE_FLAT};
}
