/* A sweep as a picture: a bar for each expectation along one parameter, or a grid over two. */
#include "export/plots.h"
#include "view/sweep_text.h"
#include "view/verdict.h"

#define SCALE 1.25f
#define BAR_HEIGHT 44.0f
#define FIELD_HEIGHT 210.0f
#define GRID_HEIGHT 540.0f
#define KEY_LINE 20.0f

enum {
    WIDTH = 1024,
    SPACING = 14,
    MAX_BARS = 12,
    MAX_FIELDS = 3,
    PASS_COLOUR = 0x3fb768,
    FAIL_COLOUR = 0x6b2437
};

/* By the expectation that failed, in the order in which they are met. The last is for the rest. */
static const uint32_t FAILURE_COLOURS[] = {0x8c2f42, 0x9a5f22, 0x54409a, 0x2c5a8f, FIGURE_STONE};

typedef struct sweep_plot {
    const figure_t *figure;
    const hud_t *hud;
    const sweep_t *sweep;
    const level_t *level;
    sc_params own; /* the run's parameters */
} sweep_plot_t;

static uint32_t field_count(const sweep_t *sweep) {
    return (uint32_t)mini((int32_t)sweep->request.field_count, MAX_FIELDS);
}

static short_string_t with_unit(const char *name, const char *unit) {
    return unit && *unit ? short_string_of("%s (%s)", name, unit) : short_string_of("%s", name);
}

static short_string_t axis_title(const sweep_plot_t *plot, uint32_t axis) {
    const sc_param *param = &SC_PARAMS[plot->sweep->request.axes[axis].param];
    return with_unit(param->name, param->unit);
}

static short_string_t field_title(const sweep_plot_t *plot, uint32_t index) {
    const sc_field field = plot->sweep->request.fields[index];
    return with_unit(sc_field_name(field, &plot->level->scope).text,
                     sc_field_describe(field)->unit);
}

static double value_at(const sweep_t *sweep, uint32_t axis, uint32_t index) {
    return (double)sweep_point(sweep, axis == 0 ? index * sweep->counts[1] : index)
        ->settings[axis]
        .value;
}

/* A value stands for all that are nearer to it than to its neighbours. */
static chart_range_t span_of(const sweep_t *sweep, uint32_t axis, uint32_t index) {
    const double value = value_at(sweep, axis, index);
    if (sweep->counts[axis] == 1) {
        return chart_padded((chart_range_t){value, value}, 0);
    }
    const double below = index > 0 ? value - value_at(sweep, axis, index - 1) : 0;
    const double above =
        index + 1 < sweep->counts[axis] ? value_at(sweep, axis, index + 1) - value : below;
    return (chart_range_t){value - (index > 0 ? below : above) / 2, value + above / 2};
}

static chart_range_t range_of(const sweep_t *sweep, uint32_t axis) {
    return (chart_range_t){span_of(sweep, axis, 0).low,
                           span_of(sweep, axis, sweep->counts[axis] - 1).high};
}

/* NaN if it is out of the picture. */
static double own_value(const sweep_plot_t *plot, uint32_t axis) {
    const double value = (double)sc_params_get(&plot->own, plot->sweep->request.axes[axis].param);
    const chart_range_t range = range_of(plot->sweep, axis);
    return value >= range.low && value <= range.high ? value : (double)NAN;
}

static chart_range_t readings_range(const sweep_t *sweep, uint32_t field, bool whole_run) {
    chart_range_t range = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < sweep->points.count; i++) {
        const sweep_reading_t *reading = &sweep_point(sweep, i)->readings[field];
        range.low = fmin(range.low, whole_run ? reading->min : reading->last);
        range.high = fmax(range.high, whole_run ? reading->max : reading->last);
    }
    return range;
}

static void fill_box(const hud_t *hud, rect_t box, rgba_t colour) {
    canvas_fill(&hud->canvas, sdf_box(canvas_snap(&hud->canvas, box), 0), colour);
}

/* ---- One parameter --------------------------------------------------------------------------- */

