/* Flames, sparks, dust, and the effects on a character. */
#include "scene/models/effects.h"

#include "base/rng.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "scene/models/placeholders.h"
#include "view/palette.h"

/* ---- Flames and sparks ----------------------------------------------------------------------- */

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

/* ---- Dust ------------------------------------------------------------------------------------ */

/* A ring of dust balls or stars that spreads and fades. */
typedef struct puff {
    int32_t count, ticks;
    uint32_t colour;
    bool starry;
    float height, spread, rise, size;
} puff_t;

#define DUST_COLOUR 0xe4dcd0

static const puff_t PUFFS[SC_EVENT_KINDS] = {
    [SC_EVENT_JUMP] = {6, 18, DUST_COLOUR, false, 0.08f, 0.4f, 0.1f, 0.1f},
    [SC_EVENT_LAND] = {9, 20, DUST_COLOUR, false, 0.08f, 0.65f, 0.12f, 0.12f},
    [SC_EVENT_HIT] = {7, 16, PALETTE_YELLOW, true, 0.75f, 0.75f, 0.4f, 0.16f},
    [SC_EVENT_STUN] = {7, 16, PALETTE_WHITE, true, 0.8f, 0.75f, 0.4f, 0.16f},
    [SC_EVENT_PICKUP] = {10, 36, PALETTE_LANTERN, true, 0.5f, 0.9f, 0.9f, 0.13f},
    [SC_EVENT_RESPAWN] = {10, 30, PALETTE_SKY, true, 0.2f, 0.7f, 1.3f, 0.13f},
    [SC_EVENT_DEATH] = {9, 40, 0x5a5468, false, 0.3f, 0.6f, 1, 0.2f},
};

static void draw_puff(draw_list_t *draw_list, const puff_t *kind, sc_vec3 centre, float life) {
    const sc_rng rng = rng_at(centre);
    const float flown = 1 - (1 - life) * (1 - life);
    for (int32_t i = 0; i < kind->count; i++) {
        const float vigour = rng_range(rng, (uint32_t)i, 0.65f, 1);
        const sc_vec3 outward = sc_yaw_direction(360 * ((float)i + vigour) / (float)kind->count);
        const sc_vec3 at =
            vec_mul_add(vec_add_y(centre, kind->height + kind->rise * flown * vigour), outward,
                        kind->spread * lerpf(0.3f, vigour, flown));
        const sc_transform mote =
            debug_draw_billboard(draw_list, at, kind->size * vigour * (1 - life * life));
        if (kind->starry) {
            debug_draw_star(draw_list, &mote, 4, rgb(kind->colour));
        } else {
            debug_draw_disc(draw_list, &mote, colour_with_alpha(kind->colour, 0.6f),
                            colour_with_alpha(kind->colour, 0.45f));
        }
    }
}

void effect_puffs(draw_list_t *draw_list, const tick_view_t *tick_view) {
    for (uint32_t i = 0; i < tick_view->effects->toast_count; i++) {
        const toast_t *recent = &tick_view->effects->toasts[i];
        const puff_t *kind = &PUFFS[recent->event.kind];
        if (recent->age < kind->ticks) {
            draw_puff(draw_list, kind, recent->event.at, (float)recent->age / (float)kind->ticks);
        }
    }
}

/* ---- On a character -------------------------------------------------------------------------- */

enum {
    DAZE_STARS = 3
};

void effect_weapon_trail(draw_list_t *draw_list, const character_t *character, float yaw,
                         float progress, uint32_t colour) {
    enum {
        STEPS = 10
    };
    if (progress <= 0 || progress >= 1.6f) {
        return;
    }
    const sc_transform chest =
        transform_facing(vec_add_y(character->body.foot, 0.5f * character->body.height), yaw);
    const sc_transform plane =
        transform_scale(transform_turn(chest, vec3(0, 0, 38)), 0.85f * character->body.height);
    const float head = lerpf(-5, 135, minf(progress, 1));
    const float tail = lerpf(-15, 135, maxf(progress - 0.6f, 0));
    sc_vec3 corners[4] = {0};
    for (int32_t i = 0; i <= STEPS; i++) {
        const float fraction = (float)i / STEPS;
        const sc_transform blade = transform_turn(plane, vec3(lerpf(tail, head, fraction), 0, 0));
        corners[0] = corners[3];
        corners[1] = corners[2];
        corners[2] = transform_point(&blade, vec3(0, 1, 0));
        corners[3] = transform_point(&blade, vec3(0, 1 - 0.36f * fraction, 0));
        if (i > 0) {
            debug_draw_band(draw_list, corners,
                            colour_with_alpha(colour, 0.85f * (fraction - 1.0f / STEPS)),
                            colour_with_alpha(colour, 0.85f * fraction), false);
        }
    }
}

void effect_booster(draw_list_t *draw_list, const character_t *knight, int32_t tick) {
    const sc_transform *torso = &knight->joints[TORSO];
    const sc_vec3 exhaust = transform_vector(torso, vec3(0, -0.85f, -0.16f));
    const sc_vec3 middle = transform_point(torso, vec3(0, -0.15f, -0.28f));
    const float size = knight->body.height;
    debug_draw_glow(draw_list, vec_mul_add(middle, exhaust, 0.4f), 0.6f * size,
                    colour_with_alpha(PALETTE_ORANGE, 0.35f));
    for (int32_t side = -1; side <= 1; side += 2) {
        const sc_vec3 nozzle = transform_point(torso, vec3(0.08f * (float)side, 0.06f, -0.22f));
        effect_flame(draw_list, nozzle, exhaust, 0.085f * size, rng_of(side, 0), 2 * tick);
    }
    const sparks_t trail = {middle, vec_scale(exhaust, 2.4f), 0.2f, 0.06f, rgb(PALETTE_YELLOW), 9,
                            16};
    effect_sparks(draw_list, &trail, rng_of(0, 0), tick);
    draw_list_point_light(
        draw_list, (raster_point_light_t){vec_add(middle, exhaust), 4.5f, rgb(0xffa050), 1.3f});
}

void effect_lantern(draw_list_t *draw_list, const character_t *knight, bool lit, tint_t tint) {
    const sc_transform belt = transform_move(knight->joints[ROOT], vec3(-0.2f, 0.02f, -0.15f));
    const sc_transform lantern = transform_scale(belt, 0.72f);
    if (!lit) {
        tint.colour = colour_with_alpha(PALETTE_INK, 0.45f);
    }
    model_draw(draw_list, &PLACEHOLDERS[MODEL_LANTERN], &lantern, tint);
    if (lit) {
        debug_draw_glow(draw_list, belt.at, 0.6f, colour_with_alpha(PALETTE_LANTERN, 0.5f));
        const sc_vec3 above = vec_add_y(knight->body.foot, knight->body.height + 0.7f);
        draw_list_point_light(draw_list, (raster_point_light_t){above, 7.5f, rgb(0xffd9a0), 1.25f});
    }
}

void effect_daze(draw_list_t *draw_list, const character_t *goblin, int32_t tick) {
    const sc_vec3 crown = vec_add_y(goblin->body.foot, 1.08f * goblin->body.height);
    for (int32_t i = 0; i < DAZE_STARS; i++) {
        const float degrees = 360 * (cycle_of(tick, 45) + (float)i / DAZE_STARS);
        const sc_vec3 at = vec_mul_add(crown, sc_yaw_direction(degrees), 0.36f);
        const sc_transform star =
            transform_turn(debug_draw_billboard(draw_list, at, 0.12f), vec3(0, 0, degrees));
        debug_draw_star(draw_list, &star, 5, rgb(PALETTE_YELLOW));
    }
}
