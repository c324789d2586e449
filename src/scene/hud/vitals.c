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

typedef struct hud_meter {
    void (*draw_icon)(const canvas_t *canvas, rgba_t colour);
    uint32_t colour;
    double value;
    float full;
} hud_meter_t;

static void draw_meter(const hud_t *hud, hud_meter_t reading, vec2_t left, float width) {
    const canvas_t icon = canvas_zoomed(&hud->canvas, vec2_shift(left, 7, 0), 1);
    reading.draw_icon(&icon, rgb(reading.colour));
    hud_meter(hud, rect_at(left.x + 22, left.y - 5, width - 56, 10),
              (float)reading.value / maxf(reading.full, 1e-3f), reading.colour);
    hud_text(hud, vec2_shift(left, width, 0),
             (hud_text_style_t){12.5f, HUD_TEXT, .bold = true, .align = ALIGN_RIGHT},
             short_string_of("%.0f", ceil(reading.value)).text);
}

/* The top speed is that of running, which says nothing of a flight. */
short_string_t hero_speed_text(const tick_view_t *tick_view) {
    const sc_game_state *game = tick_view->game;
    const sc_hero *hero = tick_view_hero(tick_view);
    if (hero->mode == SC_MODE_FLY) {
        return short_string_of("%.1f m/s", (double)vec_length(hero->velocity));
    }
    return short_string_of(tr("%.1f m/s · top %.1f"), (double)vec_xz_length(hero->velocity),
                           (double)sc_stat_speed(&game->params.vitals, hero->zone));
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

/* Tabs on top of the panel: the zone with its footsteps' sound, and the lantern. */
static rect_t draw_tabs(const hud_t *hud, rect_t panel) {
    const sc_hero *hero = tick_view_hero(hud->tick_view);
    hud_text_style_t style = {12, colour_between(PALETTE_ZONES[hero->zone], HUD_TEXT, 0.45f),
                              .bold = true};
    vec2_t pen = {panel.left, panel.top - 16};
    if (hero->zone != SC_ZONE_NONE) {
        const short_string_t zone = short_string_of("%s · %s", tr(SC_ZONE_NAMES[hero->zone]),
                                                    tr(SC_ZONE_SOUNDS[hero->zone]));
        const rect_t tab = hud_chip(hud, pen, style, zone.text);
        panel = rect_union(panel, tab);
        pen.x = tab.right + 6;
    }
    if (hero->has_lantern) {
        style.colour = hero->lit ? PALETTE_LANTERN : HUD_FAINT;
        panel = rect_union(panel,
                           hud_chip(hud, pen, style, hero->lit ? tr("light on") : tr("light off")));
    }
    return panel;
}

rect_t draw_vitals(const hud_t *hud, vec2_t bottom_left, bool brief) {
    const sc_game_state *game = hud->tick_view->game;
    const sc_vitals *vitals = &tick_view_hero(hud->tick_view)->vitals;
    const hud_meter_t meters[] = {
        {draw_heart, PALETTE_RED, vitals->health, game->params.vitals.health_max},
        {draw_bolt, PALETTE_SKY, vitals->battery, game->params.vitals.battery_max},
    };
    const float width = brief ? 130 : 224;
    const float height = ROW_PITCH * (brief ? 2.0f : 3.0f) + 12;
    const rect_t panel =
        rect_at(bottom_left.x, bottom_left.y - height, width + 2 * PANEL_PADDING, height);
    hud_panel(hud, panel);

    vec2_t row = {panel.left + PANEL_PADDING, panel.top + 6 + ROW_PITCH / 2};
    if (!brief) {
        draw_doing(hud, row, width);
        row.y += ROW_PITCH;
    }
    for (size_t i = 0; i < COUNT_OF(meters); i++) {
        draw_meter(hud, meters[i], vec2_shift(row, 0, ROW_PITCH * (float)i), width);
    }
    return draw_tabs(hud, panel);
}