static chart_t line_chart(const sweep_plot_t *plot, rect_t inside, chart_range_t y) {
    const chart_t chart = {plot->hud,
                           {inside.left + 48, inside.top, inside.right - 12, inside.bottom - 30},
                           range_of(plot->sweep, 0),
                           y};
    chart_x_axis(&chart);
    hud_text(plot->hud, xy(rect_centre(chart.area).x, inside.bottom + 2),
             (hud_text_style_t){12.5f, HUD_SOFT, .align = ALIGN_MIDDLE}, axis_title(plot, 0).text);
    return chart;
}

static void mark_own_value(const sweep_plot_t *plot, const chart_t *chart) {
    const double value = own_value(plot, 0);
    if (isnan(value)) {
        return;
    }
    const vec2_t top = chart_at(chart, value, chart->y.high);
    canvas_dash(&plot->hud->canvas, sdf_line(top, chart_at(chart, value, chart->y.low), 1.2f), 4,
                hud_colour(HUD_TEXT, 0.7f));
}

/* `expectation` is -1 for all of them. */
static bool holds_at(const sweep_t *sweep, uint32_t point, int32_t expectation) {
    return expectation < 0 ? sweep_passes(sweep, point)
                           : !((sweep_point(sweep, point)->failures >> expectation) & 1U);
}

static void draw_bar(const sweep_plot_t *plot, const chart_t *chart, float top, int32_t expectation,
                     const char *label) {
    const sweep_t *sweep = plot->sweep;
    const hud_text_style_t inside = {12, PALETTE_INK, true, .align = ALIGN_MIDDLE};
    hud_text(
        plot->hud, xy(chart->area.left, top + 8),
        (hud_text_style_t){12.5f, HUD_TEXT, expectation < 0, .max_width = rect_width(chart->area)},
        label);
    for (uint32_t first = 0, last; first < sweep->points.count; first = last + 1) {
        const bool holds = holds_at(sweep, first, expectation);
        for (last = first;
             last + 1 < sweep->points.count && holds_at(sweep, last + 1, expectation) == holds;) {
            last++;
        }
        rect_t box = chart_box(
            chart, (chart_range_t){span_of(sweep, 0, first).low, span_of(sweep, 0, last).high},
            chart->y);
        box = (rect_t){box.left, top + 19, maxf(box.right, box.left + 1), top + BAR_HEIGHT - 6};
        fill_box(plot->hud, box, rgb(holds ? PASS_COLOUR : FAIL_COLOUR));
        const short_string_t ends =
            short_string_of("%s – %s", sc_setting_text(sweep_point(sweep, first)->settings[0]).text,
                            sc_setting_text(sweep_point(sweep, last)->settings[0]).text);
        if (holds && expectation < 0 &&
            hud_text_width(plot->hud, inside, ends.text) < rect_width(box)) {
            hud_text(plot->hud, rect_centre(box), inside, ends.text);
        }
    }
}

/* Where there is room, one that holds throughout is shown too. */
static uint32_t list_bars(const sweep_t *sweep, const level_t *level, int32_t bars[MAX_BARS]) {
    const uint32_t expectations = level->scenario.expectation_count;
    uint64_t shown = expectations < MAX_BARS ? UINT64_MAX : 0;
    for (uint32_t i = 0; i < sweep->points.count; i++) {
        shown |= sweep_point(sweep, i)->failures;
    }
    uint32_t count = 0;
    if (expectations > 0) {
        bars[count++] = -1;
    }
    for (uint32_t i = 0; expectations > 1 && i < expectations && i < 64 && count < MAX_BARS; i++) {
        if ((shown >> i) & 1U) {
            bars[count++] = (int32_t)i;
        }
    }
    return count;
}

static float bars_height(uint32_t count) {
    return count > 0 ? (float)count * BAR_HEIGHT + 92 + SPACING : 0;
}

