/* An endless meadow in layers, each of which scrolls at its own rate. */
#include "base/hash.h"
#include "base/trig.h"
#include "scene/sprite/sprite_internal.h"

#define HORIZON (-11.0f) /* the far edge of the grass that the runner is on */
#define TURF_DEPTH 16.0f
#define TURF_SIDE 0x55bd47
#define CLOUD_DRIFT 2.5f /* units a second */

/* One of many things strewn along a layer. It draws about its own (0, 0). */
typedef struct parallax_prop {
    canvas_t canvas;
    uint64_t seed;
    float seconds;
} parallax_prop_t;

/* The next of the prop's own numbers, which are the same whenever it is drawn. */
static float roll(parallax_prop_t *prop, float low, float high) {
    prop->seed = sc_mix64(prop->seed + 1);
    return lerpf(low, high, (float)(prop->seed >> 40) / (float)(1 << 24));
}

static void disc(const parallax_prop_t *prop, float x, float y, float radius, uint32_t colour) {
    canvas_fill(&prop->canvas, sdf_disc(xy(x, y), radius), rgb(colour));
}

static void draw_cloud(parallax_prop_t *prop) {
    static const struct {
        float x, y, radius;
    } PUFFS[] = {{-17, -10, 11}, {2, -15, 16}, {20, -9, 10}};
    const float side = roll(prop, -1, 1) < 0 ? -1 : 1;
    const float half = roll(prop, 27, 36);
    for (int32_t lit = 0; lit < 2; lit++) {
        const float in = 1.7f * (float)lit;
        const uint32_t colour = lit ? 0xffffff : 0xd3ebfd;
        canvas_fill(&prop->canvas,
                    sdf_line(xy(-half - in, -4 - in), xy(half - in, -4 - in), 14 - 2 * in),
                    rgb(colour));
        for (size_t i = 0; i < COUNT_OF(PUFFS); i++) {
            disc(prop, side * PUFFS[i].x - in * 0.6f, PUFFS[i].y - in * 0.9f, PUFFS[i].radius - in,
                 colour);
        }
    }
}

static void draw_peak(parallax_prop_t *prop) {
    const canvas_t *canvas = &prop->canvas;
    const vec2_t top = {0, -100};
    const vec2_t left = {-roll(prop, 90, 130), 0};
    const vec2_t right = {roll(prop, 90, 130), 0};
    const vec2_t spur = {roll(prop, 10, 40), 0};
    const float snow = roll(prop, 0.2f, 0.27f);
    canvas_fill(canvas, sdf_grown(sdf_triangle(top, left, right), 3), rgb(0xa3cdf1));
    canvas_fill(canvas, sdf_grown(sdf_triangle(top, spur, right), 3), rgb(0x8db9e8));

    /* The cap's lower edge zigzags from the left slope to the right. */
    const vec2_t hem[] = {
        vec2_lerp(top, left, snow),
        vec2_lerp(top, vec2_lerp(left, spur, 0.4f), snow * 0.75f),
        vec2_lerp(top, vec2_lerp(left, spur, 0.65f), snow * 1.3f),
        vec2_lerp(top, spur, snow * 0.8f),
        vec2_lerp(top, vec2_lerp(spur, right, 0.4f), snow * 1.2f),
        vec2_lerp(top, vec2_lerp(spur, right, 0.65f), snow * 0.8f),
        vec2_lerp(top, right, snow),
    };
    for (size_t i = 1; i < COUNT_OF(hem); i++) {
        canvas_fill(canvas, sdf_grown(sdf_triangle(top, hem[i - 1], hem[i]), 3.1f),
                    rgb(i > COUNT_OF(hem) / 2 ? 0xdcedfc : 0xf8fcff));
    }
}

static void draw_pine(parallax_prop_t *prop) {
    for (int32_t i = 0; i < 3; i++) {
        const float foot = -7 * (float)i;
        const float half = 8 - 1.8f * (float)i;
        const sdf_shape_t tier = sdf_triangle(xy(0, foot - 12), xy(-half, foot), xy(half, foot));
        canvas_fill(&prop->canvas, sdf_grown(tier, 1), rgb(0x62bba0));
    }
}

