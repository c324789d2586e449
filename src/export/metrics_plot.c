/* The metrics as a designer's card: the best runs drawn to scale, beside the table. */
#include "export/plots.h"
#include "view/text.h"

#define SCALE 1.25f

enum {
    WIDTH = 1180,
    HEIGHT = 720,
    TABLE_WIDTH = 340,
    GAPS_HEIGHT = 310,
    SPACING = 14
};

typedef struct shown_metric {
    metric_id_t id;
    uint32_t colour;
} shown_metric_t;

/* Each list goes from the least to the most. */
static const shown_metric_t GAPS[] = {{METRIC_GAP, PALETTE_SKY},
                                      {METRIC_GAP_COYOTE, PALETTE_GREEN},
                                      {METRIC_GAP_AIR_JUMPS, PALETTE_YELLOW},
                                      {METRIC_GAP_DASH, PALETTE_PINK}};
static const shown_metric_t JUMPS[] = {{METRIC_TAP_HEIGHT, PALETTE_ORANGE},
                                       {METRIC_JUMP_HEIGHT, PALETTE_VIOLET}};
static const shown_metric_t HEIGHTS[] = {{METRIC_OPENING_CROUCHED, HUD_SOFT},
                                         {METRIC_OPENING, HUD_TEXT},
                                         {METRIC_STEP, HUD_GOLD},
                                         {METRIC_LEDGE, PALETTE_SKY},
                                         {METRIC_LEDGE_AIR_JUMPS, PALETTE_YELLOW}};

static bool is_known(const metric_t *metric) {
    return metric->applies && !isnan(metric->value);
}

static const sc_vec3 *path_of(const metric_t *metric) {
    return metric->path.items;
}

/* Widens the ranges, so that a metre is as long one way as the other. */
static chart_t chart_to_scale(const hud_t *hud, rect_t area, chart_range_t x, chart_range_t y) {
    const double width = (double)rect_width(area);
    const double height = (double)rect_height(area);
    const double metres = fmax((x.high - x.low) / width, (y.high - y.low) / height);
    const double middle = (x.low + x.high) / 2;
    return (chart_t){hud,
                     area,
                     {middle - metres * width / 2, middle + metres * width / 2},
                     {y.low, y.low + metres * height}};
}

/* It shows all of these paths, with the capsule on them. */
static chart_t chart_for_paths(const hud_t *hud, rect_t inside, const metrics_t *metrics,
                               const shown_metric_t *shown, size_t count, float headroom) {
    sc_aabb box = aabb_around(vec3(0, 0, 0), metrics->radius);
    for (size_t i = 0; i < count; i++) {
        const metric_t *metric = &metrics->items[shown[i].id];
        for (uint32_t tick = 0; is_known(metric) && tick < metric->path.count; tick++) {
            box = aabb_union(box, aabb_around(path_of(metric)[tick], metrics->radius));
        }
    }
    const rect_t area = {inside.left + 30, inside.top, inside.right, inside.bottom - 14};
    const chart_t chart = chart_to_scale(
        hud, area, chart_padded((chart_range_t){box.low.x, box.high.x}, 0.05),
        (chart_range_t){box.low.y, maxf(box.high.y + headroom, 1.1f * metrics->height)});
    chart_x_axis(&chart);
    chart_y_axis(&chart);
    return chart;
}

static void draw_stone(const chart_t *chart, chart_range_t x, chart_range_t y) {
    const canvas_t *canvas = &chart->hud->canvas;
    canvas_shade(canvas, sdf_box(canvas_snap(canvas, chart_box(chart, x, y)), 0), rgb(FIGURE_STONE),
                 rgb(colour_between(FIGURE_STONE, FIGURE_CARD, 0.45f)));
}

static void draw_capsule(const chart_t *chart, sc_vec3 foot, float radius, float height,
                         uint32_t colour) {
    const rect_t box = chart_box(chart, (chart_range_t){foot.x - radius, foot.x + radius},
                                 (chart_range_t){foot.y, foot.y + height});
    const sdf_shape_t capsule = sdf_box(box, rect_width(box) / 2);
    canvas_fill(&chart->hud->canvas, capsule, hud_colour(colour, 0.12f));
    canvas_fill(&chart->hud->canvas, sdf_stroked(capsule, 1.3f), hud_colour(colour, 0.7f));
}

static void draw_path(const chart_t *chart, const metric_t *metric, uint32_t colour) {
    const sc_vec3 *path = path_of(metric);
    for (uint32_t i = 1; i < metric->path.count; i++) {
        const vec2_t from = chart_at(chart, path[i - 1].x, path[i - 1].y);
        canvas_fill(&chart->hud->canvas,
                    sdf_line(from, chart_at(chart, path[i].x, path[i].y), 2.2f), rgb(colour));
    }
}

static short_string_t value_text(const metrics_t *metrics, metric_id_t id) {
    const metric_t *metric = &metrics->items[id];
    return is_known(metric) ? short_string_of("%.2f", (double)metric->value) : short_string_of("–");
}

