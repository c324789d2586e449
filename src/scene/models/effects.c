#include "scene/models/effects.h"

#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"
#include "scene/models/fire.h"
#include "scene/models/placeholders.h"
#include "scene/palette.h"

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