static void draw_bars(const sweep_plot_t *plot, rect_t bounds, const int32_t *bars,
                      uint32_t count) {
    const level_scenario_t *scenario = &plot->level->scenario;
    const rect_t inside =
        figure_card(plot->figure, bounds, tr("Expectations: light where they hold"));
    const chart_t chart = line_chart(plot, inside, (chart_range_t){0, 1});
    mark_own_value(plot, &chart);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_all = bars[i] < 0 && scenario->expectation_count > 1;
        draw_bar(plot, &chart, inside.top + (float)i * BAR_HEIGHT, bars[i],
                 is_all ? tr("all of them")
                        : expectation_text(&scenario->expectations[maxi(bars[i], 0)]).text);
    }
}

static void draw_field_line(const sweep_plot_t *plot, rect_t bounds, uint32_t field) {
    const sweep_t *sweep = plot->sweep;
    const canvas_t *canvas = &plot->hud->canvas;
    const rect_t inside = figure_card(plot->figure, bounds, field_title(plot, field).text);
    const chart_t chart =
        line_chart(plot, inside, chart_padded(readings_range(sweep, field, true), 0.06));
    chart_y_axis(&chart);
    mark_own_value(plot, &chart);
    const struct {
        const char *name;
        uint32_t colour;
        float width;
    } lines[] = {{tr("highest"), PALETTE_ORANGE, 1.6f},
                 {tr("lowest"), PALETTE_VIOLET, 1.6f},
                 {tr("at the end"), PALETTE_SKY, 2.6f}};
    float right = inside.right;
    for (size_t line = 0; line < COUNT_OF(lines); line++) {
        vec2_t before = {0};
        for (uint32_t i = 0; i < sweep->points.count; i++) {
            const sweep_reading_t *reading = &sweep_point(sweep, i)->readings[field];
            const double values[] = {reading->max, reading->min, reading->last};
            const vec2_t at = chart_at(&chart, value_at(sweep, 0, i), values[line]);
            canvas_fill(canvas, sdf_line(i > 0 ? before : at, at, lines[line].width),
                        rgb(lines[line].colour));
            before = at;
        }
        right -= 18 + hud_text(plot->hud, xy(right, inside.top - 20),
                               (hud_text_style_t){12.5f, lines[line].colour, .align = ALIGN_RIGHT},
                               lines[line].name);
    }
}

static void draw_line_sweep(const sweep_plot_t *plot, const int32_t *bars, uint32_t bar_count) {
    const float width = WIDTH - 2 * FIGURE_MARGIN;
    float top = FIGURE_HEADING;
    if (bar_count > 0) {
        draw_bars(plot, rect_at(FIGURE_MARGIN, top, width, bars_height(bar_count) - SPACING), bars,
                  bar_count);
        top += bars_height(bar_count);
    }
    for (uint32_t i = 0; i < field_count(plot->sweep); i++) {
        draw_field_line(plot, rect_at(FIGURE_MARGIN, top, width, FIELD_HEIGHT - SPACING), i);
        top += FIELD_HEIGHT;
    }
}

/* ---- Two parameters -------------------------------------------------------------------------- */

static chart_t grid_chart(const sweep_plot_t *plot, rect_t inside, float key_height) {
    const chart_t chart = {
        plot->hud,
        {inside.left + 44, inside.top + 20, inside.right - 8, inside.bottom - 44 - key_height},
        range_of(plot->sweep, 0),
        range_of(plot->sweep, 1)};
    chart_x_axis(&chart);
    chart_y_axis(&chart);
    hud_text(plot->hud, xy(rect_centre(chart.area).x, chart.area.bottom + 32),
             (hud_text_style_t){12.5f, HUD_SOFT, .align = ALIGN_MIDDLE}, axis_title(plot, 0).text);
    hud_text(plot->hud, xy(inside.left, inside.top + 5),
             (hud_text_style_t){12.5f, .colour = HUD_SOFT}, axis_title(plot, 1).text);
    return chart;
}