/* The names, in their colours, along the card's title. */
static void draw_key(const hud_t *hud, rect_t inside, const metrics_t *metrics,
                     const shown_metric_t *shown, size_t count) {
    float right = inside.right;
    for (size_t i = count; i-- > 0;) {
        if (is_known(&metrics->items[shown[i].id])) {
            right -= 16 + hud_text(hud, xy(right, inside.top - 20),
                                   (hud_text_style_t){12, shown[i].colour, .align = ALIGN_RIGHT},
                                   METRIC_INFO[shown[i].id].name);
        }
    }
}

static void draw_gaps(const figure_t *figure, rect_t bounds, const metrics_t *metrics) {
    const hud_t *hud = &figure->hud;
    const rect_t inside = figure_card(figure, bounds, tr("Gaps (m)"));
    const chart_t chart = chart_for_paths(hud, inside, metrics, GAPS, COUNT_OF(GAPS), 0);
    const chart_range_t below = {chart.y.low, 0};
    draw_key(hud, inside, metrics, GAPS, COUNT_OF(GAPS));
    draw_stone(&chart, (chart_range_t){chart.x.low, 0}, below);
    draw_capsule(&chart, vec3(0, 0, 0), metrics->radius, metrics->height, HUD_TEXT);
    float widest = 0;
    for (size_t i = 0; i < COUNT_OF(GAPS); i++) {
        widest = fmaxf(widest, metrics->items[GAPS[i].id].value);
    }
    draw_stone(&chart, (chart_range_t){widest, chart.x.high}, below);
    for (size_t i = COUNT_OF(GAPS); i-- > 0;) {
        if (is_known(&metrics->items[GAPS[i].id])) {
            draw_path(&chart, &metrics->items[GAPS[i].id], GAPS[i].colour);
        }
    }
    for (size_t i = 0; i < COUNT_OF(GAPS); i++) {
        const metric_t *gap = &metrics->items[GAPS[i].id];
        if (is_known(gap)) {
            const vec2_t foot = chart_at(&chart, gap->value, below.low);
            const vec2_t top = xy(foot.x, chart_at(&chart, 0, 0).y - (i % 2 ? 84.0f : 58.0f));
            canvas_dash(&hud->canvas, sdf_line(foot, top, 1.3f), 3, rgb(GAPS[i].colour));
            hud_chip(hud, top,
                     (hud_text_style_t){12.5f, GAPS[i].colour, true, .align = ALIGN_MIDDLE},
                     value_text(metrics, GAPS[i].id).text);
        }
    }
}

static void draw_jumps(const figure_t *figure, rect_t bounds, const metrics_t *metrics) {
    const hud_t *hud = &figure->hud;
    const rect_t inside = figure_card(figure, bounds, tr("Jump (m)"));
    const chart_t chart =
        chart_for_paths(hud, inside, metrics, JUMPS, COUNT_OF(JUMPS), metrics->height / 4);
    draw_key(hud, inside, metrics, JUMPS, COUNT_OF(JUMPS));
    draw_stone(&chart, chart.x, (chart_range_t){chart.y.low, 0});
    draw_capsule(&chart, vec3(0, 0, 0), metrics->radius, metrics->height, HUD_TEXT);
    for (size_t i = 0; i < COUNT_OF(JUMPS); i++) {
        const metric_t *jump = &metrics->items[JUMPS[i].id];
        vec2_t apex = chart_at(&chart, 0, 0);
        for (uint32_t tick = 0; is_known(jump) && tick < jump->path.count; tick++) {
            const vec2_t at = chart_at(&chart, path_of(jump)[tick].x, path_of(jump)[tick].y);
            canvas_fill(&hud->canvas, sdf_disc(at, 2), rgb(JUMPS[i].colour));
            apex = at.y < apex.y ? at : apex;
        }
        if (is_known(jump)) {
            hud_chip(hud, vec2_shift(apex, 0, -18),
                     (hud_text_style_t){12.5f, JUMPS[i].colour, true, .align = ALIGN_MIDDLE},
                     value_text(metrics, JUMPS[i].id).text);
        }
    }
}