static void draw_tree(parallax_prop_t *prop) {
    static const struct {
        float x, y, radius;
    } CROWN[] = {{-13, -36, 12}, {13, -37, 13}, {0, -50, 16}, {0, -35, 13}};
    canvas_fill(&prop->canvas, sdf_limb(xy(0, 4), 4, xy(0, -30), 2.6f), rgb(0x9a6a48));
    for (int32_t lit = 0; lit < 2; lit++) {
        const float in = 2.2f * (float)lit;
        for (size_t i = 0; i < COUNT_OF(CROWN); i++) {
            disc(prop, CROWN[i].x - in * 0.6f, CROWN[i].y - in * 0.8f, CROWN[i].radius - in,
                 lit ? 0x4fbb68 : 0x35a062);
        }
    }
    disc(prop, -6, -56, 4.5f, 0x7bd578);
    disc(prop, -12, -50, 2.2f, 0x7bd578);
    for (int32_t i = roll(prop, 0, 1) < 0.4f ? 0 : 3; i < 3; i++) {
        disc(prop, 12 * (float)(i - 1), i == 1 ? -46 : roll(prop, -40, -33), 2.2f, 0xff6b57);
    }
}

static void draw_fence(parallax_prop_t *prop) {
    for (int32_t rail = 0; rail < 2; rail++) {
        const float y = -6 - 8 * (float)rail;
        canvas_fill(&prop->canvas, sdf_line(xy(-27, y), xy(27, y), 3), rgb(0xe2c9a0));
    }
    for (int32_t post = 0; post < 4; post++) {
        const float x = 14 * (float)post - 21;
        canvas_fill(&prop->canvas, sdf_line(xy(x, 4), xy(x, -18), 5), rgb(0xfff3d8));
    }
}

static void draw_hedge(parallax_prop_t *prop) {
    if (roll(prop, 0, 1) < 0.35f) {
        draw_fence(prop);
        return;
    }
    for (int32_t lit = 0; lit < 2; lit++) {
        const float in = 1.8f * (float)lit;
        for (int32_t i = -1; i <= 1; i++) {
            disc(prop, 12 * (float)i - in / 2, (i ? -2.0f : -5.0f) - in * 0.7f,
                 (i ? 9.0f : 13.0f) - in, lit ? 0x3fb257 : 0x2c9650);
        }
    }
}

static void draw_blades(parallax_prop_t *prop, uint32_t colour) {
    const float sway = sc_sin_degrees(prop->seconds * 110 + roll(prop, 0, 360));
    for (int32_t i = -1; i <= 1; i++) {
        const vec2_t tip = {3.6f * (float)i + sway, i ? -5.5f : -8};
        canvas_fill(&prop->canvas, sdf_limb(xy(1.5f * (float)i, 0), 1.3f, tip, 0.3f), rgb(colour));
    }
}

static void draw_plant(parallax_prop_t *prop) {
    static const uint32_t PETALS[] = {0xffffff, 0xff8fb8, 0xffe45c};
    const size_t kind = (size_t)roll(prop, 0, 7);
    if (kind >= COUNT_OF(PETALS)) {
        draw_blades(prop, 0x49b544);
        return;
    }
    canvas_fill(&prop->canvas, sdf_line(xy(0, 0), xy(0, -7), 1), rgb(0x3a9c3e));
    for (int32_t i = 0; i < 5; i++) {
        const float angle = 72 * (float)i;
        disc(prop, 2.2f * sc_sin_degrees(angle), -8 - 2.2f * sc_cos_degrees(angle), 1.6f,
             PETALS[kind]);
    }
    disc(prop, 0, -8, 1.3f, 0xffa82e);
}

static void draw_pebble(parallax_prop_t *prop) {
    const float width = roll(prop, 3, 6);
    canvas_fill(&prop->canvas, sdf_oval(xy(0, 0.9f), xy(width, 2.8f), xy(1, 0)), rgb(0x9c6238));
    canvas_fill(&prop->canvas, sdf_oval(xy(0, 0), xy(width, 2.6f), xy(1, 0)), rgb(0xdba56c));
}