static rect_t draw_cell(const sweep_plot_t *plot, const chart_t *chart, uint32_t point,
                        rgba_t colour) {
    const sweep_t *sweep = plot->sweep;
    rect_t cell = chart_box(chart, span_of(sweep, 0, point / sweep->counts[1]),
                            span_of(sweep, 1, point % sweep->counts[1]));
    const float joint = minf(rect_width(cell), rect_height(cell)) > 6 ? 0.8f : 0;
    cell.right -= joint;
    cell.top += joint;
    fill_box(plot->hud, cell, colour);
    return cell;
}

static void mark_own_cell(const sweep_plot_t *plot, const chart_t *chart) {
    if (!isnan(own_value(plot, 0)) && !isnan(own_value(plot, 1))) {
        const vec2_t at = chart_at(chart, own_value(plot, 0), own_value(plot, 1));
        const sdf_shape_t ring = sdf_stroked(sdf_disc(at, 7), 2.5f);
        canvas_fill(&plot->hud->canvas, sdf_stroked(sdf_disc(at, 8.5f), 5.5f), rgb(PALETTE_INK));
        canvas_fill(&plot->hud->canvas, ring, rgb(HUD_TEXT));
    }
}

static void draw_pass_dot(const hud_t *hud, rect_t cell) {
    const float radius = minf(minf(rect_width(cell), rect_height(cell)) / 6, 2.5f);
    canvas_fill(&hud->canvas, sdf_disc(rect_centre(cell), radius), hud_colour(PALETTE_INK, 0.5f));
}

/* The expectations that have a colour each. */
typedef struct failure_key {
    int32_t expectations[COUNT_OF(FAILURE_COLOURS)];
    uint32_t count;
    bool has_more;
} failure_key_t;

static uint32_t place_in_key(failure_key_t *key, int32_t expectation) {
    for (uint32_t i = 0; i < key->count; i++) {
        if (key->expectations[i] == expectation) {
            return i;
        }
    }
    if (key->count == COUNT_OF(FAILURE_COLOURS)) {
        key->has_more = true;
        return key->count - 1;
    }
    key->expectations[key->count] = expectation;
    return key->count++;
}

static void draw_verdict_grid(const sweep_plot_t *plot, rect_t bounds) {
    const sweep_t *sweep = plot->sweep;
    failure_key_t key = {0};
    for (uint32_t i = 0; i < sweep->points.count; i++) {
        if (!sweep_passes(sweep, i)) {
            place_in_key(&key, sweep_point(sweep, i)->failure);
        }
    }
    const rect_t inside = figure_card(plot->figure, bounds, tr("What fails first"));
    const float key_height = (float)(key.count + 1) * KEY_LINE;
    const chart_t chart = grid_chart(plot, inside, key_height);
    for (uint32_t i = 0; i < sweep->points.count; i++) {
        if (sweep_passes(sweep, i)) {
            draw_pass_dot(plot->hud, draw_cell(plot, &chart, i, rgb(PASS_COLOUR)));
        } else {
            const uint32_t place = place_in_key(&key, sweep_point(sweep, i)->failure);
            draw_cell(plot, &chart, i, rgb(FAILURE_COLOURS[place]));
        }
    }
    mark_own_cell(plot, &chart);

    const hud_text_style_t style = {12.5f, HUD_TEXT, .max_width = rect_width(chart.area) - 22};
    rect_t swatch = rect_at(chart.area.left, inside.bottom - key_height + 4, 14, 14);
    fill_box(plot->hud, swatch, rgb(PASS_COLOUR));
    draw_pass_dot(plot->hud, swatch);
    hud_text(plot->hud, xy(swatch.right + 8, rect_centre(swatch).y), style,
             tr("nothing: it passes"));
    for (uint32_t i = 0; i < key.count; i++) {
        swatch = rect_shift(swatch, 0, KEY_LINE);
        fill_box(plot->hud, swatch, rgb(FAILURE_COLOURS[i]));
        hud_text(
            plot->hud, xy(swatch.right + 8, rect_centre(swatch).y), style,
            key.has_more && i + 1 == key.count
                ? tr("another expectation")
                : expectation_text(&plot->level->scenario.expectations[key.expectations[i]]).text);
    }
}

