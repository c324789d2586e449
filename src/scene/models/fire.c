#include "scene/models/fire.h"

#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"

float effect_flicker(sc_rng rng, int32_t tick) {
    return 1 + 0.09f * rng_noise(rng, tick, 13) + 0.05f * rng_noise(rng, tick + 999, 4);
}

/* A teardrop whose tip is bent aside by `sway`. */
static void draw_tongue(draw_list_t *draw_list, const sc_transform *transform, float sway,
                        rgba_t base, rgba_t tip) {
    static const struct {
        float height, width;
    } OUTLINE[] = {{0, 0.3f},     {0.08f, 0.75f}, {0.24f, 1}, {0.42f, 0.88f},
                   {0.62f, 0.5f}, {0.8f, 0.2f},   {1, 0}};
    for (size_t i = 1; i < COUNT_OF(OUTLINE); i++) {
        const float low = OUTLINE[i - 1].height;
        const float high = OUTLINE[i].height;
        const sc_vec3 below = transform_point(transform, vec3(sway * low * low, low, 0));
        const sc_vec3 above = transform_point(transform, vec3(sway * high * high, high, 0));
        const sc_vec3 corners[4] = {vec_mul_add(below, transform->x, -OUTLINE[i - 1].width),
                                    vec_mul_add(below, transform->x, OUTLINE[i - 1].width),
                                    vec_mul_add(above, transform->x, OUTLINE[i].width),
                                    vec_mul_add(above, transform->x, -OUTLINE[i].width)};
        debug_draw_band(draw_list, corners, colour_mix(base, tip, low), colour_mix(base, tip, high),
                        false);
    }
}

void effect_flame(draw_list_t *draw_list, sc_vec3 base, sc_vec3 reach, float radius, sc_rng rng,
                  int32_t tick) {
    static const struct {
        float width, height;
        uint32_t base, tip;
    } LAYERS[] = {{1, 1, 0xff8a1e, 0xf0401c},
                  {0.7f, 0.72f, 0xffd23e, 0xffa028},
                  {0.4f, 0.42f, 0xffffe8, 0xfff0a0}};

    /* Seen end on it would be a sliver, so it always rises at least a little up the picture. */
    const sc_vec3 toward = draw_list_toward_camera(draw_list, base);
    const float end_on = fabsf(vec_dot(vec_normalize(reach), toward));
    const sc_vec3 rise =
        vec_mul_add(reach, draw_list->camera.up, 2 * radius * smoothstep(5 * end_on - 4));
    const sc_transform flame = {.at = vec_mul_add(base, toward, 0.6f * radius),
                                .x = vec_scale(vec_normalize(vec_cross(rise, toward)), radius),
                                .y = vec_scale(rise, 1 + 0.16f * rng_noise(rng, tick + 500, 5))};
    /* A follow camera passes right through flames. */
    const float opacity = smoothstep(vec_distance(base, draw_list->camera.eye) - 0.7f);
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        const sc_transform layer =
            transform_stretch(flame, vec3(LAYERS[i].width, LAYERS[i].height, 0));
        const float sway = 0.7f * rng_noise(rng, tick + 2000 - 2 * (int32_t)i, 7);
        draw_tongue(draw_list, &layer, sway, colour_with_alpha(LAYERS[i].base, opacity),
                    colour_with_alpha(LAYERS[i].tip, opacity));
    }
}

void effect_sparks(draw_list_t *draw_list, const sparks_t *shower, sc_rng rng, int32_t tick) {
    for (int32_t i = 0; i < shower->count; i++) {
        const int32_t age = tick + (int32_t)rng_range(rng, (uint32_t)i, 0, 1000);
        const sc_rng own = rng_within(rng_within(rng, i), age / shower->life_ticks);
        const float life = cycle_of(age, shower->life_ticks);
        const sc_vec3 stray = vec3(rng_range(own, 0, -1, 1), 0, rng_range(own, 1, -1, 1));
        const sc_vec3 at = vec_mul_add(vec_mul_add(shower->from, shower->travel, life), stray,
                                       shower->spread * (0.6f + 0.4f * life));
        const sc_transform spark =
            debug_draw_billboard(draw_list, at, shower->size * (1 - 0.6f * life));
        debug_draw_star(draw_list, &spark, 4,
                        colour_fade(shower->colour, minf(6 * life, 2 - 2 * life)));
    }
}
