/* The sky, for a lens that looks at the horizon: ranges of hills, then stars or clouds. */
#include "base/rng.h"
#include "scene/decor/decor.h"
#include "scene/models/colour.h"
#include "scene/models/debug_draw.h"

enum {
    SKY_SIDES = 16,
    RANGES = 3,
    PEAKS = 72, /* and passes, all round */
    STARS = 400,
    CLOUDS = 22
};

#define SKY_DISTANCE 2500.0f

static sc_vec3 sky_point(const draw_list_t *out, float yaw, float elevation) {
    const sc_vec3 direction = vec_add_y(vec_scale(sc_yaw_direction(yaw), sc_cos_degrees(elevation)),
                                        sc_sin_degrees(elevation));
    return vec_mul_add(out->view.eye, direction, SKY_DISTANCE);
}

static void draw_band(draw_list_t *out, float low, float high, rgba_t below, rgba_t above) {
    for (int32_t i = 0; i < SKY_SIDES; i++) {
        const float left = 360.0f * (float)i / SKY_SIDES;
        const float right = 360.0f * (float)(i + 1) / SKY_SIDES;
        const sc_vec3 corners[4] = {sky_point(out, left, low), sky_point(out, right, low),
                                    sky_point(out, right, high), sky_point(out, left, high)};
        debug_draw_band(out, corners, below, above, false);
    }
}

static float skyline(int32_t range, int32_t index) {
    const sc_rng luck = rng_of(range, 2);
    const float relief = 0.6f * rng_noise(luck, index % PEAKS, 3) +
                         rng_range(luck, 100 + (uint32_t)(index % PEAKS), -0.3f, 0.3f);
    return 7.5f - 2.8f * (float)range + 3 * relief;
}

/* Each range is darker than the one behind it, and stands in the haze. */
static void draw_hills(draw_list_t *out, const lighting_preset_t *air) {
    for (int32_t range = 0; range < RANGES; range++) {
        const rgba_t crest =
            colour_mix(rgb(air->horizon), rgb(air->hills), (float)(range + 1) / RANGES);
        for (int32_t i = 0; i < PEAKS; i++) {
            const float left = 360.0f * (float)i / PEAKS;
            const float right = 360.0f * (float)(i + 1) / PEAKS;
            const sc_vec3 corners[4] = {sky_point(out, left, -6), sky_point(out, right, -6),
                                        sky_point(out, right, skyline(range, i + 1)),
                                        sky_point(out, left, skyline(range, i))};
            if (draw_list_shows(out, corners[3], SKY_DISTANCE / 3)) {
                debug_draw_band(out, corners, range == RANGES - 1 ? rgb(air->haze) : crest, crest,
                                false);
            }
        }
    }
}

static void draw_stars_and_moon(draw_list_t *out) {
    for (int32_t i = 0; i < STARS; i++) {
        const sc_rng luck = rng_of(i, 1);
        const float height = rng_range(luck, 0, 0.3f, 1);
        const sc_vec3 at = sky_point(out, rng_range(luck, 1, 0, 360), 80 * height * height);
        if (draw_list_shows(out, at, 0)) {
            const sc_transform star = debug_draw_billboard(
                out, at, debug_line_width(out, at, rng_range(luck, 2, 1.5f, 4)));
            debug_draw_star(out, &star, 4,
                            colour_with_alpha(0xdfe6ff, rng_range(luck, 3, 0.4f, 1)));
        }
    }
    const sc_vec3 at = sky_point(out, sc_direction_yaw(TOWARD_SUN), 14);
    const sc_transform moon = debug_draw_billboard(out, at, 0.04f * SKY_DISTANCE);
    debug_draw_glow(out, at, 0.15f * SKY_DISTANCE, colour_with_alpha(0x8098e0, 0.5f));
    debug_draw_disc(out, &moon, rgb(0xfaf6e4), rgb(0xe0e4f4));
}

static void draw_clouds(draw_list_t *out) {
    enum {
        BILLOWS = 5
    };
    for (int32_t i = 0; i < CLOUDS * BILLOWS; i++) {
        const sc_rng cloud = rng_of(i / BILLOWS, 3);
        const float aside = (float)(i % BILLOWS) - (BILLOWS - 1) / 2.0f;
        const float degrees = rng_range(cloud, 2, 1.3f, 2.2f) * (1 - 0.24f * fabsf(aside));
        const sc_vec3 at = sky_point(out, rng_range(cloud, 0, 0, 360) + 1.7f * aside,
                                     rng_range(cloud, 1, 8, 30) + 0.7f * degrees);
        const float radius = SKY_DISTANCE * to_radians(degrees);
        if (draw_list_shows(out, at, 2 * radius)) {
            const sc_transform billow =
                transform_stretch(debug_draw_billboard(out, at, radius), vec3(1.25f, 0.85f, 1));
            debug_draw_disc(out, &billow, rgb(0xf6faff), rgb(0xf6faff));
        }
    }
}

void decor_draw_sky(draw_list_t *out, const lighting_preset_t *air) {
    const camera_t *view = &out->view;
    if (view->orthographic || view->forward.y + view->half_height * view->up.y < -0.15f) {
        return;
    }
    draw_band(out, -2, 30, rgb(air->horizon), rgb(air->zenith));
    draw_band(out, 30, 90, rgb(air->zenith), rgb(air->zenith));
    if (air->night) {
        draw_stars_and_moon(out);
    } else {
        draw_clouds(out);
    }
    draw_hills(out, air);
}
