/* The sky, for a camera that looks at the horizon: ranges of hills, then stars or clouds. */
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

static sc_vec3 sky_point(const draw_list_t *draw_list, float yaw, float elevation) {
    const sc_vec3 direction = vec_add_y(vec_scale(sc_yaw_direction(yaw), sc_cos_degrees(elevation)),
                                        sc_sin_degrees(elevation));
    return vec_mul_add(draw_list->camera.eye, direction, SKY_DISTANCE);
}

static void draw_band(draw_list_t *draw_list, float low, float high, rgba_t below, rgba_t above) {
    for (int32_t i = 0; i < SKY_SIDES; i++) {
        const float left = 360.0f * (float)i / SKY_SIDES;
        const float right = 360.0f * (float)(i + 1) / SKY_SIDES;
        const sc_vec3 corners[4] = {
            sky_point(draw_list, left, low), sky_point(draw_list, right, low),
            sky_point(draw_list, right, high), sky_point(draw_list, left, high)};
        debug_draw_band(draw_list, corners, below, above, false);
    }
}

static float skyline(int32_t range, int32_t index) {
    const sc_rng rng = rng_of(range, 2);
    const float relief = 0.6f * rng_noise(rng, index % PEAKS, 3) +
                         rng_range(rng, 100 + (uint32_t)(index % PEAKS), -0.3f, 0.3f);
    return 7.5f - 2.8f * (float)range + 3 * relief;
}

/* Each range is darker than the one behind it, and stands in the haze. */
static void draw_hills(draw_list_t *draw_list, const lighting_preset_t *lighting) {
    for (int32_t range = 0; range < RANGES; range++) {
        const rgba_t crest =
            colour_mix(rgb(lighting->horizon), rgb(lighting->hills), (float)(range + 1) / RANGES);
        for (int32_t i = 0; i < PEAKS; i++) {
            const float left = 360.0f * (float)i / PEAKS;
            const float right = 360.0f * (float)(i + 1) / PEAKS;
            const sc_vec3 corners[4] = {sky_point(draw_list, left, -6),
                                        sky_point(draw_list, right, -6),
                                        sky_point(draw_list, right, skyline(range, i + 1)),
                                        sky_point(draw_list, left, skyline(range, i))};
            if (draw_list_shows(draw_list, corners[3], SKY_DISTANCE / 3)) {
                debug_draw_band(draw_list, corners,
                                range == RANGES - 1 ? rgb(lighting->haze) : crest, crest, false);
            }
        }
    }
}

static void draw_stars_and_moon(draw_list_t *draw_list) {
    for (int32_t i = 0; i < STARS; i++) {
        const sc_rng rng = rng_of(i, 1);
        const float height = rng_range(rng, 0, 0.3f, 1);
        const sc_vec3 at = sky_point(draw_list, rng_range(rng, 1, 0, 360), 80 * height * height);
        if (draw_list_shows(draw_list, at, 0)) {
            const sc_transform star = debug_draw_billboard(
                draw_list, at, debug_line_width(draw_list, at, rng_range(rng, 2, 1.5f, 4)));
            debug_draw_star(draw_list, &star, 4,
                            colour_with_alpha(0xdfe6ff, rng_range(rng, 3, 0.4f, 1)));
        }
    }
    const sc_vec3 at = sky_point(draw_list, sc_direction_yaw(TOWARD_SUN), 14);
    const sc_transform moon = debug_draw_billboard(draw_list, at, 0.04f * SKY_DISTANCE);
    debug_draw_glow(draw_list, at, 0.15f * SKY_DISTANCE, colour_with_alpha(0x8098e0, 0.5f));
    debug_draw_disc(draw_list, &moon, rgb(0xfaf6e4), rgb(0xe0e4f4));
}

static void draw_clouds(draw_list_t *draw_list) {
    enum {
        BILLOWS = 5
    };
    for (int32_t i = 0; i < CLOUDS * BILLOWS; i++) {
        const sc_rng cloud = rng_of(i / BILLOWS, 3);
        const float aside = (float)(i % BILLOWS) - (BILLOWS - 1) / 2.0f;
        const float degrees = rng_range(cloud, 2, 1.3f, 2.2f) * (1 - 0.24f * fabsf(aside));
        const sc_vec3 at = sky_point(draw_list, rng_range(cloud, 0, 0, 360) + 1.7f * aside,
                                     rng_range(cloud, 1, 8, 30) + 0.7f * degrees);
        const float radius = SKY_DISTANCE * to_radians(degrees);
        if (draw_list_shows(draw_list, at, 2 * radius)) {
            const sc_transform billow = transform_stretch(
                debug_draw_billboard(draw_list, at, radius), vec3(1.25f, 0.85f, 1));
            debug_draw_disc(draw_list, &billow, rgb(0xf6faff), rgb(0xf6faff));
        }
    }
}

void decor_draw_sky(draw_list_t *draw_list, const lighting_preset_t *lighting) {
    const camera_t *camera = &draw_list->camera;
    if (camera->orthographic || camera->forward.y + camera->half_height * camera->up.y < -0.15f) {
        return;
    }
    draw_band(draw_list, -2, 30, rgb(lighting->horizon), rgb(lighting->zenith));
    draw_band(draw_list, 30, 90, rgb(lighting->zenith), rgb(lighting->zenith));
    if (lighting->night) {
        draw_stars_and_moon(draw_list);
    } else {
        draw_clouds(draw_list);
    }
    draw_hills(draw_list, lighting);
}
