/* The hero's health and battery, and a line on what it is doing. */
#include "scene/hud/panels.h"
#include "view/language.h"
#include "view/text.h"

#define ROW_PITCH 22.0f

static void draw_heart(const canvas_t *canvas, rgba_t colour) {
    canvas_fill(canvas, sdf_limb(xy(-3.2f, -2.2f), 4.1f, xy(0, 5), 1.2f), colour);
    canvas_fill(canvas, sdf_limb(xy(3.2f, -2.2f), 4.1f, xy(0, 5), 1.2f), colour);
}

static void draw_bolt(const canvas_t *canvas, rgba_t colour) {
    canvas_fill(canvas, sdf_grown(sdf_triangle(xy(2, -7), xy(-5, 1), xy(1, 1)), 0.6f), colour);
    canvas_fill(canvas, sdf_grown(sdf_triangle(xy(-2, 7), xy(5, -1), xy(-1, -1)), 0.6f), colour);
}

static void draw_meter(const hud_t *hud, meter_name_t name, vec2_t left, float width) {
    const meter_t meter = hero_meter(hud->tick_view, name);
    const canvas_t icon = canvas_zoomed(&hud->canvas, vec2_shift(left, 7, 0), 1);
    (name == METER_HEALTH ? draw_heart : draw_bolt)(&icon, rgb(meter.colour));
    hud_meter(hud, rect_at(left.x + 22, left.y - 5, width - 56, 10), meter_fraction(meter),
              meter.colour);
    hud_text(hud, vec2_shift(left, width, 0),
             (hud_text_style_t){12.5f, HUD_TEXT, .bold = true, .align = ALIGN_RIGHT},
             short_string_of("%.0f", meter.value).text);
}

static void draw_doing(const hud_t *hud, vec2_t left, float width) {
    const sc_hero *hero = tick_view_hero(hud->tick_view);
    const short_string_t pace = hero_speed_text(hud->tick_view);
    width -= hud_text(hud, vec2_shift(left, width, 0),
                      (hud_text_style_t){12, HUD_SOFT, .align = ALIGN_RIGHT}, pace.text);
    canvas_fill(&hud->canvas, sdf_disc(vec2_shift(left, 7, 0), 4.5f),
                rgb(palette_capsule(&hero->mover)));
    hud_text(hud, vec2_shift(left, 22, 0),
             (hud_text_style_t){13, HUD_TEXT, .bold = true, .max_width = width - 28},
             tr(SC_HERO_MODE_NAMES[hero->mode]));
}

/* They stand on top of the panel. */
static rect_t draw_tags(const hud_t *hud, rect_t panel) {
    hero_tag_t tags[MAX_HERO_TAGS];
    const size_t count = hero_tags(hud->tick_view, tags);
    vec2_t pen = {panel.left, panel.top - 16};
    for (size_t i = 0; i < count; i++) {
        const hud_text_style_t style = {12, colour_between(tags[i].colour, HUD_TEXT, 0.35f),
                                        .bold = true};
        const rect_t chip = hud_chip(hud, pen, style, tags[i].text.text);
        panel = rect_union(panel, chip);
        pen.x = chip.right + 6;
    }
    return panel;
}

rect_t draw_vitals(const hud_t *hud, rect_t room, bool brief) {
    const float width = brief ? 130 : 224;
    const float height = ROW_PITCH * (brief ? 2.0f : 3.0f) + 12;
    const rect_t panel =
        rect_at(room.left, room.bottom - height, width + 2 * PANEL_PADDING, height);
    hud_panel(hud, panel);

    vec2_t row = {panel.left + PANEL_PADDING, panel.top + 6 + ROW_PITCH / 2};
    if (!brief) {
        draw_doing(hud, row, width);
        row.y += ROW_PITCH;
    }
    draw_meter(hud, METER_HEALTH, row, width);
    draw_meter(hud, METER_BATTERY, vec2_shift(row, 0, ROW_PITCH), width);
    return draw_tags(hud, panel);
}