/* Side by side: each opening with the capsule in it, and each ledge as a block. */
static void draw_heights(const figure_t *figure, rect_t bounds, const metrics_t *metrics) {
    const hud_t *hud = &figure->hud;
    const rect_t inside = figure_card(figure, bounds, tr("Openings and ledges (m)"));
    double highest = (double)metrics->height;
    int32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        highest = fmax(highest, (double)metrics->items[HEIGHTS[i].id].value);
        count += is_known(&metrics->items[HEIGHTS[i].id]);
    }
    const rect_t area = {inside.left + 30, inside.top, inside.right, inside.bottom - 14};
    const chart_t chart =
        chart_to_scale(hud, area, (chart_range_t){0, 2.6 * (double)metrics->radius * count},
                       (chart_range_t){0, 1.25 * highest});
    chart_y_axis(&chart);
    const double pitch = (chart.x.high - chart.x.low) / maxi(count, 1);
    double left = chart.x.low;
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        const metric_id_t id = HEIGHTS[i].id;
        const float value = metrics->items[id].value;
        if (!is_known(&metrics->items[id])) {
            continue;
        }
        const bool is_opening = id == METRIC_OPENING || id == METRIC_OPENING_CROUCHED;
        const chart_range_t x = {left + 0.06 * pitch, left + 0.94 * pitch};
        const float middle = (float)(left + pitch / 2);
        draw_stone(&chart, x,
                   is_opening ? (chart_range_t){value, chart.y.high} : (chart_range_t){0, value});
        hud_rule(hud, chart_at(&chart, x.low, value), chart_at(&chart, x.high, value),
                 rgb(HEIGHTS[i].colour));
        if (is_opening) {
            draw_capsule(&chart, vec3(middle, 0, 0), metrics->radius, value, HEIGHTS[i].colour);
        }
        hud_text_style_t style = {12.5f, HEIGHTS[i].colour, true, .align = ALIGN_MIDDLE};
        hud_chip(hud, vec2_shift(chart_at(&chart, middle, value), 0, -15), style,
                 value_text(metrics, id).text);
        const char *const name = id == METRIC_OPENING_CROUCHED  ? tr("crouched")
                                 : id == METRIC_LEDGE_AIR_JUMPS ? tr("air jumps")
                                                                : METRIC_INFO[id].name;
        style = (hud_text_style_t){11.5f, HEIGHTS[i].colour, .align = ALIGN_MIDDLE};
        hud_text(hud, vec2_shift(chart_at(&chart, middle, 0), 0, 13), style, name);
        left += pitch;
    }
}

static void draw_table(const figure_t *figure, rect_t bounds, const metrics_t *metrics) {
    const hud_t *hud = &figure->hud;
    const rect_t inside = figure_card(figure, bounds, tr("Measured by play"));
    int32_t count = 0;
    for (metric_id_t id = 0; id < METRICS; id++) {
        count += metrics->items[id].applies;
    }
    const float pitch = rect_height(inside) / (float)count;
    const hud_text_style_t meaning = {12.5f, HUD_SOFT, .max_width = rect_width(inside) - 84};
    float y = inside.top + pitch / 2;
    for (metric_id_t id = 0; id < METRICS; id++) {
        if (!metrics->items[id].applies) {
            continue;
        }
        const char *text = tr(METRIC_INFO[id].meaning);
        hud_rule(hud, xy(inside.left, y - pitch / 2), xy(inside.right, y - pitch / 2),
                 hud_colour(HUD_TEXT, 0.06f));
        hud_text(hud, xy(inside.left, y), hud_squeezed(hud, meaning, text), text);
        hud_text(hud, xy(inside.right - 30, y),
                 (hud_text_style_t){13.5f, HUD_TEXT, true, .align = ALIGN_RIGHT},
                 value_text(metrics, id).text);
        hud_text(hud, xy(inside.right - 24, y), (hud_text_style_t){12, .colour = HUD_FAINT},
                 METRIC_INFO[id].unit);
        y += pitch;
    }
}

static short_string_t changes_text(const sc_params *params) {
    const sc_params defaults = sc_params_default();
    short_string_t text = {""};
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting setting = {i, sc_params_get(params, i)};
        if (setting.value != sc_params_get(&defaults, i)) {
            short_string_add(&text, "%s=%s   ", SC_PARAMS[i].name, sc_setting_text(setting).text);
        }
    }
    return text.text[0] ? text : short_string_of("%s", tr("the default parameters"));
}

sc_result plot_metrics(figure_t *figure, const metrics_t *metrics, const sc_params *params,
                       const level_t *level, sc_error *error) {
    const sc_result result = figure_begin(figure, xy(WIDTH, HEIGHT), SCALE, error);
    if (result != SC_OK) {
        return result;
    }
    const short_string_t title = level ? short_string_of(tr("Metrics · %s"), hud_title(level))
                                       : short_string_of("%s", tr("Metrics"));
    figure_heading(figure, title.text, changes_text(params).text);
    const rect_t page = {FIGURE_MARGIN, FIGURE_HEADING, WIDTH - FIGURE_MARGIN,
                         HEIGHT - FIGURE_MARGIN};
    const float right = page.right - TABLE_WIDTH - SPACING;
    const float middle = (page.left + right) / 2;
    const float lower = page.top + GAPS_HEIGHT + SPACING;
    draw_gaps(figure, (rect_t){page.left, page.top, right, lower - SPACING}, metrics);
    draw_jumps(figure, (rect_t){page.left, lower, middle - SPACING / 2.0f, page.bottom}, metrics);
    draw_heights(figure, (rect_t){middle + SPACING / 2.0f, lower, right, page.bottom}, metrics);
    draw_table(figure, (rect_t){right + SPACING, page.top, page.right, page.bottom}, metrics);
    return SC_OK;
}
