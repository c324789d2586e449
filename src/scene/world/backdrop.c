/* What lies beyond the level: crags that rise out of the haze, and the sky. */
#include "scene/models/dice.h"
#include "scene/models/materials.h"
#include "scene/models/strokes.h"
#include "scene/models/tint.h"
#include "scene/world/scenery.h"

enum {
    MOST_CRAGS = 260,
    SKY_SIDES = 16,
    STARS = 160
};

#define CRAG_SPACING 3.4f
#define CRAG_BELT 16.0f /* how far from the level they stand */
#define SKY_DISTANCE 1500.0f

/* They stay well below the floor and clear of it, so that none looks like somewhere to land. */
void scenery_add_backdrop(const scenery *set) {
    const sc_box bounds = sc_world_bounds(set->place->world);
    const sc_vec3 size =
        vec_add(vec_sub(bounds.high, bounds.low), vec3(2 * CRAG_BELT, 0, 2 * CRAG_BELT));
    const float count = minf(size.x * size.z / (CRAG_SPACING * CRAG_SPACING), MOST_CRAGS);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const dice luck = dice_of(i, 0);
        const float radius = dice_roll(luck, 0, 0.8f, 1.9f);
        const float half_height = dice_roll(luck, 1, 0.8f, 2.3f);
        const sc_vec3 at = {bounds.low.x - CRAG_BELT + dice_roll(luck, 2, 0, size.x),
                            set->air->abyss + half_height,
                            bounds.low.z - CRAG_BELT + dice_roll(luck, 3, 0, size.z)};
        const sc_vec3 nearest = vec_max(bounds.low, vec_min(at, bounds.high));
        if (vec_flat_distance(at, nearest) > radius + 0.5f) {
            shape_place(set->out, CRAG, stance_facing(at, dice_roll(luck, 4, 0, 360)),
                        vec3(radius, half_height, radius),
                        (paint){rgb(set->air->crags), DISTANT_ROCK});
        }
    }
}

static sc_vec3 sky_point(const sketch *out, float yaw, float elevation) {
    const sc_vec3 direction = vec_raise(vec_scale(sc_yaw_direction(yaw), sc_cos_degrees(elevation)),
                                        sc_sin_degrees(elevation));
    return vec_along(out->view.eye, direction, SKY_DISTANCE);
}

static void draw_sky_band(sketch *out, float low, float high, rgba below, rgba above) {
    for (int32_t i = 0; i < SKY_SIDES; i++) {
        const float left = 360.0f * (float)i / SKY_SIDES;
        const float right = 360.0f * (float)(i + 1) / SKY_SIDES;
        const sc_vec3 corners[4] = {sky_point(out, left, low), sky_point(out, right, low),
                                    sky_point(out, right, high), sky_point(out, left, high)};
        stroke_band(out, corners, below, above, false);
    }
}

void scenery_draw_sky(sketch *out, const mood *air) {
    const lens *view = &out->view;
    if (view->orthographic || view->forward.y + view->half_height * view->up.y < 0) {
        return;
    }
    draw_sky_band(out, 0, 28, rgb(air->haze), rgb(air->zenith));
    draw_sky_band(out, 28, 90, rgb(air->zenith), rgb(air->zenith));
    for (int32_t i = 0; i < STARS && air->night; i++) {
        const dice luck = dice_of(i, 1);
        const float height = dice_roll(luck, 0, 0.2f, 1);
        const sc_vec3 at = sky_point(out, dice_roll(luck, 1, 0, 360), 80 * height * height);
        if (sketch_shows(out, at, 0)) {
            const stance star =
                stroke_billboard(out, at, stroke_width(out, at, dice_roll(luck, 2, 1.5f, 4)));
            stroke_star(out, &star, 4, tint(0xdfe6ff, dice_roll(luck, 3, 0.4f, 1)));
        }
    }
}
