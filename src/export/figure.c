#include "export/figure.h"

#include <stdlib.h>

#include "analysis/sweep.h"
#include "base/error.h"
#include "export/request.h"
#include "export/stamp.h"
#include "scene/renderer_internal.h"
#include "view/text.h"

#define LABEL_SPACING 64.0f

sc_result figure_begin(figure_t *figure, vec2_t size, float scale, sc_error *error) {
    *figure = (figure_t){.language = language_in_use()};
    image_t image = {0};
    sc_result result = fonts_create(&figure->fonts, error);
    if (result == SC_OK) {
        figure->warning = load_fonts(figure->fonts);
        use_language_of_fonts(figure->fonts);
        result = glyph_cache_create(figure->fonts, &figure->hud.glyphs, error);
    }
    if (result == SC_OK) {
        result = image_init(&image, (int32_t)(size.x * scale), (int32_t)(size.y * scale), error);
    }
    if (result == SC_OK) {
        blend_span(image.pixels, image.width * image.height, rgb(FIGURE_PAPER));
        figure->hud.canvas = canvas_on(&image, scale);
    }
    return result;
}

void figure_release(figure_t *figure) {
    language_use_on_thread(figure->language);
    image_release(&figure->hud.canvas.pixels);
    glyph_cache_destroy(figure->hud.glyphs);
    fonts_destroy(figure->fonts);
}

void figure_heading(const figure_t *figure, const char *title, const char *subtitle) {
    const hud_t *hud = &figure->hud;
    const float room = rect_width(canvas_bounds(&hud->canvas)) - 2 * FIGURE_MARGIN;
    const hud_text_style_t soft = {15, HUD_SOFT, .max_width = room};
    hud_text(hud, xy(FIGURE_MARGIN, 38), (hud_text_style_t){24, HUD_TEXT, true, .max_width = room},
             title);
    hud_text(hud, xy(FIGURE_MARGIN, 68), hud_squeezed(hud, soft, subtitle), subtitle);
}

rect_t figure_card_inside(rect_t bounds) {
    return (rect_t){bounds.left + 16, bounds.top + 42, bounds.right - 16, bounds.bottom - 16};
}

rect_t figure_card(const figure_t *figure, rect_t bounds, const char *title) {
    const hud_t *hud = &figure->hud;
    const sdf_shape_t card = sdf_box(canvas_snap(&hud->canvas, bounds), 10);
    canvas_fill(&hud->canvas, card, rgb(FIGURE_CARD));
    canvas_fill(&hud->canvas, sdf_stroked(card, 1), hud_colour(HUD_TEXT, 0.1f));
    const rect_t inside = figure_card_inside(bounds);
    hud_text(hud, xy(inside.left, inside.top - 20),
             (hud_text_style_t){14, HUD_GOLD, true, .max_width = rect_width(inside)}, title);
    return inside;
}

void figure_crop(figure_t *figure, float bottom) {
    canvas_t *canvas = &figure->hud.canvas;
    canvas->pixels.height = mini(canvas->pixels.height, (int32_t)(bottom * canvas->scale));
}

/* ---- The file -------------------------------------------------------------------------------- */

static sc_result encode(const figure_t *figure, png_file_t *file, sc_error *error) {
    return png_encode(&figure->hud.canvas.pixels, (png_options_t){.effort = 9}, file, error);
}

sc_result figure_encode(const figure_t *figure, png_file_t *file, sc_error *error) {
    const sc_result result = encode(figure, file, error);
    return result == SC_OK ? stamp_png(file, error) : result;
}

sc_result figure_check_path(const char *path, sc_error *error) {
    if (output_kind_of(path) != OUTPUT_PNG) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "%.300s: a plot is a PNG; give -o a name that ends in .png", path);
    }
    return stamp_check_path(path, error);
}

sc_result figure_write(const figure_t *figure, const char *path, sc_error *error) {
    png_file_t file = {0};
    sc_result result = encode(figure, &file, error);
    result = result == SC_OK ? stamp_write_png(path, &file, error) : result;
    free(file.bytes);
    return result;
}