static void draw_field_grid(const sweep_plot_t *plot, rect_t bounds, uint32_t field) {
    const sweep_t *sweep = plot->sweep;
    const short_string_t title =
        short_string_of("%s, %s", field_title(plot, field).text, tr("at the end"));
    const rect_t inside = figure_card(plot->figure, bounds, title.text);
    const chart_t chart = grid_chart(plot, inside, 2 * KEY_LINE);
    const chart_range_t range = readings_range(sweep, field, false);
    for (uint32_t i = 0; i < sweep->points.count; i++) {
        const double above = sweep_point(sweep, i)->readings[field].last - range.low;
        draw_cell(plot, &chart, i,
                  heat_colour((float)(above / fmax(range.high - range.low, 1e-4))));
    }
    mark_own_cell(plot, &chart);
    figure_heat_key(
        plot->figure, rect_at(chart.area.left, inside.bottom - 32, rect_width(chart.area), 12),
        short_string_of("%.5g", range.low).text, short_string_of("%.5g", range.high).text);
}

static uint32_t grid_count(const sweep_t *sweep, const level_t *level) {
    return (level->scenario.expectation_count > 0) + field_count(sweep);
}

/* Two to a row. */
static void draw_grid_sweep(const sweep_plot_t *plot) {
    const uint32_t count = grid_count(plot->sweep, plot->level);
    const uint32_t first_field = count - field_count(plot->sweep);
    const float pitch = (float)(WIDTH - 2 * FIGURE_MARGIN + SPACING) / (count > 1 ? 2 : 1);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / 2;
        const rect_t bounds = rect_at(FIGURE_MARGIN + (float)(i % 2) * pitch,
                                      FIGURE_HEADING + (float)row * GRID_HEIGHT, pitch - SPACING,
                                      GRID_HEIGHT - SPACING);
        if (i < first_field) {
            draw_verdict_grid(plot, bounds);
        } else {
            draw_field_grid(plot, bounds, i - first_field);
        }
    }
}

/* ---- The figure ------------------------------------------------------------------------------ */

static void draw_heading(const sweep_plot_t *plot) {
    const sweep_t *sweep = plot->sweep;
    short_string_t subtitle = plot->level->scenario.expectation_count > 0
                                  ? sweep_summary(sweep)
                                  : short_string_of(tr("%u runs"), sweep->points.count);
    short_string_t own = {""};
    for (uint32_t i = 0; i < sweep->request.axis_count; i++) {
        const uint32_t param = sweep->request.axes[i].param;
        short_string_add(
            &own, "%s%s=%s", i > 0 ? " " : "", SC_PARAMS[param].name,
            sc_setting_text((sc_setting){param, sc_params_get(&plot->own, param)}).text);
    }
    short_string_add(&subtitle, "  ·  ");
    short_string_add(&subtitle, tr("now %s"), own.text);
    figure_heading(plot->figure, short_string_of(tr("Sweep · %s"), hud_title(plot->level)).text,
                   subtitle.text);
}

sc_result plot_sweep(figure_t *figure, const sweep_t *sweep, const replay_t *replay,
                     sc_error *error) {
    const sweep_plot_t plot = {figure, &figure->hud, sweep, replay_level(replay),
                               replay_current(replay)->game->params};
    const bool is_grid = sweep->request.axis_count == 2;
    int32_t bars[MAX_BARS];
    const uint32_t bar_count = list_bars(sweep, plot.level, bars);
    const uint32_t rows = (grid_count(sweep, plot.level) + 1) / 2;
    const float height = is_grid
                             ? (float)rows * GRID_HEIGHT
                             : bars_height(bar_count) + (float)field_count(sweep) * FIELD_HEIGHT;
    const sc_result result =
        figure_begin(figure, xy(WIDTH, FIGURE_HEADING + height + SPACING), SCALE, error);
    if (result != SC_OK) {
        return result;
    }
    draw_heading(&plot);
    if (is_grid) {
        draw_grid_sweep(&plot);
    } else {
        draw_line_sweep(&plot, bars, bar_count);
    }
    return SC_OK;
}