static void draw_turf_shadow(parallax_prop_t *prop) {
    disc(prop, 0, 3, 7.5f, 0x9a5f37);
}

static void draw_turf_edge(parallax_prop_t *prop) {
    disc(prop, 0, 0, 7.5f, TURF_SIDE);
}

static void draw_thicket(parallax_prop_t *prop) {
    static const struct {
        float x, y, radius;
    } CLUMPS[] = {{-27, 3, 9}, {-14, -2, 12}, {4, -4, 14}, {21, 1, 11}, {33, 5, 8}};
    const float side = roll(prop, -1, 1) < 0 ? -1 : 1;
    for (int32_t lit = 0; lit < 2; lit++) {
        const float in = 2 * (float)lit;
        for (size_t i = 0; i < COUNT_OF(CLUMPS); i++) {
            disc(prop, side * CLUMPS[i].x + in * 0.4f, CLUMPS[i].y + in * 0.8f,
                 CLUMPS[i].radius - in * 0.4f, lit ? 0x1f8a4c : 0x37a856);
        }
    }
    for (int32_t i = -1; i <= 1; i++) {
        disc(prop, side * (15 * (float)i + 2), i ? -5 : -10, 1.5f, 0xfff3d8);
    }
}

/* Rolling ground: two waves about a height. */
typedef struct ridge {
    float y, swell, wavelength;
    float scroll;
} ridge_t;

static float ridge_y(const void *context, float x) {
    const ridge_t *line = context;
    const float angle = (x + line->scroll) * 360 / line->wavelength;
    return line->y +
           line->swell * (sc_sin_degrees(angle) + 0.45f * sc_sin_degrees(angle * 2.37f + 70));
}

/* A layer is props, or with none a hill. Either stands on its ridge. */
typedef struct parallax_layer {
    void (*draw)(parallax_prop_t *prop);
    float rate; /* 1 moves with the ground */
    ridge_t ground;
    float spacing;
    float scatter;  /* 0 keeps the props in an even row */
    float depth;    /* by which they may stand lower; of a hill, how far it shows, if not all */
    float min, max; /* their sizes */
    uint32_t colour, rim; /* of a hill */
} parallax_layer_t;

#define FAR_HILLS                                                                                  \
    0.14f, {                                                                                       \
        -66, 11, 310, 0                                                                            \
    }
#define NEAR_HILLS                                                                                 \
    0.36f, {                                                                                       \
        -36, 8, 270, 0                                                                             \
    }
#define LEVEL(rate, y)                                                                             \
    rate, {                                                                                        \
        y, 0, 1, 0                                                                                 \
    }

static const parallax_layer_t CLOUDS = {
    draw_cloud, LEVEL(0.04f, -218), 125, 0.55f, 72, 0.6f, 1.15f, 0, 0};

static const parallax_layer_t BEHIND[] = {
    {draw_peak, LEVEL(0.07f, -42), 128, 0.6f, 0, 0.62f, 1.05f, 0, 0},
    {draw_pine, FAR_HILLS, 34, 1, 5, 0.5f, 0.9f, 0, 0},
    {NULL, FAR_HILLS, .depth = 46, .colour = 0x85d3a8, .rim = 0xa5e3b8},
    {draw_tree, NEAR_HILLS, 120, 0.7f, 2, 0.62f, 1.0f, 0, 0},
    {NULL, NEAR_HILLS, .depth = 27, .colour = 0x68c96e, .rim = 0x93df7c},
    {draw_hedge, LEVEL(0.72f, HORIZON), 135, 0.55f, 0, 0.85f, 1.15f, 0, 0},
    {NULL, LEVEL(1, HORIZON), .depth = 29, .colour = 0x8ade54, .rim = 0xb6f06e},
    {NULL, LEVEL(1, TURF_DEPTH), .colour = 0xc0814b, .rim = 0xc0814b},
    {draw_turf_shadow, LEVEL(1, TURF_DEPTH), 13, 0, 0, 1, 1, 0, 0},
    {draw_turf_edge, LEVEL(1, TURF_DEPTH), 13, 0, 0, 1, 1, 0, 0},
    {NULL, LEVEL(1, TURF_DEPTH - 9), .colour = 0x8ade54, .rim = 0x8ade54, .depth = 5},
    {NULL, LEVEL(1, TURF_DEPTH - 4.4f), .colour = TURF_SIDE, .rim = 0x72cf4b, .depth = 5},
    {draw_pebble, LEVEL(1, TURF_DEPTH + 17), 30, 0.7f, 17, 0.6f, 1.1f, 0, 0},
    {draw_plant, LEVEL(1, HORIZON + 3), 31, 0.9f, 4, 0.75f, 1, 0, 0},
};

