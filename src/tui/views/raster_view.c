/* The pictures, live: two pixels to a cell, from the rasterizer that renders the frames. */
#include "tui/views/views.h"

#include <string.h>
#include <sys/sysinfo.h>

#include "base/trig.h"
#include "tui/term/fallback.h"
#include "tui/theme.h"

/* With fewer rows the camera comes nearer, so that the hero can be made out, but never so near that
 * a guard 4 m away in any direction is left out. */
#define LEGIBLE_ROWS 56.0f
#define MIN_SHOWN_METRES 7.0f /* from top to bottom, at the hero */

enum {
    PIXEL_THREADS = 4 /* at most, for real pixels */
};

static sc_result make_renderer(raster_view_t *raster_view, const level_t *level, int32_t threads,
                               sc_error *error) {
    sc_result result =
        raster_view->assets ? SC_OK : render_assets_create(level, &raster_view->assets, error);
    if (result == SC_OK && !raster_view->renderer) {
        result = renderer_create(raster_view->assets, threads, &raster_view->renderer, error);
    }
    return result;
}

static sc_result prepare(raster_view_t *raster_view, const level_t *level, const pane_t *pane,
                         sc_error *error) {
    sc_result result = make_renderer(raster_view, level, 1, error);
    if (result == SC_OK && (raster_view->picture.width != pane->width ||
                            raster_view->picture.height != 2 * pane->height)) {
        image_release(&raster_view->picture);
        result = image_init(&raster_view->picture, pane->width, 2 * pane->height, error);
    }
    return result;
}

/* Pixels are rounded to the terminal's colours here, so that a cell changes only when it shows. */
static cell_t block_cell(rgba_t upper, rgba_t lower) {
    upper = colour_of_256(nearest_of_256(upper));
    lower = colour_of_256(nearest_of_256(lower));
    if (memcmp(&upper, &lower, sizeof upper) == 0) {
        return (cell_t){' ', style_on(THEME_TEXT, lower)};
    }
    return (cell_t){U'▀', style_on(upper, lower)};
}

static cell_t shaded_cell(rgba_t upper, rgba_t lower) {
    static const char DENSITIES[] = " .:-=+*#%@";
    const int32_t brightness = (brightness_of(upper) + brightness_of(lower)) / 2;
    return (cell_t){(uint8_t)DENSITIES[brightness * ((int32_t)sizeof DENSITIES - 1) / 256],
                    style_on(colour_of_256(nearest_of_256(upper)), THEME_BACK)};
}

static float zoom_for(const level_framing_t *stand, int32_t rows) {
    const float half_angle = to_radians(stand->fov / 2);
    const float shown_metres = 2 * vec_length(stand->offset) * tanf(half_angle);
    return maxf(minf(LEGIBLE_ROWS / (float)rows, shown_metres / MIN_SHOWN_METRES), 1);
}

sc_result raster_view_draw(raster_view_t *raster_view, const view_input_t *view_input,
                           level_view_t view, bool in_blocks, const pane_t *pane, sc_error *error) {
    const tick_view_t *tick_view = view_input->overlays.tick_view;
    sc_result result = prepare(raster_view, tick_view->level, pane, error);
    if (result == SC_OK) {
        const float zoom = zoom_for(&tick_view->level->framing, pane->height);
        const picture_options_t options = {.view = view,
                                           .guard = view_input->overlays.guard,
                                           .layer = view_input->layer,
                                           .flat = true,
                                           .zoom = zoom * zoom_factor(view_input->pan_zoom.zoom)};
        result = renderer_draw(raster_view->renderer, tick_view, NULL, &options,
                               &raster_view->picture, error);
    }
    for (int32_t y = 0; y < pane->height && result == SC_OK; y++) {
        const rgba_t *upper = image_row(&raster_view->picture, 2 * y);
        const rgba_t *lower = image_row(&raster_view->picture, 2 * y + 1);
        for (int32_t x = 0; x < pane->width; x++) {
            *pane_at(pane, x, y) = (in_blocks ? block_cell : shaded_cell)(upper[x], lower[x]);
        }
    }
    return result;
}

sc_result raster_view_render(raster_view_t *raster_view, const tick_view_t *a, const tick_view_t *b,
                             const picture_options_t *options, const image_t *picture,
                             sc_error *error) {
    const sc_result result =
        make_renderer(raster_view, a->level, mini(get_nprocs(), PIXEL_THREADS), error);
    if (result != SC_OK) {
        return result;
    }
    if (!raster_view->has_fonts) {
        render_assets_load_fonts(raster_view->assets);
        raster_view->has_fonts = true;
    }
    return renderer_draw(raster_view->renderer, a, b, options, picture, error);
}

void raster_view_release(raster_view_t *raster_view) {
    renderer_destroy(raster_view->renderer);
    render_assets_destroy(raster_view->assets);
    image_release(&raster_view->picture);
    *raster_view = (raster_view_t){0};
}

level_view_t picture_view(view_kind_t view) {
    if (view == VIEW_SPRITE) {
        return LEVEL_VIEW_SPRITE;
    }
    return view == VIEW_FOLLOW ? LEVEL_VIEW_FOLLOW : LEVEL_VIEW_QUARTER;
}

float picture_heading(const tick_view_t *tick_view, level_view_t view) {
    if (view == LEVEL_VIEW_FOLLOW) {
        return tick_view_camera(tick_view)->aim.yaw;
    }
    const sc_vec3 back = tick_view->level->framing.offset;
    const bool from_the_side = view == LEVEL_VIEW_QUARTER && vec_xz_length(back) > 0;
    return from_the_side ? sc_direction_yaw(vec_scale(back, -1)) : NORTH_YAW;
}