/* ---- Charts ---------------------------------------------------------------------------------- */

chart_range_t chart_padded(chart_range_t range, double fraction) {
    const double span = range.high - range.low;
    const double margin = span > 1e-4 ? span * fraction : fmax(fabs(range.low) / 10, 0.5);
    return (chart_range_t){range.low - margin, range.high + margin};
}

static float fraction_of(chart_range_t range, double value) {
    return (float)((value - range.low) / (range.high - range.low));
}

vec2_t chart_at(const chart_t *chart, double x, double y) {
    return xy(lerpf(chart->area.left, chart->area.right, fraction_of(chart->x, x)),
              lerpf(chart->area.bottom, chart->area.top, fraction_of(chart->y, y)));
}

rect_t chart_box(const chart_t *chart, chart_range_t x, chart_range_t y) {
    const vec2_t top_left = chart_at(chart, x.low, y.high);
    const vec2_t bottom_right = chart_at(chart, x.high, y.low);
    return (rect_t){top_left.x, top_left.y, bottom_right.x, bottom_right.y};
}

static void draw_axis(const chart_t *chart, bool is_x) {
    const rect_t area = chart->area;
    const chart_range_t ends = is_x ? chart->x : chart->y;
    const chart_range_t range = {fmin(ends.low, ends.high), fmax(ends.low, ends.high)};
    const float labels =
        is_x ? rect_width(area) / LABEL_SPACING : 2 * rect_height(area) / LABEL_SPACING;
    const double step = round_step((range.high - range.low) / (double)maxf(labels, 2));
    const hud_text_style_t style = {11.5f, HUD_FAINT, .align = is_x ? ALIGN_MIDDLE : ALIGN_RIGHT};
    const double first = ceil(range.low / step - 1e-6);
    for (int32_t i = 0; (first + i) * step <= range.high + step * 1e-6; i++) {
        const double value = (first + i) * step + 0.0;
        const vec2_t at = chart_at(chart, value, value);
        const vec2_t from = is_x ? xy(at.x, area.bottom) : xy(area.left, at.y);
        hud_rule(chart->hud, from, is_x ? xy(at.x, area.top) : xy(area.right, at.y),
                 hud_colour(HUD_TEXT, 0.07f));
        hud_text(chart->hud, is_x ? vec2_shift(from, 0, 13) : vec2_shift(from, -7, 0), style,
                 short_string_of("%.7g", value).text);
    }
}

void chart_x_axis(const chart_t *chart) {
    draw_axis(chart, true);
}

void chart_y_axis(const chart_t *chart) {
    draw_axis(chart, false);
}

rgba_t heat_colour(float fraction) {
    static const uint32_t STOPS[] = {0x3b2a78, 0x97307f, 0xe5524f, 0xfb9a3c, 0xffe98a};
    const int32_t spans = COUNT_OF(STOPS) - 1;
    const float place = clampf(fraction, 0, 1) * (float)spans;
    const int32_t stop = mini((int32_t)place, spans - 1);
    return rgba_mix(rgb(STOPS[stop]), rgb(STOPS[stop + 1]), place - (float)stop);
}

void figure_heat_key(const figure_t *figure, rect_t bar, const char *low, const char *high) {
    enum {
        BANDS = 32
    };
    const hud_t *hud = &figure->hud;
    const float width = rect_width(bar) / BANDS;
    for (int32_t i = 0; i < BANDS; i++) {
        const rect_t band = rect_at(bar.left + (float)i * width, bar.top, width, rect_height(bar));
        canvas_fill(&hud->canvas, sdf_box(canvas_snap(&hud->canvas, band), 0),
                    heat_colour((float)i / (BANDS - 1)));
    }
    hud_text(hud, xy(bar.left, bar.bottom + 11), (hud_text_style_t){11.5f, .colour = HUD_SOFT},
             low);
    hud_text(hud, xy(bar.right, bar.bottom + 11),
             (hud_text_style_t){11.5f, HUD_SOFT, .align = ALIGN_RIGHT}, high);
}