static const parallax_layer_t BEFORE[] = {
    {draw_plant, LEVEL(1, 8), 58, 0.9f, 2, 0.85f, 1.1f, 0, 0},
    {draw_thicket, LEVEL(1.5f, 53), 230, 0.6f, 0, 0.8f, 1.2f, 0, 0},
};

static void draw_props(const canvas_t *canvas, const parallax_layer_t *row, const ridge_t *ground,
                       float seconds) {
    const rect_t view = canvas_bounds(canvas);
    const int32_t first = (int32_t)floorf((view.left + ground->scroll) / row->spacing) - 2;
    const int32_t last = (int32_t)floorf((view.right + ground->scroll) / row->spacing) + 2;
    for (int32_t i = first; i <= last; i++) {
        parallax_prop_t prop = {.seed = sc_hash((uint64_t)i, &row->spacing, sizeof(float)),
                                .seconds = seconds};
        const float x = ((float)i + roll(&prop, 0, row->scatter)) * row->spacing - ground->scroll;
        const float y = ridge_y(ground, x) + roll(&prop, 0, row->depth);
        prop.canvas = canvas_zoomed(canvas, xy(x, y), roll(&prop, row->min, row->max));
        row->draw(&prop);
    }
}

static void draw_layer(const canvas_t *canvas, const parallax_layer_t *row, float scroll,
                       float seconds) {
    ridge_t ground = row->ground;
    ground.scroll = scroll * row->rate;
    if (row->draw) {
        draw_props(canvas, row, &ground, seconds);
        return;
    }
    const float floor = row->depth > 0 ? ground.y + row->depth : canvas_bounds(canvas).bottom + 1;
    canvas_fill_below(canvas, ridge_y, &ground, floor, rgb(row->rim));
    ground.y += 2.4f;
    canvas_fill_below(canvas, ridge_y, &ground, floor, rgb(row->colour));
}

static void draw_sky(const canvas_t *canvas) {
    const rect_t view = canvas_bounds(canvas);
    const vec2_t sun = {view.left * 0.42f, -196};
    const rect_t sky = rect_grow(view, 2 / canvas->scale);
    canvas_shade(canvas, sdf_box(sky, 0), rgb(canvas->crisp ? 0x7ccbfa : 0x45aef5),
                 rgb(canvas->crisp ? 0x7ccbfa : 0xf4fdff));
    for (int32_t halo = canvas->crisp ? 0 : 2; halo > 0; halo--) {
        canvas_fill(canvas, sdf_disc(sun, 17 + 9 * (float)halo), rgba_faded(rgb(0xf4fdff), 0.2f));
    }
    canvas_fill(canvas, sdf_disc(sun, 17), rgb(0xfff3a0));
}

void draw_background(const canvas_t *canvas, float scroll, float seconds) {
    draw_sky(canvas);
    draw_layer(canvas, &CLOUDS, scroll + seconds * CLOUD_DRIFT / CLOUDS.rate, seconds);
    for (size_t i = 0; i < COUNT_OF(BEHIND); i++) {
        draw_layer(canvas, &BEHIND[i], scroll, seconds);
    }
}

void draw_foreground(const canvas_t *canvas, float scroll, float seconds) {
    for (size_t i = 0; i < COUNT_OF(BEFORE); i++) {
        draw_layer(canvas, &BEFORE[i], scroll, seconds);
    }
}
